// The `pdl` dialect.

#ifndef MLIR_DIALECT_PDL_IR_PDLDIALECT
#define MLIR_DIALECT_PDL_IR_PDLDIALECT

include "mlir/IR/OpBase.td"

def PDL_Dialect : Dialect {
  let name = "pdl";
  let cppNamespace = "::mlir::pdl";
  let summary = "Rewrite rules as IR";
  let useDefaultTypePrinterParser = 1;
}

#endif // MLIR_DIALECT_PDL_IR_PDLDIALECT
