// What a type declares so that clauses can name variables of it.

#ifndef MLIRS_OPENMP_OPENMPTYPEINTERFACES_TD
#define MLIRS_OPENMP_OPENMPTYPEINTERFACES_TD

include "mlir/IR/OpBase.td"

def OpenMP_PointerLikeTypeInterface : TypeInterface<"PointerLikeType"> {
  let cppNamespace = "::mlir::omp";
  let description = "An address. If the type has exactly one type as a parameter, that is what it points to.";
}

#endif // MLIRS_OPENMP_OPENMPTYPEINTERFACES_TD
