// Ops that combine many elements into each result. Images are laid out as batch, height, width, channel.

class Tosa_ConvDoc<string mnemonic, string headline, string text, string input, string weight, string output,
                   string attributes>
    : Tosa_Doc<headline, text,
        "%x: tensor<" # input # "xf32>, %w: tensor<" # weight # "xf32>, %bias: tensor<6xf32>, %zp: tensor<1xf32>",
        "%r = tosa." # mnemonic # " %x, %w, %bias, %zp, %zp\n    {acc_type = f32, " # attributes # "}\n    : (tensor<"
          # input # "xf32>, tensor<" # weight # "xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<"
          # output # "xf32>">;

class Tosa_ConvOp<string mnemonic, Type tensor, dag window> : Tosa_PureOp<mnemonic> {
  let arguments = !con((ins tensor:$input, tensor:$weight, Tosa_Tensor1D:$bias, Tosa_ScalarIntOrFloatTensor:$input_zp,
                            Tosa_ScalarIntOrFloatTensor:$weight_zp),
                       window, (ins Tosa_AccTypeAttr:$acc_type, Tosa_LocalBound:$local_bound));
  let results = (outs tensor:$output);
}

defvar Tosa_Window2D = (ins Tosa_Ints<4>:$pad, Tosa_Ints<2>:$stride, Tosa_Ints<2>:$dilation);
defvar Tosa_PlainWindow = "pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>";

def Tosa_Conv2DOp : Tosa_ConvOp<"conv2d", Tosa_Tensor4D, Tosa_Window2D>, Tosa_Simplifies,
    Tosa_ConvDoc<"conv2d", "Convolves an image", "The weights are by output channel, height, width and input channel.",
                 "1x8x8x3", "6x3x3x3", "1x6x6x6", Tosa_PlainWindow>;

def Tosa_Conv3DOp
    : Tosa_ConvOp<"conv3d", Tosa_Tensor5D, (ins Tosa_Ints<6>:$pad, Tosa_Ints<3>:$stride, Tosa_Ints<3>:$dilation)>,
      Tosa_ConvDoc<"conv3d", "Convolves a volume", "As `tosa.conv2d`, with a depth before the height.",
                   "1x4x8x8x3", "6x1x3x3x3", "1x4x6x6x6",
                   "pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>">;

def Tosa_DepthwiseConv2DOp : Tosa_ConvOp<"depthwise_conv2d", Tosa_Tensor4D, Tosa_Window2D>, Tosa_Simplifies,
    Tosa_ConvDoc<"depthwise_conv2d", "Convolves each channel by itself",
                 "The weights are by height, width, input channel and multiple.",
                 "1x8x8x3", "3x3x3x2", "1x6x6x6", Tosa_PlainWindow>;

def Tosa_TransposeConv2DOp
    : Tosa_ConvOp<"transpose_conv2d", Tosa_Tensor4D, (ins Tosa_Ints<4>:$out_pad, Tosa_Ints<2>:$stride)>,
      Tosa_ConvDoc<"transpose_conv2d", "Spreads each pixel over a window",
                   "The windows are `stride` apart, and add up where they overlap. A negative `out_pad` crops.",
                   "1x4x4x3", "6x3x3x3", "1x9x9x6", "out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>">;

defvar Tosa_PoolWindow = (ins Tosa_Ints<2>:$kernel, Tosa_Ints<2>:$stride, Tosa_Ints<4>:$pad);

def Tosa_AvgPool2dOp : Tosa_PureOp<"avg_pool2d">,
    Tosa_Doc<"The mean of each window", "Padding does not count.", "%x: tensor<1x8x8x3xf32>, %zp: tensor<1xf32>",
        "%r = tosa.avg_pool2d %x, %zp, %zp\n"
        "    {acc_type = f32, kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}\n"
        "    : (tensor<1x8x8x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x3xf32>"> {
  let arguments = !con((ins Tosa_Tensor4D:$input, Tosa_ScalarIntOrFloatTensor:$input_zp,
                            Tosa_ScalarIntOrFloatTensor:$output_zp),
                       Tosa_PoolWindow, (ins Tosa_AccTypeAttr:$acc_type));
  let results = (outs Tosa_Tensor4D:$output);
}

def Tosa_MaxPool2dOp : Tosa_PureOp<"max_pool2d">, Tosa_KeywordSyntax, Tosa_Simplifies,
    Tosa_Doc<"The greatest of each window", "Padding does not count.", "%x: tensor<1x8x8x3xf32>",
        "%r = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}\n"
        "    : (tensor<1x8x8x3xf32>) -> tensor<1x4x4x3xf32>"> {
  let arguments = !con((ins Tosa_Tensor4D:$input), Tosa_PoolWindow, (ins Tosa_NanMode:$nan_mode));
  let results = (outs Tosa_Tensor4D:$output);
}

def Tosa_MatMulOp : Tosa_PureOp<"matmul">,
    Tosa_Doc<"Multiplies a batch of matrices", "Integers are measured from their zero points.",
        "%a: tensor<1x2x3xi8>, %b: tensor<1x3x4xi8>, %zp: tensor<1xi8>",
        "%r = tosa.matmul %a, %b, %zp, %zp\n"
        "    : (tensor<1x2x3xi8>, tensor<1x3x4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x4xi32>"> {
  let arguments = (ins Tosa_Tensor3D:$a, Tosa_Tensor3D:$b, Tosa_ScalarIntOrFloatTensor:$a_zp,
                       Tosa_ScalarIntOrFloatTensor:$b_zp);
  let results = (outs Tosa_Tensor3D:$output);
}

def Tosa_MatmulTBlockScaledOp : Tosa_PureOp<"matmul_t_block_scaled">, Tosa_KeywordSyntax,
    Tosa_Doc<"Multiplies block-scaled matrices", "The second is transposed, and may have a batch of 1.",
        "%a: tensor<1x2x32xf8E5M2>, %s: tensor<1x2x1xf8E8M0FNU>",
        "%r = tosa.matmul_t_block_scaled %a, %s, %a, %s {block_size = BLOCK_SIZE_32}\n"
        "    : (tensor<1x2x32xf8E5M2>, tensor<1x2x1xf8E8M0FNU>, tensor<1x2x32xf8E5M2>, tensor<1x2x1xf8E8M0FNU>)\n"
        "    -> tensor<1x2x2xf32>"> {
  let arguments = (ins Tosa_3DOf<Tosa_MXFPNumber>:$a_data, Tosa_3DOf<Tosa_MXFPScaleNumber>:$a_scale,
                       Tosa_3DOf<Tosa_MXFPNumber>:$b_data, Tosa_3DOf<Tosa_MXFPScaleNumber>:$b_scale,
                       Tosa_BlockSizeAttr:$block_size);
  let results = (outs Tosa_Tensor3D:$output_data);
}

def Tosa_FFT2dOp : Tosa_PureOp<"fft2d", [SameOperandsAndResultElementType, SameOperandsAndResultShape, ResultsAreFloatLike]>,
    Tosa_Doc<"Fourier transform over height and width", "Both are powers of two. The inverse is not normalised.",
        "%re: tensor<1x4x8xf32>, %im: tensor<1x4x8xf32>",
        "%r:2 = tosa.fft2d %re, %im {inverse = false}\n"
        "    : (tensor<1x4x8xf32>, tensor<1x4x8xf32>) -> (tensor<1x4x8xf32>, tensor<1x4x8xf32>)"> {
  let arguments = (ins Tosa_Tensor3D:$input_real, Tosa_Tensor3D:$input_imag, BoolAttr:$inverse,
                       Tosa_LocalBound:$local_bound);
  let results = (outs Tosa_Tensor3D:$output_real, Tosa_Tensor3D:$output_imag);
}

def Tosa_RFFT2dOp : Tosa_PureOp<"rfft2d", [SameOperandsAndResultElementType, ResultsAreFloatLike]>,
    Tosa_Doc<"Fourier transform of real numbers", "Gives the first `width / 2 + 1` columns; the rest mirror them.",
        "%x: tensor<1x4x8xf32>", "%r:2 = tosa.rfft2d %x : (tensor<1x4x8xf32>) -> (tensor<1x4x5xf32>, tensor<1x4x5xf32>)"> {
  let arguments = (ins Tosa_Tensor3D:$input_real, Tosa_LocalBound:$local_bound);
  let results = (outs Tosa_Tensor3D:$output_real, Tosa_Tensor3D:$output_imag);
}

def Tosa_ResizeOp : Tosa_PureOp<"resize">, Tosa_KeywordSyntax, Tosa_Folds,
    Tosa_Doc<"Resamples an image",
        "`scale` is a fraction for the height and one for the width. Interpolated integers stay multiplied by both "
        "numerators.", "%x: tensor<1x4x4x3xf32>",
        "%scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>\n"
        "%none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>\n"
        "%r = tosa.resize %x, %scale, %none, %none {mode = BILINEAR}\n"
        "    : (tensor<1x4x4x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x7x3xf32>"> {
  let arguments = (ins Tosa_Tensor4D:$input, TosaShapeOfRank<4>:$scale, TosaShapeOfRank<2>:$offset,
                       TosaShapeOfRank<2>:$border, Tosa_ResizeModeAttr:$mode);
  let results = (outs Tosa_Tensor4D:$output);
}

def Tosa_ArgMaxOp : Tosa_PureOp<"argmax">, Tosa_KeywordSyntax, Tosa_Folds,
    Tosa_Doc<"Where the greatest element is", "The first such index along `axis`, which the result lacks.",
        "%a: tensor<2x4xf32>", "%r = tosa.argmax %a {axis = 1 : i32} : (tensor<2x4xf32>) -> tensor<2xi32>"> {
  let arguments = (ins Tosa_TensorAtLeast1D:$input, I32Attr:$axis, Tosa_NanMode:$nan_mode);
  let results = (outs Tosa_Tensor:$output);
}

class Tosa_ReduceOp<string mnemonic, string headline, string element, dag more = (ins)>
    : Tosa_PureOp<mnemonic>, Tosa_Folds,
      Tosa_Doc<headline # " along an axis", "The axis stays, with size 1.", "%a: tensor<2x4x" # element # ">",
        "%r = tosa." # mnemonic # " %a {axis = 1 : i32} : (tensor<2x4x" # element # ">) -> tensor<2x1x" # element # ">"> {
  let arguments = !con((ins Tosa_TensorAtLeast1D:$input, I32Attr:$axis), more);
  let results = (outs Tosa_TensorAtLeast1D:$output);
}

def Tosa_ReduceAllOp : Tosa_ReduceOp<"reduce_all", "Whether all are true", "i1">;
def Tosa_ReduceAnyOp : Tosa_ReduceOp<"reduce_any", "Whether any is true", "i1">;
def Tosa_ReduceMaxOp : Tosa_ReduceOp<"reduce_max", "The greatest", "f32", (ins Tosa_NanMode:$nan_mode)>, Tosa_KeywordSyntax;
def Tosa_ReduceMinOp : Tosa_ReduceOp<"reduce_min", "The least", "f32", (ins Tosa_NanMode:$nan_mode)>, Tosa_KeywordSyntax;
def Tosa_ReduceProductOp : Tosa_ReduceOp<"reduce_product", "The product", "f32">;
def Tosa_ReduceSumOp : Tosa_ReduceOp<"reduce_sum", "The sum", "f32">;
