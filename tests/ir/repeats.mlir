// RUN: --allow-unregistered-dialect
// RUN: --allow-unregistered-dialect --mlir-print-op-generic | --allow-unregistered-dialect
// Lines that differ only in their names are read and written through one stencil. Each must still mean what it says.

func.func @operands(%a: i32, %b: i32, %wide: i64, %m: memref<?xi32>, %i: index) {
  %0 = arith.subi %a, %a : i32
  %1 = arith.subi %a, %b : i32
  %2 = arith.subi %b, %a : i32
  %3 = arith.subi %b, %b : i32
  %4 = arith.subi %wide, %wide : i64
  %a_long_name = arith.subi %1, %2 : i32
  %007 = arith.subi %a_long_name, %3 : i32
  %7 = arith.subi %007, %a_long_name : i32
  %pair:2 = "test.pair"() : () -> (i32, i32)
  %x, %y = "test.pair"() : () -> (i32, i32)
  %8 = arith.subi %pair#1, %pair#0 : i32
  %9 = arith.subi %pair#0, %pair#1 : i32
  %10 = arith.subi %y#0, %pair#1 : i32
  %11 = arith.subi %7, %007 : i32
  memref.store %8, %m[%i] : memref<?xi32>
  memref.store %9, %m[%i] : memref<?xi32>
  memref.store %10, %m[%i] : memref<?xi32>
  return
}

// A name in a string is text.
func.func @strings(%a: i1, %b: i1) {
  cf.assert %a, "%a"
  cf.assert %b, "%a"
  cf.assert %a, "%b"
  cf.assert %b, "%b"
  cf.assert %a, "^a loc(x)"
  cf.assert %b, "^b loc(y)"
  cf.assert %b, "^c loc(z)"
  return
}

// An op may go on past the end of a line that another op ended at.
func.func @next_line(%a: i32, %b: i32) {
  "test.region"() ({
    scf.for %i = %a to %b step %a : i32 {
      scf.yield
    }
    scf.for %i = %a to %b step %a : i32 {
      scf.yield
      {late}
    }
    %0 = arith.constant 1
    %1 = arith.constant 1
    %2 = arith.constant 1
      : i8
    "test.end"() : () -> ()
  }) : () -> ()
  return
}

// The order of operands in the text is not their order in the op, and a use may come before its definition.
func.func @branches(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^bb1(%a : i32), ^bb900(%b : i32)
^bb1(%0: i32):
  cf.cond_br %c, ^bb900(%0 : i32), ^bb900(%0 : i32)
^bb01(%1: i32):
  cf.cond_br %c, ^bb1(%late : i32), ^bb01(%1 : i32)
^bb900(%late: i32):
  cf.cond_br %c, ^bb01(%b : i32), ^end(%late : i32)
^end(%2: i32):
  return %2 : i32
}

// The short name depends on the op around it.
func.func @prefixes() {
  call @prefixes() : () -> ()
  call @prefixes() : () -> ()
  scf.execute_region {
    func.call @prefixes() : () -> ()
    func.call @prefixes() : () -> ()
    scf.yield
  }
  return
}

// Long types start alike, and are told apart by their ends.
func.func private @long(
  !llvm.struct<(i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i8)>,
  !llvm.struct<(i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i8)>,
  !llvm.struct<(i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i1)>,
  !llvm.struct<(i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i8)>)
