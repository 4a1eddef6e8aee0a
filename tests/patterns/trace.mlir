// RUN: --load-dialect=Net.td '--apply-patterns=file=drr.td trace'

func.func @f(%x: i8, %y: i8) -> i8 {
  %0 = net.nand %x, %x : i8
  %1 = net.delay %0 {ticks = 0} : i8
  %2 = net.not %1 : i8
  return %2 : i8
}
