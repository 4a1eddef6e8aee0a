source_filename = "LLVMDialectModule"

%"pair \22of\22" = type <{ i8, %inner }>
%inner = type { float, ptr }


declare noundef i32 @printf(ptr captures(none) noundef, ...)

declare i32 @personality(...)

declare fastcc void @may_throw(ptr align 8 byval(%"pair \22of\22"))

define float @arithmetic(i32 %0, float %1, <2 x float> %2) {
  %4 = add nuw nsw i32 %0, 1
  %5 = sdiv exact i32 %4, %0
  %6 = or disjoint i32 %5, 1
  %7 = zext nneg i32 %6 to i64
  %8 = fmul nnan contract float %1, 0x3FE0000000000000
  %9 = fcmp fast true float %8, %1
  %10 = select i1 %9, i32 %0, i32 %6
  %11 = shufflevector <2 x float> %2, <2 x float> %2, <3 x i32> <i32 3, i32 poison, i32 0>
  %12 = extractelement <3 x float> %11, i32 %10
  %13 = fneg float %12
  ret float %13
}

define void @memory(ptr %0, i64 %1) {
  %3 = alloca %"pair \22of\22", i64 %1, align 16, addrspace(5)
  %4 = getelementptr inbounds nuw %"pair \22of\22", ptr %0, i64 %1, i32 1, i32 0
  %5 = load atomic volatile i32, ptr %4 syncscope("agent") acquire, align 4
  store i32 %5, ptr %0, !nontemporal !0
  %6 = atomicrmw volatile xor ptr %0, i32 1 acq_rel
  %7 = cmpxchg weak ptr %0, i32 %6, i32 1 seq_cst monotonic
  %8 = extractvalue { i32, i1 } %7, 0
  fence release
  %9 = va_arg ptr %0, double
  call void asm sideeffect inteldialect "inc $0\0A", "=*m"(ptr elementtype(i32) %0)
  ret void
}

define i32 @branches(i1 %0, i32 %1, i32 %2) {
  br i1 %0, label %5, label %4, !prof !1
4:
  br label %5
5:
  %6 = phi i32 [ %1, %3 ], [ %2, %4 ], [ %2, %5 ]
  switch i32 %6, label %8 [
    i32 -1, label %7
    i32 7, label %5
  ]
7:
  br label %8
8:
  %9 = phi i32 [ %6, %5 ], [ %1, %7 ]
  ret i32 %9
}

define void @calls(ptr %0) personality ptr @personality {
  %2 = tail call i32 (ptr, ...) @printf(ptr nonnull %0, ptr %0) nounwind
  call void %0(i32 %2) [ "deopt"(i32 %2) ]
  invoke fastcc void @may_throw(ptr %0) to label %5 unwind label %3
3:
  %4 = landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %4
5:
  ret void
}

!llvm.module.flags = !{!2}

!0 = !{i32 1}
!1 = !{!"branch_weights", i32 1, i32 9}
!2 = !{i32 2, !"Debug Info Version", i32 3}
