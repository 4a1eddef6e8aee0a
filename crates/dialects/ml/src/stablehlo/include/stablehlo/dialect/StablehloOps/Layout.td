// Ops that make tensors, or move their elements without changing them.

defvar StableHLO_Movable = HLO_TensorOrPerAxisQuantizedTensor;
defvar StableHLO_Countable = [HLO_Int, HLO_Float, HLO_Complex, HLO_QuantizedInt];

//--- Making.

def StableHLO_ConstantOp : StableHLO_Op<"constant", "A fixed tensor",
    [ConstantLike, Pure, HLO_InfersType, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let description = [{
    Gives the tensor in `value`. If the result is quantized, `value` has the stored integers.

    ```mlir
    %weights = stablehlo.constant dense<[0.5, 2.0]> : tensor<2xf32>
    ```
  }];
  let arguments = (ins ElementsAttr:$value);
  let results = (outs HLO_StaticShapeTensor:$output);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
}

def StableHLO_IotaOp : StableHLO_Op<"iota", "Counts along one dimension"> {
  let description = [{
    Each element is its own index in dimension `iota_dimension`.

    ```mlir
    %columns = stablehlo.iota dim = 1 : tensor<2x3xi32>
    ```
  }];
  let arguments = (ins StableHLO_Dimension:$iota_dimension);
  let results = (outs StaticShapeTensorOf<StableHLO_Countable>:$output);
  let assemblyFormat = "`dim` `=` $iota_dimension attr-dict `:` type($output)";
  let hasVerifier = 1;
}

def StableHLO_DynamicIotaOp : StableHLO_Op<"dynamic_iota", "Counts along one dimension of a computed shape"> {
  let description = [{
    An `iota` whose sizes are the elements of `output_shape`.

    ```mlir
    // Given %shape: tensor<1xi64>
    %counted = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi64>) -> tensor<?xi32>
    ```
  }];
  let arguments = (ins HLO_StaticDimensionTensor:$output_shape, StableHLO_Dimension:$iota_dimension);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = "$output_shape `,` `dim` `=` $iota_dimension" # signature;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_RngOp : StableHLO_Op<"rng", "Draws random numbers", []> {
  let description = [{
    Fills a tensor of sizes `shape`: evenly from `a` up to `b`, or normally with mean `a` and standard deviation `b`.

    ```mlir
    // Given %a: tensor<f32>, %b: tensor<f32>, %shape: tensor<1xi64>
    %drawn = stablehlo.rng %a, %b, %shape, distribution = UNIFORM
        : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<8xf32>
    ```
  }];
  defvar drawn = [HLO_Pred, HLO_Int, HLO_Float];
  let arguments = (ins 0DTensorOf<drawn>:$a, 0DTensorOf<drawn>:$b, HLO_StaticDimensionTensor:$shape,
                       StableHLO_RngDistributionAttr:$rng_distribution);
  let results = (outs RankedTensorOf<drawn>:$result);
  let assemblyFormat = "$a `,` $b `,` $shape `,` `distribution` `=` custom<Distribution>($rng_distribution)"
                       # signature;
  let hasVerifier = 1;
}

def StableHLO_RngBitGeneratorOp : StableHLO_Op<"rng_bit_generator", "Makes random bits from a state"> {
  let description = [{
    Gives the generator's next state, and a tensor of bits that depend only on `initial_state`.

    ```mlir
    // Given %state: tensor<2xui64>
    %next, %bits = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY
        : (tensor<2xui64>) -> (tensor<2xui64>, tensor<8xui32>)
    ```
  }];
  defvar words = [HLO_Int, HLO_Float];
  let arguments = (ins StableHLO_RngAlgorithmAttr:$rng_algorithm, RankedTensorOf<words>:$initial_state);
  let results = (outs RankedTensorOf<words>:$output_state, StaticShapeTensorOf<words>:$output);
  let assemblyFormat = "$initial_state `,` `algorithm` `=` custom<Generator>($rng_algorithm)" # signature;
  let hasVerifier = 1;
}

//--- Changing the shape.

def StableHLO_BroadcastOp : StableHLO_Op<"broadcast", "Repeats a tensor along new leading dimensions"> {
  let description = [{
    Puts `broadcast_sizes` before the operand's sizes. `broadcast_in_dim` does this and more.

    ```mlir
    // Given %row: tensor<3xf32>
    %rows = stablehlo.broadcast %row, sizes = [2] : (tensor<3xf32>) -> tensor<2x3xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$broadcast_sizes);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = "$operand `,` `sizes` `=` $broadcast_sizes" # signature;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_BroadcastInDimOp : StableHLO_Op<"broadcast_in_dim", "Repeats a tensor to fill a larger shape"> {
  let description = [{
    Dimension `i` of the operand becomes dimension `broadcast_dimensions[i]` of the result, and is stretched if its size
    is 1. The operand repeats along all others.

    ```mlir
    // Given %column: tensor<2xf32>
    %columns = stablehlo.broadcast_in_dim %column, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
    ```
  }];
  let arguments = (ins StableHLO_Movable:$operand, DenseI64ArrayAttr:$broadcast_dimensions);
  let results = (outs HLO_StaticShapeOrBoundedDimTensor:$result);
  let assemblyFormat = "$operand `,` `dims` `=` $broadcast_dimensions" # signature;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_DynamicBroadcastInDimOp
    : StableHLO_Op<"dynamic_broadcast_in_dim", "Repeats a tensor to fill a computed shape"> {
  let description = [{
    A `broadcast_in_dim` whose sizes are the elements of `output_dimensions`. The two optional lists promise which of
    the operand's dimensions are stretched, and which are not.

    ```mlir
    // Given %x: tensor<3xf32>, %shape: tensor<2xi64>
    %y = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = [1] : (tensor<3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins StableHLO_Movable:$operand, HLO_StaticDimensionTensor:$output_dimensions,
                       DenseI64ArrayAttr:$broadcast_dimensions,
                       OptionalAttr<DenseI64ArrayAttr>:$known_expanding_dimensions,
                       OptionalAttr<DenseI64ArrayAttr>:$known_nonexpanding_dimensions);
  let results = (outs StableHLO_Movable:$result);
  let assemblyFormat = "$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions" # signature;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_ReshapeOp : StableHLO_Op<"reshape", "Gives the same elements another shape"> {
  let description = [{
    Keeps the elements in row-major order.

    ```mlir
    // Given %x: tensor<6xf32>
    %y = stablehlo.reshape %x : (tensor<6xf32>) -> tensor<2x3xf32>
    ```
  }];
  let arguments = (ins StableHLO_Movable:$operand);
  let results = (outs HLO_StaticShapeOrBoundedDimTensor:$result);
  let assemblyFormat = "operands" # signature;
  let hasVerifier = 1;
  let hasFolder = 1;
}

def StableHLO_DynamicReshapeOp : StableHLO_Op<"dynamic_reshape", "Gives the same elements a computed shape"> {
  let description = [{
    A `reshape` whose sizes are the elements of `output_shape`.

    ```mlir
    // Given %x: tensor<?xf32>, %shape: tensor<2xi64>
    %y = stablehlo.dynamic_reshape %x, %shape : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins StableHLO_Movable:$operand, HLO_StaticDimensionTensor:$output_shape);
  let results = (outs StableHLO_Movable:$result);
  let assemblyFormat = "operands" # signature;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_TransposeOp : StableHLO_Op<"transpose", "Reorders dimensions"> {
  let description = [{
    Dimension `i` of the result is dimension `permutation[i]` of the operand.

    ```mlir
    // Given %x: tensor<2x3xf32>
    %y = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
    ```
  }];
  let arguments = (ins StableHLO_Movable:$operand, DenseI64ArrayAttr:$permutation);
  let results = (outs StableHLO_Movable:$result);
  let assemblyFormat = "$operand `,` `dims` `=` $permutation" # signature;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_ReverseOp : StableHLO_Op<"reverse", "Flips dimensions"> {
  let description = [{
    Reads each of `dimensions` from its end.

    ```mlir
    // Given %x: tensor<2x3xf32>
    %mirrored = stablehlo.reverse %x, dims = [1] : tensor<2x3xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$dimensions);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat =
    "$operand `,` `dims` `=` $dimensions attr-dict `:` custom<SharedType>(type($operand), type($result))";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def StableHLO_GetDimensionSizeOp : StableHLO_Op<"get_dimension_size", "The size of one dimension"> {
  let description = [{
    Gives the size that `dimension` has at run time.

    ```mlir
    // Given %x: tensor<?x3xf32>
    %rows = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
    ```
  }];
  let arguments = (ins StableHLO_Movable:$operand, StableHLO_Dimension:$dimension);
  let results = (outs I32Tensor:$result);
  let assemblyFormat = "$operand `,` `dim` `=` $dimension" # signature;
  let hasVerifier = 1;
  let hasFolder = 1;
}

def StableHLO_SetDimensionSizeOp : StableHLO_Op<"set_dimension_size", "Says how much of a dimension is in use"> {
  let description = [{
    Makes `dimension` dynamic, of size `size`. Its old size becomes its bound.

    ```mlir
    // Given %x: tensor<8xf32>, %used: tensor<i32>
    %y = stablehlo.set_dimension_size %x, %used, dim = 0
        : (tensor<8xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<8>>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, I32Tensor:$size, StableHLO_Dimension:$dimension);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = "$operand `,` $size `,` `dim` `=` $dimension" # signature;
  let hasVerifier = 1;
}

//--- Cutting and joining.

def StableHLO_SliceOp : StableHLO_Op<"slice", "Cuts out a fixed box"> {
  let description = [{
    Takes `start:limit:stride` of each dimension. The limit is left out, and the stride is 1 unless it is written.

    ```mlir
    // Given %x: tensor<4x6xf32>
    %y = stablehlo.slice %x [1:3, 0:6:2] : (tensor<4x6xf32>) -> tensor<2x3xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$start_indices, DenseI64ArrayAttr:$limit_indices,
                       DenseI64ArrayAttr:$strides);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = "$operand custom<SliceRanges>($start_indices, $limit_indices, $strides)" # signature;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_DynamicSliceOp : StableHLO_Op<"dynamic_slice", "Cuts out a box at a computed place"> {
  let description = [{
    Takes `slice_sizes` elements from `start_indices` on. A start is moved as far as it takes for the box to fit.

    ```mlir
    // Given %x: tensor<8xf32>, %start: tensor<i32>
    %y = stablehlo.dynamic_slice %x, %start, sizes = [2] : (tensor<8xf32>, tensor<i32>) -> tensor<2xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, Variadic<HLO_ScalarIntTensor>:$start_indices,
                       DenseI64ArrayAttr:$slice_sizes);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = "$operand `,` custom<OperandsAndComma>($start_indices) `sizes` `=` $slice_sizes" # signature;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_RealDynamicSliceOp : StableHLO_Op<"real_dynamic_slice", "Cuts out a computed box"> {
  let description = [{
    A `slice` whose starts, limits and strides are tensors.

    ```mlir
    // Given %x: tensor<8xf32>, %start: tensor<1xi32>, %limit: tensor<1xi32>, %stride: tensor<1xi32>
    %y = stablehlo.real_dynamic_slice %x, %start, %limit, %stride
        : (tensor<8xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_DimensionTensor:$start_indices, HLO_DimensionTensor:$limit_indices,
                       HLO_DimensionTensor:$strides);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = "operands" # signature;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_DynamicUpdateSliceOp : StableHLO_Op<"dynamic_update_slice", "Overwrites a box at a computed place"> {
  let description = [{
    Gives `operand` with `update` at `start_indices`. A start is moved as far as it takes for the update to fit.

    ```mlir
    // Given %x: tensor<8xf32>, %new: tensor<2xf32>, %start: tensor<i32>
    %y = stablehlo.dynamic_update_slice %x, %new, %start : (tensor<8xf32>, tensor<2xf32>, tensor<i32>) -> tensor<8xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$update, Variadic<HLO_ScalarIntTensor>:$start_indices);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = "operands" # signature;
  let hasVerifier = 1;
  let hasFolder = 1;
}

def StableHLO_ConcatenateOp : StableHLO_Op<"concatenate", "Joins tensors end to end"> {
  let description = [{
    Lays the inputs one after another along `dimension`. Their other sizes must agree.

    ```mlir
    // Given %x: tensor<2xf32>, %y: tensor<3xf32>
    %both = stablehlo.concatenate %x, %y, dim = 0 : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
    ```
  }];
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, StableHLO_Dimension:$dimension);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = "custom<OperandsAndComma>($inputs) `dim` `=` $dimension" # signature;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_PadOp : StableHLO_Op<"pad", "Surrounds and spreads elements with a value"> {
  let description = [{
    Puts `padding_value` before, after and between the elements of each dimension. A negative edge cuts elements off.

    ```mlir
    // Given %x: tensor<3xf32>, %zero: tensor<f32>
    %y = stablehlo.pad %x, %zero, low = [1], high = [0], interior = [1] : (tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$padding_value, DenseI64ArrayAttr:$edge_padding_low,
                       DenseI64ArrayAttr:$edge_padding_high, DenseI64ArrayAttr:$interior_padding);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = [{
    $operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high `,`
    `interior` `=` $interior_padding
  }] # signature;
  let hasVerifier = 1;
  let hasFolder = 1;
}

def StableHLO_DynamicPadOp : StableHLO_Op<"dynamic_pad", "Pads by computed amounts"> {
  let description = [{
    A `pad` whose amounts are tensors.

    ```mlir
    // Given %x: tensor<3xf32>, %zero: tensor<f32>, %n: tensor<1xi32>
    %y = stablehlo.dynamic_pad %x, %zero, %n, %n, %n
        : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$padding_value, HLO_StaticDimensionTensor:$edge_padding_low,
                       HLO_StaticDimensionTensor:$edge_padding_high, HLO_StaticDimensionTensor:$interior_padding);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = "operands" # signature;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

//--- By index.

def StableHLO_GatherOp : StableHLO_Op<"gather", "Collects slices at given indices"> {
  let description = [{
    Cuts a box of `slice_sizes` out of `operand` for each index vector in `start_indices`, moving it to fit. In the
    result, `offset_dims` run within a box, and the other dimensions over the index vectors.

    ```mlir
    // Given %table: tensor<100x8xf32>, %ids: tensor<5x1xi32>
    %rows = "stablehlo.gather"(%table, %ids) <{
      dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0],
                                            index_vector_dim = 1>,
      slice_sizes = array<i64: 1, 8>
    }> : (tensor<100x8xf32>, tensor<5x1xi32>) -> tensor<5x8xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_IntTensor:$start_indices,
                       StableHLO_GatherDimensionNumbers:$dimension_numbers, DenseI64ArrayAttr:$slice_sizes,
                       StableHLO_Flag<>:$indices_are_sorted);
  let results = (outs HLO_Tensor:$result);
  let hasVerifier = 1;
}

def StableHLO_DynamicGatherOp : StableHLO_Op<"dynamic_gather", "Collects slices of a computed size"> {
  let description = [{
    A `gather` whose `slice_sizes` is a tensor.

    ```mlir
    // Given %table: tensor<100x?xf32>, %ids: tensor<5x1xi32>, %sizes: tensor<2xi32>
    %rows = "stablehlo.dynamic_gather"(%table, %ids, %sizes) <{
      dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0],
                                            index_vector_dim = 1>
    }> : (tensor<100x?xf32>, tensor<5x1xi32>, tensor<2xi32>) -> tensor<5x?xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_IntTensor:$start_indices, HLO_StaticDimensionTensor:$slice_sizes,
                       StableHLO_GatherDimensionNumbers:$dimension_numbers, StableHLO_Flag<>:$indices_are_sorted);
  let results = (outs HLO_Tensor:$result);
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def StableHLO_TorchIndexSelectOp : StableHLO_Op<"torch_index_select", "Picks positions along one dimension"> {
  let description = [{
    Replaces dimension `dim` of `operand` by those of `index`, whose elements say which position to read. The first
    `batch_dims` dimensions of the two go in step.

    ```mlir
    // Given %table: tensor<100x8xf32>, %ids: tensor<5xi32>
    %rows = "stablehlo.torch_index_select"(%table, %ids) <{dim = 0, batch_dims = 0}>
        : (tensor<100x8xf32>, tensor<5xi32>) -> tensor<5x8xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$index, I64Attr:$dim, I64Attr:$batch_dims);
  let results = (outs HLO_Tensor:$result);
}
