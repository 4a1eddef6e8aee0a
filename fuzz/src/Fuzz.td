// Each macro picks one place for `snippet`, which the target defines before this text.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Fuzz : Dialect {
  let name = "f";
  let cppNamespace = "::f";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"Fast", 0, "fast">, I32EnumAttrCase<"Slow", 1, "slow">]> {
  let cppNamespace = "::f";
}

class FuzzOp<dag args, dag rets, string format, list<Trait> traits = []> : Op<Fuzz, "op", traits> {
  let arguments = args;
  let results = rets;
  let assemblyFormat = format;
}

defvar fields = (ins "::mlir::Type":$a, DefaultValuedParameter<"unsigned", "8">:$b,
                     OptionalArrayRefParameter<"int64_t">:$c, OptionalParameter<"::mlir::StringAttr">:$d);

#ifdef OPERANDS
def : FuzzOp<(ins I32:$a, Optional<AnyType>:$b, Variadic<AnyType>:$c), (outs Variadic<AnyType>:$r), snippet,
             [AttrSizedOperandSegments]>;
#endif
#ifdef ATTRIBUTES
def : FuzzOp<(ins UnitAttr:$a, OptionalAttr<Mode>:$b, DefaultValuedAttr<I64Attr, "1">:$c, OptionalAttr<AnyAttr>:$d),
             (outs), snippet>;
#endif
#ifdef NATIVE
def : FuzzOp<(ins I64Prop:$a, UnitProp:$b, OptionalProp<StringProp>:$c, IntArrayProp<I32Prop>:$d), (outs), snippet>;
#endif
#ifdef REGIONS
def : FuzzOp<(ins), (outs), snippet, [NoTerminator]> {
  let regions = (region AnyRegion:$a, VariadicRegion<AnyRegion>:$b);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$c);
}
#endif
#ifdef TYPE
let mnemonic = "t", parameters = fields, assemblyFormat = snippet in def T : TypeDef<Fuzz, "T">;
#endif
#ifdef ATTRIBUTE
let mnemonic = "a", parameters = fields, assemblyFormat = snippet in def A : AttrDef<Fuzz, "A">;
#endif

#ifdef TYPE_PREDICATE
def : FuzzOp<(ins Type<CPred<snippet>, "it">:$a), (outs), "$a attr-dict `:` type($a)">;
#endif
#ifdef ATTRIBUTE_PREDICATE
def : FuzzOp<(ins Attr<CPred<snippet>, "it">:$a), (outs), "$a attr-dict">;
#endif
#ifdef OP_PREDICATE
def : FuzzOp<(ins AnyType:$a, Variadic<AnyType>:$b, OptionalAttr<I64Attr>:$c), (outs AnyType:$r),
             "`(` operands `)` attr-dict `:` functional-type(operands, results)", [PredOpTrait<"it", CPred<snippet>>]>;
#endif
#ifdef TRANSFORM
def : FuzzOp<(ins AnyType:$a), (outs AnyType:$r), "$a attr-dict `:` type($a)", [TypesMatchWith<"it", "a", "r", snippet>]>;
#endif
#ifdef BUILDER
def Built : Type<CPred<"true">, "it">, BuildableType<snippet>;
def : FuzzOp<(ins), (outs Built:$r), "attr-dict">;
#endif
#ifdef DEFAULT
def : FuzzOp<(ins DefaultValuedAttr<I64Attr, snippet>:$a), (outs), "(`of` $a^)? attr-dict">;
#endif
