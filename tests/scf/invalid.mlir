// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @below {{region needs to have at least one block}}
scf.execute_region {}

// -----

// expected-error @below {{region cannot have any arguments}}
scf.execute_region {
^bb0(%a: i32):
  scf.yield
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{must have an else block if defining values}}
  %0 = scf.if %c -> i1 { scf.yield %c : i1 }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{region branch point has 1 operands, but region successor needs 0 inputs}}
  scf.if %c {
    // expected-note @below {{region branch point}}
    scf.yield %c : i1
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{has duplicate case value: 1}}
  scf.index_switch %i case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{expected each region to return 0 values, but default region returns 1}}
  scf.index_switch %i default {
    // expected-note @below {{see yield operation here}}
    scf.yield %i : index
  }
  return
}

// -----

func.func @f(%i: index, %n: i32) {
  // expected-error @below {{expected result #0 of each region to be 'i32'}}
  %0 = scf.index_switch %i -> i32 case 3 {
    // expected-note @below {{case region #0 returns 'index' here}}
    scf.yield %i : index
  } default { scf.yield %n : i32 }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{mismatch in number of loop-carried values and defined values}}
  %0:2 = scf.for %k = %i to %i step %i iter_args(%a = %i) -> (index, index) {}
  return
}

// -----

func.func @f(%i: index, %n: i32) {
  // expected-error @below {{0-th region iter_arg and 0-th yielded value have different type: 'index' != 'i32'}}
  %0 = scf.for %k = %i to %i step %i iter_args(%a = %i) -> index {
    scf.yield %n : i32
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{different number of region iter_args and yielded values: 0 != 1}}
  scf.for %k = %i to %i step %i { scf.yield %i : index }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{expected induction variable to be same type as bounds and step}}
  "scf.for"(%i, %i, %i) ({
  ^bb0(%k: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{expected as many input types as operands (expected 1 got 0)}}
  scf.while (%a = %i) : () -> () {} do {}
  return
}

// -----

func.func @f() {
  // expected-error @below {{expects the 'before' region to terminate with 'scf.condition'}}
  scf.while : () -> () {
    // expected-note @below {{terminator here}}
    scf.yield
  } do { scf.yield }
  return
}

// -----

func.func @f(%i: index) {
  %zero = arith.constant 0 : index
  // expected-error @below {{constant step operand must be positive}}
  scf.parallel (%a) = (%i) to (%i) step (%zero) {}
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{expected 1 operands}}
  scf.parallel (%a) = (%i, %i) to (%i) step (%i) {}
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{expects number of results: 1 to be the same as number of reductions: 0}}
  %0 = scf.parallel (%a) = (%i) to (%i) step (%i) init (%i) -> index {}
  return
}

// -----

func.func @f(%i: index) {
  scf.parallel (%a) = (%i) to (%i) step (%i) {
    // expected-error @below {{expects number of reduction regions: 0 to be the same as number of reduction operands: 1}}
    scf.reduce(%i : index)
  }
  return
}

// -----

func.func @f(%i: index) {
  %0 = scf.parallel (%a) = (%i) to (%i) step (%i) init (%i) -> index {
    // expected-error @below {{expected two block arguments with type 'index' in the 0-th reduction region}}
    scf.reduce(%i : index) {
    ^bb0(%only: index):
      scf.reduce.return %only : index
    }
  }
  return
}

// -----

func.func @f(%i: index, %n: i32) {
  %0 = scf.parallel (%a) = (%i) to (%i) step (%i) init (%i) -> index {
    scf.reduce(%i : index) {
    ^bb0(%left: index, %right: index):
      // expected-error @below {{must have type 'index' (the type of the reduction inputs)}}
      scf.reduce.return %n : i32
    }
  }
  return
}

// -----

// expected-error @below {{expected 1 upper bound values, got 2}}
scf.forall (%a) in (1, 2) {}

// -----

scf.forall (%a) in (1) {
  // expected-error @below {{expected only ParallelCombiningOpInterface ops}}
  scf.forall.in_parallel {
    "acme.op"() : () -> ()
  }
}

// -----

// expected-error @below {{failed to satisfy constraint: Device Mapping array attribute}}
scf.forall (%a) in (1) {} {mapping = [1]}
