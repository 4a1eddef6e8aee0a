include "mlir/Dialect/PDL/IR/PDLOps.td"
