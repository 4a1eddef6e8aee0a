// Properties in bytecode.

#ifndef MLIR_BYTECODE_BYTECODEOPINTERFACES
#define MLIR_BYTECODE_BYTECODEOPINTERFACES

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def BytecodeOpInterface : _OpInterface<"BytecodeOpInterface", "An op that encodes its own properties."> {
  let methods = [
    _StaticRequired<"readProperties", "LogicalResult", "Reads them.",
                    (ins "::mlir::DialectBytecodeReader &":$reader, "::mlir::OperationState &":$state)>,
    _Required<"writeProperties", "void", "Writes them.", (ins "::mlir::DialectBytecodeWriter &":$writer)>,
  ];
}

#endif // MLIR_BYTECODE_BYTECODEOPINTERFACES
