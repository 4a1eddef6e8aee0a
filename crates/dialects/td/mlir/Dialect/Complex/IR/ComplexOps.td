// The ops of the complex dialect.

#ifndef COMPLEX_OPS
#define COMPLEX_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Dialect/Complex/IR/ComplexAttributes.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Complex_Op<string mnemonic, string doc, list<Trait> traits = []>
    : Op<Complex_Dialect, mnemonic, traits # [Pure]> {
  let summary = doc;
}

defvar Complex_Floats = Complex<AnyFloat>;

class Complex_IsAmong<string name, list<string> names> {
  bit holds = !not(!empty(!filter(listed, names, !eq(listed, name))));
}

class Complex_IsElement<string part, string role>
    : TypesMatchWith<"complex element type matches " # role # " type", "complex", part,
                     "::llvm::cast<ComplexType>($_self).getElementType()">;

//--- Making and converting.

def ConstantOp : Complex_Op<"constant", "A fixed complex number",
    [ConstantLike, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins ArrayAttr:$value);
  let results = (outs AnyComplex:$complex);
  let assemblyFormat = "$value attr-dict `:` type($complex)";
  let hasVerifier = 1;
}

def CreateOp : Complex_Op<"create", "Joins a real and an imaginary part",
    [AllTypesMatch<["real", "imaginary"]>, Complex_IsElement<"real", "real operand">,
     Complex_IsElement<"imaginary", "imaginary operand">]> {
  let arguments = (ins AnyFloat:$real, AnyFloat:$imaginary);
  let results = (outs Complex_Floats:$complex);
  let assemblyFormat = "$real `,` $imaginary attr-dict `:` type($complex)";
  let hasFolder = 1;
}

def BitcastOp : Complex_Op<"bitcast", "Reads a complex number's bits as one integer or float, or the reverse"> {
  let arguments = (ins AnyType:$operand);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `to` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

//--- Functions of one number. In the lists, the mnemonic is the name in lower case.

class Complex_UnaryOp<string mnemonic, string doc, Trait relation, dag result>
    : Complex_Op<mnemonic, doc, [relation, Elementwise, ArithFastMathInterface]> {
  let arguments = !con((ins Complex_Floats:$complex), Arith_FastMathArgument);
  let results = result;
  let assemblyFormat = Arith_ThenFastMath<"$complex">.format # "attr-dict `:` type($complex)";
}

foreach part = [
  ["Re", "real", "The real part"],
  ["Im", "imaginary", "The imaginary part"],
  ["Abs", "result", "The distance from zero"],
  ["Angle", "result", "The angle from the positive real axis"],
] in
  def part[0] # Op : Complex_UnaryOp<!tolower(part[0]), part[2], Complex_IsElement<part[1], "result">,
                                     !dag(outs, [AnyFloat], [part[1]])> {
    let hasFolder = Complex_IsAmong<part[0], ["Re", "Im"]>.holds;
    let hasCanonicalizer = hasFolder;
  }

foreach function = [
  ["Neg", "Flips the sign of both parts"],
  ["Conj", "Flips the sign of the imaginary part"],
  ["Sign", "The number of length 1 in the same direction, or zero"],
  ["Sqrt", "The principal square root"],
  ["Rsqrt", "One over the square root"],
  ["Exp", "e to a power"],
  ["Expm1", "e to a power, less 1"],
  ["Log", "The natural logarithm"],
  ["Log1p", "The natural logarithm of 1 plus a number"],
  ["Sin", "The sine"],
  ["Cos", "The cosine"],
  ["Tan", "The tangent"],
  ["Tanh", "The hyperbolic tangent"],
] in
  def function[0] # Op : Complex_UnaryOp<!tolower(function[0]), function[1], SameOperandsAndResultType,
                                         (outs Complex_Floats:$result)> {
    let hasFolder = Complex_IsAmong<function[0], ["Neg", "Conj", "Exp", "Log"]>.holds;
  }

//--- Functions of two.

foreach function = [
  ["Add", "The sum"],
  ["Sub", "The difference"],
  ["Mul", "The product"],
  ["Div", "The quotient"],
  ["Pow", "A number to a complex power"],
  ["Atan2", "The inverse tangent of a quotient"],
] in
  def function[0] # Op : Complex_Op<!tolower(function[0]), function[1],
                                    [SameOperandsAndResultType, Elementwise, ArithFastMathInterface]> {
    let arguments = !con((ins Complex_Floats:$lhs, Complex_Floats:$rhs), Arith_FastMathArgument);
    let hasFolder = Complex_IsAmong<function[0], ["Add", "Sub", "Mul", "Div"]>.holds;
    let results = (outs Complex_Floats:$result);
    let assemblyFormat = Arith_ThenFastMath<"$lhs `,` $rhs">.format # "attr-dict `:` type($result)";
  }

def PowiOp : Complex_Op<"powi", "A number to a signed integer's power",
    [Elementwise, SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>, ArithFastMathInterface]> {
  let arguments = (ins Complex_Floats:$lhs, AnySignlessInteger:$rhs, OptionalAttr<Arith_FastMathAttr>:$fastmath);
  let results = (outs Complex_Floats:$result);
  let assemblyFormat = Arith_ThenFastMath<"$lhs `,` $rhs">.format # "attr-dict `:` type($result) `,` type($rhs)";
}

class Complex_CompareOp<string mnemonic, string doc>
    : Complex_Op<mnemonic, doc, [AllTypesMatch<["lhs", "rhs"]>, Elementwise]> {
  let arguments = (ins Complex_Floats:$lhs, Complex_Floats:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}
def EqualOp : Complex_CompareOp<"eq", "Whether both parts are equal">;
def NotEqualOp : Complex_CompareOp<"neq", "Whether either part differs">;

#endif // COMPLEX_OPS
