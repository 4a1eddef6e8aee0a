func.func @f(%a: i32, %b: i32, %c: i32) -> i32 {
  %ab = arith.muli %a, %b : i32
  %ac = arith.muli %a, %c : i32
  %sum = arith.addi %ab, %ac : i32
  %aa = arith.muli %a, %a : i32
  %all = arith.addi %sum, %aa : i32
  return %all : i32
}
