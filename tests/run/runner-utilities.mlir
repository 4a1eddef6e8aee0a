// RUN: run
// RUN: run -e reused --input=dense<[1,2]>:tensor<2xi32>
func.func private @verifyMemRefF32(tensor<*xf32>, tensor<*xf32>) -> i64 attributes {llvm.emit_c_interface}
func.func private @verifyMemRefI32(tensor<*xi32>, tensor<*xi32>) -> i64

func.func @main() -> (i64, i64) {
  %a = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %b = arith.constant dense<[1.0, 2.0000002, 3.5]> : tensor<3xf32>
  %any_a = tensor.cast %a : tensor<3xf32> to tensor<*xf32>
  %any_b = tensor.cast %b : tensor<3xf32> to tensor<*xf32>
  %differing = call @verifyMemRefF32(%any_a, %any_b) : (tensor<*xf32>, tensor<*xf32>) -> i64
  %c = arith.constant dense<1> : tensor<2xi32>
  %d = arith.constant dense<1> : tensor<3xi32>
  %any_c = tensor.cast %c : tensor<2xi32> to tensor<*xi32>
  %any_d = tensor.cast %d : tensor<3xi32> to tensor<*xi32>
  %unlike = call @verifyMemRefI32(%any_c, %any_d) : (tensor<*xi32>, tensor<*xi32>) -> i64
  return %differing, %unlike : i64, i64
}

// The utilities only read, so an unranked tensor, which cannot be copied, may be used again.
func.func @reused(%x: tensor<*xi32>) -> (i64, tensor<*xi32>) {
  %differing = call @verifyMemRefI32(%x, %x) : (tensor<*xi32>, tensor<*xi32>) -> i64
  return %differing, %x : i64, tensor<*xi32>
}
