// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

llvm.func @arithmetic(%i: i32, %f: f32, %v: vector<4xi32>, %w: vector<[2]xf64>, %p: !llvm.ptr, %c: i1) {
  %0 = llvm.add %i, %i overflow<nsw, nuw> : i32
  %1 = llvm.sub %v, %v overflow<nuw> : vector<4xi32>
  %2 = llvm.mul %i, %i overflow<none> {note} : i32
  %3 = llvm.shl %i, %i : i32
  %4 = llvm.udiv exact %i, %i : i32
  %5 = llvm.sdiv %i, %i : i32
  %6 = llvm.urem %i, %i : i32
  %7 = llvm.srem %i, %i : i32
  %8 = llvm.and %i, %i : i32
  %9 = llvm.or disjoint %i, %i : i32
  %10 = llvm.xor %i, %i : i32
  %11 = llvm.lshr exact %i, %i : i32
  %12 = llvm.ashr %i, %i : i32
  %13 = llvm.fadd %f, %f {fastmathFlags = #llvm.fastmath<fast>} : f32
  %14 = llvm.fsub %f, %f {fastmathFlags = #llvm.fastmath<ninf, nnan>} : f32
  %15 = llvm.fmul %w, %w : vector<[2]xf64>
  %16 = llvm.fdiv %f, %f {fastmathFlags = #llvm.fastmath<none>} : f32
  %17 = llvm.frem %f, %f : f32
  %18 = llvm.fneg %f : f32
  %19 = llvm.icmp "uge" %p, %p : !llvm.ptr
  %20 = llvm.icmp "slt" %v, %v {note} : vector<4xi32>
  %21 = llvm.fcmp "_true" %w, %w {fastmathFlags = #llvm.fastmath<nsz>} : vector<[2]xf64>
  %22 = llvm.fcmp "olt" %f, %f : f32
  %23 = llvm.select %c, %f, %f : i1, f32
  %24 = llvm.freeze %i : i32
  llvm.return
}

llvm.func @casts(%i: i32, %f: f32, %p: !llvm.ptr) {
  %0 = llvm.bitcast %i : i32 to vector<2xf16>
  %1 = llvm.sext %i : i32 to i64
  %2 = llvm.zext nneg %i : i32 to i64
  %3 = llvm.trunc %i overflow<nsw> : i32 to i8
  %4 = llvm.inttoptr %i dereferenceable<bytes = 4, mayBeNull = true> : i32 to !llvm.ptr
  %5 = llvm.ptrtoint %p : !llvm.ptr to i64
  %6 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<3>
  %7 = llvm.sitofp %i : i32 to f64
  %8 = llvm.uitofp nneg %i : i32 to f80
  %9 = llvm.fptosi %f : f32 to i1
  %10 = llvm.fptoui %f : f32 to i128
  %11 = llvm.fpext %f : f32 to !llvm.ppc_fp128
  %12 = llvm.fptrunc %f : f32 to bf16
  llvm.return
}

llvm.func @constants() {
  %0 = llvm.mlir.constant(1 : index) : i64
  %1 = llvm.mlir.constant(1.0 : f8E5M2) : i8
  %2 = llvm.mlir.constant("ab\00") : !llvm.array<3 x i8>
  %3 = llvm.mlir.constant(dense<1.0> : tensor<2x2xf32>) : !llvm.array<2 x vector<2xf32>>
  %4 = llvm.mlir.constant(dense<0> : vector<4xi8>) : vector<[4]xi8>
  %5 = llvm.mlir.constant([1 : i8, 2.0 : f32]) : !llvm.struct<(i8, f32)>
  %6 = llvm.mlir.constant([[1 : i8], #llvm.zero, #llvm.undef]) : !llvm.array<3 x struct<(i8)>>
  %7 = llvm.mlir.zero : !llvm.target<"spirv.Event">
  %8 = llvm.mlir.undef : i1
  %9 = llvm.mlir.poison : !llvm.ptr<1>
  %10 = llvm.mlir.none : !llvm.token
  llvm.return
}

llvm.func @aggregates(%i: i32, %v: vector<2xi32>, %s: !llvm.struct<(i8, array<2 x i32>)>) {
  %0 = llvm.extractelement %v[%i : i32] : vector<2xi32>
  %1 = llvm.insertelement %i, %v[%i : i32] : vector<2xi32>
  %2 = llvm.shufflevector %v, %v [0, -1, 3] : vector<2xi32>
  %3 = llvm.extractvalue %s[1, 0] : !llvm.struct<(i8, array<2 x i32>)>
  %4 = llvm.insertvalue %i, %s[1, 1] : !llvm.struct<(i8, array<2 x i32>)>
  llvm.return
}

llvm.func @memory(%i: i32, %f: f32, %p: !llvm.ptr) {
  %0 = llvm.alloca %i x f64 {alignment = 0} : (i32) -> !llvm.ptr
  %1 = llvm.alloca inalloca %i x !llvm.ptr {alignment = 16} : (i32) -> !llvm.ptr<5>
  %2 = llvm.getelementptr inbounds|nuw %p[-1, 1, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, array<2 x i32>)>
  %3 = llvm.getelementptr nusw %p[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  %4 = llvm.load volatile %p atomic syncscope("agent") acquire invariant {alignment = 4} : !llvm.ptr -> i32
  %5 = llvm.load %p invariant_group dereferenceable<bytes = 8> {nontemporal} : !llvm.ptr -> !llvm.ptr
  llvm.store volatile %p, %p atomic release invariant_group {alignment = 8} : !llvm.ptr, !llvm.ptr
  %6 = llvm.atomicrmw volatile fmaximum %p, %f syncscope("one") monotonic : !llvm.ptr, f32
  %7 = llvm.atomicrmw _and %p, %i seq_cst : !llvm.ptr, i32
  %8 = llvm.cmpxchg weak volatile %p, %i, %i acq_rel monotonic {alignment = 4} : !llvm.ptr, i32
  llvm.fence syncscope("one") seq_cst
  %9 = llvm.va_arg %p : (!llvm.ptr) -> f64
  llvm.return
}

llvm.func @print(!llvm.ptr, ...) -> i32

llvm.func @calls(%i: i32, %p: !llvm.ptr) attributes {personality = @print} {
  %0 = llvm.call fastcc tail @print(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.nonnull}, i32) -> i32
  llvm.call %p(%i) ["a"(), "b"(%i, %p : i32, !llvm.ptr)] {convergent, fastmathFlags = #llvm.fastmath<afn>} : !llvm.ptr, (i32) -> ()
  %1 = llvm.call_intrinsic "llvm.x"(%i) ["a"(%i : i32)] : (i32 {llvm.signext}) -> (i32 {llvm.noundef})
  %2 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel operand_attrs = [{elementtype = i8}] "op $0", "=r,*m" %p : (!llvm.ptr) -> i8
  llvm.inline_asm asm_dialect = att "nop", "" : () -> ()
  %filter = llvm.mlir.zero : !llvm.array<1 x ptr>
  %any = llvm.mlir.zero : !llvm.ptr
  %3 = llvm.invoke coldcc @print(%p) to ^next(%i : i32) unwind ^pad vararg(!llvm.func<i32 (ptr, ...)>) {branch_weights = array<i32: 9, 1>} : (!llvm.ptr) -> i32
^next(%n: i32):
  llvm.invoke %p() to ^end unwind ^pad ["a"(%p : !llvm.ptr)] : !llvm.ptr, () -> ()
^pad:
  %4 = llvm.landingpad cleanup (catch %any : !llvm.ptr) (filter %filter : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %4 : !llvm.struct<(ptr, i32)>
^end:
  llvm.unreachable
}

llvm.func @branches(%c: i1, %i: i8, %q: !llvm.ptr<1>) -> i8 {
  %address = llvm.blockaddress <function = @branches, tag = <id = 7>> : !llvm.ptr
  llvm.cond_br %c weights([1, 2]), ^a(%i : i8), ^b
^a(%x: i8):
  llvm.switch %x : i8, ^b [-1: ^a(%x : i8), 200: ^c] {branch_weights = array<i32: 1, 2, 3>}
^b:
  llvm.switch %c : i1, ^c []
^c:
  llvm.blocktag <id = 7>
  llvm.indirectbr %address : !llvm.ptr, [^a(%i : i8), ^d]
^d:
  llvm.switch %c : i1, ^e [1: ^f]
^e:
  llvm.indirectbr %q : !llvm.ptr<1>, []
^f:
  llvm.br ^g(%i : i8)
^g(%y: i8):
  llvm.return %y : i8
}
