// Graph regions, in which a value may be used before it is defined.

#ifndef MLIR_IR_REGIONKINDINTERFACE
#define MLIR_IR_REGIONKINDINTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def RegionKindInterface : _OpInterface<"RegionKindInterface", "An op whose regions may be graphs."> {
  let methods = [
    _StaticRequired<"getRegionKind", "::mlir::RegionKind", "The kind of one region.", (ins "unsigned":$index)>,
    StaticInterfaceMethod<"Whether definitions must dominate uses there.", "bool", "hasSSADominance",
                          (ins "unsigned":$index), _native>,
  ];
}

def HasOnlyGraphRegion : NativeOpTrait<"HasOnlyGraphRegion">;

// Regions like a module's body.
def GraphRegionNoTerminator : TraitList<[NoTerminator, SingleBlock, RegionKindInterface, HasOnlyGraphRegion]>;

#endif // MLIR_IR_REGIONKINDINTERFACE
