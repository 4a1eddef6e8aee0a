// The acc dialect.

#ifndef MLIRS_OPENACC_OPENACCBASE_TD
#define MLIRS_OPENACC_OPENACCBASE_TD

include "mlir/IR/OpBase.td"

def OpenACC_Dialect : Dialect {
  let name = "acc";
  let cppNamespace = "::mlir::acc";
  let summary = "The directives of OpenACC: compute regions, their loops, and the data that they need";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

#endif // MLIRS_OPENACC_OPENACCBASE_TD
