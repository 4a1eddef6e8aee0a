func.func @kernel(%a: tensor<512x512xi32>, %b: tensor<512x512xi32>) -> tensor<512x512xi32> attributes {no_inline} {
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<512x512xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%empty : tensor<512x512xi32>) -> tensor<512x512xi32>
  %c = linalg.matmul ins(%a, %b : tensor<512x512xi32>, tensor<512x512xi32>)
      outs(%zeros : tensor<512x512xi32>) -> tensor<512x512xi32>
  return %c : tensor<512x512xi32>
}
