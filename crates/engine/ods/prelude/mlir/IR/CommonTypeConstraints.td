// Constraints on types. Summaries are quoted in error messages, so their wording is fixed.

#ifndef COMMON_TYPE_CONSTRAINTS_TD
#define COMMON_TYPE_CONSTRAINTS_TD

include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"
include "mlirs/Predicates.td"

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType> {
  string description = "";
  // C++ that makes the type, if only one type meets the constraint.
  string builderCall = "";
}
class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> {
  Dialect dialect = d;
}
def AnyType : Type<CPred<"true">, "any type">;

// Every type of the builtin class `name`.
class _AnyOfClass<string name, string summary> : Type<_Is<name>, summary, "::mlir::" # name>;

// Mix-ins that set `builderCall`: always, or only if `type` has one.
class BuildableType<code builder> { code builderCall = builder; }
class SameBuildabilityAs<Type type, code builder> {
  code builderCall = !if(!empty(type.builderCall), "", builder);
}

//--- How many values an operand or result stands for.

class Optional<Type type> : TypeConstraint<type.predicate, type.summary, type.cppType> { Type baseType = type; }
class Variadic<Type type> : TypeConstraint<type.predicate, "variadic of " # type.summary, type.cppType> {
  Type baseType = type;
  int minSize = 0;
}
// A list of lists, whose lengths the named attribute holds.
class VariadicOfVariadic<Type type, string variadicSegmentAttrName> : Variadic<type> {
  string segmentAttrName = variadicSegmentAttrName;
}

//--- Constraints made of others.

class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType> {
  let builderCall = t.builderCall;
  let description = t.description;
}
class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<Or<!foreach(each, allowedTypeList, each.predicate)>, _Summary<summary, allowedTypeList, " or ">.result,
           cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<And<!foreach(each, allowedTypeList, each.predicate)>, _Summary<summary, allowedTypeList, " and ">.result,
           cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class ConfinedType<Type type, list<Pred> predicates, string summary = "", string cppType = type.cppType>
    : Type<And<[type.predicate] # predicates>, summary, cppType> {
  Type baseType = type;
  list<Pred> predicateList = predicates;
}

// A type with one element type, which `elementTypeCall` reads.
class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr, string cppType = "::mlir::Type">
    : Type<And<[containerPred, _Of<elementTypeCall, etype.predicate>]>, descr # " of " # etype.summary # " values",
           cppType>;

// A type with several, which `elementTypesCall` lists.
class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr>
    : Type<And<[containerPred,
                Concat<"::llvm::all_of(" # elementTypesCall # ", [](::mlir::Type t) { return t && (",
                       _Of<"t", etype.predicate>, "); })">]>,
           descr # " with any combination of " # etype.summary # " values"> {
  Type elementType = etype;
  code getElementTypesCall = elementTypesCall;
}

include "mlirs/ScalarTypes.td"
include "mlirs/ShapedTypes.td"
include "mlirs/VectorTypes.td"

//--- The other builtin types.

def NoneType : _AnyOfClass<"NoneType", "none type">, BuildableType<"$_builder.getType<::mlir::NoneType>()">;
def FunctionType : _AnyOfClass<"FunctionType", "function type">;
def GraphType : _AnyOfClass<"GraphType", "graph type">;

class OpaqueType<string dialect, string name, string summary>
    : Type<CPred<"isOpaqueTypeWithName($_self, \"" # dialect # "\", \"" # name # "\")">, summary, "::mlir::OpaqueType">,
      BuildableType<"::mlir::OpaqueType::get($_builder.getStringAttr(\"" # dialect # "\"), \"" # name # "\")">;

def IsTupleTypePred : _Is<"TupleType">;
def AnyTuple : Type<IsTupleTypePred, "tuple", "::mlir::TupleType">;
class TupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred, _As<"TupleType">.result # ".getTypes()", "tuple">;
class NestedTupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred,
                         "getFlattenedTypes(" # _As<"TupleType">.result # ")", "nested tuple">;

//--- A scalar, or a vector or tensor of it.

class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : Type<Or<[allowedType.predicate, ValueSemanticsContainerOf<[allowedType]>.predicate]>, name>;
def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;

class _OrFloatLike<Type type, string summary>
    : TypeConstraint<Or<[type.predicate, FloatLike.predicate]>, summary # " or floating-point-like">;
def SignlessIntegerOrFloatLike : _OrFloatLike<SignlessIntegerLike, "signless-integer-like">;
def SignlessIntegerOrIndexOrFloatLike : _OrFloatLike<SignlessIntegerOrIndexLike, "signless-integer-or-index-like">;

#endif // COMMON_TYPE_CONSTRAINTS_TD
