// The canonicalisation patterns of `stablehlo`. Those that compute are in `canonicalize.rs`.

#ifndef MLIRS_STABLEHLO_PATTERNS_TD
#define MLIRS_STABLEHLO_PATTERNS_TD

include "mlir/IR/PatternBase.td"
include "stablehlo/dialect/StablehloOps.td"

def HLO_SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;

// Arithmetic on quantized numbers rounds and saturates at each step.
def HLO_IsPlain : Constraint<CPred<"getElementTypeOrSelf($0).isIntOrFloat()">>;

class HLO_CancelTwice<Op op>
    : Pat<(op:$outer (op:$inner $x)), (replaceWithValue $x), [(HLO_SameType $outer, $x), (HLO_IsPlain $x)]>;
def HLO_NotNot : HLO_CancelTwice<StableHLO_NotOp>;
def HLO_NegateNegate : HLO_CancelTwice<StableHLO_NegOp>;

class HLO_OnceIsEnough<Op op>
    : Pat<(op:$outer (op:$inner $x)), (replaceWithValue $inner), [(HLO_SameType $outer, $inner), (HLO_IsPlain $inner)]>;
def HLO_AbsAbs : HLO_OnceIsEnough<StableHLO_AbsOp>;
def HLO_CeilCeil : HLO_OnceIsEnough<StableHLO_CeilOp>;
def HLO_FloorFloor : HLO_OnceIsEnough<StableHLO_FloorOp>;

class HLO_OfItself<Op op> : Pat<(op:$result $x, $x), (replaceWithValue $x), [(HLO_SameType $result, $x)]>;
def HLO_AndItself : HLO_OfItself<StableHLO_AndOp>;
def HLO_OrItself : HLO_OfItself<StableHLO_OrOp>;
def HLO_MaximumOfItself : HLO_OfItself<StableHLO_MaxOp>;
def HLO_MinimumOfItself : HLO_OfItself<StableHLO_MinOp>;

def HLO_RealOfParts : Pat<(StableHLO_RealOp:$result (StableHLO_ComplexOp $real, $_)), (replaceWithValue $real),
                          [(HLO_SameType $result, $real)]>;
def HLO_ImagOfParts : Pat<(StableHLO_ImagOp:$result (StableHLO_ComplexOp $_, $imag)), (replaceWithValue $imag),
                          [(HLO_SameType $result, $imag)]>;
def HLO_Rejoin : Pat<(StableHLO_ComplexOp:$result (StableHLO_RealOp $z), (StableHLO_ImagOp $z)), (replaceWithValue $z),
                     [(HLO_SameType $result, $z)]>;

def HLO_SelectEither : Pat<(StableHLO_SelectOp:$result $_, $x, $x), (replaceWithValue $x), [(HLO_SameType $result, $x)]>;
def HLO_SelectByNot : Pat<(StableHLO_SelectOp (StableHLO_NotOp $pred), $x, $y), (StableHLO_SelectOp $pred, $y, $x)>;

def HLO_ReshapeTwice : Pat<(StableHLO_ReshapeOp (StableHLO_ReshapeOp $x)), (StableHLO_ReshapeOp $x)>;

#endif // MLIRS_STABLEHLO_PATTERNS_TD
