// The type constraints and traits that stablehlo and chlo share.

#ifndef STABLEHLO_DIALECT_BASE
#define STABLEHLO_DIALECT_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

//--- Elements.

defvar HLO_Widths = [2, 4, 8, 16, 32, 64];

def HLO_Pred : TypeAlias<I1, "bool">;
def HLO_SInt : SignlessIntOfWidths<HLO_Widths>;
def HLO_UInt : UnsignedIntOfWidths<HLO_Widths>;
def HLO_Int : AnyTypeOf<[HLO_SInt, HLO_UInt], "2/4/8/16/32/64-bit integer">;
def HLO_Float : AnyTypeOf<[F32, F64, F16, BF16, F4E2M1FN, F6E2M3FN, F6E3M2FN, F8E3M4, F8E4M3, F8E4M3FN, F8E4M3FNUZ,
                           F8E4M3B11FNUZ, F8E5M2, F8E5M2FNUZ, F8E8M0FNU], "4/6/8/16/32/64-bit float">;
def HLO_Float32Or64 : AnyTypeOf<[F32, F64], "32/64-bit float">;
def HLO_Complex : Complex<HLO_Float32Or64>;
def HLO_QuantizedInt : Type<CPred<"::mlir::stablehlo::isPerTensorQuantized($_self)">, "per-tensor integer quantized">;
def HLO_PerAxisQuantizedInt : Type<CPred<"::mlir::stablehlo::isPerAxisQuantized($_self)">, "per-axis integer quantized">;

defvar HLO_Plain = [HLO_Float, HLO_Pred, HLO_Int, HLO_Complex];
defvar HLO_Quantized = [HLO_QuantizedInt, HLO_PerAxisQuantizedInt];

//--- Tensors, and what else a value can be.

def HLO_FitsScales : CPred<"::mlir::stablehlo::fitsItsScales($_self)">;

def HLO_Tensor : RankedTensorOf<HLO_Plain # [HLO_QuantizedInt]>;
def HLO_TensorOrPerAxisQuantizedTensor : RankedTensorOf<HLO_Plain # HLO_Quantized, [HLO_FitsScales]>;
def HLO_NonQuantizedTensor : RankedTensorOf<HLO_Plain>;
def HLO_AnyTensor : TensorOf<HLO_Plain # HLO_Quantized, [HLO_FitsScales]>;
def HLO_PredTensor : RankedTensorOf<[HLO_Pred]>;
def HLO_IntTensor : RankedTensorOf<[HLO_Int]>;
def HLO_PredOrIntTensor : RankedTensorOf<[HLO_Pred, HLO_Int]>;
def HLO_FpTensor : RankedTensorOf<[HLO_Float]>;
def HLO_Fp32Or64Tensor : RankedTensorOf<[HLO_Float32Or64]>;
def HLO_ComplexTensor : RankedTensorOf<[HLO_Complex]>;
def HLO_FpOrComplexTensor : RankedTensorOf<[HLO_Float, HLO_Complex]>;
def HLO_FpOrQuantizedIntTensor : RankedTensorOf<[HLO_Float, HLO_QuantizedInt]>;
def HLO_FpComplexOrQuantizedIntTensor : RankedTensorOf<[HLO_Float, HLO_Complex, HLO_QuantizedInt]>;
def HLO_IntFpOrComplexOrQuantizedIntTensor : RankedTensorOf<[HLO_Int, HLO_Float, HLO_Complex, HLO_QuantizedInt]>;
def HLO_QuantizedIntTensor : RankedTensorOf<HLO_Quantized, [HLO_FitsScales]>;
def HLO_ScalarIntTensor : 0DTensorOf<[HLO_Int]>;
def HLO_StaticShapeTensor : RankedTensorOf<HLO_Plain # HLO_Quantized, [HasStaticShapePred, HLO_FitsScales],
                                           "statically shaped tensor">;
def HLO_StaticShapeOrBoundedDimTensor
    : RankedTensorOf<HLO_Plain # HLO_Quantized, [CPred<"::mlir::stablehlo::isStaticOrOnceBounded($_self)">, HLO_FitsScales],
                     "statically shaped or single bounded dimension tensor">;

// A list of sizes or indices that is known only at run time.
def HLO_DimensionTensor : 1DTensorOf<[Index, HLO_Int]>;
def HLO_StaticDimensionTensor
    : RankedTensorOf<[Index, HLO_Int], [HasStaticShapePred, HasAnyRankOfPred<[1]>],
                     "statically shaped 1-dimensional tensor">;

def HLO_Token : Type<CPred<"::mlir::stablehlo::isToken($_self)">, "token">;
def HLO_Buffer : MemRefOf<HLO_Plain>;
def HLO_Tuple : NestedTupleOf<[HLO_TensorOrPerAxisQuantizedTensor, HLO_Token, HLO_Buffer]>;
def HLO_TensorOrToken : AnyTypeOf<[HLO_Tensor, HLO_Token]>;
def HLO_TensorOrTokenOrBuffer : AnyTypeOf<[HLO_TensorOrPerAxisQuantizedTensor, HLO_Token, HLO_Buffer]>;
def HLO_TensorOrTokenOrTuple : AnyTypeOf<[HLO_TensorOrPerAxisQuantizedTensor, HLO_Token, HLO_Buffer, HLO_Tuple]>;

//--- Traits.

// No effect. Sizes that turn out wrong at run time are undefined, so the op is hoisted only if all are static.
def HLO_Pure : TraitList<[NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>]>;

// The same for an op whose regions may have effects.
def HLO_PureIfRegionsAre : TraitList<[RecursiveMemoryEffects, DeclareOpInterfaceMethods<ConditionallySpeculatable>]>;

def HLO_InfersType : DeclareOpInterfaceMethods<InferTypeOpInterface>;

//--- For writing definitions.

// An enum whose cases count up from `first`.
class HLO_Enum<string name, string summary, list<string> names, string space, int first = 0>
    : I32EnumAttr<name, summary, !foreach(at, !range(names), I32EnumAttrCase<names[at], !add(first, at)>)> {
  let genSpecializedAttr = 0;
  let cppNamespace = space;
}

defvar HLO_Directions = ["EQ", "NE", "GE", "GT", "LE", "LT"];
defvar HLO_Orders = ["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"];
defvar HLO_Precisions = ["DEFAULT", "HIGH", "HIGHEST"];

def HLO_Dims : ArrayRefParameter<"int64_t">;

// A description whose example is one op on the values in `given`.
class HLO_Description<string words, string given, string example> {
  string text = words # "\n\n```mlir\n// Given " # given # "\n%result = " # example # "\n```";
}

class HLO_Op<Dialect dialect, string mnemonic, string doc, list<Trait> traits> : Op<dialect, mnemonic, traits> {
  let summary = doc;
  // How most formats end.
  string signature = " attr-dict `:` functional-type(operands, results)";
}

#endif // STABLEHLO_DIALECT_BASE
