// RUN: ! --split-input-file

// The results of a broken op can still be used, and a function with no slip is verified.
func.func @one(%x: i32) -> i32 {
  %a = arith.addi %x, , %x : i32
  %b = arith.muli %a, %a : i32
  %c = arith.mull %b, %b : i32
  return %c : i32
}
func.func @two(%x: i32) {
  %wide = arith.extsi %x : i32 to i16
  return
}
func.func @three() -> i32 {
  return %missing : i32
}

// -----

// The regions of a broken op are read.
func.func @header(%x: i32, %n index) {
  scf.for %i = %n to %n stp %n {
    %y = arith.addi %i, %i : index
    %z = arith.addi %y %y : index
  }
  return
}

// -----

// An op that stops short does not take the next line with it.
func.func @short(%x: i32, %y: f32) -> f32 {
  %a = arith.addi %x,
  %b = arith.addf %y, %y : f32
  %c = arith.constant {unclosed = "text} 1 : i32
  %d = arith.addf %b, %b : f32 f32
  return %d : f32
}

// -----

func.func @no_closing_brace(%x: i32) {
  return
func.func @next(%x: i32) {
  %a = arith.addi %x : i32
  return
}

// -----

func.func @no_inner_closing_brace(%c: i1) {
  scf.if %c {
    %a = arith.constant 1 : i32
  func.return
}
func.func @next(%c: i1) {
  return
}

// -----

func.func @no_opening_brace(%n: index) {
  scf.for %i = %n to %n step %n
    %a = arith.addi %i, %i : index
  }
  return
}

// -----

// What is left over after an op that parses is part of that op.
func.func @half_an_arrow(%x: i32) - i32 {
  %one = arith.constant 1 i32
  %sum = arith.addi %x, %one : i32
  return %sum : i32
}

// -----

!broken = tensor<4x>
#fine = 1 : i32
func.func private @uses_it(!broken) attributes {a.b = #fine}
func.func private @other(!unknown)

// -----

func.func @blocks(%c: i1) -> i32 {
  %a = arith.constant 1 : i32
  %a = arith.constant 1.0 : f32
  %b = arith.addf %a, %a : f32
  cf.cond_br %c, ^left, ^nowhere
^left(%v: ):
  return %v : i32
}

// -----

// An op that is not known decides how its regions are read, so nothing in them is an error.
func.fnuc @unknown(%x: i32) -> i32 {
  return %x : i32
}
"builtin.module"() ({
  "func.func"() <{sym_name = "f", function_type = () -> ()}> ({
    "func.return"() : () -> (
  }) : () -> ()
}) : () ->
func.func @unfinished() {
  scf.execute_region {
