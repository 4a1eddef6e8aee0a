// RUN: summary

memref.global "private" constant @steps : memref<3xi16> = dense<[1, 2, 3]>

func.func @product(%a: tensor<100x200xf32>, %b: tensor<200x?xf32>, %c: tensor<100x?xf32>) -> tensor<100x?xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<100x200xf32>, tensor<200x?xf32>) outs(%c : tensor<100x?xf32>) -> tensor<100x?xf32>
  return %0 : tensor<100x?xf32>
}

func.func @squares(%x: f64) -> f64 {
  %zero = arith.constant 0 : index
  %three = arith.constant 3 : index
  %ten = arith.constant 10 : index
  %0 = scf.for %i = %zero to %ten step %three iter_args(%y = %x) -> f64 {
    %square = arith.mulf %y, %y : f64
    scf.yield %square : f64
  }
  return %0 : f64
}
