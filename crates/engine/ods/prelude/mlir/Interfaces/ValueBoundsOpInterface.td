// Affine bounds on indices and sizes.

#ifndef VALUEBOUNDSOPINTERFACE
#define VALUEBOUNDSOPINTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def ValueBoundsOpInterface : _OpInterface<"ValueBoundsOpInterface", "An op that bounds the values it defines."> {
  let methods = [
    _Defaulted<"populateBoundsForIndexValue", "void", "Adds what it knows of an index.",
               (ins "::mlir::Value":$value, "::mlir::ValueBoundsConstraintSet &":$cstr)>,
    _Defaulted<"populateBoundsForShapedValueDim", "void", "Adds what it knows of the size of a dimension.",
               (ins "::mlir::Value":$value, "int64_t":$dim, "::mlir::ValueBoundsConstraintSet &":$cstr)>,
  ];
}

#endif // VALUEBOUNDSOPINTERFACE
