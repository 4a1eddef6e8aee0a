// These crash mlir-opt.
// RUN: --split-input-file --verify-diagnostics

func.func @f(%token: !async.token) {
  // expected-error @below {{expected async.value, but found '!async.token'}}
  async.execute (%token as %x: !async.token) { async.yield }
  return
}

// -----

func.func @f(%value: !async.value<f32>) {
  // expected-error @below {{awaiting on a value must have a result of type 'f32'}}
  "async.await"(%value) : (!async.value<f32>) -> ()
  return
}
