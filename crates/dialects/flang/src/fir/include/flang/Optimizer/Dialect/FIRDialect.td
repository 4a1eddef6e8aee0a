// The `fir` dialect.

#ifndef MLIRS_FIRDIALECT_TD
#define MLIRS_FIRDIALECT_TD

include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def FIROpsDialect : Dialect {
  let name = "fir";
  let summary = "Fortran's memory, descriptors, arrays, derived types and control flow, as Flang emits them.";
  let cppNamespace = "::fir";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

#endif // MLIRS_FIRDIALECT_TD
