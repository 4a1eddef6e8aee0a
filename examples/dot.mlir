// The dot product of two buffers.
func.func @dot(%a: memref<?xf32>, %b: memref<?xf32>) -> f32 {
  %start = arith.constant 0 : index
  %step = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %length = memref.dim %a, %start : memref<?xf32>
  %dot = scf.for %i = %start to %length step %step iter_args(%sum = %zero) -> f32 {
    %x = memref.load %a[%i] : memref<?xf32>
    %y = memref.load %b[%i] : memref<?xf32>
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    scf.yield %next : f32
  }
  return %dot : f32
}
