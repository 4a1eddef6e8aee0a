// Functions.

#ifndef MLIR_INTERFACES_FUNCTIONINTERFACES_TD_
#define MLIR_INTERFACES_FUNCTIONINTERFACES_TD_

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlirs/Methods.td"

def FunctionOpInterface : _OpInterface<"FunctionOpInterface",
    "A callable symbol with a signature and one region, which is empty in a declaration.",
    [Symbol, CallableOpInterface]> {
  let verify = _native;
  let methods = [
    _Required<"getFunctionType", "::mlir::Type", "Its signature.">,
    _Required<"setFunctionTypeAttr", "void", "Replaces the signature, leaving the body alone.",
              (ins "::mlir::TypeAttr":$type)>,
    _Defaulted<"cloneTypeWith", "::mlir::Type", "A signature of the same kind with other types.",
               (ins "::mlir::TypeRange":$inputs, "::mlir::TypeRange":$results)>,
    _Defaulted<"verifyBody", "::llvm::LogicalResult", "Checks the entry block against the signature.">,
    _Defaulted<"verifyType", "::llvm::LogicalResult", "Checks the signature.">,
  ];
}

#endif // MLIR_INTERFACES_FUNCTIONINTERFACES_TD_
