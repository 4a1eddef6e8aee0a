// Ops whose only purpose is to have constraints.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Checked_Dialect : Dialect {
  let name = "c";
  let cppNamespace = "::checked";
  let useDefaultTypePrinterParser = 0;
}

class Checked_Op<string mnemonic, list<Trait> traits = []> : Op<Checked_Dialect, mnemonic, traits>;

def Handle : TypeInterface<"HandleInterface"> { let cppNamespace = "::checked"; }
def Attached : TypeInterface<"AttachedInterface"> { let cppNamespace = "::checked"; }

def Checked_List : TypeDef<Checked_Dialect, "List", [Handle]> {
  let mnemonic = "list";
  let parameters = (ins AnyTypeOf<[I32, F32]>:$elementType, "unsigned":$length);
  let assemblyFormat = "`<` $elementType `,` $length `>`";
  let extraClassDeclaration = [{
    bool isShort() const { return getLength() < 4; }
  }];
}

def Checked_Text : TypeDef<Checked_Dialect, "Text"> {
  let mnemonic = "text";
  let parameters = (ins "::mlir::Type":$elementType);
  let hasCustomAssemblyFormat = 1;
}

def Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"Slow", 1, "slow">, I32EnumAttrCase<"Fast", 4, "fast">]> {
  let cppNamespace = "::checked";
}

// Counts and groups.

def Checked_PairOp : Checked_Op<"pair"> {
  let arguments = (ins AnyType:$first, AnyType:$second);
  let results = (outs AnyType:$result);
}
def Checked_SegmentsOp : Checked_Op<"segments", [AttrSizedOperandSegments]> {
  let arguments = (ins I32:$single, Optional<F32>:$optional, Variadic<Index>:$many);
}
def Checked_HalvesOp : Checked_Op<"halves", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<AnyType>:$left, Variadic<AnyType>:$right);
}
def Checked_ListsOp : Checked_Op<"lists"> {
  let arguments = (ins VariadicOfVariadic<I32, "sizes">:$lists, DenseI32ArrayAttr:$sizes);
}

// Constraints on parts.

def Checked_TypesOp : Checked_Op<"types"> {
  let results = (outs
    Optional<AnyTypeOf<[VectorOfLengthAndType<[4], [F32]>, StaticShapeTensorOf<[I1]>, NestedTupleOf<[I8]>,
                        StridedMemRefOf<[F16]>]>>:$result);
}
def Checked_AttributesOp : Checked_Op<"attributes"> {
  let arguments = (ins
    ConfinedAttr<I32Attr, [IntMinValue<2>, IntPowerOf2]>:$size,
    OptionalAttr<ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>>:$order,
    OptionalAttr<StrArrayAttr>:$names,
    DefaultValuedAttr<Mode, "Mode::Fast">:$mode);
}
def Checked_PropertyOp : Checked_Op<"property"> {
  let arguments = (ins ConfinedProp<I64Prop, CPred<"$_self > 0">, "positive">:$count);
}
def Checked_ShortOp : Checked_Op<"short"> {
  let results = (outs
    Type<CPred<"::llvm::isa<ListType>($_self) && ::llvm::cast<ListType>($_self).isShort()">, "short list">:$result);
}
def Checked_HandleOp : Checked_Op<"handle"> { let results = (outs Handle:$result); }
def Checked_AttachedOp : Checked_Op<"attached"> { let results = (outs Attached:$result); }
def Checked_TokenOp : Checked_Op<"token"> {
  let results = (outs DialectType<Checked_Dialect, CPred<"::llvm::isa<::checked::TokenType>($_self)">, "token">:$result);
}
def Checked_UnknownOp : Checked_Op<"unknown"> {
  let results = (outs
    Type<And<[CPred<"::llvm::isa<::mlir::VectorType>($_self)">, Neg<CPred<"isBad($_self)">>]>, "good vector">:$result);
}
def Checked_RegionOp : Checked_Op<"region", [NoTerminator, NoRegionArguments]> {
  let regions = (region SizedRegion<1>:$body);
}

// Predicate traits.

def Checked_SelectOp : Checked_Op<"select", [
    AllTypesMatch<["value", "result"]>,
    OptionalTypesMatchWith<"the mask has the value's shape", "value", "mask",
      "::llvm::cast<::mlir::ShapedType>($_self).clone(::mlir::IntegerType::get($_self.getContext(), 1))">]> {
  let arguments = (ins AnyShaped:$value, Optional<AnyShaped>:$mask);
  let results = (outs AnyShaped:$result);
}
def Checked_WrapOp : Checked_Op<"wrap", [TypesMatchWith<"it wraps", "value", "result", "TextType::get($_self)">]> {
  let arguments = (ins AnyType:$value);
  let results = (outs Checked_Text:$result);
}
def Checked_SliceOp : Checked_Op<"slice", [
    PredOpTrait<"the position is within the source", CPred<[{
      [&] {
        auto shape = getSourceType().getShape();
        if (shape.empty()) return getPosition() == 0;
        return getPosition() < shape.back();
      }()
    }]>>]> {
  let arguments = (ins AnyVectorOfAnyRank:$source, I64Attr:$position);
  let extraClassDeclaration = [{
    ::mlir::VectorType getSourceType() { return ::llvm::cast<::mlir::VectorType>(getSource().getType()); }
  }];
}

// Native traits.

class Checked_TraitOp<string mnemonic, Trait trait> : Checked_Op<mnemonic, [trait]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
}
def Checked_SameTypeOp : Checked_TraitOp<"same_type", SameOperandsAndResultType>;
def Checked_SameShapeOp : Checked_TraitOp<"same_shape", SameOperandsAndResultShape>;
def Checked_SameElementOp : Checked_TraitOp<"same_element", SameOperandsAndResultElementType>;
def Checked_SameRankOp : Checked_TraitOp<"same_rank", SameOperandsAndResultRank>;
def Checked_ElementwiseOp : Checked_TraitOp<"elementwise", Elementwise>;
def Checked_BroadcastOp : Checked_TraitOp<"broadcast", ResultsBroadcastableShape>;
def Checked_NegateOp : Checked_Op<"negate", [SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
}
def Checked_LoopOp : Checked_Op<"loop", [SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = (region AnyRegion:$body);
}
def Checked_YieldOp : Checked_Op<"yield", [Terminator, HasParent<"LoopOp">]>;
def Checked_StopOp : Checked_Op<"stop", [Terminator]>;
