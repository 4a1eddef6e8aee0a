// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @f(%n: i32) {
  // expected-error @below {{must be floating-point-like}}
  math.sqrt %n : i32
  return
}

// -----

func.func @f(%v: vector<2xf32>, %n: i32) {
  // expected-error @below {{requires the same shape for all operands and results}}
  math.fpowi %v, %n : vector<2xf32>, i32
  return
}
