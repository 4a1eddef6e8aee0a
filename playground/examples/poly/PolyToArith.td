include "Poly.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

defvar Strict =
  ConstantEnumCase<Arith_FastMathAttr, "none">;

def EvalSum : Pat<
  (EvalOp (AddOp $p, $q), $x),
  (Arith_AddFOp
    (EvalOp $p, $x), (EvalOp $q, $x), Strict)>;

def EvalLine : Pat<
  (EvalOp (LineOp $a, $b), $x),
  (Arith_AddFOp
    (Arith_MulFOp $a, $x, Strict), $b, Strict)>;
