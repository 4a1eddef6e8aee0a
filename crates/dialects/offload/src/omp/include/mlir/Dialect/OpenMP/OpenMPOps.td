// The ops of `omp`.

#ifndef MLIRS_OPENMP_OPENMPOPS_TD
#define MLIRS_OPENMP_OPENMPOPS_TD

include "mlir/Dialect/OpenMP/Ops/Declarations.td"
include "mlir/Dialect/OpenMP/Ops/Devices.td"
include "mlir/Dialect/OpenMP/Ops/Loops.td"
include "mlir/Dialect/OpenMP/Ops/Synchronization.td"
include "mlir/Dialect/OpenMP/Ops/Threads.td"

#endif // MLIRS_OPENMP_OPENMPOPS_TD
