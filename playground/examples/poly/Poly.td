// Edit this, and the program is checked again.
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Poly_Dialect : Dialect { let name = "poly"; }

def Poly : TypeDef<Poly_Dialect, "Poly"> {
  let mnemonic = "poly";
  let summary = "a polynomial";
}

class Poly_Op<string name>
    : Op<Poly_Dialect, name, [Pure]>;

// slope * x + offset
def LineOp : Poly_Op<"line"> {
  let arguments = (ins F32:$slope, F32:$offset);
  let results = (outs Poly);
  let assemblyFormat = "operands attr-dict";
}

def AddOp : Poly_Op<"add"> {
  let arguments = (ins Poly:$lhs, Poly:$rhs);
  let results = (outs Poly);
  let assemblyFormat = "operands attr-dict";
}

def EvalOp : Poly_Op<"eval"> {
  let arguments = (ins Poly:$poly, F32:$x);
  let results = (outs F32);
  let assemblyFormat = "$poly `at` $x attr-dict";
}
