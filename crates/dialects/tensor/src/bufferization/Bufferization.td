include "mlir/Dialect/Bufferization/IR/BufferizationOps.td"
