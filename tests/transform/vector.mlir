// RUN: --split-input-file --transform-interpreter --test-transform-dialect-erase-schedule --cse

// Dynamic sizes are masked.
!op = !transform.any_op
func.func @product(%a: tensor<?x4xf32>, %b: tensor<4x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.structured.vectorize %0 vector_sizes [2, [8], 4] : !op
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_masked_transfers
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.reduction_to_contract
    } : !op
    transform.yield
  }
}

// -----

// A fill and a product are one contraction.
!op = !transform.any_op
func.func @product(%a: tensor<2x4xf32>, %b: tensor<4x3xf32>, %c: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %zero = arith.constant 0.0 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  %0 = linalg.matmul ins(%a, %b : tensor<2x4xf32>, tensor<4x3xf32>) outs(%zeros : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 : (!op) -> !op
    transform.yield
  }
}

// -----

// A counter is a constant.
!op = !transform.any_op
func.func @f(%t: tensor<4xindex>) -> tensor<4xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%t : tensor<4xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<4xindex>
  return %r : tensor<4xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 : (!op) -> !op
    transform.yield
  }
}

// -----

// A read past the end pads by itself.
!op = !transform.any_op
func.func @f(%t: tensor<3xf32>, %x: f32, %i: index) -> vector<4xf32> {
  %0 = tensor.pad %t low[0] high[5] {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<8xf32>
  %r = vector.transfer_read %0[%i], %x {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.pad_vectorization
    } : !op
    transform.yield
  }
}

// -----

// The loop carries the vector.
!op = !transform.any_op
func.func @f(%m: memref<4xf32>, %i: index, %n: index, %x: f32) {
  scf.for %j = %i to %n step %n {
    %0 = vector.transfer_read %m[%i], %x {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
    %1 = arith.addf %0, %0 : vector<4xf32>
    vector.transfer_write %1, %m[%i] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 : (!op) -> !op
    transform.yield
  }
}

// -----

// A contraction as outer products, and those as multiplications.
!op = !transform.any_op
func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_contraction
      transform.apply_patterns.vector.lower_outerproduct
    } : !op
    transform.yield
  }
}

// -----

// As dot products.
!op = !transform.any_op
func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "dot"
    } : !op
    transform.yield
  }
}

// -----

// A reduction lane by lane.
!op = !transform.any_op
func.func @f(%v: vector<2x3xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %r = vector.multi_reduction <mul>, %v, %acc [1] : vector<2x3xf32> to vector<2xf32>
  return %r : vector<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_multi_reduction
    } : !op
    transform.yield
  }
}

// -----

// And row by row.
!op = !transform.any_op
func.func @f(%v: vector<2x3xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %r = vector.multi_reduction <mul>, %v, %acc [1] : vector<2x3xf32> to vector<2xf32>
  return %r : vector<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = "innerreduction"
    } : !op
    transform.yield
  }
}

// -----

// A reduction to a scalar.
!op = !transform.any_op
func.func @f(%v: vector<2x3xf32>, %acc: f32) -> f32 {
  %r = vector.multi_reduction <add>, %v, %acc [0, 1] : vector<2x3xf32> to f32
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = "innerreduction"
    } : !op
    transform.yield
  }
}

// -----

// A transposition element by element.
!op = !transform.any_op
func.func @f(%v: vector<2x2xi8>) -> vector<2x2xi8> {
  %r = vector.transpose %v, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  return %r : vector<2x2xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transpose
    } : !op
    transform.yield
  }
}

// -----

// And as one shuffle.
!op = !transform.any_op
func.func @f(%v: vector<2x2xi8>) -> vector<2x2xi8> {
  %r = vector.transpose %v, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  return %r : vector<2x2xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = "shuffle_1d"
    } : !op
    transform.yield
  }
}

// -----

// A broadcast and a shape cast.
!op = !transform.any_op
func.func @f(%v: vector<3xi8>) -> vector<6xi8> {
  %0 = vector.broadcast %v : vector<3xi8> to vector<2x3xi8>
  %r = vector.shape_cast %0 : vector<2x3xi8> to vector<6xi8>
  return %r : vector<6xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_broadcast
      transform.apply_patterns.vector.lower_shape_cast
    } : !op
    transform.yield
  }
}

// -----

// Scalable rows are joined, and cut again.
!op = !transform.any_op
func.func @f(%v: vector<3x[2]xi8>) -> vector<2x[3]xi8> {
  %0 = vector.shape_cast %v : vector<3x[2]xi8> to vector<[6]xi8>
  %1 = arith.addi %0, %0 : vector<[6]xi8>
  %r = vector.shape_cast %1 : vector<[6]xi8> to vector<2x[3]xi8>
  return %r : vector<2x[3]xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_shape_cast
    } : !op
    transform.yield
  }
}

// -----

// A transfer becomes a load for each row.
!op = !transform.any_op
func.func @f(%m: memref<4x4xf32>, %x: f32) -> vector<2x4xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %m[%c0, %c0], %x {in_bounds = [true, true]} : memref<4x4xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true
      transform.apply_patterns.vector.lower_transfer
    } : !op
    transform.yield
  }
}

// -----

// A constant mask.
!op = !transform.any_op
func.func @f() -> vector<2x3xi1> {
  %r = vector.constant_mask [1, 2] : vector<2x3xi1>
  return %r : vector<2x3xi1>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_masks
    } : !op
    transform.yield
  }
}

// -----

// A computed one.
!op = !transform.any_op
func.func @f(%n: index) -> vector<2x3xi1> {
  %r = vector.create_mask %n, %n : vector<2x3xi1>
  return %r : vector<2x3xi1>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_create_mask
    } : !op
    transform.yield
  }
}

// -----

// Leading dimensions of one lane.
!op = !transform.any_op
func.func @f(%v: vector<1x1x4xf32>) -> vector<1x1x4xf32> {
  %r = arith.negf %v : vector<1x1x4xf32>
  return %r : vector<1x1x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !op
    transform.yield
  }
}
