// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @integer_type_is_no_op_name() {
  // expected-error @below {{expected operation name in quotes}}
  %0 = arith.constant 1 i32
}

// -----

// A name with no dot belongs to no dialect.
"arith"() : () -> ()

// -----

// expected-error @below {{'arith.constant' has no property 'unknown'}}
%0 = "arith.constant"() <{value = 1, unknown}> : () -> i64

// -----

// An error that MLIR has too comes first.
// expected-error @below {{requires attribute 'value'}}
%0 = "arith.constant"() <{valeu = 1}> : () -> i64
