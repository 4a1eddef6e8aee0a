// The ops of the tensor dialect.

#ifndef TENSOR_OPS
#define TENSOR_OPS

include "mlir/Dialect/Tensor/IR/TensorBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/TilingInterface.td"
include "mlir/Interfaces/ViewLikeInterface.td"

class Tensor_Op<string mnemonic, list<Trait> traits = []> : Op<Tensor_Dialect, mnemonic, traits>;

def Tensor_NamesResult : DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;

// A pure op whose result has a name in printed text.
class Tensor_ValueOp<string mnemonic, string doc, list<Trait> traits = []>
    : Tensor_Op<mnemonic, [Tensor_NamesResult, Pure] # traits> {
  let summary = doc;
}

class Tensor_IsElement<string part, string whole, string phrase>
    : TypesMatchWith<phrase, whole, part, "::llvm::cast<TensorType>($_self).getElementType()">;

// A list of numbers and operands. The static list holds a marker wherever an operand gives the number.
class Tensor_List<string name> { string format = " custom<DynamicIndexList>($" # name # ", $static_" # name # ") "; }

defvar Tensor_Reifies = ReifyRankedShapedTypeOpInterface;
defvar Tensor_EndsWithYield = SingleBlockImplicitTerminator<"mlir::tensor::YieldOp">;

//--- Making a tensor.

def Tensor_EmptyOp : Tensor_Op<"empty", [Pure, Tensor_Reifies]> {
  let summary = "A tensor with a shape but no contents";
  let description = [{
    Takes an operand for each `?` in the shape. Its elements are unspecified, so it serves as the destination of an op
    that overwrites them.

    ```mlir
    // Given %n: index
    %rows = tensor.empty(%n) : tensor<?x8xf32>
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Tensor_SplatOp : Tensor_ValueOp<"splat", "A tensor whose elements are all one value",
    [Tensor_Reifies, Tensor_IsElement<"input", "aggregate", "operand type matches element type of result">]> {
  let description = [{
    Takes the value, then in brackets an operand for each `?` in the shape.

    ```mlir
    // Given %x: f32, %n: index
    %filled = tensor.splat %x[%n] : tensor<?x4xf32>
    ```
  }];
  let arguments = (ins AnyType:$input, Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$aggregate);
  let assemblyFormat = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Tensor_FromElementsOp : Tensor_ValueOp<"from_elements", "A tensor of the given elements",
    [TypesMatchWith<"operand types match result element type", "result", "elements",
                    "SmallVector<Type>(::llvm::cast<RankedTensorType>($_self).getNumElements(), "
                    # "::llvm::cast<RankedTensorType>($_self).getElementType())">]> {
  let description = [{
    Takes an operand for each element of a static shape, row by row.

    ```mlir
    // Given %x: f32, %y: f32
    %matrix = tensor.from_elements %x, %y, %y, %x : tensor<2x2xf32>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyStaticShapeTensor:$result);
  let assemblyFormat = "$elements attr-dict `:` type($result)";
  let hasFolder = 1;
}

def Tensor_GenerateOp
    : Tensor_Op<"generate", [Tensor_NamesResult, RecursiveMemoryEffects, Tensor_Reifies, Tensor_EndsWithYield]> {
  let summary = "A tensor whose region computes each element";
  let description = [{
    Takes an operand for each `?` in the shape. The region gets the indices of an element and yields its value. The
    elements are computed in no fixed order.

    ```mlir
    // Given %n: index
    %sums = tensor.generate %n {
    ^bb0(%row: index, %column: index):
      %sum = arith.addi %row, %column : index
      tensor.yield %sum : index
    } : tensor<?x4xindex>
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamicExtents);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$dynamicExtents $body attr-dict `:` type($result)";
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let hasCanonicalizer = 1;
}

def Tensor_PadOp : Tensor_ValueOp<"pad", "A tensor with more elements around it",
    [AttrSizedOperandSegments, Tensor_Reifies, Tensor_EndsWithYield]> {
  let description = [{
    Adds `low` elements before and `high` after the source, in each dimension. The region gets the indices of a new
    element and yields its value. With `nofold` the op stays even where it adds nothing, which forces a copy.

    ```mlir
    // Given %image: tensor<4x4xf32>, %zero: f32
    %framed = tensor.pad %image low[1, 1] high[1, 2] {
    ^bb0(%row: index, %column: index):
      tensor.yield %zero : f32
    } : tensor<4x4xf32> to tensor<6x7xf32>
    ```
  }];
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$low, Variadic<Index>:$high,
                       DenseI64ArrayAttr:$static_low, DenseI64ArrayAttr:$static_high, UnitAttr:$nofold);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$source (`nofold` $nofold^)? `low` ``" # Tensor_List<"low">.format # "`high` ``"
      # Tensor_List<"high">.format # "$region attr-dict `:` type($source) `to` type($result)";
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_YieldOp : Tensor_Op<"yield",
    [Pure, ReturnLike, Terminator, ParentOneOf<["::mlir::tensor::GenerateOp", "::mlir::tensor::PadOp"]>]> {
  let summary = "Gives `generate` or `pad` an element";
  let description = [{
    Ends the region of `tensor.generate` or `tensor.pad` with a value of the element type.

    ```mlir
    %counting = tensor.generate {
    ^bb0(%at: index):
      tensor.yield %at : index
    } : tensor<8xindex>
    ```
  }];
  let arguments = (ins AnyType:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def Tensor_ConcatOp : Tensor_ValueOp<"concat", "Tensors joined along one dimension", [Tensor_Reifies]> {
  let description = [{
    Lays the inputs one after another along `dim`. They have one rank and element type, and agree in every other size.

    ```mlir
    // Given %top: tensor<2x8xf32>, %bottom: tensor<3x8xf32>
    %both = tensor.concat dim(0) %top, %bottom : (tensor<2x8xf32>, tensor<3x8xf32>) -> tensor<5x8xf32>
    ```
  }];
  let arguments = (ins I64Attr:$dim, Variadic<AnyRankedTensor>:$inputs);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

//--- Questions about a tensor.

def Tensor_RankOp : Tensor_ValueOp<"rank", "How many dimensions a tensor has"> {
  let description = [{
    Counts the dimensions. For a ranked type it folds to a constant.

    ```mlir
    // Given %unranked: tensor<*xf32>
    %rank = tensor.rank %unranked : tensor<*xf32>
    ```
  }];
  let arguments = (ins AnyTensor:$tensor);
  let results = (outs Index);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
  let hasFolder = 1;
}

def Tensor_DimOp
    : Tensor_Op<"dim", [Tensor_NamesResult, ConditionallySpeculatable, NoMemoryEffect, ShapedDimOpInterface]> {
  let summary = "The size of one dimension";
  let description = [{
    Gives the size of the dimension that `index` numbers, from zero. A number that is not below the rank is undefined
    behaviour.

    ```mlir
    // Given %rows: tensor<?x8xf32>, %i: index
    %size = tensor.dim %rows, %i : tensor<?x8xf32>
    ```
  }];
  let arguments = (ins AnyNon0RankedOrUnrankedTensor:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

//--- Elements.

def Tensor_ExtractOp : Tensor_ValueOp<"extract", "Reads one element",
    [Tensor_IsElement<"result", "tensor", "result type matches element type of tensor">]> {
  let description = [{
    Takes an index for each dimension, which must be in bounds.

    ```mlir
    // Given %grid: tensor<4x8xf32>, %i: index, %j: index
    %element = tensor.extract %grid[%i, %j] : tensor<4x8xf32>
    ```
  }];
  let arguments = (ins AnyRankedTensor:$tensor, Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_InsertOp : Tensor_ValueOp<"insert", "A tensor with one element replaced",
    [DestinationStyleOpInterface, TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">,
     Tensor_IsElement<"scalar", "dest", "scalar type matches element type of dest">]> {
  let description = [{
    Gives a tensor like `dest`, but for the element at the indices, which must be in bounds. `dest` does not change.

    ```mlir
    // Given %x: f32, %grid: tensor<4x8xf32>, %i: index, %j: index
    %updated = tensor.insert %x into %grid[%i, %j] : tensor<4x8xf32>
    ```
  }];
  let arguments = (ins AnyType:$scalar, AnyRankedTensor:$dest, Variadic<Index>:$indices);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
}

class Tensor_IndexedOp<string mnemonic, string doc, dag tensors, dag dims, string tensorsFormat>
    : Tensor_ValueOp<mnemonic, doc> {
  let arguments = !con(tensors, (ins RankedTensorOf<[AnySignlessIntegerOrIndex]>:$indices), dims,
                       (ins UnitAttr:$unique));
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = tensorsFormat # " `[` $indices `]` `" # mnemonic # "_dims` `(` $" # mnemonic
      # "_dims `)` (`unique` $unique^)? attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def Tensor_GatherOp : Tensor_IndexedOp<"gather", "Reads the slices that a tensor of coordinates picks",
    (ins AnyRankedTensor:$source), (ins DenseI64ArrayAttr:$gather_dims), "$source"> {
  let description = [{
    The last dimension of `indices` holds a coordinate for each of `gather_dims`. The result has the other dimensions of
    `indices`, then those of the source, where each of `gather_dims` has size 1 or all are left out. `unique` promises
    that no coordinates repeat.

    ```mlir
    // Given %table: tensor<100x8xf32>, %keys: tensor<5x1xindex>
    %rows = tensor.gather %table[%keys] gather_dims([0]) : (tensor<100x8xf32>, tensor<5x1xindex>) -> tensor<5x8xf32>
    ```
  }];
  let hasFolder = 1;
}

def Tensor_ScatterOp : Tensor_IndexedOp<"scatter", "Replaces the slices that a tensor of coordinates picks",
    (ins AnyRankedTensor:$source, AnyRankedTensor:$dest), (ins DenseI64ArrayAttr:$scatter_dims),
    "$source `into` $dest"> {
  let description = [{
    The reverse of `tensor.gather`: the source has the shape that gathering from `dest` would give. The coordinates must
    not repeat, so `unique` is required.

    ```mlir
    // Given %rows: tensor<5x8xf32>, %table: tensor<100x8xf32>, %keys: tensor<5x1xindex>
    %updated = tensor.scatter %rows into %table[%keys] scatter_dims([0]) unique
        : (tensor<5x8xf32>, tensor<100x8xf32>, tensor<5x1xindex>) -> tensor<100x8xf32>
    ```
  }];
}

//--- Slices.

class Tensor_OpWithOffsetSizesAndStrides<string mnemonic, list<Trait> traits = []> : Tensor_Op<mnemonic, traits>;

class Tensor_SliceOp<string mnemonic, string doc, dag tensors, string before, string types, list<Trait> traits>
    : Tensor_OpWithOffsetSizesAndStrides<mnemonic, [AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface] # traits> {
  let summary = doc;
  let arguments = !con(tensors, (ins Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
                                     DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
                                     DenseI64ArrayAttr:$static_strides));
  let assemblyFormat = before # " ``" # Tensor_List<"offsets">.format # Tensor_List<"sizes">.format
      # Tensor_List<"strides">.format # "attr-dict `:` type($source) " # types;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

class Tensor_InsertingOp<string mnemonic, string doc, list<Trait> traits>
    : Tensor_SliceOp<mnemonic, doc, (ins AnyRankedTensor:$source, AnyRankedTensor:$dest), "$source `into` $dest",
                     "`into` type($dest)", traits>;

def Tensor_ExtractSliceOp : Tensor_SliceOp<"extract_slice", "A slice, perhaps without some dimensions of size 1",
    (ins AnyRankedTensor:$source), "$source", "`to` type($result)", [Tensor_NamesResult, Pure, Tensor_Reifies]> {
  let description = [{
    Takes an offset, a size and a stride for each dimension of the source, each a constant or a value. The slice must be
    in bounds.

    ```mlir
    // Given %grid: tensor<4x8xf32>, %i: index
    %row = tensor.extract_slice %grid[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
    ```
  }];
  let results = (outs AnyRankedTensor:$result);
  let hasFolder = 1;
}

def Tensor_InsertSliceOp : Tensor_InsertingOp<"insert_slice", "A tensor with a slice replaced",
    [Tensor_NamesResult, Pure, Tensor_Reifies, DestinationStyleOpInterface,
     TypesMatchWith<"expected result type to match dest type", "dest", "result", "$_self">]> {
  let description = [{
    The reverse of `tensor.extract_slice`: the source has the type that extracting from `dest` could give. `dest` does
    not change.

    ```mlir
    // Given %row: tensor<8xf32>, %grid: tensor<4x8xf32>, %i: index
    %updated = tensor.insert_slice %row into %grid[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
    ```
  }];
  let results = (outs AnyRankedTensor:$result);
  let hasFolder = 1;
}

def Tensor_ParallelInsertSliceOp : Tensor_InsertingOp<"parallel_insert_slice",
    "One thread's slice of the result of a parallel loop", [ParallelCombiningOpInterface]> {
  let description = [{
    Stands in the terminator of a parallel loop, and writes to one of its shared tensors. The threads write in no fixed
    order, so their slices should not overlap.

    ```mlir
    // Given %row: tensor<8xf32>, %grid: tensor<4x8xf32>
    %filled = scf.forall (%at) in (4) shared_outs(%out = %grid) -> tensor<4x8xf32> {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %row into %out[%at, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
      }
    }
    ```
  }];
}

//--- The same elements under another type.

def Tensor_CastOp : Tensor_ValueOp<"cast", "The same tensor, with more or less of its shape in the type",
    [CastOpInterface]> {
  let description = [{
    Turns static sizes or rank into dynamic ones, or the reverse. What the new type claims must be true at run time.

    ```mlir
    // Given %grid: tensor<4x8xf32>
    %any = tensor.cast %grid : tensor<4x8xf32> to tensor<?x?xf32>
    ```
  }];
  let arguments = (ins AnyTensor:$source);
  let results = (outs AnyTensor:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasCanonicalizer = 1;
}

def Tensor_BitcastOp : Tensor_Op<"bitcast", [Pure, CastOpInterface]> {
  let summary = "The same bits, as elements of another type";
  let description = [{
    Reads each element as another integer or float of the same width.

    ```mlir
    // Given %grid: tensor<4x8xf32>
    %bits = tensor.bitcast %grid : tensor<4x8xf32> to tensor<4x8xui32>
    ```
  }];
  defvar numbers = TensorOf<[AnySignlessInteger, AnyUnsignedInteger, AnySignedInteger, AnyFloat]>;
  let arguments = (ins numbers:$source);
  let results = (outs numbers:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasCanonicalizer = 1;
}

def Tensor_ReshapeOp : Tensor_ValueOp<"reshape", "The same elements, in a shape that is read from another tensor"> {
  let description = [{
    The result's sizes are the elements of `shape`; if their count is dynamic, the result is unranked. The number of
    elements must not change.

    ```mlir
    // Given %data: tensor<?xf32>, %sizes: tensor<2xindex>
    %matrix = tensor.reshape %data(%sizes) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    ```
  }];
  let arguments = (ins AnyTensor:$source, TensorRankOf<[AnySignlessInteger, Index], [1]>:$shape);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

// `reassociation` lists, for each dimension of the lower rank, the dimensions of the higher rank that make it up.
class Tensor_RegroupingOp<string mnemonic, string doc, dag others = (ins), string othersFormat = "">
    : Tensor_ValueOp<mnemonic, doc, [Tensor_Reifies]> {
  let arguments = !con((ins AnyTensor:$src, IndexListArrayAttr:$reassociation), others);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = "$src $reassociation " # othersFormat # "attr-dict `:` type($src) `into` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_CollapseShapeOp : Tensor_RegroupingOp<"collapse_shape", "Merges runs of neighbouring dimensions"> {
  let description = [{
    Each group of source dimensions becomes one, of the product of their sizes. With no groups, a tensor of one element
    becomes one of rank 0.

    ```mlir
    // Given %grid: tensor<4x8xf32>
    %flat = tensor.collapse_shape %grid [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
    ```
  }];
}

def Tensor_ExpandShapeOp : Tensor_RegroupingOp<"expand_shape", "Splits dimensions into several",
    (ins Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape),
    "`output_shape`" # Tensor_List<"output_shape">.format> {
  let description = [{
    Each source dimension becomes a group of the result's. The sizes of a group, from `output_shape`, must multiply to
    the size that they replace.

    ```mlir
    // Given %grid: tensor<4x8xf32>
    %tiles = tensor.expand_shape %grid [[0], [1, 2]] output_shape [4, 2, 4] : tensor<4x8xf32> into tensor<4x2x4xf32>
    ```
  }];
}

#endif // TENSOR_OPS
