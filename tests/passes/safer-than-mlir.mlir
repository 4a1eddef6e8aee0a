// RUN: --split-input-file --allow-unregistered-dialect --inline --sccp --loop-invariant-code-motion --canonicalize --cse

// A cycle is entered once, and is not unrolled.
func.func private @step(i1)
func.func @even() {
  %0 = arith.constant true
  call @step(%0) : (i1) -> ()
  call @odd() : () -> ()
  return
}
func.func @odd() {
  %0 = arith.constant false
  call @step(%0) : (i1) -> ()
  call @even() : () -> ()
  return
}
func.func @outer() {
  call @even() : () -> ()
  return
}
func.func @outermost() {
  call @outer() : () -> ()
  return
}

// -----

// Each group is an object of its own.
func.func @groups(%size: index) -> (!async.group, !async.group) {
  %0 = async.create_group %size : !async.group
  %1 = async.create_group %size : !async.group
  return %0, %1 : !async.group, !async.group
}

// -----

// The loop may not run, and %b may then be zero.
func.func @remainder(%n: index, %a: i32, %b: i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %n step %one {
    %0 = arith.remsi %a, %b : i32
    %1 = llvm.urem %a, %b : i32
    "t.use"(%0, %1) : (i32, i32) -> ()
  }
  return
}

// -----

// The linker may choose another body.
llvm.func weak @hook() -> i32 {
  %0 = llvm.mlir.constant(1 : i32) : i32
  llvm.return %0 : i32
}
llvm.func @main() -> i32 {
  %0 = llvm.call @hook() : () -> i32
  llvm.return %0 : i32
}

// -----

// Nothing says which operands this branch passes, so its target keeps its argument.
func.func @unknown_branch(%a: i32) {
  "t.br"(%a)[^next] : (i32) -> ()
^next(%unused: i32):
  return
}
