// The ops of the index dialect.

#ifndef INDEX_OPS
#define INDEX_OPS

include "mlir/Dialect/Index/IR/IndexEnums.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class IndexOp<string mnemonic, string doc, list<Trait> traits> : Op<IndexDialect, mnemonic, traits> {
  let summary = doc;
  let results = (outs Index:$result);
}

class IndexBinaryOp<string mnemonic, string doc, list<Trait> traits = [Pure]> : IndexOp<mnemonic, doc, traits> {
  let arguments = (ins Index:$lhs, Index:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
  let hasFolder = 1;
}

class IndexCommutativeOp<string mnemonic, string doc> : IndexBinaryOp<mnemonic, doc, [Commutative, Pure]> {
  let hasCanonicalizer = 1;
}

// Dividing by zero is undefined, so these must not run early.
class IndexDivisionOp<string mnemonic, string doc> : IndexBinaryOp<mnemonic, doc, [NoMemoryEffect]>;

def Index_AddOp : IndexCommutativeOp<"add", "The sum"> {
  let description = [{
    Adds two indices, wrapping around at the target's width.

    ```mlir
    // Given %i: index, %j: index
    %result = index.add %i, %j
    ```
  }];
}

def Index_SubOp : IndexBinaryOp<"sub", "The difference"> {
  let description = [{
    Takes `rhs` from `lhs`, wrapping around at the target's width.

    ```mlir
    // Given %i: index, %j: index
    %result = index.sub %i, %j
    ```
  }];
}

def Index_MulOp : IndexCommutativeOp<"mul", "The product"> {
  let description = [{
    Multiplies two indices, wrapping around at the target's width.

    ```mlir
    // Given %i: index, %j: index
    %result = index.mul %i, %j
    ```
  }];
}

def Index_DivSOp : IndexDivisionOp<"divs", "The signed quotient, rounded toward zero"> {
  let description = [{
    Divides as signed, so -7 by 2 is -3. A zero divisor or an overflow is undefined behaviour.

    ```mlir
    // Given %i: index, %j: index
    %result = index.divs %i, %j
    ```
  }];
}

def Index_DivUOp : IndexDivisionOp<"divu", "The unsigned quotient, rounded down"> {
  let description = [{
    Divides as unsigned. A zero divisor is undefined behaviour.

    ```mlir
    // Given %i: index, %j: index
    %result = index.divu %i, %j
    ```
  }];
}

def Index_CeilDivSOp : IndexDivisionOp<"ceildivs", "The signed quotient, rounded up"> {
  let description = [{
    Divides as signed and rounds up, so -7 by 2 is -3. A zero divisor or an overflow is undefined behaviour.

    ```mlir
    // Given %i: index, %j: index
    %result = index.ceildivs %i, %j
    ```
  }];
}

def Index_CeilDivUOp : IndexDivisionOp<"ceildivu", "The unsigned quotient, rounded up"> {
  let description = [{
    Divides as unsigned and rounds up, so 7 by 2 is 4. A zero divisor is undefined behaviour.

    ```mlir
    // Given %i: index, %j: index
    %result = index.ceildivu %i, %j
    ```
  }];
}

def Index_FloorDivSOp : IndexDivisionOp<"floordivs", "The signed quotient, rounded down"> {
  let description = [{
    Divides as signed and rounds down, so -7 by 2 is -4. A zero divisor or an overflow is undefined behaviour.

    ```mlir
    // Given %i: index, %j: index
    %result = index.floordivs %i, %j
    ```
  }];
}

def Index_RemSOp : IndexDivisionOp<"rems", "The signed remainder"> {
  let description = [{
    What `index.divs` leaves over; it has the sign of `lhs`. A zero divisor is undefined behaviour.

    ```mlir
    // Given %i: index, %j: index
    %result = index.rems %i, %j
    ```
  }];
}

def Index_RemUOp : IndexDivisionOp<"remu", "The unsigned remainder"> {
  let description = [{
    What `index.divu` leaves over. A zero divisor is undefined behaviour.

    ```mlir
    // Given %i: index, %j: index
    %result = index.remu %i, %j
    ```
  }];
}

def Index_MaxSOp : IndexCommutativeOp<"maxs", "The greater, read as signed"> {
  let description = [{
    Picks the greater index, counting those with the top bit set as negative.

    ```mlir
    // Given %i: index, %j: index
    %result = index.maxs %i, %j
    ```
  }];
}

def Index_MaxUOp : IndexCommutativeOp<"maxu", "The greater, read as unsigned"> {
  let description = [{
    Picks the greater index, counting those with the top bit set as large.

    ```mlir
    // Given %i: index, %j: index
    %result = index.maxu %i, %j
    ```
  }];
}

def Index_MinSOp : IndexCommutativeOp<"mins", "The lesser, read as signed"> {
  let description = [{
    Picks the lesser index, counting those with the top bit set as negative.

    ```mlir
    // Given %i: index, %j: index
    %result = index.mins %i, %j
    ```
  }];
}

def Index_MinUOp : IndexCommutativeOp<"minu", "The lesser, read as unsigned"> {
  let description = [{
    Picks the lesser index, counting those with the top bit set as large.

    ```mlir
    // Given %i: index, %j: index
    %result = index.minu %i, %j
    ```
  }];
}

def Index_ShlOp : IndexBinaryOp<"shl", "Shifts left"> {
  let description = [{
    Moves the bits of `lhs` up by `rhs` places. An amount of the target's width or more gives poison.

    ```mlir
    // Given %i: index, %j: index
    %result = index.shl %i, %j
    ```
  }];
}

def Index_ShrSOp : IndexBinaryOp<"shrs", "Shifts right, filling with the sign"> {
  let description = [{
    Moves the bits of `lhs` down by `rhs` places, repeating the sign bit. An amount of the target's width or more gives
    poison.

    ```mlir
    // Given %i: index, %j: index
    %result = index.shrs %i, %j
    ```
  }];
}

def Index_ShrUOp : IndexBinaryOp<"shru", "Shifts right, filling with zeros"> {
  let description = [{
    Moves the bits of `lhs` down by `rhs` places, filling with zeros. An amount of the target's width or more gives
    poison.

    ```mlir
    // Given %i: index, %j: index
    %result = index.shru %i, %j
    ```
  }];
}

def Index_AndOp : IndexCommutativeOp<"and", "The bits set in both"> {
  let description = [{
    Bitwise and of two indices.

    ```mlir
    // Given %i: index, %j: index
    %result = index.and %i, %j
    ```
  }];
}

def Index_OrOp : IndexCommutativeOp<"or", "The bits set in either"> {
  let description = [{
    Bitwise or of two indices.

    ```mlir
    // Given %i: index, %j: index
    %result = index.or %i, %j
    ```
  }];
}

def Index_XOrOp : IndexCommutativeOp<"xor", "The bits that differ"> {
  let description = [{
    Bitwise exclusive or of two indices.

    ```mlir
    // Given %i: index, %j: index
    %result = index.xor %i, %j
    ```
  }];
}

class IndexCastOp<string mnemonic, string filler>
    : IndexOp<mnemonic, "Converts to or from an integer, widening with " # filler, [Pure, CastOpInterface]> {
  let arguments = (ins AnyTypeOf<[AnyInteger, Index]>:$input);
  let results = (outs AnyTypeOf<[AnyInteger, Index]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
  let hasFolder = 1;
}

def Index_CastSOp : IndexCastOp<"casts", "the sign"> {
  let description = [{
    Converts between `index` and an integer type, keeping the signed value if it fits and the low bits if not.

    ```mlir
    // Given %a: i32
    %position = index.casts %a : i32 to index
    ```
  }];
}

def Index_CastUOp : IndexCastOp<"castu", "zeros"> {
  let description = [{
    Converts between `index` and an integer type, keeping the unsigned value if it fits and the low bits if not.

    ```mlir
    // Given %a: i32
    %position = index.castu %a : i32 to index
    ```
  }];
}

def Index_CmpOp : IndexOp<"cmp", "Compares two indices", [Pure]> {
  let description = [{
    Tests `eq`, `ne`, a signed order such as `slt` or an unsigned one such as `ult`. Constants fold only if the answer
    is the same at 32 and 64 bits.

    ```mlir
    // Given %i: index, %n: index
    %inside = index.cmp ult(%i, %n)
    ```
  }];
  let arguments = (ins IndexCmpPredicateAttr:$pred, Index:$lhs, Index:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "`` $pred `(` $lhs `,` $rhs `)` attr-dict";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Index_SizeOfOp : IndexOp<"sizeof", "The width of `index` in bits", [Pure]> {
  let description = [{
    Gives the number of bits in an `index`, which is not known until the target is.

    ```mlir
    %bits = index.sizeof
    ```
  }];
  let assemblyFormat = "attr-dict";
}

class IndexConstantOp<string mnemonic, string doc, Attr attr, Type type>
    : IndexOp<mnemonic, doc, [ConstantLike, Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins attr:$value);
  let results = (outs type:$result);
  let assemblyFormat = "attr-dict $value";
}

def Index_ConstantOp : IndexConstantOp<"constant", "A fixed index", IndexAttr, Index> {
  let description = [{
    Gives a constant index. It is held in 64 bits, of which a narrower target keeps the low ones.

    ```mlir
    %ten = index.constant 10
    ```
  }];
}

def Index_BoolConstantOp : IndexConstantOp<"bool.constant", "True or false", BoolAttr, I1> {
  let description = [{
    Gives a constant `i1`. It is what `index.cmp` folds to.

    ```mlir
    %yes = index.bool.constant true
    ```
  }];
}

#endif // INDEX_OPS
