include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlirs/Dialect/Arith/Patterns.td"
