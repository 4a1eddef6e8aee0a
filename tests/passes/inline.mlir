// RUN: --split-input-file --inline=default-pipeline=
// RUN: --split-input-file --inline

// A callee of several blocks cannot go into a region of one.
func.func private @pick(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  return %a : i32
^right:
  return %b : i32
}
func.func private @square(%a: i32) -> i32 {
  %0 = arith.muli %a, %a : i32
  return %0 : i32
}
func.func private @kept(%a: i32) -> i32 attributes {no_inline} { return %a : i32 }
func.func private @never_called() { return }
func.func @main(%c: i1, %a: i32) -> i32 {
  %0 = call @square(%a) : (i32) -> i32
  %1 = call @pick(%c, %a, %0) : (i1, i32, i32) -> i32
  %2 = scf.if %c -> i32 {
    %3 = func.call @pick(%c, %1, %0) : (i1, i32, i32) -> i32
    scf.yield %3 : i32
  } else {
    %4 = func.call @square(%1) : (i32) -> i32
    scf.yield %4 : i32
  }
  %5 = call @kept(%2) : (i32) -> i32
  return %5 : i32
}

// -----

// Inlining and simplifying make the indirect call a direct one.
func.func private @apply(%f: (i32) -> i32, %a: i32) -> i32 {
  %0 = call_indirect %f(%a) : (i32) -> i32
  return %0 : i32
}
func.func @double(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
func.func @main(%a: i32) -> i32 {
  %f = constant @double : (i32) -> i32
  %0 = call @apply(%f, %a) : ((i32) -> i32, i32) -> i32
  return %0 : i32
}
