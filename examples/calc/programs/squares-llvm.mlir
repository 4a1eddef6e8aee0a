module {
  llvm.func @square(%arg0: i64) -> i64 {
    %0 = llvm.mul %arg0, %arg0 : i64
    llvm.return %0 : i64
  }
  llvm.func @main() -> i64 {
    %0 = llvm.mlir.constant(3 : i64) : i64
    %1 = llvm.call @square(%0) : (i64) -> i64
    %2 = llvm.mlir.constant(4 : i64) : i64
    %3 = llvm.call @square(%2) : (i64) -> i64
    %4 = llvm.add %1, %3 : i64
    %5 = llvm.mlir.constant(5 : i64) : i64
    %6 = llvm.call @square(%5) : (i64) -> i64
    %7 = llvm.sub %4, %6 : i64
    llvm.return %7 : i64
  }
}
