// RUN: --stablehlo-legalize-to-linalg

// The call is inlined, and the transpose, the broadcasts and the constant make no op of their own.
func.func @layer(%x: tensor<4x8xf32>, %weights: tensor<16x8xf32>, %bias: tensor<16xf32>) -> tensor<4x16xf32> {
  %0 = stablehlo.transpose %weights, dims = [1, 0] : (tensor<16x8xf32>) -> tensor<8x16xf32>
  %1 = stablehlo.dot_general %x, %0, contracting_dims = [1] x [0] : (tensor<4x8xf32>, tensor<8x16xf32>) -> tensor<4x16xf32>
  %2 = stablehlo.broadcast_in_dim %bias, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<4x16xf32>
  %4 = stablehlo.add %1, %3 : tensor<4x16xf32>
  %5 = call @relu(%4) : (tensor<4x16xf32>) -> tensor<4x16xf32>
  return %5 : tensor<4x16xf32>
}

func.func private @relu(%x: tensor<4x16xf32>) -> tensor<4x16xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<4x16xf32>
  %0 = stablehlo.maximum %x, %zero : tensor<4x16xf32>
  return %0 : tensor<4x16xf32>
}
