// Ops that can do their work one tile at a time.

#ifndef MLIR_TILINGINTERFACE
#define MLIR_TILINGINTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

// Arguments that many of the methods share.
def _TileArgs {
  defvar indices = "::mlir::ArrayRef<::mlir::OpFoldResult>";
  defvar lists = "::mlir::ArrayRef<::mlir::SmallVector<::mlir::OpFoldResult>>";
  dag builder = (ins "::mlir::OpBuilder &":$b);
  dag location = (ins "::mlir::Location":$loc);
  dag result = (ins "unsigned":$resultNumber);
  dag tile = (ins indices:$offsets, indices:$sizes);
  dag operandTiles = (ins "::mlir::ArrayRef<unsigned>":$operandNumbers, lists:$allOffsets, lists:$allSizes);
  dag resultTileOut = (ins "::mlir::SmallVector<::mlir::OpFoldResult> &":$resultOffsets,
                           "::mlir::SmallVector<::mlir::OpFoldResult> &":$resultSizes);
  dag loopTileOut = (ins "::mlir::SmallVectorImpl<::mlir::OpFoldResult> &":$iterDomainOffsets,
                         "::mlir::SmallVectorImpl<::mlir::OpFoldResult> &":$iterDomainSizes);
  dag reduced = (ins "const ::mlir::SetVector<unsigned> &":$reductionDims);
  dag counters = (ins indices:$splitReductionIvs);
}

def TilingInterface : _OpInterface<"TilingInterface", "An op that stands for a nest of loops, which can be tiled."> {
  defvar a = _TileArgs;
  defvar tiled = "::mlir::FailureOr<::mlir::TilingResult>";
  let methods = [
    _Defaulted<"getLoopIteratorTypes", "::mlir::SmallVector<::mlir::utils::IteratorType>",
               "Which loops are parallel and which reduce.">,
    _Defaulted<"getIterationDomain", "::mlir::SmallVector<::mlir::Range>", "The bounds of the loops.", a.builder>,
    _Defaulted<"getTiledImplementation", tiled, "Builds the op for one tile of the loops.", !con(a.builder, a.tile)>,
    _Defaulted<"getResultTilePosition", "::llvm::LogicalResult", "The part of a result that such a tile gives.",
               !con(a.builder, a.result, a.tile, a.resultTileOut)>,
    _Defaulted<"generateResultTileValue", tiled, "Builds the op for one tile of a result.",
               !con(a.builder, a.result, a.tile)>,
    _Defaulted<"getTiledImplementationFromOperandTiles", tiled, "Builds the op for tiles of its operands.",
               !con(a.builder, a.operandTiles)>,
    _Defaulted<"getIterationDomainTileFromOperandTiles", "::llvm::LogicalResult", "The rounds that read those tiles.",
               !con(a.builder, a.operandTiles, a.loopTileOut)>,
    _Defaulted<"getIterationDomainTileFromResultTile", "::llvm::LogicalResult", "The rounds that write this tile.",
               !con(a.builder, a.result, a.tile, a.loopTileOut)>,
    _Defaulted<"generateScalarImplementation", "::llvm::LogicalResult", "Builds the body of the innermost loop.",
               !con(a.builder, a.location, (ins "::mlir::ValueRange":$ivs))>,
    _Defaulted<"isOpFusableWithConsumerSlice", "bool", "Whether it can join a loop that reads this tile.",
               !con(a.result, a.tile)>,
    _Defaulted<"isOpFusableWithProducerSlices", "bool", "Whether it can join a loop that writes these tiles.",
               a.operandTiles>,
  ];
}

def PartialReductionOpInterface
    : _OpInterface<"PartialReductionOpInterface", "An op that can reduce in parts and merge them.", [TilingInterface]> {
  defvar a = _TileArgs;
  defvar strategy = (ins "::mlir::ReductionTilingStrategy":$tilingStrategy);
  let methods = [
    _Defaulted<"generateInitialTensorForPartialReduction", "::mlir::FailureOr<SmallVector<Value>>",
               "Builds accumulators that hold the neutral element.",
               !con(a.builder, a.location, (ins "::mlir::ArrayRef<::mlir::OpFoldResult>":$tileSizes), a.reduced)>,
    _Defaulted<"tileToPartialReduction", "::mlir::FailureOr<TilingResult>", "Builds the op for one part.",
               !con(a.builder, a.location, strategy, (ins "ValueRange":$init), a.tile, a.reduced, a.counters)>,
    _Defaulted<"mergeReductions", "::mlir::FailureOr<MergeResult>", "Builds the step that merges the parts.",
               !con(a.builder, a.location, (ins "ValueRange":$partialReduce), a.reduced)>,
    _Defaulted<"getPartialResultTilePosition", "::llvm::LogicalResult", "Where one part lies in its accumulator.",
               !con(a.builder, a.result, strategy, a.tile, a.reduced, a.counters, a.resultTileOut)>,
  ];
}

#endif // MLIR_TILINGINTERFACE
