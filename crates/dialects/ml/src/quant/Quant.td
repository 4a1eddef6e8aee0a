include "mlir/Dialect/Quant/IR/QuantOps.td"
