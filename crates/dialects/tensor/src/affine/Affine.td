include "mlir/Dialect/Affine/IR/AffineOps.td"
