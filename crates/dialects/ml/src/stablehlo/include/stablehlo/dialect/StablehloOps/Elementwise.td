// Ops that compute each element from those at the same place in their operands.

defvar StableHLO_ElementwiseTraits = [HLO_Pure, Elementwise, SameOperandsAndResultShape];

//--- Of one operand.

class StableHLO_UnaryOp<string mnemonic, string doc, Type operandType, string element = "f32", string more = "",
                        Type resultType = operandType, list<Trait> traits = [HLO_InfersType]>
    : StableHLO_Op<mnemonic, doc, StableHLO_ElementwiseTraits # traits> {
  let description = HLO_Description<doc # " of each element." # more, "%x: tensor<4x" # element # ">",
                                    "stablehlo." # mnemonic # " %x : tensor<4x" # element # ">">.text;
  let arguments = (ins operandType:$operand);
  let results = (outs resultType:$result);
  let assemblyFormat = "$operand attr-dict `:` custom<SharedType>(type($operand), type($result))";
}

// A function that hardware approximates.
class StableHLO_FunctionOp<string mnemonic, string doc>
    : StableHLO_UnaryOp<mnemonic, doc, HLO_FpComplexOrQuantizedIntTensor, "f32",
                        " `result_accuracy` may ask for a bound on the error."> {
  let arguments = (ins HLO_FpComplexOrQuantizedIntTensor:$operand,
                       OptionalAttr<StableHLO_ResultAccuracyAttr>:$result_accuracy);
  let assemblyFormat =
    "$operand `` custom<Accuracy>(attr-dict) `:` custom<SharedType>(type($operand), type($result))";
}

def StableHLO_CbrtOp : StableHLO_FunctionOp<"cbrt", "The cube root">;
def StableHLO_CosineOp : StableHLO_FunctionOp<"cosine", "The cosine">;
def StableHLO_ExpOp : StableHLO_FunctionOp<"exponential", "The exponential">;
def StableHLO_Expm1Op : StableHLO_FunctionOp<"exponential_minus_one", "One less than the exponential">;
def StableHLO_LogOp : StableHLO_FunctionOp<"log", "The natural logarithm">;
def StableHLO_Log1pOp : StableHLO_FunctionOp<"log_plus_one", "The function log(1 + x)">;
def StableHLO_LogisticOp : StableHLO_FunctionOp<"logistic", "The function 1 / (1 + exp(-x))">;
def StableHLO_RsqrtOp : StableHLO_FunctionOp<"rsqrt", "One over the square root">;
def StableHLO_SineOp : StableHLO_FunctionOp<"sine", "The sine">;
def StableHLO_SqrtOp : StableHLO_FunctionOp<"sqrt", "The square root">;
def StableHLO_TanOp : StableHLO_FunctionOp<"tan", "The tangent">;
def StableHLO_TanhOp : StableHLO_FunctionOp<"tanh", "The hyperbolic tangent">;

let hasFolder = 1 in {

def StableHLO_AbsOp : StableHLO_UnaryOp<"abs", "The magnitude",
    RankedTensorOf<[HLO_SInt, HLO_Float, HLO_Complex, HLO_QuantizedInt]>, "f32",
    " That of a complex number is a float.", RankedTensorOf<[HLO_SInt, HLO_Float, HLO_QuantizedInt]>>;
def StableHLO_NegOp : StableHLO_UnaryOp<"negate", "The negative", HLO_IntFpOrComplexOrQuantizedIntTensor>;
def StableHLO_SignOp : StableHLO_UnaryOp<"sign", "The sign",
    RankedTensorOf<[HLO_SInt, HLO_Float, HLO_Complex, HLO_QuantizedInt]>, "f32", " Zeros and NaNs stay as they are.">;
def StableHLO_CeilOp : StableHLO_UnaryOp<"ceil", "The ceiling", HLO_FpOrQuantizedIntTensor>;
def StableHLO_FloorOp : StableHLO_UnaryOp<"floor", "The floor", HLO_FpOrQuantizedIntTensor>;
def StableHLO_RoundOp : StableHLO_UnaryOp<"round_nearest_afz", "The nearest whole number", HLO_FpOrQuantizedIntTensor,
                                          "f32", " A tie goes away from zero.">;
def StableHLO_RoundNearestEvenOp : StableHLO_UnaryOp<"round_nearest_even", "The nearest whole number",
                                                     HLO_FpOrQuantizedIntTensor, "f32", " A tie goes to the even one.">;
def StableHLO_NotOp : StableHLO_UnaryOp<"not", "The bitwise complement", HLO_PredOrIntTensor, "i32">;
def StableHLO_ClzOp : StableHLO_UnaryOp<"count_leading_zeros", "The number of leading zeros", HLO_IntTensor, "i32">;
def StableHLO_PopulationCountOp : StableHLO_UnaryOp<"popcnt", "The number of set bits", HLO_IntTensor, "i32">;

} // hasFolder

def StableHLO_RealOp : StableHLO_UnaryOp<"real", "The real part", HLO_FpOrComplexTensor, "f32",
                                         " That of a float is itself.", HLO_FpTensor>;
def StableHLO_ImagOp : StableHLO_UnaryOp<"imag", "The imaginary part", HLO_FpOrComplexTensor, "f32",
                                         " That of a float is zero.", HLO_FpTensor>;

def StableHLO_IsFiniteOp
    : StableHLO_Op<"is_finite", "Whether each element is finite", StableHLO_ElementwiseTraits # [HLO_InfersType]> {
  let description = [{
    False for infinities and NaNs, and true for any other number.

    ```mlir
    // Given %x: tensor<4xf32>
    %finite = stablehlo.is_finite %x : (tensor<4xf32>) -> tensor<4xi1>
    ```
  }];
  let arguments = (ins HLO_FpOrQuantizedIntTensor:$x);
  let results = (outs HLO_PredTensor:$y);
  let assemblyFormat = "$x" # signature;
}

//--- Conversions.

def StableHLO_ConvertOp : StableHLO_UnaryOp<"convert", "Changes the element type", HLO_Tensor, "", "", HLO_Tensor, []> {
  let description = [{
    Gives each number in the result's element type. A float is cut towards zero to make an integer, a complex number
    loses its imaginary part to make a real one, and anything but zero is true.

    ```mlir
    // Given %x: tensor<4xf32>
    %whole = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xi32>
    ```
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def StableHLO_BitcastConvertOp : StableHLO_Op<"bitcast_convert", "Reads the same bits as another type"> {
  let description = [{
    Keeps the bits. Where the widths differ, the side with the narrower elements has one more dimension, last, for the
    pieces of each wider element.

    ```mlir
    // Given %x: tensor<4xf32>
    %bytes = stablehlo.bitcast_convert %x : (tensor<4xf32>) -> tensor<4x4xui8>
    ```
  }];
  let arguments = (ins HLO_TensorOrPerAxisQuantizedTensor:$operand);
  let results = (outs HLO_TensorOrPerAxisQuantizedTensor:$result);
  let assemblyFormat = "operands" # signature;
  let hasVerifier = 1;
}

def StableHLO_UniformQuantizeOp : StableHLO_UnaryOp<"uniform_quantize", "Quantizes numbers",
    TensorOf<[HLO_Float] # HLO_Quantized>, "", "", HLO_QuantizedIntTensor, []> {
  let description = [{
    Rounds floats, or the numbers that a quantized tensor stands for, to the result's scale and zero point.

    ```mlir
    // Given %x: tensor<4xf32>
    %q = stablehlo.uniform_quantize %x : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 0.5:3>>
    ```
  }];
  let hasVerifier = 1;
}

def StableHLO_UniformDequantizeOp : StableHLO_UnaryOp<"uniform_dequantize", "Undoes quantization",
    HLO_QuantizedIntTensor, "", "", HLO_FpTensor> {
  let description = [{
    Subtracts the zero point from each stored integer, and multiplies by the scale.

    ```mlir
    // Given %q: tensor<4x!quant.uniform<i8:f32, 0.5:3>>
    %x = stablehlo.uniform_dequantize %q : (tensor<4x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<4xf32>
    ```
  }];
}

def StableHLO_ReducePrecisionOp : StableHLO_Op<"reduce_precision", "Rounds as a narrower float format would",
                                               StableHLO_ElementwiseTraits # [HLO_InfersType]> {
  let description = [{
    Gives what would be left of each number after a trip through a format with that many bits of exponent and mantissa.

    ```mlir
    // Given %x: tensor<4xf32>
    %as_half = stablehlo.reduce_precision %x, format = e5m10 : tensor<4xf32>
    ```
  }];
  let arguments = (ins HLO_FpOrQuantizedIntTensor:$operand, ConfinedAttr<I32Attr, [IntPositive]>:$exponent_bits,
                       ConfinedAttr<I32Attr, [IntNonNegative]>:$mantissa_bits);
  let results = (outs HLO_FpOrQuantizedIntTensor:$output);
  let assemblyFormat = [{
    $operand `,` `format` `=` custom<FloatFormat>($exponent_bits, $mantissa_bits) attr-dict `:`
    custom<SharedType>(type($operand), type($output))
  }];
}

//--- Of two operands.

class StableHLO_BinaryOp<string mnemonic, string doc, Type type, string element = "f32", string more = "",
                         list<Trait> traits = []>
    : StableHLO_Op<mnemonic, doc, StableHLO_ElementwiseTraits # [HLO_InfersType] # traits> {
  defvar tensor = "tensor<4x" # element # ">";
  let description = HLO_Description<doc # ", element by element." # more, "%x: " # tensor # ", %y: " # tensor,
                                    "stablehlo." # mnemonic # " %x, %y : " # tensor>.text;
  let arguments = (ins type:$lhs, type:$rhs);
  let results = (outs type:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` custom<SharedType>(type($lhs), type($rhs), type($result))";
}

defvar StableHLO_Numbers = HLO_IntFpOrComplexOrQuantizedIntTensor;

def StableHLO_PowOp : StableHLO_BinaryOp<"power", "Raises to a power", StableHLO_Numbers>;
def StableHLO_Atan2Op : StableHLO_BinaryOp<"atan2", "Takes the angle of the point (rhs, lhs)",
                                           HLO_FpComplexOrQuantizedIntTensor>;

let hasFolder = 1 in {

def StableHLO_AddOp : StableHLO_BinaryOp<"add", "Adds", HLO_TensorOrPerAxisQuantizedTensor, "f32",
                                         " For booleans it is `or`.", [Commutative]> {
  let hasVerifier = 1;
}
def StableHLO_SubtractOp : StableHLO_BinaryOp<"subtract", "Subtracts", StableHLO_Numbers>;
def StableHLO_MulOp : StableHLO_BinaryOp<"multiply", "Multiplies", HLO_Tensor, "f32", " For booleans it is `and`.",
                                         [Commutative]>;
def StableHLO_DivOp : StableHLO_BinaryOp<"divide", "Divides", StableHLO_Numbers, "f32",
                                         " A quotient of integers is cut towards zero.">;
def StableHLO_RemOp : StableHLO_BinaryOp<"remainder", "Takes the remainder", StableHLO_Numbers, "i32",
                                         " It has the sign of the dividend.">;
def StableHLO_MaxOp : StableHLO_BinaryOp<"maximum", "Takes the greater", HLO_Tensor, "f32", " A NaN wins.", [Commutative]>;
def StableHLO_MinOp : StableHLO_BinaryOp<"minimum", "Takes the lesser", HLO_Tensor, "f32", " A NaN wins.", [Commutative]>;
def StableHLO_AndOp : StableHLO_BinaryOp<"and", "Takes the bitwise and", HLO_PredOrIntTensor, "i32", "", [Commutative]>;
def StableHLO_OrOp : StableHLO_BinaryOp<"or", "Takes the bitwise or", HLO_PredOrIntTensor, "i32", "", [Commutative]>;
def StableHLO_XorOp
    : StableHLO_BinaryOp<"xor", "Takes the bitwise exclusive or", HLO_PredOrIntTensor, "i32", "", [Commutative]>;
def StableHLO_ShiftLeftOp : StableHLO_BinaryOp<"shift_left", "Shifts left", HLO_IntTensor, "i32">;
def StableHLO_ShiftRightArithmeticOp
    : StableHLO_BinaryOp<"shift_right_arithmetic", "Shifts right, copying the top bit", HLO_IntTensor, "i32">;
def StableHLO_ShiftRightLogicalOp
    : StableHLO_BinaryOp<"shift_right_logical", "Shifts right, filling with zeros", HLO_IntTensor, "i32">;

} // hasFolder

def StableHLO_ComplexOp : StableHLO_Op<"complex", "Joins real and imaginary parts",
                                       StableHLO_ElementwiseTraits # [SameOperandsElementType, HLO_InfersType]> {
  let description = [{
    Makes lhs + rhs i.

    ```mlir
    // Given %x: tensor<4xf32>, %y: tensor<4xf32>
    %z = stablehlo.complex %x, %y : tensor<4xcomplex<f32>>
    ```
  }];
  let arguments = (ins HLO_Fp32Or64Tensor:$lhs, HLO_Fp32Or64Tensor:$rhs);
  let results = (outs HLO_ComplexTensor:$result);
  let assemblyFormat = "operands attr-dict `:` custom<ComplexType>(type($lhs), type($rhs), type($result))";
}

def StableHLO_CompareOp : StableHLO_Op<"compare", "Compares elements", StableHLO_ElementwiseTraits # [HLO_InfersType]> {
  let description = [{
    Tests each pair. The element type decides the order, except that `TOTALORDER` ranks floats from -NaN through -0
    and +0 to +NaN.

    ```mlir
    // Given %x: tensor<4xf32>, %y: tensor<4xf32>
    %less = stablehlo.compare LT, %x, %y, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    ```
  }];
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs, StableHLO_ComparisonDirectionAttr:$comparison_direction,
                       OptionalAttr<StableHLO_ComparisonTypeAttr>:$compare_type);
  let results = (outs HLO_PredTensor:$result);
  let assemblyFormat = "custom<Direction>($comparison_direction) `,` $lhs `,` $rhs (`,` custom<Order>($compare_type)^)?"
                       # signature;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

//--- Of three operands.

def StableHLO_SelectOp : StableHLO_Op<"select", "Chooses between elements", [HLO_Pure, HLO_InfersType]> {
  let description = [{
    Takes `on_true` where `pred` holds, and `on_false` elsewhere. A `pred` of rank 0 chooses for the whole tensor.

    ```mlir
    // Given %p: tensor<4xi1>, %x: tensor<4xf32>, %y: tensor<4xf32>
    %chosen = stablehlo.select %p, %x, %y : tensor<4xi1>, tensor<4xf32>
    ```
  }];
  let arguments = (ins HLO_PredTensor:$pred, HLO_Tensor:$on_true, HLO_Tensor:$on_false);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat =
    "operands attr-dict `:` custom<SelectType>(type($pred), type($on_true), type($on_false), type($result))";
  let hasFolder = 1;
}

def StableHLO_ClampOp : StableHLO_Op<"clamp", "Keeps elements within bounds", [HLO_Pure, HLO_InfersType]> {
  let description = [{
    Takes the greater of `operand` and `min`, then the lesser of that and `max`. Either bound may have rank 0.

    ```mlir
    // Given %low: tensor<f32>, %x: tensor<4xf32>, %high: tensor<f32>
    %y = stablehlo.clamp %low, %x, %high : (tensor<f32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    ```
  }];
  let arguments = (ins HLO_Tensor:$min, HLO_Tensor:$operand, HLO_Tensor:$max);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat =
    "operands attr-dict `:` custom<SharedType>(type($min), type($operand), type($max), type($result))";
}
