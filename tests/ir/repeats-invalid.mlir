// RUN: --split-input-file --verify-diagnostics
// An op is refused although one that is nearly the same has just been accepted.

func.func @type(%a: i32, %b: i32, %c: i64) {
  // expected-note @-1 {{prior use here}}
  %0 = arith.subi %a, %b : i32
  %1 = arith.subi %b, %a : i32
  %2 = arith.subi %a, %c : i32
  %3 = arith.subi %a, %b : i32
  return
  // expected-error @-3 {{use of value '%c' expects different type}}
}

// -----

func.func @results(%a: i32, %b: i32) {
  %0:2 = arith.mulsi_extended %a, %b : i32
  %1:2 = arith.mulsi_extended %b, %a : i32
  %2 = arith.mulsi_extended %a, %b : i32
  %3:2 = arith.mulsi_extended %a, %b : i32
  return
  // expected-error @-3 {{operation defines 2 results but was provided 1 to bind}}
}

// -----

func.func @successor(%a: i32) {
  cf.br ^bb1(%a : i32)
^bb1(%0: i32):
  // expected-error @below {{type mismatch for bb argument #0 of successor #0}}
  cf.br ^bb2(%a : i32)
^bb2(%1: i64):
  return
}

// -----

func.func @parent() {
  scf.execute_region {
    scf.yield
  }
  // expected-error @below {{expects parent op}}
  scf.yield
}

// -----

func.func @yielded(%c: i1, %a: i32, %b: i64) {
  %0 = scf.if %c -> i32 {
    scf.yield %a : i32
  } else {
    scf.yield %a : i32
  }
  // expected-error @+2 {{along control flow edge}}
  // expected-note @+3 {{region branch point}}
  %1 = scf.if %c -> i32 {
    scf.yield %a : i32
  } else { scf.yield %b : i64 }
  return
}

// -----

func.func private @callee()
func.func @outer() {
  call @callee() : () -> ()
  return
}
module {
  func.func @inner() {
    // expected-error @below {{'callee' does not reference a valid function}}
    call @callee() : () -> ()
    return
  }
}

// -----

// expected-error @below {{unbalanced '(' character in pretty dialect name}}
func.func private @long(!llvm.struct<(i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i8>)
