// The named ops, as data. Each has
//
//   loops       a letter for each, outermost first. One that the destination's subscripts lack is a reduction.
//               `*` stands for a parallel loop for each dimension of the destination.
//   subscripts  a list for each operand, the destination last. `h+p` is a sliding window. Where the op has `strides` and
//               `dilations`, the n-th such sum is `h * strides[n] + p * dilations[n]`.
//   body        the new element, in prefix form. `a` to `d` are the inputs' elements, and `out` is the old one. `cast`
//               converts to the type of `out`, as the op's `cast` attribute says, and `ucast` does so without a sign.
//               The other functions are those of `#linalg.elementwise_kind`, and `i32` and `f64`, which convert.

#ifndef LINALG_NAMED_OPS
#define LINALG_NAMED_OPS

class Linalg_Definition<string loops, list<list<string>> subscripts, string body>
    : ParamNativeOpTrait<"LinalgDefinition", "loops " # loops # ", " #
          !interleave(!foreach(operand, subscripts, "[" # !interleave(operand, " ") # "]"), " ") # ", " # body>;

// An example with dynamic sizes, in which an input with no subscripts is a scalar.
class Linalg_Example<string head, list<list<string>> subscripts, list<string> elements> {
  defvar last = !sub(!size(subscripts), 1);
  defvar types = !foreach(at, !range(subscripts),
      !if(!and(!lt(at, last), !empty(subscripts[at])), elements[at],
          "memref<" # !interleave(!listsplat("?x", !size(subscripts[at])), "") # elements[at] # ">"));
  defvar names = !foreach(at, !range(subscripts), !if(!eq(at, last), "%out", "%" # !substr("abcd", at, 1)));
  string text = "\n\n```mlir\n// Given " #
      !interleave(!foreach(at, !range(subscripts), names[at] # ": " # types[at]), ", ") # "\nlinalg." # head #
      " ins(" # !interleave(!foreach(at, !range(last), names[at]), ", ") # " : " #
      !interleave(!foreach(at, !range(last), types[at]), ", ") # ")\n    outs(%out : " # types[last] # ")\n```\n";
}

class Linalg_NamedOp<string mnemonic, string doc, string loops, list<list<string>> subscripts, string body,
                     dag attributes = (ins), list<Trait> traits = [], string element = "f32">
    : Linalg_VariadicOp<mnemonic, attributes, traits # [Linalg_Definition<loops, subscripts, body>]> {
  list<string> exampleElements = !listsplat(element, !size(subscripts));
  string remark = "";
  let summary = doc;
  let description = "Each round sets `out` to `" # body # "`. " #
      !if(!eq(loops, "*"), "There is a round for each element of `out`.",
          "The loops are `" # loops # "`, and the operands' subscripts are " #
          !interleave(!foreach(operand, subscripts, "`[" # !interleave(operand, ", ") # "]`"), ", ") # ".") # remark #
      Linalg_Example<mnemonic, subscripts, exampleElements>.text;
}

defvar Linalg_Cast = (ins OptionalAttr<TypeFnAttr>:$cast);
defvar Linalg_Product = "add out (mul (cast a) (cast b))";
// `c` and `d` are the zero points of `a` and `b`.
defvar Linalg_QuantizedProduct = "add out (mul (sub (cast a) (cast c)) (sub (cast b) (cast d)))";

//--- Element by element.

class Linalg_UnaryOp<string mnemonic, string doc> : Linalg_NamedOp<mnemonic, doc, "*", [["i"], ["i"]], mnemonic # " a">;

class Linalg_BinaryOp<string mnemonic, string doc, string function = mnemonic, string element = "f32">
    : Linalg_NamedOp<mnemonic, doc, "*", [["i"], ["i"], ["i"]], function # " a b", (ins), [], element>;

def CopyOp : Linalg_NamedOp<"copy", "Copies, and converts the elements", "*", [["i"], ["i"]], "cast a", Linalg_Cast>;
def FillOp : Linalg_NamedOp<"fill", "Sets every element to one value", "*", [[]<string>, ["i"]], "cast a", (ins),
                            [LinalgFillOpInterface]>;

def AbsOp : Linalg_UnaryOp<"abs", "The magnitude of each element">;
def CeilOp : Linalg_UnaryOp<"ceil", "Rounds each element up">;
def ErfOp : Linalg_UnaryOp<"erf", "The error function of each element">;
def ExpOp : Linalg_UnaryOp<"exp", "The exponential of each element">;
def FloorOp : Linalg_UnaryOp<"floor", "Rounds each element down">;
def LogOp : Linalg_UnaryOp<"log", "The natural logarithm of each element">;
def NegFOp : Linalg_UnaryOp<"negf", "Negates each element">;
def ReciprocalOp : Linalg_UnaryOp<"reciprocal", "One over each element">;
def RoundOp : Linalg_UnaryOp<"round", "Rounds each element to the nearest integer">;
def RsqrtOp : Linalg_UnaryOp<"rsqrt", "One over the square root of each element">;
def SqrtOp : Linalg_UnaryOp<"sqrt", "The square root of each element">;
def SquareOp : Linalg_UnaryOp<"square", "The square of each element">;
def TanhOp : Linalg_UnaryOp<"tanh", "The hyperbolic tangent of each element">;

def AddOp : Linalg_BinaryOp<"add", "The sum at each position">;
def SubOp : Linalg_BinaryOp<"sub", "The difference at each position">;
def MulOp : Linalg_BinaryOp<"mul", "The product at each position">;
def DivOp : Linalg_BinaryOp<"div", "The quotient at each position">;
def DivUnsignedOp : Linalg_BinaryOp<"div_unsigned", "The unsigned quotient at each position", "div_unsigned", "i32">;
def MaxOp : Linalg_BinaryOp<"max", "The greater at each position", "max_signed">;
def MinOp : Linalg_BinaryOp<"min", "The lesser at each position", "min_signed">;
def PowFOp : Linalg_BinaryOp<"powf", "The power at each position">;

def SelectOp : Linalg_NamedOp<"select", "Chooses between two elements at each position", "*",
                              [["i"], ["i"], ["i"], ["i"]], "select a b c"> {
  let exampleElements = ["i1", "f32", "f32", "f32"];
}

// One step of a linear congruential generator.
class Linalg_Scramble<string state> { string body = "(add (mul " # state # " (i32 1103515245)) (i32 12345))"; }
defvar Linalg_RowNoise = Linalg_Scramble<"(add (i32 index0) c)">.body;
defvar Linalg_Noise = Linalg_Scramble<!strconcat("(add (i32 index1) ", Linalg_RowNoise, ")")>.body;

def FillRng2DOp : Linalg_NamedOp<"fill_rng_2d", "Fills a matrix with pseudo-random numbers", "mn",
    [[]<string>, []<string>, []<string>, ["m", "n"]],
    !strconcat("cast (add (mul (add (f64 2147483647) (f64 ", Linalg_Noise, ")) (mul (sub b a) 2.3283064e-10)) a)")> {
  let exampleElements = ["f64", "f64", "i32", "f32"];
  let remark = " The inputs are the least value, the greatest, and a seed.";
}

//--- Contractions.

class Linalg_ContractionOp<string mnemonic, string doc, string loops, list<list<string>> subscripts,
                           dag attributes = (ins)>
    : Linalg_NamedOp<mnemonic, doc, loops, subscripts, Linalg_Product, attributes, [LinalgContractionOpInterface]>;

def DotOp : Linalg_ContractionOp<"dot", "The dot product of two vectors", "k", [["k"], ["k"], []<string>]>;
def MatvecOp : Linalg_ContractionOp<"matvec", "A matrix times a vector", "mk", [["m", "k"], ["k"], ["m"]]>;
def VecmatOp : Linalg_ContractionOp<"vecmat", "A vector times a matrix", "nk", [["k"], ["k", "n"], ["n"]]>;
def BatchMatvecOp : Linalg_ContractionOp<"batch_matvec", "Matrices times vectors", "bmk",
    [["b", "m", "k"], ["b", "k"], ["b", "m"]]>;
def BatchVecmatOp : Linalg_ContractionOp<"batch_vecmat", "Vectors times matrices", "bnk",
    [["b", "k"], ["b", "k", "n"], ["b", "n"]]>;
def Mmt4DOp : Linalg_ContractionOp<"mmt4d", "A tiled matrix times the transpose of another", "MNKmnk",
    [["M", "K", "m", "k"], ["N", "K", "n", "k"], ["M", "N", "m", "n"]]>;
def BatchMmt4DOp : Linalg_ContractionOp<"batch_mmt4d", "Tiled matrices times the transposes of others", "bMNKmnk",
    [["b", "M", "K", "m", "k"], ["b", "N", "K", "n", "k"], ["b", "M", "N", "m", "n"]]>;

class Linalg_MatmulOp<string mnemonic, string doc, string loops, list<list<string>> subscripts>
    : Linalg_ContractionOp<mnemonic, doc, loops, subscripts,
                           !con((ins OptionalAttr<AffineMapArrayAttr>:$indexing_maps), Linalg_Cast)> {
  let remark = " `indexing_maps` may transpose or broadcast the inputs.";
}

def MatmulOp : Linalg_MatmulOp<"matmul", "The product of two matrices", "mnk", [["m", "k"], ["k", "n"], ["m", "n"]]>;
def BatchMatmulOp : Linalg_MatmulOp<"batch_matmul", "The products of pairs of matrices", "bmnk",
    [["b", "m", "k"], ["b", "k", "n"], ["b", "m", "n"]]>;
def BatchReduceMatmulOp : Linalg_MatmulOp<"batch_reduce_matmul", "The sum of the products of pairs of matrices", "bmnk",
    [["b", "m", "k"], ["b", "k", "n"], ["m", "n"]]>;

def ContractOp : Linalg_VariadicOp<"contract", !con((ins AffineMapArrayAttr:$indexing_maps), Linalg_Cast), [
    LinalgContractionOpInterface, Linalg_Definition<"*", [["i"], ["i"], ["i"]], Linalg_Product>]> {
  let summary = "A sum of products, over any dimensions";
  let description = [{
    Adds the products of its two inputs to the destination, summing over the loops that the destination's map lacks.

    ```mlir
    // Given %a: memref<4x8xf32>, %x: memref<8xf32>, %y: memref<4xf32>
    linalg.contract indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>]
        ins(%a, %x : memref<4x8xf32>, memref<8xf32>) outs(%y : memref<4xf32>)
    ```
  }];
  let results = (outs Variadic<AnyShaped>:$result_tensors);
  let regions = (region SizedRegion<1>:$combiner);
}

class Linalg_QuantizedOp<string mnemonic, string doc, string loops, list<string> lhs, list<string> rhs,
                         list<string> out, dag attributes = (ins), list<Trait> traits = []>
    : Linalg_NamedOp<mnemonic, doc, loops, [lhs, rhs, []<string>, []<string>, out], Linalg_QuantizedProduct, attributes,
                     traits, "i32"> {
  let remark = " `c` and `d` are the zero points of `a` and `b`.";
}

def QuantizedMatmulOp : Linalg_QuantizedOp<"quantized_matmul", "The product of two quantized matrices", "mnk",
    ["m", "k"], ["k", "n"], ["m", "n"]>;
def QuantizedBatchMatmulOp : Linalg_QuantizedOp<"quantized_batch_matmul", "The products of pairs of quantized matrices",
    "bmnk", ["b", "m", "k"], ["b", "k", "n"], ["b", "m", "n"]>;

//--- Convolutions. `n` is the batch, `c` the channel, `f` the feature, `g` the group and `m` the multiplier. `d`, `h` and
// `w` run over the image, and `z`, `y` and `x` over the window.

class Linalg_Window<list<string> image> {
  defvar rank = !size(!filter(subscript, image, !ge(!find(subscript, "+"), 0)));
  dag attributes = (ins OptionalAttr<RankedI64ElementsAttr<[rank]>>:$strides,
                        OptionalAttr<RankedI64ElementsAttr<[rank]>>:$dilations);
}

class Linalg_WindowOp<string mnemonic, string doc, string loops, list<string> image, list<string> window,
                      list<string> out, string body, string element = "f32">
    : Linalg_NamedOp<mnemonic, doc, loops, [image, window, out], body, Linalg_Window<image>.attributes,
                     [LinalgConvolutionOpInterface], element> {
  let remark = " In each sum, `strides` scales the first counter and `dilations` the second; both are 1 by default.";
}

class Linalg_ConvOp<string mnemonic, string loops, list<string> image, list<string> filter, list<string> out>
    : Linalg_WindowOp<mnemonic, "A convolution, with the layouts in its name", loops, image, filter, out, Linalg_Product>;

class Linalg_QuantizedConvOp<string mnemonic, string loops, list<string> image, list<string> filter, list<string> out>
    : Linalg_QuantizedOp<mnemonic, "A quantized convolution, with the layouts in its name", loops, image, filter, out,
                         Linalg_Window<image>.attributes, [LinalgConvolutionOpInterface]>;

class Linalg_PlainConvOp<string mnemonic, string loops, list<list<string>> subscripts>
    : Linalg_NamedOp<mnemonic, "A convolution with no batch or channels", loops, subscripts, Linalg_Product, (ins),
                     [LinalgConvolutionOpInterface]>;

def Conv1DOp : Linalg_PlainConvOp<"conv_1d", "wx", [["w+x"], ["x"], ["w"]]>;
def Conv2DOp : Linalg_PlainConvOp<"conv_2d", "hwyx", [["h+y", "w+x"], ["y", "x"], ["h", "w"]]>;
def Conv3DOp : Linalg_PlainConvOp<"conv_3d", "dhwzyx", [["d+z", "h+y", "w+x"], ["z", "y", "x"], ["d", "h", "w"]]>;

// A layout, given as a string with a letter for each dimension.
class Linalg_Layout<string letters> {
  list<string> plain = !foreach(at, !range(!size(letters)), !substr(letters, at, 1));
  list<string> sliding = !foreach(letter, plain, !subst("w", "w+x", !subst("h", "h+y", !subst("d", "d+z", letter))));
}

class Linalg_Conv<string mnemonic, string loops, string image, string filter, string out>
    : Linalg_ConvOp<mnemonic, loops, Linalg_Layout<image>.sliding, Linalg_Layout<filter>.plain,
                    Linalg_Layout<out>.plain>;

class Linalg_ConvQ<string mnemonic, string loops, string image, string filter, string out>
    : Linalg_QuantizedConvOp<mnemonic, loops, Linalg_Layout<image>.sliding, Linalg_Layout<filter>.plain,
                             Linalg_Layout<out>.plain>;

def Conv1DNwcWcfOp : Linalg_Conv<"conv_1d_nwc_wcf", "nwfxc", "nwc", "xcf", "nwf">;
def Conv1DNcwFcwOp : Linalg_Conv<"conv_1d_ncw_fcw", "nfwcx", "ncw", "fcx", "nfw">;
def Conv2DNhwcHwcfOp : Linalg_Conv<"conv_2d_nhwc_hwcf", "nhwfyxc", "nhwc", "yxcf", "nhwf">;
def Conv2DNhwcFhwcOp : Linalg_Conv<"conv_2d_nhwc_fhwc", "nhwfyxc", "nhwc", "fyxc", "nhwf">;
def Conv2DNchwFchwOp : Linalg_Conv<"conv_2d_nchw_fchw", "nfhwcyx", "nchw", "fcyx", "nfhw">;
def Conv2DNgchwFgchwOp : Linalg_Conv<"conv_2d_ngchw_fgchw", "ngfhwcyx", "ngchw", "fgcyx", "ngfhw">;
def Conv2DNgchwGfchwOp : Linalg_Conv<"conv_2d_ngchw_gfchw", "ngfhwcyx", "ngchw", "gfcyx", "ngfhw">;
def Conv2DNhwgcGfhwcOp : Linalg_Conv<"conv_2d_nhwgc_gfhwc", "nhwgfyxc", "nhwgc", "gfyxc", "nhwgf">;
def Conv3DNdhwcDhwcfOp : Linalg_Conv<"conv_3d_ndhwc_dhwcf", "ndhwfzyxc", "ndhwc", "zyxcf", "ndhwf">;
def Conv3DNcdhwFcdhwOp : Linalg_Conv<"conv_3d_ncdhw_fcdhw", "nfdhwczyx", "ncdhw", "fczyx", "nfdhw">;

def Conv2DNhwcHwcfQOp : Linalg_ConvQ<"conv_2d_nhwc_hwcf_q", "nhwfyxc", "nhwc", "yxcf", "nhwf">;
def Conv2DNhwcFhwcQOp : Linalg_ConvQ<"conv_2d_nhwc_fhwc_q", "nhwfyxc", "nhwc", "fyxc", "nhwf">;
def Conv2DNchwFchwQOp : Linalg_ConvQ<"conv_2d_nchw_fchw_q", "nfhwcyx", "nchw", "fcyx", "nfhw">;
def Conv2DNhwgcGfhwcQOp : Linalg_ConvQ<"conv_2d_nhwgc_gfhwc_q", "nhwgfyxc", "nhwgc", "gfyxc", "nhwgf">;
def Conv2DNgchwGfchwQOp : Linalg_ConvQ<"conv_2d_ngchw_gfchw_q", "ngfhwcyx", "ngchw", "gfcyx", "ngfhw">;
def Conv3DNdhwcDhwcfQOp : Linalg_ConvQ<"conv_3d_ndhwc_dhwcf_q", "ndhwfzyxc", "ndhwc", "zyxcf", "ndhwf">;

def DepthwiseConv1DNwcWcOp : Linalg_Conv<"depthwise_conv_1d_nwc_wc", "nwcx", "nwc", "xc", "nwc">;
def DepthwiseConv1DNcwCwOp : Linalg_Conv<"depthwise_conv_1d_ncw_cw", "nwcx", "ncw", "cx", "ncw">;
def DepthwiseConv1DNwcWcmOp : Linalg_Conv<"depthwise_conv_1d_nwc_wcm", "nwcmx", "nwc", "xcm", "nwcm">;
def DepthwiseConv2DNhwcHwcOp : Linalg_Conv<"depthwise_conv_2d_nhwc_hwc", "nhwcyx", "nhwc", "yxc", "nhwc">;
def DepthwiseConv2DNchwChwOp : Linalg_Conv<"depthwise_conv_2d_nchw_chw", "nhwcyx", "nchw", "cyx", "nchw">;
def DepthwiseConv2DNhwcHwcmOp : Linalg_Conv<"depthwise_conv_2d_nhwc_hwcm", "nhwcmyx", "nhwc", "yxcm", "nhwcm">;
def DepthwiseConv3DNdhwcDhwcOp : Linalg_Conv<"depthwise_conv_3d_ndhwc_dhwc", "ndhwzyxc", "ndhwc", "zyxc", "ndhwc">;
def DepthwiseConv3DNcdhwCdhwOp : Linalg_Conv<"depthwise_conv_3d_ncdhw_cdhw", "ndhwzyxc", "ncdhw", "czyx", "ncdhw">;
def DepthwiseConv3DNdhwcDhwcmOp : Linalg_Conv<"depthwise_conv_3d_ndhwc_dhwcm", "ndhwmzyxc", "ndhwc", "zyxcm", "ndhwcm">;

def DepthwiseConv2DNhwcHwcQOp : Linalg_ConvQ<"depthwise_conv_2d_nhwc_hwc_q", "nhwcyx", "nhwc", "yxc", "nhwc">;
def DepthwiseConv2DNhwcHwcmQOp : Linalg_ConvQ<"depthwise_conv_2d_nhwc_hwcm_q", "nhwcmyx", "nhwc", "yxcm", "nhwcm">;

//--- Pooling. The second input gives the window's sizes, and its elements are not read.

class Linalg_Pooling<string layout, string window, string name, string function, bit isUnsigned = false>
    : Linalg_WindowOp<"pooling_" # layout # "_" # name, "Pools over a window, with the layout and function in its name",
                      layout # window, Linalg_Layout<layout>.sliding, Linalg_Layout<window>.plain,
                      Linalg_Layout<layout>.plain, function # " out (" # !if(isUnsigned, "ucast", "cast") # " a)",
                      !if(isUnsigned, "i32", "f32")>;

def PoolingNwcSumOp : Linalg_Pooling<"nwc", "x", "sum", "add">;
def PoolingNwcMaxOp : Linalg_Pooling<"nwc", "x", "max", "max_signed">;
def PoolingNwcMinOp : Linalg_Pooling<"nwc", "x", "min", "min_signed">;
def PoolingNwcMaxUnsignedOp : Linalg_Pooling<"nwc", "x", "max_unsigned", "max_unsigned", true>;
def PoolingNwcMinUnsignedOp : Linalg_Pooling<"nwc", "x", "min_unsigned", "min_unsigned", true>;
def PoolingNcwSumOp : Linalg_Pooling<"ncw", "x", "sum", "add">;
def PoolingNcwMaxOp : Linalg_Pooling<"ncw", "x", "max", "max_signed">;
def PoolingNhwcSumOp : Linalg_Pooling<"nhwc", "yx", "sum", "add">;
def PoolingNhwcMaxOp : Linalg_Pooling<"nhwc", "yx", "max", "max_signed">;
def PoolingNhwcMinOp : Linalg_Pooling<"nhwc", "yx", "min", "min_signed">;
def PoolingNhwcMaxUnsignedOp : Linalg_Pooling<"nhwc", "yx", "max_unsigned", "max_unsigned", true>;
def PoolingNhwcMinUnsignedOp : Linalg_Pooling<"nhwc", "yx", "min_unsigned", "min_unsigned", true>;
def PoolingNchwSumOp : Linalg_Pooling<"nchw", "yx", "sum", "add">;
def PoolingNchwMaxOp : Linalg_Pooling<"nchw", "yx", "max", "max_signed">;
def PoolingNdhwcSumOp : Linalg_Pooling<"ndhwc", "zyx", "sum", "add">;
def PoolingNdhwcMaxOp : Linalg_Pooling<"ndhwc", "zyx", "max", "max_signed">;
def PoolingNdhwcMinOp : Linalg_Pooling<"ndhwc", "zyx", "min", "min_signed">;

#endif // LINALG_NAMED_OPS
