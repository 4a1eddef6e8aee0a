// RUN: ! run
// RUN: ! run -e awaits_failure
// A module may declare the functions that lowered code calls.
func.func private @puts(!llvm.ptr)
func.func private @printI64(i64)
func.func private @printNewline()

func.func @main() {
  %true = arith.constant true
  %false = arith.constant false
  %n = arith.constant 42 : i64
  cf.assert %true, "holds"
  call @printI64(%n) : (i64) -> ()
  call @printNewline() : () -> ()
  cf.assert %false, "does not hold"
  call @printI64(%n) : (i64) -> ()
  return
}

func.func @awaits_failure() {
  %false = arith.constant false
  %task = async.execute {
    cf.assert %false, "fails the token"
    async.yield
  }
  async.await %task : !async.token
  return
}
