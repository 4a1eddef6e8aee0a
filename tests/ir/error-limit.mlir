// RUN: !
// Each call gives two errors, and both count towards the limit of 20. So the last call is left out.
func.func @f() {
  llvm.call @g() : () -> !a
  llvm.call @g() : () -> !b
  llvm.call @g() : () -> !c
  llvm.call @g() : () -> !d
  llvm.call @g() : () -> !e
  llvm.call @g() : () -> !f
  llvm.call @g() : () -> !g
  llvm.call @g() : () -> !h
  llvm.call @g() : () -> !i
  llvm.call @g() : () -> !j
  llvm.call @g() : () -> !k
  return
}
