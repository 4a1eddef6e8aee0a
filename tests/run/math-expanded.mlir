// RUN: run --input=-2.5:f32 --input=5:i32
// RUN: --math-expand-ops --convert-math-to-funcs | run --input=-2.5:f32 --input=5:i32
func.func @main(%x: f32, %n: i32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, i32, i32) {
  %0 = math.round %x : f32
  %1 = math.roundeven %x : f32
  %2 = math.ceil %x : f32
  %3 = math.sinh %x : f32
  %4 = math.cosh %x : f32
  %5 = math.tanh %x : f32
  %6 = math.asinh %x : f32
  %7 = math.exp2 %x : f32
  %8 = math.fpowi %x, %n : f32, i32
  %9 = math.ctlz %n : i32
  %10 = math.ipowi %n, %n : i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : f32, f32, f32, f32, f32, f32, f32, f32, f32, i32, i32
}
