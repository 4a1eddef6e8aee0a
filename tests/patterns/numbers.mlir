// RUN: --load-dialect=Net.td --apply-patterns=file=numbers.td

func.func @a_sum_wraps() -> (i8, i8) {
  %least = arith.constant -128 : i8
  %one = arith.constant 1 : i8
  %0 = net.xor %least, %least : i8
  %1 = net.xor %least, %one : i8
  return %0, %1 : i8, i8
}

func.func @floats() -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %five = arith.constant 5.0 : f32
  %0 = net.nand %five, %two : f32
  %1 = net.nand %five, %zero : f32
  return %0, %1 : f32, f32
}
