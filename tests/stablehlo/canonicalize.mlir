// RUN: --canonicalize
!f = tensor<2xf32>
!i = tensor<2xi32>
!n = tensor<i32>

// Adding +0 would change -0, and multiplying by 0 a NaN.
func.func @float_identities(%x: !f) -> (!f, !f, !f, !f, !f) {
  %zero = stablehlo.constant dense<0.0> : !f
  %minus_zero = stablehlo.constant dense<-0.0> : !f
  %one = stablehlo.constant dense<1.0> : !f
  %0 = stablehlo.add %zero, %x : !f
  %1 = stablehlo.add %minus_zero, %x : !f
  %2 = stablehlo.multiply %x, %zero : !f
  %3 = stablehlo.multiply %one, %x : !f
  %negated = stablehlo.negate %x : !f
  %4 = stablehlo.negate %negated : !f
  return %0, %1, %2, %3, %4 : !f, !f, !f, !f, !f
}

func.func @integers(%x: !i) -> (!i, !i, !i, !i, !f, tensor<2xi1>) {
  %a = stablehlo.constant dense<[-7, 9]> : !i
  %b = stablehlo.constant dense<[2, 40]> : !i
  %zero = stablehlo.constant dense<0> : !i
  %0 = stablehlo.divide %a, %b : !i
  %1 = stablehlo.divide %a, %zero : !i
  %2 = stablehlo.shift_right_arithmetic %a, %b : !i
  %3 = stablehlo.subtract %x, %x : !i
  %4 = stablehlo.convert %a : (!i) -> !f
  %5 = stablehlo.compare LT, %a, %x : (!i, !i) -> tensor<2xi1>
  return %0, %1, %2, %3, %4, %5 : !i, !i, !i, !i, !f, tensor<2xi1>
}

func.func @moved_constants() -> (tensor<3x2xi32>, tensor<2x2xi32>, tensor<2x5xi32>) {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %0 = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %flipped = stablehlo.reverse %a, dims = [1] : tensor<2x3xi32>
  %1 = stablehlo.slice %flipped [0:2, 0:3:2] : (tensor<2x3xi32>) -> tensor<2x2xi32>
  %size = stablehlo.get_dimension_size %a, dim = 1 : (tensor<2x3xi32>) -> !n
  %threes = stablehlo.broadcast %size, sizes = [2, 2] : (!n) -> tensor<2x2xi32>
  %2 = stablehlo.concatenate %a, %threes, dim = 1 : (tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x5xi32>
  return %0, %1, %2 : tensor<3x2xi32>, tensor<2x2xi32>, tensor<2x5xi32>
}

func.func @chains(%x: tensor<2x3x4xf32>, %row: tensor<3xf32>) -> (tensor<4x2x3xf32>, tensor<2x3x4xf32>, tensor<1xf32>) {
  %once = stablehlo.transpose %x, dims = [1, 2, 0] : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %0 = stablehlo.transpose %once, dims = [1, 2, 0] : (tensor<3x4x2xf32>) -> tensor<4x2x3xf32>
  %wide = stablehlo.broadcast_in_dim %row, dims = [0] : (tensor<3xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.broadcast_in_dim %wide, dims = [1, 2] : (tensor<3x4xf32>) -> tensor<2x3x4xf32>
  %far = stablehlo.constant dense<9> : !n
  %last = stablehlo.dynamic_slice %row, %far, sizes = [2] : (tensor<3xf32>, !n) -> !f
  %2 = stablehlo.slice %last [1:2] : (!f) -> tensor<1xf32>
  return %0, %1, %2 : tensor<4x2x3xf32>, tensor<2x3x4xf32>, tensor<1xf32>
}

func.func @static_forms(%x: !f, %value: tensor<f32>) -> (tensor<1x2xf32>, tensor<5xf32>, !i) {
  %shape = stablehlo.constant dense<[1, 2]> : !i
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %two = stablehlo.add %one, %one : tensor<1xi32>
  %0 = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = [1] {mhlo.sharding = "{replicated}"} : (!f, !i) -> tensor<1x2xf32>
  %1 = stablehlo.dynamic_pad %x, %value, %one, %one, %one
      : (!f, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xf32>
  %2 = stablehlo.dynamic_iota %two, dim = 0 : (tensor<1xi32>) -> !i
  return %0, %1, %2 : tensor<1x2xf32>, tensor<5xf32>, !i
}

func.func @control(%start: !n, %limit: !n) -> (!n, !n) {
  %nowhere = stablehlo.constant dense<-1> : !n
  %0:2 = stablehlo.while(%end = %limit, %count = %start) : !n, !n
  cond {
    %more = stablehlo.compare LT, %count, %end : (!n, !n) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = "stablehlo.case"(%nowhere) ({
      stablehlo.return %count : !n
    }, {
      %twice = stablehlo.add %count, %count : !n
      stablehlo.return %twice : !n
    }) : (!n) -> !n
    stablehlo.return %end, %next : !n, !n
  }
  return %0#0, %0#1 : !n, !n
}

func.func @effects(%x: !f) {
  %0 = stablehlo.custom_call @pure(%x) {has_side_effect = false} : (!f) -> !f
  %1 = stablehlo.custom_call @unknown(%x) : (!f) -> !f
  return
}
