// Ops of `fir` that compute values and touch no memory.

#ifndef MLIRS_FIROPS_VALUES_TD
#define MLIRS_FIROPS_VALUES_TD

include "flang/Optimizer/Dialect/FIROps/Base.td"
include "mlir/Interfaces/ViewLikeInterface.td"

class fir_ValueOp<string mnemonic, string doc, list<Trait> traits = []> : fir_Op<mnemonic, doc, [NoMemoryEffect] # traits>;

//--- Constants.

class fir_FillerOp<string mnemonic, string doc, Type type> : fir_ValueOp<mnemonic, doc> {
  let results = (outs type:$intype);
  let assemblyFormat = "type($intype) attr-dict";
}
def fir_UndefOp : fir_FillerOp<"undefined", "An unspecified value.", AnyType>;
def fir_ZeroOp : fir_FillerOp<"zero_bits", "The value whose bits are all zero.", AnyType>;
def fir_AbsentOp : fir_FillerOp<"absent", "What is passed for an OPTIONAL argument that is left out.", AnyRefOrBoxLike>;

def fir_AddrOfOp : fir_ValueOp<"address_of", "The address of a global or a procedure."> {
  let arguments = (ins SymbolRefAttr:$symbol);
  let results = (outs AnyAddressableLike:$resTy);
  let assemblyFormat = "`(` $symbol `)` attr-dict `:` type($resTy)";
}

def FortranTypeAttr : Attr<CPred<"::fir::isFortranTypeAttr($_self)">, "Fortran surface type"> {
  let storageType = "::mlir::TypeAttr";
  let returnType = "::mlir::Type";
}

let hasCustomAssemblyFormat = 1, hasVerifier = 1 in {
  def fir_StringLitOp : fir_ValueOp<"string_lit", "A CHARACTER constant."> {
    let description = "The attribute `size` is its length, and `value` (a string) or `xlist` (integers) its content.";
    let results = (outs fir_CharacterType);
  }
  def fir_TypeDescOp : fir_ValueOp<"type_desc", "The run-time description of a type."> {
    let arguments = (ins FortranTypeAttr:$in_type);
    let results = (outs fir_Type:$res);
  }
}

//--- Aggregates.

def fir_ExtractValueOp : fir_ValueOp<"extract_value", "A part of an aggregate.">, fir_Signed<"$adt `,` $coor"> {
  let arguments = (ins AnyCompositeLike:$adt, ArrayAttr:$coor);
  let results = (outs fir_Type:$res);
}
def fir_InsertValueOp : fir_ValueOp<"insert_value", "An aggregate with one part replaced.">,
                        fir_Signed<"$adt `,` $val `,` $coor"> {
  let arguments = (ins AnyCompositeLike:$adt, AnyType:$val, ArrayAttr:$coor);
  let results = (outs AnyCompositeLike);
}
def fir_InsertOnRangeOp : fir_ValueOp<"insert_on_range", "An array with a run of elements set to one value.">,
                          fir_Signed<"$seq `,` $val custom<CustomRangeSubscript>($coor)"> {
  let arguments = (ins fir_SequenceType:$seq, AnyType:$val, IndexElementsAttr:$coor);
  let results = (outs fir_SequenceType);
  let hasVerifier = 1;
}

//--- Conversions.

class fir_CastOp<string mnemonic, string doc, Type type, list<Trait> traits>
    : fir_Op<mnemonic, doc, traits>, fir_Signed<"$value"> {
  let arguments = (ins type:$value);
  let results = (outs type:$res);
  let hasVerifier = 1;
}
def fir_ConvertOp : fir_CastOp<"convert", "A number or an address as another type.", AnyType,
                               [NoMemoryEffect, ViewLikeOpInterface, fir_View]>;
def fir_VolatileCastOp : fir_CastOp<"volatile_cast", "Adds or removes `volatile`.", AnyRefOrBox, [Pure]>;

def fir_NoReassocOp : fir_ValueOp<"no_reassoc", "Parentheses that must be honoured.", [SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$val);
  let results = (outs fir_Type:$res);
  let assemblyFormat = "$val attr-dict `:` type($val)";
}

//--- COMPLEX arithmetic.

defvar fir_complexPair = !con((ins AnyFirComplex:$lhs, AnyFirComplex:$rhs), fir_fastmath);

class fir_ComplexOp<string mnemonic, string doc, list<Trait> traits, dag operands = fir_complexPair>
    : fir_ValueOp<mnemonic, doc, [SameOperandsAndResultType] # traits> {
  let arguments = operands;
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}
def fir_NegcOp : fir_ComplexOp<"negc", "Complex negation.", [], (ins AnyFirComplex:$operand)>;
def fir_AddcOp : fir_ComplexOp<"addc", "Complex addition.", [Commutative, ArithFastMathInterface]>;
def fir_SubcOp : fir_ComplexOp<"subc", "Complex subtraction.", [ArithFastMathInterface]>;
def fir_MulcOp : fir_ComplexOp<"mulc", "Complex multiplication.", [Commutative, ArithFastMathInterface]>;
def fir_DivcOp : fir_ComplexOp<"divc", "Complex division.", [ArithFastMathInterface]>;

def fir_CmpcOp : fir_ValueOp<"cmpc", "Complex comparison. The attribute `predicate` is as in `arith.cmpf`.",
                             [SameTypeOperands, SameOperandsAndResultShape, ArithFastMathInterface]> {
  let arguments = fir_complexPair;
  let results = (outs AnyLogicalLike);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif // MLIRS_FIROPS_VALUES_TD
