include "Net.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"

class Apply<string attribute, string operator>
    : NativeCodeCall<attribute # "::get($0.getType(), $0.getValue() " # operator # " $1.getValue())">;
def SumIsZero : Constraint<CPred<"($0.getValue() + $1.getValue()).isZero()">>;
def NotZero : Constraint<CPred<"!$0.getValue().isZero()">>;

def Cancel : Pat<(XorGate:$sum (ConstantLikeMatcher APIntAttr:$a), (ConstantLikeMatcher APIntAttr:$b)),
                 (Arith_ConstantOp (Apply<"IntegerAttr", "+"> $a, $b)), [(SumIsZero $a, $b)]>;
def Quotient : Pat<(Nand (ConstantLikeMatcher F32Attr:$a), (ConstantLikeMatcher F32Attr:$b)),
                   (Arith_ConstantOp (Apply<"FloatAttr", "/"> $a, $b)), [(NotZero $b)]>;
