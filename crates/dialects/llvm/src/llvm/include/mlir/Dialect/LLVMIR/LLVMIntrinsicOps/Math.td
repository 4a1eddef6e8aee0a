// Mathematics. Part of `LLVMIntrinsicOps.td`.

class LLVM_Math<string name, list<Trait> traits, dag inputs, LLVM_Promise promise = LLVM_Fastmath>
    : LLVM_Intrinsic<name, promise.traits # [Pure]<Trait> # traits, !con(inputs, promise.args), LLVM_anyResult,
                     LLVM_likeCall>;
class LLVM_FloatMath<string name, list<string> operands>
    : LLVM_Math<name, [SameOperandsAndResultType], !dag(ins, !listsplat(LLVM_Floats, !size(operands)), operands)>;
class LLVM_IntMath<string name, list<string> operands>
    : LLVM_Math<name, [SameOperandsAndResultType], !dag(ins, !listsplat(LLVM_Ints, !size(operands)), operands),
                LLVM_NoPromise>;

def LLVM_ACosOp : LLVM_FloatMath<"acos", ["in"]> {
  let description = [{
    The angle from 0 to pi that has this cosine. An operand beyond -1 or 1 gives NaN.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.acos(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_ASinOp : LLVM_FloatMath<"asin", ["in"]> {
  let description = [{
    The angle from -pi/2 to pi/2 that has this sine. An operand beyond -1 or 1 gives NaN.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.asin(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_ATanOp : LLVM_FloatMath<"atan", ["in"]> {
  let description = [{
    The angle from -pi/2 to pi/2 that has this tangent.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.atan(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_CosOp : LLVM_FloatMath<"cos", ["in"]> {
  let description = [{
    The cosine of an angle in radians.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.cos(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_CoshOp : LLVM_FloatMath<"cosh", ["in"]> {
  let description = [{
    The hyperbolic cosine.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.cosh(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_ExpOp : LLVM_FloatMath<"exp", ["in"]> {
  let description = [{
    e to the power of the operand.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.exp(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_Exp10Op : LLVM_FloatMath<"exp10", ["in"]> {
  let description = [{
    10 to the power of the operand.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.exp10(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_Exp2Op : LLVM_FloatMath<"exp2", ["in"]> {
  let description = [{
    2 to the power of the operand.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.exp2(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_FAbsOp : LLVM_FloatMath<"fabs", ["in"]> {
  let description = [{
    The operand with its sign bit cleared.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.fabs(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_LogOp : LLVM_FloatMath<"log", ["in"]> {
  let description = [{
    The natural logarithm. Zero gives minus infinity, and an operand below zero gives NaN.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.log(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_Log10Op : LLVM_FloatMath<"log10", ["in"]> {
  let description = [{
    The logarithm to base 10. Zero gives minus infinity, and an operand below zero gives NaN.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.log10(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_Log2Op : LLVM_FloatMath<"log2", ["in"]> {
  let description = [{
    The logarithm to base 2. Zero gives minus infinity, and an operand below zero gives NaN.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.log2(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_NearbyintOp : LLVM_FloatMath<"nearbyint", ["in"]> {
  let description = [{
    The nearest whole float, with ties going to the even one. It is C's `nearbyint` in the default rounding mode.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.nearbyint(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_RintOp : LLVM_FloatMath<"rint", ["in"]> {
  let description = [{
    The nearest whole float, with ties going to the even one. Unlike `llvm.intr.nearbyint`, it may raise the inexact
    flag.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.rint(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_RoundOp : LLVM_FloatMath<"round", ["in"]> {
  let description = [{
    The nearest whole float, with ties going away from zero.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.round(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_RoundEvenOp : LLVM_FloatMath<"roundeven", ["in"]> {
  let description = [{
    The nearest whole float, with ties going to the even one in any rounding mode.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.roundeven(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_SinOp : LLVM_FloatMath<"sin", ["in"]> {
  let description = [{
    The sine of an angle in radians.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.sin(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_SinhOp : LLVM_FloatMath<"sinh", ["in"]> {
  let description = [{
    The hyperbolic sine.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.sinh(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_SqrtOp : LLVM_FloatMath<"sqrt", ["in"]> {
  let description = [{
    The square root. An operand below zero gives NaN.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.sqrt(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_TanOp : LLVM_FloatMath<"tan", ["in"]> {
  let description = [{
    The tangent of an angle in radians.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.tan(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_TanhOp : LLVM_FloatMath<"tanh", ["in"]> {
  let description = [{
    The hyperbolic tangent.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.tanh(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_FCeilOp : LLVM_FloatMath<"ceil", ["in"]> {
  let description = [{
    Rounds up to a whole float.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.ceil(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_FFloorOp : LLVM_FloatMath<"floor", ["in"]> {
  let description = [{
    Rounds down to a whole float.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.floor(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_FTruncOp : LLVM_FloatMath<"trunc", ["in"]> {
  let description = [{
    Rounds toward zero to a whole float.

    ```mlir
    // Given %x: f32
    %result = llvm.intr.trunc(%x) : (f32) -> f32
    ```
  }];
}

def LLVM_ATan2Op : LLVM_FloatMath<"atan2", ["a", "b"]> {
  let description = [{
    The angle, from -pi to pi, of the point whose y and x are given in that order.

    ```mlir
    // Given %y: f32, %x: f32
    %angle = llvm.intr.atan2(%y, %x) : (f32, f32) -> f32
    ```
  }];
}

def LLVM_CopySignOp : LLVM_FloatMath<"copysign", ["a", "b"]> {
  let description = [{
    The first float with the sign bit of the second.

    ```mlir
    // Given %x: f32, %y: f32
    %result = llvm.intr.copysign(%x, %y) : (f32, f32) -> f32
    ```
  }];
}

def LLVM_MaximumOp : LLVM_FloatMath<"maximum", ["a", "b"]> {
  let description = [{
    The greater float, counting +0 above -0. A NaN in either gives NaN.

    ```mlir
    // Given %x: f32, %y: f32
    %result = llvm.intr.maximum(%x, %y) : (f32, f32) -> f32
    ```
  }];
}

def LLVM_MaxNumOp : LLVM_FloatMath<"maxnum", ["a", "b"]> {
  let description = [{
    The greater float. If just one is a quiet NaN, it gives the other.

    ```mlir
    // Given %x: f32, %y: f32
    %result = llvm.intr.maxnum(%x, %y) : (f32, f32) -> f32
    ```
  }];
}

def LLVM_MinimumOp : LLVM_FloatMath<"minimum", ["a", "b"]> {
  let description = [{
    The lesser float, counting -0 below +0. A NaN in either gives NaN.

    ```mlir
    // Given %x: f32, %y: f32
    %result = llvm.intr.minimum(%x, %y) : (f32, f32) -> f32
    ```
  }];
}

def LLVM_MinNumOp : LLVM_FloatMath<"minnum", ["a", "b"]> {
  let description = [{
    The lesser float. If just one is a quiet NaN, it gives the other.

    ```mlir
    // Given %x: f32, %y: f32
    %result = llvm.intr.minnum(%x, %y) : (f32, f32) -> f32
    ```
  }];
}

def LLVM_PowOp : LLVM_FloatMath<"pow", ["a", "b"]> {
  let description = [{
    The first float to the power of the second.

    ```mlir
    // Given %x: f32, %y: f32
    %result = llvm.intr.pow(%x, %y) : (f32, f32) -> f32
    ```
  }];
}

def LLVM_FMAOp : LLVM_FloatMath<"fma", ["a", "b", "c"]> {
  let description = [{
    Computes a * b + c, and rounds only once.

    ```mlir
    // Given %x: f32, %y: f32, %z: f32
    %result = llvm.intr.fma(%x, %y, %z) : (f32, f32, f32) -> f32
    ```
  }];
}

def LLVM_FMulAddOp : LLVM_FloatMath<"fmuladd", ["a", "b", "c"]> {
  let description = [{
    Computes a * b + c, and lets the target choose whether to round the product first.

    ```mlir
    // Given %x: f32, %y: f32, %z: f32
    %result = llvm.intr.fmuladd(%x, %y, %z) : (f32, f32, f32) -> f32
    ```
  }];
}

def LLVM_LdexpOp : LLVM_Math<"ldexp", [], (ins LLVM_Floats:$val, LLVM_Int:$power)> {
  let description = [{
    Multiplies a float by 2 to a signed integer's power.

    ```mlir
    // Given %x: f32, %a: i32
    %result = llvm.intr.ldexp(%x, %a) : (f32, i32) -> f32
    ```
  }];
}

def LLVM_PowIOp : LLVM_Math<"powi", [], (ins LLVM_Floats:$val, LLVM_Int:$power)> {
  let description = [{
    Raises a float to a signed integer's power, multiplying in no fixed order.

    ```mlir
    // Given %x: f32, %a: i32
    %result = llvm.intr.powi(%x, %a) : (f32, i32) -> f32
    ```
  }];
}

def LLVM_LrintOp : LLVM_Math<"lrint", [], (ins LLVM_Floats:$val), LLVM_NoPromise> {
  let description = [{
    The nearest integer, with ties going to the even one, as C's `lrint`. If it does not fit, the result is unspecified.

    ```mlir
    // Given %x: f32
    %whole = llvm.intr.lrint(%x) : (f32) -> i64
    ```
  }];
}

def LLVM_LlrintOp : LLVM_Math<"llrint", [], (ins LLVM_Floats:$val), LLVM_NoPromise> {
  let description = [{
    The nearest integer, with ties going to the even one, as C's `llrint`. If it does not fit, the result is
    unspecified.

    ```mlir
    // Given %x: f32
    %whole = llvm.intr.llrint(%x) : (f32) -> i64
    ```
  }];
}

def LLVM_LroundOp : LLVM_Math<"lround", [], (ins LLVM_Floats:$val), LLVM_NoPromise> {
  let description = [{
    The nearest integer, with ties going away from zero, as C's `lround`. If it does not fit, the result is unspecified.

    ```mlir
    // Given %x: f32
    %whole = llvm.intr.lround(%x) : (f32) -> i64
    ```
  }];
}

def LLVM_LlroundOp : LLVM_Math<"llround", [], (ins LLVM_AnyFloat:$val), LLVM_NoPromise> {
  let description = [{
    The nearest integer, with ties going away from zero, as C's `llround`. If it does not fit, the result is
    unspecified.

    ```mlir
    // Given %x: f32
    %whole = llvm.intr.llround(%x) : (f32) -> i64
    ```
  }];
}

def LLVM_FrexpOp : LLVM_Math<"frexp", [], (ins LLVM_Floats:$val)> {
  let description = [{
    Splits a float into a fraction, whose magnitude is at least 0.5 and below 1, and a power of two. Zero gives two
    zeros.

    ```mlir
    // Given %x: f32
    %parts = llvm.intr.frexp(%x) : (f32) -> !llvm.struct<(f32, i32)>
    ```
  }];
}

let hasVerifier = 1 in
def LLVM_SincosOp : LLVM_Math<"sincos", [], (ins LLVM_Floats:$val)> {
  let description = [{
    The sine and the cosine of an angle in radians, as a struct.

    ```mlir
    // Given %x: f32
    %both = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f32)>
    ```
  }];
}

def LLVM_IsFPClassOp : LLVM_Intrinsic<"is.fpclass", [Pure], (ins LLVM_Floats:$in, I32Attr:$bit)> {
  let description = [{
    Whether a float is in one of the classes that the mask `bit` selects. From the lowest bit they are: signalling and
    quiet NaN; negative infinity, normal, subnormal and zero; positive zero, subnormal, normal and infinity.

    ```mlir
    // Given %x: f32
    %nan = "llvm.intr.is.fpclass"(%x) <{bit = 3 : i32}> : (f32) -> i1
    ```
  }];
}

def LLVM_AbsOp : LLVM_Intrinsic<"abs", [Pure], (ins LLVM_Ints:$in, I1Attr:$is_int_min_poison)> {
  let description = [{
    The magnitude of a signed integer. The least integer gives itself, or poison if `is_int_min_poison` is set.

    ```mlir
    // Given %a: i32
    %size = "llvm.intr.abs"(%a) <{is_int_min_poison = false}> : (i32) -> i32
    ```
  }];
}

def LLVM_ByteSwapOp : LLVM_IntMath<"bswap", ["in"]> {
  let description = [{
    Reverses the order of an integer's bytes, of which there must be an even number.

    ```mlir
    // Given %a: i32
    %result = llvm.intr.bswap(%a) : (i32) -> i32
    ```
  }];
}

def LLVM_BitReverseOp : LLVM_IntMath<"bitreverse", ["in"]> {
  let description = [{
    Reverses the order of an integer's bits.

    ```mlir
    // Given %a: i32
    %result = llvm.intr.bitreverse(%a) : (i32) -> i32
    ```
  }];
}

def LLVM_CtPopOp : LLVM_IntMath<"ctpop", ["in"]> {
  let description = [{
    Counts the bits that are set.

    ```mlir
    // Given %a: i32
    %result = llvm.intr.ctpop(%a) : (i32) -> i32
    ```
  }];
}

def LLVM_SMaxOp : LLVM_IntMath<"smax", ["a", "b"]> {
  let description = [{
    The greater of two integers, read as signed.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.intr.smax(%a, %b) : (i32, i32) -> i32
    ```
  }];
}

def LLVM_SMinOp : LLVM_IntMath<"smin", ["a", "b"]> {
  let description = [{
    The lesser of two integers, read as signed.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.intr.smin(%a, %b) : (i32, i32) -> i32
    ```
  }];
}

def LLVM_UMaxOp : LLVM_IntMath<"umax", ["a", "b"]> {
  let description = [{
    The greater of two integers, read as unsigned.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.intr.umax(%a, %b) : (i32, i32) -> i32
    ```
  }];
}

def LLVM_UMinOp : LLVM_IntMath<"umin", ["a", "b"]> {
  let description = [{
    The lesser of two integers, read as unsigned.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.intr.umin(%a, %b) : (i32, i32) -> i32
    ```
  }];
}

def LLVM_FshlOp : LLVM_IntMath<"fshl", ["a", "b", "c"]> {
  let description = [{
    Joins `a` above `b`, shifts them left by `c` modulo the width, and gives the high half. With `a` equal to `b`, it
    rotates left.

    ```mlir
    // Given %a: i32, %b: i32, %c: i32
    %result = llvm.intr.fshl(%a, %b, %c) : (i32, i32, i32) -> i32
    ```
  }];
}

def LLVM_FshrOp : LLVM_IntMath<"fshr", ["a", "b", "c"]> {
  let description = [{
    Joins `a` above `b`, shifts them right by `c` modulo the width, and gives the low half. With `a` equal to `b`, it
    rotates right.

    ```mlir
    // Given %a: i32, %b: i32, %c: i32
    %result = llvm.intr.fshr(%a, %b, %c) : (i32, i32, i32) -> i32
    ```
  }];
}

def LLVM_SAddSatOp : LLVM_IntMath<"sadd.sat", ["a", "b"]> {
  let description = [{
    Adds signed integers, stopping at the least or greatest one instead of wrapping.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.intr.sadd.sat(%a, %b) : (i32, i32) -> i32
    ```
  }];
}

def LLVM_SShlSatOp : LLVM_IntMath<"sshl.sat", ["a", "b"]> {
  let description = [{
    Shifts a signed integer left, stopping at the least or greatest one. An amount of the width or more gives poison.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.intr.sshl.sat(%a, %b) : (i32, i32) -> i32
    ```
  }];
}

def LLVM_SSubSatOp : LLVM_IntMath<"ssub.sat", ["a", "b"]> {
  let description = [{
    Subtracts signed integers, stopping at the least or greatest one instead of wrapping.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.intr.ssub.sat(%a, %b) : (i32, i32) -> i32
    ```
  }];
}

def LLVM_UAddSatOp : LLVM_IntMath<"uadd.sat", ["a", "b"]> {
  let description = [{
    Adds unsigned integers, stopping at the greatest one instead of wrapping.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.intr.uadd.sat(%a, %b) : (i32, i32) -> i32
    ```
  }];
}

def LLVM_UShlSatOp : LLVM_IntMath<"ushl.sat", ["a", "b"]> {
  let description = [{
    Shifts an unsigned integer left, stopping at the greatest one. An amount of the width or more gives poison.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.intr.ushl.sat(%a, %b) : (i32, i32) -> i32
    ```
  }];
}

def LLVM_USubSatOp : LLVM_IntMath<"usub.sat", ["a", "b"]> {
  let description = [{
    Subtracts unsigned integers, stopping at zero instead of wrapping.

    ```mlir
    // Given %a: i32, %b: i32
    %result = llvm.intr.usub.sat(%a, %b) : (i32, i32) -> i32
    ```
  }];
}

def LLVM_SAddWithOverflowOp : LLVM_Intrinsic<"sadd.with.overflow", [Pure, SameOperandsElementType],
    (ins LLVM_Ints:$a, LLVM_Ints:$b)> {
  let description = [{
    A struct of the wrapped sum, and whether the signed addition overflowed.

    ```mlir
    // Given %a: i32, %b: i32
    %checked = "llvm.intr.sadd.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>
    ```
  }];
}

def LLVM_SMulWithOverflowOp : LLVM_Intrinsic<"smul.with.overflow", [Pure, SameOperandsElementType],
    (ins LLVM_Ints:$a, LLVM_Ints:$b)> {
  let description = [{
    A struct of the wrapped product, and whether the signed multiplication overflowed.

    ```mlir
    // Given %a: i32, %b: i32
    %checked = "llvm.intr.smul.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>
    ```
  }];
}

def LLVM_SSubWithOverflowOp : LLVM_Intrinsic<"ssub.with.overflow", [Pure, SameOperandsElementType],
    (ins LLVM_Ints:$a, LLVM_Ints:$b)> {
  let description = [{
    A struct of the wrapped difference, and whether the signed subtraction overflowed.

    ```mlir
    // Given %a: i32, %b: i32
    %checked = "llvm.intr.ssub.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>
    ```
  }];
}

def LLVM_UAddWithOverflowOp : LLVM_Intrinsic<"uadd.with.overflow", [Pure, SameOperandsElementType],
    (ins LLVM_Ints:$a, LLVM_Ints:$b)> {
  let description = [{
    A struct of the wrapped sum, and whether the unsigned addition carried.

    ```mlir
    // Given %a: i32, %b: i32
    %checked = "llvm.intr.uadd.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>
    ```
  }];
}

def LLVM_UMulWithOverflowOp : LLVM_Intrinsic<"umul.with.overflow", [Pure, SameOperandsElementType],
    (ins LLVM_Ints:$a, LLVM_Ints:$b)> {
  let description = [{
    A struct of the wrapped product, and whether the unsigned multiplication overflowed.

    ```mlir
    // Given %a: i32, %b: i32
    %checked = "llvm.intr.umul.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>
    ```
  }];
}

def LLVM_USubWithOverflowOp : LLVM_Intrinsic<"usub.with.overflow", [Pure, SameOperandsElementType],
    (ins LLVM_Ints:$a, LLVM_Ints:$b)> {
  let description = [{
    A struct of the wrapped difference, and whether the unsigned subtraction borrowed.

    ```mlir
    // Given %a: i32, %b: i32
    %checked = "llvm.intr.usub.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>
    ```
  }];
}

def LLVM_SCmpOp : LLVM_Intrinsic<"scmp", [Pure, SameTypeOperands], (ins LLVM_Ints:$a, LLVM_Ints:$b),
    (outs LLVM_Ints:$res), LLVM_likeCall> {
  let description = [{
    Gives -1, 0 or 1 as `a` is below, equal to or above `b`, read as signed. The result needs at least two bits.

    ```mlir
    // Given %a: i32, %b: i32
    %order = llvm.intr.scmp(%a, %b) : (i32, i32) -> i8
    ```
  }];
}

def LLVM_UCmpOp : LLVM_Intrinsic<"ucmp", [Pure, SameTypeOperands], (ins LLVM_Ints:$a, LLVM_Ints:$b),
    (outs LLVM_Ints:$res), LLVM_likeCall> {
  let description = [{
    Gives -1, 0 or 1 as `a` is below, equal to or above `b`, read as unsigned. The result needs at least two bits.

    ```mlir
    // Given %a: i32, %b: i32
    %order = llvm.intr.ucmp(%a, %b) : (i32, i32) -> i8
    ```
  }];
}

class LLVM_CountZeros<string name>
    : LLVM_Intrinsic<name, [Pure, SameOperandsAndResultType], (ins LLVM_Ints:$in, I1Attr:$is_zero_poison)>;
def LLVM_CountLeadingZerosOp : LLVM_CountZeros<"ctlz"> {
  let description = [{
    Counts the zeros above the highest set bit. Zero gives the width, or poison if `is_zero_poison` is set.

    ```mlir
    // Given %a: i32
    %zeros = "llvm.intr.ctlz"(%a) <{is_zero_poison = false}> : (i32) -> i32
    ```
  }];
}

def LLVM_CountTrailingZerosOp : LLVM_CountZeros<"cttz"> {
  let description = [{
    Counts the zeros below the lowest set bit. Zero gives the width, or poison if `is_zero_poison` is set.

    ```mlir
    // Given %a: i32
    %zeros = "llvm.intr.cttz"(%a) <{is_zero_poison = false}> : (i32) -> i32
    ```
  }];
}

class LLVM_Constrained<string name, LLVM_Promise rounding>
    : LLVM_Intrinsic<"experimental.constrained." # name,
    [Pure, FPExceptionBehaviorOpInterface]<Trait> # rounding.traits,
          !con((ins LLVM_Type:$arg_0), rounding.args, (ins FPExceptionBehaviorAttr:$fpExceptionBehavior)),
          LLVM_anyResult,
          "$arg_0 " # rounding.after # " $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)">;
def LLVM_Rounds
    : LLVM_Promise<[RoundingModeOpInterface], (ins ValidRoundingModeAttr:$roundingmode), "", "$roundingmode">;
def LLVM_ConstrainedFPTruncOp : LLVM_Constrained<"fptrunc", LLVM_Rounds> {
  let description = [{
    Narrows a float, in code that may change the rounding mode or read the exception flags. It states which mode is in
    force, and how strictly exceptions are kept.

    ```mlir
    // Given %double: f64
    %narrow = llvm.intr.experimental.constrained.fptrunc %double towardzero strict : f64 to f32
    ```
  }];
}

def LLVM_ConstrainedSIToFPOp : LLVM_Constrained<"sitofp", LLVM_Rounds> {
  let description = [{
    Converts a signed integer to a float, stating which rounding mode is in force and how strictly exceptions are kept.

    ```mlir
    // Given %a: i32
    %float = llvm.intr.experimental.constrained.sitofp %a tonearest strict : i32 to f32
    ```
  }];
}

def LLVM_ConstrainedUIToFPOp : LLVM_Constrained<"uitofp", LLVM_Rounds> {
  let description = [{
    Converts an unsigned integer to a float, stating which rounding mode is in force and how strictly exceptions are
    kept.

    ```mlir
    // Given %a: i32
    %float = llvm.intr.experimental.constrained.uitofp %a tonearest strict : i32 to f32
    ```
  }];
}

def LLVM_ConstrainedFPExtOp : LLVM_Constrained<"fpext", LLVM_NoPromise> {
  let description = [{
    Widens a float, stating how strictly exceptions are kept. It never rounds.

    ```mlir
    // Given %x: f32
    %wide = llvm.intr.experimental.constrained.fpext %x strict : f32 to f64
    ```
  }];
}
