// RUN: --split-input-file --verify-diagnostics

// expected-error @+1 {{immutable global must have an initial value}}
ml_program.global private @weight : f32

// -----
ml_program.global private @weight(1.0 : f32) : f32
func.func @f(%x: f32) {
  // expected-error @+1 {{cannot store to an immutable global @weight}}
  ml_program.global_store @weight = %x : f32
  return
}

// -----
ml_program.global private mutable @state : f32
func.func @f() {
  // expected-error @+1 {{cannot load from global typed 'f32' as 'f64'}}
  %0 = ml_program.global_load @state : f64
  return
}
