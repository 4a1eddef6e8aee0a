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

def Math_AbsIOp : Math_IntegerOp<"absi", "The magnitude of an integer">;
def Math_CountLeadingZerosOp : Math_IntegerOp<"ctlz", "How many zeros stand above the highest set bit">;
def Math_CountTrailingZerosOp : Math_IntegerOp<"cttz", "How many zeros stand below the lowest set bit">;
def Math_CtPopOp : Math_IntegerOp<"ctpop", "How many bits are set">;
def Math_IPowIOp : Math_IntegerOp<"ipowi", "A signed integer to a signed integer's power",
    (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs), "$lhs `,` $rhs">;

//--- Floats.

class Math_FloatOp<string mnemonic, string doc, dag operands = (ins FloatLike:$operand), string format = "$operand",
                   list<Trait> traits = [SameOperandsAndResultType], string types = "type($result)">
    : Math_Op<mnemonic, doc, traits # [ArithFastMathInterface]> {
  let arguments = !con(operands, Arith_FastMathArgument);
  let results = (outs FloatLike:$result);
  let assemblyFormat = Arith_ThenFastMath<format>.format # "attr-dict `:` " # types;
}

// Functions of one float. The mnemonic is the name in lower case.
foreach function = [
  ["AbsF", "The magnitude of a float"],
  ["Ceil", "Rounds up to a whole number"],
  ["Floor", "Rounds down to a whole number"],
  ["Trunc", "Rounds toward zero to a whole number"],
  ["Round", "The nearest whole number; ties go away from zero"],
  ["RoundEven", "The nearest whole number; ties go to the even one"],
  ["Sqrt", "The square root"],
  ["Rsqrt", "One over the square root"],
  ["Cbrt", "The cube root"],
  ["Exp", "e to a power"],
  ["Exp2", "2 to a power"],
  ["ExpM1", "e to a power, less 1, accurate near zero"],
  ["Log", "The natural logarithm"],
  ["Log2", "The logarithm to base 2"],
  ["Log10", "The logarithm to base 10"],
  ["Log1p", "The natural logarithm of 1 plus a float, accurate near zero"],
  ["Erf", "The error function"],
  ["Erfc", "1 less the error function"],
] in
  def Math_ # function[0] # Op : Math_FloatOp<!tolower(function[0]), function[1]> {
    let hasFolder = !and(!ne(function[0], "Rsqrt"), !ne(function[0], "Cbrt"));
  }

let hasFolder = 1 in
foreach ratio = [["Sin", "sine"], ["Cos", "cosine"], ["Tan", "tangent"]] in {
  defvar name = !tolower(ratio[0]);
  def Math_ # ratio[0] # Op : Math_FloatOp<name, "The " # ratio[1] # " of an angle in radians">;
  def Math_ # ratio[0] # hOp : Math_FloatOp<name # "h", "The hyperbolic " # ratio[1]>;
  def "Math_A" # !tolower(ratio[0]) # "Op" : Math_FloatOp<"a" # name, "The inverse " # ratio[1]>;
  def "Math_A" # !tolower(ratio[0]) # "hOp" : Math_FloatOp<"a" # name # "h", "The inverse hyperbolic " # ratio[1]>;
}

class Math_FloatBinaryOp<string mnemonic, string doc>
    : Math_FloatOp<mnemonic, doc, (ins FloatLike:$lhs, FloatLike:$rhs), "$lhs `,` $rhs"> {
  let hasFolder = 1;
}
def Math_Atan2Op : Math_FloatBinaryOp<"atan2", "The angle of the point whose y and x are given">;
def Math_CopySignOp : Math_FloatBinaryOp<"copysign", "The first float with the sign of the second">;
def Math_PowFOp : Math_FloatBinaryOp<"powf", "A float to a float's power">;

def Math_FPowIOp : Math_FloatOp<"fpowi", "A float to a signed integer's power",
    (ins FloatLike:$lhs, SignlessIntegerOrIndexLike:$rhs), "$lhs `,` $rhs",
    [SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>], "type($lhs) `,` type($rhs)">;
def Math_FmaOp : Math_FloatOp<"fma", "a * b + c, rounded once",
    (ins FloatLike:$a, FloatLike:$b, FloatLike:$c), "$a `,` $b `,` $c">;
def Math_ClampFOp : Math_FloatOp<"clampf", "The nearest float between two bounds",
    (ins FloatLike:$value, FloatLike:$min, FloatLike:$max), "$value `to` ` ` `[` $min `,` $max `]`">;
def Math_SincosOp : Math_FloatOp<"sincos", "The sine and the cosine of one angle", (ins FloatLike:$operand), "$operand",
    [SameOperandsAndResultShape, AllTypesMatch<["operand", "sin", "cos"]>], "type($operand)"> {
  let results = (outs FloatLike:$sin, FloatLike:$cos);
}

let hasFolder = 1 in
foreach test = [
  ["IsFinite", "neither infinite nor a NaN"],
  ["IsInf", "infinite"],
  ["IsNaN", "a NaN"],
  ["IsNormal", "finite, and neither zero nor subnormal"],
] in
  def Math_ # test[0] # Op : Math_Op<!tolower(test[0]), "Whether a float is " # test[1],
                                     [ArithFastMathInterface, Arith_BoolsShapedLike<"operand">]> {
    let arguments = !con((ins FloatLike:$operand), Arith_FastMathArgument);
    let results = (outs BoolLike:$result);
    let assemblyFormat = "$operand attr-dict `:` type($operand)";
  }

#endif // MATH_OPS
