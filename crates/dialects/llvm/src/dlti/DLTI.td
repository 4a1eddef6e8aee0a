include "mlir/Dialect/DLTI/DLTIAttrs.td"
