// Drop a model that JAX exported on this page, to see it here.
func.func @main(%x: tensor<4x8xf32>, %w: tensor<8x2xf32>, %b: tensor<2xf32>) -> tensor<4x2xf32> {
  %product = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0]
      : (tensor<4x8xf32>, tensor<8x2xf32>) -> tensor<4x2xf32>
  %bias = stablehlo.broadcast_in_dim %b, dims = [1] : (tensor<2xf32>) -> tensor<4x2xf32>
  %sum = stablehlo.add %product, %bias : tensor<4x2xf32>
  %y = stablehlo.tanh %sum : tensor<4x2xf32>
  return %y : tensor<4x2xf32>
}
