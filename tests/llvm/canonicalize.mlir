// RUN: --canonicalize

llvm.func @use(...)

llvm.func @scalars(%x: i32, %p: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %zero = llvm.mlir.constant(0 : i32) : i32
  %null = llvm.mlir.zero : !llvm.ptr
  %two = llvm.shl %one, %one : i32
  %three = llvm.or %two, %one : i32
  %0 = llvm.zext %three : i32 to i64
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %1 = llvm.icmp "eq" %slot, %null : !llvm.ptr
  %float = llvm.bitcast %x : i32 to f32
  %2 = llvm.bitcast %float : f32 to i32
  %3 = llvm.getelementptr %p[%zero] : (!llvm.ptr, i32) -> !llvm.ptr, i64
  %4 = llvm.getelementptr %p[%x, %two] : (!llvm.ptr, i32, i32) -> !llvm.ptr, !llvm.array<4 x i8>
  %5 = llvm.mlir.addressof @use : !llvm.ptr
  %6 = llvm.dso_local_equivalent @use : !llvm.ptr
  llvm.call @use(%0, %1, %2, %3, %4, %5, %6) vararg(!llvm.func<void (...)>)
      : (i64, i1, i32, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

llvm.func @aggregates(%x: i32, %given: !llvm.array<2 x array<2 x i32>>) {
  %known = llvm.mlir.constant(dense<[5, 6]> : tensor<2xi32>) : !llvm.array<2 x i32>
  %row = llvm.insertvalue %x, %known[0] : !llvm.array<2 x i32>
  %table = llvm.insertvalue %row, %given[1] : !llvm.array<2 x array<2 x i32>>
  %0 = llvm.extractvalue %table[1, 0] : !llvm.array<2 x array<2 x i32>>
  %1 = llvm.extractvalue %table[1, 1] : !llvm.array<2 x array<2 x i32>>
  %2 = llvm.extractvalue %table[0, 1] : !llvm.array<2 x array<2 x i32>>
  llvm.call @use(%0, %1, %2) vararg(!llvm.func<void (...)>) : (i32, i32, i32) -> ()
  llvm.return
}
