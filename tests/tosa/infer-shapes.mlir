// RUN: --tosa-infer-shapes

// The first carried tensor grows, and the second keeps its shape.
func.func @loop(%x: tensor<2x3xf32>, %more: tensor<i1>) -> (tensor<*xf32>, tensor<*xf32>) {
  %sum = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<*xf32>
  %0:2 = tosa.while_loop (%a = %sum, %b = %sum) : (tensor<*xf32>, tensor<*xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%a: tensor<*xf32>, %b: tensor<*xf32>):
    %longer = tosa.concat %a, %b {axis = 0 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    %next = tosa.exp %b : (tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %longer, %next : tensor<*xf32>, tensor<*xf32>
  }
  return %0#0, %0#1 : tensor<*xf32>, tensor<*xf32>
}
