// RUN: --expand-strided-metadata
func.func @row(%m: memref<?x8xf32>, %i: index) -> memref<4xf32, strided<[2], offset: ?>> {
  %0 = memref.subview %m[%i, 1] [1, 4] [1, 2] : memref<?x8xf32> to memref<4xf32, strided<[2], offset: ?>>
  return %0 : memref<4xf32, strided<[2], offset: ?>>
}

func.func @split(%m: memref<?xf32>, %n: index) -> memref<2x?x4xf32> {
  %0 = memref.expand_shape %m [[0, 1, 2]] output_shape [2, %n, 4] : memref<?xf32> into memref<2x?x4xf32>
  return %0 : memref<2x?x4xf32>
}

func.func @scalar(%m: memref<1x1xf32>) -> memref<1xf32> {
  %0 = memref.collapse_shape %m [] : memref<1x1xf32> into memref<f32>
  %1 = memref.expand_shape %0 [] output_shape [1] : memref<f32> into memref<1xf32>
  return %1 : memref<1xf32>
}

// Of two dimensions of size 1, the one that stays is the one with the result's stride.
func.func @unit_dimensions(%m: memref<4x4xf32, strided<[8, ?]>>) -> memref<1xf32, strided<[?]>> {
  %0 = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<4x4xf32, strided<[8, ?]>> to memref<1xf32, strided<[?]>>
  return %0 : memref<1xf32, strided<[?]>>
}
