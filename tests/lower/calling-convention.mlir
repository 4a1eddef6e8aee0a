// RUN: --convert-func-to-llvm
func.func private @external(memref<?xf32>, index) -> (i32, f32) attributes {llvm.emit_c_interface}
func.func private @variadic(i32) attributes {func.varargs = true}

func.func @same(%m: memref<f32> {llvm.noalias}) -> memref<f32> attributes {llvm.emit_c_interface} {
  return %m : memref<f32>
}

func.func @unranked(%m: memref<*xf32>, %x: i32) -> memref<*xf32> attributes {llvm.linkage = #llvm.linkage<internal>} {
  call @variadic(%x) : (i32) -> ()
  %f = constant @unranked : (memref<*xf32>, i32) -> memref<*xf32>
  %r = call_indirect %f(%m, %x) : (memref<*xf32>, i32) -> memref<*xf32>
  return %r : memref<*xf32>
}

// What has no lowered type is left as it is.
func.func @tensors(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = call @tensors(%t) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
