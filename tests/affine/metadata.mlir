// RUN: --expand-strided-metadata --mlir-print-local-scope
func.func @subview(%m: memref<?x?xf32, strided<[?, ?], offset: ?>>, %i: index, %n: index)
    -> memref<?x4xf32, strided<[?, ?], offset: ?>> {
  %0 = memref.subview %m[%i, 2] [%n, 4] [%i, 1]
      : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?x4xf32, strided<[?, ?], offset: ?>>
  return %0 : memref<?x4xf32, strided<[?, ?], offset: ?>>
}

func.func @expand(%m: memref<?x?xf32, strided<[?, ?], offset: ?>>, %a: index, %b: index)
    -> memref<?x7x2x?x4xf32, strided<[?, ?, ?, ?, ?], offset: ?>> {
  %0 = memref.expand_shape %m [[0, 1], [2, 3, 4]] output_shape [%a, 7, 2, %b, 4]
      : memref<?x?xf32, strided<[?, ?], offset: ?>> into memref<?x7x2x?x4xf32, strided<[?, ?, ?, ?, ?], offset: ?>>
  return %0 : memref<?x7x2x?x4xf32, strided<[?, ?, ?, ?, ?], offset: ?>>
}

func.func @collapse(%m: memref<?x?x4x?x6xf32>) -> memref<?x?xf32> {
  %0 = memref.collapse_shape %m [[0, 1, 2], [3, 4]] : memref<?x?x4x?x6xf32> into memref<?x?xf32>
  return %0 : memref<?x?xf32>
}

func.func @allocation(%a: index, %b: index) -> (memref<f32>, index, index, index, index) {
  %m = memref.alloc(%a, %b) : memref<?x4x?xf32>
  %base, %offset, %sizes:3, %strides:3 = memref.extract_strided_metadata %m
      : memref<?x4x?xf32> -> memref<f32>, index, index, index, index, index, index, index
  return %base, %offset, %sizes#0, %strides#0, %strides#1 : memref<f32>, index, index, index, index
}

func.func @cast(%m: memref<?x4xf32>) -> (memref<f32>, index, index, index) {
  %cast = memref.cast %m : memref<?x4xf32> to memref<3x?xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %cast
      : memref<3x?xf32> -> memref<f32>, index, index, index, index, index
  return %base, %sizes#0, %sizes#1, %strides#0 : memref<f32>, index, index, index
}
