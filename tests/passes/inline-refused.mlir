// RUN: --inline=default-pipeline=
// Every call here stays, but for that of @plain.

llvm.func @save(!llvm.ptr) -> i32 attributes {passthrough = ["returns_twice"]}
llvm.func @saves(%p: !llvm.ptr) {
  %0 = llvm.call @save(%p) : (!llvm.ptr) -> i32
  llvm.return
}
llvm.func @caller_of() -> !llvm.ptr {
  %0 = llvm.mlir.constant(0 : i32) : i32
  %1 = llvm.call_intrinsic "llvm.returnaddress"(%0) : (i32) -> !llvm.ptr
  llvm.return %1 : !llvm.ptr
}
llvm.func @wide() attributes {target_features = #llvm.target_features<["+avx2"]>} { llvm.return }
llvm.func @guarded() attributes {passthrough = ["sspreq"]} { llvm.return }
llvm.func @plain() attributes {target_features = #llvm.target_features<["+sse2"]>} { llvm.return }
llvm.func @main(%p: !llvm.ptr) attributes {target_features = #llvm.target_features<["+sse2", "+sse3"]>} {
  llvm.call @saves(%p) : (!llvm.ptr) -> ()
  %0 = llvm.call @caller_of() : () -> !llvm.ptr
  llvm.call @wide() : () -> ()
  llvm.call @guarded() : () -> ()
  llvm.call @plain() : () -> ()
  llvm.return
}

llvm.func @exact() { llvm.return }
llvm.func @fast() attributes {no_nans_fp_math = true} {
  llvm.call @exact() : () -> ()
  llvm.return
}

func.func @copies(%p: !llvm.ptr {llvm.byval = i32}) { return }
func.func @hook() attributes {llvm.linkage = #llvm.linkage<weak>} { return }
func.func @before_lowering(%p: !llvm.ptr) {
  call @copies(%p) : (!llvm.ptr) -> ()
  call @hook() : () -> ()
  return
}
