// Ranges of offsets, sizes and strides.

#ifndef MLIR_INTERFACES_INFERSTRIDEDMETADATAINTERFACE
#define MLIR_INTERFACES_INFERSTRIDEDMETADATAINTERFACE

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

def InferStridedMetadataOpInterface
    : _OpInterface<"InferStridedMetadataOpInterface", "An op that bounds the layout of its memref results."> {
  let methods = [
    _Required<"inferStridedMetadataRanges", "void", "Does so from the bounds of its operands.",
              (ins "::llvm::ArrayRef<::mlir::StridedMetadataRange>":$operands, "::mlir::GetIntRangeFn":$getIntRange,
                   "::mlir::SetStridedMetadataRangeFn":$setMetadata, "int32_t":$indexBitwidth)>,
  ];
}

#endif // MLIR_INTERFACES_INFERSTRIDEDMETADATAINTERFACE
