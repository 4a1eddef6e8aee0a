// RUN: --split-input-file --transform-interpreter --test-transform-dialect-erase-schedule --canonicalize --cse

// Each round must see the padding in the lanes that the mask leaves out, so the transfers stay.
!op = !transform.any_op
func.func @f(%t: tensor<?xf32>, %i: index, %n: index, %mask: vector<4xi1>, %x: f32) -> tensor<?xf32> {
  // The padding is a number.
  %r = scf.for %j = %i to %n step %n iter_args(%whole = %t) -> tensor<?xf32> {
    %0 = vector.transfer_read %whole[%i], %x, %mask : tensor<?xf32>, vector<4xf32>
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

// The sum takes in the lanes past the end, which each round must read as the padding.
!op = !transform.any_op
func.func @f(%m: memref<?xf32>, %i: index, %n: index, %x: f32) {
  scf.for %j = %i to %n step %n {
    %0 = vector.transfer_read %m[%i], %x : memref<?xf32>, vector<4xf32>
    %1 = vector.reduction <add>, %0 : vector<4xf32> into f32
    %2 = vector.broadcast %1 : f32 to vector<4xf32>
    vector.transfer_write %2, %m[%i] : vector<4xf32>, memref<?xf32>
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

// A loop whose end is before its start has no round after unrolling.
!op = !transform.any_op
func.func @f(%m: memref<?xindex>, %start: index, %end: index) {
  %step = arith.constant 1 : index
  scf.for %i = %start to %end step %step {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.unroll %0 {factor = 2} : !op
    transform.yield
  }
}

// -----

// A reduction along no dimension still takes in its accumulator.
!op = !transform.any_op
func.func @f(%v: vector<2xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %r = vector.multi_reduction <add>, %v, %acc [] : vector<2xf32> to vector<2xf32>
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

// A pass may run on the module that holds the schedule.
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
    %0 = transform.apply_registered_pass "cse" to %root : (!op) -> !op
    transform.yield
  }
}
