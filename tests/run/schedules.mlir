// RUN: --test-transform-dialect-erase-schedule | run -e main
// RUN: --transform-interpreter=entry-point=fused --test-transform-dialect-erase-schedule | run -O0 -e main
// RUN: --transform-interpreter=entry-point=masked --test-transform-dialect-erase-schedule | run -O0 -e main
// RUN: --transform-interpreter=entry-point=padded --test-transform-dialect-erase-schedule | run -O0 -e main
// RUN: --transform-interpreter=entry-point=packed --test-transform-dialect-erase-schedule | run -O0 -e main
// RUN: --transform-interpreter=entry-point=partial --test-transform-dialect-erase-schedule | run -O0 -e main

// No tile divides its loop, and every schedule gives the same product.

!op = !transform.any_op

func.func @product(%a: tensor<3x5xf32>, %b: tensor<5x3xf32>) -> tensor<3x3xf32> {
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : tensor<3x3xf32>
  %ones = linalg.fill ins(%one : f32) outs(%empty : tensor<3x3xf32>) -> tensor<3x3xf32>
  %0 = linalg.matmul ins(%a, %b : tensor<3x5xf32>, tensor<5x3xf32>) outs(%ones : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

func.func @main() -> tensor<3x3xf32> {
  %a = arith.constant dense<[[1., 2., 3., 4., 5.], [0., 1., 0., -1., 2.], [7., 0., 0., 0., 1.]]> : tensor<3x5xf32>
  %b = arith.constant dense<[[1., 0., 2.], [0., 1., 3.], [1., 1., 0.], [2., 0., 1.], [1., 4., 1.]]> : tensor<5x3xf32>
  %0 = call @product(%a, %b) : (tensor<3x5xf32>, tensor<5x3xf32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @fused(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1:3 = transform.structured.fuse %0 tile_sizes [2, 2] : (!op) -> (!op, !op, !op)
    transform.loop.unroll %1#2 {factor = 2} : !op
    transform.yield
  }

  transform.named_sequence @masked(%root: !op) {
    %f = transform.structured.match attributes {sym_name = "product"} in %root : (!op) -> !op
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1:4 = transform.structured.tile_using_for %0 tile_sizes [2, 2, 2] : (!op) -> (!op, !op, !op, !op)
    transform.structured.vectorize %1#0 vector_sizes [2, 2, 2] : !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.lower_masked_transfers
      transform.apply_patterns.vector.reduction_to_contract
      transform.apply_patterns.vector.lower_contraction
      transform.apply_patterns.canonicalization
    } {apply_cse} : !op
    transform.apply_licm to %1#3 : !op
    transform.loop.hoist_loop_invariant_subsets %1#3 : !op
    transform.yield
  }

  transform.named_sequence @padded(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1:2 = transform.structured.tile_using_forall %0 num_threads [2] : (!op) -> (!op, !op)
    %2:3 = transform.structured.pad %1#0 pad_to_multiple_of [2, 2] {padding_dimensions = [0, 2]}
        : (!op) -> (!op, !op, !op)
    transform.structured.vectorize %2#0 : !op
    transform.yield
  }

  transform.named_sequence @packed(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1 = transform.structured.pack %0 packed_sizes = [2, 0, 4] : (!op) -> !op
    %2 = transform.structured.split %1 after 1 {dimension = 1} : !op
    transform.yield
  }

  transform.named_sequence @partial(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1:4 = transform.structured.tile_reduction_using_forall %0 by num_threads = [0, 0, 2] : (!op) -> (!op, !op, !op, !op)
    %2:4 = transform.structured.tile_reduction_using_for %1#1 by tile_sizes = [0, 0, 2] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}
