// RUN: --inline=inlining-threshold=50
// RUN: --inline=max-growth=6

func.func @small(%a: i32) -> i32 {
  %0 = arith.muli %a, %a : i32
  return %0 : i32
}
func.func @large(%a: i32) -> i32 {
  %0 = arith.muli %a, %a : i32
  %1 = arith.muli %0, %0 : i32
  %2 = arith.muli %1, %1 : i32
  %3 = arith.muli %2, %2 : i32
  return %3 : i32
}
func.func @main(%a: i32) -> i32 {
  %0 = call @large(%a) : (i32) -> i32
  %1 = call @small(%0) : (i32) -> i32
  %2 = arith.xori %0, %1 : i32
  return %2 : i32
}
