// RUN: --verify-roundtrip

pdl.pattern @everything : benefit(3) {
  %type = type
  %fixed = types : [i1, f32]
  %x = operand : %type
  %rest = operands : %fixed
  %level = attribute : %type
  %source = operation -> (%type : !pdl.type)
  %first = result 0 of %source
  %all = results of %source
  %root = operation "toy.use"(%x, %first, %rest : !pdl.value, !pdl.value, !pdl.range<value>) {"level" = %level}
  %found = apply_native_constraint "find"(%root, %all : !pdl.operation, !pdl.range<value>) : !pdl.attribute
  rewrite %root {
    %none = range : !pdl.range<type>
    %values = range %x, %rest : !pdl.value, !pdl.range<value>
    %ten = attribute = 10 : i8
    %new = operation "toy.new"(%values : !pdl.range<value>) {"a" = %ten, "b" = %found} -> (%none : !pdl.range<type>)
    %group = results 0 of %new -> !pdl.range<value>
    apply_native_rewrite "log"(%new : !pdl.operation)
    replace %root with (%group : !pdl.range<value>)
    erase %source
  }
}

pdl.pattern : benefit(0) {
  %x = operand
  %root = operation(%x : !pdl.value)
  rewrite %root with "external"(%x : !pdl.value)
}
