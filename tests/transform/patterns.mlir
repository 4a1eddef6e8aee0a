// RUN: --split-input-file --transform-interpreter --test-transform-dialect-erase-schedule

// Repeated and unused ops go, and the handle to both products then has the one that is left.
!op = !transform.any_op
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %unused = arith.subi %a, %x : i32
  %r = arith.addi %x, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %0 = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    transform.apply_dce to %f : !op
    transform.apply_cse to %f : !op
    transform.annotate %0 "kept" : !op
    transform.verify %f : !op
    transform.yield
  }
}

// -----

// A pass, with an option from a parameter.
!op = !transform.any_op
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %unused = arith.subi %a, %x : i32
  %r = arith.addi %x, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %n = transform.param.constant 2 : i64 -> !transform.param<i64>
    %1 = transform.apply_registered_pass "canonicalize" with options = {"max-iterations" = %n} to %f
        : (!op, !transform.param<i64>) -> !op
    transform.yield
  }
}

// -----

// Patterns and merging take turns.
!op = !transform.any_op
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %unused = arith.subi %a, %x : i32
  %r = arith.addi %x, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !op
    transform.yield
  }
}

// -----

// What tiling leaves.
!op = !transform.any_op
func.func @product(%a: tensor<8x4xf32>, %b: tensor<4x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %0 : tensor<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1:2 = transform.structured.tile_using_for %0 tile_sizes [3] : (!op) -> (!op, !op)
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.tiling_canonicalization
    } : !op
    transform.yield
  }
}

// -----

// A step always fits.
!op = !transform.any_op
func.func @f(%m: memref<?xindex>) {
  %start = arith.constant 0 : index
  %end = arith.constant 8 : index
  %step = arith.constant 4 : index
  scf.for %i = %start to %end step %step {
    %size = affine.min affine_map<(i) -> (4, 8 - i)>(%i)
    memref.store %size, %m[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.scf.for_loop_canonicalization
    } : !op
    transform.yield
  }
}

// -----

// A slice of an empty tensor.
!op = !transform.any_op
func.func @f() -> tensor<2xf32> {
  %0 = tensor.empty() : tensor<8xf32>
  %r = tensor.extract_slice %0[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_tensor_empty
    } : !op
    transform.yield
  }
}

// -----

// A slice of a slice.
!op = !transform.any_op
func.func @f(%t: tensor<9xf32>) -> tensor<2xf32> {
  %0 = tensor.extract_slice %t[1] [4] [2] : tensor<9xf32> to tensor<4xf32>
  %r = tensor.extract_slice %0[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
    } : !op
    transform.yield
  }
}

// -----

// An insertion of an insertion.
!op = !transform.any_op
func.func @f(%a: tensor<2xf32>, %b: tensor<1x2xf32>, %t: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %0 = tensor.insert_slice %a into %b[0, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<1x2xf32>
  %r = tensor.insert_slice %0 into %t[2, 1] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_tensor_subset_ops
    } : !op
    transform.yield
  }
}

// -----

// A read of a slice.
!op = !transform.any_op
func.func @f(%t: tensor<9xf32>, %i: index, %x: f32) -> vector<2xf32> {
  %0 = tensor.extract_slice %t[3] [4] [1] : tensor<9xf32> to tensor<4xf32>
  %r = vector.transfer_read %0[%i], %x {in_bounds = [true]} : tensor<4xf32>, vector<2xf32>
  return %r : vector<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
    } : !op
    transform.yield
  }
}

// -----

// A load through a view.
!op = !transform.any_op
func.func @f(%m: memref<9xf32>, %i: index) -> f32 {
  %0 = memref.subview %m[3] [4] [1] : memref<9xf32> to memref<4xf32, strided<[1], offset: 3>>
  %r = memref.load %0[%i] : memref<4xf32, strided<[1], offset: 3>>
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !op
    transform.yield
  }
}

// -----

// The same view, by its offset and strides.
!op = !transform.any_op
func.func @f(%m: memref<9xf32>, %i: index) -> f32 {
  %0 = memref.subview %m[3] [4] [1] : memref<9xf32> to memref<4xf32, strided<[1], offset: 3>>
  %r = memref.load %0[%i] : memref<4xf32, strided<[1], offset: 3>>
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.expand_strided_metadata
    } : !op
    transform.yield
  }
}
