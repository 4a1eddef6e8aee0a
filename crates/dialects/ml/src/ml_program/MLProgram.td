include "mlir/Dialect/MLProgram/IR/MLProgramOps.td"
