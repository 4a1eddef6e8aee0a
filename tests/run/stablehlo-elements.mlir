// RUN: run -e integers --input=dense<[7,-7,-128,5]>:tensor<4xi8> --input=dense<[2,0,-1,8]>:tensor<4xi8>
// RUN: run -e unsigned --input=dense<[200,3,255]>:tensor<3xui8> --input=dense<[7,0,9]>:tensor<3xui8>
// RUN: --symbol-privatize=exclude=unsigned --symbol-dce --stablehlo-legalize-to-linalg | run -e unsigned --input=dense<[200,3,255]>:tensor<3xui8> --input=dense<[7,0,9]>:tensor<3xui8>
// RUN: run -e narrow --input=dense<[200,3,255]>:tensor<3xui8>
// RUN: run -e conversions --input=dense<[0x7FC00000,-1.0e10,300.7,-0.0,0.0703125,464.0]>:tensor<6xf32>
// RUN: run -e special --input=dense<[0.5,0.25]>:tensor<2xf64>
// RUN: run -e quantized --input=dense<[[1.0,-2.2],[0.3,100.0]]>:tensor<2x2xf32>

func.func @integers(%x: tensor<4xi8>, %y: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %0 = stablehlo.divide %x, %y : tensor<4xi8>
  %1 = stablehlo.remainder %x, %y : tensor<4xi8>
  %2 = stablehlo.shift_left %x, %y : tensor<4xi8>
  %3 = stablehlo.shift_right_arithmetic %x, %y : tensor<4xi8>
  %4 = stablehlo.shift_right_logical %x, %y : tensor<4xi8>
  %5 = stablehlo.power %x, %y : tensor<4xi8>
  return %0, %1, %2, %3, %4, %5 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

func.func @unsigned(%x: tensor<3xui8>, %y: tensor<3xui8>) -> (tensor<3xui8>, tensor<3xui8>, tensor<3xf32>) {
  %0 = stablehlo.divide %x, %y : tensor<3xui8>
  %1 = stablehlo.maximum %x, %y : tensor<3xui8>
  %2 = stablehlo.convert %x : (tensor<3xui8>) -> tensor<3xf32>
  return %0, %1, %2 : tensor<3xui8>, tensor<3xui8>, tensor<3xf32>
}

func.func @narrow(%x: tensor<3xui8>) -> tensor<3xui4> {
  %0 = stablehlo.convert %x : (tensor<3xui8>) -> tensor<3xui4>
  %1 = stablehlo.add %0, %0 : tensor<3xui4>
  return %1 : tensor<3xui4>
}

func.func @conversions(%x: tensor<6xf32>) -> (tensor<6xi8>, tensor<6xui8>, tensor<6xi1>, tensor<6xf8E4M3FN>, tensor<6xf8E5M2>, tensor<6x2xui16>, tensor<6xi1>) {
  %0 = stablehlo.convert %x : (tensor<6xf32>) -> tensor<6xi8>
  %1 = stablehlo.convert %x : (tensor<6xf32>) -> tensor<6xui8>
  %2 = stablehlo.convert %x : (tensor<6xf32>) -> tensor<6xi1>
  %3 = stablehlo.convert %x : (tensor<6xf32>) -> tensor<6xf8E4M3FN>
  %4 = stablehlo.convert %x : (tensor<6xf32>) -> tensor<6xf8E5M2>
  %5 = stablehlo.bitcast_convert %x : (tensor<6xf32>) -> tensor<6x2xui16>
  %zero = stablehlo.constant dense<0.0> : tensor<6xf32>
  %6 = stablehlo.compare LT, %x, %zero, TOTALORDER : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xi1>
  return %0, %1, %2, %3, %4, %5, %6 : tensor<6xi8>, tensor<6xui8>, tensor<6xi1>, tensor<6xf8E4M3FN>, tensor<6xf8E5M2>, tensor<6x2xui16>, tensor<6xi1>
}

func.func @special(%x: tensor<2xf64>) -> tensor<10xf32> {
  %two = "chlo.constant_like"(%x) {value = 2.0 : f64} : (tensor<2xf64>) -> tensor<2xf64>
  %0 = chlo.lgamma %x : tensor<2xf64> -> tensor<2xf64>
  %1 = chlo.digamma %x : tensor<2xf64> -> tensor<2xf64>
  %2 = chlo.erf_inv %x : tensor<2xf64> -> tensor<2xf64>
  %3 = chlo.zeta %two, %x : tensor<2xf64>, tensor<2xf64> -> tensor<2xf64>
  %4 = chlo.bessel_i1e %x : tensor<2xf64> -> tensor<2xf64>
  %all = stablehlo.concatenate %0, %1, %2, %3, %4, dim = 0 : (tensor<2xf64>, tensor<2xf64>, tensor<2xf64>, tensor<2xf64>, tensor<2xf64>) -> tensor<10xf64>
  %rounded = stablehlo.convert %all : (tensor<10xf64>) -> tensor<10xf32>
  return %rounded : tensor<10xf32>
}

!halves = tensor<2x2x!quant.uniform<i8:f32, 0.5:3>>
!columns = tensor<2x2x!quant.uniform<i8:f32:1, {0.25, 2.0}>>
func.func @quantized(%x: tensor<2x2xf32>) -> (!halves, tensor<2x2xf32>, tensor<2x2xf32>) {
  %0 = stablehlo.uniform_quantize %x : (tensor<2x2xf32>) -> !halves
  %1 = stablehlo.add %0, %0 : !halves
  %2 = stablehlo.uniform_dequantize %1 : (!halves) -> tensor<2x2xf32>
  %weights = stablehlo.constant() {value = dense<[[4, 1], [0, -1]]> : tensor<2x2xi8>} : () -> !columns
  %3 = stablehlo.dot_general %x, %weights, contracting_dims = [1] x [0] : (tensor<2x2xf32>, !columns) -> tensor<2x2xf32>
  return %0, %2, %3 : !halves, tensor<2x2xf32>, tensor<2x2xf32>
}
