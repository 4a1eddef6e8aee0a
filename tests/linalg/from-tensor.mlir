// RUN: --convert-elementwise-to-linalg --convert-tensor-to-linalg

func.func @elementwise(%a: tensor<?x4xf32>, %b: tensor<?x4xf32>, %choice: i1) -> (tensor<?x4xi1>, tensor<?x4xf32>) {
  %0 = arith.cmpf olt, %a, %a : tensor<?x4xf32>
  %1 = arith.select %choice, %a, %b : tensor<?x4xf32>
  return %0, %1 : tensor<?x4xi1>, tensor<?x4xf32>
}

func.func @pad(%a: tensor<?x4xf32>, %n: index) -> tensor<?x6xf32> {
  %0 = tensor.pad %a low[%n, 1] high[2, 1] {
  ^bb0(%i: index, %j: index):
    %zero = arith.constant 0.0 : f32
    tensor.yield %zero : f32
  } : tensor<?x4xf32> to tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}
