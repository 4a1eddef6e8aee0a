// The sum of (scale * scale * i), for each i below n.
func.func @sum(%n: i32, %scale: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %total = scf.for %i = %zero to %n step %one iter_args(%sum = %zero) -> i32 : i32 {
    %square = arith.muli %scale, %scale : i32
    %term = arith.muli %square, %i : i32
    %same = arith.muli %term, %one : i32
    %next = arith.addi %sum, %same : i32
    scf.yield %next : i32
  }
  return %total : i32
}
