// Interfaces through which a dialect's attributes stand in for builtin ones.

#ifndef MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_
#define MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def TypedAttrInterface : _AttrInterface<"TypedAttr", "An attribute that has a type."> {
  let methods = [_Required<"getType", "::mlir::Type", "That type.">];
}

def BlobAttrInterface : _AttrInterface<"BlobAttr", "An attribute whose content is a run of bytes."> {
  let methods = [_Required<"getData", "::llvm::ArrayRef<char>", "Those bytes.">];
}

def ElementsAttrInterface : _AttrInterface<"ElementsAttr", "A constant of a shaped type.", [TypedAttrInterface]> {
  let methods = [
    _Defaulted<"getValuesImpl", "::mlir::FailureOr<::mlir::detail::ElementsAttrIndexer>",
               "Reads the elements as values of a given C++ type.", (ins "::mlir::TypeID":$elementID)>,
    _Defaulted<"isSplat", "bool", "Whether one value fills it.">,
    _Defaulted<"getShapedType", "::mlir::ShapedType", "Its type.">,
  ];
}

def MemRefLayoutAttrInterface : _AttrInterface<"MemRefLayoutAttrInterface", "Where a memref keeps each element."> {
  let methods = [
    _Required<"getAffineMap", "::mlir::AffineMap", "The map from subscripts to positions.">,
    _Defaulted<"isIdentity", "bool", "Whether it is the plain row-major layout.">,
    _Defaulted<"verifyLayout", "::llvm::LogicalResult", "Checks that it suits a shape.",
               (ins "::llvm::ArrayRef<int64_t>":$shape,
                    "::llvm::function_ref<::mlir::InFlightDiagnostic()>":$emitError)>,
    _Defaulted<"getStridesAndOffset", "::llvm::LogicalResult", "Restates it as strides, if that can be done.",
               (ins "::llvm::ArrayRef<int64_t>":$shape, "::llvm::SmallVectorImpl<int64_t>&":$strides,
                    "int64_t&":$offset)>,
  ];
}

#endif // MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_
