// Casts.

#ifndef MLIR_INTERFACES_CASTINTERFACES
#define MLIR_INTERFACES_CASTINTERFACES

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def CastOpInterface : _OpInterface<"CastOpInterface", "An op that changes types, and folds away if they are equal."> {
  let verify = _native;
  let methods = [
    _StaticRequired<"areCastCompatible", "bool", "Whether it can make this change.",
                    (ins "::mlir::TypeRange":$inputs, "::mlir::TypeRange":$outputs)>,
  ];
}

#endif // MLIR_INTERFACES_CASTINTERFACES
