// RUN: --split-input-file --verify-diagnostics

func.func @f(%x: tensor<4xf32>, %y: tensor<4xi32>) {
  // expected-error@below {{requires compatible types}}
  // expected-error@below {{failed to infer}}
  %0 = stablehlo.add %x, %y : (tensor<4xf32>, tensor<4xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error@below {{has duplicated dimension in permutation: 0}}
  %0 = stablehlo.transpose %x, dims = [0, 0] : (tensor<2x3xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error@below {{inferred type(s) 'tensor<3x2xf32>' are incompatible}}
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<6xf32>) {
  // expected-error@below {{number of output elements (4) doesn't match}}
  %0 = stablehlo.reshape %x : (tensor<6xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<3xf32>) {
  // expected-error@below {{is not equal to 1 or size of result dimension 1 (2)}}
  %0 = stablehlo.broadcast_in_dim %x, dims = [1] : (tensor<3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @f(%x: tensor<?xf32, #stablehlo.bounds<4>>) {
  // expected-error@below {{limit index 5 is larger than dimension size 4}}
  %0 = stablehlo.slice %x [0:5] : (tensor<?xf32, #stablehlo.bounds<4>>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%x: tensor<3xf32>, %v: tensor<f32>) {
  // expected-error@below {{gives a dimension the invalid size}}
  %0 = stablehlo.pad %x, %v, low = [0], high = [0], interior = [9223372036854775807] : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error@below {{requires a last dimension of 2 elements}}
  %0 = stablehlo.bitcast_convert %x : (tensor<4xf32>) -> tensor<2xf64>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error@below {{contracting dimension sizes must match}}
  %0 = stablehlo.dot_general %a, %a, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<1x8x4xf32>, %k: tensor<3x4x2xf32>) {
  // expected-error@below {{input feature dimension (4) / feature_group_count}}
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} {batch_group_count = 1, feature_group_count = 2} : (tensor<1x8x4xf32>, tensor<3x4x2xf32>) -> tensor<1x6x2xf32>
  return
}

// -----

func.func @f(%t: tensor<9x4xf32>, %i: tensor<2x1xi32>) {
  // expected-error@below {{slice_sizes should be <= 1 for the dropped dimension 0}}
  %0 = "stablehlo.gather"(%t, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2, 4>}> : (tensor<9x4xf32>, tensor<2x1xi32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xi32>, %z: tensor<f32>) {
  // expected-error@below {{is expected to be promotable}}
  %0 = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<4xi32>, tensor<f32>) -> tensor<i32>
  return
}

// -----

func.func @f(%x: tensor<8xf32>) {
  // expected-error@below {{RFFT requires innermost dimensions to be compatible}}
  %0 = stablehlo.fft %x, type = RFFT, length = [6] : (tensor<8xf32>) -> tensor<4xcomplex<f32>>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error@below {{replica id #0 seen more than once}}
  %0 = "stablehlo.all_gather"(%x) <{all_gather_dim = 0, replica_groups = dense<[[0, 0]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error@below {{'missing' does not reference a valid function}}
  %0 = stablehlo.composite "my.op" %x {decomposition = @missing} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error@below {{result #0 must be}}
  %0 = stablehlo.uniform_quantize %x : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32:0, {0.5, 0.25}>>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error@below {{Static dimension 0 cannot have a bound}}
  %0 = stablehlo.abs %x : tensor<4xf32, #stablehlo.bounds<8>>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error@below {{Expected dimension 0 not specified}}
  %0 = stablehlo.abs %x {layout = #stablehlo.conv<[b, 1, f]x[0, i, o]->[b, 0, f]>} : tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>, %y: tensor<3xf32>) {
  // expected-error@below {{are not broadcast compatible}}
  // expected-error@below {{failed to infer}}
  %0 = chlo.broadcast_add %x, %y : (tensor<4xf32>, tensor<3xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @square_of_integers(%x: tensor<2xi16>) {
  // expected-error @+1 {{operand #0 must be}}
  %0 = chlo.square %x : tensor<2xi16> -> tensor<2xi16>
  return
}
