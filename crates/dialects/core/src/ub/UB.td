include "mlir/Dialect/UB/IR/UBOps.td"
