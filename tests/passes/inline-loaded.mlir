// RUN: --load-dialect=loaded.td --inline
// An op whose effects are declared is inlined, though it may trap or write. For any other, there is one warning.

func.func private @known(%a: i32) -> i32 {
  %0 = ring.div %a, %a
  %1 = ring.log %0
  return %1 : i32
}
func.func private @unknown(%a: i32) -> i32 {
  %0 = ring.draw %a
  return %0 : i32
}
func.func @main(%a: i32) -> i32 {
  %0 = call @known(%a) : (i32) -> i32
  %1 = call @unknown(%0) : (i32) -> i32
  %2 = call @unknown(%1) : (i32) -> i32
  return %2 : i32
}
