// RUN: --split-input-file --transform-interpreter --verify-diagnostics

// Remarks.
!op = !transform.any_op
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %unused = arith.subi %a, %x : i32
  // expected-remark @below {{here}}
  %r = arith.addi %x, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    transform.debug.emit_remark_at %0, "here" : !op
    %n = transform.num_associations %0 : (!op) -> !transform.param<i64>
    // expected-remark @below {{count 1 : i64}}
    transform.debug.emit_param_as_remark %n, "count" : !transform.param<i64>
    transform.yield
  }
}

// -----

// A comparison that does not hold.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %two = transform.param.constant 2 : i64 -> !transform.param<i64>
    %n = transform.num_associations %root : (!op) -> !transform.param<i64>
    // expected-error @below {{expected parameter to be greater than 2, got 1}}
    transform.match.param.cmpi gt %n, %two : !transform.param<i64>
    transform.yield
  }
}

// -----

// A consumed handle.
!op = !transform.any_op
func.func @f(%m: memref<?xindex>) {
  %start = arith.constant 0 : index
  %end = arith.constant 8 : index
  %step = arith.constant 1 : index
  scf.for %i = %start to %end step %step {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-note @below {{handle to invalidated ops}}
    %0 = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    transform.loop.unroll %0 {factor = 2} : !op
    // expected-error @below {{uses a handle invalidated by a previously executed transform op}}
    transform.annotate %0 "late" : !op
    transform.yield
  }
}

// -----

// Another handle, to an op inside the consumed one.
!op = !transform.any_op
func.func @f(%m: memref<?xindex>) {
  %start = arith.constant 0 : index
  %end = arith.constant 8 : index
  %step = arith.constant 1 : index
  scf.for %i = %start to %end step %step {
    // expected-note @below {{nested payload op}}
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    // expected-note @below {{handle to invalidated ops}}
    %1 = transform.structured.match ops{["memref.store"]} in %root : (!op) -> !op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    transform.loop.unroll %0 {factor = 2} : !op
    // expected-error @below {{uses a handle invalidated by a previously executed transform op}}
    transform.annotate %1 "late" : !op
    transform.yield
  }
}

// -----

// Suppressing failures does not hide it.
!op = !transform.any_op
func.func @f(%m: memref<?xindex>) {
  %start = arith.constant 0 : index
  %end = arith.constant 8 : index
  %step = arith.constant 1 : index
  scf.for %i = %start to %end step %step {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-note @below {{handle to invalidated ops}}
    %0 = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    // expected-note @below {{invalidated by this transform op that consumes its operand #0}}
    transform.loop.unroll %0 {factor = 2} : !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%h: !op):
      // expected-error @below {{uses a handle invalidated by a previously executed transform op}}
      transform.annotate %0 "late" : !op
    }
    transform.yield
  }
}

// -----

// One op twice in a handle that is consumed.
!op = !transform.any_op
func.func @f(%m: memref<?xindex>) {
  %start = arith.constant 0 : index
  %end = arith.constant 8 : index
  %step = arith.constant 1 : index
  scf.for %i = %start to %end step %step {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %1 = transform.merge_handles %0, %0 : !op
    // expected-error @below {{points to a payload entity more than once}}
    transform.loop.unroll %1 {factor = 2} : !op
    transform.yield
  }
}

// -----

// A handle that does not suit its type.
!op = !transform.any_op
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %unused = arith.subi %a, %x : i32
  // expected-note @below {{when applied to this}}
  %r = arith.addi %x, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    // expected-error @below {{incompatible payload operation name}}
    %1 = transform.cast %0 : !op to !transform.op<"scf.for">
    transform.yield
  }
}

// -----

// Not an op that can be tiled.
!op = !transform.any_op
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %unused = arith.subi %a, %x : i32
  // expected-note @below {{when applied to this}}
  %r = arith.addi %x, %y : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    // expected-error @below {{'arith.addi' op cannot be tiled}}
    %1:2 = transform.structured.tile_using_for %0 tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// Threads would add into one element.
!op = !transform.any_op
func.func @row_sums(%m: tensor<6x8xf32>, %out: tensor<6xf32>) -> tensor<6xf32> {
  // expected-note @below {{when applied to this}}
  %0 = linalg.reduce { arith.addf } ins(%m : tensor<6x8xf32>) outs(%out : tensor<6xf32>) dimensions = [1]
  return %0 : tensor<6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    // expected-error @below {{it is a reduction, and the tiles would race}}
    %1:2 = transform.structured.tile_using_forall %0 num_threads [1, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// Too few lanes.
!op = !transform.any_op
func.func @row_sums(%m: tensor<6x8xf32>, %out: tensor<6xf32>) -> tensor<6xf32> {
  // expected-note @below {{when applied to this}}
  %0 = linalg.reduce { arith.addf } ins(%m : tensor<6x8xf32>) outs(%out : tensor<6xf32>) dimensions = [1]
  return %0 : tensor<6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    // expected-error @below {{4 lanes are too few for a size of 8}}
    transform.structured.vectorize %0 vector_sizes [8, 4] : !op
    transform.yield
  }
}

// -----

// The limits.
!op = !transform.any_op
func.func @f(%m: memref<?xindex>) {
  %start = arith.constant 0 : index
  %end = arith.constant 8 : index
  %step = arith.constant 1 : index
  // expected-note @below {{when applied to this}}
  scf.for %i = %start to %end step %step {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    // expected-error @below {{cannot be unrolled by 1000000000: the limit is 4194304 ops}}
    transform.loop.unroll %0 {factor = 1000000000} : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @row_sums(%m: tensor<6x8xf32>, %out: tensor<6xf32>) -> tensor<6xf32> {
  // expected-note @below {{when applied to this}}
  %0 = linalg.reduce { arith.addf } ins(%m : tensor<6x8xf32>) outs(%out : tensor<6xf32>) dimensions = [1]
  return %0 : tensor<6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    // expected-error @below {{is given a tile count of 2147483649, but the limit is 2147483648}}
    %1:2 = transform.structured.tile_using_forall %0 num_threads [2147483649] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @row_sums(%m: tensor<6x8xf32>, %out: tensor<6xf32>) -> tensor<6xf32> {
  // expected-note @below {{when applied to this}}
  %0 = linalg.reduce { arith.addf } ins(%m : tensor<6x8xf32>) outs(%out : tensor<6xf32>) dimensions = [1]
  return %0 : tensor<6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    // expected-error @below {{is given a tile size of 2147483649, but the limit is 2147483648}}
    %1:2 = transform.structured.tile_using_for %0 tile_sizes [2147483649] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @row_sums(%m: tensor<6x8xf32>, %out: tensor<6xf32>) -> tensor<6xf32> {
  // expected-note @below {{when applied to this}}
  %0 = linalg.reduce { arith.addf } ins(%m : tensor<6x8xf32>) outs(%out : tensor<6xf32>) dimensions = [1]
  return %0 : tensor<6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    // expected-error @below {{it would exceed the limit of 2147483648 lanes}}
    transform.structured.vectorize %0 vector_sizes [65536, 65536] : !op
    transform.yield
  }
}

// -----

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
    %0 = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    %1 = transform.replicate num(%0) %0 : !op, !op
    %2 = transform.replicate num(%1) %1 : !op, !op
    %3 = transform.replicate num(%2) %2 : !op, !op
    %4 = transform.replicate num(%3) %3 : !op, !op
    // expected-error @below {{exceeds the limit of 16777216 entries in a handle}}
    %5 = transform.replicate num(%4) %4 : !op, !op
    transform.yield
  }
}
