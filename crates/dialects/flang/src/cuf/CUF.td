include "flang/Optimizer/Dialect/CUF/CUFOps.td"
