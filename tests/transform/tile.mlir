// RUN: --split-input-file --transform-interpreter --test-transform-dialect-erase-schedule --canonicalize --cse

// The last tile of rows is short, and the loops are nested the other way round.
!op = !transform.any_op
func.func @product(%a: tensor<10x4xf32>, %b: tensor<4x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<10x4xf32>, tensor<4x8xf32>) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %0 : tensor<10x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1:3 = transform.structured.tile_using_for %0 tile_sizes [4, 2] interchange = [1, 0] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// A size from a parameter.
!op = !transform.any_op
func.func @product(%a: tensor<8x4xf32>, %b: tensor<4x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %0 : tensor<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %n = transform.param.constant 2 : i64 -> !transform.param<i64>
    %1:2 = transform.structured.tile_using_for %0 tile_sizes [0, %n] : (!op, !transform.param<i64>) -> (!op, !op)
    transform.yield
  }
}

// -----

// The fill moves into the threads of the product.
!op = !transform.any_op
func.func @product(%a: tensor<10x4xf32>, %b: tensor<4x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %zero = arith.constant 0.0 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  %0 = linalg.matmul ins(%a, %b : tensor<10x4xf32>, tensor<4x8xf32>) outs(%zeros : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %0 : tensor<10x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %1, %loop = transform.structured.tile_using_forall %0 num_threads [3] : (!op) -> (!op, !op)
    %2:2 = transform.structured.fuse_into_containing_op %fill into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

// Tiling and fusion in one step.
!op = !transform.any_op
func.func @product(%a: tensor<8x4xf32>, %b: tensor<4x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %zero = arith.constant 0.0 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  %0 = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x8xf32>) outs(%zeros : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %0 : tensor<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1:3 = transform.structured.fuse %0 tile_sizes [4, 2] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// A partial sum for each position in a tile.
!op = !transform.any_op
func.func @row_sums(%m: tensor<6x8xf32>, %out: tensor<6xf32>) -> tensor<6xf32> {
  %0 = linalg.reduce { arith.addf } ins(%m : tensor<6x8xf32>) outs(%out : tensor<6xf32>) dimensions = [1]
  return %0 : tensor<6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    %1:4 = transform.structured.tile_reduction_using_for %0 by tile_sizes = [0, 4] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// A partial sum for each thread.
!op = !transform.any_op
func.func @row_sums(%m: tensor<6x8xf32>, %out: tensor<6xf32>) -> tensor<6xf32> {
  %0 = linalg.reduce { arith.addf } ins(%m : tensor<6x8xf32>) outs(%out : tensor<6xf32>) dimensions = [1]
  return %0 : tensor<6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    %1:4 = transform.structured.tile_reduction_using_forall %0 by num_threads = [0, 2] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// Two partial sums, with no loop.
!op = !transform.any_op
func.func @row_sums(%m: tensor<6x8xf32>, %out: tensor<6xf32>) -> tensor<6xf32> {
  %0 = linalg.reduce { arith.addf } ins(%m : tensor<6x8xf32>) outs(%out : tensor<6xf32>) dimensions = [1]
  return %0 : tensor<6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    %1:4 = transform.structured.split_reduction %0 {split_factor = 2} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// Seven rows, and then three.
!op = !transform.any_op
func.func @product(%a: tensor<10x4xf32>, %b: tensor<4x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<10x4xf32>, tensor<4x8xf32>) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %0 : tensor<10x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1 = transform.structured.split %0 after 7 {dimension = 0} : !op
    transform.yield
  }
}
