// RUN: --linalg-decompose-aggregate-ops --convert-elementwise-to-linalg --schedule-fuse
// RUN: --default-schedule --dump-pass-pipeline

!matrix = tensor<8x16xf32>

// The transpose goes into the products, which then share a kernel. The bias and the maximum are one op, in place.
func.func @layers(%x: !matrix, %weights: tensor<16x16xf32>, %biases: tensor<16xf32>) -> !matrix {
  %zeros = arith.constant dense<0.0> : !matrix
  %matrix = tensor.empty() : !matrix
  %square = tensor.empty() : tensor<16x16xf32>
  %turned = linalg.transpose ins(%weights : tensor<16x16xf32>) outs(%square : tensor<16x16xf32>) permutation = [1, 0]
  %bias = linalg.broadcast ins(%biases : tensor<16xf32>) outs(%matrix : !matrix) dimensions = [0]
  %0 = linalg.matmul ins(%x, %turned : !matrix, tensor<16x16xf32>) outs(%zeros : !matrix) -> !matrix
  %1 = arith.addf %0, %bias : !matrix
  %2 = arith.maximumf %1, %zeros : !matrix
  %3 = linalg.matmul ins(%2, %turned : !matrix, tensor<16x16xf32>) outs(%zeros : !matrix) -> !matrix
  %4 = linalg.matmul ins(%3, %turned : !matrix, tensor<16x16xf32>) outs(%zeros : !matrix) -> !matrix
  return %4 : !matrix
}
