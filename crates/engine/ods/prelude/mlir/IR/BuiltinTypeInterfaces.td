// Interfaces through which a dialect's types take part in the builtin ones.

#ifndef MLIR_IR_BUILTINTYPEINTERFACES_TD_
#define MLIR_IR_BUILTINTYPEINTERFACES_TD_

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def VectorElementTypeInterface : _TypeInterface<"VectorElementTypeInterface", "A type that vectors may hold.">;
def MemRefElementTypeInterface : _TypeInterface<"MemRefElementTypeInterface", "A type that memrefs may hold.">;

def FloatTypeInterface : _TypeInterface<"FloatType", "A floating-point format.", [VectorElementTypeInterface]> {
  let methods = [
    _Required<"getFloatSemantics", "const ::llvm::fltSemantics &", "Its exponent, precision and special values.">,
    _Defaulted<"scaleElementBitwidth", "::mlir::FloatType", "The format `scale` times as wide, if there is one.",
               (ins "unsigned":$scale)>,
  ];
}

def ShapedTypeInterface : _TypeInterface<"ShapedType", "A grid of elements of one type."> {
  let methods = [
    _Required<"cloneWith", "::mlir::ShapedType", "The same kind of type, with other elements and perhaps shape.",
              (ins "::std::optional<::llvm::ArrayRef<int64_t>>":$shape, "::mlir::Type":$elementType)>,
    _Required<"getElementType", "::mlir::Type", "What it holds.">,
    _Required<"hasRank", "bool", "Whether the number of dimensions is known.">,
    _Required<"getShape", "::llvm::ArrayRef<int64_t>", "The size of each dimension, if it has a rank.">,
  ];
}

def PtrLikeTypeInterface : _TypeInterface<"PtrLikeTypeInterface", "An address, perhaps with facts about its target."> {
  let methods = [
    _Required<"getMemorySpace", "::mlir::Attribute", "The memory that it points into.">,
    _Required<"getElementType", "::mlir::Type", "What it points at, if that is known.">,
    _Required<"hasPtrMetadata", "bool", "Whether it carries more than the address.">,
    _Required<"clonePtrWith", "::llvm::FailureOr<::mlir::PtrLikeTypeInterface>",
              "The same kind of type, in another memory and perhaps with other elements.",
              (ins "::mlir::Attribute":$memorySpace, "::std::optional<::mlir::Type>":$elementType)>,
  ];
}

#endif // MLIR_IR_BUILTINTYPEINTERFACES_TD_
