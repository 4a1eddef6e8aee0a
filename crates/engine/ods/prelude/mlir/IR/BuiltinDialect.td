// The builtin dialect, which every context has.

#ifndef BUILTIN_BASE
#define BUILTIN_BASE

include "mlir/IR/OpBase.td"

def Builtin_Dialect : Dialect {
  let name = "builtin";
  let cppNamespace = "::mlir";
  let summary = "The types, attributes, locations and ops that all dialects share";
}

#endif // BUILTIN_BASE
