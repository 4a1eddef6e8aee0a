// RUN: --split-input-file --verify-diagnostics

func.func @f(%x: tensor<1x5x4x1xf32>) {
  // expected-error @+1 {{to be wholly divisible by stride_y, got (5 + 0 + 0 - 2) / 2}}
  %0 = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x5x4x1xf32>) -> tensor<1x2x2x1xf32>
  return
}

// -----
func.func @f(%x: tensor<6xf32>, %s: !tosa.shape<2>) {
  // expected-error @+1 {{shape operand is not compile time resolvable}}
  %0 = tosa.reshape %x, %s : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f(%x: tensor<4xi32>) {
  %one = "tosa.const"() {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @+1 {{input1 zero point must be zero for non-int8 integer types}}
  %0 = tosa.negate %x, %one, %one : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
  return
}

// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{invalid nan_mode value: SKIP}}
  %0 = tosa.maximum %x, %x {nan_mode = SKIP} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{'missing' has not been declared by 'tosa.variable'}}
  %0 = tosa.variable_read @missing : tensor<4xf32>
  return
}
