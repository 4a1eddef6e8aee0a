// RUN: ! run

func.func @main() {
  %x = "tosa.const"() {values = dense<1.0> : tensor<32xf32>} : () -> tensor<32xf32>
  %0 = tosa.custom %x {operator_name = "gelu", domain_name = "example", implementation_attrs = ""} : (tensor<32xf32>) -> tensor<32xf32>
  %1:2 = tosa.cast_to_block_scaled %0 {block_size = BLOCK_SIZE_32} : (tensor<32xf32>) -> (tensor<32xf8E5M2>, tensor<1xf8E8M0FNU>)
  return
}
