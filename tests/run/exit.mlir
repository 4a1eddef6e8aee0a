// RUN: run -e returns
// RUN: run -e exits
// Handlers run newest first, then destructors, with thread-locals and a buffer that was given to stdout still there.
llvm.mlir.global external @stdout() : !llvm.ptr
llvm.mlir.global internal @buffer(dense<0> : tensor<512xi8>) : !llvm.array<512 x i8>
llvm.mlir.global internal thread_local @count(10 : i64) : i64
llvm.mlir.global internal constant @format("%s %ld\0A\00")
llvm.mlir.global internal constant @older_name("older\00")
llvm.mlir.global internal constant @newer_name("newer\00")
llvm.mlir.global internal constant @destructor_name("destructor\00")
llvm.mlir.global_dtors dtors = [@destructor], priorities = [101 : i32], data = [#llvm.zero]
llvm.func @atexit(!llvm.ptr) -> i32
llvm.func @exit(i32)
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @setvbuf(!llvm.ptr, !llvm.ptr, i32, i64) -> i32

llvm.func @next() -> i64 {
  %count = llvm.mlir.addressof @count : !llvm.ptr
  %one = llvm.mlir.constant(1 : i64) : i64
  %old = llvm.atomicrmw add %count, %one monotonic : !llvm.ptr, i64
  llvm.return %old : i64
}
llvm.func @say(%name: !llvm.ptr) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %n = llvm.call @next() : () -> i64
  %0 = llvm.call @printf(%format, %name, %n) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, !llvm.ptr, i64) -> i32
  llvm.return
}
llvm.func @older() {
  %name = llvm.mlir.addressof @older_name : !llvm.ptr
  llvm.call @say(%name) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @newer() {
  %name = llvm.mlir.addressof @newer_name : !llvm.ptr
  llvm.call @say(%name) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @destructor() {
  %name = llvm.mlir.addressof @destructor_name : !llvm.ptr
  llvm.call @say(%name) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @returns() -> i64 {
  %stdout = llvm.mlir.addressof @stdout : !llvm.ptr
  %stream = llvm.load %stdout : !llvm.ptr -> !llvm.ptr
  %buffer = llvm.mlir.addressof @buffer : !llvm.ptr
  %fully = llvm.mlir.constant(0 : i32) : i32
  %size = llvm.mlir.constant(512 : i64) : i64
  %0 = llvm.call @setvbuf(%stream, %buffer, %fully, %size) : (!llvm.ptr, !llvm.ptr, i32, i64) -> i32
  %older = llvm.mlir.addressof @older : !llvm.ptr
  %newer = llvm.mlir.addressof @newer : !llvm.ptr
  %1 = llvm.call @atexit(%older) : (!llvm.ptr) -> i32
  %2 = llvm.call @atexit(%newer) : (!llvm.ptr) -> i32
  %n = llvm.call @next() : () -> i64
  llvm.return %n : i64
}
llvm.func @exits() {
  %0 = llvm.call @returns() : () -> i64
  %success = llvm.mlir.constant(0 : i32) : i32
  llvm.call @exit(%success) : (i32) -> ()
  llvm.unreachable
}
