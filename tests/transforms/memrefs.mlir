// RUN: --fold-memref-alias-ops
// RUN: --expand-realloc --memref-expand
// RUN: --pass-pipeline=builtin.module(func.func(sroa,llvm-request-c-wrappers))
func.func @views(%buffer: memref<6x10xi32>, %i: index, %j: index) -> (i32, vector<2xi32>) {
  %row = memref.subview %buffer[%i, 1] [1, 4] [1, 2] : memref<6x10xi32> to memref<4xi32, strided<[2], offset: ?>>
  %x = memref.load %row[%j] : memref<4xi32, strided<[2], offset: ?>>
  %flat = memref.collapse_shape %buffer [[0, 1]] : memref<6x10xi32> into memref<60xi32>
  memref.store %x, %flat[%i] : memref<60xi32>
  // The lanes are not neighbours in the buffer.
  %lanes = vector.transfer_read %row[%j], %x {in_bounds = [true]} : memref<4xi32, strided<[2], offset: ?>>, vector<2xi32>
  return %x, %lanes : i32, vector<2xi32>
}

func.func @grow(%buffer: memref<3xi8>, %n: index, %shape: memref<2xindex>) -> memref<?x?xi8> {
  %grown = memref.realloc %buffer(%n) : memref<3xi8> to memref<?xi8>
  %square = memref.reshape %grown(%shape) : (memref<?xi8>, memref<2xindex>) -> memref<?x?xi8>
  return %square : memref<?x?xi8>
}

func.func @slots(%x: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %slots = memref.alloca() : memref<3xf32>
  memref.store %x, %slots[%c2] : memref<3xf32>
  %y = memref.load %slots[%c2] : memref<3xf32>
  return %y : f32
}
