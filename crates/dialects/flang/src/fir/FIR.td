include "flang/Optimizer/Dialect/FIROps.td"
