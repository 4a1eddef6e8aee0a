// RUN: run -e tuples --input=dense<5>:tensor<i32> --input=dense<[1.0,2.0]>:tensor<2xf32>
// RUN: run -e factorial --input=dense<5>:tensor<i32>
// RUN: run -e any_size --input=dense<[[1,2],[3,4],[5,6]]>:tensor<3x2xi32> --input=dense<[10,20,30]>:tensor<3xi32>
// RUN: run -e any_size --input=dense<[[1,2],[3,4]]>:tensor<2x2xi32> --input=dense<[10,20]>:tensor<2xi32>
// RUN: ! run -e any_size --input=dense<[[1,2]]>:tensor<1x2xi32> --input=dense<[10]>:tensor<1xi32>
// RUN: ! run -e any_size --input=dense<[[1,2],[3,4]]>:tensor<2x2xi32> --input=dense<[10,20,30]>:tensor<3xi32>
// RUN: ! run -e any_size --input=dense<[1,2]>:tensor<2xi32> --input=dense<[10,20]>:tensor<2xi32>
// RUN: run -e mixed --input=dense<[1.0,2.0,3.0,4.0]>:tensor<4xf32>
// RUN: ! run -e refused

!state = tuple<tensor<i32>, tensor<2xf32>>
func.func @tuples(%start: !state, %token: !stablehlo.token) -> (!state, !stablehlo.token, tensor<2xf32>) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %index = stablehlo.get_tuple_element %start[0] : (!state) -> tensor<i32>
  %x = stablehlo.get_tuple_element %start[1] : (!state) -> tensor<2xf32>
  %last:2 = stablehlo.while(%left = %index, %y = %x) : tensor<i32>, tensor<2xf32> cond {
    %goes_on = stablehlo.compare GT, %left, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %goes_on : tensor<i1>
  } do {
    %fewer = stablehlo.subtract %left, %one : tensor<i32>
    %twice = stablehlo.composite "my.twice" %y {decomposition = @twice} : (tensor<2xf32>) -> tensor<2xf32>
    stablehlo.return %fewer, %twice : tensor<i32>, tensor<2xf32>
  }
  %end = stablehlo.tuple %last#0, %last#1 : !state
  %chosen = "stablehlo.case"(%index) ({
    stablehlo.return %x : tensor<2xf32>
  }, {
    %sent = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<[[0, 0]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
    %negated = stablehlo.negate %sent : tensor<2xf32>
    stablehlo.return %negated : tensor<2xf32>
  }) : (tensor<i32>) -> tensor<2xf32>
  %later = stablehlo.after_all %token : !stablehlo.token
  return %end, %later, %chosen : !state, !stablehlo.token, tensor<2xf32>
}

func.func private @twice(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.add %x, %x : tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @factorial(%n: tensor<i32>) -> tensor<i32> {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %is_last = stablehlo.compare LE, %n, %one : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %0 = "stablehlo.if"(%is_last) ({
    stablehlo.return %one : tensor<i32>
  }, {
    %fewer = stablehlo.subtract %n, %one : tensor<i32>
    %rest = func.call @factorial(%fewer) : (tensor<i32>) -> tensor<i32>
    %product = stablehlo.multiply %n, %rest : tensor<i32>
    stablehlo.return %product : tensor<i32>
  }) : (tensor<i1>) -> tensor<i32>
  return %0 : tensor<i32>
}

func.func @any_size(%x: tensor<?x2xi32>, %y: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %two = stablehlo.constant dense<2> : tensor<i32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %rows = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x2xi32>) -> tensor<i32>
  %is_enough = stablehlo.compare GE, %rows, %two : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%is_enough, %rows) {error_message = "expected 2 rows, but found {0}", has_side_effect = true} : (tensor<i1>, tensor<i32>) -> ()
  %count = stablehlo.multiply %rows, %two : tensor<i32>
  %shape = stablehlo.reshape %count : (tensor<i32>) -> tensor<1xi32>
  %flat = stablehlo.dynamic_reshape %x, %shape : (tensor<?x2xi32>, tensor<1xi32>) -> tensor<?xi32>
  %sums = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<?x2xi32>, tensor<i32>) -> tensor<?xi32>
  %total = stablehlo.add %sums, %y : tensor<?xi32>
  return %flat, %total : tensor<?xi32>, tensor<?xi32>
}

// Sizes as torch-mlir computes them, and an op that stays.
func.func @mixed(%x: tensor<?xf32>) -> (tensor<?x2xf32>, f32) {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : i64
  %size = tensor.dim %x, %zero : tensor<?xf32>
  %wide = arith.index_cast %size : index to i64
  %rows = arith.divsi %wide, %two : i64
  %shape = tensor.from_elements %rows, %two : tensor<2xi64>
  %0 = stablehlo.dynamic_reshape %x, %shape : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x2xf32>
  %1 = stablehlo.multiply %0, %0 : tensor<?x2xf32>
  %one = arith.constant 1 : index
  %2 = tensor.extract %1[%one, %zero] : tensor<?x2xf32>
  return %1, %2 : tensor<?x2xf32>, f32
}

func.func @refused(%x: tensor<2xf32>, %token: !stablehlo.token) -> tensor<2xf32> {
  %0 = stablehlo.custom_call @cu_kernel(%x) : (tensor<2xf32>) -> tensor<2xf32> loc(callsite("/lib/site-packages/layers.py":90:4 at "model.py":7:8))
  %1 = call @log(%0) : (tensor<2xf32>) -> tensor<2xf32> loc("model.py":8:8)
  %2 = "stablehlo.all_gather"(%1) {all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<4xf32> loc("gather"("model.py":9:4))
  %3 = "stablehlo.outfeed"(%1, %token) : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token loc("model.py":10:4)
  return %1 : tensor<2xf32>
}

func.func private @log(%x: tensor<2xf32>) -> tensor<2xf32> {
  stablehlo.custom_call @xla_ffi_python_cpu_callback(%x) {has_side_effect = true} : (tensor<2xf32>) -> () loc(unknown)
  return %x : tensor<2xf32>
}
