// The types on the two sides of bufferization.

#ifndef BUFFERIZATION_TYPE_INTERFACES
#define BUFFERIZATION_TYPE_INTERFACES

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

let cppNamespace = "::mlir::bufferization" in {
  def Bufferization_BufferLikeTypeInterface : _TypeInterface<"BufferLikeType", "A type that refers to memory.">;

  def Bufferization_TensorLikeTypeInterface : _TypeInterface<"TensorLikeType", "A type that can become a buffer."> {
    defvar report = (ins "::llvm::function_ref<::mlir::InFlightDiagnostic()>":$emitError);
    let methods = [
      _Required<"getBufferType", "::mlir::FailureOr<::mlir::bufferization::BufferLikeType>",
                "The type that it becomes.",
                !con((ins "const ::mlir::bufferization::BufferizationOptions &":$options), report)>,
      _Required<"verifyCompatibleBufferType", "::mlir::LogicalResult", "Checks that it could become this one.",
                !con((ins "::mlir::bufferization::BufferLikeType":$bufferType), report)>,
    ];
  }
}

#endif // BUFFERIZATION_TYPE_INTERFACES
