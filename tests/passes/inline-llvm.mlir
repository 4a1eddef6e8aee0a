// RUN: --inline=default-pipeline=

llvm.func @use(!llvm.ptr)
llvm.func @stack(%n: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %fixed = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %dynamic = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%fixed) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @by_value(%p: !llvm.ptr {llvm.byval = !llvm.array<3 x i32>}) {
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @copy(%to: !llvm.ptr {llvm.noalias}, %from: !llvm.ptr) {
  %0 = llvm.load %from : !llvm.ptr -> i32
  llvm.store %0, %to : i32, !llvm.ptr
  llvm.return
}
llvm.func @kept() attributes {no_inline} { llvm.return }
llvm.func @main(%n: i32, %p: !llvm.ptr, %q: !llvm.ptr) {
  llvm.br ^loop
^loop:
  llvm.call @stack(%n) : (i32) -> ()
  llvm.call @by_value(%p) : (!llvm.ptr) -> ()
  llvm.call @copy(%p, %q) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.call @kept() : () -> ()
  llvm.br ^loop
}
