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
    (ins Variadic<hlfir_String>:$strings, AnyIntegerType:$length), AnyScalarCharacterExpr> {
  let description = [{
    Fortran's `//` on two or more scalar strings of one kind.

    ```mlir
    // Given %first: !fir.ref<!fir.char<1,5>>, %second: !fir.ref<!fir.char<1,5>>, %n: index
    %joined = hlfir.concat %first, %second len %n
        : (!fir.ref<!fir.char<1,5>>, !fir.ref<!fir.char<1,5>>, index) -> !hlfir.expr<!fir.char<1,10>>
    ```
  }];
}

def hlfir_CmpCharOp : hlfir_IntrinsicOp<"cmpchar", "Compares two strings.", "$predicate $lchr $rchr",
    (ins Arith_CmpIPredicateAttr:$predicate, hlfir_String:$lchr, hlfir_String:$rchr), I1> {
  let description = [{
    Compares strings of one kind as if the shorter were padded with blanks. The predicate is `eq`, `ne` or a signed
    order such as `slt`.

    ```mlir
    // Given %first: !fir.ref<!fir.char<1,5>>, %second: !fir.ref<!fir.char<1,5>>
    %before = hlfir.cmpchar slt %first %second : (!fir.ref<!fir.char<1,5>>, !fir.ref<!fir.char<1,5>>) -> i1
    ```
  }];
}

def hlfir_IndexOp : hlfir_IntrinsicOp<"index", "INDEX.", "$substr `in` $str (`back` $back^)?",
    !con((ins hlfir_String:$substr, hlfir_String:$str), hlfir_back), AnyIntegerType> {
  let description = [{
    The position, from 1, at which `substr` first occurs in `str`, or 0 if it does not. If `back` is true, it finds the
    last.

    ```mlir
    // Given %first: !fir.ref<!fir.char<1,5>>, %text: !hlfir.expr<!fir.char<1,?>>
    %position = hlfir.index %first in %text : (!fir.ref<!fir.char<1,5>>, !hlfir.expr<!fir.char<1,?>>) -> i32
    ```
  }];
}

def hlfir_CharExtremumOp : hlfir_IntrinsicOp<"char_extremum", "MIN or MAX of strings.", "$predicate `,` $strings",
    (ins hlfir_CharExtremumPredicateAttr:$predicate, Variadic<hlfir_String>:$strings), AnyScalarCharacterExpr> {
  let description = [{
    The least or the greatest of two or more strings, padded with blanks to the length of the longest.

    ```mlir
    // Given %first: !fir.ref<!fir.char<1,5>>, %second: !fir.ref<!fir.char<1,5>>
    %last = hlfir.char_extremum max, %first, %second
        : (!fir.ref<!fir.char<1,5>>, !fir.ref<!fir.char<1,5>>) -> !hlfir.expr<!fir.char<1,5>>
    ```
  }];
}

let hasVerifier = 0 in {
  def hlfir_CharTrimOp
      : hlfir_IntrinsicOp<"char_trim", "TRIM.", "$chr", (ins hlfir_String:$chr), AnyScalarCharacterExpr> {
    let description = [{
      A string without its trailing blanks.

      ```mlir
      // Given %first: !fir.ref<!fir.char<1,5>>
      %trimmed = hlfir.char_trim %first : (!fir.ref<!fir.char<1,5>>) -> !hlfir.expr<!fir.char<1,?>>
      ```
    }];
  }

  def hlfir_SetLengthOp : hlfir_IntrinsicOp<"set_length", "Cuts or pads a string.", "$string `len` $length",
      (ins hlfir_String:$string, AnyIntegerType:$length), AnyScalarCharacterExpr> {
    let description = [{
      Gives a string of exactly `length` characters, by dropping the end or adding blanks.

      ```mlir
      // Given %first: !fir.ref<!fir.char<1,5>>, %n: index
      %fitted = hlfir.set_length %first len %n : (!fir.ref<!fir.char<1,5>>, index) -> !hlfir.expr<!fir.char<1,?>>
      ```
    }];
  }
}

//--- Reductions.

defvar hlfir_dim = (ins Optional<AnyIntegerType>:$dim);

def hlfir_AllOp : hlfir_IntrinsicOp<"all", "ALL.", "$mask (`dim` $dim^)?",
    !con((ins AnyFortranLogicalArrayObject:$mask), hlfir_dim), AnyFortranValue> {
  let description = [{
    Whether every element of a LOGICAL array is true, as it is for an empty one. With `dim`, it works along that one
    dimension, counted from 1.

    ```mlir
    // Given %mask: !fir.ref<!fir.array<8x!fir.logical<4>>>
    %answer = hlfir.all %mask : (!fir.ref<!fir.array<8x!fir.logical<4>>>) -> !fir.logical<4>
    ```
  }];
}

def hlfir_AnyOp : hlfir_IntrinsicOp<"any", "ANY.", "$mask (`dim` $dim^)?",
    !con((ins AnyFortranLogicalArrayObject:$mask), hlfir_dim), AnyFortranValue> {
  let description = [{
    Whether some element of a LOGICAL array is true, which none of an empty one is. With `dim`, it works along that one
    dimension, counted from 1.

    ```mlir
    // Given %mask: !fir.ref<!fir.array<8x!fir.logical<4>>>
    %answer = hlfir.any %mask : (!fir.ref<!fir.array<8x!fir.logical<4>>>) -> !fir.logical<4>
    ```
  }];
}

def hlfir_CountOp : hlfir_IntrinsicOp<"count", "COUNT.", "$mask (`dim` $dim^)?",
    !con((ins AnyFortranLogicalArrayObject:$mask), hlfir_dim), AnyFortranValue> {
  let description = [{
    How many elements of a LOGICAL array are true. With `dim`, it works along that one dimension, counted from 1.

    ```mlir
    // Given %mask: !fir.ref<!fir.array<8x!fir.logical<4>>>
    %number = hlfir.count %mask : (!fir.ref<!fir.array<8x!fir.logical<4>>>) -> i32
    ```
  }];
}

class hlfir_ReductionOp<string name, Type array, bit hasBack = 0>
    : hlfir_IntrinsicOp<!tolower(name), !toupper(name) # ".",
        "$array" # fir_Clauses<["dim", "mask"] # !if(hasBack, ["back"], []<string>)>.result,
        !con((ins array:$array), hlfir_dim, (ins Optional<AnyFortranLogicalOrI1ArrayObject>:$mask),
             !if(hasBack, hlfir_back, (ins)), fir_fastmath),
        AnyFortranValue, [AttrSizedOperandSegments, ArithFastMathInterface]>;

def hlfir_SumOp : hlfir_ReductionOp<"Sum", AnyFortranNumericalArrayObject> {
  let description = [{
    Adds the elements, or those that `mask` selects; none give 0. With `dim`, it works along that one dimension, counted
    from 1.

    ```mlir
    // Given %expr: !hlfir.expr<8xf32>
    %result = hlfir.sum %expr : (!hlfir.expr<8xf32>) -> f32
    ```
  }];
}

def hlfir_ProductOp : hlfir_ReductionOp<"Product", AnyFortranNumericalArrayObject> {
  let description = [{
    Multiplies the elements, or those that `mask` selects; none give 1. With `dim`, it works along that one dimension,
    counted from 1.

    ```mlir
    // Given %expr: !hlfir.expr<8xf32>
    %result = hlfir.product %expr : (!hlfir.expr<8xf32>) -> f32
    ```
  }];
}

def hlfir_MinvalOp : hlfir_ReductionOp<"Minval", AnyFortranArrayObject> {
  let description = [{
    The least of the elements, or of those that `mask` selects; none give the type's largest number. With `dim`, it
    works along that one dimension, counted from 1.

    ```mlir
    // Given %expr: !hlfir.expr<8xf32>
    %result = hlfir.minval %expr : (!hlfir.expr<8xf32>) -> f32
    ```
  }];
}

def hlfir_MinlocOp : hlfir_ReductionOp<"Minloc", AnyFortranArrayObject, 1> {
  let description = [{
    The one-based subscripts of the least element that `mask` selects, or zeros if there is none. Of equals it takes the
    first, or with `back` the last. With `dim`, it works along that one dimension, counted from 1.

    ```mlir
    // Given %expr: !hlfir.expr<8xf32>
    %position = hlfir.minloc %expr : (!hlfir.expr<8xf32>) -> !hlfir.expr<1xi32>
    ```
  }];
}

def hlfir_MaxvalOp : hlfir_ReductionOp<"Maxval", AnyFortranArrayObject> {
  let description = [{
    The greatest of the elements, or of those that `mask` selects; none give the type's most negative number. With
    `dim`, it works along that one dimension, counted from 1.

    ```mlir
    // Given %expr: !hlfir.expr<8xf32>
    %result = hlfir.maxval %expr : (!hlfir.expr<8xf32>) -> f32
    ```
  }];
}

def hlfir_MaxlocOp : hlfir_ReductionOp<"Maxloc", AnyFortranArrayObject, 1> {
  let description = [{
    The one-based subscripts of the greatest element that `mask` selects, or zeros if there is none. Of equals it takes
    the first, or with `back` the last. With `dim`, it works along that one dimension, counted from 1.

    ```mlir
    // Given %expr: !hlfir.expr<8xf32>
    %position = hlfir.maxloc %expr : (!hlfir.expr<8xf32>) -> !hlfir.expr<1xi32>
    ```
  }];
}

//--- Products.

class hlfir_ProductOfTwo<string mnemonic, string doc, Type result>
    : hlfir_IntrinsicOp<mnemonic, doc, "$lhs $rhs",
        !con((ins AnyFortranNumericalOrLogicalArrayObject:$lhs, AnyFortranNumericalOrLogicalArrayObject:$rhs),
             fir_fastmath),
        result, [ArithFastMathInterface]>;
def hlfir_DotProductOp : hlfir_ProductOfTwo<"dot_product", "DOT_PRODUCT.", AnyFortranValue> {
  let description = [{
    The sum of the products of two equally long vectors; a COMPLEX `lhs` is conjugated first. For LOGICALs, whether both
    are true anywhere.

    ```mlir
    // Given %expr: !hlfir.expr<8xf32>
    %dot = hlfir.dot_product %expr %expr : (!hlfir.expr<8xf32>, !hlfir.expr<8xf32>) -> f32
    ```
  }];
}

def hlfir_MatmulOp : hlfir_ProductOfTwo<"matmul", "MATMUL.", hlfir_ExprType> {
  let description = [{
    The matrix product. One operand may be a vector, and the last extent of `lhs` must equal the first of `rhs`.

    ```mlir
    // Given %matrix: !hlfir.expr<4x4xf32>
    %product = hlfir.matmul %matrix %matrix
        : (!hlfir.expr<4x4xf32>, !hlfir.expr<4x4xf32>) -> !hlfir.expr<4x4xf32>
    ```
  }];
}

def hlfir_MatmulTransposeOp : hlfir_ProductOfTwo<"matmul_transpose", "MATMUL(TRANSPOSE(lhs), rhs).", hlfir_ExprType> {
  let description = [{
    The matrix product with `lhs` read transposed, which saves building the transpose. `lhs` must have rank 2.

    ```mlir
    // Given %matrix: !hlfir.expr<4x4xf32>
    %product = hlfir.matmul_transpose %matrix %matrix
        : (!hlfir.expr<4x4xf32>, !hlfir.expr<4x4xf32>) -> !hlfir.expr<4x4xf32>
    ```
  }];
}

//--- Rearranging.

defvar hlfir_shifted = (ins AnyFortranArrayObject:$array, AnyFortranIntegerScalarOrArrayObject:$shift);

def hlfir_TransposeOp : hlfir_IntrinsicOp<"transpose", "TRANSPOSE.", "$array", (ins AnyFortranArrayObject:$array),
                                          hlfir_ExprType> {
  let description = [{
    Swaps the rows and columns of an array of rank 2.

    ```mlir
    // Given %matrix: !hlfir.expr<4x4xf32>
    %flipped = hlfir.transpose %matrix : (!hlfir.expr<4x4xf32>) -> !hlfir.expr<4x4xf32>
    ```
  }];
}

def hlfir_CShiftOp : hlfir_IntrinsicOp<"cshift", "CSHIFT.", "$array $shift (`dim` $dim^)?", !con(hlfir_shifted, hlfir_dim),
                                       hlfir_ExprType> {
  let description = [{
    Rotates the elements along `dim`, which is 1 by default. A positive shift moves them toward lower subscripts, and
    those that fall off come in at the other end.

    ```mlir
    // Given %expr: !hlfir.expr<8xf32>, %a: i32
    %shifted = hlfir.cshift %expr %a : (!hlfir.expr<8xf32>, i32) -> !hlfir.expr<8xf32>
    ```
  }];
}

def hlfir_EOShiftOp : hlfir_IntrinsicOp<"eoshift", "EOSHIFT.", "$array $shift" # fir_Clauses<["boundary", "dim"]>.result,
    !con(hlfir_shifted, (ins Optional<AnyFortranEntity>:$boundary), hlfir_dim), hlfir_ExprType,
    [AttrSizedOperandSegments]> {
  let description = [{
    Shifts the elements along `dim`, which is 1 by default; a positive shift moves them toward lower subscripts. The
    places left open take `boundary`, or else zero, false or blanks.

    ```mlir
    // Given %expr: !hlfir.expr<8xf32>, %a: i32
    %shifted = hlfir.eoshift %expr %a : (!hlfir.expr<8xf32>, i32) -> !hlfir.expr<8xf32>
    ```
  }];
}

def hlfir_ReshapeOp : hlfir_IntrinsicOp<"reshape", "RESHAPE.", "$array $shape" # fir_Clauses<["pad", "order"]>.result,
    (ins AnyFortranArrayEntity:$array, AnyFortranNumericalArrayEntity:$shape, Optional<AnyFortranArrayEntity>:$pad,
         Optional<AnyFortranNumericalArrayEntity>:$order),
    hlfir_ExprType, [AttrSizedOperandSegments]> {
  let description = [{
    Fills an array of the extents in `shape` with the elements in order, then with those of `pad` as often as needed.
    `order` permutes the dimensions in which it is filled.

    ```mlir
    // Given %expr: !hlfir.expr<8xf32>, %extents: !hlfir.expr<2xi32>
    %table = hlfir.reshape %expr %extents : (!hlfir.expr<8xf32>, !hlfir.expr<2xi32>) -> !hlfir.expr<?x?xf32>
    ```
  }];
}

#endif // MLIRS_HLFIROPS_INTRINSICS_TD
