// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @below {{symbol declaration cannot have public visibility}}
func.func @public_declaration()

// -----

func.func @f() -> i32 {
  // expected-error @below {{has 0 operands, but enclosing function (@f) returns 1}}
  return
}

// -----

func.func @f(%a: f32) -> i32 {
  // expected-error @below {{type of return operand 0 ('f32') doesn't match function result type ('i32') in function @f}}
  return %a : f32
}

// -----

"acme.op"() ({
  // expected-error @below {{expects parent op 'func.func'}}
  func.return
}) : () -> ()

// -----

func.func @f() {
  // expected-error @below {{'absent' does not reference a valid function}}
  call @absent() : () -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{incorrect number of operands for callee}}
  call @f() : () -> ()
  return
}

// -----

func.func @f(%a: i32) {
  %b = arith.constant 1.0 : f32
  // expected-error @below {{expected operand type 'i32', but provided 'f32' for operand number 0}}
  call @f(%b) : (f32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{incorrect number of results for callee}}
  %0 = call @f() : () -> i32
  return
}

// -----

func.func private @g() -> i64
func.func @f() {
  // expected-error @below {{result type mismatch at index 0}}
  // expected-note @below {{op result types: 'i32'}}
  // expected-note @below {{function result types: 'i64'}}
  %0 = call @g() : () -> i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{reference to undefined function 'absent'}}
  %0 = constant @absent : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{reference to function with mismatched type}}
  %0 = constant @f : (i1) -> ()
  return
}

// -----

func.func @f(%g: (i1) -> (), %a: i32) {
  // expected-error @below {{callee input types match argument types}}
  "func.call_indirect"(%g, %a) : ((i1) -> (), i32) -> ()
  return
}

// -----

func.func @f(%x: f32) -> f32 {
  // expected-error @below {{expected non-function type}}
  return %x : <f32>
}
