include "mlir/Dialect/Async/IR/AsyncOps.td"
