// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

module attributes {gpu.container_module} {
  gpu.module @device_code {
    llvm.func @kernel() attributes {gpu.kernel} {
      llvm.return
    }
  }

  func.func @register(%module: !llvm.ptr, %stream: !fir.ref<i64>) {
    cuf.register_kernel @device_code::@kernel(%module : !llvm.ptr)
    %0 = cuf.stream_cast %stream : !fir.ref<i64>
    return
  }
}
