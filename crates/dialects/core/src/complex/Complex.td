include "mlir/Dialect/Complex/IR/ComplexOps.td"
