// RUN: --load-dialect=loaded.td --inline --canonicalize --cse

// What the .td declares is all that the passes need. It says nothing of what `draw` does, so both stay.
func.func private @twice_negated(%a: i32) -> i32 {
  %0 = ring.neg %a
  %1 = ring.neg %0
  return %1 : i32
}
func.func @main(%a: i32) -> (i32, i32) {
  %0 = call @twice_negated(%a) : (i32) -> i32
  %1 = ring.number {value = 2 : i32}
  %2 = ring.mul %1, %0
  %3 = ring.number {value = 2 : i32}
  %4 = ring.mul %a, %3
  %5 = ring.draw %a
  %6 = ring.draw %a
  return %2, %4 : i32, i32
}
