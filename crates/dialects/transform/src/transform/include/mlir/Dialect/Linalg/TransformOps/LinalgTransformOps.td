// The steps of a schedule that transform structured ops.

#ifndef MLIR_DIALECT_LINALG_TRANSFORMOPS_LINALGTRANSFORMOPS_TD
#define MLIR_DIALECT_LINALG_TRANSFORMOPS_LINALGTRANSFORMOPS_TD

include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlirs/Dialect/Transform/Steps.td"

def MatchInterfaceEnum : I32EnumAttr<"MatchInterfaceEnum", "An interface to match", [
  I32EnumAttrCase<"LinalgOp", 0>, I32EnumAttrCase<"TilingInterface", 1>, I32EnumAttrCase<"LoopLikeInterface", 2>,
]> {
  let cppNamespace = "::mlir::transform";
}

def MatchOp : Transform_Step<"structured.match", "Finds ops by name, interface, attributes or types"> {
  let description = [{
    Gives the ops in the one target, itself included, that meet every condition. Inner ops come first.

    ```mlir
    // Given %h: !transform.any_op
    %products = transform.structured.match ops{["linalg.matmul"]} in %h : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, OptionalAttr<StrArrayAttr>:$ops,
                       OptionalAttr<MatchInterfaceEnum>:$interface, OptionalAttr<DictionaryAttr>:$op_attrs,
                       OptionalAttr<TypeAttr>:$filter_result_type, OptionalAttr<TypeArrayAttr>:$filter_operand_types);
  let results = (outs Transform_Ops:$results);
  let assemblyFormat = "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)?"
      # " (`filter_result_type` `=` $filter_result_type^)? (`filter_operand_types` `=` $filter_operand_types^)?"
      # " `in` $target attr-dict `:` functional-type($target, results)";
}

//--- Tiling and fusion.

def TileUsingForOp : Transform_Step<"structured.tile_using_for", "Tiles with scf.for"> {
  let description = [{
    Puts each target in an `scf.for` for each size that is not 0. A size in brackets is multiplied by `vector.vscale`.
    Gives the tiled ops, then the loops from the outermost.

    ```mlir
    // Given %h: !transform.any_op
    %tiled, %loops:2 = transform.structured.tile_using_for %h tile_sizes [8, 0, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Transform_Ops:$target, Variadic<Transform_Sizes>:$dynamic_sizes, Transform_Numbers:$static_sizes,
                       Transform_Numbers:$interchange,
                       DefaultValuedOptionalAttr<DenseBoolArrayAttr, "{}">:$scalable_sizes);
  let results = (outs Transform_Ops:$tiled_linalg_op, Variadic<Transform_Ops>:$loops);
  let assemblyFormat = "$target `tile_sizes` custom<DynamicIndexList>($dynamic_sizes, $static_sizes, $scalable_sizes)"
      # " (`interchange` `=` $interchange^)? attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def TileUsingForallOp
    : Transform_Step<"structured.tile_using_forall", "Tiles with scf.forall", [AttrSizedOperandSegments]> {
  let description = [{
    Puts each target in one `scf.forall`, given either the size of the tiles or their number along each loop. It refuses
    to cut a reduction.

    ```mlir
    // Given %h: !transform.any_op
    %tiled, %loop = transform.structured.tile_using_forall %h num_threads [4, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Transform_Ops:$target, Variadic<Transform_Sizes>:$num_threads,
                       Variadic<Transform_Sizes>:$tile_sizes, Optional<Transform_Sizes>:$packed_num_threads,
                       Optional<Transform_Sizes>:$packed_tile_sizes, Transform_Numbers:$static_num_threads,
                       Transform_Numbers:$static_tile_sizes, OptionalAttr<DeviceMappingArrayAttr>:$mapping);
  let results = (outs Transform_Ops:$tiled_op, Transform_Ops:$forall_op);
  let assemblyFormat = "$target oilist("
      # "`num_threads` custom<PackedOrDynamicIndexList>($packed_num_threads, $num_threads, $static_num_threads) |"
      # "`tile_sizes` custom<PackedOrDynamicIndexList>($packed_tile_sizes, $tile_sizes, $static_tile_sizes))"
      # " (`(` `mapping` `=` $mapping^ `)`)? attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def TileReductionUsingForOp
    : Transform_Step<"structured.tile_reduction_using_for", "Tiles a reduction into partial results"> {
  let description = [{
    Accumulates each position within a tile apart, in a larger tensor that starts at the neutral element, and reduces
    that after the loops.

    ```mlir
    // Given %h: !transform.any_op
    %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %h by tile_sizes = [0, 8]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Transform_Ops:$target, DefaultValuedAttr<I64ArrayAttr, "{}">:$reduction_dims,
                       DefaultValuedAttr<I64ArrayAttr, "{}">:$tile_sizes);
  let results = (outs Variadic<Transform_Ops>:$fill_op, Transform_Ops:$split_op, Transform_Ops:$combining_op,
                      Transform_Ops:$for_op);
  let assemblyFormat = "$target (`reduction_dims` `=` $reduction_dims^)? `by` `tile_sizes` `=` $tile_sizes"
      # " attr-dict `:` functional-type(operands, results)";
}

def TileReductionUsingForallOp
    : Transform_Step<"structured.tile_reduction_using_forall", "Shares a reduction among threads"> {
  let description = [{
    Has each round of an `scf.forall` reduce a tile into a place of its own, and reduces those after the loop.

    ```mlir
    // Given %h: !transform.any_op
    %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_forall %h by num_threads = [0, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Transform_Ops:$target, DefaultValuedAttr<I64ArrayAttr, "{}">:$reduction_dims,
                       DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$num_threads,
                       DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$tile_sizes,
                       OptionalAttr<DeviceMappingArrayAttr>:$mapping);
  let results = (outs Variadic<Transform_Ops>:$fill_op, Transform_Ops:$split_op, Transform_Ops:$combining_op,
                      Transform_Ops:$forall_op);
  let assemblyFormat = "$target (`reduction_dims` `=` $reduction_dims^)? `by` (`num_threads` `=` $num_threads^)?"
      # " (`tile_sizes` `=` $tile_sizes^)? (`mapping` `=` $mapping^)? attr-dict `:` functional-type(operands, results)";
}

def FuseOp : Transform_Step<"structured.fuse", "Tiles an op, and fuses its producers", [AttrSizedOperandSegments]> {
  let description = [{
    Tiles each target, and computes in the loops just the parts of its operands that a tile needs, as far up as the
    producers can be tiled. With `apply_cleanup`, slices move up through slices and reshapes on the way.

    ```mlir
    // Given %h: !transform.any_op
    %tiled, %loop = transform.structured.fuse %h tile_sizes [32]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Transform_Ops:$target, Variadic<Transform_Sizes>:$tile_sizes,
                       Variadic<Transform_Sizes>:$tile_interchange, Transform_Numbers:$static_tile_sizes,
                       Transform_Numbers:$static_tile_interchange, UnitAttr:$apply_cleanup, UnitAttr:$use_forall);
  let results = (outs Transform_Ops:$transformed, Variadic<Transform_Ops>:$loops);
  let assemblyFormat = "$target oilist(`tile_sizes` custom<DynamicIndexList>($tile_sizes, $static_tile_sizes) |"
      # " `interchange` custom<DynamicIndexList>($tile_interchange, $static_tile_interchange))"
      # " attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def FuseIntoContainingOp : Transform_Step<"structured.fuse_into_containing_op", "Computes producers inside a loop"> {
  let description = [{
    Replaces each slice that the loop takes of a producer with a tile of that producer, and any other use inside with a
    copy of it. It consumes only the producers.

    ```mlir
    // Given %h: !transform.any_op, %loop: !transform.any_op
    %fused, %same = transform.structured.fuse_into_containing_op %h into %loop
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Transform_Ops:$producer_op, Transform_Ops:$containing_op);
  let results = (outs Transform_Ops:$fused_op, Transform_Ops:$new_containing_op);
  let assemblyFormat = "$producer_op `into` $containing_op attr-dict `:` functional-type(operands, results)";
}

def SplitOp : Transform_Step<"structured.split", "Cuts an op in two along a loop"> {
  let description = [{
    Replaces each target with an op for the rounds before a point and one for the rest. Gives all first parts, then all
    second ones. With `multiway`, it cuts a chunk of each size off one target.

    ```mlir
    // Given %h: !transform.any_op
    %parts = transform.structured.split %h after 16 {dimension = 0} : !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, I64Attr:$dimension, Optional<Transform_Sizes>:$dynamic_chunk_sizes,
                       I64Attr:$static_chunk_sizes, UnitAttr:$multiway);
  let results = (outs Transform_Ops:$split_list);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def SplitReductionOp : Transform_Step<"structured.split_reduction", "Makes part of a reduction parallel"> {
  let description = [{
    Replaces a reduction with one that gives `split_factor` partial results, and another that combines them.

    ```mlir
    // Given %h: !transform.any_op
    %empty, %fill, %split, %merge = transform.structured.split_reduction %h {split_factor = 4}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Transform_Ops:$target, DefaultValuedAttr<I64Attr, "0">:$split_factor,
                       DefaultValuedAttr<I64Attr, "0">:$insert_split_dimension, UnitAttr:$inner_parallel,
                       UnitAttr:$use_scaling_algorithm, UnitAttr:$use_alloc);
  let results = (outs Transform_Ops:$init_or_alloc_op, Transform_Ops:$fill_op, Transform_Ops:$split_linalg_op,
                      Transform_Ops:$combining_linalg_op);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

//--- Other forms of the same op.

def GeneralizeOp : Transform_Rewrite<"structured.generalize", "Makes a named op a linalg.generic"> {
  let description = [{
    Replaces each structured op with a `linalg.generic`, unless it is one.

    ```mlir
    // Given %h: !transform.any_op
    %new = transform.structured.generalize %h : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let assemblyFormat = "$target attr-dict `:` custom<SemiFunctionType>(type($target), type($transformed))";
}

def SpecializeOp : Transform_Rewrite<"structured.specialize", "Makes a linalg.generic a named op"> {
  let description = [{
    Replaces each `linalg.generic` with the named op that does the same, and fails if there is none.

    ```mlir
    // Given %h: !transform.any_op
    %new = transform.structured.specialize %h : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let assemblyFormat = "$target attr-dict `:` custom<SemiFunctionType>(type($target), type($transformed))";
}

def InterchangeOp : Transform_Rewrite<"structured.interchange", "Reorders the loops of a linalg.generic"> {
  let description = [{
    Makes loop `i` of each target what loop `iterator_interchange[i]` was.

    ```mlir
    // Given %h: !transform.any_op
    %new = transform.structured.interchange %h iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target,
                       ConfinedAttr<Transform_Numbers, [DenseArrayNonNegative<DenseI64ArrayAttr>]>:$iterator_interchange);
  let assemblyFormat = "$target (`iterator_interchange` `=` $iterator_interchange^)?"
      # " attr-dict `:` custom<SemiFunctionType>(type($target), type($transformed))";
  let hasVerifier = 1;
}

def DecomposeOp : Transform_Rewrite<"structured.decompose", "Makes a 2-D convolution 1-D"> {
  let description = [{
    Replaces a 2-D convolution or pooling whose window and result have one row, or one column, with the 1-D op.

    ```mlir
    // Given %h: !transform.any_op
    %new = transform.structured.decompose %h : (!transform.any_op) -> !transform.any_op
    ```
  }];
}

def DecomposeInterfaceOp : Transform_Rewrite<"structured.decompose_interface", "Makes an aggregate op simpler ones"> {
  let description = [{
    Replaces an op such as `linalg.softmax` with structured ops, and gives the last of them.

    ```mlir
    // Given %h: !transform.any_op
    %new = transform.structured.decompose_interface %h : (!transform.any_op) -> !transform.any_op
    ```
  }];
}

def ConvertToLoopsOp : Transform_Rewrite<"structured.convert_to_loops", "Makes a structured op scf.for loops"> {
  let description = [{
    Replaces each structured op on buffers with loops, and gives them.

    ```mlir
    // Given %h: !transform.any_op
    %new = transform.structured.convert_to_loops %h : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let results = (outs Transform_Ops:$result);
}

def ConvertConv2DToImg2ColOp
    : Transform_Rewrite<"structured.convert_conv2d_to_img2col", "Makes a 2-D convolution a matrix product"> {
  let description = [{
    Copies each window of the image into a row of a matrix, and multiplies that by the filter. Gives the op that copies,
    and the one that stands for the result.

    ```mlir
    // Given %h: !transform.any_op
    %rows, %new = transform.structured.convert_conv2d_to_img2col %h
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let results = (outs Transform_Ops:$img2col_tensor, Transform_Ops:$transformed);
}

def RewriteInDestinationPassingStyleOp
    : Transform_Rewrite<"structured.rewrite_in_destination_passing_style",
        "Gives an op that makes a tensor a destination"> {
  let description = [{
    Replaces a `tensor.from_elements`, `tensor.generate` or `tensor.pad` with ops that write into a `tensor.empty`.

    ```mlir
    // Given %h: !transform.any_op
    %new = transform.structured.rewrite_in_destination_passing_style %h : (!transform.any_op) -> !transform.any_op
    ```
  }];
}

//--- Layout and memory.

def PadOp : Transform_Step<"structured.pad", "Pads operands to static sizes"> {
  let description = [{
    Pads the operands of each target along some loops, to the greatest size that they can have or to a multiple, and
    takes the result back out. Gives the new ops, the pads and the copies into the old destinations.

    ```mlir
    // Given %h: !transform.any_op
    %padded, %pads, %copies = transform.structured.pad %h pad_to_multiple_of [8] {padding_dimensions = [0]}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Transform_Ops:$target, DefaultValuedAttr<ArrayAttr, "{}">:$padding_values,
                       DefaultValuedAttr<I64ArrayAttr, "{}">:$padding_dimensions,
                       Variadic<Transform_Sizes>:$pad_to_multiple_of, Transform_Numbers:$static_pad_to_multiple_of,
                       DefaultValuedAttr<I64ArrayAttr, "{}">:$nofold_flags,
                       DefaultValuedAttr<TypedArrayAttrBase<I64ArrayAttr, "array of arrays of i64">, "{}">:$transpose_paddings,
                       DefaultValuedStrAttr<StrAttr, "bufferization.materialize_in_destination">:$copy_back_op,
                       UnitAttr:$use_prescribed_tensor_shapes);
  let results = (outs Transform_Ops:$padded, Transform_Ops:$pad, Transform_Ops:$copy);
  let assemblyFormat = "$target"
      # " (`pad_to_multiple_of` custom<DynamicIndexList>($pad_to_multiple_of, $static_pad_to_multiple_of)^)?"
      # " (`use_prescribed_tensor_shapes` $use_prescribed_tensor_shapes^)?"
      # " attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def PackOp : Transform_Step<"structured.pack", "Gives operands a tiled layout"> {
  let description = [{
    Packs the operands of the one target into tiles, along each loop whose size is not 0, and replaces it with a
    `linalg.generic` on those.

    ```mlir
    // Given %h: !transform.any_op
    %new = transform.structured.pack %h packed_sizes = [8, 8, 4] : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, Variadic<Transform_Ops>:$packed_sizes,
                       DefaultValuedAttr<DenseI64ArrayAttr, "{}">:$static_packed_sizes);
  let results = (outs Transform_Ops:$packed_op);
  let assemblyFormat = "$target `packed_sizes` `=` custom<DynamicIndexList>($packed_sizes, $static_packed_sizes)"
      # " attr-dict `:` functional-type(operands, results)";
}

def LowerPackOp : Transform_Step<"structured.lower_pack", "Makes a pack a pad, a reshape and a transposition"> {
  let description = [{
    Replaces each `linalg.pack` with a pad, an expansion and a transposition. One that only pads becomes a pad and an
    insertion.

    ```mlir
    // Given %h: !transform.op<"linalg.pack">
    %pad, %expand, %transpose = transform.structured.lower_pack %h : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    ```
  }];
  let arguments = (ins Transform_ConcreteOpType<"linalg.pack">:$target,
                       DefaultValuedAttr<BoolAttr, "true">:$lowerPadLikeWithInsertSlice);
  let results = (outs Transform_ConcreteOpType<"tensor.pad">:$pad_op,
                      Transform_ConcreteOpType<"tensor.expand_shape">:$expand_shape_op,
                      Transform_ConcreteOpType<"linalg.transpose">:$transpose_op);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

def LowerUnPackOp
    : Transform_Step<"structured.lower_unpack", "Makes an unpack a transposition, a reshape and a slice"> {
  let description = [{
    Replaces each `linalg.unpack` with a transposition, a collapse and a slice. One that only removes padding becomes a
    slice.

    ```mlir
    // Given %h: !transform.op<"linalg.unpack">
    %empty, %transpose, %collapse, %slice = transform.structured.lower_unpack %h : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
            !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    ```
  }];
  let arguments = (ins Transform_ConcreteOpType<"linalg.unpack">:$target,
                       DefaultValuedAttr<BoolAttr, "true">:$lowerUnpadLikeWithExtractSlice);
  let results = (outs Transform_ConcreteOpType<"tensor.empty">:$empty_op,
                      Transform_ConcreteOpType<"linalg.transpose">:$transpose_op,
                      Transform_ConcreteOpType<"tensor.collapse_shape">:$collapse_shape_op,
                      Transform_ConcreteOpType<"tensor.extract_slice">:$extract_slice_op);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

def PromoteOp : Transform_Rewrite<"structured.promote", "Copies subviews into buffers of their own"> {
  let description = [{
    Has each target work on dense copies of those of its operands that are subviews, and copies its destinations back.

    ```mlir
    // Given %h: !transform.any_op
    %new = transform.structured.promote %h {operands_to_promote = [0, 1], use_alloca}
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, DefaultValuedAttr<I64ArrayAttr, "{}">:$operands_to_promote,
                       DefaultValuedAttr<BoolArrayAttr, "{}">:$use_full_tile_buffers,
                       UnitAttr:$use_full_tiles_by_default, UnitAttr:$use_original_subview_size, UnitAttr:$use_alloca,
                       OptionalAttr<AnyAttr>:$memory_space, OptionalAttr<DeviceMappingArrayAttr>:$mapping,
                       OptionalAttr<I64Attr>:$alignment);
  let assemblyFormat = "$target attr-dict `:` custom<SemiFunctionType>(type($target), type($transformed))";
}

def BufferizeToAllocationOp
    : Transform_Action<"structured.bufferize_to_allocation", "Gives the result of an op a new buffer"> {
  let description = [{
    Allocates a buffer for the destination of each target, and bufferizes the target into it unless
    `bufferize_destination_only` is set. Gives the buffers, and all new ops.

    ```mlir
    // Given %h: !transform.any_op
    %buffer, %new = transform.structured.bufferize_to_allocation %h {memory_space = 3} : !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, OptionalAttr<AnyAttr>:$memory_space,
                       DefaultValuedStrAttr<StrAttr, "bufferization.materialize_in_destination">:$memcpy_op,
                       DefaultValuedStrAttr<StrAttr, "memref.alloc">:$alloc_op, UnitAttr:$bufferize_destination_only,
                       UnitAttr:$emit_dealloc);
  let results = (outs Transform_AnyValue:$allocated_buffer, Transform_AnyOpType:$new_ops);
  let hasVerifier = 1;
}

//--- Vectors.

def VectorizeOp : Transform_Step<"structured.vectorize", "Makes an op work on vectors"> {
  let description = [{
    Replaces each target with ops on vectors. With sizes, which are at least those of its loops, the lanes past the end
    are masked.

    ```mlir
    // Given %h: !transform.any_op
    transform.structured.vectorize %h vector_sizes [8, 16] : !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, Variadic<Transform_Sizes>:$vector_sizes,
                       Transform_Numbers:$static_vector_sizes, OptionalAttr<UnitAttr>:$vectorize_nd_extract,
                       OptionalAttr<UnitAttr>:$assume_dynamic_dims_match_vec_sizes,
                       OptionalAttr<UnitAttr>:$create_named_contraction,
                       DefaultValuedOptionalAttr<DenseBoolArrayAttr, "{}">:$scalable_sizes);
  let assemblyFormat = "$target"
      # " oilist(`vector_sizes` custom<DynamicIndexList>($vector_sizes, $static_vector_sizes, $scalable_sizes))"
      # " attr-dict `:` type($target) (`,` type($vector_sizes)^)?";
  let hasVerifier = 1;
}

def VectorizeChildrenAndApplyPatternsOp
    : Transform_Rewrite<"structured.vectorize_children_and_apply_patterns", "Vectorizes all that it can inside an op"> {
  let description = [{
    Vectorizes each op of static shape inside a target that is isolated from above, and tidies up: products that are
    summed become contractions, and slices fold into transfers.

    ```mlir
    // Given %h: !transform.any_op
    %new = transform.structured.vectorize_children_and_apply_patterns %h : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, UnitAttr:$fold_type_extensions_into_contract, UnitAttr:$vectorize_padding,
                       UnitAttr:$vectorize_nd_extract, UnitAttr:$flatten_1d_depthwise_conv,
                       UnitAttr:$disable_multi_reduction_to_contract_patterns,
                       UnitAttr:$disable_transfer_permutation_map_lowering_patterns);
}

def HoistRedundantVectorTransfersOp
    : Transform_Rewrite<"structured.hoist_redundant_vector_transfers", "Keeps a vector in a loop-carried value"> {
  let description = [{
    Where every round of a loop reads and writes the same part of a buffer, reads it before the loop and writes it
    after. With `verify_non_zero_trip`, a loop that may not run is left alone.

    ```mlir
    // Given %h: !transform.any_op
    %new = transform.structured.hoist_redundant_vector_transfers %h : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, UnitAttr:$verify_non_zero_trip);
}

#endif // MLIR_DIALECT_LINALG_TRANSFORMOPS_LINALGTRANSFORMOPS_TD
