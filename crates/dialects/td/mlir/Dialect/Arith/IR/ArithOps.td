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
  let hasCanonicalizer = 1;
}
def Arith_SubIOp : Arith_IntOp<"subi", "The difference of two integers", [], Arith_Overflow> {
  let hasCanonicalizer = 1;
}
def Arith_MulIOp : Arith_IntOp<"muli", "The product of two integers",
    [Commutative, Arith_NamesResults], Arith_Overflow> {
  let hasCanonicalizer = 1;
}
def Arith_DivUIOp : Arith_DivisionOp<"divui", "The unsigned quotient, rounded down", Arith_Exact>;
def Arith_DivSIOp : Arith_DivisionOp<"divsi", "The signed quotient, rounded toward zero", Arith_Exact>;
def Arith_CeilDivUIOp : Arith_DivisionOp<"ceildivui", "The unsigned quotient, rounded up">;
def Arith_CeilDivSIOp : Arith_DivisionOp<"ceildivsi", "The signed quotient, rounded up">;
def Arith_FloorDivSIOp : Arith_IntOp<"floordivsi", "The signed quotient, rounded down">;
def Arith_RemUIOp : Arith_IntOp<"remui", "The unsigned remainder">;
def Arith_RemSIOp : Arith_IntOp<"remsi", "The signed remainder, which has the dividend's sign">;
def Arith_AndIOp : Arith_IntOp<"andi", "The bits set in both integers", [Commutative, Idempotent]> {
  let hasCanonicalizer = 1;
}
def Arith_OrIOp : Arith_IntOp<"ori", "The bits set in either integer", [Commutative, Idempotent]> {
  let hasCanonicalizer = 1;
}
def Arith_XOrIOp : Arith_IntOp<"xori", "The bits in which two integers differ", [Commutative]> {
  let hasCanonicalizer = 1;
}
def Arith_ShLIOp : Arith_IntOp<"shli", "Shifts left", [], Arith_Overflow>;
def Arith_ShRUIOp : Arith_IntOp<"shrui", "Shifts right, filling with zeros", [], Arith_Exact>;
def Arith_ShRSIOp : Arith_IntOp<"shrsi", "Shifts right, filling with the sign", [], Arith_Exact>;
def Arith_MaxSIOp : Arith_IntOp<"maxsi", "The greater of two signed integers", [Commutative]>;
def Arith_MaxUIOp : Arith_IntOp<"maxui", "The greater of two unsigned integers", [Commutative]>;
def Arith_MinSIOp : Arith_IntOp<"minsi", "The lesser of two signed integers", [Commutative]>;
def Arith_MinUIOp : Arith_IntOp<"minui", "The lesser of two unsigned integers", [Commutative]>;

def Arith_AddUIExtendedOp : Arith_Op<"addui_extended", "The unsigned sum, and its carry",
    [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "sum"]>]> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let results = (outs SignlessIntegerOrIndexLike:$sum, BoolLike:$overflow);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

class Arith_WideProductOp<string mnemonic, string sign>
    : Arith_Op<mnemonic, "Both halves of the full " # sign # " product",
               [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "low", "high"]>]> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let results = (outs SignlessIntegerOrIndexLike:$low, SignlessIntegerOrIndexLike:$high);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}
def Arith_MulSIExtendedOp : Arith_WideProductOp<"mulsi_extended", "signed">;
def Arith_MulUIExtendedOp : Arith_WideProductOp<"mului_extended", "unsigned">;

//--- Floats.

class Arith_FloatOp<string mnemonic, string doc, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, doc, FloatLike, Arith_FastMath, traits # [Pure]>;

def Arith_AddFOp : Arith_FloatOp<"addf", "The sum of two floats", [Commutative]>;
def Arith_SubFOp : Arith_FloatOp<"subf", "The difference of two floats">;
def Arith_MulFOp : Arith_FloatOp<"mulf", "The product of two floats", [Commutative]> {
  let hasCanonicalizer = 1;
}
def Arith_DivFOp : Arith_FloatOp<"divf", "The quotient of two floats"> {
  let hasCanonicalizer = 1;
}
def Arith_RemFOp : Arith_FloatOp<"remf", "The remainder of two floats, which has the dividend's sign">;
def Arith_MaximumFOp : Arith_FloatOp<"maximumf", "The greater of two floats; NaN if either is", [Commutative]>;
def Arith_MinimumFOp : Arith_FloatOp<"minimumf", "The lesser of two floats; NaN if either is", [Commutative]>;
def Arith_MaxNumFOp : Arith_FloatOp<"maxnumf", "The greater of two floats, passing over a NaN", [Commutative]>;
def Arith_MinNumFOp : Arith_FloatOp<"minnumf", "The lesser of two floats, passing over a NaN", [Commutative]>;

def Arith_NegFOp : Arith_Op<"negf", "Flips the sign of a float",
    [ArithFastMathInterface, Pure, SameOperandsAndResultType]> {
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

def Arith_ExtUIOp : Arith_CastOp<"extui", "Widens an integer with zeros", Arith_Ints>;
def Arith_ExtSIOp : Arith_CastOp<"extsi", "Widens an integer with its sign", Arith_Ints> {
  let hasCanonicalizer = 1;
}
def Arith_TruncIOp : Arith_CastOp<"trunci", "Keeps an integer's low bits", Arith_Ints, Arith_Ints, Arith_Overflow> {
  let hasCanonicalizer = 1;
}
def Arith_ExtFOp : Arith_CastOp<"extf", "Widens a float", FloatLike, FloatLike, Arith_Widening>;
def Arith_TruncFOp : Arith_CastOp<"truncf", "Rounds a float to a narrower one", FloatLike, FloatLike, Arith_Rounding> {
  let hasCanonicalizer = 1;
}
def Arith_ScalingExtFOp : Arith_ScalingOp<"scaling_extf", "Widens a float and multiplies by a scale", Arith_Widening>;
def Arith_ScalingTruncFOp
    : Arith_ScalingOp<"scaling_truncf", "Divides a float by a scale and narrows it", Arith_Rounding>;
def Arith_UIToFPOp : Arith_CastOp<"uitofp", "The float nearest to an unsigned integer", Arith_Ints, FloatLike>;
def Arith_SIToFPOp : Arith_CastOp<"sitofp", "The float nearest to a signed integer", Arith_Ints, FloatLike>;
def Arith_FPToUIOp : Arith_CastOp<"fptoui", "A float's whole part, as an unsigned integer", FloatLike, Arith_Ints>;
def Arith_FPToSIOp : Arith_CastOp<"fptosi", "A float's whole part, as a signed integer", FloatLike, Arith_Ints>;
def Arith_IndexCastOp
    : Arith_CastOp<"index_cast", "Converts between index and a signed integer", IndexCastTypeConstraint> {
  let hasCanonicalizer = 1;
}
def Arith_IndexCastUIOp
    : Arith_CastOp<"index_castui", "Converts between index and an unsigned integer", IndexCastTypeConstraint> {
  let hasCanonicalizer = 1;
}
def Arith_BitcastOp : Arith_CastOp<"bitcast", "Reads the same bits as another type", BitcastTypeConstraint> {
  let hasCanonicalizer = 1;
}

//--- Comparing and choosing.

class Arith_CompareOp<string mnemonic, string doc, Attr test, TypeConstraint type, Arith_Modifiers flags>
    : Arith_Op<mnemonic, doc, flags.traits # [Pure, SameTypeOperands, Arith_BoolsShapedLike<"lhs">]> {
  let arguments = !con((ins test:$predicate, type:$lhs, type:$rhs), flags.arguments);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs" # flags.format # "attr-dict `:` type($lhs)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}
def Arith_CmpIOp : Arith_CompareOp<"cmpi", "Compares two integers", Arith_CmpIPredicateAttr,
                                   SignlessIntegerOrIndexLike, Arith_Plain>;
def Arith_CmpFOp : Arith_CompareOp<"cmpf", "Compares two floats", Arith_CmpFPredicateAttr, FloatLike, Arith_FastMath>;

def SelectOp : Arith_Op<"select", "One of two values, as a condition decides; with many conditions, element by element",
    [Pure, AllTypesMatch<["true_value", "false_value", "result"]>,
     PredOpTrait<"condition is signless i1 or has matching shape",
                 Or<[TypeIsPred<"condition", I1>,
                     And<[TypeIsPred<"result", AnyShaped>, AllShapesMatch<["condition", "result"]>.predicate]>]>>,
     SelectLikeOpInterface]> {
  let arguments = (ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

#endif // ARITH_OPS
