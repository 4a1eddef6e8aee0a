// Ops that are given the place for their output.

#ifndef MLIR_DESTINATIONSTYLEOPINTERFACE
#define MLIR_DESTINATIONSTYLEOPINTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def DestinationStyleOpInterface : _OpInterface<"DestinationStyleOpInterface",
    "An op with destination operands. Each that is a tensor has a result of the same type."> {
  let verify = _native;
  let verifyWithRegions = 1;
  let methods = [_Required<"getDpsInitsMutable", "::mlir::MutableOperandRange", "The destinations.">];
}

#endif // MLIR_DESTINATIONSTYLEOPINTERFACE
