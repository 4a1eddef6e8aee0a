// RUN: run
llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.func @show(%value: i64) {
  llvm.call @printI64(%value) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.mlir.global internal @table(dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi64>) : !llvm.array<2 x array<3 x i64>>
llvm.mlir.global internal @splat(dense<9> : tensor<4xi64>) {alignment = 8192 : i64} : !llvm.array<4 x i64>
llvm.mlir.global internal thread_local @local(11 : i64) : i64
llvm.func extern_weak @absent()
llvm.mlir.alias internal @second_row : i64 {
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %row = llvm.getelementptr %table[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<3 x i64>
  llvm.return %row : !llvm.ptr
}
llvm.mlir.global internal @record() : !llvm.struct<(i8, ptr, ptr)> {
  %0 = llvm.mlir.zero : !llvm.struct<(i8, ptr, ptr)>
  %row = llvm.mlir.addressof @second_row : !llvm.ptr
  %last = llvm.getelementptr %row[2] : (!llvm.ptr) -> !llvm.ptr, i64
  %show = llvm.mlir.addressof @show : !llvm.ptr
  %1 = llvm.insertvalue %last, %0[1] : !llvm.struct<(i8, ptr, ptr)>
  %2 = llvm.insertvalue %show, %1[2] : !llvm.struct<(i8, ptr, ptr)>
  llvm.return %2 : !llvm.struct<(i8, ptr, ptr)>
}

llvm.mlir.global_ctors ctors = [@two, @one], priorities = [200 : i32, 101 : i32], data = [#llvm.zero, #llvm.zero]
llvm.mlir.global_dtors dtors = [@one, @two], priorities = [101 : i32, 200 : i32], data = [#llvm.zero, #llvm.zero]
llvm.func @one() {
  %0 = llvm.mlir.constant(1 : i64) : i64
  llvm.call @show(%0) : (i64) -> ()
  llvm.return
}
llvm.func @two() {
  %0 = llvm.mlir.constant(2 : i64) : i64
  llvm.call @show(%0) : (i64) -> ()
  llvm.return
}

llvm.func @main() {
  // 6, through both of the record's pointers.
  %record = llvm.mlir.addressof @record : !llvm.ptr
  %fields = llvm.load %record : !llvm.ptr -> !llvm.struct<(i8, ptr, ptr)>
  %last = llvm.extractvalue %fields[1] : !llvm.struct<(i8, ptr, ptr)>
  %show = llvm.extractvalue %fields[2] : !llvm.struct<(i8, ptr, ptr)>
  %six = llvm.load %last : !llvm.ptr -> i64
  llvm.call %show(%six) : !llvm.ptr, (i64) -> ()
  // 9, then 0 for the misalignment.
  %splat = llvm.mlir.addressof @splat : !llvm.ptr
  %end = llvm.getelementptr %splat[3] : (!llvm.ptr) -> !llvm.ptr, i64
  %nine = llvm.load %end : !llvm.ptr -> i64
  llvm.call @show(%nine) : (i64) -> ()
  %address = llvm.ptrtoint %splat : !llvm.ptr to i13
  %low = llvm.zext %address : i13 to i64
  llvm.call @show(%low) : (i64) -> ()
  // 11, then 0 for the weak function.
  %local = llvm.mlir.addressof @local : !llvm.ptr
  %eleven = llvm.load %local : !llvm.ptr -> i64
  llvm.call @show(%eleven) : (i64) -> ()
  %absent = llvm.mlir.addressof @absent : !llvm.ptr
  %null = llvm.ptrtoint %absent : !llvm.ptr to i64
  llvm.call @show(%null) : (i64) -> ()
  llvm.return
}
