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

def fir_UndefOp : fir_FillerOp<"undefined", "An unspecified value.", AnyType> {
  let description = [{
    Gives a value of any type whose bits are not known. It is the usual start for filling an aggregate.

    ```mlir
    %empty = fir.undefined tuple<i32, f32>
    ```
  }];
}

def fir_ZeroOp : fir_FillerOp<"zero_bits", "The value whose bits are all zero.", AnyType> {
  let description = [{
    Gives zero of any type: a null address, or an aggregate that is zero throughout.

    ```mlir
    %null = fir.zero_bits !fir.ptr<f32>
    ```
  }];
}

def fir_AbsentOp
    : fir_FillerOp<"absent", "What is passed for an OPTIONAL argument that is left out.", AnyRefOrBoxLike> {
  let description = [{
    Gives an address or descriptor for which `fir.is_present` is false. It must not be read through.

    ```mlir
    %missing = fir.absent !fir.ref<f32>
    ```
  }];
}

def fir_AddrOfOp : fir_ValueOp<"address_of", "The address of a global or a procedure."> {
  let description = [{
    Makes a value of a symbol: a reference for a `fir.global`, and a function value for a procedure.

    ```mlir
    fir.global @count : i32
    %count = fir.address_of(@count) : !fir.ref<i32>
    ```
  }];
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
    let description = [{
      Gives a string as a value, not an address. The attribute `size` is its length, and `value` (a string) or `xlist`
      (integers) its content.

      ```mlir
      %greeting = fir.string_lit "hello"(5) : !fir.char<1,5>
      ```
    }];
    let results = (outs fir_CharacterType);
  }

  def fir_TypeDescOp : fir_ValueOp<"type_desc", "The run-time description of a type."> {
    let description = [{
      Gives the address of the table by which the runtime knows a type.

      ```mlir
      %type = fir.type_desc !fir.type<point{x:f32}>
      ```
    }];
    let arguments = (ins FortranTypeAttr:$in_type);
    let results = (outs fir_Type:$res);
  }
}

//--- Aggregates.

def fir_ExtractValueOp : fir_ValueOp<"extract_value", "A part of an aggregate.">, fir_Signed<"$adt `,` $coor"> {
  let description = [{
    Reads a part of a tuple, derived type, array or complex value, by a path of constants that count from zero.

    ```mlir
    // Given %pair: tuple<i32, f32>
    %second = fir.extract_value %pair, [1 : index] : (tuple<i32, f32>) -> f32
    ```
  }];
  let arguments = (ins AnyCompositeLike:$adt, ArrayAttr:$coor);
  let results = (outs fir_Type:$res);
}

def fir_InsertValueOp : fir_ValueOp<"insert_value", "An aggregate with one part replaced.">,
                        fir_Signed<"$adt `,` $val `,` $coor"> {
  let description = [{
    Gives a copy of an aggregate value with `val` at a path of constants that count from zero.

    ```mlir
    // Given %pair: tuple<i32, f32>, %x: f32
    %changed = fir.insert_value %pair, %x, [1 : index] : (tuple<i32, f32>, f32) -> tuple<i32, f32>
    ```
  }];
  let arguments = (ins AnyCompositeLike:$adt, AnyType:$val, ArrayAttr:$coor);
  let results = (outs AnyCompositeLike);
}

def fir_InsertOnRangeOp : fir_ValueOp<"insert_on_range", "An array with a run of elements set to one value.">,
                          fir_Signed<"$seq `,` $val custom<CustomRangeSubscript>($coor)"> {
  let description = [{
    Fills an array value from one position to another, both included, in Fortran's element order. Positions count from
    zero, and the shape must be constant.

    ```mlir
    // Given %values: !fir.array<8xf32>, %x: f32
    %filled = fir.insert_on_range %values, %x from (2) to (5) : (!fir.array<8xf32>, f32) -> !fir.array<8xf32>
    ```
  }];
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
                               [NoMemoryEffect, ViewLikeOpInterface, fir_View]> {
  let description = [{
    Converts between integers, floats and LOGICALs by value, as Fortran does, or between kinds of address without
    changing it. Pairs of types that have no such meaning are refused.

    ```mlir
    // Given %a: i32
    %real = fir.convert %a : (i32) -> f32
    ```
  }];
}

def fir_VolatileCastOp : fir_CastOp<"volatile_cast", "Adds or removes `volatile`.", AnyRefOrBox, [Pure]> {
  let description = [{
    Gives the same reference or descriptor, in a type that may differ only in being volatile.

    ```mlir
    // Given %cell: !fir.ref<f32>
    %watched = fir.volatile_cast %cell : (!fir.ref<f32>) -> !fir.ref<f32, volatile>
    ```
  }];
}

def fir_NoReassocOp : fir_ValueOp<"no_reassoc", "Parentheses that must be honoured.", [SameOperandsAndResultType]> {
  let description = [{
    Gives its operand, and keeps the arithmetic that made it from being regrouped with the arithmetic that uses it.

    ```mlir
    // Given %x: f32, %y: f32
    %sum = arith.addf %x, %y : f32
    %grouped = fir.no_reassoc %sum : f32
    ```
  }];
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

def fir_NegcOp : fir_ComplexOp<"negc", "Complex negation.", [], (ins AnyFirComplex:$operand)> {
  let description = [{
    Flips the sign of both parts of a COMPLEX number.

    ```mlir
    // Given %u: complex<f32>
    %negated = fir.negc %u : complex<f32>
    ```
  }];
}

def fir_AddcOp : fir_ComplexOp<"addc", "Complex addition.", [Commutative, ArithFastMathInterface]> {
  let description = [{
    Adds two COMPLEX numbers of one kind, part by part.

    ```mlir
    // Given %u: complex<f32>, %v: complex<f32>
    %result = fir.addc %u, %v : complex<f32>
    ```
  }];
}

def fir_SubcOp : fir_ComplexOp<"subc", "Complex subtraction.", [ArithFastMathInterface]> {
  let description = [{
    Takes the second COMPLEX number from the first, part by part.

    ```mlir
    // Given %u: complex<f32>, %v: complex<f32>
    %result = fir.subc %u, %v : complex<f32>
    ```
  }];
}

def fir_MulcOp : fir_ComplexOp<"mulc", "Complex multiplication.", [Commutative, ArithFastMathInterface]> {
  let description = [{
    Turns a + bi and c + di into (ac - bd) + (ad + bc)i.

    ```mlir
    // Given %u: complex<f32>, %v: complex<f32>
    %result = fir.mulc %u, %v : complex<f32>
    ```
  }];
}

def fir_DivcOp : fir_ComplexOp<"divc", "Complex division.", [ArithFastMathInterface]> {
  let description = [{
    Divides the first COMPLEX number by the second, which has the same kind.

    ```mlir
    // Given %u: complex<f32>, %v: complex<f32>
    %result = fir.divc %u, %v : complex<f32>
    ```
  }];
}

def fir_CmpcOp : fir_ValueOp<"cmpc", "Complex comparison. The attribute `predicate` is as in `arith.cmpf`.",
                             [SameTypeOperands, SameOperandsAndResultShape, ArithFastMathInterface]> {
  let description = [{
    Compares both parts: `oeq` is Fortran's `==`, and `une` its `/=`. Complex numbers have no order.

    ```mlir
    // Given %u: complex<f32>, %v: complex<f32>
    %equal = fir.cmpc "oeq", %u, %v : complex<f32>
    ```
  }];
  let arguments = fir_complexPair;
  let results = (outs AnyLogicalLike);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif // MLIRS_FIROPS_VALUES_TD
