// The chlo dialect: what frameworks offer their users, and stablehlo can spell out.

#ifndef STABLEHLO_DIALECT_CHLO_OPS
#define STABLEHLO_DIALECT_CHLO_OPS

include "stablehlo/dialect/Base.td"

def CHLO_Dialect : Dialect {
  let name = "chlo";
  let cppNamespace = "::mlir::chlo";
  let summary = "Special functions and implicit broadcasting, on top of stablehlo";
  let useDefaultAttributePrinterParser = 1;
}

//--- Attributes.

class CHLO_Enum<string name, string summary, list<string> names> : HLO_Enum<name, summary, names, "::mlir::chlo">;

def CHLO_ComparisonDirection : CHLO_Enum<"ComparisonDirection", "What a comparison asks", HLO_Directions>;
def CHLO_ComparisonType : CHLO_Enum<"ComparisonType", "The order that a comparison uses", HLO_Orders>;
def CHLO_Precision : CHLO_Enum<"Precision", "How exactly an operand is multiplied", HLO_Precisions>;

def CHLO_ComparisonDirectionAttr : EnumAttr<CHLO_Dialect, CHLO_ComparisonDirection, "comparison_direction">;
def CHLO_ComparisonTypeAttr : EnumAttr<CHLO_Dialect, CHLO_ComparisonType, "comparison_type">;
def CHLO_PrecisionAttr : EnumAttr<CHLO_Dialect, CHLO_Precision, "precision">;

def CHLO_RaggedDotDimensionNumbers : AttrDef<CHLO_Dialect, "RaggedDotDimensionNumbers"> {
  let mnemonic = "ragged_dot";
  let summary = "The role of each dimension in a ragged product";
  let parameters = (ins HLO_Dims:$lhs_batching_dimensions, HLO_Dims:$rhs_batching_dimensions,
                        HLO_Dims:$lhs_contracting_dimensions, HLO_Dims:$rhs_contracting_dimensions,
                        HLO_Dims:$lhs_ragged_dimensions, HLO_Dims:$rhs_group_dimensions);
  let hasCustomAssemblyFormat = 1;
}

class CHLO_Op<string mnemonic, string doc, list<Trait> traits = [HLO_Pure]> : HLO_Op<CHLO_Dialect, mnemonic, doc, traits>;

defvar CHLO_Floats = TensorOf<[HLO_Float]>;
defvar CHLO_Inexact = TensorOf<[HLO_Float, HLO_Complex]>;
defvar CHLO_Bits = TensorOf<[HLO_Pred, HLO_Int]>;
defvar CHLO_Bools = TensorOf<[HLO_Pred]>;
defvar CHLO_ElementwiseTraits = [HLO_Pure, Elementwise, SameOperandsAndResultShape, HLO_InfersType];

//--- Functions of one operand.

class CHLO_UnaryOp<string mnemonic, string doc, Type operandType = CHLO_Inexact, string from = "f32",
                   Type resultType = operandType, string to = from>
    : CHLO_Op<mnemonic, doc, CHLO_ElementwiseTraits> {
  let description = HLO_Description<doc # ", for each element.", "%x: tensor<4x" # from # ">",
      "chlo." # mnemonic # " %x : tensor<4x" # from # "> -> tensor<4x" # to # ">">.text;
  let arguments = (ins operandType:$operand);
  let results = (outs resultType:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `->` type($result)";
}

def CHLO_AcosOp : CHLO_UnaryOp<"acos", "The inverse cosine">;
def CHLO_AcoshOp : CHLO_UnaryOp<"acosh", "The inverse hyperbolic cosine">;
def CHLO_AsinOp : CHLO_UnaryOp<"asin", "The inverse sine">;
def CHLO_AsinhOp : CHLO_UnaryOp<"asinh", "The inverse hyperbolic sine">;
def CHLO_AtanOp : CHLO_UnaryOp<"atan", "The inverse tangent">;
def CHLO_AtanhOp : CHLO_UnaryOp<"atanh", "The inverse hyperbolic tangent">;
def CHLO_CoshOp : CHLO_UnaryOp<"cosh", "The hyperbolic cosine">;
def CHLO_SinhOp : CHLO_UnaryOp<"sinh", "The hyperbolic sine">;
def CHLO_TanOp : CHLO_UnaryOp<"tan", "The tangent">;
def CHLO_ConjOp : CHLO_UnaryOp<"conj", "The complex conjugate", CHLO_Inexact, "complex<f32>">;
def CHLO_SquareOp : CHLO_UnaryOp<"square", "The square">;
def CHLO_AsinAcosKernelOp : CHLO_UnaryOp<"_asin_acos_kernel", "The part that complex inverse sines and cosines share",
                                         TensorOf<[HLO_Complex]>, "complex<f32>">;
def CHLO_BesselI1eOp : CHLO_UnaryOp<"bessel_i1e", "The modified Bessel function of order 1, times exp(-|x|)">;
def CHLO_DigammaOp : CHLO_UnaryOp<"digamma", "The derivative of the gamma function's logarithm", CHLO_Floats>;
def CHLO_LgammaOp : CHLO_UnaryOp<"lgamma", "The logarithm of the gamma function's magnitude", CHLO_Floats>;
def CHLO_ErfOp : CHLO_UnaryOp<"erf", "The error function", CHLO_Floats>;
def CHLO_ErfcOp : CHLO_UnaryOp<"erfc", "One minus the error function", CHLO_Floats>;
def CHLO_ErfInvOp : CHLO_UnaryOp<"erf_inv", "The inverse of the error function", CHLO_Floats>;

class CHLO_TestOp<string mnemonic, string doc> : CHLO_UnaryOp<mnemonic, doc, CHLO_Floats, "f32", CHLO_Bools, "i1">;

def CHLO_IsInfOp : CHLO_TestOp<"is_inf", "Whether a number is either infinity">;
def CHLO_IsNegInfOp : CHLO_TestOp<"is_neg_inf", "Whether a number is minus infinity">;
def CHLO_IsPosInfOp : CHLO_TestOp<"is_pos_inf", "Whether a number is plus infinity">;

//--- Functions of two operands of one shape.

class CHLO_BinaryOp<string mnemonic, string doc, string first, string second, Type type = CHLO_Floats,
                    string element = "f32">
    : CHLO_Op<mnemonic, doc, CHLO_ElementwiseTraits> {
  defvar tensor = "tensor<4x" # element # ">";
  let description = HLO_Description<doc # ", element by element.",
      "%" # first # ": " # tensor # ", %" # second # ": " # tensor,
      "chlo." # mnemonic # " %" # first # ", %" # second # " : " # tensor # ", " # tensor # " -> " # tensor>.text;
  let arguments = !dag(ins, [type, type], [first, second]);
  let results = (outs type:$result);
  let assemblyFormat = "$" # first # " `,` $" # second # " attr-dict `:` type($" # first # ") `,` type($" # second
                       # ") `->` type(results)";
}

def CHLO_NextAfterOp : CHLO_BinaryOp<"next_after", "The float next to x on the side of y", "x", "y">;
def CHLO_PolygammaOp : CHLO_BinaryOp<"polygamma", "The nth derivative of digamma at x", "n", "x">;
def CHLO_ZetaOp : CHLO_BinaryOp<"zeta", "Hurwitz's zeta function", "x", "q">;
def CHLO_MulhiOp : CHLO_BinaryOp<"mulhi", "The upper half of the full product", "lhs", "rhs", HLO_IntTensor, "i32">;

//--- Ops that broadcast their operands.

class CHLO_BroadcastOp<string mnemonic, string what, list<Trait> traits = [], Type type = HLO_AnyTensor,
                       string from = "f32", Type resultType = HLO_AnyTensor, string to = from, string attributes = "">
    : CHLO_Op<"broadcast_" # mnemonic, "Broadcasts, then applies `" # what # "`", [HLO_Pure, HLO_InfersType] # traits> {
  let description = HLO_Description<
      "Stretches the operands to one shape as NumPy does, and applies `" # what # "`. If it is given, "
        # "`broadcast_dimensions` says where the dimensions of the operand of lower rank go.",
      "%x: tensor<2x3x" # from # ">, %y: tensor<3x" # from # ">",
      "chlo.broadcast_" # mnemonic # " %x, %y" # attributes # " : (tensor<2x3x" # from # ">, tensor<3x" # from
        # ">) -> tensor<2x3x" # to # ">">.text;
  let arguments = (ins type:$lhs, type:$rhs, OptionalAttr<DenseI64ArrayAttr>:$broadcast_dimensions);
  let results = (outs resultType:$result);
  let assemblyFormat = "$lhs `,` $rhs" # signature;
}

class CHLO_SameElementOp<string mnemonic, list<Trait> traits = [], Type type = HLO_AnyTensor, string element = "f32",
                         string dialect = "stablehlo">
    : CHLO_BroadcastOp<mnemonic, dialect # "." # mnemonic, traits, type, element>;

def CHLO_BroadcastAddOp : CHLO_SameElementOp<"add">;
def CHLO_BroadcastSubOp : CHLO_SameElementOp<"subtract">;
def CHLO_BroadcastMulOp : CHLO_SameElementOp<"multiply">;
def CHLO_BroadcastDivOp : CHLO_SameElementOp<"divide">;
def CHLO_BroadcastRemOp : CHLO_SameElementOp<"remainder">;
def CHLO_BroadcastPowOp : CHLO_SameElementOp<"power">;
def CHLO_BroadcastAtan2Op : CHLO_SameElementOp<"atan2">;
def CHLO_BroadcastMaxOp : CHLO_SameElementOp<"maximum">;
def CHLO_BroadcastMinOp : CHLO_SameElementOp<"minimum">;
def CHLO_BroadcastAndOp : CHLO_SameElementOp<"and", [], CHLO_Bits, "i32">;
def CHLO_BroadcastOrOp : CHLO_SameElementOp<"or", [], CHLO_Bits, "i32">;
def CHLO_BroadcastXorOp : CHLO_SameElementOp<"xor", [], CHLO_Bits, "i32">;
def CHLO_BroadcastShiftLeftOp : CHLO_SameElementOp<"shift_left", [], HLO_AnyTensor, "i32">;
def CHLO_BroadcastShiftRightArithmeticOp : CHLO_SameElementOp<"shift_right_arithmetic", [], HLO_AnyTensor, "i32">;
def CHLO_BroadcastShiftRightLogicalOp : CHLO_SameElementOp<"shift_right_logical", [], HLO_AnyTensor, "i32">;
def CHLO_BroadcastNextAfterOp : CHLO_SameElementOp<"next_after", [], HLO_AnyTensor, "f32", "chlo">;
def CHLO_BroadcastPolygammaOp : CHLO_SameElementOp<"polygamma", [], HLO_AnyTensor, "f32", "chlo">;
def CHLO_BroadcastZetaOp : CHLO_SameElementOp<"zeta", [], CHLO_Floats, "f32", "chlo">;
def CHLO_BroadcastComplexOp
    : CHLO_BroadcastOp<"complex", "stablehlo.complex", [], CHLO_Floats, "f32", TensorOf<[HLO_Complex]>, "complex<f32>">;
def CHLO_BroadcastCompareOp : CHLO_BroadcastOp<"compare", "stablehlo.compare", [], HLO_AnyTensor, "f32", CHLO_Bools, "i1",
                                               " {comparison_direction = #chlo<comparison_direction LT>}"> {
  let arguments = (ins HLO_AnyTensor:$lhs, HLO_AnyTensor:$rhs, OptionalAttr<DenseI64ArrayAttr>:$broadcast_dimensions,
                       CHLO_ComparisonDirectionAttr:$comparison_direction,
                       OptionalAttr<CHLO_ComparisonTypeAttr>:$compare_type);
}

def CHLO_BroadcastSelectOp
    : CHLO_Op<"broadcast_select", "Broadcasts, then applies `stablehlo.select`", [HLO_Pure, HLO_InfersType]> {
  let description = [{
    Stretches all three operands to one shape as NumPy does, and takes `on_true` where `pred` holds.

    ```mlir
    // Given %p: tensor<3xi1>, %x: tensor<2x3xf32>, %y: tensor<f32>
    %chosen = chlo.broadcast_select %p, %x, %y : (tensor<3xi1>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    ```
  }];
  let arguments = (ins CHLO_Bools:$pred, HLO_AnyTensor:$on_true, HLO_AnyTensor:$on_false);
  let results = (outs HLO_AnyTensor:$result);
  let assemblyFormat = "operands" # signature;
}

//--- Constants.

def CHLO_ConstantOp : CHLO_Op<"constant", "A fixed tensor", [ConstantLike, Pure, AllTypesMatch<["value", "output"]>]> {
  let description = [{
    The same as `stablehlo.constant`.

    ```mlir
    %ones = chlo.constant dense<1.0> : tensor<4xf32>
    ```
  }];
  let arguments = (ins ElementsAttr:$value);
  let results = (outs HLO_StaticShapeTensor:$output);
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
}

def CHLO_ConstantLikeOp : CHLO_Op<"constant_like", "One number, in the shape of another tensor",
                                  [HLO_Pure, SameOperandsAndResultShape, HLO_InfersType]> {
  let description = [{
    Fills a tensor of the operand's sizes with `value`, which has the result's element type.

    ```mlir
    // Given %x: tensor<?xf32>
    %ones = "chlo.constant_like"(%x) <{value = 1.0 : f32}> : (tensor<?xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins TypedAttrInterface:$value, HLO_AnyTensor:$operand);
  let results = (outs HLO_AnyTensor:$result);
  let hasFolder = 1;
}

//--- The rest.

def CHLO_TopKOp : CHLO_Op<"top_k", "The greatest elements of each row", [HLO_Pure, HLO_InfersType]> {
  let description = [{
    Gives the `k` greatest along the last dimension, from the greatest down, and where they stand. Of two that are
    equal, the earlier comes first.

    ```mlir
    // Given %x: tensor<2x8xf32>
    %values, %indices = chlo.top_k(%x, k = 3) : tensor<2x8xf32> -> (tensor<2x3xf32>, tensor<2x3xi32>)
    ```
  }];
  let arguments = (ins HLO_AnyTensor:$operand, I64Attr:$k);
  let results = (outs HLO_AnyTensor:$values, HLO_AnyTensor:$indices);
  let assemblyFormat =
    "`(` $operand `,` `k` `=` $k `)` attr-dict `:` type($operand) `->` `(` type($values) `,` type($indices) `)`";
}

def CHLO_RaggedDotOp : CHLO_Op<"ragged_dot", "A product in groups of uneven size"> {
  let description = [{
    A `stablehlo.dot_general` in which `group_sizes` cuts one dimension of `lhs` into runs. If that is a free dimension,
    each run is multiplied by its own slice of `rhs`. If it is contracted, each run gives its own slice of the result.

    ```mlir
    // Given %tokens: tensor<9x4xf32>, %experts: tensor<3x4x2xf32>, %sizes: tensor<3xi32>
    %y = "chlo.ragged_dot"(%tokens, %experts, %sizes) <{
      ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1],
                                                      lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>
    }> : (tensor<9x4xf32>, tensor<3x4x2xf32>, tensor<3xi32>) -> tensor<9x2xf32>
    ```
  }];
  let arguments = (ins HLO_AnyTensor:$lhs, HLO_AnyTensor:$rhs, HLO_IntTensor:$group_sizes,
                       CHLO_RaggedDotDimensionNumbers:$ragged_dot_dimension_numbers,
                       OptionalAttr<TypedArrayAttrBase<CHLO_PrecisionAttr, "Precision Config attribute">>:$precision_config);
  let results = (outs HLO_AnyTensor:$result);
  let hasVerifier = 1;
}

def CHLO_ScanOp : CHLO_Op<"scan", "Carries values along one dimension",
    [HLO_PureIfRegionsAre, IsolatedFromAbove, AttrSizedOperandSegments, AttrSizedResultSegments,
     DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let description = [{
    Runs `body` for each position of `dimension`, on a slice of each input and then the carried values, which start as
    `inits`. It returns a slice of each output, and then the next carried values.

    ```mlir
    // Given %x: tensor<8xf32>, %zero: tensor<f32>
    %sums, %total = chlo.scan(%x) inits (%zero) dimension=0 {
    ^bb0(%input: tensor<f32>, %carry: tensor<f32>):
      %sum = stablehlo.add %input, %carry : tensor<f32>
      stablehlo.return %sum, %sum : tensor<f32>, tensor<f32>
    } : (tensor<8xf32>, tensor<f32>) -> (tensor<8xf32>, tensor<f32>)
    ```
  }];
  let arguments = (ins Variadic<HLO_AnyTensor>:$inputs, Variadic<HLO_AnyTensor>:$inits,
                       ConfinedAttr<I64Attr, [IntNonNegative]>:$dimension, OptionalAttr<I64Attr>:$scan_dim_size,
                       DefaultValuedOptionalAttr<BoolAttr, "false">:$is_reverse, OptionalAttr<BoolAttr>:$is_associative);
  let results = (outs Variadic<HLO_AnyTensor>:$outputs, Variadic<HLO_AnyTensor>:$carries);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif // STABLEHLO_DIALECT_CHLO_OPS
