// Alignment of memory accesses.

#ifndef MLIR_INTERFACES_ALIGNMENTATTRINTERFACE_TD
#define MLIR_INTERFACES_ALIGNMENTATTRINTERFACE_TD

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def AlignmentAttrOpInterface : _OpInterface<"AlignmentAttrOpInterface", "An op with an optional `alignment`."> {
  let methods = [_Computed<"getMaybeAlign", "::llvm::MaybeAlign", "That alignment in bytes, if it is set.">];
}

#endif // MLIR_INTERFACES_ALIGNMENTATTRINTERFACE_TD
