// Every directive of op, type and attribute formats.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Fmt : Dialect {
  let name = "fmt";
  let cppNamespace = "::fmt";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"Fast", 0, "fast">, I32EnumAttrCase<"Odd", 1, "two words">]> {
  let cppNamespace = "::fmt";
}
def Access : I32BitEnum<"Access", "access",
    [I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"read", 0>, I32BitEnumCaseBit<"write", 1>]> {
  let cppNamespace = "::fmt";
  let separator = ", ";
}
def Lanes : I32BitEnumAttr<"Lanes", "lanes",
    [I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"x", 0>, I32BitEnumAttrCaseBit<"y", 1>]> {
  let cppNamespace = "::fmt";
}
def AccessAttr : EnumAttr<Fmt, Access, "access"> { let assemblyFormat = "`<` $value `>`"; }

def Box : TypeDef<Fmt, "Box"> {
  let mnemonic = "box";
  let parameters = (ins AnyFloat:$element, DefaultValuedParameter<"unsigned", "8">:$align,
                        OptionalArrayRefParameter<"int64_t">:$shape);
  let assemblyFormat = "`<` $element (`,` `align` $align^)? (`[` $shape^ `]`)? `>`";
}
def Point : AttrDef<Fmt, "Point"> {
  let mnemonic = "point";
  let parameters = (ins "int":$x, "int":$y, OptionalParameter<"::mlir::StringAttr">:$label);
  let assemblyFormat = "`<` struct(params) `>`";
}

class FmtOp<string mnemonic, dag args, string format, dag rets = (outs), list<Trait> traits = []>
    : Op<Fmt, mnemonic, traits> {
  let arguments = args;
  let results = rets;
  let assemblyFormat = format;
}

def : FmtOp<"new", (ins), "attr-dict `:` type($box) `,` qualified(type($other))", (outs Box:$box, Box:$other)>;
def : FmtOp<"either", (ins Optional<I32>:$value), "(`some` $value^) : (`nothing`)? attr-dict">;
def : FmtOp<"clauses", (ins UnitAttr:$strict, OptionalAttr<Mode>:$mode, DefaultValuedAttr<I64Attr, "1">:$step),
            "oilist(`strict` $strict | `mode` $mode | `step` $step) attr-dict">;
def : FmtOp<"attributes", (ins AccessAttr:$access, Point:$at), "$access qualified($at) attr-dict-with-keyword">;
def : FmtOp<"properties", (ins I64Prop:$size, UnitProp:$pinned, DefaultValuedProp<StringProp, "\"\"">:$note),
            "$size (`pinned` $pinned^)? prop-dict attr-dict">;
def : FmtOp<"lanes", (ins Lanes:$a, Lanes:$b, Lanes:$c), "$a $b $c attr-dict">;
def : FmtOp<"call", (ins Variadic<AnyType>:$inputs), "`(` operands `)` attr-dict `:` functional-type(operands, results)",
            (outs Variadic<AnyType>)>;
def : FmtOp<"first", (ins AnyVectorOfNonZeroRank:$vector), "$vector attr-dict `:` type($vector)", (outs AnyType:$element),
            [TypesMatchWith<"the result is an element", "vector", "element",
                            "::llvm::cast<::mlir::VectorType>($_self).getElementType()">]>;

// The custom directives that need no C++.
def : FmtOp<"slice", (ins Variadic<Index>:$dynamic, DenseI64ArrayAttr:$fixed, DenseI64ArrayAttr:$grid),
            "custom<DynamicIndexList>($dynamic, $fixed) `of` custom<DimensionList>($grid) attr-dict">;
def : FmtOp<"global", (ins OptionalAttr<StrAttr>:$visibility, BoolAttr:$mutable, TypeAttr:$type, OptionalAttr<AnyAttr>:$value),
            [{ custom<SymbolVisibility>($visibility) custom<KeywordBool>($mutable, "\"var\"", "\"let\"")
               custom<TypeOrAttr>($type, $value) attr-dict }]>;
def : FmtOp<"negate", (ins AnyType:$input),
            "$input attr-dict `:` custom<SameOperandsAndResultType>(type($input), type($output))", (outs AnyType:$output)>;
def : FmtOp<"switch", (ins DenseI64ArrayAttr:$cases), "attr-dict custom<SwitchCases>($cases, $bodies)", (outs),
            [NoTerminator]> {
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
}
