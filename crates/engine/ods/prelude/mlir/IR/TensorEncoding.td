// Encodings of tensors.

#ifndef MLIR_IR_TENSORINTERFACES
#define MLIR_IR_TENSORINTERFACES

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def VerifiableTensorEncoding
    : _AttrInterface<"VerifiableTensorEncoding", "An encoding that only some tensors may have."> {
  let methods = [
    _Required<"verifyEncoding", "::llvm::LogicalResult", "Checks that it suits a tensor.",
              (ins "::mlir::ArrayRef<int64_t>":$shape, "::mlir::Type":$elementType,
                   "::llvm::function_ref<::mlir::InFlightDiagnostic()>":$emitError)>,
  ];
}

#endif // MLIR_IR_TENSORINTERFACES
