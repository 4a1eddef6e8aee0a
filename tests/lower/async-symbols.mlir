// RUN: --convert-async-to-llvm --split-input-file
// The module has its own `free`, and its own symbol called `__resume`.
func.func private @free(!llvm.ptr)
func.func private @__resume()
func.func @first(%id: !async.coro.id, %handle: !async.coro.handle) {
  async.runtime.resume %handle
  async.coro.free %id, %handle
  return
}
func.func @second(%id: !async.coro.id, %handle: !async.coro.handle) {
  async.runtime.resume %handle
  async.coro.free %id, %handle
  return
}

// -----

// Each module gets its own declarations.
func.func @outer(%t: !async.token) {
  async.runtime.await %t : !async.token
  return
}
module {
  func.func @inner(%t: !async.token) {
    async.runtime.await %t : !async.token
    return
  }
}
