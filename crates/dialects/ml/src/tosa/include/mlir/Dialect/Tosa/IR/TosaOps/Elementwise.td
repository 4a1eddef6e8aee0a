// Ops on each element by itself. Operands have one rank, and a dimension of size 1 is repeated to match the others.

class Tosa_ElementwiseOp<string mnemonic, list<Trait> traits>
    : Tosa_PureOp<mnemonic, traits # [ResultsBroadcastableShape, SameOperandsAndResultRank]> {
  let hasVerifier = 0;
}

class Tosa_UnaryOp<string mnemonic, string headline, string text, string element = "f32", Type tensor = Tosa_Tensor>
    : Tosa_ElementwiseOp<mnemonic, [SameOperandsAndResultShape, SameOperandsAndResultElementType]>,
      Tosa_Doc<headline, text, "%a: tensor<4x" # element # ">",
               "%r = tosa." # mnemonic # " %a : (tensor<4x" # element # ">) -> tensor<4x" # element # ">"> {
  let arguments = (ins tensor:$input1);
  let results = (outs tensor:$output);
}

class Tosa_ActivationOp<string mnemonic, string headline, string text> : Tosa_UnaryOp<mnemonic, headline, text> {
  let arguments = (ins Tosa_Tensor:$input);
}

def Tosa_AbsOp : Tosa_UnaryOp<"abs", "Magnitude", "Drops the sign.">, Tosa_Folds;
def Tosa_BitwiseNotOp : Tosa_UnaryOp<"bitwise_not", "Complement", "Flips every bit.", "i32">;
def Tosa_CeilOp : Tosa_UnaryOp<"ceil", "Rounds up", "The least whole number that is not smaller.">;
def Tosa_ClzOp : Tosa_UnaryOp<"clz", "Leading zeros", "How many zero bits come before the highest one.", "i32">;
def Tosa_CosOp : Tosa_UnaryOp<"cos", "Cosine", "The angle is in radians.", "f32", Tosa_FloatTensor>;
def Tosa_ErfOp : Tosa_ActivationOp<"erf", "The error function", "Quantized models use a `tosa.table` instead.">;
def Tosa_ExpOp : Tosa_UnaryOp<"exp", "Exponential", "Raises e to each element.">;
def Tosa_FloorOp : Tosa_UnaryOp<"floor", "Rounds down", "The greatest whole number that is not larger.">;
def Tosa_LogOp : Tosa_UnaryOp<"log", "Natural logarithm", "It is NaN below zero.">;
def Tosa_LogicalNotOp : Tosa_UnaryOp<"logical_not", "Negates truth", "True where the input is not.", "i1", Tosa_I1Tensor>;
def Tosa_ReciprocalOp : Tosa_UnaryOp<"reciprocal", "Inverse", "`1 / x`, by which floats are divided.">, Tosa_Folds;
def Tosa_RsqrtOp : Tosa_UnaryOp<"rsqrt", "Inverse square root", "`1 / sqrt(x)`.">;
def Tosa_SigmoidOp : Tosa_ActivationOp<"sigmoid", "The logistic function", "`1 / (1 + exp(-x))`.">;
def Tosa_SinOp : Tosa_UnaryOp<"sin", "Sine", "The angle is in radians.", "f32", Tosa_FloatTensor>;
def Tosa_TanhOp : Tosa_ActivationOp<"tanh", "Hyperbolic tangent", "Quantized models use a `tosa.table` instead.">;

def Tosa_ClampOp : Tosa_ElementwiseOp<"clamp", [SameOperandsAndResultShape, SameOperandsAndResultElementType]>,
    Tosa_KeywordSyntax, Tosa_Simplifies,
    Tosa_Doc<"Keeps elements within bounds", "A NaN stays, or with `IGNORE` becomes the lower bound.", "%a: tensor<4xf32>",
        "%r = tosa.clamp %a {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>"> {
  let arguments = (ins Tosa_Tensor:$input, Tosa_IntOrFloatAttr:$min_val, Tosa_IntOrFloatAttr:$max_val,
                       Tosa_NanMode:$nan_mode);
  let results = (outs Tosa_Tensor:$output);
  let hasVerifier = 1;
}

def Tosa_NegateOp : Tosa_PureOp<"negate">, Tosa_Folds,
    Tosa_Doc<"Changes the sign", "Integers are measured from their zero points, and saturate.",
        "%a: tensor<4xi8>, %zp: tensor<1xi8>",
        "%r = tosa.negate %a, %zp, %zp : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>"> {
  let arguments = (ins Tosa_Tensor:$input1, Tosa_ScalarIntOrFloatTensor:$input1_zp,
                       Tosa_ScalarIntOrFloatTensor:$output_zp);
  let results = (outs Tosa_Tensor:$output);
}

class Tosa_PairDoc<string mnemonic, string headline, string text, string from, string to, string attributes = "">
    : Tosa_Doc<headline, text, "%a: tensor<4x" # from # ">, %b: tensor<1x" # from # ">",
               "%r = tosa." # mnemonic # " %a, %b" # attributes # " : (tensor<4x" # from # ">, tensor<1x" # from
                 # ">) -> tensor<4x" # to # ">">;

class Tosa_BinaryOp<string mnemonic, string headline, string text, list<Trait> traits = [], string element = "i32",
                    Type tensor = Tosa_Tensor, string attributes = "">
    : Tosa_ElementwiseOp<mnemonic, traits # [SameOperandsAndResultElementType]>,
      Tosa_PairDoc<mnemonic, headline, text, element, element, attributes> {
  let arguments = (ins tensor:$input1, tensor:$input2);
  let results = (outs tensor:$output);
}

class Tosa_LogicalOp<string mnemonic, string headline, string text>
    : Tosa_BinaryOp<mnemonic, headline, text, [Commutative], "i1", Tosa_I1Tensor>;

class Tosa_ExtremumOp<string mnemonic, string headline>
    : Tosa_BinaryOp<mnemonic, headline, "A NaN wins, or with `IGNORE` loses.", [Commutative], "f32">, Tosa_KeywordSyntax {
  let arguments = (ins Tosa_Tensor:$input1, Tosa_Tensor:$input2, Tosa_NanMode:$nan_mode);
}

def Tosa_AddOp : Tosa_BinaryOp<"add", "Sum", "Adds integers or floats.", [Commutative]>, Tosa_Folds;
def Tosa_SubOp : Tosa_BinaryOp<"sub", "Difference", "Takes the second from the first.">, Tosa_Folds;
def Tosa_IntDivOp : Tosa_BinaryOp<"intdiv", "Integer quotient", "Rounds toward zero.", [], "i32", Tosa_Int32Or64Tensor>,
    Tosa_Folds;
def Tosa_PowOp : Tosa_BinaryOp<"pow", "Power", "Raises the first to the second.", [], "f32">;
def Tosa_BitwiseAndOp : Tosa_BinaryOp<"bitwise_and", "And of bits", "The bits that both have.", [Commutative]>;
def Tosa_BitwiseOrOp : Tosa_BinaryOp<"bitwise_or", "Or of bits", "The bits that either has.", [Commutative]>;
def Tosa_BitwiseXorOp : Tosa_BinaryOp<"bitwise_xor", "Xor of bits", "The bits in which they differ.", [Commutative]>;
def Tosa_LogicalAndOp : Tosa_LogicalOp<"logical_and", "Conjunction", "True where both are.">;
def Tosa_LogicalOrOp : Tosa_LogicalOp<"logical_or", "Disjunction", "True where either is.">;
def Tosa_LogicalXorOp : Tosa_LogicalOp<"logical_xor", "Exclusive or", "True where just one is.">;
def Tosa_LogicalLeftShiftOp : Tosa_BinaryOp<"logical_left_shift", "Shifts left", "Zeros come in.">;
def Tosa_LogicalRightShiftOp : Tosa_BinaryOp<"logical_right_shift", "Shifts right, unsigned", "Zeros come in.">;
def Tosa_MaximumOp : Tosa_ExtremumOp<"maximum", "The greater of two">;
def Tosa_MinimumOp : Tosa_ExtremumOp<"minimum", "The lesser of two">;

def Tosa_ArithmeticRightShiftOp : Tosa_BinaryOp<"arithmetic_right_shift", "Shifts right, keeping the sign",
    "With `round`, the last bit that fell out is added.", [], "i32", Tosa_Tensor, " {round = true}"> {
  let arguments = (ins Tosa_Tensor:$input1, Tosa_Tensor:$input2, BoolAttr:$round);
}

def Tosa_MulOp : Tosa_PureOp<"mul">, Tosa_Folds,
    Tosa_Doc<"Product", "Integers may widen. A product of `i32` is shifted right by `shift`, to the nearest.",
        "%a: tensor<4xi8>, %shift: tensor<1xi8>",
        "%r = tosa.mul %a, %a, %shift : (tensor<4xi8>, tensor<4xi8>, tensor<1xi8>) -> tensor<4xi32>"> {
  let arguments = (ins Tosa_Tensor:$input1, Tosa_Tensor:$input2, Tosa_ScalarInt8Tensor:$shift);
  let results = (outs Tosa_Tensor:$output);
}

class Tosa_ComparisonOp<string mnemonic, string headline, list<Trait> traits = []>
    : Tosa_ElementwiseOp<mnemonic, traits # [SameOperandsElementType]>, Tosa_Folds,
      Tosa_PairDoc<mnemonic, headline, "It is false of a NaN.", "f32", "i1"> {
  let arguments = (ins Tosa_Tensor:$input1, Tosa_Tensor:$input2);
  let results = (outs Tosa_I1Tensor:$output);
}

def Tosa_EqualOp : Tosa_ComparisonOp<"equal", "Whether two are the same", [Commutative]>;
def Tosa_GreaterOp : Tosa_ComparisonOp<"greater", "Whether the first exceeds the second">;
def Tosa_GreaterEqualOp : Tosa_ComparisonOp<"greater_equal", "Whether the first is at least the second">;

def Tosa_SelectOp : Tosa_ElementwiseOp<"select", []>, Tosa_Folds, Tosa_Simplifies,
    Tosa_Doc<"Chooses elements", "From the second operand where the first is true, and else from the third.",
        "%c: tensor<4xi1>, %a: tensor<4xf32>, %b: tensor<1xf32>",
        "%r = tosa.select %c, %a, %b : (tensor<4xi1>, tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>"> {
  let arguments = (ins Tosa_I1Tensor:$input1, Tosa_Tensor:$input2, Tosa_Tensor:$input3);
  let results = (outs Tosa_Tensor:$output);
  let hasVerifier = 1;
}

def Tosa_TableOp : Tosa_PureOp<"table">,
    Tosa_Doc<"Looks elements up",
        "An `i8` picks one of 256 entries. An `i16` interpolates among 513, and gives an `i32` with 7 bits of fraction.",
        "%a: tensor<4xi8>, %table: tensor<256xi8>",
        "%r = tosa.table %a, %table : (tensor<4xi8>, tensor<256xi8>) -> tensor<4xi8>"> {
  let arguments = (ins Tosa_Tensor:$input1, Tosa_Tensor1D:$table);
  let results = (outs Tosa_Tensor:$output);
}

def Tosa_CastOp : Tosa_PureOp<"cast", [SameOperandsAndResultShape]>, Tosa_Folds,
    Tosa_Doc<"Converts elements", "A float rounds to the nearest even integer, and saturates. Integers are cut.",
        "%a: tensor<4xf32>", "%r = tosa.cast %a : (tensor<4xf32>) -> tensor<4xi8>"> {
  let arguments = (ins Tosa_Tensor:$input);
  let results = (outs Tosa_Tensor:$output);
  let hasVerifier = 0;
}

def Tosa_RescaleOp : Tosa_PureOp<"rescale">, Tosa_KeywordSyntax,
    Tosa_Doc<"Moves integers to another scale and zero point",
        "`(x - input_zp) * multiplier >> shift`, rounded, plus `output_zp`, saturated. With `per_channel`, each index "
        "of the last dimension has its own multiplier and shift.",
        "%a: tensor<4xi8>, %m: tensor<1xi32>, %s: tensor<1xi8>, %zp: tensor<1xi8>",
        "%r = tosa.rescale %a, %m, %s, %zp, %zp {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false,\n"
        "    input_unsigned = false, output_unsigned = false}\n"
        "    : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>"> {
  let arguments = (ins Tosa_Tensor:$input, 1DTensorOf<[I16, I32]>:$multiplier, 1DTensorOf<[I8]>:$shift,
                       Tosa_ScalarIntOrFloatTensor:$input_zp, Tosa_ScalarIntOrFloatTensor:$output_zp,
                       BoolAttr:$scale32, Tosa_RoundingModeAttr:$rounding_mode, BoolAttr:$per_channel,
                       BoolAttr:$input_unsigned, BoolAttr:$output_unsigned);
  let results = (outs Tosa_Tensor:$output);
}

def Tosa_ApplyScaleOp : Tosa_PureOp<"apply_scale", ElementwiseMappable.traits>, Tosa_KeywordSyntax,
    Tosa_Doc<"Multiplies and shifts right, rounding", "The step of `tosa.rescale` that needs more than 32 bits.",
        "%a: i32, %m: i32, %s: i8", "%r = tosa.apply_scale %a, %m, %s {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32"> {
  let arguments = (ins Tosa_IntLike:$value, Tosa_IntLike:$multiplier, Tosa_Int8Like:$shift,
                       Tosa_RoundingModeAttr:$rounding_mode);
  let results = (outs Tosa_IntLike:$output);
  let hasVerifier = 0;
}

def Tosa_CastFromBlockScaledOp : Tosa_PureOp<"cast_from_block_scaled">, Tosa_KeywordSyntax,
    Tosa_Doc<"Widens block-scaled numbers", "Multiplies each run of `block_size` elements by its scale.",
        "%a: tensor<64xf8E5M2>, %s: tensor<2xf8E8M0FNU>",
        "%r = tosa.cast_from_block_scaled %a, %s {block_size = BLOCK_SIZE_32}\n"
        "    : (tensor<64xf8E5M2>, tensor<2xf8E8M0FNU>) -> tensor<64xf32>"> {
  let arguments = (ins Tosa_AtLeast1D<Tosa_MXFPNumber>:$input_data, Tosa_AtLeast1D<Tosa_MXFPScaleNumber>:$input_scale,
                       Tosa_BlockSizeAttr:$block_size);
  let results = (outs Tosa_TensorAtLeast1D:$output_data);
}

def Tosa_CastToBlockScaledOp : Tosa_PureOp<"cast_to_block_scaled">, Tosa_KeywordSyntax,
    Tosa_Doc<"Narrows floats to block-scaled numbers", "Each run of `block_size` elements shares a power of two.",
        "%a: tensor<64xf32>",
        "%data, %scale = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32}\n"
        "    : (tensor<64xf32>) -> (tensor<64xf8E5M2>, tensor<2xf8E8M0FNU>)"> {
  let arguments = (ins Tosa_TensorAtLeast1D:$input_data, Tosa_BlockSizeAttr:$block_size);
  let results = (outs Tosa_AtLeast1D<Tosa_MXFPNumber>:$output_data, Tosa_AtLeast1D<Tosa_MXFPScaleNumber>:$output_scale);
}
