// A layer of a network: a matrix product, with what is negative set to zero.
func.func @layer(%x: tensor<8x16xf32>, %w: tensor<16x4xf32>) -> tensor<8x4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<8x4xf32>
  %zeros = linalg.fill ins(%zero : f32)
      outs(%empty : tensor<8x4xf32>) -> tensor<8x4xf32>
  %product = linalg.matmul ins(%x, %w : tensor<8x16xf32>, tensor<16x4xf32>)
      outs(%zeros : tensor<8x4xf32>) -> tensor<8x4xf32>
  %result = arith.maximumf %product, %zeros : tensor<8x4xf32>
  return %result : tensor<8x4xf32>
}
