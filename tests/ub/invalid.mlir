// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @below {{value}}
"ub.poison"() <{value = 1}> : () -> i32

// -----

func.func @f() {
  // expected-error @below {{must be the last operation in the parent block}}
  ub.unreachable
  return
}
