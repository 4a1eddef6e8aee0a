// Ops that stand for a nest of loops over their operands.

#ifndef MLIR_INTERFACES_INDEXING_MAP_OP_INTERFACE
#define MLIR_INTERFACES_INDEXING_MAP_OP_INTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def IndexingMapOpInterface
    : _OpInterface<"IndexingMapOpInterface", "An op with a map from loop counters to each operand's subscripts."> {
  defvar operand = (ins "OpOperand*":$opOperand);
  let methods = [
    _Required<"getIndexingMaps", "ArrayAttr", "The maps, as an attribute.">,
    _Defaulted<"getIndexingMapsArray", "SmallVector<AffineMap>", "The maps.">,
    _Defaulted<"getMatchingIndexingMap", "AffineMap", "One operand's map.", operand>,
    _Defaulted<"getLoopsToShapesMap", "AffineMap", "All the maps, joined.">,
    _Defaulted<"getShapesToLoopsMap", "AffineMap", "The inverse of that.">,
    _Defaulted<"getStaticOperandShape", "SmallVector<int64_t>", "One operand's shape.", operand>,
    _Defaulted<"getStaticLoopRanges", "SmallVector<int64_t>", "How often each loop runs.">,
  ];
}

#endif // MLIR_INTERFACES_INDEXING_MAP_OP_INTERFACE
