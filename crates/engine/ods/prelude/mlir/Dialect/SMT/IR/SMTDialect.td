// The `smt` dialect's name, for dialects that refer to it.

#ifndef MLIR_DIALECT_SMT_IR_SMTDIALECT_TD
#define MLIR_DIALECT_SMT_IR_SMTDIALECT_TD

include "mlir/IR/DialectBase.td"

def SMTDialect : Dialect {
  let name = "smt";
  let cppNamespace = "mlir::smt";
  let summary = "Formulas for a solver";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  let hasConstantMaterializer = 1;
}

#endif // MLIR_DIALECT_SMT_IR_SMTDIALECT_TD
