include "mlir/Dialect/Shape/IR/ShapeOps.td"
