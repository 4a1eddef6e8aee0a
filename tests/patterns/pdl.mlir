// RUN: --load-dialect=Net.td --apply-patterns=file=pdl.mlir

pdl.pattern @carry_of_self : benefit(1) {
  %types = types
  %x = operand
  %half = operation "net.half_add"(%x, %x : !pdl.value, !pdl.value) -> (%types : !pdl.range<type>)
  %carry = results 1 of %half -> !pdl.value
  %byte = types : [i8]
  %ticks = attribute
  %root = operation "net.delay"(%carry : !pdl.value) {"ticks" = %ticks} -> (%byte : !pdl.range<type>)
  rewrite %root {
    %clock = attribute = "slow"
    %new = operation "net.delay"(%x : !pdl.value) {"ticks" = %ticks, "clock" = %clock}
    replace %root with %new
  }
}

func.func @group(%x: i8) -> (i8, i8) {
  %sum, %carry = net.half_add %x, %x : i8
  %0 = net.delay %sum {ticks = 1} : i8
  %1 = net.delay %carry {ticks = 2} : i8
  return %0, %1 : i8, i8
}
