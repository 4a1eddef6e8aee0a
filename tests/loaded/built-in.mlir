// RUN: --load-dialect=UsesBuiltIn.td --mlir-print-op-generic
func.func @wait(%token: !async.token) {
  job.wait %token <nnan>
  async.await %token : !async.token
  return
}
