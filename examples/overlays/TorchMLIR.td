// The syntax that Torch-MLIR's `torch` dialect leaves to C++. Load it beside `TorchOps.td`.
include "mlirs/Overlay.td"

// Nearly 800 generated ops share one parser.
def : ClassSyntax<"Torch_Op", TypesToTypesForm>;

def : Syntax<"torch.constant.int", "$value attr-dict">;

def : Syntax<"torch.prim.If", [{
  $condition `->` `(` type($results) `)` $thenRegion `else` $elseRegion attr-dict
}]>;

def : Syntax<"torch.bind_symbolic_shape", [{
  $operand `,` `[` $shape_symbols `]` `,` $shape_expressions attr-dict `:` qualified(type($operand))
}]>;

def : Syntax<"torch.initialize.global_slots", [{
  attr-dict ` ` `[` custom<zipped-list>("", $slotSymNames, "(", $initialValues, " : ", type($initialValues), ")") `]`
}]>;

// A copy's operand is the other kind of tensor, with the same shape and element type.
class Copy<string op, string from, string to> : Syntax<op,
  "$operand attr-dict `:` qualified(type($result)) custom<derived-from>(type($operand), ref(type($result)), " #
  "\"" # to # "${rest} => " # from # "${rest}\")">;
def : Copy<"torch.copy.to_tensor", "!torch.vtensor", "!torch.tensor">;
def : Copy<"torch.copy.to_vtensor", "!torch.tensor", "!torch.vtensor">;

foreach type = ["tensor", "vtensor", "list", "optional", "tuple", "union", "dict"] in
  def : IgnoreSpaces<"!torch." # type>;
