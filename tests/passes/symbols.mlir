// RUN: --allow-unregistered-dialect --symbol-dce
// RUN: --allow-unregistered-dialect --symbol-privatize=exclude=main --symbol-dce

func.func @main() attributes {t.needs = [@inner::@kept]} {
  call @used() : () -> ()
  return
}
func.func @exported() { return }
func.func private @used()
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
module @inner {
  func.func nested @kept()
  func.func nested @dropped()
}
