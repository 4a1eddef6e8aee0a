// The types of the tosa dialect, and the constraints on its operands and attributes.

#ifndef TOSA_TYPES_BASE
#define TOSA_TYPES_BASE

include "mlir/Dialect/Tosa/IR/TosaOpBase.td"

def Tosa_MXInt8 : TypeDef<Tosa_Dialect, "MxInt8"> {
  let mnemonic = "mxint8";
  let summary = "INT8 type as defined by OCP-MX";
  let description = "A signed byte that counts 64ths.";
}

def Tosa_Shape : TypeDef<Tosa_Dialect, "Shape"> {
  let mnemonic = "shape";
  let summary = "Shape with static rank and Index element type";
  let description = "A list of `rank` integers that only shape ops may make. Written `!tosa.shape<4>`.";
  let parameters = (ins "int":$rank);
  let assemblyFormat = "`<` $rank `>`";
  let genVerifyDecl = 1;
}

class TosaShapeOfRank<int rank>
    : Type<And<[Tosa_Shape.predicate, CPred<"cast<::mlir::tosa::ShapeType>($_self).getRank() == " # rank>]>,
           "Tosa shape type of rank " # rank>;

def Tosa_Int : AnyTypeOf<[AnyUnsignedInteger, AnySignlessInteger]>;
def Tosa_QuantizedInt : Type<CPred<"tosa::isQuantizedInteger($_self)">, "quantized type of 4, 8, 16 or 32 bits">;
def Tosa_AnyNumber : AnyTypeOf<[AnyFloat, Tosa_Int, Tosa_QuantizedInt, Tosa_MXInt8], "number">;
def Tosa_MXFPNumber
    : AnyTypeOf<[F8E4M3FN, F8E5M2, F4E2M1FN, F6E2M3FN, F6E3M2FN, Tosa_MXInt8], "micro-scaling format number">;
def Tosa_MXFPScaleNumber : AnyTypeOf<[F8E8M0FNU], "micro-scaling format scale number">;

// A tensor of `elements` that is unranked, or has no empty dimension and a shape that passes `test`.
class Tosa_TensorWhere<list<Type> elements, string test, string phrase>
    : Type<And<[TensorOf<elements>.predicate,
                Or<[IsUnrankedTensorTypePred, CPred<!subst("SHAPE", "cast<ShapedType>($_self).getShape()",
                                                           "!llvm::is_contained(SHAPE, 0) && " # test)>]>]>,
           phrase, "::mlir::TensorType">;

class Tosa_Of<list<Type> elements> {
  string text = " of " # AnyTypeOf<elements>.summary # " values";
}

class TosaTensorOf<list<Type> elements>
    : Tosa_TensorWhere<elements, "true", "tosa-conformant tensor" # Tosa_Of<elements>.text>;
class Tosa_OfRank<int rank>
    : Tosa_TensorWhere<[Tosa_AnyNumber], "SHAPE.size() == " # rank, rank # "-d tosa-conformant tensor">;
class Tosa_AtLeast1D<Type element>
    : Tosa_TensorWhere<[element], "!SHAPE.empty()", "tosa-conformant tensor of at least rank 1">;

// The same with other elements where it is unranked. `kind` is what messages call a ranked one.
class Tosa_RankedOrNot<list<Type> unranked, list<Type> ranked, string test, string kind>
    : Type<Or<[UnrankedTensorOf<unranked>.predicate,
               And<[IsRankedTensorTypePred, Tosa_TensorWhere<ranked, test, "">.predicate]>]>,
           "tosa-conformant unranked tensor" # Tosa_Of<unranked>.text # " or " # kind # Tosa_Of<ranked>.text>;
class Tosa_Scalar<list<Type> elements, list<Type> unranked = elements>
    : Tosa_RankedOrNot<unranked, elements, "SHAPE.size() == 1 && SHAPE[0] == 1", "tosa-conformant scalar tensor">;
class Tosa_3DOf<Type element> : Tosa_RankedOrNot<[element], [element], "SHAPE.size() == 3", "3D tensor">;

def Tosa_Tensor : TosaTensorOf<[Tosa_AnyNumber]>;
def Tosa_I1Tensor : TosaTensorOf<[I1]>;
def Tosa_Int32Or64Tensor : TosaTensorOf<[I32, I64]>;
def Tosa_FloatTensor : TosaTensorOf<[AnyFloat]>;
foreach rank = 1...5 in
  def Tosa_Tensor # rank # D : Tosa_OfRank<rank>;
def Tosa_TensorAtLeast1D : Tosa_AtLeast1D<Tosa_AnyNumber>;
def Tosa_IndexTensor2D : Tosa_RankedOrNot<[Tosa_AnyNumber], [I32, I64], "SHAPE.size() == 2", "2D tensor">;
def Tosa_ScalarTensor : Tosa_Scalar<[Tosa_AnyNumber], [Tosa_Int, AnyFloat]>;
def Tosa_ScalarInt8Tensor : Tosa_Scalar<[I8]>;
def Tosa_ScalarInt32Tensor : Tosa_Scalar<[I32]>;
def Tosa_ScalarIntOrFloatTensor : Tosa_Scalar<[Tosa_Int, AnyFloat]>;

class Tosa_Like<Type element, string phrase>
    : AnyTypeOf<[element, VectorOfNonZeroRankOf<[element]>, TosaTensorOf<[element]>], phrase>;

def Tosa_IntLike : Tosa_Like<Tosa_Int, "signless-integer-like">;
def Tosa_Int8Like : Tosa_Like<I8, "signless-integer-8-bit-like">;

class Tosa_Ints<int count> : ConfinedAttr<DenseI64ArrayAttr, [DenseArrayCount<count>]>;

def Tosa_IntOrFloatAttr : Attr<CPred<"isa<IntegerAttr, FloatAttr>($_self)">,
                               "arbitrary integer attribute or arbitrary float attribute"> {
  let storageType = "::mlir::Attribute";
  let returnType = "::mlir::Attribute";
  let convertFromStorage = "$_self";
}

defvar Tosa_AccTypeAttr = TypeAttrOf<AnyTypeOf<[I32, I<48>, F16, F32]>>;
defvar Tosa_NanMode = DefaultValuedAttr<Tosa_NanPropagationModeAttr, "::mlir::tosa::NanPropagationMode::PROPAGATE">;
defvar Tosa_LocalBound = DefaultValuedOptionalAttr<BoolAttr, "false">;

#endif // TOSA_TYPES_BASE
