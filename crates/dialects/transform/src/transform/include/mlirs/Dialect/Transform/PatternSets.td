// The ops that each name a set of patterns.

#ifndef MLIRS_DIALECT_TRANSFORM_PATTERNSETS_TD
#define MLIRS_DIALECT_TRANSFORM_PATTERNSETS_TD

include "mlirs/Dialect/Transform/Steps.td"

class Transform_Patterns<string name, string doc> : Transform_Step<"apply_patterns." # name, doc> {
  let description = "Names a set of patterns for `transform.apply_patterns`. " # doc # ".\n\n```mlir\n"
      # "// Given %h: !transform.any_op\ntransform.apply_patterns to %h {\n  transform.apply_patterns." # name
      # "\n} : !transform.any_op\n```";
  let assemblyFormat = "attr-dict";
}

class Transform_Strategy<string name, string doc, list<I32EnumAttrCase> cases> : I32EnumAttr<name, doc, cases> {
  let cppNamespace = "::mlir::transform";
}

def VectorContractLoweringAttr : Transform_Strategy<"VectorContractLowering", "how to lower a contraction", [
  I32EnumAttrCase<"Dot", 0, "dot">, I32EnumAttrCase<"LLVMIntr", 1, "llvmintr">,
  I32EnumAttrCase<"OuterProduct", 2, "outerproduct">, I32EnumAttrCase<"ParallelArith", 3, "parallelarith">,
]>;
def VectorMultiReductionLoweringAttr : Transform_Strategy<"VectorMultiReductionLowering", "how to lower a reduction", [
  I32EnumAttrCase<"InnerParallel", 0, "innerparallel">, I32EnumAttrCase<"InnerReduction", 1, "innerreduction">,
]>;
def VectorTransposeLoweringAttr : Transform_Strategy<"VectorTransposeLowering", "how to lower a transposition", [
  I32EnumAttrCase<"EltWise", 0, "eltwise">, I32EnumAttrCase<"LLVMIntr", 1, "llvmintr">,
  I32EnumAttrCase<"Shuffle1D", 2, "shuffle_1d">, I32EnumAttrCase<"Shuffle16x16", 3, "shuffle_16x16">,
]>;

def ApplyCanonicalizationPatternsOp : Transform_Patterns<"canonicalization",
    "Those of `--canonicalize`">;
def ApplyTilingCanonicalizationPatternsOp : Transform_Patterns<"linalg.tiling_canonicalization",
    "Simplifies the indices, slices and loops that tiling leaves">;
def ApplyFoldUnitExtentDimsViaSlicesPatternsOp : Transform_Patterns<"linalg.fold_unit_extent_dims_via_slices",
    "Removes dimensions of size 1, with slices">;
def ApplyFoldUnitExtentDimsViaReshapesPatternsOp : Transform_Patterns<"linalg.fold_unit_extent_dims_via_reshapes",
    "Removes dimensions of size 1, with reshapes">;
def ApplyPadVectorizationPatternsOp : Transform_Patterns<"linalg.pad_vectorization",
    "Folds a pad into the transfers and insertions that use it">;
def ApplyDecomposeTensorPackUnpackPatternsOp : Transform_Patterns<"linalg.decompose_pack_unpack",
    "Makes a pack or unpack of one tile a transposition and slices">;
def ApplyDecomposeTensorPadPatternsOp : Transform_Patterns<"linalg.decompose_pad",
    "Makes a pad a fill and an insertion">;
def ApplyForLoopCanonicalizationPatternsOp : Transform_Patterns<"scf.for_loop_canonicalization",
    "Simplifies minima, maxima and sizes by the loops around them">;
def ApplyFoldTensorSubsetOpsPatternsOp : Transform_Patterns<"tensor.fold_tensor_subset_ops",
    "Folds slices into the ops that read and write them">;
def ApplyFoldTensorSubsetOpsIntoVectorTransfersPatternsOp
    : Transform_Patterns<"tensor.fold_tensor_subset_ops_into_vector_transfers",
    "Folds slices into transfers">;
def ApplyFoldTensorEmptyPatternsOp : Transform_Patterns<"tensor.fold_tensor_empty",
    "Makes a slice, reshape, pack or concatenation of empty tensors empty"> {
  let arguments = (ins DefaultValuedAttr<BoolAttr, "false">:$fold_single_use_only);
  let assemblyFormat = "attr-dict";
}
def ApplyMergeConsecutiveInsertExtractSlicePatternsOp
    : Transform_Patterns<"tensor.merge_consecutive_insert_extract_slice",
    "Makes a slice of a slice one slice">;
def ApplyFoldMemrefAliasOpsPatternsOp : Transform_Patterns<"memref.fold_memref_alias_ops",
    "Loads and stores through the source of a view">;
def ApplyExpandStridedMetadataPatternsOp : Transform_Patterns<"memref.expand_strided_metadata",
    "Works out the offsets, sizes and strides of views">;
def ApplyVectorReductionToContractPatternsOp : Transform_Patterns<"vector.reduction_to_contract",
    "Makes a sum of products a contraction, which absorbs broadcasts and transpositions">;
def ApplyTransferPermutationPatternsOp : Transform_Patterns<"vector.transfer_permutation_patterns",
    "Moves the permutation of a transfer into a transposition or a broadcast">;
def ApplyCastAwayVectorLeadingOneDimPatternsOp : Transform_Patterns<"vector.cast_away_vector_leading_one_dim",
    "Drops leading dimensions of one lane">;
def ApplyLowerContractionPatternsOp : Transform_Patterns<"vector.lower_contraction",
    "Makes a contraction outer products, dot products or plain arithmetic"> {
  let arguments = (ins DefaultValuedAttr<VectorContractLoweringAttr,
      "VectorContractLowering::OuterProduct">:$lowering_strategy);
  let assemblyFormat = "(`lowering_strategy` `=` $lowering_strategy^)? attr-dict";
}
def ApplyLowerOuterProductPatternsOp : Transform_Patterns<"vector.lower_outerproduct",
    "Makes an outer product a multiplication for each row">;
def ApplyLowerBroadcastPatternsOp : Transform_Patterns<"vector.lower_broadcast",
    "Makes a broadcast insertions of rows">;
def ApplyLowerTransposePatternsOp : Transform_Patterns<"vector.lower_transpose",
    "Makes a transposition shuffles, or moves of elements"> {
  let arguments = (ins DefaultValuedAttr<VectorTransposeLoweringAttr,
      "VectorTransposeLowering::EltWise">:$lowering_strategy,
      DefaultValuedAttr<BoolAttr, "false">:$avx2_lowering_strategy);
  let assemblyFormat = "oilist(`lowering_strategy` `=` $lowering_strategy |"
      # " `avx2_lowering_strategy` `=` $avx2_lowering_strategy) attr-dict";
}
def ApplyLowerShapeCastPatternsOp : Transform_Patterns<"vector.lower_shape_cast",
    "Makes a shape cast moves of rows and slices">;
def ApplyLowerTransferPatternsOp : Transform_Patterns<"vector.lower_transfer",
    "Makes a transfer that is in bounds a load or a store"> {
  let arguments = (ins DefaultValuedAttr<I64Attr, "1">:$max_transfer_rank);
  let assemblyFormat = "(`max_transfer_rank` `=` $max_transfer_rank^)? attr-dict";
}
def ApplyTransferToScfPatternsOp : Transform_Patterns<"vector.transfer_to_scf",
    "Splits a transfer into one for each row"> {
  let arguments = (ins DefaultValuedAttr<I64Attr, "1">:$max_transfer_rank,
      DefaultValuedAttr<BoolAttr, "false">:$full_unroll);
  let assemblyFormat = "oilist(`max_transfer_rank` `=` $max_transfer_rank | `full_unroll` `=` $full_unroll) attr-dict";
}
def ApplyLowerMasksPatternsOp : Transform_Patterns<"vector.lower_masks",
    "Builds masks row by row">;
def ApplyLowerCreateMaskPatternsOp : Transform_Patterns<"vector.lower_create_mask",
    "Builds masks row by row">;
def ApplyLowerMaskedTransfersPatternsOp : Transform_Patterns<"vector.lower_masked_transfers",
    "Moves a `vector.mask` into the transfer or gather that it holds">;
def ApplyLowerMultiReductionPatternsOp : Transform_Patterns<"vector.lower_multi_reduction",
    "Makes a reduction of many dimensions arithmetic on rows, or reductions of them"> {
  let arguments = (ins DefaultValuedAttr<VectorMultiReductionLoweringAttr,
      "VectorMultiReductionLowering::InnerParallel">:$lowering_strategy);
  let assemblyFormat = "(`lowering_strategy` `=` $lowering_strategy^)? attr-dict";
}

#endif // MLIRS_DIALECT_TRANSFORM_PATTERNSETS_TD
