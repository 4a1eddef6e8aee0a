source_filename = "LLVMDialectModule"


define void @intrinsics(ptr %0, i64 %1, i32 %2, float %3, <4 x float> %4, <4 x i1> %5, <4 x ptr> %6, <vscale x 4 x float> %7) {
  %9 = call afn <vscale x 4 x float> @llvm.sqrt.nxv4f32(<vscale x 4 x float> %7)
  %10 = call float @llvm.powi.f32.i32(float %3, i32 %2)
  %11 = call { float, i32 } @llvm.frexp.f32.i32(float %3)
  %12 = call i32 @llvm.ctlz.i32(i32 %2, i1 true)
  %13 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %2, i32 %2)
  %14 = call i32 @llvm.expect.with.probability.i32(i32 %2, i32 %2, double 0x3FD0000000000000)
  %15 = call half @llvm.experimental.constrained.fptrunc.f16.f32(float %3, metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %0, ptr %0, i64 %1, i1 false)
  call void @llvm.memcpy.inline.p0.p0.i32(ptr %0, ptr %0, i32 8, i1 true)
  %16 = call ptr @llvm.invariant.start.p0(i64 4, ptr %0)
  call void @llvm.invariant.end.p0(ptr %16, i64 4, ptr %0)
  call void @llvm.va_copy.p0(ptr %16, ptr %0)
  call void @llvm.assume(i1 true) [ "align"(ptr %0, i32 %2) ]
  %17 = call <4 x float> @llvm.masked.load.v4f32.p0(ptr align 4 %0, <4 x i1> %5, <4 x float> poison)
  call void @llvm.masked.store.v4p0.p0(<4 x ptr> %6, ptr align 8 %0, <4 x i1> %5)
  %18 = call <4 x float> @llvm.masked.gather.v4f32.v4p0(<4 x ptr> align 4 %6, <4 x i1> %5, <4 x float> %4)
  call void @llvm.masked.scatter.v4f32.v4p0(<4 x float> %4, <4 x ptr> align 4 %6, <4 x i1> %5)
  %19 = call <vscale x 4 x float> @llvm.vector.insert.nxv4f32.v4f32(<vscale x 4 x float> %7, <4 x float> %4, i64 0)
  %20 = call float @llvm.vp.reduce.fadd.v4f32(float %3, <4 x float> %4, <4 x i1> %5, i32 %2)
  %21 = call <4 x float> @llvm.matrix.column.major.load.v4f32.i64(ptr %0, i64 %1, i1 false, i32 2, i32 2)
  call void @llvm.matrix.column.major.store.v4f32.i64(<4 x float> %4, ptr %0, i64 %1, i1 false, i32 2, i32 2)
  %22 = call <4 x float> @llvm.matrix.multiply.v4f32.v4f32.v4f32(<4 x float> %4, <4 x float> %4, i32 2, i32 2, i32 2)
  %23 = call float @llvm.canonicalize(float %3)
  %24 = call <4 x float> @llvm.canonicalize(<4 x float> %4)
  call void @llvm.trap()
  ret void
}

declare void @llvm.assume(i1)

declare i32 @llvm.ctlz.i32(i32, i1)

declare i32 @llvm.expect.with.probability.i32(i32, i32, double)

declare half @llvm.experimental.constrained.fptrunc.f16.f32(float, metadata, metadata)

declare { float, i32 } @llvm.frexp.f32.i32(float)

declare void @llvm.invariant.end.p0(ptr, i64, ptr)

declare ptr @llvm.invariant.start.p0(i64, ptr)

declare <4 x float> @llvm.masked.gather.v4f32.v4p0(<4 x ptr>, <4 x i1>, <4 x float>)

declare <4 x float> @llvm.masked.load.v4f32.p0(ptr, <4 x i1>, <4 x float>)

declare void @llvm.masked.scatter.v4f32.v4p0(<4 x float>, <4 x ptr>, <4 x i1>)

declare void @llvm.masked.store.v4p0.p0(<4 x ptr>, ptr, <4 x i1>)

declare <4 x float> @llvm.matrix.column.major.load.v4f32.i64(ptr, i64, i1, i32, i32)

declare void @llvm.matrix.column.major.store.v4f32.i64(<4 x float>, ptr, i64, i1, i32, i32)

declare <4 x float> @llvm.matrix.multiply.v4f32.v4f32.v4f32(<4 x float>, <4 x float>, i32, i32, i32)

declare void @llvm.memcpy.inline.p0.p0.i32(ptr, ptr, i32, i1)

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

declare float @llvm.powi.f32.i32(float, i32)

declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32)

declare <vscale x 4 x float> @llvm.sqrt.nxv4f32(<vscale x 4 x float>)

declare void @llvm.trap()

declare void @llvm.va_copy.p0(ptr, ptr)

declare <vscale x 4 x float> @llvm.vector.insert.nxv4f32.v4f32(<vscale x 4 x float>, <4 x float>, i64)

declare float @llvm.vp.reduce.fadd.v4f32(float, <4 x float>, <4 x i1>, i32)

!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
