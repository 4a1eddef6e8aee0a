!pair = !llvm.struct<"pair \22of\22", packed (i8, struct<"inner", (f32, ptr)>)>
llvm.func @printf(!llvm.ptr {llvm.nocapture, llvm.noundef}, ...) -> (i32 {llvm.noundef})
llvm.func @personality(...) -> i32
llvm.func fastcc @may_throw(!llvm.ptr {llvm.byval = !pair, llvm.align = 8 : i64})

llvm.func @arithmetic(%a: i32, %x: f32, %v: vector<2xf32>) -> f32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %half = llvm.mlir.constant(0.5 : f32) : f32
  %0 = llvm.add %a, %one overflow<nsw, nuw> : i32
  %1 = llvm.sdiv exact %0, %a : i32
  %2 = llvm.or disjoint %1, %one : i32
  %3 = llvm.zext nneg %2 : i32 to i64
  %4 = llvm.fmul %x, %half {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
  %5 = llvm.fcmp "_true" %4, %x {fastmathFlags = #llvm.fastmath<fast>} : f32
  %6 = llvm.select %5, %a, %2 {fastmathFlags = #llvm.fastmath<fast>} : i1, i32
  %7 = llvm.shufflevector %v, %v [3, -1, 0] : vector<2xf32>
  %8 = llvm.extractelement %7[%6 : i32] : vector<3xf32>
  %9 = llvm.fneg %8 : f32
  llvm.return %9 : f32
}

llvm.func @memory(%p: !llvm.ptr, %i: i64) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %0 = llvm.alloca %i x !pair {alignment = 16 : i64} : (i64) -> !llvm.ptr<5>
  %1 = llvm.getelementptr inbounds|nuw %p[%i, 1, 0] : (!llvm.ptr, i64) -> !llvm.ptr, !pair
  %2 = llvm.load volatile %1 atomic syncscope("agent") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  llvm.store %2, %p {nontemporal} : i32, !llvm.ptr
  %3 = llvm.atomicrmw volatile _xor %p, %one acq_rel : !llvm.ptr, i32
  %4 = llvm.cmpxchg weak %p, %3, %one seq_cst monotonic : !llvm.ptr, i32
  %5 = llvm.extractvalue %4[0] : !llvm.struct<(i32, i1)>
  llvm.fence release
  %6 = llvm.va_arg %p : (!llvm.ptr) -> f64
  llvm.inline_asm has_side_effects asm_dialect = intel operand_attrs = [{elementtype = i32}] "inc $0\0A", "=*m" %p : (!llvm.ptr) -> ()
  llvm.return
}

// Two edges into one block, with different values.
llvm.func @branches(%c: i1, %a: i32, %b: i32) -> i32 {
  llvm.cond_br %c weights([1, 9]), ^join(%a : i32), ^join(%b : i32)
^join(%x: i32):
  llvm.switch %x : i32, ^exit(%x : i32) [ -1: ^exit(%a : i32), 7: ^join(%b : i32) ]
^exit(%y: i32):
  llvm.return %y : i32
}

llvm.func @calls(%p: !llvm.ptr) attributes {personality = @personality} {
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.zero : !llvm.array<0 x ptr>
  %0 = llvm.call tail @printf(%p, %p) vararg(!llvm.func<i32 (ptr, ...)>) {no_unwind} : (!llvm.ptr {llvm.nonnull}, !llvm.ptr) -> i32
  llvm.call %p(%0) ["deopt"(%0 : i32)] : !llvm.ptr, (i32) -> ()
  llvm.invoke fastcc @may_throw(%p) to ^done unwind ^caught : (!llvm.ptr) -> ()
^caught:
  %1 = llvm.landingpad cleanup (catch %null : !llvm.ptr) (filter %none : !llvm.array<0 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %1 : !llvm.struct<(ptr, i32)>
^done:
  llvm.return
}
