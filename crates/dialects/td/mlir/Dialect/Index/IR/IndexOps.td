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

def Index_AddOp : IndexCommutativeOp<"add", "The sum">;
def Index_SubOp : IndexBinaryOp<"sub", "The difference">;
def Index_MulOp : IndexCommutativeOp<"mul", "The product">;
def Index_DivSOp : IndexDivisionOp<"divs", "The signed quotient, rounded toward zero">;
def Index_DivUOp : IndexDivisionOp<"divu", "The unsigned quotient, rounded down">;
def Index_CeilDivSOp : IndexDivisionOp<"ceildivs", "The signed quotient, rounded up">;
def Index_CeilDivUOp : IndexDivisionOp<"ceildivu", "The unsigned quotient, rounded up">;
def Index_FloorDivSOp : IndexDivisionOp<"floordivs", "The signed quotient, rounded down">;
def Index_RemSOp : IndexDivisionOp<"rems", "The signed remainder">;
def Index_RemUOp : IndexDivisionOp<"remu", "The unsigned remainder">;
def Index_MaxSOp : IndexCommutativeOp<"maxs", "The greater, read as signed">;
def Index_MaxUOp : IndexCommutativeOp<"maxu", "The greater, read as unsigned">;
def Index_MinSOp : IndexCommutativeOp<"mins", "The lesser, read as signed">;
def Index_MinUOp : IndexCommutativeOp<"minu", "The lesser, read as unsigned">;
def Index_ShlOp : IndexBinaryOp<"shl", "Shifts left">;
def Index_ShrSOp : IndexBinaryOp<"shrs", "Shifts right, filling with the sign">;
def Index_ShrUOp : IndexBinaryOp<"shru", "Shifts right, filling with zeros">;
def Index_AndOp : IndexCommutativeOp<"and", "The bits set in both">;
def Index_OrOp : IndexCommutativeOp<"or", "The bits set in either">;
def Index_XOrOp : IndexCommutativeOp<"xor", "The bits that differ">;

class IndexCastOp<string mnemonic, string filler>
    : IndexOp<mnemonic, "Converts to or from an integer, widening with " # filler, [Pure, CastOpInterface]> {
  let arguments = (ins AnyTypeOf<[AnyInteger, Index]>:$input);
  let results = (outs AnyTypeOf<[AnyInteger, Index]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
  let hasFolder = 1;
}
def Index_CastSOp : IndexCastOp<"casts", "the sign">;
def Index_CastUOp : IndexCastOp<"castu", "zeros">;

def Index_CmpOp : IndexOp<"cmp", "Compares two indices", [Pure]> {
  let arguments = (ins IndexCmpPredicateAttr:$pred, Index:$lhs, Index:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "`` $pred `(` $lhs `,` $rhs `)` attr-dict";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Index_SizeOfOp : IndexOp<"sizeof", "The width of `index` in bits", [Pure]> {
  let assemblyFormat = "attr-dict";
}

class IndexConstantOp<string mnemonic, string doc, Attr attr, Type type>
    : IndexOp<mnemonic, doc, [ConstantLike, Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins attr:$value);
  let results = (outs type:$result);
  let assemblyFormat = "attr-dict $value";
}
def Index_ConstantOp : IndexConstantOp<"constant", "A fixed index", IndexAttr, Index>;
def Index_BoolConstantOp : IndexConstantOp<"bool.constant", "True or false", BoolAttr, I1>;

#endif // INDEX_OPS
