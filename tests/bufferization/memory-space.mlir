// RUN: --one-shot-bufferize

// A write that cannot be in place gets a buffer in the memory space of the tensor that it would have overwritten.
func.func @overwritten(%x: f32, %at: index) -> (f32, f32) {
  %empty = bufferization.alloc_tensor() {memory_space = 3} : tensor<4xf32>
  %old = tensor.insert %x into %empty[%at] : tensor<4xf32>
  %new = linalg.fill ins(%x : f32) outs(%old : tensor<4xf32>) -> tensor<4xf32>
  %a = tensor.extract %old[%at] : tensor<4xf32>
  %b = tensor.extract %new[%at] : tensor<4xf32>
  return %a, %b : f32, f32
}
