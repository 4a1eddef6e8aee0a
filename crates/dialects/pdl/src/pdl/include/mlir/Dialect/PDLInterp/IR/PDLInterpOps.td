// The `pdl_interp` dialect's name, with none of its ops. For those, put MLIR's file on `-I`.

#ifndef MLIR_DIALECT_PDLINTERP_IR_PDLINTERPOPS
#define MLIR_DIALECT_PDLINTERP_IR_PDLINTERPOPS

include "mlir/Dialect/PDL/IR/PDLTypes.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def PDLInterp_Dialect : Dialect {
  let name = "pdl_interp";
  let cppNamespace = "::mlir::pdl_interp";
  let summary = "Rewrite rules, compiled to matching steps";
}

class PDLInterp_Op<string mnemonic, list<Trait> traits = []> : Op<PDLInterp_Dialect, mnemonic, traits>;

#endif // MLIR_DIALECT_PDLINTERP_IR_PDLINTERPOPS
