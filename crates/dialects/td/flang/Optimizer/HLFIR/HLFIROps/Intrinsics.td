// Ops of `hlfir` for Fortran's intrinsic procedures and character operations.

#ifndef MLIRS_HLFIROPS_INTRINSICS_TD
#define MLIRS_HLFIROPS_INTRINSICS_TD

include "flang/Optimizer/HLFIR/HLFIROps/Base.td"

// It reads the operands that are variables, and allocates its result if that is an expression.
class hlfir_IntrinsicOp<string mnemonic, string doc, string head, dag operands, Type result, list<Trait> traits = []>
    : hlfir_SignedOp<mnemonic, doc, traits # [fir_TypedEffects], head, operands, (outs result)> {
  let hasVerifier = 1;
}

//--- Characters.

defvar hlfir_String = AnyScalarCharacterEntity;
defvar hlfir_back = (ins Optional<AnyLogicalLike>:$back);

def hlfir_ConcatOp : hlfir_IntrinsicOp<"concat", "Joins strings; `length` is the sum of theirs.", "$strings `len` $length",
    (ins Variadic<hlfir_String>:$strings, AnyIntegerType:$length), AnyScalarCharacterExpr>;
def hlfir_CmpCharOp : hlfir_IntrinsicOp<"cmpchar", "Compares two strings.", "$predicate $lchr $rchr",
    (ins Arith_CmpIPredicateAttr:$predicate, hlfir_String:$lchr, hlfir_String:$rchr), I1>;
def hlfir_IndexOp : hlfir_IntrinsicOp<"index", "INDEX.", "$substr `in` $str (`back` $back^)?",
    !con((ins hlfir_String:$substr, hlfir_String:$str), hlfir_back), AnyIntegerType>;
def hlfir_CharExtremumOp : hlfir_IntrinsicOp<"char_extremum", "MIN or MAX of strings.", "$predicate `,` $strings",
    (ins hlfir_CharExtremumPredicateAttr:$predicate, Variadic<hlfir_String>:$strings), AnyScalarCharacterExpr>;

let hasVerifier = 0 in {
  def hlfir_CharTrimOp : hlfir_IntrinsicOp<"char_trim", "TRIM.", "$chr", (ins hlfir_String:$chr), AnyScalarCharacterExpr>;
  def hlfir_SetLengthOp : hlfir_IntrinsicOp<"set_length", "Cuts or pads a string.", "$string `len` $length",
      (ins hlfir_String:$string, AnyIntegerType:$length), AnyScalarCharacterExpr>;
}

//--- Reductions.

defvar hlfir_dim = (ins Optional<AnyIntegerType>:$dim);

foreach name = ["All", "Any", "Count"] in
  def hlfir_#name#Op : hlfir_IntrinsicOp<!tolower(name), !toupper(name) # ".", "$mask (`dim` $dim^)?",
                                         !con((ins AnyFortranLogicalArrayObject:$mask), hlfir_dim), AnyFortranValue>;

class hlfir_ReductionOp<string name, Type array, bit hasBack = 0>
    : hlfir_IntrinsicOp<!tolower(name), !toupper(name) # ".",
        "$array" # fir_Clauses<["dim", "mask"] # !if(hasBack, ["back"], []<string>)>.result,
        !con((ins array:$array), hlfir_dim, (ins Optional<AnyFortranLogicalOrI1ArrayObject>:$mask),
             !if(hasBack, hlfir_back, (ins)), fir_fastmath),
        AnyFortranValue, [AttrSizedOperandSegments, ArithFastMathInterface]>;

foreach name = ["Sum", "Product"] in
  def hlfir_#name#Op : hlfir_ReductionOp<name, AnyFortranNumericalArrayObject>;
foreach name = ["Min", "Max"] in {
  def hlfir_#name#valOp : hlfir_ReductionOp<name # "val", AnyFortranArrayObject>;
  def hlfir_#name#locOp : hlfir_ReductionOp<name # "loc", AnyFortranArrayObject, 1>;
}

//--- Products.

class hlfir_ProductOfTwo<string mnemonic, string doc, Type result>
    : hlfir_IntrinsicOp<mnemonic, doc, "$lhs $rhs",
        !con((ins AnyFortranNumericalOrLogicalArrayObject:$lhs, AnyFortranNumericalOrLogicalArrayObject:$rhs),
             fir_fastmath),
        result, [ArithFastMathInterface]>;
def hlfir_DotProductOp : hlfir_ProductOfTwo<"dot_product", "DOT_PRODUCT.", AnyFortranValue>;
def hlfir_MatmulOp : hlfir_ProductOfTwo<"matmul", "MATMUL.", hlfir_ExprType>;
def hlfir_MatmulTransposeOp : hlfir_ProductOfTwo<"matmul_transpose", "MATMUL(TRANSPOSE(lhs), rhs).", hlfir_ExprType>;

//--- Rearranging.

defvar hlfir_shifted = (ins AnyFortranArrayObject:$array, AnyFortranIntegerScalarOrArrayObject:$shift);

def hlfir_TransposeOp : hlfir_IntrinsicOp<"transpose", "TRANSPOSE.", "$array", (ins AnyFortranArrayObject:$array),
                                          hlfir_ExprType>;
def hlfir_CShiftOp : hlfir_IntrinsicOp<"cshift", "CSHIFT.", "$array $shift (`dim` $dim^)?", !con(hlfir_shifted, hlfir_dim),
                                       hlfir_ExprType>;
def hlfir_EOShiftOp : hlfir_IntrinsicOp<"eoshift", "EOSHIFT.", "$array $shift" # fir_Clauses<["boundary", "dim"]>.result,
    !con(hlfir_shifted, (ins Optional<AnyFortranEntity>:$boundary), hlfir_dim), hlfir_ExprType, [AttrSizedOperandSegments]>;
def hlfir_ReshapeOp : hlfir_IntrinsicOp<"reshape", "RESHAPE.", "$array $shape" # fir_Clauses<["pad", "order"]>.result,
    (ins AnyFortranArrayEntity:$array, AnyFortranNumericalArrayEntity:$shape, Optional<AnyFortranArrayEntity>:$pad,
         Optional<AnyFortranNumericalArrayEntity>:$order),
    hlfir_ExprType, [AttrSizedOperandSegments]>;

#endif // MLIRS_HLFIROPS_INTRINSICS_TD
