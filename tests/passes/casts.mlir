// RUN: --reconcile-unrealized-casts

func.func @casts(%a: i32) -> (i32, f32) {
  %0 = builtin.unrealized_conversion_cast %a : i32 to i64
  %1:2 = builtin.unrealized_conversion_cast %0 : i64 to i8, i8
  %2 = builtin.unrealized_conversion_cast %1#0, %1#1 : i8, i8 to i32
  %3 = builtin.unrealized_conversion_cast %0 : i64 to f32
  return %2, %3 : i32, f32
}
