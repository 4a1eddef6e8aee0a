// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @f(%n: i32) {
  // expected-error @below {{branch has 1 operands for successor #0, but target block has 0}}
  cf.br ^next(%n : i32)
  ^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{expects number of branch weights to match number of successors: 1 vs 2}}
  cf.cond_br %c weights([1]), ^next, ^next
  ^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{branch weights cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
  ^next:
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{type mismatch for bb argument #0 of successor #1}}
  cf.switch %n : i32, [default: ^next, 1: ^other(%n : i32)]
  ^other(%x: f32):
  cf.br ^next
  ^next:
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{'flag' type ('i32') should match case value type ('i8')}}
  "cf.switch"(%n)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
  ^next:
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{number of case values (2) should match number of case destinations (1)}}
  "cf.switch"(%n)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
  ^next:
  return
}
