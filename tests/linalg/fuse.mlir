// RUN: --linalg-generalize-named-ops --linalg-fuse-elementwise-ops
// RUN: --linalg-generalize-named-ops --linalg-fold-unit-extent-dims
// RUN: --linalg-generalize-named-ops --linalg-fold-unit-extent-dims=use-rank-reducing-slices

func.func @into_reduction(%a: tensor<1x8xf32>, %t: tensor<8x1xf32>, %sums: tensor<1xf32>) -> tensor<1xf32> {
  %two = arith.constant dense<2.0> : tensor<1x8xf32>
  %0 = linalg.mul ins(%a, %two : tensor<1x8xf32>, tensor<1x8xf32>) outs(%a : tensor<1x8xf32>) -> tensor<1x8xf32>
  %1 = linalg.transpose ins(%0 : tensor<1x8xf32>) outs(%t : tensor<8x1xf32>) permutation = [1, 0]
  %2 = linalg.reduce { arith.addf } ins(%1 : tensor<8x1xf32>) outs(%sums : tensor<1xf32>) dimensions = [0]
  return %2 : tensor<1xf32>
}

func.func @through_reshape(%to: tensor<6xindex>, %b: tensor<2x3xindex>) -> tensor<2x3xindex> {
  %0 = linalg.map outs(%to : tensor<6xindex>) (%old: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 3] : tensor<6xindex> into tensor<2x3xindex>
  %2 = linalg.map { arith.addi } ins(%1, %b : tensor<2x3xindex>, tensor<2x3xindex>) outs(%b : tensor<2x3xindex>)
  return %2 : tensor<2x3xindex>
}
