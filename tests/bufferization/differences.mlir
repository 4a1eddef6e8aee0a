// In each of these, MLIR writes in place and changes a value that is still read. Here each write is to a copy.
// RUN: --one-shot-bufferize=bufferize-function-boundaries
func.func private @table() -> tensor<2xf32> {
  %c = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  return %c : tensor<2xf32>
}

func.func @returned_constant(%x: f32, %i: index) -> tensor<2xf32> {
  %c = call @table() : () -> tensor<2xf32>
  %new = tensor.insert %x into %c[%i] : tensor<2xf32>
  return %new : tensor<2xf32>
}

func.func @later_block(%t: tensor<2xf32>, %x: f32, %i: index) -> (tensor<2xf32>, f32) {
  cf.br ^next
^next:
  %new = tensor.insert %x into %t[%i] : tensor<2xf32>
  %old = tensor.extract %t[%i] : tensor<2xf32>
  return %new, %old : tensor<2xf32>, f32
}

func.func @affine_loop(%t: tensor<2xf32>, %x: f32, %at: index) -> f32 {
  %last = affine.for %i = 0 to 2 iter_args(%before = %x) -> f32 {
    %old = tensor.extract %t[%i] : tensor<2xf32>
    %sum = arith.addf %old, %before : f32
    %new = tensor.insert %sum into %t[%at] : tensor<2xf32>
    %got = tensor.extract %new[%i] : tensor<2xf32>
    affine.yield %got : f32
  }
  return %last : f32
}
