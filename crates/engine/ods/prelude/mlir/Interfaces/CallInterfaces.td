// Calls, and what they call.

#ifndef MLIR_INTERFACES_CALLINTERFACES
#define MLIR_INTERFACES_CALLINTERFACES

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def ArgAndResultAttrsOpInterface
    : _OpInterface<"ArgAndResultAttrsOpInterface", "An op with a dictionary for each argument and each result."> {
  let methods = [
    _Required<"getArgAttrsAttr", "::mlir::ArrayAttr", "The arguments' dictionaries, if it has any.">,
    _Required<"getResAttrsAttr", "::mlir::ArrayAttr", "The results' dictionaries, if it has any.">,
    _Required<"setArgAttrsAttr", "void", "Replaces those of the arguments.", (ins "::mlir::ArrayAttr":$attrs)>,
    _Required<"setResAttrsAttr", "void", "Replaces those of the results.", (ins "::mlir::ArrayAttr":$attrs)>,
    _Required<"removeArgAttrsAttr", "::mlir::Attribute", "Takes away those of the arguments.">,
    _Required<"removeResAttrsAttr", "::mlir::Attribute", "Takes away those of the results.">,
  ];
}

def CallOpInterface : _OpInterface<"CallOpInterface", "An op that runs a callable.", [ArgAndResultAttrsOpInterface]> {
  let methods = [
    _Required<"getCallableForCallee", "::mlir::CallInterfaceCallable", "The callee: a symbol or a value.">,
    _Required<"setCalleeFromCallable", "void", "Changes the callee.", (ins "::mlir::CallInterfaceCallable":$callee)>,
    _Required<"getArgOperands", "::mlir::Operation::operand_range", "The operands that the callee gets.">,
    _Required<"getArgOperandsMutable", "::mlir::MutableOperandRange", "The same, for editing.">,
    _Defaulted<"resolveCallableInTable", "::mlir::Operation *", "Finds the callee through cached symbol tables.",
               (ins "::mlir::SymbolTableCollection *":$symbolTable)>,
    _Defaulted<"resolveCallable", "::mlir::Operation *", "Finds the callee by searching.">,
  ];
}

def CallableOpInterface
    : _OpInterface<"CallableOpInterface", "An op that calls can run.", [ArgAndResultAttrsOpInterface]> {
  let methods = [
    _Required<"getCallableRegion", "::mlir::Region *", "Its body, unless it is external.">,
    _Required<"getArgumentTypes", "::llvm::ArrayRef<::mlir::Type>", "What it takes.">,
    _Required<"getResultTypes", "::llvm::ArrayRef<::mlir::Type>", "What it gives.">,
  ];
}

#endif // MLIR_INTERFACES_CALLINTERFACES
