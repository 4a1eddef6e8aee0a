// A dialect whose syntax is all C++. `HandmadeSyntax.td` is its overlay.
include "mlir/IR/OpBase.td"

def Hand : Dialect { let name = "hand"; }

class HandType<string name, string keyword> : TypeDef<Hand, name> { let mnemonic = keyword; }
let hasCustomAssemblyFormat = 1 in {
  def Row : HandType<"Row", "row"> { let parameters = (ins "::hand::Layout":$layout); }
  def Pins : HandType<"Pins", "pins"> { let parameters = (ins "::hand::PinList":$pins); }
  def Box : HandType<"Box", "box"> { let parameters = (ins "::mlir::Type":$content); }
  def Label : AttrDef<Hand, "Label"> { let mnemonic = "label"; let parameters = (ins "::hand::Id":$id); }
  def Level : AttrDef<Hand, "Level"> { let mnemonic = "level"; let parameters = (ins "int":$value); }
}
def Span : HandType<"Span", "span"> {
  let parameters = (ins "int":$from, "int":$until);
  let assemblyFormat = "`<` custom<Range>($from, $until) `>`";
}

class HandOp<string name, list<Trait> traits = []> : Op<Hand, name, traits> { let hasCustomAssemblyFormat = 1; }
class CallLikeOp<string name> : HandOp<name>;

def MixOp : HandOp<"mix"> { let arguments = (ins AnyType:$a, AnyType:$b); let results = (outs AnyType); }
def DropOp : HandOp<"drop"> { let arguments = (ins AnyType:$a); }
def MakeOp : HandOp<"make"> { let results = (outs AnyType, AnyType); }
def ApplyOp : CallLikeOp<"apply"> { let arguments = (ins AnyType:$a); let results = (outs AnyType); }
def LiteralOp : HandOp<"literal"> { let arguments = (ins APIntAttr:$value); let results = (outs AnyType:$result); }
def PackOp : HandOp<"pack"> { let arguments = (ins Variadic<AnyType>:$items); let results = (outs Row:$row); }
def JoinOp : HandOp<"join"> { let arguments = (ins Variadic<AnyInteger>:$parts); let results = (outs AnyInteger:$all); }
def PickOp : HandOp<"pick"> { let arguments = (ins Row:$row, AnyInteger:$index); let results = (outs AnyType:$item); }
def WireUpOp : HandOp<"wire_up"> { let arguments = (ins StrArrayAttr:$names, Variadic<AnyType>:$values); }
def RoutineOp : HandOp<"routine", [IsolatedFromAbove, NoTerminator]> {
  let arguments = (ins StrAttr:$sym_name, TypeAttr:$function_type, OptionalAttr<DictArrayAttr>:$arg_attrs);
  let regions = (region AnyRegion:$code);
}
def ChipOp : HandOp<"chip", [IsolatedFromAbove, NoTerminator]> {
  let arguments = (ins TypeAttr:$pins, OptionalAttr<DictArrayAttr>:$pin_attrs);
  let regions = (region AnyRegion:$body);
}

def SliceOp : Op<Hand, "slice"> {
  let arguments = (ins OptionalAttr<I32Attr>:$low, OptionalAttr<I32Attr>:$high);
  let assemblyFormat = "(custom<Range>($low, $high)^)? attr-dict";
}
def NetOp : Op<Hand, "net"> {
  let arguments = (ins OptionalAttr<StrAttr>:$name, OptionalAttr<Label>:$label);
  let results = (outs I1);
  let assemblyFormat = "(`label` $label^)? `` custom<ImplicitSSAName>($name) attr-dict";
}
def ScopeOp : Op<Hand, "scope", [NoTerminator]> {
  let arguments = (ins StrAttr:$name);
  let results = (outs I1);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body custom<ImplicitSSAName>(attr-dict)";
}

// C++ reads `8` as 3, so the usual syntax would be a misreading.
def Log2 : IntProp<"int32_t"> { let parser = "return parseLog2($_parser, $_storage);"; }
def AlignOp : Op<Hand, "align"> { let arguments = (ins Log2:$to); let assemblyFormat = "$to attr-dict"; }
def AlignAllOp : Op<Hand, "align_all"> {
  let arguments = (ins ArrayProp<Log2>:$to);
  let assemblyFormat = "$to attr-dict";
}
