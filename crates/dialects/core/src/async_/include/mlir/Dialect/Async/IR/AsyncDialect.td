// The async dialect.

#ifndef ASYNC_DIALECT_TD
#define ASYNC_DIALECT_TD

include "mlir/IR/OpBase.td"

def AsyncDialect : Dialect {
  let name = "async";
  let cppNamespace = "::mlir::async";
  let summary = "Tasks that run concurrently, and the coroutines and runtime calls that they lower to";
  let useDefaultTypePrinterParser = 1;
}

#endif // ASYNC_DIALECT_TD
