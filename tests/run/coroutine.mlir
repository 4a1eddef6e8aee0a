// RUN: run
// RUN: run -O0
llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.func @show(%value: i64) {
  llvm.call @printI64(%value) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)

// Puts the Fibonacci numbers below `limit` in its promise, one for each resumption.
llvm.func @fibonacci(%limit: i64) -> !llvm.ptr attributes {passthrough = ["presplitcoroutine"]} {
  %one = llvm.mlir.constant(1 : i64) : i64
  %eight = llvm.mlir.constant(8 : i32) : i32
  %false = llvm.mlir.constant(false) : i1
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.none : !llvm.token
  %promise = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  %id = llvm.intr.coro.id %eight, %promise, %null, %null : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %size = llvm.intr.coro.size : i64
  %memory = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %handle = llvm.intr.coro.begin %id, %memory : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  llvm.br ^yield(%one, %one : i64, i64)
^yield(%previous: i64, %current: i64):
  llvm.store %current, %promise : i64, !llvm.ptr
  %why = llvm.intr.coro.suspend %none, %false : i8
  %next = llvm.add %previous, %current : i64
  llvm.switch %why : i8, ^out [0: ^resumed, 1: ^cleanup]
^resumed:
  %more = llvm.icmp "slt" %next, %limit : i64
  llvm.cond_br %more, ^yield(%current, %next : i64, i64), ^cleanup
^cleanup:
  llvm.call @show(%limit) : (i64) -> ()
  %frame = llvm.intr.coro.free %id, %handle : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  llvm.call @free(%frame) : (!llvm.ptr) -> ()
  llvm.br ^out
^out:
  %end = llvm.intr.coro.end %handle, %false, %none : (!llvm.ptr, i1, !llvm.token) -> i1
  llvm.return %handle : !llvm.ptr
}

llvm.func @main() {
  %limit = llvm.mlir.constant(10 : i64) : i64
  %eight = llvm.mlir.constant(8 : i32) : i32
  %false = llvm.mlir.constant(false) : i1
  %handle = llvm.call @fibonacci(%limit) : (i64) -> !llvm.ptr
  %promise = llvm.intr.coro.promise %handle, %eight, %false : (!llvm.ptr, i32, i1) -> !llvm.ptr
  llvm.br ^next
^next:
  %value = llvm.load %promise : !llvm.ptr -> i64
  llvm.call @show(%value) : (i64) -> ()
  llvm.intr.coro.resume %handle : !llvm.ptr
  llvm.switch %value : i64, ^next [8: ^done]
^done:
  llvm.return
}
