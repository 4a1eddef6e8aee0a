// The kinds of loop in an op that stands for a loop nest.

#ifndef STRUCTURED_OPS_UTILS
#define STRUCTURED_OPS_UTILS

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::utils", genSpecializedAttr = 0 in
def IteratorType
    : I32EnumAttr<"IteratorType", "Iterator type", [I32EnumAttrCase<"parallel", 0>, I32EnumAttrCase<"reduction", 1>]>;

#endif // STRUCTURED_OPS_UTILS
