!result = tensor<8x56x56x64xf32>

func.func @kernel(%images: tensor<8x58x58x64xf32>, %filters: tensor<3x3x64x64xf32>) -> !result attributes {no_inline} {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !result
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !result) -> !result
  %result = linalg.conv_2d_nhwc_hwcf ins(%images, %filters : tensor<8x58x58x64xf32>, tensor<3x3x64x64xf32>)
      outs(%zeros : !result) -> !result
  return %result : !result
}
