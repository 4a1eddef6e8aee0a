// Shaped types, tensors and memrefs. Part of `mlir/IR/CommonTypeConstraints.td`.

#ifndef MLIRS_SHAPED_TYPES_TD
#define MLIRS_SHAPED_TYPES_TD

def IsShapedTypePred : _Is<"ShapedType">;
def HasValueSemanticsPred : CPred<"$_self.hasTrait<::mlir::ValueSemantics>()">;

//--- Predicates on a type that is known to be shaped.

def HasRankPred : _Where<"ShapedType", "hasRank()">;
def HasStaticShapePred : _Where<"ShapedType", "hasStaticShape()">;
class HasAnyRankOfPred<list<int> ranks> : And<[HasRankPred, _OneOf<"ShapedType", "getRank", ranks>]>;
class HasRankGreaterOrEqualPred<int rank> : And<[HasRankPred, _Where<"ShapedType", "getRank() >= " # rank>]>;

// The least rank that has dimension `value`. Negative dimensions count from the end.
class NormalizeIndex<int value> { int ret = !if(!ge(value, 0), !add(value, 1), !mul(value, -1)); }

class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes> : And<[
  _Where<"ShapedType", "getRank() >= " # NormalizeIndex<n>.ret>,
  CPred<"::llvm::is_contained(::llvm::ArrayRef<int64_t>({" # !interleave(allowedSizes, ", ") # "}), "
        # _As<"ShapedType">.result # ".getDimSize("
        # !if(!ge(n, 0), "", _As<"ShapedType">.result # ".getRank() + ") # n # "))">]>;
class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
    : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>,
           " with dim " # n # " having a size of {" # !interleave(allowedSizes, ", ") # "}", "::mlir::ShapedType">;

//--- Any shaped type.

class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr, string cppType = "::mlir::Type">
    : Type<And<[containerPred,
                Concat<"[](::mlir::Type elementType) { return ",
                       _Of<"elementType", Or<!foreach(each, allowedTypes, each.predicate)>>,
                       "; }(::llvm::cast<::mlir::ShapedType>($_self).getElementType())">]>,
           descr # " of " # !interleave(!foreach(each, allowedTypes, each.summary), " or ") # " values", cppType>;

def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped", "::mlir::ShapedType">;
class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "container with value semantics">;

// "1D/2D ".
class _Ranks<list<int> ranks> : StrFunc<!interleave(!foreach(rank, ranks, rank # "D"), "/") # " ">;

//--- Tensors.

def IsTensorTypePred : _Is<"TensorType">;
def IsRankedTensorTypePred : _Is<"RankedTensorType">;
def IsUnrankedTensorTypePred : _Is<"UnrankedTensorType">;

class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : ShapedContainerType<allowedTypes, And<!listconcat([IsTensorTypePred], preds)>, summary, "::mlir::TensorType">;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "ranked tensor">
    : ShapedContainerType<allowedTypes, And<!listconcat([IsRankedTensorTypePred], preds)>, summary,
                          "::mlir::RankedTensorType">;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "unranked tensor">
    : ShapedContainerType<allowedTypes, And<!listconcat([IsUnrankedTensorTypePred], preds)>, summary,
                          "::mlir::UnrankedTensorType">;

class StaticShapeTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [HasStaticShapePred], "statically shaped tensor">;
class Non0RankedTensorOf<list<Type> allowedTypes>
    : TensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "non-0-ranked.tensor">;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
    : RankedTensorOf<allowedTypes, [HasAnyRankOfPred<ranks>], _Ranks<ranks>.result # "tensor">;
class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor
    : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "non-0-ranked or unranked tensor", "::mlir::TensorType">;

//--- Memrefs. Unless its name says otherwise, a memref here is ranked.

def IsMemRefTypePred : _Is<"MemRefType">;
def IsUnrankedMemRefTypePred : _Is<"UnrankedMemRefType">;
def IsBaseMemRefTypePred : _Is<"BaseMemRefType">;
def HasStridesPred : _Where<"MemRefType", "isStrided()">;

class MemRefOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsMemRefTypePred, "memref", "::mlir::MemRefType">;
class UnrankedMemRefOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsUnrankedMemRefTypePred, "unranked.memref", "::mlir::UnrankedMemRefType">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [],
                               string summary = "ranked or unranked memref">
    : ShapedContainerType<allowedTypes, And<!listconcat([IsBaseMemRefTypePred], preds)>, summary,
                          "::mlir::BaseMemRefType">;

class _MemRefWhere<list<Type> elements, Pred pred, string adjective>
    : ConfinedType<MemRefOf<elements>, [pred], adjective # MemRefOf<elements>.summary>;
class StaticShapeMemRefOf<list<Type> allowedTypes>
    : _MemRefWhere<allowedTypes, HasStaticShapePred, "statically shaped ">;
class StridedMemRefOf<list<Type> allowedTypes> : _MemRefWhere<allowedTypes, HasStridesPred, "strided ">;
class Non0RankedMemRefOf<list<Type> allowedTypes>
    : _MemRefWhere<allowedTypes, HasRankGreaterOrEqualPred<1>, "non-0-ranked.">;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : _MemRefWhere<allowedTypes, HasAnyRankOfPred<ranks>, _Ranks<ranks>.result>;
// As in MLIR, this does not look at the strides.
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks> : MemRefRankOf<allowedTypes, ranks>;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;
class AnyStridedMemRefOfRank<int rank>
    : AllOfType<[AnyStridedMemRef, MemRefRankOf<[AnyType], [rank]>], AnyStridedMemRef.summary # " of rank " # rank>;

//--- Both.

def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
class TensorOrMemRef<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "Tensor or MemRef", "::mlir::ShapedType">;

// F32Tensor, F32MemRef and their like.
foreach element = ["I1", "I8", "I16", "I32", "I64", "BF16", "F16", "F32", "F64"] in {
  def element # "Tensor" : TensorOf<[!cast<Type>(element)]>;
  def element # "MemRef" : MemRefOf<[!cast<Type>(element)]>;
}
def IndexTensor : TensorOf<[Index]>;

#endif // MLIRS_SHAPED_TYPES_TD
