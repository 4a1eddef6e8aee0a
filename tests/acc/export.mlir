// RUN: ! translate --mlir-to-llvmir

llvm.func @f() {
  acc.wait
  llvm.return
}
