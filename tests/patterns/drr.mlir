// RUN: --load-dialect=Net.td --apply-patterns=file=drr.td
// RUN: --load-dialect=drr.td --canonicalize

func.func @nested(%x: i8) -> i8 {
  %0 = net.not %x : i8
  %1 = net.not %0 : i8
  return %1 : i8
}

func.func @either_goes_back_for_a_constraint(%x: i8, %y: i8) -> (i8, i8) {
  %shared = net.not %x : i8
  %own = net.not %y : i8
  %0 = net.xor %shared, %own : i8
  return %0, %shared : i8, i8
}

func.func @attributes(%x: i8) -> (i8, i8, i8) {
  %0 = net.delay %x {ticks = 2} : i8
  %same = net.delay %0 {ticks = 3} : i8
  %other = net.delay %0 {ticks = 3, clock = "fast"} : i8
  %none = net.delay %0 {ticks = -2} : i8
  return %same, %other, %none : i8, i8, i8
}

func.func @results(%x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %sum, %carry = net.half_add %x, %y : i8
  %0 = net.not %sum : i8
  %1 = net.not %carry : i8
  %2:2 = net.half_add %x, %x : i8
  return %0, %1, %2#0, %2#1 : i8, i8, i8, i8
}

func.func @types(%bit: i1, %byte: i8) -> (i1, i8) {
  %0 = net.nand %bit, %bit : i1
  %1 = net.nand %byte, %byte : i8
  return %0, %1 : i1, i8
}

func.func @segments(%x: i8, %y: i8, %on: i1) {
  net.drive(%x, %x) if %on
  net.drive(%x, %x)
  net.drive(%x, %y)
  net.drive() if %on
  return
}
