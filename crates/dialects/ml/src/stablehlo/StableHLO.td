include "stablehlo/dialect/StablehloOps.td"
include "mlirs/Dialect/StableHLO/Patterns.td"
