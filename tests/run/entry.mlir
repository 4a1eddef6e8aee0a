// RUN: run --entry-point-result=f32
// RUN: ! run --entry-point-result=i32
// RUN: ! run -e absent
// RUN: ! run -e takes
// RUN: run -e narrow
// RUN: ! run -e aborts
// RUN: ! run -e leaks --check-async-leaks
llvm.mlir.global private constant @message("printed before the end\00")
llvm.func @puts(!llvm.ptr)
llvm.func @abort()
llvm.func @mlirAsyncRuntimeCreateToken() -> !llvm.ptr

llvm.func @main() -> f32 {
  %0 = llvm.mlir.constant(420.5 : f32) : f32
  llvm.return %0 : f32
}
llvm.func @takes(%x: i32) {
  llvm.return
}
llvm.func @narrow() -> i8 {
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}
llvm.func @aborts() {
  %0 = llvm.mlir.addressof @message : !llvm.ptr
  llvm.call @puts(%0) : (!llvm.ptr) -> ()
  llvm.call @abort() : () -> ()
  llvm.unreachable
}
llvm.func @leaks() {
  %0 = llvm.call @mlirAsyncRuntimeCreateToken() : () -> !llvm.ptr
  llvm.return
}
