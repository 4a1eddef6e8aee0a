// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @below {{integer return type must be signless}}
arith.constant 1 : si8

// -----

// expected-error @below {{value must be an integer, float, or elements attribute}}
arith.constant "one" : i32

// -----

// expected-error @below {{not supported unless it's a vector splat}}
arith.constant dense<[1, 2]> : vector<[2]xi32>

// -----

// expected-error @below {{all of {value, result} have same type}}
"arith.constant"() <{value = 1 : i32}> : () -> i64

// -----

func.func @f(%a: i32) {
  // expected-error @below {{operand type 'i32' and result type 'i32' are cast incompatible}}
  arith.extui %a : i32 to i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{are cast incompatible}}
  arith.trunci %a : i32 to i64
  return
}

// -----

func.func @f(%x: f16) {
  // expected-error @below {{are cast incompatible}}
  arith.extf %x : f16 to bf16
  return
}

// -----

func.func @f(%x: f16) {
  // expected-error @below {{are cast incompatible}}
  arith.truncf %x : f16 to f32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{are cast incompatible}}
  arith.index_cast %a : i32 to i64
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{are cast incompatible}}
  arith.bitcast %a : i32 to f64
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @below {{input and output have the same tensor dimensions}}
  arith.extf %t : tensor<2xf32> to tensor<?xf64>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @below {{input and output have the same tensor dimensions}}
  arith.extf %t : tensor<2xf32> to tensor<*xf64>
  return
}

// -----

func.func @f(%v: vector<2xi32>) {
  // expected-error @below {{result type has i1 element type and same shape as operands}}
  "arith.cmpi"(%v, %v) <{predicate = 0}> : (vector<2xi32>, vector<2xi32>) -> i1
  return
}

// -----

func.func @f(%c: vector<2xi1>, %v: vector<3xf32>) {
  // expected-error @below {{condition is signless i1 or has matching shape}}
  arith.select %c, %v, %v : vector<2xi1>, vector<3xf32>
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{expected 3 operands}}
  arith.select %c, %c : i1
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{'lhs' must be signless-integer-like, but got 'f32'}}
  arith.cmpi eq, %x, %x : f32
  return
}

// -----
func.func @a_valid_op_does_not_vouch_for_a_similar_one(%a: i32, %b: i64) {
  %0 = "arith.cmpi"(%a, %a) <{predicate = 1}> : (i32, i32) -> i1
  // expected-error @+1 {{requires all operands to have the same type}}
  %1 = "arith.cmpi"(%a, %b) <{predicate = 1}> : (i32, i64) -> i1
  return
}
