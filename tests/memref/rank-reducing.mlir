// RUN: --canonicalize --split-input-file
// A slice leaves out the dimensions that make both the sizes and the strides of its result right.

// The last dimension goes, though the first has size 1 too and no stride is known.
func.func @last_goes(%m: memref<2x5x2xf32, strided<[?, ?, ?]>>, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = memref.subview %m[%c1, 0, 0] [1, %n, 1] [1, 1, 1] : memref<2x5x2xf32, strided<[?, ?, ?]>> to memref<1x?xf32, strided<[?, ?], offset: ?>>
  %r = memref.load %s[%c0, %c1] : memref<1x?xf32, strided<[?, ?], offset: ?>>
  return %r : f32
}

// -----

// A size that becomes 1 stays in the result.
func.func @new_unit_size(%m: memref<8x8x8xf32, strided<[?, 4, ?]>>) -> memref<?x3xf32, strided<[?, 4]>> {
  %c1 = arith.constant 1 : index
  %s = memref.subview %m[0, 0, 0] [%c1, 3, 1] [1, 1, 1] : memref<8x8x8xf32, strided<[?, 4, ?]>> to memref<?x3xf32, strided<[?, 4]>>
  return %s : memref<?x3xf32, strided<[?, 4]>>
}
