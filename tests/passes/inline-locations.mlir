// RUN: --inline --mlir-print-debuginfo --mlir-print-local-scope
// RUN: --inline --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope

// @middle is copied once and @leaf is moved; either way the frames are listed innermost first.
func.func private @note()
func.func private @leaf() {
  call @note() : () -> () loc("leaf")
  return
}
func.func private @middle() {
  call @leaf() : () -> () loc("middle")
  return
}
func.func @main() {
  call @middle() : () -> () loc("first")
  call @middle() : () -> () loc("second")
  return
}
