// RUN: --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @f(%n: i32) {
  // expected-error @below {{successor operand type #0 'i32' should match successor input type #0 '!async.value<f32>'}}
  %token, %value = async.execute -> !async.value<f32> {
    // expected-note @below {{region branch point}}
    async.yield %n : i32
  }
  return
}

// -----

func.func @f(%token: !async.token) {
  // expected-error @below {{awaiting on a token must have empty result}}
  %0 = "async.await"(%token) : (!async.token) -> f32
  return
}

// -----

func.func @f(%value: !async.value<f32>) {
  // expected-error @below {{result type 'f64' does not match async value type 'f32'}}
  %0 = "async.await"(%value) : (!async.value<f32>) -> f64
  return
}

// -----

// expected-error @below {{result is expected to be at least of size 1, but got 0}}
async.func private @f()

// -----

// expected-error @below {{result type must be async value type or async token type, but got 'f32'}}
async.func private @f() -> f32

// -----

// expected-error @below {{token type is expected to appear as the 1st return value, but got 2}}
async.func private @f() -> (!async.value<f32>, !async.token)

// -----

async.func @f() -> !async.value<f32> {
  // expected-error @below {{operand types do not match the types returned from the parent FuncOp}}
  return
}

// -----

func.func @f() {
  // expected-error @below {{'f' does not reference a valid async function}}
  %0 = async.call @f() : () -> !async.token
  return
}

// -----

func.func @f(%token: !async.token) {
  // expected-error @below {{whose value is positive}}
  async.runtime.add_ref %token {count = 0} : !async.token
  return
}
