// The ops of the math dialect.

#ifndef MATH_OPS
#define MATH_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Dialect/Math/IR/MathBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"

class Math_Op<string mnemonic, string doc, list<Trait> traits>
    : Op<Math_Dialect, mnemonic, traits # [Pure] # ElementwiseMappable.traits> {
  let summary = doc;
}

//--- Integers.

class Math_IntegerOp<string mnemonic, string doc, dag operands = (ins SignlessIntegerOrIndexLike:$operand),
                     string format = "$operand"> : Math_Op<mnemonic, doc, [SameOperandsAndResultType]> {
  let arguments = operands;
  let results = (outs SignlessIntegerOrIndexLike:$result);
  let assemblyFormat = format # " attr-dict `:` type($result)";
  let hasFolder = 1;
}

def Math_AbsIOp : Math_IntegerOp<"absi", "The magnitude of an integer"> {
  let description = [{
    Negates a negative integer. The least integer has no positive counterpart, and stays as it is.

    ```mlir
    // Given %a: i32
    %result = math.absi %a : i32
    ```
  }];
}

def Math_CountLeadingZerosOp : Math_IntegerOp<"ctlz", "How many zeros stand above the highest set bit"> {
  let description = [{
    Counts zero bits from the top down. Zero gives the type's width.

    ```mlir
    // Given %a: i32
    %result = math.ctlz %a : i32
    ```
  }];
}

def Math_CountTrailingZerosOp : Math_IntegerOp<"cttz", "How many zeros stand below the lowest set bit"> {
  let description = [{
    Counts zero bits from the bottom up. Zero gives the type's width.

    ```mlir
    // Given %a: i32
    %result = math.cttz %a : i32
    ```
  }];
}

def Math_CtPopOp : Math_IntegerOp<"ctpop", "How many bits are set"> {
  let description = [{
    Counts the one bits, so -1 gives the type's width.

    ```mlir
    // Given %a: i32
    %result = math.ctpop %a : i32
    ```
  }];
}

def Math_IPowIOp : Math_IntegerOp<"ipowi", "A signed integer to a signed integer's power",
    (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs), "$lhs `,` $rhs"> {
  let description = [{
    Raises `lhs` to the power `rhs`, wrapping around on overflow. A negative power gives 0 unless the base is 1 or -1;
    with a base of 0 it divides by zero.

    ```mlir
    // Given %a: i32, %b: i32
    %power = math.ipowi %a, %b : i32
    ```
  }];
}

//--- Floats.

class Math_FloatOp<string mnemonic, string doc, dag operands = (ins FloatLike:$operand), string format = "$operand",
                   list<Trait> traits = [SameOperandsAndResultType], string types = "type($result)">
    : Math_Op<mnemonic, doc, traits # [ArithFastMathInterface]> {
  let arguments = !con(operands, Arith_FastMathArgument);
  let results = (outs FloatLike:$result);
  let assemblyFormat = Arith_ThenFastMath<format>.format # "attr-dict `:` " # types;
}

class Math_FloatUnaryOp<string mnemonic, string doc> : Math_FloatOp<mnemonic, doc> {
  let hasFolder = 1;
}

def Math_AbsFOp : Math_FloatUnaryOp<"absf", "The magnitude of a float"> {
  let description = [{
    Clears the sign bit, also of a zero or a NaN.

    ```mlir
    // Given %x: f32
    %result = math.absf %x : f32
    ```
  }];
}

def Math_CeilOp : Math_FloatUnaryOp<"ceil", "Rounds up to a whole number"> {
  let description = [{
    Gives the least whole float that is not below the operand: -1.5 becomes -1.

    ```mlir
    // Given %x: f32
    %result = math.ceil %x : f32
    ```
  }];
}

def Math_FloorOp : Math_FloatUnaryOp<"floor", "Rounds down to a whole number"> {
  let description = [{
    Gives the greatest whole float that is not above the operand: -1.5 becomes -2.

    ```mlir
    // Given %x: f32
    %result = math.floor %x : f32
    ```
  }];
}

def Math_TruncOp : Math_FloatUnaryOp<"trunc", "Rounds toward zero to a whole number"> {
  let description = [{
    Drops the fraction, and keeps the type: -1.5 becomes -1.

    ```mlir
    // Given %x: f32
    %result = math.trunc %x : f32
    ```
  }];
}

def Math_RoundOp : Math_FloatUnaryOp<"round", "The nearest whole number; ties go away from zero"> {
  let description = [{
    Rounds to a whole float, whatever the rounding mode: 2.5 becomes 3, and -2.5 becomes -3.

    ```mlir
    // Given %x: f32
    %result = math.round %x : f32
    ```
  }];
}

def Math_RoundEvenOp : Math_FloatUnaryOp<"roundeven", "The nearest whole number; ties go to the even one"> {
  let description = [{
    Rounds to a whole float, whatever the rounding mode: 2.5 becomes 2, and 3.5 becomes 4.

    ```mlir
    // Given %x: f32
    %result = math.roundeven %x : f32
    ```
  }];
}

def Math_SqrtOp : Math_FloatUnaryOp<"sqrt", "The square root"> {
  let description = [{
    Gives the non-negative root. An operand below zero gives NaN.

    ```mlir
    // Given %x: f32
    %result = math.sqrt %x : f32
    ```
  }];
}

def Math_RsqrtOp : Math_FloatOp<"rsqrt", "One over the square root"> {
  let description = [{
    Computes 1 / sqrt(x). Zero gives an infinity, and an operand below zero gives NaN.

    ```mlir
    // Given %x: f32
    %result = math.rsqrt %x : f32
    ```
  }];
}

def Math_CbrtOp : Math_FloatOp<"cbrt", "The cube root"> {
  let description = [{
    Gives the real cube root, which has the operand's sign.

    ```mlir
    // Given %x: f32
    %result = math.cbrt %x : f32
    ```
  }];
}

def Math_ExpOp : Math_FloatUnaryOp<"exp", "e to a power"> {
  let description = [{
    Computes e^x. A large operand overflows to infinity.

    ```mlir
    // Given %x: f32
    %result = math.exp %x : f32
    ```
  }];
}

def Math_Exp2Op : Math_FloatUnaryOp<"exp2", "2 to a power"> {
  let description = [{
    Computes 2^x. A large operand overflows to infinity.

    ```mlir
    // Given %x: f32
    %result = math.exp2 %x : f32
    ```
  }];
}

def Math_ExpM1Op : Math_FloatUnaryOp<"expm1", "e to a power, less 1, accurate near zero"> {
  let description = [{
    Computes e^x - 1 without the digits that subtracting would lose for a small x.

    ```mlir
    // Given %x: f32
    %result = math.expm1 %x : f32
    ```
  }];
}

def Math_LogOp : Math_FloatUnaryOp<"log", "The natural logarithm"> {
  let description = [{
    Computes ln(x). Zero gives minus infinity, and an operand below zero gives NaN.

    ```mlir
    // Given %x: f32
    %result = math.log %x : f32
    ```
  }];
}

def Math_Log2Op : Math_FloatUnaryOp<"log2", "The logarithm to base 2"> {
  let description = [{
    Gives the power to which 2 must be raised. Zero gives minus infinity, and an operand below zero gives NaN.

    ```mlir
    // Given %x: f32
    %result = math.log2 %x : f32
    ```
  }];
}

def Math_Log10Op : Math_FloatUnaryOp<"log10", "The logarithm to base 10"> {
  let description = [{
    Gives the power to which 10 must be raised. Zero gives minus infinity, and an operand below zero gives NaN.

    ```mlir
    // Given %x: f32
    %result = math.log10 %x : f32
    ```
  }];
}

def Math_Log1pOp : Math_FloatUnaryOp<"log1p", "The natural logarithm of 1 plus a float, accurate near zero"> {
  let description = [{
    Computes ln(1 + x) without the digits that adding would lose for a small x. An operand below -1 gives NaN.

    ```mlir
    // Given %x: f32
    %result = math.log1p %x : f32
    ```
  }];
}

def Math_ErfOp : Math_FloatUnaryOp<"erf", "The error function"> {
  let description = [{
    Computes Gauss's error function, which rises from -1 to 1.

    ```mlir
    // Given %x: f32
    %result = math.erf %x : f32
    ```
  }];
}

def Math_ErfcOp : Math_FloatUnaryOp<"erfc", "1 less the error function"> {
  let description = [{
    Computes 1 - erf(x) without the digits that subtracting would lose for a large x.

    ```mlir
    // Given %x: f32
    %result = math.erfc %x : f32
    ```
  }];
}

def Math_SinOp : Math_FloatUnaryOp<"sin", "The sine of an angle in radians"> {
  let description = [{
    Computes sin(x), for x in radians. An infinity gives NaN.

    ```mlir
    // Given %x: f32
    %result = math.sin %x : f32
    ```
  }];
}

def Math_SinhOp : Math_FloatUnaryOp<"sinh", "The hyperbolic sine"> {
  let description = [{
    Computes (e^x - e^-x) / 2.

    ```mlir
    // Given %x: f32
    %result = math.sinh %x : f32
    ```
  }];
}

def Math_AsinOp : Math_FloatUnaryOp<"asin", "The inverse sine"> {
  let description = [{
    Gives the angle from -pi/2 to pi/2 that has this sine. An operand beyond -1 or 1 gives NaN.

    ```mlir
    // Given %x: f32
    %result = math.asin %x : f32
    ```
  }];
}

def Math_AsinhOp : Math_FloatUnaryOp<"asinh", "The inverse hyperbolic sine"> {
  let description = [{
    Undoes `math.sinh`. It is defined for every float.

    ```mlir
    // Given %x: f32
    %result = math.asinh %x : f32
    ```
  }];
}

def Math_CosOp : Math_FloatUnaryOp<"cos", "The cosine of an angle in radians"> {
  let description = [{
    Computes cos(x), for x in radians. An infinity gives NaN.

    ```mlir
    // Given %x: f32
    %result = math.cos %x : f32
    ```
  }];
}

def Math_CoshOp : Math_FloatUnaryOp<"cosh", "The hyperbolic cosine"> {
  let description = [{
    Computes (e^x + e^-x) / 2, which is at least 1.

    ```mlir
    // Given %x: f32
    %result = math.cosh %x : f32
    ```
  }];
}

def Math_AcosOp : Math_FloatUnaryOp<"acos", "The inverse cosine"> {
  let description = [{
    Gives the angle from 0 to pi that has this cosine. An operand beyond -1 or 1 gives NaN.

    ```mlir
    // Given %x: f32
    %result = math.acos %x : f32
    ```
  }];
}

def Math_AcoshOp : Math_FloatUnaryOp<"acosh", "The inverse hyperbolic cosine"> {
  let description = [{
    Undoes `math.cosh`, giving the non-negative answer. An operand below 1 gives NaN.

    ```mlir
    // Given %x: f32
    %result = math.acosh %x : f32
    ```
  }];
}

def Math_TanOp : Math_FloatUnaryOp<"tan", "The tangent of an angle in radians"> {
  let description = [{
    Computes tan(x), for x in radians. An infinity gives NaN.

    ```mlir
    // Given %x: f32
    %result = math.tan %x : f32
    ```
  }];
}

def Math_TanhOp : Math_FloatUnaryOp<"tanh", "The hyperbolic tangent"> {
  let description = [{
    Computes sinh(x) / cosh(x), which lies between -1 and 1.

    ```mlir
    // Given %x: f32
    %result = math.tanh %x : f32
    ```
  }];
}

def Math_AtanOp : Math_FloatUnaryOp<"atan", "The inverse tangent"> {
  let description = [{
    Gives the angle from -pi/2 to pi/2 that has this tangent.

    ```mlir
    // Given %x: f32
    %result = math.atan %x : f32
    ```
  }];
}

def Math_AtanhOp : Math_FloatUnaryOp<"atanh", "The inverse hyperbolic tangent"> {
  let description = [{
    Undoes `math.tanh`. -1 and 1 give infinities, and an operand beyond them gives NaN.

    ```mlir
    // Given %x: f32
    %result = math.atanh %x : f32
    ```
  }];
}

class Math_FloatBinaryOp<string mnemonic, string doc>
    : Math_FloatOp<mnemonic, doc, (ins FloatLike:$lhs, FloatLike:$rhs), "$lhs `,` $rhs"> {
  let hasFolder = 1;
}

def Math_Atan2Op : Math_FloatBinaryOp<"atan2", "The angle of the point whose y and x are given"> {
  let description = [{
    Gives the angle, from -pi to pi, of the point with y `lhs` and x `rhs`. The two signs choose the quadrant.

    ```mlir
    // Given %y: f32, %x: f32
    %angle = math.atan2 %y, %x : f32
    ```
  }];
}

def Math_CopySignOp : Math_FloatBinaryOp<"copysign", "The first float with the sign of the second"> {
  let description = [{
    Joins the magnitude of `lhs` to the sign bit of `rhs`, which may be a zero or a NaN.

    ```mlir
    // Given %x: f32, %y: f32
    %signed = math.copysign %x, %y : f32
    ```
  }];
}

def Math_PowFOp : Math_FloatBinaryOp<"powf", "A float to a float's power"> {
  let description = [{
    Raises `lhs` to the power `rhs`, as C's `pow`. A negative base with a fractional power gives NaN.

    ```mlir
    // Given %x: f32, %y: f32
    %power = math.powf %x, %y : f32
    ```
  }];
}

def Math_FPowIOp : Math_FloatOp<"fpowi", "A float to a signed integer's power",
    (ins FloatLike:$lhs, SignlessIntegerOrIndexLike:$rhs), "$lhs `,` $rhs",
    [SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>], "type($lhs) `,` type($rhs)"> {
  let description = [{
    Raises a float to a whole power, which may be negative. It may round differently from `math.powf`.

    ```mlir
    // Given %x: f32, %a: i32
    %power = math.fpowi %x, %a : f32, i32
    ```
  }];
}

def Math_FmaOp : Math_FloatOp<"fma", "a * b + c, rounded once",
    (ins FloatLike:$a, FloatLike:$b, FloatLike:$c), "$a `,` $b `,` $c"> {
  let description = [{
    Multiplies and adds with no rounding in between, so it can differ from `arith.mulf` then `arith.addf`.

    ```mlir
    // Given %x: f32, %y: f32, %z: f32
    %result = math.fma %x, %y, %z : f32
    ```
  }];
}

def Math_ClampFOp : Math_FloatOp<"clampf", "The nearest float between two bounds",
    (ins FloatLike:$value, FloatLike:$min, FloatLike:$max), "$value `to` ` ` `[` $min `,` $max `]`"> {
  let description = [{
    Gives `min` for a value below it, `max` for one above it, and otherwise the value. `min` must not exceed `max`.

    ```mlir
    // Given %x: f32, %y: f32, %z: f32
    %clamped = math.clampf %x to [%y, %z] : f32
    ```
  }];
}

def Math_SincosOp : Math_FloatOp<"sincos", "The sine and the cosine of one angle", (ins FloatLike:$operand), "$operand",
    [SameOperandsAndResultShape, AllTypesMatch<["operand", "sin", "cos"]>], "type($operand)"> {
  let description = [{
    Computes `math.sin` and `math.cos` of an angle in radians together, which a target may do faster.

    ```mlir
    // Given %x: f32
    %sin, %cos = math.sincos %x : f32
    ```
  }];
  let results = (outs FloatLike:$sin, FloatLike:$cos);
}

class Math_TestOp<string mnemonic, string kind>
    : Math_Op<mnemonic, "Whether a float is " # kind, [ArithFastMathInterface, Arith_BoolsShapedLike<"operand">]> {
  let arguments = !con((ins FloatLike:$operand), Arith_FastMathArgument);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand)";
  let hasFolder = 1;
}

def Math_IsFiniteOp : Math_TestOp<"isfinite", "neither infinite nor a NaN"> {
  let description = [{
    True for zeros, subnormals and normal numbers.

    ```mlir
    // Given %x: f32
    %answer = math.isfinite %x : f32
    ```
  }];
}

def Math_IsInfOp : Math_TestOp<"isinf", "infinite"> {
  let description = [{
    True for the infinity of either sign, and false for NaN.

    ```mlir
    // Given %x: f32
    %answer = math.isinf %x : f32
    ```
  }];
}

def Math_IsNaNOp : Math_TestOp<"isnan", "a NaN"> {
  let description = [{
    True for any NaN, quiet or signalling.

    ```mlir
    // Given %x: f32
    %answer = math.isnan %x : f32
    ```
  }];
}

def Math_IsNormalOp : Math_TestOp<"isnormal", "finite, and neither zero nor subnormal"> {
  let description = [{
    False for zeros, subnormals, infinities and NaNs, and true for the rest.

    ```mlir
    // Given %x: f32
    %answer = math.isnormal %x : f32
    ```
  }];
}

#endif // MATH_OPS
