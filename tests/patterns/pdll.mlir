// RUN: --load-dialect=Net.td --apply-patterns=file=pdll.pdll

func.func @function(%x: i1) -> i1 {
  %0 = net.not %x : i1
  %1 = net.and %0, %x : i1
  return %1 : i1
}

func.func @two_roots(%a: i8, %b: i8) -> (i8, i8, i8) {
  %0 = net.xor %a, %b : i8
  %1 = net.and %b, %a : i8
  %2 = net.and %a, %b : i8
  return %0, %1, %2 : i8, i8, i8
}

func.func @negated_code(%a: i1, %b: i1) -> (i1, i1) {
  %0 = net.nand %a, %b : i1
  %1 = net.nand %b, %b : i1
  return %0, %1 : i1, i1
}

func.func @type_of_the_replaced_op(%x: i8) -> i16 {
  %0 = net.resize %x : i8 to i64
  %1 = net.resize %0 : i64 to i16
  return %1 : i16
}

func.func @segments(%x: i8, %on: i1) {
  %true = arith.constant true
  net.drive(%x, %x) if %true
  net.drive(%x) if %on
  return
}
