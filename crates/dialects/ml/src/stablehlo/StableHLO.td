include "stablehlo/dialect/StablehloOps.td"
