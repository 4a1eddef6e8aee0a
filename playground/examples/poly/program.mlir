// (2x + 1) + (2x + 1), at a point.
func.func @twice(%x: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %p = poly.line %two, %one
  %sum = poly.add %p, %p
  %y = poly.eval %sum at %x
  return %y : f32
}

func.func @main() -> f32 {
  %ten = arith.constant 10.0 : f32
  %y = call @twice(%ten) : (f32) -> f32
  return %y : f32
}
