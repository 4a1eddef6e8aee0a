// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

gpu.module @hopper [#nvvm.target<O = 3, chip = "sm_90a">, #nvvm.target<chip = "sm_70", verifyTarget = false>] {
  llvm.func @kernel(%p: !llvm.ptr {llvm.byval = i32, nvvm.grid_constant}, %shared: !llvm.ptr<3>)
      attributes {nvvm.kernel, nvvm.reqntid = array<i32: 32, 4>} {
    %id = nvvm.read.ptx.sreg.cluster.ctarank range <i32, 0, 8> : i32
    %phase = nvvm.mbarrier.arrive %shared, %id {relaxed = true} : !llvm.ptr<3> -> i64
    nvvm.fence.proxy {kind = #nvvm.proxy_kind<async.shared>, space = #nvvm.shared_space<cta>}
    nvvm.prefetch tensormap in_param_space, %p : !llvm.ptr
    nvvm.wgmma.fence.aligned
    llvm.return
  }
}

func.func @products(%h: vector<2xf16>, %x: f32, %n: i32, %s: i16) {
  // The types of the factors are written only where the registers do not tell.
  %implied = nvvm.mma.sync A[%h, %h] B[%h] C[%h, %h]
      {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>}
      : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  %sparse = nvvm.mma.sp.sync A[%n, %n] B[%n, %n] C[%x, %x, %x, %x] sparseMetadata[%n] selector[%n]
      {multiplicandAPtxType = #nvvm.mma_type<e4m3>, multiplicandBPtxType = #nvvm.mma_type<e5m2>,
       shape = #nvvm.shape<m = 16, n = 8, k = 64>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  %scaled = nvvm.mma.sp.block_scale A[%n, %n, %n, %n] B[%n, %n, %n, %n] C[%x, %x, %x, %x] sparseMetadata[%n] selector[%n]
      scaleA[%n, %s, %s] scaleB[%n, %s, %s]
      {multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>,
       scaleVecSize = #nvvm.scale_vec_size<x4>, blockScaleFormat = #nvvm.block_scale_format<ue4m3>,
       kind = #nvvm.block_scale_kind<mxf4nvf4>, shape = #nvvm.shape<m = 16, n = 8, k = 128>}
      : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}
