// The `cuf` dialect.

#ifndef MLIRS_CUF_CUFDIALECT_TD
#define MLIRS_CUF_CUFDIALECT_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def CUFDialect : Dialect {
  let name = "cuf";
  let summary = "CUDA Fortran: where data lives, how it moves, and how kernels start.";
  let cppNamespace = "::cuf";
  let useDefaultAttributePrinterParser = 1;
}

#endif // MLIRS_CUF_CUFDIALECT_TD
