include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Poly_Dialect : Dialect {
  let name = "poly";
  let summary = "Polynomials in one variable";
}

def Poly : TypeDef<Poly_Dialect, "Poly"> {
  let mnemonic = "poly";
  let summary = "a polynomial";
  let parameters = (ins "unsigned":$degree);
  let assemblyFormat = "`<` $degree `>`";
}

def Poly_ConstantOp : Op<Poly_Dialect, "constant", [Pure, ConstantLike]> {
  let summary = "A polynomial with these coefficients, the constant term first";
  let arguments = (ins DenseF64ArrayAttr:$coefficients);
  let results = (outs Poly:$result);
  let assemblyFormat = "$coefficients attr-dict `:` qualified(type($result))";
}

def Poly_AddOp : Op<Poly_Dialect, "add", [Pure, SameOperandsAndResultType]> {
  let summary = "Adds two polynomials";
  let arguments = (ins Poly:$lhs, Poly:$rhs);
  let results = (outs Poly:$sum);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` qualified(type($sum))";
}

def Method : I32EnumAttr<"Method", "way to evaluate", [
  I32EnumAttrCase<"Horner", 0, "horner">,
  I32EnumAttrCase<"Estrin", 1, "estrin">,
]>;

def Poly_EvalOp : Op<Poly_Dialect, "eval", [Pure, AllTypesMatch<["point", "value"]>]> {
  let summary = "Evaluates a polynomial at a point";
  let arguments = (ins Poly:$poly, AnyFloat:$point, DefaultValuedAttr<Method, "Method::Horner">:$method);
  let results = (outs AnyFloat:$value);
  let assemblyFormat = "$poly `at` $point (`by` $method^)? attr-dict `:` qualified(type($poly)) `,` type($point)";
}
