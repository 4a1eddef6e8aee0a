// The omp dialect.

#ifndef MLIRS_OPENMP_OPENMPDIALECT_TD
#define MLIRS_OPENMP_OPENMPDIALECT_TD

include "mlir/IR/OpBase.td"

def OpenMP_Dialect : Dialect {
  let name = "omp";
  let cppNamespace = "::mlir::omp";
  let summary = "The directives of OpenMP: threads, tasks, shared loops and offloading";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

#endif // MLIRS_OPENMP_OPENMPDIALECT_TD
