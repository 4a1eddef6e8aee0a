// Vector types. Part of `mlir/IR/CommonTypeConstraints.td`.

#ifndef MLIRS_VECTOR_TYPES_TD
#define MLIRS_VECTOR_TYPES_TD

class _Vector<string test> : _Where<"VectorType", test>;

//--- Kinds of vector. A scalable one has at least one scalable dimension, a fixed one has none.

def IsVectorOfAnyRankTypePred : _Is<"VectorType">;
def IsFixedVectorOfAnyRankTypePred : _Is<"FixedVectorType">;
def IsVectorTypeWithAnyDimScalablePred : _Is<"ScalableVectorType">;
def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, _Vector<"getRank() > 0">]>;
def IsFixedVectorOfNonZeroRankTypePred : And<[IsFixedVectorOfAnyRankTypePred, _Vector<"getRank() > 0">]>;
def IsVectorTypeWithAllDimsScalablePred : And<[IsVectorOfNonZeroRankTypePred, _Vector<"allDimsScalable()">]>;
def IsVectorTypeWithOnlyTrailingDimScalablePred : And<[
  IsVectorOfNonZeroRankTypePred,
  _Vector<"getScalableDims().back()">,
  CPred<"!llvm::is_contained(" # _As<"VectorType">.result # ".getScalableDims().drop_back(), true)">]>;

//--- By element type.

class _VectorOf<list<Type> elements, Pred kind, string noun>
    : ShapedContainerType<elements, kind, noun, "::mlir::VectorType">;
class VectorOfAnyRankOf<list<Type> allowedTypes> : _VectorOf<allowedTypes, IsVectorOfAnyRankTypePred, "vector">;
class VectorOfNonZeroRankOf<list<Type> allowedTypes> : _VectorOf<allowedTypes, IsVectorOfNonZeroRankTypePred, "vector">;
class FixedVectorOfAnyRank<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsFixedVectorOfAnyRankTypePred, "fixed-length vector">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsFixedVectorOfNonZeroRankTypePred, "fixed-length vector">;
class ScalableVectorOfAnyRank<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorTypeWithAnyDimScalablePred, "scalable vector">;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorTypeWithOnlyTrailingDimScalablePred, "trailing scalable vector">;

def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

//--- By rank. Here and below, a summary that starts with a space is meant to follow another.

class _RankIn<Pred kind, list<int> ranks> : And<[kind, _OneOf<"VectorType", "getRank", ranks>]>;
class IsVectorOfRankPred<list<int> allowedRanks> : _RankIn<IsVectorOfNonZeroRankTypePred, allowedRanks>;
class IsFixedVectorOfRankPred<list<int> allowedRanks> : _RankIn<IsFixedVectorOfAnyRankTypePred, allowedRanks>;
class IsScalableVectorOfRankPred<list<int> allowedRanks> : _RankIn<IsVectorTypeWithAnyDimScalablePred, allowedRanks>;

class _VectorSized<Pred pred, string measure, list<int> sizes>
    : Type<pred, " of " # measure # " " # !interleave(sizes, "/"), "::mlir::VectorType">;
class VectorOfRank<list<int> allowedRanks> : _VectorSized<IsVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class FixedVectorOfRank<list<int> allowedRanks>
    : _VectorSized<IsFixedVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class ScalableVectorOfRank<list<int> allowedRanks>
    : _VectorSized<IsScalableVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;

//--- By length, which is the product of the dimensions.

class _LengthIn<Pred kind, list<int> lengths> : And<[kind, _OneOf<"VectorType", "getNumElements", lengths>]>;
class IsVectorOfLengthPred<list<int> allowedLengths> : _LengthIn<IsVectorOfNonZeroRankTypePred, allowedLengths>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths> : _LengthIn<IsFixedVectorOfAnyRankTypePred, allowedLengths>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths>
    : _LengthIn<IsVectorTypeWithAnyDimScalablePred, allowedLengths>;
class IsVectorOfMinLengthPred<int minLength>
    : And<[IsVectorOfNonZeroRankTypePred, _Vector<"getNumElements() >= " # minLength>]>;
class IsVectorOfMaxLengthPred<int maxLength>
    : And<[IsVectorOfNonZeroRankTypePred, _Vector<"getNumElements() <= " # maxLength>]>;

class VectorOfLength<list<int> allowedLengths>
    : _VectorSized<IsVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class FixedVectorOfLength<list<int> allowedLengths>
    : _VectorSized<IsFixedVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class ScalableVectorOfLength<list<int> allowedLengths>
    : _VectorSized<IsScalableVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class VectorOfMinLength<int minLength>
    : _VectorSized<IsVectorOfMinLengthPred<minLength>, "at least length", [minLength]>;
class VectorOfMaxLength<int maxLength>
    : _VectorSized<IsVectorOfMaxLengthPred<maxLength>, "at most length", [maxLength]>;

//--- By several of these at once.

class _VectorWithAll<list<Type> parts> : AllOfType<parts, _Summary<"", parts, "">.result, "::mlir::VectorType">;
class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _VectorWithAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfRank<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _VectorWithAll<[FixedVectorOfAnyRank<allowedTypes>, VectorOfRank<allowedRanks>]>;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorWithAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfLength<allowedLengths>]>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorWithAll<[FixedVectorOfAnyRank<allowedTypes>, FixedVectorOfLength<allowedLengths>]>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorWithAll<[ScalableVectorOfAnyRank<allowedTypes>, ScalableVectorOfLength<allowedLengths>]>;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : _VectorWithAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfMinLength<minLength>, VectorOfMaxLength<maxLength>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorWithAll<[ScalableVectorOfRank<allowedRanks>, ScalableVectorOfAnyRank<allowedTypes>,
                      ScalableVectorOfLength<allowedLengths>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes, list<Type> allowedTypes>
    : _VectorWithAll<[VectorWithTrailingDimScalableOf<allowedTypes>,
                      ShapedTypeWithNthDimOfSize<-1, allowedTrailingSizes>]>;

//--- By exact shape.

class IsVectorOfShape<list<int> shape>
    : _Vector<"getShape() == ::llvm::ArrayRef<int64_t>({" # !interleave(shape, ", ") # "})">;
class FixedVectorOfShapeAndType<list<int> shape, Type elType>
    : _VectorOf<[elType], And<[IsVectorOfShape<shape>, IsFixedVectorOfAnyRankTypePred]>,
                "vector<" # !interleave(shape, "x") # "x" # elType # ">">,
      BuildableType<"::mlir::VectorType::get({" # !interleave(shape, ", ") # "}, " # elType.builderCall # ")">;

#endif // MLIRS_VECTOR_TYPES_TD
