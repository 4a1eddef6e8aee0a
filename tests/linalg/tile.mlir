// RUN: --pass-pipeline='builtin.module(tile-and-fuse{op=linalg.max sizes=4,0})'
// RUN: --pass-pipeline='builtin.module(tile-and-fuse{op=linalg.matmul sizes=2,4 forall})'
// A fill may not be fused into the loop of a reduction.
// RUN: --pass-pipeline='builtin.module(tile-and-fuse{op=linalg.matmul sizes=0,0,4})'
// RUN: ! --pass-pipeline='builtin.module(tile-and-fuse{op=linalg.matmul sizes=0,0,4 forall})'

func.func @layer(%x: tensor<6x8xf32>, %w: tensor<8x4xf32>, %floor: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<6x4xf32>
  %0 = linalg.fill ins(%zero : f32) outs(%empty : tensor<6x4xf32>) -> tensor<6x4xf32>
  %1 = linalg.matmul ins(%x, %w : tensor<6x8xf32>, tensor<8x4xf32>) outs(%0 : tensor<6x4xf32>) -> tensor<6x4xf32>
  %2 = linalg.max ins(%1, %floor : tensor<6x4xf32>, tensor<6x4xf32>) outs(%empty : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %2 : tensor<6x4xf32>
}
