// Conditions on an attribute's value, for `ConfinedAttr`. Part of `mlir/IR/CommonAttrConstraints.td`.

#ifndef MLIRS_ATTR_BOUNDS_TD
#define MLIRS_ATTR_BOUNDS_TD

class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<And<!foreach(each, constraints, each.predicate)>, _Summary<"", constraints, " and ">.result>;

def IsNullAttr : AttrConstraint<CPred<"!$_self">, "empty attribute (for optional attributes)">;

//--- One exact value, given in C++.

class ConstantAttr<Attr attribute, string val>
    : AttrConstraint<CPred<"$_self == " # !subst("$0", val, attribute.constBuilderCall)>, "constant attribute " # val> {
  Attr attr = attribute;
  string value = val;
}
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, "\"" # val # "\"">;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;

//--- Integers.

class _IntWhere<string test, string summary> : AttrConstraint<_Where<"IntegerAttr", test>, summary>;
class IntMinValue<int n> : _IntWhere<"getInt() >= " # n, "whose minimum value is " # n>;
class IntMaxValue<int n> : _IntWhere<"getInt() <= " # n, "whose maximum value is " # n>;
class IntNEQValue<int n> : _IntWhere<"getInt() != " # n, "whose value is not " # n>;
class IntIsOneOf<list<int> values>
    : AttrConstraint<_OneOf<"IntegerAttr", "getInt", values>,
                     "whose value is one of {" # !interleave(values, ", ") # "}">;

def IntNonNegative
    : AttrConstraint<Neg<_Where<"IntegerAttr", "getValue().isNegative()">>, "whose value is non-negative">;
def IntPositive : _IntWhere<"getValue().isStrictlyPositive()", "whose value is positive">;
def IntPowerOf2 : _IntWhere<"getValue().isPowerOf2()", "whose value is a power of two > 0">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;

//--- The length of an array.

class _Count<string name, string operator, string bound, int n>
    : AttrConstraint<_Where<name, "size() " # operator # " " # n>, "with " # bound # " " # n # " elements">;
class ArrayCount<int n> : _Count<"ArrayAttr", "==", "exactly", n>;
class ArrayMinCount<int n> : _Count<"ArrayAttr", ">=", "at least", n>;
class ArrayMaxCount<int n> : _Count<"ArrayAttr", "<=", "at most", n>;
class DenseArrayCount<int n> : _Count<"DenseArrayAttr", "==", "exactly", n>;
class DenseArrayMinCt<int n> : _Count<"DenseArrayAttr", ">=", "at least", n>;
class DenseArrayMaxCt<int n> : _Count<"DenseArrayAttr", "<=", "at most", n>;

//--- One element of an array of integers.

class _NthElement<int index, list<AttrConstraint> bounds, string wanted>
    : AttrConstraint<And<!listconcat([_Where<"ArrayAttr", "size() > " # index>],
                                     !foreach(bound, bounds,
                                              _Of<_As<"ArrayAttr">.result # "[" # index # "]", bound.predicate>))>,
                     "whose " # index # "-th element must be " # wanted>;
class IntArrayNthElemEq<int index, int value>
    : _NthElement<index, [_IntWhere<"getInt() == " # value, "">], !cast<string>(value)>;
class IntArrayNthElemMinValue<int index, int min> : _NthElement<index, [IntMinValue<min>], "at least " # min>;
class IntArrayNthElemMaxValue<int index, int max> : _NthElement<index, [IntMaxValue<max>], "at most " # max>;
class IntArrayNthElemInRange<int index, int min, int max>
    : _NthElement<index, [IntMinValue<min>, IntMaxValue<max>], "at least " # min # " and at most " # max>;

//--- All elements of a dense array.

class _Numbers<DenseArrayAttrBase array> : StrFunc<"::llvm::cast<" # array.storageType # ">($_self).asArrayRef()">;
class _EachNumber<DenseArrayAttrBase array, string test>
    : CPred<"::llvm::all_of(" # _Numbers<array>.result # ", [&](auto v) { return v " # test # "; })">;

class DenseArrayNonNegative<DenseArrayAttrBase arrayType>
    : AttrConstraint<_EachNumber<arrayType, ">= 0">, "whose value is non-negative">;
class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType>
    : AttrConstraint<_EachNumber<arrayType, "> 0">, "whose value is positive">;
class DenseArraySorted<DenseArrayAttrBase arrayType>
    : AttrConstraint<CPred<"llvm::is_sorted(" # _Numbers<arrayType>.result # ")">, "should be in non-decreasing order">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : AttrConstraint<And<[DenseArraySorted<arrayType>.predicate,
                          CPred<"[](" # arrayType.returnType # " a) { return std::adjacent_find(std::begin(a), "
                                "std::end(a)) == std::end(a); }(" # _Numbers<arrayType>.result # ")">]>,
                     "should be in increasing order">;

#endif // MLIRS_ATTR_BOUNDS_TD
