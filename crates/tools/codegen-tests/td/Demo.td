// One of each kind of part, parameter and hook.

include "Costs.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/Properties.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Demo : Dialect { let name = "demo"; let cppNamespace = "::demo"; }

def Sized : TypeInterface<"HasSize"> {
  let cppNamespace = "::demo";
  let methods = [InterfaceMethod<"Its bytes, if it has a size.", "std::optional<int64_t>", "getSize">];
}

def Named : AttrInterface<"Named"> {
  let cppNamespace = "::demo";
  let methods = [InterfaceMethod<"What to call it.", "::llvm::StringRef", "getLabel">];
}

def Color : I32EnumAttr<"Color", "A color",
    [I32EnumAttrCase<"red", 1>, I32EnumAttrCase<"dark_green", 7, "dark-green">]> {
  let cppNamespace = "::demo";
}

def Side : I32Enum<"Side", "A side", [I32EnumCase<"Left", 0, "left">, I32EnumCase<"Right", 1, "right">]> {
  let cppNamespace = "::demo";
}
def SideAttr : EnumAttr<Demo, Side, "side">;

def Read : I32BitEnumAttrCaseBit<"Read", 0, "r">;
def Write : I32BitEnumAttrCaseBit<"Write", 1, "w">;
def Access : I32BitEnumAttr<"Access", "What is allowed", [
    I32BitEnumAttrCaseNone<"None", "none">, Read, Write, I32BitEnumAttrCaseBit<"Execute", 2, "x">,
    I32BitEnumAttrCaseGroup<"ReadWrite", [Read, Write], "rw">]> {
  let cppNamespace = "::demo";
  let genSpecializedAttr = 0;
  let printBitEnumPrimaryGroups = 1;
}
def AccessAttr : EnumAttr<Demo, Access, "access"> { let assemblyFormat = "`<` $value `>`"; }

def Demo_Buffer : TypeDef<Demo, "Buffer", [Sized]> {
  let mnemonic = "buffer";
  let parameters = (ins AnyFloat:$elementType, ArrayRefParameter<"int64_t">:$shape,
                        OptionalParameter<"std::optional<unsigned>">:$alignment);
  let assemblyFormat = "`<` $elementType `[` $shape `]` (`,` $alignment^)? `>`";
}

def Demo_Node : TypeDef<Demo, "Node", [NativeTypeTrait<"IsMutable">]> {
  let mnemonic = "node";
  let parameters = (ins StringRefParameter<>:$name);
  let hasCustomAssemblyFormat = 1;
}

def Demo_Tag : AttrDef<Demo, "Tag", [Named]> {
  let mnemonic = "tag";
  let parameters = (ins "::mlir::StringAttr":$text, DefaultValuedParameter<"bool", "false">:$isLoud,
                        OptionalParameter<"SideAttr">:$side, OptionalParameter<"::mlir::Attribute">:$extra);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Demo_Percent : AttrDef<Demo, "Percent"> {
  let mnemonic = "percent";
  let parameters = (ins "uint8_t":$value);
  let assemblyFormat = "`<` custom<Tenths>($value) `>`";
  let genVerifyDecl = 1;
}

def Demo_SourceOp : Op<Demo, "source"> { let results = (outs AnyType:$value); }

def Demo_AddOp : Op<Demo, "add", [SameOperandsAndResultType, DeclareOpInterfaceMethods<Cost>]> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs, OptionalAttr<Arith_FastMathAttr>:$fastmath);
  let results = (outs AnyType:$sum);
  let assemblyFormat = "custom<Plus>($lhs, $rhs) attr-dict `:` type($sum)";
}

def Demo_PackOp : Op<Demo, "pack", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$items);
  let results = (outs AnyTuple:$tuple);
}

def Demo_GroupsOp : Op<Demo, "groups", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
  let arguments = (ins Optional<AnyType>:$maybe, Variadic<AnyType>:$many, AnyType:$one,
                       VariadicOfVariadic<AnyType, "list_sizes">:$lists, DenseI32ArrayAttr:$list_sizes);
  let results = (outs Variadic<AnyType>:$outputs, Optional<AnyType>:$token, AnyType:$status);
}

def Demo_SettingsOp : Op<Demo, "settings"> {
  let arguments = (ins
    I8Attr:$small, UI64Attr:$large, I1Attr:$bit, StrAttr:$label, FlatSymbolRefAttr:$target, TypeAttr:$type,
    DenseI32ArrayAttr:$narrow, DenseI64ArrayAttr:$wide, ArrayAttr:$items, Color:$color, SideAttr:$side, Demo_Tag:$tag,
    I32Prop:$native, UnitAttr:$flag, UnitProp:$nativeFlag, OptionalAttr<IndexAttr>:$limit,
    DefaultValuedAttr<BoolAttr, "true">:$enabled, DefaultValuedOptionalAttr<AccessAttr, "Access::Read">:$access);
}

def Demo_ScopeOp : Op<Demo, "scope"> {
  let regions = (region AnyRegion:$main, VariadicRegion<AnyRegion>:$others);
  let hasRegionVerifier = 1;
}

def Demo_JumpOp : Op<Demo, "jump", [Terminator]> {
  let successors = (successor AnySuccessor:$fallback, VariadicSuccessor<AnySuccessor>:$cases);
}
