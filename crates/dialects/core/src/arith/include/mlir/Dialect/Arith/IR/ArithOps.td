// The ops of the arith dialect.

#ifndef ARITH_OPS
#define ARITH_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"

def Arith_NamesResults : DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;

def Arith_ConstantOp : Op<Arith_Dialect, "constant",
    [ConstantLike, Pure, Arith_NamesResults, AllTypesMatch<["value", "result"]>]> {
  let summary = "A number, or a vector or tensor of numbers";
  let description = [{
    Gives the value of its attribute, whose type is the result's. An integer must be signless.

    ```mlir
    %answer = arith.constant 42 : i32
    %weights = arith.constant dense<[0.25, 0.75]> : tensor<2xf32>
    ```
  }];
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasVerifier = 1;
}

// Every other op works element by element.
class Arith_Op<string mnemonic, string doc, list<Trait> traits>
    : Op<Arith_Dialect, mnemonic, traits # [NoMemoryEffect] # ElementwiseMappable.traits> {
  let summary = doc;
}

// Flags that follow an op's operands: their arguments, their syntax and the interfaces that expose them.
class Arith_Modifiers<dag args, string syntax, list<Trait> interfaces> {
  dag arguments = args;
  string format = syntax;
  list<Trait> traits = interfaces;
}

def Arith_Plain : Arith_Modifiers<(ins), " ", []>;
def Arith_Exact : Arith_Modifiers<(ins UnitAttr:$isExact), " (`exact` $isExact^)? ", []>;
def Arith_Overflow : Arith_Modifiers<
    (ins DefaultValuedAttr<Arith_IntegerOverflowAttr, "::mlir::arith::IntegerOverflowFlags::none">:$overflowFlags),
    " (`overflow` `` $overflowFlags^)? ", [ArithIntegerOverflowFlagsInterface]>;
def Arith_FastMath
    : Arith_Modifiers<Arith_FastMathArgument, Arith_ThenFastMath<"">.format, [ArithFastMathInterface]>;
def Arith_Widening : Arith_Modifiers<(ins OptionalAttr<Arith_FastMathAttr>:$fastmath), Arith_ThenFastMath<"">.format,
                                     [ArithFastMathInterface]>;
def Arith_Rounding : Arith_Modifiers<
    !con((ins OptionalAttr<Arith_RoundingModeAttr>:$roundingmode), Arith_Widening.arguments),
    Arith_ThenFastMath<" ($roundingmode^)?">.format, [ArithRoundingModeInterface, ArithFastMathInterface]>;

class Arith_BinaryOp<string mnemonic, string doc, TypeConstraint type, Arith_Modifiers flags, list<Trait> traits>
    : Arith_Op<mnemonic, doc, traits # flags.traits # [SameOperandsAndResultType]> {
  let arguments = !con((ins type:$lhs, type:$rhs), flags.arguments);
  let results = (outs type:$result);
  let assemblyFormat = "$lhs `,` $rhs" # flags.format # "attr-dict `:` type($result)";
  let hasFolder = 1;
}

//--- Integers.

class Arith_IntOp<string mnemonic, string doc, list<Trait> traits = [], Arith_Modifiers flags = Arith_Plain>
    : Arith_BinaryOp<mnemonic, doc, SignlessIntegerOrIndexLike, flags, traits # [Pure]>;

// Safe to run early only when the divisor is known.
class Arith_DivisionOp<string mnemonic, string doc, Arith_Modifiers flags = Arith_Plain>
    : Arith_BinaryOp<mnemonic, doc, SignlessIntegerOrIndexLike, flags, [ConditionallySpeculatable]>;

def Arith_AddIOp : Arith_IntOp<"addi", "The sum of two integers", [Commutative], Arith_Overflow> {
  let description = [{
    Adds, wrapping around on overflow. With `overflow<nsw>` or `overflow<nuw>`, signed or unsigned overflow gives poison
    instead.

    ```mlir
    // Given %a: i32, %b: i32
    %sum = arith.addi %a, %b : i32
    ```
  }];
  let hasCanonicalizer = 1;
}

def Arith_SubIOp : Arith_IntOp<"subi", "The difference of two integers", [], Arith_Overflow> {
  let description = [{
    Takes `rhs` from `lhs`, wrapping around on overflow. With `overflow<nsw>` or `overflow<nuw>`, signed or unsigned
    overflow gives poison instead.

    ```mlir
    // Given %a: i32, %b: i32
    %difference = arith.subi %a, %b : i32
    ```
  }];
  let hasCanonicalizer = 1;
}

def Arith_MulIOp : Arith_IntOp<"muli", "The product of two integers",
    [Commutative, Arith_NamesResults], Arith_Overflow> {
  let description = [{
    Multiplies, keeping the low bits of the product. With `overflow<nsw>` or `overflow<nuw>`, signed or unsigned
    overflow gives poison instead.

    ```mlir
    // Given %a: i32, %b: i32
    %product = arith.muli %a, %b overflow<nsw> : i32
    ```
  }];
  let hasCanonicalizer = 1;
}

def Arith_DivUIOp : Arith_DivisionOp<"divui", "The unsigned quotient, rounded down", Arith_Exact> {
  let description = [{
    Divides, reading both operands as unsigned. A zero divisor is undefined behaviour. With `exact`, a division that
    leaves a remainder gives poison.

    ```mlir
    // Given %a: i32, %b: i32
    %quotient = arith.divui %a, %b : i32
    ```
  }];
}

def Arith_DivSIOp : Arith_DivisionOp<"divsi", "The signed quotient, rounded toward zero", Arith_Exact> {
  let description = [{
    Divides signed integers, so -7 by 2 is -3. A zero divisor, or the least integer by -1, is undefined behaviour. With
    `exact`, a division that leaves a remainder gives poison.

    ```mlir
    // Given %a: i32, %b: i32
    %quotient = arith.divsi %a, %b : i32
    ```
  }];
}

def Arith_CeilDivUIOp : Arith_DivisionOp<"ceildivui", "The unsigned quotient, rounded up"> {
  let description = [{
    Divides unsigned integers and rounds up, so 7 by 2 is 4. A zero divisor is undefined behaviour.

    ```mlir
    // Given %a: i32, %b: i32
    %quotient = arith.ceildivui %a, %b : i32
    ```
  }];
}

def Arith_CeilDivSIOp : Arith_DivisionOp<"ceildivsi", "The signed quotient, rounded up"> {
  let description = [{
    Divides signed integers and rounds up, so 7 by 2 is 4 and -7 by 2 is -3. A zero divisor, or the least integer by -1,
    is undefined behaviour.

    ```mlir
    // Given %a: i32, %b: i32
    %quotient = arith.ceildivsi %a, %b : i32
    ```
  }];
}

def Arith_FloorDivSIOp : Arith_IntOp<"floordivsi", "The signed quotient, rounded down"> {
  let description = [{
    Divides signed integers and rounds down, so -7 by 2 is -4. A zero divisor, or the least integer by -1, is undefined
    behaviour.

    ```mlir
    // Given %a: i32, %b: i32
    %quotient = arith.floordivsi %a, %b : i32
    ```
  }];
}

def Arith_RemUIOp : Arith_IntOp<"remui", "The unsigned remainder"> {
  let description = [{
    What `arith.divui` leaves over. A zero divisor is undefined behaviour.

    ```mlir
    // Given %a: i32, %b: i32
    %rest = arith.remui %a, %b : i32
    ```
  }];
}

def Arith_RemSIOp : Arith_IntOp<"remsi", "The signed remainder, which has the dividend's sign"> {
  let description = [{
    What `arith.divsi` leaves over, so -7 by 2 leaves -1. A zero divisor is undefined behaviour.

    ```mlir
    // Given %a: i32, %b: i32
    %rest = arith.remsi %a, %b : i32
    ```
  }];
}

def Arith_AndIOp : Arith_IntOp<"andi", "The bits set in both integers", [Commutative, Idempotent]> {
  let description = [{
    Bitwise and. On `i1` it is the logical one.

    ```mlir
    // Given %a: i32, %b: i32
    %bits = arith.andi %a, %b : i32
    ```
  }];
}

def Arith_OrIOp : Arith_IntOp<"ori", "The bits set in either integer", [Commutative, Idempotent]> {
  let description = [{
    Bitwise or. On `i1` it is the logical one.

    ```mlir
    // Given %a: i32, %b: i32
    %bits = arith.ori %a, %b : i32
    ```
  }];
}

def Arith_XOrIOp : Arith_IntOp<"xori", "The bits in which two integers differ", [Commutative]> {
  let description = [{
    Bitwise exclusive or. With an operand of all ones, it inverts the other.

    ```mlir
    // Given %a: i32, %b: i32
    %bits = arith.xori %a, %b : i32
    ```
  }];
}

def Arith_ShLIOp : Arith_IntOp<"shli", "Shifts left", [], Arith_Overflow> {
  let description = [{
    Moves the bits of `lhs` up by `rhs` places, filling with zeros. An amount of the width or more gives poison, as does
    an overflow that the flags rule out.

    ```mlir
    // Given %a: i32, %b: i32
    %shifted = arith.shli %a, %b : i32
    ```
  }];
}

def Arith_ShRUIOp : Arith_IntOp<"shrui", "Shifts right, filling with zeros", [], Arith_Exact> {
  let description = [{
    Moves the bits of `lhs` down by `rhs` places, filling with zeros. An amount of the width or more gives poison; with
    `exact`, so does losing a set bit.

    ```mlir
    // Given %a: i32, %b: i32
    %shifted = arith.shrui %a, %b : i32
    ```
  }];
}

def Arith_ShRSIOp : Arith_IntOp<"shrsi", "Shifts right, filling with the sign", [], Arith_Exact> {
  let description = [{
    Moves the bits of `lhs` down by `rhs` places, repeating the sign bit. An amount of the width or more gives poison;
    with `exact`, so does losing a set bit.

    ```mlir
    // Given %a: i32, %b: i32
    %shifted = arith.shrsi %a, %b : i32
    ```
  }];
}

def Arith_MaxSIOp : Arith_IntOp<"maxsi", "The greater of two signed integers", [Commutative]> {
  let description = [{
    Picks the greater operand, reading both as signed.

    ```mlir
    // Given %a: i32, %b: i32
    %greater = arith.maxsi %a, %b : i32
    ```
  }];
}

def Arith_MaxUIOp : Arith_IntOp<"maxui", "The greater of two unsigned integers", [Commutative]> {
  let description = [{
    Picks the greater operand, reading both as unsigned, so -1 beats every other.

    ```mlir
    // Given %a: i32, %b: i32
    %greater = arith.maxui %a, %b : i32
    ```
  }];
}

def Arith_MinSIOp : Arith_IntOp<"minsi", "The lesser of two signed integers", [Commutative]> {
  let description = [{
    Picks the lesser operand, reading both as signed.

    ```mlir
    // Given %a: i32, %b: i32
    %lesser = arith.minsi %a, %b : i32
    ```
  }];
}

def Arith_MinUIOp : Arith_IntOp<"minui", "The lesser of two unsigned integers", [Commutative]> {
  let description = [{
    Picks the lesser operand, reading both as unsigned, so 0 beats every other.

    ```mlir
    // Given %a: i32, %b: i32
    %lesser = arith.minui %a, %b : i32
    ```
  }];
}

def Arith_AddUIExtendedOp : Arith_Op<"addui_extended", "The unsigned sum, and its carry",
    [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "sum"]>]> {
  let description = [{
    Gives the wrapped sum, and whether the true unsigned sum was too large for the type.

    ```mlir
    // Given %a: i32, %b: i32
    %sum, %carry = arith.addui_extended %a, %b : i32, i1
    ```
  }];
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let results = (outs SignlessIntegerOrIndexLike:$sum, BoolLike:$overflow);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)";
  let hasFolder = 1;
}

class Arith_WideProductOp<string mnemonic, string sign>
    : Arith_Op<mnemonic, "Both halves of the full " # sign # " product",
               [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "low", "high"]>]> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let results = (outs SignlessIntegerOrIndexLike:$low, SignlessIntegerOrIndexLike:$high);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
  let hasFolder = 1;
}

def Arith_MulSIExtendedOp : Arith_WideProductOp<"mulsi_extended", "signed"> {
  let description = [{
    Multiplies signed integers at twice their width. The low half is what `arith.muli` gives.

    ```mlir
    // Given %a: i32, %b: i32
    %low, %high = arith.mulsi_extended %a, %b : i32
    ```
  }];
}

def Arith_MulUIExtendedOp : Arith_WideProductOp<"mului_extended", "unsigned"> {
  let description = [{
    Multiplies unsigned integers at twice their width. The low half is what `arith.muli` gives.

    ```mlir
    // Given %a: i32, %b: i32
    %low, %high = arith.mului_extended %a, %b : i32
    ```
  }];
}

//--- Floats.

class Arith_FloatOp<string mnemonic, string doc, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, doc, FloatLike, Arith_FastMath, traits # [Pure]>;

def Arith_AddFOp : Arith_FloatOp<"addf", "The sum of two floats", [Commutative]> {
  let description = [{
    Adds, rounding to the nearest float. `fastmath` flags allow rewrites that may change the result.

    ```mlir
    // Given %x: f32, %y: f32
    %sum = arith.addf %x, %y : f32
    ```
  }];
}

def Arith_SubFOp : Arith_FloatOp<"subf", "The difference of two floats"> {
  let description = [{
    Takes `rhs` from `lhs`, rounding to the nearest float.

    ```mlir
    // Given %x: f32, %y: f32
    %difference = arith.subf %x, %y : f32
    ```
  }];
}

def Arith_MulFOp : Arith_FloatOp<"mulf", "The product of two floats", [Commutative]> {
  let description = [{
    Multiplies, rounding to the nearest float. Zero times infinity is NaN.

    ```mlir
    // Given %x: f32, %y: f32
    %product = arith.mulf %x, %y fastmath<contract> : f32
    ```
  }];
}

def Arith_DivFOp : Arith_FloatOp<"divf", "The quotient of two floats"> {
  let description = [{
    Divides `lhs` by `rhs`, rounding to the nearest float. A zero divisor gives an infinity, or NaN if `lhs` is zero
    too.

    ```mlir
    // Given %x: f32, %y: f32
    %quotient = arith.divf %x, %y : f32
    ```
  }];
}

def Arith_RemFOp : Arith_FloatOp<"remf", "The remainder of two floats, which has the dividend's sign"> {
  let description = [{
    What is left of `lhs` after taking out a whole number of `rhs`, as C's `fmod`. A zero divisor gives NaN.

    ```mlir
    // Given %x: f32, %y: f32
    %rest = arith.remf %x, %y : f32
    ```
  }];
}

def Arith_MaximumFOp : Arith_FloatOp<"maximumf", "The greater of two floats; NaN if either is", [Commutative]> {
  let description = [{
    Picks the greater operand, counting +0 above -0. A NaN in either gives NaN.

    ```mlir
    // Given %x: f32, %y: f32
    %greater = arith.maximumf %x, %y : f32
    ```
  }];
}

def Arith_MinimumFOp : Arith_FloatOp<"minimumf", "The lesser of two floats; NaN if either is", [Commutative]> {
  let description = [{
    Picks the lesser operand, counting -0 below +0. A NaN in either gives NaN.

    ```mlir
    // Given %x: f32, %y: f32
    %lesser = arith.minimumf %x, %y : f32
    ```
  }];
}

def Arith_MaxNumFOp : Arith_FloatOp<"maxnumf", "The greater of two floats, passing over a NaN", [Commutative]> {
  let description = [{
    Picks the greater operand; if just one is NaN, it picks the other. Of +0 and -0 it may pick either.

    ```mlir
    // Given %x: f32, %y: f32
    %greater = arith.maxnumf %x, %y : f32
    ```
  }];
}

def Arith_MinNumFOp : Arith_FloatOp<"minnumf", "The lesser of two floats, passing over a NaN", [Commutative]> {
  let description = [{
    Picks the lesser operand; if just one is NaN, it picks the other. Of +0 and -0 it may pick either.

    ```mlir
    // Given %x: f32, %y: f32
    %lesser = arith.minnumf %x, %y : f32
    ```
  }];
}

def Arith_NegFOp : Arith_Op<"negf", "Flips the sign of a float",
    [ArithFastMathInterface, Pure, SameOperandsAndResultType]> {
  let description = [{
    Changes only the sign bit, so +0 becomes -0, which subtracting from zero would not give.

    ```mlir
    // Given %x: f32
    %negated = arith.negf %x : f32
    ```
  }];
  let arguments = !con((ins FloatLike:$operand), Arith_FastMathArgument);
  let results = (outs FloatLike:$result);
  let assemblyFormat = Arith_ThenFastMath<"$operand">.format # "attr-dict `:` type($result)";
  let hasFolder = 1;
}

//--- Casts.

class Arith_HasTensorDims<string part> : TypeIsPred<part, AnyNon0RankedTensor>;
def SameInputOutputTensorDims : PredOpTrait<"input and output have the same tensor dimensions",
    Or<[Neg<Or<[Arith_HasTensorDims<"in">, Arith_HasTensorDims<"out">]>>,
        And<[Arith_HasTensorDims<"in">, Arith_HasTensorDims<"out">, AllShapesMatch<["in", "out"]>.predicate]>]>>;

def SignlessFixedWidthIntegerLike : TypeConstraint<
    Or<!foreach(type, [AnySignlessInteger, VectorOfAnyRankOf<[AnySignlessInteger]>, TensorOf<[AnySignlessInteger]>],
                type.predicate)>,
    "signless-fixed-width-integer-like">;
def IndexCastTypeConstraint : TypeConstraint<
    Or<[SignlessIntegerOrIndexLike.predicate, MemRefOf<[AnySignlessInteger, Index]>.predicate]>,
    "signless-integer-like or memref of signless-integer">;
def BitcastTypeConstraint : TypeConstraint<
    Or<[SignlessIntegerOrFloatLike.predicate, MemRefOf<[AnySignlessInteger, AnyFloat]>.predicate]>,
    "signless-integer-or-float-like or memref of signless-integer or float">;

class Arith_CastOp<string mnemonic, string doc, TypeConstraint from, TypeConstraint to = from,
                   Arith_Modifiers flags = Arith_Plain>
    : Arith_Op<mnemonic, doc,
               flags.traits # [Pure, SameOperandsAndResultShape, SameInputOutputTensorDims, CastOpInterface]> {
  let arguments = !con((ins from:$in), flags.arguments);
  let results = (outs to:$out);
  let assemblyFormat = "$in" # flags.format # "attr-dict `:` type($in) `to` type($out)";
  let hasFolder = 1;
}

class Arith_ScalingOp<string mnemonic, string doc, Arith_Modifiers flags>
    : Arith_Op<mnemonic, doc, flags.traits # [Pure, SameInputOutputTensorDims, CastOpInterface]> {
  let arguments = !con((ins FloatLike:$in, FloatLike:$scale), flags.arguments);
  let results = (outs FloatLike:$out);
  let assemblyFormat = "$in `,` $scale" # flags.format # "attr-dict `:` type($in) `,` type($scale) `to` type($out)";
}

defvar Arith_Ints = SignlessFixedWidthIntegerLike;

def Arith_ExtUIOp : Arith_CastOp<"extui", "Widens an integer with zeros", Arith_Ints> {
  let description = [{
    Keeps the unsigned value in a strictly wider type. A true `i1` becomes 1.

    ```mlir
    // Given %byte: i8
    %wide = arith.extui %byte : i8 to i32
    ```
  }];
}

def Arith_ExtSIOp : Arith_CastOp<"extsi", "Widens an integer with its sign", Arith_Ints> {
  let description = [{
    Keeps the signed value in a strictly wider type. A true `i1` becomes -1.

    ```mlir
    // Given %byte: i8
    %wide = arith.extsi %byte : i8 to i32
    ```
  }];
}

def Arith_TruncIOp : Arith_CastOp<"trunci", "Keeps an integer's low bits", Arith_Ints, Arith_Ints, Arith_Overflow> {
  let description = [{
    Drops the high bits to fit a strictly narrower type. With `overflow<nsw>` or `overflow<nuw>`, changing the signed or
    unsigned value gives poison.

    ```mlir
    // Given %a: i32
    %low = arith.trunci %a : i32 to i8
    ```
  }];
  let hasCanonicalizer = 1;
}

def Arith_ExtFOp : Arith_CastOp<"extf", "Widens a float", FloatLike, FloatLike, Arith_Widening> {
  let description = [{
    Converts to a float type of more bits.

    ```mlir
    // Given %x: f32
    %wide = arith.extf %x : f32 to f64
    ```
  }];
}

def Arith_TruncFOp : Arith_CastOp<"truncf", "Rounds a float to a narrower one", FloatLike, FloatLike, Arith_Rounding> {
  let description = [{
    Converts to a float type of fewer bits. It rounds to nearest, unless a rounding mode is given.

    ```mlir
    // Given %x: f32
    %narrow = arith.truncf %x : f32 to f16
    %down = arith.truncf %x downward : f32 to f16
    ```
  }];
  let hasCanonicalizer = 1;
}

def Arith_ScalingExtFOp : Arith_ScalingOp<"scaling_extf", "Widens a float and multiplies by a scale", Arith_Widening> {
  let description = [{
    Decodes a block-scaled float: the input in the wider type, times the power of two that `scale` holds. A NaN in
    either gives NaN.

    ```mlir
    // Given %tiny: f4E2M1FN, %scale: f8E8M0FNU
    %value = arith.scaling_extf %tiny, %scale : f4E2M1FN, f8E8M0FNU to f32
    ```
  }];
}

def Arith_ScalingTruncFOp
    : Arith_ScalingOp<"scaling_truncf", "Divides a float by a scale and narrows it", Arith_Rounding> {
  let description = [{
    Encodes a block-scaled float: the input over the power of two that `scale` holds, rounded to the narrower type.

    ```mlir
    // Given %x: f32, %scale: f8E8M0FNU
    %code = arith.scaling_truncf %x, %scale : f32, f8E8M0FNU to f4E2M1FN
    ```
  }];
}

def Arith_UIToFPOp : Arith_CastOp<"uitofp", "The float nearest to an unsigned integer", Arith_Ints, FloatLike> {
  let description = [{
    Reads the integer as unsigned, and rounds if the float cannot hold it exactly.

    ```mlir
    // Given %a: i32
    %float = arith.uitofp %a : i32 to f32
    ```
  }];
}

def Arith_SIToFPOp : Arith_CastOp<"sitofp", "The float nearest to a signed integer", Arith_Ints, FloatLike> {
  let description = [{
    Reads the integer as signed, and rounds if the float cannot hold it exactly.

    ```mlir
    // Given %a: i32
    %float = arith.sitofp %a : i32 to f32
    ```
  }];
}

def Arith_FPToUIOp : Arith_CastOp<"fptoui", "A float's whole part, as an unsigned integer", FloatLike, Arith_Ints> {
  let description = [{
    Rounds toward zero. A NaN, or a whole part outside the unsigned range, gives poison.

    ```mlir
    // Given %x: f32
    %whole = arith.fptoui %x : f32 to i32
    ```
  }];
}

def Arith_FPToSIOp : Arith_CastOp<"fptosi", "A float's whole part, as a signed integer", FloatLike, Arith_Ints> {
  let description = [{
    Rounds toward zero. A NaN, or a whole part outside the signed range, gives poison.

    ```mlir
    // Given %x: f32
    %whole = arith.fptosi %x : f32 to i32
    ```
  }];
}

def Arith_IndexCastOp
    : Arith_CastOp<"index_cast", "Converts between index and a signed integer", IndexCastTypeConstraint> {
  let description = [{
    Converts to or from `index`. It widens with the sign, and narrows by dropping high bits.

    ```mlir
    // Given %a: i32
    %position = arith.index_cast %a : i32 to index
    ```
  }];
}

def Arith_IndexCastUIOp
    : Arith_CastOp<"index_castui", "Converts between index and an unsigned integer", IndexCastTypeConstraint> {
  let description = [{
    Converts to or from `index`. It widens with zeros, and narrows by dropping high bits.

    ```mlir
    // Given %a: i32
    %position = arith.index_castui %a : i32 to index
    ```
  }];
}

def Arith_BitcastOp : Arith_CastOp<"bitcast", "Reads the same bits as another type", BitcastTypeConstraint> {
  let description = [{
    Changes the type and none of the bits. The two element types must be equally wide.

    ```mlir
    // Given %x: f32
    %bits = arith.bitcast %x : f32 to i32
    ```
  }];
}

//--- Comparing and choosing.

class Arith_CompareOp<string mnemonic, string doc, Attr test, TypeConstraint type, Arith_Modifiers flags>
    : Arith_Op<mnemonic, doc, flags.traits # [Pure, SameTypeOperands, Arith_BoolsShapedLike<"lhs">]> {
  let arguments = !con((ins test:$predicate, type:$lhs, type:$rhs), flags.arguments);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs" # flags.format # "attr-dict `:` type($lhs)";
  let hasFolder = 1;
}

def Arith_CmpIOp : Arith_CompareOp<"cmpi", "Compares two integers", Arith_CmpIPredicateAttr,
                                   SignlessIntegerOrIndexLike, Arith_Plain> {
  let description = [{
    Tests `eq`, `ne`, a signed order (`slt`, `sle`, `sgt`, `sge`) or an unsigned one (`ult`, `ule`, `ugt`, `uge`).
    Vectors and tensors give an `i1` for each element.

    ```mlir
    // Given %a: i32, %b: i32
    %less = arith.cmpi slt, %a, %b : i32
    ```
  }];
}

def Arith_CmpFOp : Arith_CompareOp<"cmpf", "Compares two floats", Arith_CmpFPredicateAttr, FloatLike, Arith_FastMath> {
  let description = [{
    Tests a relation between floats. When either is NaN, predicates that start with `o` are false and those that start
    with `u` are true. `ord` and `uno` test only for NaN.

    ```mlir
    // Given %x: f32, %y: f32
    %less = arith.cmpf olt, %x, %y : f32
    ```
  }];
  let hasCanonicalizer = 1;
}

def SelectOp : Arith_Op<"select", "One of two values, as a condition decides; with many conditions, element by element",
    [Pure, AllTypesMatch<["true_value", "false_value", "result"]>,
     PredOpTrait<"condition is signless i1 or has matching shape",
                 Or<[TypeIsPred<"condition", I1>,
                     And<[TypeIsPred<"result", AnyShaped>, AllShapesMatch<["condition", "result"]>.predicate]>]>>,
     SelectLikeOpInterface]> {
  let description = [{
    Gives `true_value` where the condition holds and `false_value` elsewhere. Poison in the value that is not picked
    does no harm.

    ```mlir
    // Given %cond: i1, %a: i32, %b: i32
    %picked = arith.select %cond, %a, %b : i32
    ```
  }];
  let arguments = (ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
}

#endif // ARITH_OPS
