include "mlir/Dialect/OpenACC/OpenACCOps.td"
