// The ops of the stablehlo dialect.

#ifndef STABLEHLO_DIALECT_STABLEHLO_OPS
#define STABLEHLO_DIALECT_STABLEHLO_OPS

include "mlir/IR/SymbolInterfaces.td"
include "stablehlo/dialect/StablehloAttrs.td"

class StableHLO_Op<string mnemonic, string doc, list<Trait> traits = [HLO_Pure]>
    : HLO_Op<StableHLO_Dialect, mnemonic, doc, traits>;

class StableHLO_Flag : DefaultValuedOptionalAttr<BoolAttr, "false">;
defvar StableHLO_Count = ConfinedAttr<I64Attr, [IntPositive]>;
defvar StableHLO_Dimension = ConfinedAttr<I64Attr, [IntNonNegative]>;
defvar StableHLO_Returns = SingleBlockImplicitTerminator<"ReturnOp">;

include "stablehlo/dialect/StablehloOps/Elementwise.td"
include "stablehlo/dialect/StablehloOps/Layout.td"
include "stablehlo/dialect/StablehloOps/Control.td"
include "stablehlo/dialect/StablehloOps/Reductions.td"
include "stablehlo/dialect/StablehloOps/Algebra.td"
include "stablehlo/dialect/StablehloOps/Communication.td"

#endif // STABLEHLO_DIALECT_STABLEHLO_OPS
