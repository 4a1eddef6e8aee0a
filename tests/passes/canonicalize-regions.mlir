// RUN: --allow-unregistered-dialect --canonicalize
// RUN: --allow-unregistered-dialect --canonicalize=region-simplify=aggressive

// A value that only feeds itself around a loop is dead, and so is a block that nothing reaches.
func.func @dead_cycle(%a: i32) {
  cf.br ^loop(%a : i32)
^loop(%x: i32):
  %next = arith.muli %x, %x : i32
  %c = "t.condition"() : () -> i1
  cf.cond_br %c, ^loop(%next : i32), ^exit
^unreachable:
  "t.effect"() : () -> ()
  cf.br ^exit
^exit:
  return
}

// Constants merge and move to the entry, but stay in an op that may be isolated.
func.func @constants(%c: i1) {
  scf.if %c {
    %0 = arith.constant 1 : i32
    "t.use"(%0) : (i32) -> ()
  }
  %1 = arith.constant 1 : i32
  "t.region"(%1) ({
    %2 = arith.constant 1 : i32
    "t.use"(%2) : (i32) -> ()
  }) : (i32) -> ()
  return
}

// Only the aggressive level merges these blocks.
func.func @twins(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^left, ^right
^left:
  "t.use"(%a) : (i32) -> ()
  return
^right:
  "t.use"(%b) : (i32) -> ()
  return
}
