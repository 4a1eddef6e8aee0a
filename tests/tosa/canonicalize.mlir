// RUN: --canonicalize

func.func @neutral(%x: tensor<4xi32>) -> tensor<4xi32> {
  %zero = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %four = "tosa.const"() {values = dense<4> : tensor<1xi32>} : () -> tensor<1xi32>
  %shift = "tosa.const"() {values = dense<2> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.add %zero, %x : (tensor<1xi32>, tensor<4xi32>) -> tensor<4xi32>
  %1 = tosa.mul %0, %four, %shift : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

func.func @zero_may_stretch(%x: tensor<?xi32>) -> tensor<?xi32> {
  %zero = "tosa.const"() {values = dense<0> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = tosa.add %x, %zero : (tensor<?xi32>, tensor<4xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

func.func @clamps(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.clamp %x {min_val = 0.0 : f32, max_val = 9.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.clamp %0 {min_val = -1.0 : f32, max_val = 6.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

func.func @transposes(%x: tensor<1x2x3xf32>) -> tensor<2x3x1xf32> {
  %0 = tosa.transpose %x {perms = array<i32: 2, 1, 0>} : (tensor<1x2x3xf32>) -> tensor<3x2x1xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0, 2>} : (tensor<3x2x1xf32>) -> tensor<2x3x1xf32>
  return %1 : tensor<2x3x1xf32>
}

func.func @slice_of_concat(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %start = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.dim %b {axis = 0 : i32} : (tensor<3xf32>) -> !tosa.shape<1>
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %1 = tosa.slice %0, %start, %size : (tensor<5xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

func.func @padded_convolution(%x: tensor<1x4x4x1xf32>, %w: tensor<1x3x3x1xf32>, %bias: tensor<1xf32>) -> tensor<1x4x4x1xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 1, 1, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %0 = tosa.pad %x, %padding, %zero : (tensor<1x4x4x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x6x6x1xf32>
  %1 = tosa.conv2d %0, %w, %bias, %zero, %zero {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>}
    : (tensor<1x6x6x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  return %1 : tensor<1x4x4x1xf32>
}
