// The ops of the shape dialect. A `tensor<?xindex>` or an `index` may stand for a shape or a size that has no error.

#ifndef SHAPE_OPS
#define SHAPE_OPS

include "mlir/Dialect/Shape/IR/ShapeBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlirs/Traits.td"

defvar Shape_Extents = Shape_ShapeOrExtentTensorType;
defvar Shape_Extent = Shape_SizeOrIndexType;
defvar Shape_Shaped = AnyTypeOf<[AnyShaped, Shape_ValueShapeType]>;
defvar Shape_Infers = DeclareOpInterfaceMethods<InferTypeOpInterface>;

class Shape_Op<string mnemonic, list<Trait> traits = []> : Op<ShapeDialect, mnemonic, traits>;

// An op's summary, and its description: `text`, then `example`, which may use the values that `given` declares.
class Shape_Doc<string headline, string text, string example,
                string given = "// Given %s: !shape.shape, %n: !shape.size, %t: tensor<?x4xf32>\n"> {
  string summary = headline;
  string description = text # "\n\n```mlir\n" # given # example # "\n```\n";
}

class Shape_Formatted<string mnemonic, list<Trait> traits, dag inputs, dag outputs, string format>
    : Shape_Op<mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = format;
}

class Shape_Folds {
  bit hasFolder = 1;
}

class Shape_Simplifies {
  bit hasCanonicalizer = 1;
}

class Shape_Verified {
  bit hasVerifier = 1;
}

//--- Constants

def Shape_ConstShapeOp : Shape_Op<"const_shape", [ConstantLike, Pure, Shape_Infers]>, Shape_Folds,
    Shape_Doc<"A constant shape", "The sizes are in square brackets.", "%r = shape.const_shape [2, 3] : tensor<2xindex>"> {
  let arguments = (ins IndexElementsAttr:$shape);
  let results = (outs Shape_Extents:$result);
  let hasCustomAssemblyFormat = 1;
}

def Shape_ConstSizeOp : Shape_Formatted<"const_size",
    [ConstantLike, Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>],
    (ins IndexAttr:$value), (outs Shape_SizeType:$result), "$value attr-dict">, Shape_Folds,
    Shape_Doc<"A constant size", "It is never an error.", "%r = shape.const_size 4">;

def Shape_ConstWitnessOp : Shape_Formatted<"const_witness", [ConstantLike, Pure],
    (ins BoolAttr:$passing), (outs Shape_WitnessType:$result), "$passing attr-dict">, Shape_Folds,
    Shape_Doc<"A demand that is already decided", "True if it holds.", "%w = shape.const_witness true">;

//--- Arithmetic

class Shape_BinaryOp<string mnemonic, list<Trait> traits, Type type>
    : Shape_Formatted<mnemonic, traits # [Pure], (ins type:$lhs, type:$rhs), (outs type:$result),
                      "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)">, Shape_Folds;

class Shape_SizeOp<string mnemonic, string headline, string text, list<Trait> traits = [Commutative], Type type = Shape_Extent>
    : Shape_BinaryOp<mnemonic, traits # [Shape_Infers], type>,
      Shape_Doc<headline, text, "%r = shape." # mnemonic # " %n, %n : !shape.size, !shape.size -> !shape.size">;

def Shape_AddOp : Shape_SizeOp<"add", "Sum of sizes", "An error in either carries over.">, Shape_Verified;
def Shape_MulOp : Shape_SizeOp<"mul", "Product of sizes", "An error in either carries over.">, Shape_Verified;
def Shape_DivOp : Shape_SizeOp<"div", "Quotient of sizes", "It rounds down.", []>, Shape_Verified;
def Shape_MaxOp : Shape_SizeOp<"max", "The greater size", "Shapes go size by size.", [Commutative], Shape_ShapeOrSizeType>;
def Shape_MinOp : Shape_SizeOp<"min", "The lesser size", "Shapes go size by size.", [Commutative], Shape_ShapeOrSizeType>;

def Shape_ConcatOp : Shape_BinaryOp<"concat", [], Shape_Extents>,
    Shape_Doc<"Joins shapes", "The sizes of the first, then those of the second.",
              "%r = shape.concat %s, %s : !shape.shape, !shape.shape -> !shape.shape">;

def Shape_SplitAtOp : Shape_Op<"split_at", [Pure]>, Shape_Folds,
    Shape_Doc<"Cuts a shape in two", "A negative index counts from the end.",
              "%head, %tail = \"shape.split_at\"(%s, %n) : (!shape.shape, !shape.size) -> (!shape.shape, !shape.shape)"> {
  let arguments = (ins Shape_Extents:$operand, Shape_Extent:$index);
  let results = (outs Shape_Extents:$head, Shape_Extents:$tail);
}

def Shape_BroadcastOp : Shape_Formatted<"broadcast", [Commutative, Pure],
    (ins Variadic<Shape_Extents>:$shapes, OptionalAttr<StrAttr>:$error), (outs Shape_Extents:$result),
    "$shapes attr-dict `:` type($shapes) `->` type($result)">, Shape_Folds, Shape_Simplifies, Shape_Verified,
    Shape_Doc<"The shape that several stretch to", "They are aligned at their ends, and a size of 1 gives way to any other.",
              "%r = shape.broadcast %s, %s : !shape.shape, !shape.shape -> !shape.shape">;

def Shape_AnyOp : Shape_Formatted<"any", [Commutative, Pure], (ins Variadic<Shape_Extents>:$inputs),
    (outs Shape_Extents:$result), "$inputs attr-dict `:` type($inputs) `->` type($result)">, Shape_Folds,
    Shape_Doc<"One of several shapes that are taken to be equal", "Whichever is best known will do.",
              "%r = shape.any %s, %s : !shape.shape, !shape.shape -> !shape.shape">;

def Shape_MeetOp : Shape_Formatted<"meet", [Commutative, Shape_Infers],
    (ins Shape_AnyShapeOrSizeType:$arg0, Shape_AnyShapeOrSizeType:$arg1, OptionalAttr<StrAttr>:$error),
    (outs Shape_AnyShapeOrSizeType:$result),
    "$arg0 `,` $arg1 (`,` `error` `=` $error^)? attr-dict `:` type($arg0) `,` type($arg1) `->` type($result)">,
    Shape_Doc<"All that two shapes or sizes say together", "It is an error if they disagree.",
              "%r = shape.meet %s, %s, error = \"shapes differ\" : !shape.shape, !shape.shape -> !shape.shape">;

def Shape_ReduceOp : Shape_Op<"reduce", [SingleBlockImplicitTerminator<"YieldOp">]>, Shape_Verified,
    Shape_Doc<"Folds a region over the sizes of a shape", "The region receives the index, the size and the carried values.",
              "%r = shape.reduce(%s, %n) : !shape.shape -> !shape.size {\n"
              "^bb0(%at: index, %size: !shape.size, %sum: !shape.size):\n"
              "  %next = shape.add %sum, %size : !shape.size, !shape.size -> !shape.size\n"
              "  shape.yield %next : !shape.size\n}"> {
  let arguments = (ins Shape_Extents:$shape, Variadic<AnyType>:$initVals);
  let results = (outs Variadic<AnyType>:$result);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
}

class Shape_Terminator<string mnemonic, Trait parent> : Shape_Formatted<mnemonic, [parent, Pure, ReturnLike, Terminator],
    (ins Variadic<AnyType>:$operands), (outs), "attr-dict ($operands^ `:` type($operands))?">;

def Shape_YieldOp : Shape_Terminator<"yield", ParentOneOf<["ReduceOp", "FunctionLibraryOp"]>>, Shape_Verified {
  let summary = "Ends a round of `shape.reduce`";
  let description = Shape_ReduceOp.description;
}

//--- Questions

class Shape_CountOp<string mnemonic, string name, dag outputs, string headline>
    : Shape_Formatted<mnemonic, [Pure, Shape_Infers], (ins Shape_Extents:$shape), outputs,
                      "$shape attr-dict `:` type($shape) `->` type($" # name # ")">, Shape_Folds, Shape_Verified,
      Shape_Doc<headline, "An error in the shape carries over.", "%r = shape." # mnemonic # " %s : !shape.shape -> !shape.size">;

def Shape_RankOp : Shape_CountOp<"rank", "rank", (outs Shape_Extent:$rank), "How many sizes a shape has">;
def Shape_NumElementsOp : Shape_CountOp<"num_elements", "result", (outs Shape_Extent:$result), "The product of the sizes">;

def Shape_ShapeOfOp : Shape_Formatted<"shape_of", [Pure, Shape_Infers], (ins Shape_Shaped:$arg),
    (outs Shape_Extents:$result), "$arg attr-dict `:` type($arg) `->` type($result)">, Shape_Simplifies, Shape_Verified,
    Shape_Doc<"The shape of a value", "It may be unranked.", "%r = shape.shape_of %t : tensor<?x4xf32> -> tensor<2xindex>">;

def Shape_DimOp : Shape_Formatted<"dim", [Pure, Shape_Infers], (ins AnyShaped:$value, Shape_Extent:$index),
    (outs Shape_Extent:$extent), "$value `,` $index attr-dict `:` type($value) `,` type($index) `->` type($extent)">,
    Shape_Folds,
    Shape_Doc<"One size of a value", "Short for `shape_of` and `get_extent`.",
              "%r = shape.dim %t, %n : tensor<?x4xf32>, !shape.size -> !shape.size">;

def Shape_GetExtentOp : Shape_Formatted<"get_extent", [Pure, Shape_Infers], (ins Shape_Extents:$shape, Shape_Extent:$dim),
    (outs Shape_Extent:$extent), "$shape `,` $dim attr-dict `:` type($shape) `,` type($dim) `->` type($extent)">,
    Shape_Folds, Shape_Verified,
    Shape_Doc<"One size of a shape", "The first has the index 0.",
              "%r = shape.get_extent %s, %n : !shape.shape, !shape.size -> !shape.size">;

class Shape_TestOp<string mnemonic, list<Trait> traits, Type answer, string headline, string text>
    : Shape_Formatted<mnemonic, traits # [Commutative], (ins Variadic<Shape_Extents>:$shapes), (outs answer:$result),
                      "$shapes attr-dict `:` type($shapes)">, Shape_Folds,
      Shape_Doc<headline, text, "%r = shape." # mnemonic # " %s, %s : !shape.shape, !shape.shape">;

def Shape_ShapeEqOp : Shape_TestOp<"shape_eq", [Pure], I1, "Whether shapes are equal", "They have the same rank and sizes.">;
def Shape_IsBroadcastableOp : Shape_TestOp<"is_broadcastable", [], I1, "Whether shapes stretch to one",
    "True if `shape.broadcast` would give no error.">, Shape_Simplifies;

//--- Demands

def Shape_CstrEqOp : Shape_TestOp<"cstr_eq", [], Shape_WitnessType, "Demands that shapes are equal",
    "The witness holds if `shape.shape_eq` does.">;
def Shape_CstrBroadcastableOp : Shape_TestOp<"cstr_broadcastable", [], Shape_WitnessType,
    "Demands that shapes stretch to one", "The witness holds if `shape.is_broadcastable` does.">,
    Shape_Simplifies, Shape_Verified;

def Shape_CstrRequireOp : Shape_Formatted<"cstr_require", [], (ins I1:$pred, StrAttr:$msg),
    (outs Shape_WitnessType:$result), "$pred `,` $msg attr-dict">, Shape_Folds,
    Shape_Doc<"Demands any condition", "The message is for when it fails.",
              "%w = shape.cstr_require %ok, \"too large\"", "// Given %ok: i1\n">;

def Shape_AssumingAllOp : Shape_Formatted<"assuming_all", [Commutative, Pure], (ins Variadic<Shape_WitnessType>:$inputs),
    (outs Shape_WitnessType:$result), "$inputs attr-dict">, Shape_Folds, Shape_Simplifies, Shape_Verified,
    Shape_Doc<"One witness for several", "It holds if they all do.", "%all = shape.assuming_all %v, %w",
              "// Given %v: !shape.witness, %w: !shape.witness\n">;

def Shape_AssumingOp : Shape_Op<"assuming", [SingleBlockImplicitTerminator<"AssumingYieldOp">,
    DeclareOpInterfaceMethods<RegionBranchOpInterface>, RecursiveMemoryEffects]>, Shape_Simplifies,
    Shape_Doc<"Runs a region that relies on a demand", "Its ops may take it that the witness holds.",
              "%w = shape.cstr_eq %s, %s : !shape.shape, !shape.shape\n%r = shape.assuming %w -> (!shape.shape) {\n"
              "  shape.assuming_yield %s : !shape.shape\n}"> {
  let arguments = (ins Shape_WitnessType:$witness);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$doRegion);
  let hasCustomAssemblyFormat = 1;
}

def Shape_AssumingYieldOp : Shape_Terminator<"assuming_yield", HasParent<"AssumingOp">> {
  let summary = "Gives the results of `shape.assuming`";
  let description = Shape_AssumingOp.description;
}

//--- Conversions

def Shape_FromExtentsOp : Shape_Formatted<"from_extents", [Pure], (ins Variadic<Shape_Extent>:$extents),
    (outs Shape_ShapeType:$shape), "$extents attr-dict `:` type($extents)">, Shape_Folds,
    Shape_Doc<"A shape from its sizes", "There is one operand for each.", "%r = shape.from_extents %n, %n : !shape.size, !shape.size">;

def Shape_FromExtentTensorOp : Shape_Formatted<"from_extent_tensor", [Pure], (ins Shape_ExtentTensorType:$input),
    (outs Shape_ShapeType:$result), "$input attr-dict `:` type($input)">, Shape_Folds,
    Shape_Doc<"A shape from a tensor of sizes", "Its rank is the tensor's length.",
              "%r = shape.from_extent_tensor %e : tensor<2xindex>", "// Given %e: tensor<2xindex>\n">;

def Shape_ToExtentTensorOp : Shape_Formatted<"to_extent_tensor", [DeclareOpInterfaceMethods<CastOpInterface>, Pure],
    (ins Shape_Extents:$input), (outs IndexTensor:$result), "$input attr-dict `:` type($input) `->` type($result)">,
    Shape_Folds,
    Shape_Doc<"A shape as a tensor of sizes", "The shape must not be an error.",
              "%r = shape.to_extent_tensor %s : !shape.shape -> tensor<?xindex>">;

def Shape_IndexToSizeOp : Shape_Formatted<"index_to_size", [Pure], (ins Index:$arg), (outs Shape_SizeType:$result),
    "$arg attr-dict">, Shape_Folds,
    Shape_Doc<"An index as a size", "It must not be negative.", "%r = shape.index_to_size %i", "// Given %i: index\n">;

def Shape_SizeToIndexOp : Shape_Formatted<"size_to_index", [DeclareOpInterfaceMethods<CastOpInterface>, Pure],
    (ins Shape_Extent:$arg), (outs Index:$result), "$arg attr-dict `:` type($arg)">, Shape_Folds,
    Shape_Doc<"A size as an index", "The size must not be an error.", "%r = shape.size_to_index %n : !shape.size">;

def Shape_ValueAsShapeOp : Shape_Formatted<"value_as_shape", [Pure],
    (ins AnyTypeOf<[1DTensorOf<[AnyInteger, Index]>, Shape_ValueShapeType]>:$arg), (outs Shape_Extents:$result),
    "$arg attr-dict `:` type($arg) `->` type($result)">,
    Shape_Doc<"The shape that a list of integers spells", "The elements become the sizes.",
              "%r = shape.value_as_shape %list : tensor<2xi32> -> !shape.shape", "// Given %list: tensor<2xi32>\n">;

def Shape_WithOp : Shape_Formatted<"with_shape", [Pure], (ins Shape_Shaped:$operand, Shape_Extents:$shape),
    (outs Shape_ValueShapeType:$result), "operands attr-dict `:` type($operand) `,` type($shape)">,
    Shape_Doc<"Pairs a value with its shape", "`shape.shape_of` and `shape.value_of` take the pair apart.",
              "%pair = shape.with_shape %t, %s : tensor<?x4xf32>, !shape.shape\n%r = shape.value_of %pair : tensor<?x4xf32>">;

def Shape_ValueOfOp : Shape_Formatted<"value_of", [Pure], (ins Shape_ValueShapeType:$arg), (outs AnyShaped:$result),
    "$arg attr-dict `:` type($result)"> {
  let summary = "The value of a pair";
  let description = Shape_WithOp.description;
}

def Shape_DebugPrintOp : Shape_Op<"debug_print">,
    Shape_Doc<"Shows a shape or size", "It gives its operand back.",
              "%r = \"shape.debug_print\"(%s) : (!shape.shape) -> !shape.shape"> {
  let arguments = (ins Shape_ShapeOrSizeType:$input);
  let results = (outs Shape_ShapeOrSizeType:$output);
}

//--- Shape functions

class Shape_LibraryDoc<string headline, string text> : Shape_Doc<headline, text,
    "shape.function_library @library {\n  func @same(%a: !shape.value_shape) -> !shape.shape {\n"
    "    %s = shape_of %a : !shape.value_shape -> !shape.shape\n    return %s : !shape.shape\n  }\n"
    "} mapping {math.exp = @same}", "">;

def Shape_FunctionLibraryOp : Shape_Op<"function_library", [AffineScope, IsolatedFromAbove, NoRegionArguments, SymbolTable,
    Symbol, NoTerminator, OpAsmOpInterface, SingleBlock]>,
    Shape_LibraryDoc<"Functions that give the shapes of ops' results", "`mapping` names one for each kind of op."> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility, DictionaryAttr:$mapping);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  string defaultDialect = "shape";
}

def Shape_FuncOp : Shape_Op<"func", [AffineScope, AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove,
    OpAsmOpInterface, DeclarationWhenEmpty]>,
    Shape_LibraryDoc<"A function on shapes", "It is written as a `func.func` is."> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs,
                       OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  string defaultDialect = "shape";
}

def Shape_ReturnOp : Shape_Terminator<"return", HasParent<"FuncOp">>,
    Shape_LibraryDoc<"Leaves a shape function", "Its operands are the results.">;

#endif // SHAPE_OPS
