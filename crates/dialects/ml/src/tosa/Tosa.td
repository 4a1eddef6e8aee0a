include "mlir/Dialect/Tosa/IR/TosaOps.td"
