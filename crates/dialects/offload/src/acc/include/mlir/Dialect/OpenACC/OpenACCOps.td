// The ops of `acc`.

#ifndef MLIRS_OPENACC_OPENACCOPS_TD
#define MLIRS_OPENACC_OPENACCOPS_TD

include "mlir/Dialect/OpenACC/Ops/Atomics.td"
include "mlir/Dialect/OpenACC/Ops/Compute.td"
include "mlir/Dialect/OpenACC/Ops/DataClauses.td"
include "mlir/Dialect/OpenACC/Ops/Declarations.td"
include "mlir/Dialect/OpenACC/Ops/Directives.td"

#endif // MLIRS_OPENACC_OPENACCOPS_TD
