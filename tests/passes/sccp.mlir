// RUN: --allow-unregistered-dialect --sccp

// The value stays 1 around the loop, since the branch that would change it is never taken.
func.func @loop() -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%x: i32):
  %same = arith.cmpi eq, %x, %one : i32
  cf.cond_br %same, ^latch(%x : i32), ^change
^change:
  %two = arith.addi %x, %one : i32
  cf.br ^latch(%two : i32)
^latch(%y: i32):
  %again = "t.condition"() : () -> i1
  cf.cond_br %again, ^head(%y : i32), ^exit
^exit:
  return %y : i32
}

func.func @regions(%n: index, %a: i32) -> (i32, i32, i32) {
  %true = arith.constant true
  %two = arith.constant 2 : i32
  %0 = scf.if %true -> i32 { scf.yield %two : i32 } else { scf.yield %a : i32 }
  %1:2 = scf.for %i = %n to %n step %n iter_args(%x = %0, %y = %0) -> (i32, i32) {
    %2 = arith.addi %y, %x : i32
    scf.yield %x, %2 : i32, i32
  }
  return %0, %1#0, %1#1 : i32, i32, i32
}

// Constants go into a private function and come back out, unless its address is taken.
func.func private @square(%a: i32) -> i32 {
  %0 = arith.muli %a, %a : i32
  return %0 : i32
}
func.func private @escaped(%a: i32) -> i32 { return %a : i32 }
func.func @calls() -> (i32, i32, (i32) -> i32) {
  %three = arith.constant 3 : i32
  %0 = call @square(%three) : (i32) -> i32
  %1 = call @escaped(%three) : (i32) -> i32
  %2 = constant @escaped : (i32) -> i32
  return %0, %1, %2 : i32, i32, (i32) -> i32
}
