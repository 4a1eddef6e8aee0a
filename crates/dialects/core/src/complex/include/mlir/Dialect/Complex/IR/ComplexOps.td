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

class Complex_IsElement<string part, string role>
    : TypesMatchWith<"complex element type matches " # role # " type", "complex", part,
                     "::llvm::cast<ComplexType>($_self).getElementType()">;

//--- Making and converting.

def ConstantOp : Complex_Op<"constant", "A fixed complex number",
    [ConstantLike, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let description = [{
    Gives the number whose real and imaginary parts are the two attributes. Both must have the element type.

    ```mlir
    %unit = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
    ```
  }];
  let arguments = (ins ArrayAttr:$value);
  let results = (outs AnyComplex:$complex);
  let assemblyFormat = "$value attr-dict `:` type($complex)";
  let hasVerifier = 1;
}

def CreateOp : Complex_Op<"create", "Joins a real and an imaginary part",
    [AllTypesMatch<["real", "imaginary"]>, Complex_IsElement<"real", "real operand">,
     Complex_IsElement<"imaginary", "imaginary operand">]> {
  let description = [{
    Makes x + yi from two floats of one type.

    ```mlir
    // Given %x: f32, %y: f32
    %number = complex.create %x, %y : complex<f32>
    ```
  }];
  let arguments = (ins AnyFloat:$real, AnyFloat:$imaginary);
  let results = (outs Complex_Floats:$complex);
  let assemblyFormat = "$real `,` $imaginary attr-dict `:` type($complex)";
  let hasFolder = 1;
}

def BitcastOp : Complex_Op<"bitcast", "Reads a complex number's bits as one integer or float, or the reverse"> {
  let description = [{
    Changes the type and none of the bits. One side is complex, and the other is as wide as both parts together.

    ```mlir
    // Given %u: complex<f32>
    %bits = complex.bitcast %u : complex<f32> to i64
    ```
  }];
  let arguments = (ins AnyType:$operand);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `to` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

//--- Functions of one number.

class Complex_UnaryOp<string mnemonic, string doc, Trait relation, dag result>
    : Complex_Op<mnemonic, doc, [relation, Elementwise, ArithFastMathInterface]> {
  let arguments = !con((ins Complex_Floats:$complex), Arith_FastMathArgument);
  let results = result;
  let assemblyFormat = Arith_ThenFastMath<"$complex">.format # "attr-dict `:` type($complex)";
}

class Complex_PartOp<string mnemonic, string doc, string part>
    : Complex_UnaryOp<mnemonic, doc, Complex_IsElement<part, "result">, !dag(outs, [AnyFloat], [part])>;
def ReOp : Complex_PartOp<"re", "The real part", "real"> {
  let description = [{
    Gives the x of x + yi, as a float.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.re %u : complex<f32>
    ```
  }];
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def ImOp : Complex_PartOp<"im", "The imaginary part", "imaginary"> {
  let description = [{
    Gives the y of x + yi, as a float.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.im %u : complex<f32>
    ```
  }];
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def AbsOp : Complex_PartOp<"abs", "The distance from zero", "result"> {
  let description = [{
    Gives sqrt(x^2 + y^2) for x + yi, as a float.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.abs %u : complex<f32>
    ```
  }];
}

def AngleOp : Complex_PartOp<"angle", "The angle from the positive real axis", "result"> {
  let description = [{
    Gives atan2(y, x) for x + yi: a float from -pi to pi.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.angle %u : complex<f32>
    ```
  }];
}

class Complex_FunctionOp<string mnemonic, string doc>
    : Complex_UnaryOp<mnemonic, doc, SameOperandsAndResultType, (outs Complex_Floats:$result)>;
def NegOp : Complex_FunctionOp<"neg", "Flips the sign of both parts"> {
  let description = [{
    Turns x + yi into -x - yi.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.neg %u : complex<f32>
    ```
  }];
  let hasFolder = 1;
}

def ConjOp : Complex_FunctionOp<"conj", "Flips the sign of the imaginary part"> {
  let description = [{
    Turns x + yi into x - yi.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.conj %u : complex<f32>
    ```
  }];
  let hasFolder = 1;
}

def SignOp : Complex_FunctionOp<"sign", "The number of length 1 in the same direction, or zero"> {
  let description = [{
    Divides a number by its magnitude. Zero stays zero.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.sign %u : complex<f32>
    ```
  }];
}

def SqrtOp : Complex_FunctionOp<"sqrt", "The principal square root"> {
  let description = [{
    Gives the square root whose real part is not negative.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.sqrt %u : complex<f32>
    ```
  }];
}

def RsqrtOp : Complex_FunctionOp<"rsqrt", "One over the square root"> {
  let description = [{
    Gives the reciprocal of `complex.sqrt`.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.rsqrt %u : complex<f32>
    ```
  }];
}

def ExpOp : Complex_FunctionOp<"exp", "e to a power"> {
  let description = [{
    Turns x + yi into e^x (cos y + i sin y).

    ```mlir
    // Given %u: complex<f32>
    %result = complex.exp %u : complex<f32>
    ```
  }];
  let hasFolder = 1;
}

def Expm1Op : Complex_FunctionOp<"expm1", "e to a power, less 1"> {
  let description = [{
    Computes e^z - 1, keeping more digits near zero than `complex.exp` and a subtraction.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.expm1 %u : complex<f32>
    ```
  }];
}

def LogOp : Complex_FunctionOp<"log", "The natural logarithm"> {
  let description = [{
    Gives the principal logarithm: its real part is ln |z|, and its imaginary part is the angle of z.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.log %u : complex<f32>
    ```
  }];
  let hasFolder = 1;
}

def Log1pOp : Complex_FunctionOp<"log1p", "The natural logarithm of 1 plus a number"> {
  let description = [{
    Computes the principal ln(1 + z), keeping more digits near zero than an addition and `complex.log`.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.log1p %u : complex<f32>
    ```
  }];
}

def SinOp : Complex_FunctionOp<"sin", "The sine"> {
  let description = [{
    Turns x + yi into sin x cosh y + i cos x sinh y.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.sin %u : complex<f32>
    ```
  }];
}

def CosOp : Complex_FunctionOp<"cos", "The cosine"> {
  let description = [{
    Turns x + yi into cos x cosh y - i sin x sinh y.

    ```mlir
    // Given %u: complex<f32>
    %result = complex.cos %u : complex<f32>
    ```
  }];
}

def TanOp : Complex_FunctionOp<"tan", "The tangent"> {
  let description = [{
    Computes sin(z) / cos(z).

    ```mlir
    // Given %u: complex<f32>
    %result = complex.tan %u : complex<f32>
    ```
  }];
}

def TanhOp : Complex_FunctionOp<"tanh", "The hyperbolic tangent"> {
  let description = [{
    Computes sinh(z) / cosh(z).

    ```mlir
    // Given %u: complex<f32>
    %result = complex.tanh %u : complex<f32>
    ```
  }];
}

//--- Functions of two.

class Complex_BinaryOp<string mnemonic, string doc>
    : Complex_Op<mnemonic, doc, [SameOperandsAndResultType, Elementwise, ArithFastMathInterface]> {
  let arguments = !con((ins Complex_Floats:$lhs, Complex_Floats:$rhs), Arith_FastMathArgument);
  let results = (outs Complex_Floats:$result);
  let assemblyFormat = Arith_ThenFastMath<"$lhs `,` $rhs">.format # "attr-dict `:` type($result)";
}

def AddOp : Complex_BinaryOp<"add", "The sum"> {
  let description = [{
    Adds the real parts, and the imaginary parts.

    ```mlir
    // Given %u: complex<f32>, %v: complex<f32>
    %result = complex.add %u, %v : complex<f32>
    ```
  }];
  let hasFolder = 1;
}

def SubOp : Complex_BinaryOp<"sub", "The difference"> {
  let description = [{
    Takes each part of `rhs` from that of `lhs`.

    ```mlir
    // Given %u: complex<f32>, %v: complex<f32>
    %result = complex.sub %u, %v : complex<f32>
    ```
  }];
  let hasFolder = 1;
}

def MulOp : Complex_BinaryOp<"mul", "The product"> {
  let description = [{
    Turns a + bi and c + di into (ac - bd) + (ad + bc)i.

    ```mlir
    // Given %u: complex<f32>, %v: complex<f32>
    %result = complex.mul %u, %v : complex<f32>
    ```
  }];
  let hasFolder = 1;
}

def DivOp : Complex_BinaryOp<"div", "The quotient"> {
  let description = [{
    Divides `lhs` by `rhs`. The lowering chooses how much care to take over very large and very small parts.

    ```mlir
    // Given %u: complex<f32>, %v: complex<f32>
    %result = complex.div %u, %v : complex<f32>
    ```
  }];
  let hasFolder = 1;
}

def PowOp : Complex_BinaryOp<"pow", "A number to a complex power"> {
  let description = [{
    Raises `lhs` to the power `rhs`, by way of the principal logarithm of `lhs`.

    ```mlir
    // Given %u: complex<f32>, %v: complex<f32>
    %result = complex.pow %u, %v : complex<f32>
    ```
  }];
}

def Atan2Op : Complex_BinaryOp<"atan2", "The inverse tangent of a quotient"> {
  let description = [{
    Extends atan2(y, x) to complex numbers, as -i ln((x + iy) / sqrt(x^2 + y^2)). `lhs` is y.

    ```mlir
    // Given %u: complex<f32>, %v: complex<f32>
    %result = complex.atan2 %u, %v : complex<f32>
    ```
  }];
}

def PowiOp : Complex_Op<"powi", "A number to a signed integer's power",
    [Elementwise, SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>, ArithFastMathInterface]> {
  let description = [{
    Raises a complex number to a whole power, which may be negative.

    ```mlir
    // Given %u: complex<f32>, %a: i32
    %power = complex.powi %u, %a : complex<f32>, i32
    ```
  }];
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

def EqualOp : Complex_CompareOp<"eq", "Whether both parts are equal"> {
  let description = [{
    Compares part by part. A NaN in any part makes it false.

    ```mlir
    // Given %u: complex<f32>, %v: complex<f32>
    %answer = complex.eq %u, %v : complex<f32>
    ```
  }];
}

def NotEqualOp : Complex_CompareOp<"neq", "Whether either part differs"> {
  let description = [{
    The opposite of `complex.eq`. A NaN in any part makes it true.

    ```mlir
    // Given %u: complex<f32>, %v: complex<f32>
    %answer = complex.neq %u, %v : complex<f32>
    ```
  }];
}

#endif // COMPLEX_OPS
