// Conversions between float formats. Those of 8 bits or fewer are packed in integers, and named in brackets.

def FPRoundingModeAttr : NVVM_Enum<"FPRoundingMode", "fp_rnd_mode", "NVVM FPRoundingMode kind",
                                   ["none", "rn", "rm", "rp", "rz", "rna", "rs"]>;
def SaturationModeAttr : NVVM_Enum<"SaturationMode", "sat_mode", "NVVM SaturationMode kind", ["none", "satfinite"]>;

defvar NVVM_Rounding = (ins DefaultValuedAttr<FPRoundingModeAttr, "FPRoundingMode::NONE">:$rnd,
                            DefaultValuedAttr<SaturationModeAttr, "SaturationMode::NONE">:$sat);
defvar NVVM_Relu = (ins NVVM_Flag:$relu);
defvar NVVM_TwoBytes = AnyTypeOf<[I16, NVVM_Vector<2, I8>]>;

let hasVerifier = 1 in {
  def NVVM_ConvertFloatToTF32Op : NVVM_Instruction<"convert.float.to.tf32", "Rounds an `f32` to the bits of a `tf32`",
    !con((ins F32:$src), NVVM_Rounding, NVVM_Relu), (outs I32:$res), "$src attr-dict",
    "%x {rnd = #nvvm.fp_rnd_mode<rna>}">;

  class NVVM_PackTwoOp<int width, Type packed, dag options, string example>
      : NVVM_Instruction<"convert.f32x2.to.f" # width # "x2",
          "Rounds two `f32` to floats of " # width # " bits. The first goes in the upper half",
          !con((ins F32:$a, F32:$b), options, NVVM_Relu, (ins TypeAttr:$dstTy)), (outs packed:$dst),
          "$a `,` $b attr-dict `:` type($dst) `(` $dstTy `)`", "%x, %x " # example>;

  def NVVM_ConvertF32x2ToF4x2Op : NVVM_PackTwoOp<4, I8, (ins), ": i8 (f4E2M1FN)">;
  def NVVM_ConvertF32x2ToF6x2Op : NVVM_PackTwoOp<6, NVVM_TwoBytes, (ins), ": i16 (f6E2M3FN)">;
  def NVVM_ConvertF32x2ToF8x2Op
      : NVVM_PackTwoOp<8, NVVM_TwoBytes, NVVM_Rounding, "{rnd = #nvvm.fp_rnd_mode<rz>} : i16 (f8E8M0FNU)">;

  class NVVM_HalveTwoOp<string from, Type element, dag options, string example>
      : NVVM_Instruction<"convert." # from # "x2.to.f8x2", "Rounds two `" # from # "` to floats of 8 bits",
          !con((ins NVVM_Vector<2, element>:$a), options, (ins TypeAttr:$dstTy)), (outs NVVM_TwoBytes:$dst),
          "$a attr-dict `:` type($a) `->` type($dst) `(` $dstTy `)`", example>;

  def NVVM_ConvertF16x2ToF8x2Op : NVVM_HalveTwoOp<"f16", F16, NVVM_Relu, "%halves : vector<2xf16> -> i16 (f8E5M2)">;
  def NVVM_ConvertBF16x2ToF8x2Op : NVVM_HalveTwoOp<"bf16", BF16, NVVM_Rounding,
    "%brains {rnd = #nvvm.fp_rnd_mode<rz>} : vector<2xbf16> -> i16 (f8E8M0FNU)">;

  class NVVM_UnpackTwoOp<int width, Type packed, string to, Type element, dag options, string example>
      : NVVM_Instruction<"convert.f" # width # "x2.to." # to # "x2", "Widens two floats of " # width # " bits to `" # to # "`",
          !con((ins packed:$src), options, (ins TypeAttr:$srcType)), (outs NVVM_Vector<2, element>:$dst),
          "$src attr-dict `:` type($src) `(` $srcType `)` `->` type($dst)", example # " -> vector<2x" # to # ">">;

  defvar pair = NVVM_Vector<2, I8>;
  def NVVM_ConvertF8x2ToF16x2Op : NVVM_UnpackTwoOp<8, pair, "f16", F16, NVVM_Relu, "%pair : vector<2xi8> (f8E5M2)">;
  def NVVM_ConvertF8x2ToBF16x2Op : NVVM_UnpackTwoOp<8, pair, "bf16", BF16, (ins), "%pair : vector<2xi8> (f8E8M0FNU)">;
  def NVVM_ConvertF6x2ToF16x2Op : NVVM_UnpackTwoOp<6, pair, "f16", F16, NVVM_Relu, "%pair : vector<2xi8> (f6E3M2FN)">;
  def NVVM_ConvertF4x2ToF16x2Op : NVVM_UnpackTwoOp<4, I8, "f16", F16, NVVM_Relu, "%byte : i8 (f4E2M1FN)">;

  class NVVM_RoundTwoOp<string to, Type element>
      : NVVM_Instruction<"convert.f32x2.to." # to # "x2",
          "Rounds two `f32` to `" # to # "`. Stochastic rounding, `rs`, takes random bits as a third operand",
          !con((ins F32:$src_hi, F32:$src_lo, Optional<I32>:$random_bits), NVVM_Rounding, NVVM_Relu),
          (outs NVVM_Vector<2, element>:$dst), "$src_hi `,` $src_lo (`,` $random_bits^)? attr-dict `:` type($dst)",
          "%x, %x {rnd = #nvvm.fp_rnd_mode<rn>} : vector<2x" # to # ">", [Pure]>;

  def NVVM_ConvertF32x2ToF16x2Op : NVVM_RoundTwoOp<"f16", F16>;
  def NVVM_ConvertF32x2ToBF16x2Op : NVVM_RoundTwoOp<"bf16", BF16>;

  class NVVM_PackFourOp<int width, Type packed, string example>
      : NVVM_Instruction<"convert.f32x4.to.f" # width # "x4",
          "Rounds four `f32` to floats of " # width # " bits, up or down as some random bits decide",
          (ins NVVM_Vector<4, F32>:$src, I32:$rbits, NVVM_Flag:$relu, TypeAttr:$dstTy), (outs packed:$dst),
          "$src `,` $rbits attr-dict `:` type($src) `->` type($dst) `(` $dstTy `)`",
          "%floats, %n : vector<4xf32> -> " # example, [Pure, NVVM_Only<[100, 103]>]>;

  def NVVM_ConvertF32x4ToF8x4Op : NVVM_PackFourOp<8, NVVM_Vector<4, I8>, "vector<4xi8> (f8E5M2)">;
  def NVVM_ConvertF32x4ToF6x4Op : NVVM_PackFourOp<6, NVVM_Vector<4, I8>, "vector<4xi8> (f6E2M3FN)">;
  def NVVM_ConvertF32x4ToF4x4Op : NVVM_PackFourOp<4, I16, "i16 (f4E2M1FN)">;
}
