// RUN: summary
// RUN: summary --json

// Three rounds of a product, 2 * 4 * 2 * 2 FLOPs, and of 8 hyperbolic tangents.
func.func @main(%x: tensor<4x2xf32> loc("x"), %ids: tensor<?xi32> loc("ids")) -> tensor<4x2xf32> {
  %weights = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32> loc("model.py":3:4)
  %table = stablehlo.constant dense_resource<table> : tensor<1000x64xbf16>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %three = stablehlo.constant dense<3> : tensor<i32>
  %0:2 = stablehlo.while(%round = %zero, %y = %x) : tensor<i32>, tensor<4x2xf32> cond {
    %goes_on = stablehlo.compare LT, %round, %three : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %goes_on : tensor<i1>
  } do {
    %next = stablehlo.add %round, %one : tensor<i32>
    %z = func.call @layer(%y, %weights) : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
    stablehlo.return %next, %z : tensor<i32>, tensor<4x2xf32>
  }
  %1 = stablehlo.custom_call @cu_kernel(%0#1) : (tensor<4x2xf32>) -> tensor<4x2xf32> loc("model.py":9:4)
  return %1 : tensor<4x2xf32>
}

func.func private @layer(%x: tensor<4x2xf32>, %weights: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %0 = stablehlo.dot_general %x, %weights, contracting_dims = [1] x [0] : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %1 = stablehlo.tanh %0 : tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}
