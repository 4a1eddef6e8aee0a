// Products, convolutions, transforms and normalisation.

defvar StableHLO_Precisions = OptionalAttr<StableHLO_PrecisionConfigAttr>;

def StableHLO_DotOp : StableHLO_Op<"dot", "Multiplies vectors or matrices"> {
  let description = [{
    Sums products over the last dimension of `lhs` and the first of `rhs`. Each has rank 1 or 2.

    ```mlir
    // Given %a: tensor<2x3xf32>, %x: tensor<3xf32>
    %y = stablehlo.dot %a, %x : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$lhs, StableHLO_Movable:$rhs, StableHLO_Precisions:$precision_config);
  let results = (outs StableHLO_Movable:$result);
  let assemblyFormat = "$lhs `,` $rhs `` custom<Precisions>($precision_config)" # signature;
  let hasVerifier = 1;
}

def StableHLO_DotGeneralOp : StableHLO_Op<"dot_general", "Sums products over chosen dimensions"> {
  let description = [{
    Pairs the batching dimensions of the operands, and sums over the paired contracting ones. The result has the
    batching dimensions, then the rest of `lhs`, then the rest of `rhs`.

    ```mlir
    // Given %a: tensor<5x2x3xf32>, %b: tensor<5x3x4xf32>
    %c = stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [2] x [1]
        : (tensor<5x2x3xf32>, tensor<5x3x4xf32>) -> tensor<5x2x4xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$lhs, StableHLO_Movable:$rhs, StableHLO_DotDimensionNumbers:$dot_dimension_numbers,
                       StableHLO_Precisions:$precision_config, OptionalAttr<StableHLO_DotAlgorithm>:$algorithm);
  let results = (outs StableHLO_Movable:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs `,` custom<DotDimensions>($dot_dimension_numbers) `` custom<Precisions>($precision_config, $algorithm)
  }] # signature;
  let hasVerifier = 1;
}

def StableHLO_EinsumOp : StableHLO_Op<"einsum", "A product in Einstein's notation"> {
  let description = [{
    `einsum_config` names each dimension with a letter. Those that the result lacks are summed over.

    ```mlir
    // Given %a: tensor<2x3xf32>, %b: tensor<3x4xf32>
    %c = stablehlo.einsum %a, %b, config = "ik,kj->ij" : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs, StrAttr:$einsum_config);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = "$lhs `,` $rhs `,` `config` `=` $einsum_config" # signature;
}

def StableHLO_UnaryEinsumOp : StableHLO_Op<"unary_einsum", "A sum or transposition in Einstein's notation"> {
  let description = [{
    An `einsum` of one operand.

    ```mlir
    // Given %a: tensor<2x3xf32>
    %sums = stablehlo.unary_einsum %a, config = "ij->i" : (tensor<2x3xf32>) -> tensor<2xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$operand, StrAttr:$einsum_config);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = "$operand `,` `config` `=` $einsum_config" # signature;
}

//--- Convolutions.

defvar StableHLO_ConvolutionRest = (ins
  StableHLO_Sizes:$lhs_dilation, StableHLO_Sizes:$rhs_dilation, OptionalAttr<DenseBoolArrayAttr>:$window_reversal,
  StableHLO_ConvDimensionNumbers:$dimension_numbers, StableHLO_Count:$feature_group_count,
  StableHLO_Count:$batch_group_count, StableHLO_Precisions:$precision_config);

def StableHLO_ConvolutionOp : StableHLO_Op<"convolution", "Slides a kernel over an input"> {
  let description = [{
    Sums the products of `rhs` with each window of `lhs`. In `dim_numbers`, `b` is the batch, `f` the features, `i` and
    `o` the kernel's input and output features, and a number a spatial dimension. A group count above 1 splits the
    features or the batch into groups, each with its own share of the kernel's output features.

    ```mlir
    // Given %x: tensor<1x8x3xf32>, %kernel: tensor<3x3x16xf32>
    %y = stablehlo.convolution(%x, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 1]]}
        {batch_group_count = 1, feature_group_count = 1} : (tensor<1x8x3xf32>, tensor<3x3x16xf32>) -> tensor<1x8x16xf32>
    ```
  }];
  let arguments = !con((ins HLO_Tensor:$lhs, StableHLO_Movable:$rhs, StableHLO_Sizes:$window_strides,
                            StableHLO_Padding:$padding), StableHLO_ConvolutionRest);
  let results = (outs StableHLO_Movable:$result);
  let assemblyFormat = [{
    `(` operands `)` `dim_numbers` `=` custom<Layouts>($dimension_numbers) `,`
    `window` `=` `{` custom<Window>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal) `}`
  }] # signature;
  let hasVerifier = 1;
}

def StableHLO_DynamicConvOp : StableHLO_Op<"dynamic_conv", "A convolution with computed padding"> {
  let description = [{
    A `convolution` whose padding is a tensor, with a row for each spatial dimension.

    ```mlir
    // Given %x: tensor<1x8x3xf32>, %kernel: tensor<3x3x16xf32>, %padding: tensor<1x2xi64>
    %y = "stablehlo.dynamic_conv"(%x, %kernel, %padding) <{
      dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, batch_group_count = 1, feature_group_count = 1
    }> : (tensor<1x8x3xf32>, tensor<3x3x16xf32>, tensor<1x2xi64>) -> tensor<1x?x16xf32>
    ```
  }];
  let arguments = !con((ins HLO_Tensor:$lhs, StableHLO_Movable:$rhs, 2DTensorOf<[HLO_Int]>:$padding,
                            StableHLO_Sizes:$window_strides), StableHLO_ConvolutionRest);
  let results = (outs StableHLO_Movable:$result);
  let hasVerifier = 1;
}

//--- Matrices and transforms.

def StableHLO_CholeskyOp : StableHLO_Op<"cholesky", "Factors positive definite matrices"> {
  let description = [{
    For each matrix in the last two dimensions, gives the lower triangle L for which it is L times L's adjoint, or the
    adjoint of L unless `lower` is set.

    ```mlir
    // Given %a: tensor<3x3xf32>
    %l = stablehlo.cholesky %a, lower = true : tensor<3x3xf32>
    ```
  }];
  let arguments = (ins HLO_FpComplexOrQuantizedIntTensor:$a, StableHLO_Flag<>:$lower);
  let results = (outs HLO_FpComplexOrQuantizedIntTensor:$result);
  let assemblyFormat = "$a (`,` `lower` `=` $lower^)? attr-dict `:` custom<SharedType>(type($a), type($result))";
  let hasVerifier = 1;
}

def StableHLO_TriangularSolveOp : StableHLO_Op<"triangular_solve", "Solves triangular systems"> {
  let description = [{
    Finds x with `a` x = `b`, or x `a` = `b` unless `left_side` is set. Only the lower or upper triangle of `a` is read,
    and with `unit_diagonal` its diagonal counts as ones.

    ```mlir
    // Given %a: tensor<3x3xf32>, %b: tensor<3x2xf32>
    %x = "stablehlo.triangular_solve"(%a, %b) <{
      left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>
    }> : (tensor<3x3xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
    ```
  }];
  let arguments = (ins HLO_FpComplexOrQuantizedIntTensor:$a, HLO_FpComplexOrQuantizedIntTensor:$b, BoolAttr:$left_side,
                       BoolAttr:$lower, BoolAttr:$unit_diagonal, StableHLO_TransposeAttr:$transpose_a);
  let results = (outs HLO_FpComplexOrQuantizedIntTensor:$result);
  let hasVerifier = 1;
}

def StableHLO_FftOp : StableHLO_Op<"fft", "A discrete Fourier transform"> {
  let description = [{
    Transforms the last one to three dimensions, whose sizes are `fft_length`. `RFFT` takes floats and keeps the
    frequencies of the last dimension that are not mirrored; `IRFFT` undoes that.

    ```mlir
    // Given %x: tensor<8xf32>
    %spectrum = stablehlo.fft %x, type = RFFT, length = [8] : (tensor<8xf32>) -> tensor<5xcomplex<f32>>
    ```
  }];
  let arguments = (ins HLO_FpOrComplexTensor:$operand, StableHLO_FftTypeAttr:$fft_type, DenseI64ArrayAttr:$fft_length);
  let results = (outs HLO_FpOrComplexTensor:$result);
  let assemblyFormat = "$operand `,` `type` `=` custom<FftKind>($fft_type) `,` `length` `=` $fft_length" # signature;
  let hasVerifier = 1;
}

//--- Batch normalisation.

defvar StableHLO_Batch = HLO_FpOrQuantizedIntTensor;
defvar StableHLO_Features = 1DTensorOf<[HLO_Float, HLO_QuantizedInt]>;

def StableHLO_BatchNormInferenceOp : StableHLO_Op<"batch_norm_inference", "Normalises by given statistics"> {
  let description = [{
    Computes (x - mean) / sqrt(variance + epsilon) * scale + offset, with one of each for every position of dimension
    `feature_index`.

    ```mlir
    // Given %x: tensor<8x3xf32>, %scale: tensor<3xf32>, %offset: tensor<3xf32>, %mean: tensor<3xf32>,
    // %variance: tensor<3xf32>
    %y = "stablehlo.batch_norm_inference"(%x, %scale, %offset, %mean, %variance)
        <{epsilon = 1.0e-5 : f32, feature_index = 1}>
        : (tensor<8x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<8x3xf32>
    ```
  }];
  let arguments = (ins StableHLO_Batch:$operand, StableHLO_Features:$scale, StableHLO_Features:$offset,
                       StableHLO_Features:$mean, StableHLO_Features:$variance, F32Attr:$epsilon,
                       StableHLO_Dimension:$feature_index);
  let results = (outs StableHLO_Batch:$result);
  let hasVerifier = 1;
}

def StableHLO_BatchNormTrainingOp : StableHLO_Op<"batch_norm_training", "Normalises by a batch's own statistics"> {
  let description = [{
    Finds each feature's mean and variance over all other dimensions. Gives the operand normalised by them, and them.

    ```mlir
    // Given %x: tensor<8x3xf32>, %scale: tensor<3xf32>, %offset: tensor<3xf32>
    %y, %mean, %variance = "stablehlo.batch_norm_training"(%x, %scale, %offset)
        <{epsilon = 1.0e-5 : f32, feature_index = 1}>
        : (tensor<8x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<8x3xf32>, tensor<3xf32>, tensor<3xf32>)
    ```
  }];
  let arguments = (ins StableHLO_Batch:$operand, StableHLO_Features:$scale, StableHLO_Features:$offset,
                       F32Attr:$epsilon, StableHLO_Dimension:$feature_index);
  let results = (outs StableHLO_Batch:$output, StableHLO_Features:$batch_mean, StableHLO_Features:$batch_var);
  let hasVerifier = 1;
}

def StableHLO_BatchNormGradOp : StableHLO_Op<"batch_norm_grad", "The gradients of batch normalisation"> {
  let description = [{
    From the gradient of `batch_norm_training`'s output, gives those of its operand, scale and offset.

    ```mlir
    // Given %x: tensor<8x3xf32>, %scale: tensor<3xf32>, %mean: tensor<3xf32>, %variance: tensor<3xf32>,
    // %dy: tensor<8x3xf32>
    %dx, %dscale, %doffset = "stablehlo.batch_norm_grad"(%x, %scale, %mean, %variance, %dy)
        <{epsilon = 1.0e-5 : f32, feature_index = 1}>
        : (tensor<8x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<8x3xf32>)
        -> (tensor<8x3xf32>, tensor<3xf32>, tensor<3xf32>)
    ```
  }];
  let arguments = (ins StableHLO_Batch:$operand, StableHLO_Features:$scale, StableHLO_Features:$mean,
                       StableHLO_Features:$variance, StableHLO_Batch:$grad_output, F32Attr:$epsilon,
                       StableHLO_Dimension:$feature_index);
  let results = (outs StableHLO_Batch:$grad_operand, StableHLO_Features:$grad_scale, StableHLO_Features:$grad_offset);
  let hasVerifier = 1;
}
