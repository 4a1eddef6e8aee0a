// RUN: --canonicalize

func.func private @callee(i32) -> i32

func.func @known_callee(%x: i32) -> i32 {
  %f = func.constant @callee : (i32) -> i32
  %0 = func.call_indirect %f(%x) : (i32) -> i32
  return %0 : i32
}
