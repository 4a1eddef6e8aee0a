// Questions about shapes.

#ifndef MLIR_INTERFACES_SHAPEDOPINTERFACES
#define MLIR_INTERFACES_SHAPEDOPINTERFACES

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def ShapedDimOpInterface : _OpInterface<"ShapedDimOpInterface", "An op whose one result is the size of a dimension."> {
  let verify = _native;
  let methods = [
    _Required<"getShapedValue", "::mlir::Value", "The value measured.">,
    _Required<"getDimension", "::mlir::OpFoldResult", "Which dimension.">,
  ];
}

#endif // MLIR_INTERFACES_SHAPEDOPINTERFACES
