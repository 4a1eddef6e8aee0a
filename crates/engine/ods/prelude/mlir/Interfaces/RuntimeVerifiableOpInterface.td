// Checks that wait until the program runs.

#ifndef MLIR_INTERFACES_RUNTIMEVERIFIABLEOPINTERFACE
#define MLIR_INTERFACES_RUNTIMEVERIFIABLEOPINTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def RuntimeVerifiableOpInterface : _OpInterface<"RuntimeVerifiableOpInterface", "An op that can guard itself."> {
  let methods = [
    _Required<"generateRuntimeVerification", "void", "Builds assertions of its preconditions.",
              (ins "::mlir::OpBuilder &":$builder, "::mlir::Location":$loc,
                   "function_ref<std::string(Operation *, StringRef)>":$generateErrorMessage)>,
  ];
}

#endif // MLIR_INTERFACES_RUNTIMEVERIFIABLEOPINTERFACE
