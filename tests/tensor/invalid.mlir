// RUN: --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{has 0, expected 1}}
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{are cast incompatible}}
  %0 = tensor.cast %t : tensor<4x6xf32> to tensor<?x5xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{are cast incompatible}}
  %0 = tensor.bitcast %t : tensor<4x6xf32> to tensor<4x6xi16>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %n: index) {
  // expected-error @below {{incorrect number of indices for extract_element}}
  %0 = tensor.extract %t[%n] : tensor<4x6xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %x: f32) {
  // expected-error @below {{incorrect number of indices}}
  %0 = tensor.insert %x into %t[] : tensor<4x6xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{does not match inferred shape 'tensor<4x12xf32>'}}
  %0 = tensor.concat dim(1) %t, %t : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x11xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{concatenation dim must be less than the tensor rank}}
  %0 = tensor.concat dim(2) %t : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{slice along dimension 1 runs out-of-bounds: 6 >= 6}}
  %0 = tensor.extract_slice %t[0, 2] [4, 3] [1, 2] : tensor<4x6xf32> to tensor<4x3xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %n: index) {
  // expected-error @below {{expected type to be 'tensor<2x?xf32>' or a rank-reduced version}}
  %0 = tensor.extract_slice %t[0, 0] [2, %n] [1, 1] : tensor<4x6xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{expected 2 offset values, got 1}}
  %0 = tensor.insert_slice %t into %t[0] [4] [1] : tensor<4x6xf32> into tensor<4x6xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be static value of 24}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{expected reassociation map #0 to be valid and contiguous}}
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<4x6xf32> into tensor<24xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{expected collapsed type to be 'tensor<24xf32>'}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<24xi32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @below {{but found 2 inputs instead}}
  %0 = tensor.expand_shape %t [[0], [1, 2]] output_shape [4, 6] : tensor<4x6xf32> into tensor<4x2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %keys: tensor<1xindex>) {
  // expected-error @below {{gather_dims value must be smaller than source rank}}
  %0 = tensor.gather %t[%keys] gather_dims([2]) : (tensor<4x6xf32>, tensor<1xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %keys: tensor<1xindex>) {
  // expected-error @below {{should have the same number of elements}}
  %0 = tensor.reshape %t(%keys) : (tensor<4x6xf32>, tensor<1xindex>) -> tensor<25xf32>
  return
}

// -----

func.func @f(%t: tensor<4x6xf32>, %x: f32, %n: index) {
  // expected-error @below {{does not match the inferred type 'tensor<5x?xf32>'}}
  %0 = tensor.pad %t low[1, %n] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<4x6xf32> to tensor<4x?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{must have one body argument per input dimension}}
  %0 = tensor.generate { tensor.yield %x : f32 } : tensor<2xf32>
  return
}
