// RUN: --verify-roundtrip

module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [int16]>} {
  tosa.variable @state : tensor<?x2xf32>
  func.func @f(%x: tensor<32xf32>, %c: tensor<i1>) {
    %0 = tosa.maximum %x, %x {nan_mode = #tosa.nan_mode<IGNORE>, note = #tosa.conv_quant<input_zp = 1, weight_zp = 2>} : (tensor<32xf32>, tensor<32xf32>) -> tensor<32xf32>
    %1 = tosa.minimum %x, %x {nan_mode = PROPAGATE} : (tensor<32xf32>, tensor<32xf32>) -> tensor<32xf32>
    %2:2 = tosa.cast_to_block_scaled %x {block_size = #tosa.block_size<BLOCK_SIZE_32> : i32} : (tensor<32xf32>) -> (tensor<32x!tosa.mxint8>, tensor<1xf8E8M0FNU>)
    %3 = tosa.cond_if %c (%y = %x) : tensor<i1> (tensor<32xf32>) -> tensor<32xf32> {
    ^bb0(%y: tensor<32xf32>):
      tosa.yield %y : tensor<32xf32>
    } else {
    ^bb0(%y: tensor<32xf32>):
      tosa.yield %0 : tensor<32xf32>
    }
    return
  }
}
