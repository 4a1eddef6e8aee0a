// The quant dialect, its types, and the constraints that others use.

#ifndef QUANT_BASE
#define QUANT_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Quant_Dialect : Dialect {
  let name = "quant";
  let cppNamespace = "::mlir::quant";
  let summary = "Integers that stand for real numbers";
  let useDefaultTypePrinterParser = 1;
}

class Quant_Type<string name, string keyword, dag parts> : TypeDef<Quant_Dialect, name> {
  let mnemonic = keyword;
  let parameters = parts;
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

defvar Quant_Storage = (ins "bool":$isSigned, "Type":$storageType, "int64_t":$storageTypeMin, "int64_t":$storageTypeMax);

def Quant_AnyType
    : Quant_Type<"AnyQuantized", "any", !con(Quant_Storage, (ins OptionalParameter<"Type">:$expressedType))> {
  let summary = "quantized type with no known mapping";
  let description = "Written `!quant.any<i8<-8:7>:f32>`. The range and the expressed type may be left out.";
}

def Quant_CalibratedType : Quant_Type<"CalibratedQuantized", "calibrated",
    (ins "Type":$expressedType, APFloatParameter<"">:$min, APFloatParameter<"">:$max)> {
  let summary = "quantized type with an observed range";
  let description = "Written `!quant.calibrated<f32<-0.5:1.5>>`. Its storage is not chosen yet.";
}

def Quant_UniformType : Quant_Type<"Uniform", "uniform", !con(Quant_Storage, (ins
    "Type":$expressedType, ArrayRefParameter<"int64_t">:$scaleBits, ArrayRefParameter<"int64_t">:$zeroPoints,
    ArrayRefParameter<"int64_t">:$quantizedDimensions, ArrayRefParameter<"int64_t">:$blockSizes,
    ArrayRefParameter<"int64_t">:$scaleShape))> {
  let summary = "uniform quantized type";
  let description = [{
    A stored `q` stands for `(q - zeroPoint) * scale`. There is one such pair for the tensor, as in
    `!quant.uniform<i8:f32, 0.5:3>`; or one for each index along an axis, `!quant.uniform<i8:f32:1, {0.5, 0.25:3}>`; or
    one for each block, `!quant.uniform<i8:f32:{0:1, 1:2}, {{0.5, 1.0}, {2.0, 4.0}}>`.
  }];
}

def quant_QuantizedType
    : Type<Or<[Quant_UniformType.predicate, Quant_AnyType.predicate, Quant_CalibratedType.predicate]>, "quantized type">;
def quant_IntegerOrQuantizedType
    : AnyTypeOf<[AnySignlessInteger, quant_QuantizedType], "signless integer or quantized type">;
def quant_ScalarType
    : AnyTypeOf<[quant_IntegerOrQuantizedType, AnyFloat], "signless integer, float, or quantized scalar">;

class quant_ScalarOrTensorOf<Type element>
    : AnyTypeOf<[element, TensorOf<[element]>], "scalar or tensor of " # element.summary>;

def quant_FloatScalarOrTensor : quant_ScalarOrTensorOf<AnyFloat>;
def quant_IntegerScalarOrTensor : quant_ScalarOrTensorOf<AnySignlessInteger>;
def quant_QuantizedScalarOrTensor : quant_ScalarOrTensorOf<quant_QuantizedType>;
def quant_IntegerOrQuantizedScalarOrTensor : quant_ScalarOrTensorOf<quant_IntegerOrQuantizedType>;

class Quant_CastIs<Type from, Type to = from> : And<[TypeIsPred<"input", from>, TypeIsPred<"result", to>]>;

def quant_SameScalarOrTensorShape : PredOpTrait<"input and result are both scalars or both tensors with matching shape",
    Or<[Quant_CastIs<quant_ScalarType>, Quant_CastIs<AnyUnrankedTensor>,
        And<[Quant_CastIs<AnyRankedTensor>, AllShapesMatch<["input", "result"]>.predicate]>]>>;

def quant_IntegerAndQuantizedCombination : PredOpTrait<"input must be integer and result must be quantized, or vice versa",
    Or<[Quant_CastIs<quant_IntegerScalarOrTensor, quant_QuantizedScalarOrTensor>,
        Quant_CastIs<quant_QuantizedScalarOrTensor, quant_IntegerScalarOrTensor>]>>;

#endif // QUANT_BASE
