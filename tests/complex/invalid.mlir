// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @below {{represented as array of two values}}
complex.constant [1.0] : complex<f64>

// -----

// expected-error @below {{requires attribute's elements to be float or integer attributes}}
complex.constant ["a", "b"] : complex<f64>

// -----

// expected-error @below {{element types ('f64', 'f32') to match the element type of the op's return type ('f64')}}
complex.constant [1.0, 2.0 : f32] : complex<f64>

// -----

func.func @f(%n: i64) {
  // expected-error @below {{requires that either input or output has a complex type}}
  complex.bitcast %n : i64 to f64
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{casting bitwidths do not match}}
  complex.bitcast %n : i32 to complex<f32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{operand must be int/float/complex}}
  complex.bitcast %i : index to complex<f32>
  return
}
