// Memory accesses that carry alias information.

#ifndef MLIRS_FIRALIASTAGOPINTERFACE_TD
#define MLIRS_FIRALIASTAGOPINTERFACE_TD

include "mlir/IR/OpBase.td"

def FirAliasTagOpInterface : OpInterface<"FirAliasTagOpInterface"> {
  let description = "An access to the operand `memref`, with type-based alias tags in the property `tbaa`.";
  let cppNamespace = "::fir";
}

#endif // MLIRS_FIRALIASTAGOPINTERFACE_TD
