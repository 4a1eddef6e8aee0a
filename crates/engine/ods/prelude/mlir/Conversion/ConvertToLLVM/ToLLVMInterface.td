// Targets that steer the lowering to the `llvm` dialect.

#ifndef MLIR_CONVERSION_CONVERTTOLLVM_TOLLVMINTERFACE_TD
#define MLIR_CONVERSION_CONVERTTOLLVM_TOLLVMINTERFACE_TD

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def ConvertToLLVMAttrInterface : _AttrInterface<"ConvertToLLVMAttrInterface", "An attribute that names a target."> {
  let methods = [
    _Required<"populateConvertToLLVMConversionPatterns", "void", "Adds that target's rules.",
              (ins "::mlir::ConversionTarget&":$target, "::mlir::LLVMTypeConverter&":$typeConverter,
                   "::mlir::RewritePatternSet&":$patternSet)>,
  ];
}

def ConvertToLLVMOpInterface : _OpInterface<"ConvertToLLVMOpInterface", "An op that carries such attributes."> {
  let methods = [
    _Required<"getConvertToLLVMConversionAttrs", "void", "Lists them.",
              (ins "::llvm::SmallVectorImpl<::mlir::ConvertToLLVMAttrInterface>&":$attrs)>,
  ];
}

#endif // MLIR_CONVERSION_CONVERTTOLLVM_TOLLVMINTERFACE_TD
