// Ops on vectors.

#ifndef MLIR_INTERFACES_VECTORINTERFACES
#define MLIR_INTERFACES_VECTORINTERFACES

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def VectorUnrollOpInterface : _OpInterface<"VectorUnrollOpInterface", "An op that can be cut into narrower ones."> {
  let methods = [
    _Defaulted<"getShapeForUnroll", "::std::optional<::llvm::SmallVector<int64_t, 4>>", "The shape to be cut.">,
  ];
}

def VectorTransferOpInterface
    : _OpInterface<"VectorTransferOpInterface", "An op that moves a vector to or from a memref or tensor."> {
  let methods = [
    _Required<"getInBoundsAttrName", "::mlir::StringRef", "What it calls the attribute of `getInBounds`.">,
    _Required<"getPermutationMapAttrName", "::mlir::StringRef", "What it calls the attribute of `getPermutationMap`.">,
    _Required<"getInBounds", "::mlir::ArrayAttr", "For each dimension, whether the access is sure to fit.">,
    _Required<"getBase", "::mlir::Value", "The memref or tensor.">,
    _Required<"getVector", "::mlir::Value", "The vector.">,
    _Required<"getVectorType", "::mlir::VectorType", "The vector's type.">,
    _Required<"getIndices", "::mlir::OperandRange", "Where the access starts.">,
    _Required<"getPermutationMap", "::mlir::AffineMap", "From the base's dimensions to the vector's.">,
    _Required<"getMask", "Value", "The lanes that take part, if not all do.">,
  ];
}

#endif // MLIR_INTERFACES_VECTORINTERFACES
