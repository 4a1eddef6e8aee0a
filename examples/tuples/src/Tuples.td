include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Tuples_Dialect : Dialect {
  let name = "tuples";
  let summary = "Making tuples and taking them apart";
}

def Tuples_MakeOp : Op<Tuples_Dialect, "make", [Pure]> {
  let summary = "A tuple of its operands";
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyTuple:$result);
  let assemblyFormat = "`(` $elements `)` attr-dict `:` functional-type($elements, $result)";
}

def Tuples_GetOp : Op<Tuples_Dialect, "get", [Pure]> {
  let summary = "One element of a tuple";
  let arguments = (ins AnyTuple:$tuple, I64Attr:$position);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$tuple `[` $position `]` attr-dict `:` type($tuple) `->` type($result)";
}
