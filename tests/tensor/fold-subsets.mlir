// RUN: --fold-tensor-subset-ops

func.func @through_a_filled_tensor(%p: tensor<f32>, %middle: tensor<1x1xf32>, %t: tensor<4x8xf32>, %i: index) -> tensor<4x8xf32> {
  %0 = tensor.insert_slice %p into %middle[0, 0] [1, 1] [1, 1] : tensor<f32> into tensor<1x1xf32>
  %1 = tensor.insert_slice %0 into %t[3, %i] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<4x8xf32>
  return %1 : tensor<4x8xf32>
}

func.func @partly_filled(%p: tensor<2xf32>, %middle: tensor<4xf32>, %t: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tensor.insert_slice %p into %middle[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %1 = tensor.insert_slice %0 into %t[1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}
