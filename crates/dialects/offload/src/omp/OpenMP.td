include "mlir/Dialect/OpenMP/OpenMPOps.td"
