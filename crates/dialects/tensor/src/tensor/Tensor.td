include "mlir/Dialect/Tensor/IR/TensorOps.td"
