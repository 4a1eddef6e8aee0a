// Constraints that relate the parts of one op. Part of `mlir/IR/OpBase.td`.

#ifndef MLIRS_OP_RELATIONS_TD
#define MLIRS_OP_RELATIONS_TD

include "mlir/IR/CommonTypeConstraints.td"
include "mlirs/OpTraits.td"
include "mlirs/Predicates.td"

//--- C++ for a fact about the part called `name`.

class _ShapedFact<string name, string getter>
    : StrFunc<"::llvm::cast<::mlir::ShapedType>($" # name # ".getType())." # getter # "()">;
class Rank<string name> : _ShapedFact<name, "getRank">;
class Shape<string name> : _ShapedFact<name, "getShape">;
class ElementCount<string name> : _ShapedFact<name, "getNumElements">;
class ElementType<string name> : StrFunc<"getElementTypeOrSelf($" # name # ")">;

//--- One part, by name.

class TypeIsPred<string name, Type type> : _Of<"$" # name # ".getType()", type.predicate>;
class TypeIs<string name, Type type> : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;

class ElementTypeIsPred<string name, Type type>
    : And<[_Of<"$" # name # ".getType()", IsShapedTypePred>, _Of<ElementType<name>.result, type.predicate>]>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, ElementTypeIsPred<name, type>>;

//--- Two parts, of which the first decides the type of the second. Formats infer types from these.

class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                     string comparator = "std::equal_to<>()">
    : PredOpTrait<summary, CPred<comparator # "(" # !subst("$_self", "$" # lhsArg # ".getType()", transform)
                                 # ", $" # rhsArg # ".getType())">> {
  string lhs = lhsArg;
  string rhs = rhsArg;
  string transformer = transform;
}

// Holds too when either part is absent.
class _IsAbsent<string name> : StrFunc<"!get" # snakeCaseToCamelCase<name>.ret # "()">;
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                             string comparator = "std::equal_to<>()">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform,
                     !interleave([_IsAbsent<lhsArg>.result, _IsAbsent<rhsArg>.result, comparator], " || ")>;

// The second part is variadic.
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, "llvm::equal">;

// The variadic part has one value for each element of the shaped one.
class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<"shaped type '" # shapedArg # "' matches '" # elementsArg # "' element count and types", And<[
        CPred<ElementCount<shapedArg>.result # " == static_cast<int64_t>($" # elementsArg # ".getTypes().size())">,
        CPred<"::llvm::all_of($" # elementsArg # ".getTypes(), [&](::mlir::Type t) { return t == "
              # ElementType<shapedArg>.result # "; })">]>> {
  string shaped = shapedArg;
  string elements = elementsArg;
}

//--- Any number of parts. `operator` is C++ in which `$_self` is each part in turn.

// Compares each value with the next, and the last with the first.
class AllMatchPred<list<string> values>
    : CPred<!if(!lt(!size(values), 2), "true",
                !interleave(!foreach(at, !range(values), "(" # values[at] # ") == ("
                    # values[!if(!eq(!add(at, 1), !size(values)), 0, !add(at, 1))] # ")"), " && "))>;
class AnyPred<list<string> values>
    : CPred<!if(!empty(values), "false", !interleave(!foreach(value, values, "(" # value # ")"), " || "))>;
class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;

class AllMatchSameOperatorPred<list<string> names, string operator>
    : AllMatchPred<!foreach(part, names, !subst("$_self", "$" # part, operator))>;
class AnyMatchOperatorPred<list<string> names, string operator>
    : AnyPred<!foreach(part, names, !subst("$_self", "$" # part, operator))>;

class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # summary,
                  AllMatchSameOperatorPred<names, operator>> {
  list<string> values = names;
}
class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"any of {" # !interleave(names, ", ") # "} has " # summary, AnyMatchOperatorPred<names, operator>> {
  list<string> values = names;
}

class AllTypesMatch<list<string> names> : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;
class AllTypeIDsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType().getTypeID()", "type IDs">;
class AllRanksMatch<list<string> names> : AllMatchSameOperatorTrait<names, Rank<"_self">.result, "rank">;
class AllShapesMatch<list<string> names> : AllMatchSameOperatorTrait<names, Shape<"_self">.result, "shape">;
class AllElementTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementType<"_self">.result, "element type">;
class AllElementCountsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementCount<"_self">.result, "element count">;

// Each named part has the type at the same position.
class _TypesAre<list<string> names, list<Type> types>
    : And<!foreach(at, !range(names), TypeIsPred<names[at], types[at]>)> {
  assert !eq(!size(names), !size(types)), "give one type for each of " # !interleave(names, ", ");
}
class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes>
    : PredOpTrait<"operands {" # !interleave(inputArgs, ", ") # "} match expected types",
                  _TypesAre<inputArgs, allowedTypes>> {
  list<string> inputArgList = inputArgs;
  list<Type> allowedTypeList = allowedTypes;
}
class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations,
                                  string description = "">
    : PredOpTrait<!if(!empty(description),
                      "operands {" # !interleave(inputArgs, ", ") # "} match one of the allowed type combinations",
                      description),
                  Or<!foreach(types, allowedCombinations, _TypesAre<inputArgs, types>)>> {
  assert !not(!empty(allowedCombinations)), "give at least one combination of types";
  list<string> inputArgList = inputArgs;
  list<list<Type>> allowedCombinationList = allowedCombinations;
}

//--- Parts by position. In these names `op` is an operand, `res` a result, and `VTEt` a shaped value's element type.

class _Nth<string kind, int index> {
  string value = "$_op.get" # kind # "(" # index # ")";
  string elementType = "getElementTypeOrSelf(" # value # ")";
  Pred exists = CPred<"$_op.getNum" # kind # "s() > " # index>;
  Pred isShaped = _Of<value # ".getType()", IsShapedTypePred>;
}
class _NthOperand<int index> : _Nth<"Operand", index>;
class _NthResult<int index> : _Nth<"Result", index>;

class TCopVTEtIs<int idx, Type type>
    : And<[_NthOperand<idx>.exists, _NthOperand<idx>.isShaped, _Of<_NthOperand<idx>.elementType, type.predicate>]>;
class TCopVTEtIsSameAs<int i, int j>
    : And<[_NthOperand<!if(!lt(i, j), j, i)>.exists, _NthOperand<i>.isShaped, _NthOperand<j>.isShaped,
           CPred<_NthOperand<i>.elementType # " == " # _NthOperand<j>.elementType>]>;
class TCopVTEtAreSameAt<list<int> indices> : AllMatchPred<!foreach(at, indices, _NthOperand<at>.elementType)>;

// Result `i` against operand `j`.
class TCOpResIsShapedTypePred<int i, int j>
    : And<[_NthResult<i>.exists, _NthOperand<j>.exists, _NthResult<i>.isShaped, _NthOperand<j>.isShaped]>;
class TCresIsSameAsOpBase<int i, int j>
    : CPred<_NthResult<i>.value # ".getType() == " # _NthOperand<j>.value # ".getType()">;
class TCresVTEtIsSameAsOpBase<int i, int j> : CPred<_NthResult<i>.elementType # " == " # _NthOperand<j>.elementType>;
class TCresVTEtIsSameAsOp<int i, int j> : And<[TCOpResIsShapedTypePred<i, j>, TCresVTEtIsSameAsOpBase<i, j>]>;

class TCOpIsBroadcastableToRes<int opId, int resId>
    : And<[TCOpResIsShapedTypePred<opId, resId>,
           CPred<"::mlir::OpTrait::util::getBroadcastedType(" # _NthOperand<opId>.value # ".getType(), "
                 # _NthResult<resId>.value # ".getType())">]>;

#endif // MLIRS_OP_RELATIONS_TD
