// The canonicalisation patterns of `arith`. Those that compute with constants are in `canonicalize/`.

#ifndef MLIRS_ARITH_PATTERNS_TD
#define MLIRS_ARITH_PATTERNS_TD

include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

class Matches<string matcher> : AttrConstraint<CPred<"matchPattern($_self, " # matcher # "())">>;
def IntZero : Matches<"m_Zero">;
def IntOne : Matches<"m_One">;
def AllOnes : Matches<"m_AllOnes">;

class Bits<string value> {
  defvar element = "getElementTypeOrSelf(" # value # ")";
  string cpp = "(" # element # ".isIndex() ? 64 : " # element # ".getIntOrFloatBitWidth())";
}
def Narrower : Constraint<CPred<Bits<"$0">.cpp # " < " # Bits<"$1">.cpp>>;
def NoWider : Constraint<CPred<Bits<"$0">.cpp # " <= " # Bits<"$1">.cpp>>;
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def HoldsWideIntegers : Constraint<CPred<"getElementTypeOrSelf($0).isInteger() && " # Bits<"$0">.cpp # " > 1">>;

// A tensor of dynamic shape has no zero.
def ZeroLike : NativeCodeCall<"$_builder.getZeroAttr($0.getType())">;
def HasZero : Constraint<CPred<ZeroLike.expression>>;

defvar Wraps = ConstantEnumCase<Arith_IntegerOverflowAttr, "none">;
def SharedFlags : NativeCodeCall<"IntegerOverflowFlagsAttr::get($_builder.getContext(), $0.getValue() & $1.getValue())">;
class Predicate<string name> : ConstantEnumCase<Arith_CmpIPredicateAttr, name>;

//--- Arithmetic.

def AddNegated : Pat<(Arith_AddIOp (either $a, (Arith_MulIOp $b, (ConstantLikeMatcher AllOnes), $_)), $_),
                     (Arith_SubIOp $a, $b, Wraps)>;

// It comes after the gathering of constants.
def CancelMinuend : Pat<(Arith_SubIOp (Arith_SubIOp $a, $b, $inner), $a, $outer),
                        (Arith_SubIOp (Arith_ConstantOp (ZeroLike $a)), $b, (SharedFlags $inner, $outer)),
                        [(HasZero $a)], [], (addBenefit -2)>;

// Any value will do for the result that nothing uses.
class KeepFirstResult<Op wide, Op plain>
    : Pattern<(wide:$both $a, $b), [(plain $a, $b, Wraps), (replaceWithValue $a)], [(HasNoUseOf:$both__1)]>;
def DropUnusedCarry : KeepFirstResult<Arith_AddUIExtendedOp, Arith_AddIOp>;
def DropUnusedSignedHalf : KeepFirstResult<Arith_MulSIExtendedOp, Arith_MulIOp>;
def DropUnusedUnsignedHalf : KeepFirstResult<Arith_MulUIExtendedOp, Arith_MulIOp>;

// The halves of `a * 1` are `a` and its sign. In `i1`, the bit 1 is -1.
def ExtendSignOfProduct
    : Pattern<(Arith_MulSIExtendedOp $a, (ConstantLikeMatcher IntOne)),
              [(replaceWithValue $a),
               (Arith_ExtSIOp (Arith_CmpIOp Predicate<"slt">, $a, (Arith_ConstantOp (ZeroLike $a))))],
              [(HoldsWideIntegers $a), (HasZero $a)], [], (addBenefit 1)>;

foreach op = [Arith_MulFOp, Arith_DivFOp] in
  def CancelNegations_ # op.opName : Pat<(op (Arith_NegFOp $a, $_), (Arith_NegFOp $b, $_), $flags), (op $a, $b, $flags)>;

//--- Casts.

foreach extend = [Arith_ExtSIOp, Arith_ExtUIOp] in {
  foreach op = [Arith_AndIOp, Arith_OrIOp, Arith_XOrIOp] in
    def ExtendAfterwards_ # op.opName # _ # extend.opName
        : Pat<(op (extend $a), (extend $b)), (extend (op $a, $b)), [(SameType $a, $b)]>;

  foreach name = ["eq", "ne"] in
    def CompareBeforeExtending_ # name # _ # extend.opName
        : Pat<(Arith_CmpIOp Predicate<name>:$test, (extend $a), (extend $b)), (Arith_CmpIOp $test, $a, $b),
              [(SameType $a, $b)]>;

  def ExtendLess_ # extend.opName : Pat<(Arith_TruncIOp:$cut (extend $a), $_), (extend $a), [(Narrower $a, $cut)]>;
}

// What was extended with zeros has no sign to extend.
def ExtendWithZeros : Pat<(Arith_ExtSIOp (Arith_ExtUIOp $a)), (Arith_ExtUIOp $a)>;

// A cast there and back changes nothing, unless it cuts bits off on the way.
foreach cast = [Arith_IndexCastOp, Arith_IndexCastUIOp] in
  def CancelCasts_ # cast.opName
      : Pat<(cast:$back (cast:$there $a)), (replaceWithValue $a), [(SameType $a, $back), (NoWider $a, $there)]>;

def SkipSignExtension : Pat<(Arith_IndexCastOp (Arith_ExtSIOp $a)), (Arith_IndexCastOp $a)>;
def SkipZeroExtension : Pat<(Arith_IndexCastUIOp (Arith_ExtUIOp $a)), (Arith_IndexCastUIOp $a)>;
def JoinBitcasts : Pat<(Arith_BitcastOp (Arith_BitcastOp $a)), (Arith_BitcastOp $a)>;

//--- Comparisons and choices.

foreach pair = [["eq", "ne"], ["slt", "sge"], ["sle", "sgt"], ["ult", "uge"], ["ule", "ugt"]] in
  foreach side = [0, 1] in
    def InvertComparison_ # pair[side]
        : Pat<(Arith_XOrIOp (Arith_CmpIOp Predicate<pair[side]>, $a, $b), (ConstantLikeMatcher ConstBoolAttrTrue)),
              (Arith_CmpIOp Predicate<pair[!sub(1, side)]>, $a, $b)>;

def SelectOnPlainCondition : Pat<(SelectOp (Arith_XOrIOp $c, (ConstantLikeMatcher AllOnes)), $a, $b),
                                 (SelectOp $c, $b, $a), [], [], (addBenefit 1)>;

def SelectAgainIfFalse : Pat<(SelectOp $c, $a, (SelectOp $c, $_, $b)), (SelectOp $c, $a, $b)>;
def SelectAgainIfTrue : Pat<(SelectOp $c, (SelectOp $c, $a, $_), $b), (SelectOp $c, $a, $b)>;

defvar ZeroOrOne = (SelectOp:$chosen $c, (ConstantLikeMatcher IntZero), (ConstantLikeMatcher IntOne));
defvar OneOrZero = (SelectOp:$chosen $c, (ConstantLikeMatcher IntOne), (ConstantLikeMatcher IntZero));
defvar Complement = (Arith_XOrIOp $c, (Arith_ConstantOp ConstBoolAttrTrue));
defvar IsWideScalar = [(AnySignlessInteger $chosen), (HoldsWideIntegers $chosen)];

def SelectToNot : Pat<ZeroOrOne, Complement, [(I1 $chosen)]>;
def SelectToExtendedNot : Pat<ZeroOrOne, (Arith_ExtUIOp Complement), IsWideScalar>;
def SelectToExtension : Pat<OneOrZero, (Arith_ExtUIOp $c), IsWideScalar>;

#endif // MLIRS_ARITH_PATTERNS_TD
