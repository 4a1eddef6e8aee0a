include "stablehlo/dialect/ChloOps.td"
