include "mlirs/Overlay.td"

def : ClassSyntax<"HandOp", TypesToTypesForm>;
def : ClassSyntax<"CallLikeOp", FunctionalTypeForm>;
def : FunctionSyntax<"hand.routine", "code">;
def : Directive<"Range", ["low", "high"], "`from` $low `to` $high"> { let dialect = "hand"; }
def : IgnoreSpaces<"!hand.row">;
def : Syntax<"!hand.box", "`<` $content `>`">;
def : Syntax<"#hand.level", "`<` $value `>`">;
def : Syntax<"hand.align", "$to attr-dict">;

def : Syntax<"hand.literal", "$value attr-dict custom<derived-from>(type($result), ref($value))">;
def : Syntax<"hand.pack", [{
  $items attr-dict `:` custom<one-type>(type($items))
  custom<derived-from>(type($row), ref(type($items)), "${t} => !hand.row<${count t}, ${t}>")
}]>;
def : Syntax<"hand.join", [{
  $parts attr-dict `:` type($parts) custom<derived-from>(type($all), ref(type($parts)), "i${w} => i${sum w}")
}]>;
def : Directive<"OfRow", ["target", "row", "rule"], "custom<derived-from>($target, ref($row), $rule)">;
def : Syntax<"hand.pick", [{
  $row `[` $index `]` attr-dict `:` type($row)
  custom<OfRow>(type($index), type($row), "!hand.row<${n}, ${t}> => i${log2 n}")
  custom<OfRow>(type($item), ref(type($row)), "!hand.row<${n}, ${t}> => ${t}")
}]>;
def : Syntax<"hand.wire_up", [{
  `(` custom<zipped-list>(", ", $names, " = ", $values, " : ", type($values)) `)` attr-dict
}]>;
def : Syntax<"hand.chip", [{
  custom<port-list>($pins, $pin_attrs, "!hand.pins", "in", "i", "${type}", "both", "io", "!hand.box<${type}>", "out", "o", "")
  attr-dict-with-keyword ($body^)?
}]>;
