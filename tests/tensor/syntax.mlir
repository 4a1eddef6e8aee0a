// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic | --emit-bytecode | --verify-roundtrip

func.func @all(%t: tensor<4x?xf32>, %any: tensor<*xf32>, %keys: tensor<3x1xi32>, %x: f32, %n: index) {
  %empty = tensor.empty(%n) : tensor<?x2xf32, "tag">
  %splat = tensor.splat %x[%n] : tensor<?xf32>
  %none = tensor.from_elements : tensor<0xf32>
  %sizes = tensor.from_elements %n, %n : tensor<2xindex>
  %generated = tensor.generate {
  ^bb0:
    tensor.yield %x : f32
  } : tensor<f32>
  %padded = tensor.pad %t nofold low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } {note} : tensor<4x?xf32> to tensor<7x?xf32>
  %joined = tensor.concat dim(0) %t, %padded : (tensor<4x?xf32>, tensor<7x?xf32>) -> tensor<11x?xf32>
  %rank = tensor.rank %any : tensor<*xf32>
  %size = tensor.dim {note} %any, %n : tensor<*xf32>
  %element = tensor.extract %generated[] : tensor<f32>
  %inserted = tensor.insert %x into %t[%n, %n] : tensor<4x?xf32>
  %rows = tensor.gather %t[%keys] gather_dims([0]) unique : (tensor<4x?xf32>, tensor<3x1xi32>) -> tensor<3x1x?xf32>
  %back = tensor.scatter %rows into %t[%keys] scatter_dims([0]) unique : (tensor<3x1x?xf32>, tensor<4x?xf32>, tensor<3x1xi32>) -> tensor<4x?xf32>
  %row = tensor.extract_slice %t[3, %n] [1, %n] [1, 2] : tensor<4x?xf32> to tensor<?xf32>
  %placed = tensor.insert_slice %row into %t[0, 0] [1, %n] [1, %n] : tensor<?xf32> into tensor<4x?xf32>
  %ranked = tensor.cast %any : tensor<*xf32> to tensor<1x1xf32>
  %bits = tensor.bitcast %t : tensor<4x?xf32> to tensor<4x?xsi32>
  %reshaped = tensor.reshape %any(%sizes) : (tensor<*xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %scalar = tensor.collapse_shape %ranked [] : tensor<1x1xf32> into tensor<f32>
  %split = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 2, %n] : tensor<4x?xf32> into tensor<2x2x?xf32>
  return
}
