source_filename = "LLVMDialectModule"
target datalayout = "e-n8:16-i64:64-f80:64:128-p270:32:32:32:32"
target triple = "x86_64-pc-windows-msvc"
module asm "nop"


define void @f(ptr %0, i1 range(i1 0, -1) %1) memory(read, argmem: readwrite, inaccessiblemem: none) "frame-pointer"="all" "target-features"="+sse,-avx" cold alignstack(16) "not \22known\22" "key"="value" "no-infs-fp-math"="true" !prof !0 !reqd_work_group_size !1 {
  call void @llvm.experimental.noalias.scope.decl(metadata !4)
  br label %3
3:
  %4 = load ptr, ptr %0, !invariant.load !5, !dereferenceable !6, !llvm.access.group !7, !alias.scope !4, !tbaa !10, !mmra !11
  br i1 %1, label %3, label %5, !llvm.loop !26
5:
  ret void
}

declare void @llvm.experimental.noalias.scope.decl(metadata)

!llvm.ident = !{!27}
!llvm.module.flags = !{!28, !31, !33, !34}
!llvm.linker.options = !{!32}

!0 = !{!"function_entry_count", i64 3}
!1 = !{i32 1, i32 2, i32 3}
!2 = distinct !{!2, !"domain"}
!3 = !{!"scope", !2}
!4 = !{!3}
!5 = !{}
!6 = !{i64 4}
!7 = distinct !{}
!8 = !{!"root"}
!9 = !{!"int", !8, i64 0}
!10 = !{!9, !9, i64 0, i64 1}
!11 = !{!"a", !"b"}
!12 = !{!"llvm.loop.mustprogress"}
!13 = !{!"llvm.loop.vectorize.enable", i1 true}
!14 = !{!"llvm.loop.vectorize.width", i32 4}
!15 = !{!"llvm.loop.isvectorized", i32 1}
!16 = distinct !{!16, !15}
!17 = !{!"llvm.loop.vectorize.followup_all", !16}
!18 = !{!"llvm.loop.unroll.disable"}
!19 = !{!"llvm.loop.distribute.enable", i1 false}
!20 = !{!"llvm.loop.distribute.followup_fallback", !16}
!21 = !{!"llvm.loop.pipeline.disable", i1 true}
!22 = !{!"llvm.loop.pipeline.initiationinterval", i32 2}
!23 = !{!"llvm.loop.peeled.count", i32 1}
!24 = !{!"llvm.loop.unswitch.partial.disable"}
!25 = !{!"llvm.loop.parallel_accesses", !7}
!26 = distinct !{!26, !12, !13, !14, !17, !18, !19, !20, !21, !22, !23, !24, !25}
!27 = !{!"mlirs"}
!28 = !{i32 7, !"PIC Level", i32 2}
!29 = !{ptr @f, null, i64 2}
!30 = distinct !{!29}
!31 = !{i32 5, !"CG Profile", !30}
!32 = !{!"-l", !"m"}
!33 = !{i32 2, !"Debug Info Version", i32 3}
!34 = !{i32 2, !"CodeView", i32 1}
