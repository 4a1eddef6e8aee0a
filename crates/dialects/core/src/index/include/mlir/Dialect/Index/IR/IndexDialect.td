// The index dialect.

#ifndef INDEX_DIALECT
#define INDEX_DIALECT

include "mlir/IR/DialectBase.td"

def IndexDialect : Dialect {
  let name = "index";
  let cppNamespace = "::mlir::index";
  let summary = "Arithmetic on `index`, whose width is the target's";
  let useDefaultAttributePrinterParser = 1;
}

#endif // INDEX_DIALECT
