// RUN: --split-input-file --transform-interpreter --test-transform-dialect-erase-schedule --canonicalize --cse

// Seven rounds are two of three, and one more.
!op = !transform.any_op
func.func @f(%m: memref<?xindex>) {
  %start = arith.constant 0 : index
  %end = arith.constant 7 : index
  %step = arith.constant 1 : index
  scf.for %i = %start to %end step %step {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.unroll %0 {factor = 3} : !op
    transform.yield
  }
}

// -----

// An affine loop.
!op = !transform.any_op
func.func @f(%m: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    affine.store %i, %m[%i] : memref<8xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    transform.loop.unroll %0 {factor = 2} : !op
    transform.yield
  }
}

// -----

// The last, partial round.
!op = !transform.any_op
func.func @f(%m: memref<?xindex>) {
  %start = arith.constant 0 : index
  %end = arith.constant 11 : index
  %step = arith.constant 4 : index
  scf.for %i = %start to %end step %step {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">
    %1:2 = transform.loop.peel %0 : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
}

// -----

// The first round.
!op = !transform.any_op
func.func @f(%m: memref<?xindex>) {
  %start = arith.constant 0 : index
  %end = arith.constant 11 : index
  %step = arith.constant 4 : index
  scf.for %i = %start to %end step %step {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !transform.op<"scf.for">
    %1:2 = transform.loop.peel %0 {peel_front = true} : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
}

// -----

// A loop in a function of its own.
!op = !transform.any_op
func.func @f(%m: memref<?xindex>) {
  %start = arith.constant 0 : index
  %end = arith.constant 7 : index
  %step = arith.constant 1 : index
  scf.for %i = %start to %end step %step {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %1:2 = transform.loop.outline %0 {func_name = "count"} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// A parallel loop becomes a nest, and that one loop.
!op = !transform.any_op
func.func @f(%m: memref<2x3xindex>) {
  scf.forall (%i, %j) in (2, 3) {
    memref.store %i, %m[%i, %j] : memref<2x3xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %1:2 = transform.loop.forall_to_for %0 : (!op) -> (!op, !op)
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } : !op
    %2 = transform.loop.coalesce %1#0 : (!op) -> !op
    transform.yield
  }
}

// -----

// Or an `scf.parallel`.
!op = !transform.any_op
func.func @f(%m: memref<2x3xindex>) {
  scf.forall (%i, %j) in (2, 3) {
    memref.store %i, %m[%i, %j] : memref<2x3xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %1 = transform.loop.forall_to_parallel %0 : (!op) -> !op
    transform.yield
  }
}

// -----

// The lanes that the mask leaves out are poison, so the loop may carry them.
!op = !transform.any_op
func.func @f(%t: tensor<?xf32>, %i: index, %n: index, %mask: vector<4xi1>, %x: f32) -> tensor<?xf32> {
  %poison = ub.poison : f32
  %r = scf.for %j = %i to %n step %n iter_args(%whole = %t) -> tensor<?xf32> {
    %0 = vector.transfer_read %whole[%i], %poison, %mask : tensor<?xf32>, vector<4xf32>
    %1 = arith.addf %0, %0 : vector<4xf32>
    %2 = vector.transfer_write %1, %whole[%i], %mask : vector<4xf32>, tensor<?xf32>
    scf.yield %2 : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.hoist_loop_invariant_subsets %0 : !op
    transform.yield
  }
}

// -----

// The product leaves the loop.
!op = !transform.any_op
func.func @f(%m: memref<?xindex>, %from: index, %n: index) {
  scf.for %i = %from to %n step %n {
    %0 = arith.muli %n, %n : index
    memref.store %0, %m[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.apply_licm to %0 : !op
    transform.yield
  }
}
