// RUN: --verify-roundtrip --allow-unregistered-dialect
// RUN: --mlir-print-op-generic --allow-unregistered-dialect

module attributes {gpu.container_module} {
  "gpu.module"() ({
    llvm.func @kernel() attributes {gpu.kernel} {
      llvm.return
    }
  }) {sym_name = "device_code"} : () -> ()

  func.func @register(%module: !llvm.ptr, %stream: !fir.ref<i64>) {
    cuf.register_kernel @device_code::@kernel(%module : !llvm.ptr)
    %0 = cuf.stream_cast %stream : !fir.ref<i64>
    return
  }
}
