// The ops of the vector dialect.

#ifndef MLIR_DIALECT_VECTOR_IR_VECTOR_OPS
#define MLIR_DIALECT_VECTOR_IR_VECTOR_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Dialect/Vector/IR/Vector.td"
include "mlir/Dialect/Vector/IR/VectorAttributes.td"
include "mlir/Dialect/Vector/Interfaces/MaskableOpInterface.td"
include "mlir/Dialect/Vector/Interfaces/MaskingOpInterface.td"
include "mlir/IR/BuiltinAttributes.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

// The result has the elements of the operand at `position`, which messages call `noun`.
class Vector_Keeps<string noun, int position = 0>
    : PredOpTrait<noun # " and result have same element type", TCresVTEtIsSameAsOpBase<0, position>>;

def Vector_Infers : DeclareOpInterfaceMethods<InferTypeOpInterface>;
defvar Vector_Mask = VectorOfNonZeroRankOf<[I1]>;
defvar Vector_FixedMask = FixedVectorOfNonZeroRankOf<[I1]>;
defvar Vector_Offsets = VectorOfNonZeroRankOf<[AnyInteger, Index]>;
defvar Vector_Floats = VectorOfAnyRankOf<[AnyFloat]>;
defvar Vector_Alignment = OptionalAttr<IntValidAlignment<I64Attr>>;
defvar Vector_KindOrAdd = DefaultValuedAttr<Vector_CombiningKindAttr, "::mlir::vector::CombiningKind::ADD">;
defvar Vector_Printable = Type<Or<[AnyVectorOfAnyRank.predicate, AnyInteger.predicate, Index.predicate,
                                   AnyFloat.predicate]>, "">;
defvar Vector_Transfers = [VectorTransferOpInterface, MaskableOpInterface, MemoryEffectsOpInterface,
                           ConditionallySpeculatable, AttrSizedOperandSegments, DestinationStyleOpInterface];

//--- Making a vector.

def Vector_BroadcastOp : Vector_Op<"broadcast", [Pure, Vector_Keeps<"source operand">]> {
  let summary = "A scalar or a vector, repeated";
  let description = [{
    Adds leading dimensions, and stretches those of size one.

    ```mlir
    // Given %row: vector<4xf32>
    %rows = vector.broadcast %row : vector<4xf32> to vector<3x4xf32>
    ```
  }];
  let arguments = (ins AnyType:$source);
  let results = (outs AnyVectorOfAnyRank:$vector);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($vector)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_FromElementsOp : Vector_Op<"from_elements",
    [Pure, ShapedTypeMatchesElementCountAndTypes<"dest", "elements">]> {
  let summary = "A vector of the given elements";
  let description = [{
    Takes an operand for each element, row by row.

    ```mlir
    // Given %x: f32, %y: f32
    %matrix = vector.from_elements %x, %y, %y, %x : vector<2x2xf32>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyFixedVectorOfAnyRank:$dest);
  let assemblyFormat = "$elements attr-dict `:` type($dest)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_StepOp : Vector_Op<"step", [Pure]> {
  let summary = "The numbers from zero up";
  let description = [{
    Each lane holds its own position.

    ```mlir
    %lanes = vector.step : vector<4xindex>
    ```
  }];
  let results = (outs VectorOfRankAndType<[1], [Index]>:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def Vector_ConstantMaskOp : Vector_Op<"constant_mask", [Pure]> {
  let summary = "A mask of a known corner";
  let description = [{
    Sets the lanes whose position is below the given size in every dimension.

    ```mlir
    %corner = vector.constant_mask [2, 3] : vector<4x4xi1>
    ```
  }];
  let arguments = (ins DenseI64ArrayAttr:$mask_dim_sizes);
  let results = (outs VectorOfAnyRankOf<[I1]>);
  let assemblyFormat = "$mask_dim_sizes attr-dict `:` type(results)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Vector_CreateMaskOp : Vector_Op<"create_mask", [Pure]> {
  let summary = "A mask of a computed corner";
  let description = [{
    Sets the lanes whose position is below the operand in every dimension. An operand may be negative or past the end.

    ```mlir
    // Given %n: index
    %first = vector.create_mask %n : vector<8xi1>
    ```
  }];
  let arguments = (ins Variadic<Index>:$operands);
  let results = (outs VectorOfAnyRankOf<[I1]>);
  let assemblyFormat = "$operands attr-dict `:` type(results)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def VectorScaleOp : Vector_Op<"vscale", [Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "The factor of scalable dimensions";
  let description = [{
    A dimension written `[n]` has `n` times this many lanes. The machine decides it.

    ```mlir
    %scale = vector.vscale
    ```
  }];
  let results = (outs Index:$res);
  let assemblyFormat = "attr-dict";
}

//--- Parts of a vector.

def Vector_ExtractOp : Vector_Op<"extract", [Pure, Vector_Keeps<"operand">, InferTypeOpAdaptorWithIsCompatible]> {
  let summary = "An element or a row";
  let description = [{
    Takes positions in the leading dimensions. The position -1 gives poison.

    ```mlir
    // Given %matrix: vector<3x4xf32>, %at: index
    %x = vector.extract %matrix[2, %at] : f32 from vector<3x4xf32>
    ```
  }];
  let arguments = (ins AnyVectorOfAnyRank:$source, Variadic<Index>:$dynamic_position,
                       DenseI64ArrayAttr:$static_position);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` "
      # "type($result) `from` type($source)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_InsertOp : Vector_Op<"insert", [Pure, Vector_Keeps<"source operand">, AllTypesMatch<["dest", "result"]>]> {
  let summary = "A vector with an element or a row replaced";
  let description = [{
    Takes positions in the leading dimensions. The position -1 gives poison.

    ```mlir
    // Given %row: vector<4xf32>, %matrix: vector<3x4xf32>
    %new = vector.insert %row, %matrix [1] : vector<4xf32> into vector<3x4xf32>
    ```
  }];
  let arguments = (ins AnyType:$valueToStore, AnyVectorOfAnyRank:$dest, Variadic<Index>:$dynamic_position,
                       DenseI64ArrayAttr:$static_position);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = "$valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) "
      # "attr-dict `:` type($valueToStore) `into` type($dest)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_ToElementsOp : Vector_Op<"to_elements",
    [Vector_Infers, Pure, ShapedTypeMatchesElementCountAndTypes<"source", "elements">]> {
  let summary = "Every element of a vector";
  let description = [{
    Has a result for each element, row by row.

    ```mlir
    // Given %pair: vector<2xf32>
    %x, %y = vector.to_elements %pair : vector<2xf32>
    ```
  }];
  let arguments = (ins AnyVectorOfAnyRank:$source);
  let results = (outs Variadic<AnyType>:$elements);
  let assemblyFormat = "$source attr-dict `:` type($source)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_ExtractStridedSliceOp : Vector_Op<"extract_strided_slice", [Pure, Vector_Keeps<"operand">]> {
  let summary = "A box of elements";
  let description = [{
    The lists cover the leading dimensions, and the rest are taken whole. Every stride is 1.

    ```mlir
    // Given %line: vector<8xf32>
    %part = vector.extract_strided_slice %line {offsets = [2], sizes = [4], strides = [1]}
        : vector<8xf32> to vector<4xf32>
    ```
  }];
  let arguments = (ins AnyVectorOfNonZeroRank:$source, I64ArrayAttr:$offsets, I64ArrayAttr:$sizes,
                       I64ArrayAttr:$strides);
  let results = (outs AnyVectorOfNonZeroRank);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type(results)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_InsertStridedSliceOp : Vector_Op<"insert_strided_slice",
    [Pure, Vector_Keeps<"operand #0">, AllTypesMatch<["dest", "result"]>]> {
  let summary = "A vector with a box of elements replaced";
  let description = [{
    There is an offset for each dimension of the destination, and a stride of 1 for each of the part, which lies along
    the last dimensions.

    ```mlir
    // Given %part: vector<2xf32>, %matrix: vector<4x4xf32>
    %new = vector.insert_strided_slice %part, %matrix {offsets = [3, 1], strides = [1]}
        : vector<2xf32> into vector<4x4xf32>
    ```
  }];
  let arguments = (ins AnyVectorOfNonZeroRank:$valueToStore, AnyVectorOfNonZeroRank:$dest, I64ArrayAttr:$offsets,
                       I64ArrayAttr:$strides);
  let results = (outs AnyVectorOfNonZeroRank:$result);
  let assemblyFormat = "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_ScalableExtractOp : Vector_Op<"scalable.extract", [Pure, AllElementTypesMatch<["source", "result"]>]> {
  let summary = "A run of a scalable vector";
  let description = [{
    The run starts at a multiple of its own length.

    ```mlir
    // Given %long: vector<[8]xf32>
    %part = vector.scalable.extract %long[4] : vector<4xf32> from vector<[8]xf32>
    ```
  }];
  let arguments = (ins ScalableVectorOfRank<[1]>:$source, I64Attr:$pos);
  let results = (outs VectorOfRank<[1]>:$result);
  let assemblyFormat = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)";
  let hasVerifier = 1;
}

def Vector_ScalableInsertOp : Vector_Op<"scalable.insert",
    [Pure, AllElementTypesMatch<["valueToStore", "dest"]>, AllTypesMatch<["dest", "result"]>]> {
  let summary = "A scalable vector with a run replaced";
  let description = [{
    The run starts at a multiple of its own length.

    ```mlir
    // Given %part: vector<4xf32>, %long: vector<[8]xf32>
    %new = vector.scalable.insert %part, %long[4] : vector<4xf32> into vector<[8]xf32>
    ```
  }];
  let arguments = (ins VectorOfRank<[1]>:$valueToStore, ScalableVectorOfRank<[1]>:$dest, I64Attr:$pos);
  let results = (outs ScalableVectorOfRank<[1]>:$result);
  let assemblyFormat = "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)";
  let hasVerifier = 1;
}

//--- Rearranging.

def Vector_ShuffleOp : Vector_Op<"shuffle",
    [Pure, Vector_Keeps<"first operand v1">, Vector_Keeps<"second operand v2", 1>, Vector_Infers]> {
  let summary = "Rows picked from two vectors";
  let description = [{
    The mask numbers the rows of the first vector and then those of the second. The number -1 gives poison.

    ```mlir
    // Given %a: vector<2xf32>, %b: vector<2xf32>
    %mixed = vector.shuffle %a, %b [3, 0, 0] : vector<2xf32>, vector<2xf32>
    ```
  }];
  let arguments = (ins AnyFixedVectorOfAnyRank:$v1, AnyFixedVectorOfAnyRank:$v2, DenseI64ArrayAttr:$mask);
  let results = (outs AnyVectorOfNonZeroRank:$vector);
  let assemblyFormat = "operands $mask attr-dict `:` type(operands)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_InterleaveOp : Vector_Op<"interleave", [Pure, AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "Elements of two vectors in turn";
  let description = [{
    The last dimension doubles: its even lanes come from `lhs` and its odd ones from `rhs`.

    ```mlir
    // Given %a: vector<4xi8>, %b: vector<4xi8>
    %both = vector.interleave %a, %b : vector<4xi8> -> vector<8xi8>
    ```
  }];
  let arguments = (ins AnyVectorOfAnyRank:$lhs, AnyVectorOfAnyRank:$rhs);
  let results = (outs AnyVectorOfNonZeroRank:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
  let hasVerifier = 1;
}

def Vector_DeinterleaveOp : Vector_Op<"deinterleave", [Pure, AllTypesMatch<["res1", "res2"]>]> {
  let summary = "The even lanes and the odd ones";
  let description = [{
    Undoes `vector.interleave`. The last dimension must be even.

    ```mlir
    // Given %both: vector<8xi8>
    %even, %odd = vector.deinterleave %both : vector<8xi8> -> vector<4xi8>
    ```
  }];
  let arguments = (ins AnyVectorOfNonZeroRank:$source);
  let results = (outs AnyVectorOfNonZeroRank:$res1, AnyVectorOfNonZeroRank:$res2);
  let assemblyFormat = "$source attr-dict `:` type($source) `->` type($res1)";
  let hasVerifier = 1;
}

def Vector_TransposeOp : Vector_Op<"transpose", [Pure, Vector_Keeps<"operand">]> {
  let summary = "A vector with its dimensions in another order";
  let description = [{
    Dimension `i` of the result is dimension `permutation[i]` of the operand.

    ```mlir
    // Given %wide: vector<2x3xf32>
    %tall = vector.transpose %wide, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
    ```
  }];
  let arguments = (ins AnyVectorOfAnyRank:$vector, DenseI64ArrayAttr:$permutation);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_ShapeCastOp : Vector_Op<"shape_cast", [Pure]> {
  let summary = "The same elements in another shape";
  let description = [{
    The elements keep their order, row by row.

    ```mlir
    // Given %matrix: vector<2x3xf32>
    %line = vector.shape_cast %matrix : vector<2x3xf32> to vector<6xf32>
    ```
  }];
  let arguments = (ins AnyVectorOfAnyRank:$source);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_BitCastOp : Vector_Op<"bitcast", [Pure, AllRanksMatch<["source", "result"]>]> {
  let summary = "The same bits as other elements";
  let description = [{
    Only the last dimension may change, and it keeps its number of bits.

    ```mlir
    // Given %words: vector<3x2xi32>
    %bytes = vector.bitcast %words : vector<3x2xi32> to vector<3x8xi8>
    ```
  }];
  let arguments = (ins AnyVectorOfAnyRank:$source);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

//--- Arithmetic.

def Vector_FMAOp : Vector_Op<"fma", [Pure, AllTypesMatch<["lhs", "rhs", "acc", "result"]>] # ElementwiseMappable.traits> {
  let summary = "A fused multiply and add";
  let description = [{
    Computes `lhs * rhs + acc` in each lane, with one rounding.

    ```mlir
    // Given %a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4xf32>
    %sum = vector.fma %a, %b, %c : vector<4xf32>
    ```
  }];
  let arguments = (ins Vector_Floats:$lhs, Vector_Floats:$rhs, Vector_Floats:$acc);
  let results = (outs Vector_Floats:$result);
  let assemblyFormat = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)";
}

def Vector_ReductionOp : Vector_Op<"reduction",
    [Pure, Vector_Keeps<"source operand">,
     OptionalTypesMatchWith<"dest and acc have the same type", "dest", "acc", "$_self">, ArithFastMathInterface,
     MaskableOpInterface]> {
  let summary = "The lanes of a vector, combined";
  let description = [{
    Combines the accumulator, if there is one, and each lane in order. The vector has at most one dimension.

    ```mlir
    // Given %line: vector<8xf32>, %start: f32
    %sum = vector.reduction <add>, %line, %start : vector<8xf32> into f32
    ```
  }];
  let arguments = (ins Vector_CombiningKindAttr:$kind, AnyVectorOfAnyRank:$vector, Optional<AnyType>:$acc,
                       DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
  let results = (outs AnyType:$dest);
  let assemblyFormat = "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) "
      # "`into` type($dest)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Vector_MultiDimReductionOp : Vector_Op<"multi_reduction",
    [Pure, AllTypesMatch<["dest", "acc"]>, Vector_Keeps<"source operand">, MaskableOpInterface]> {
  let summary = "Some dimensions of a vector, combined";
  let description = [{
    Combines the accumulator with the elements along the listed dimensions. With none left, the result is a scalar.

    ```mlir
    // Given %matrix: vector<3x4xf32>, %start: vector<3xf32>
    %sums = vector.multi_reduction <add>, %matrix, %start [1] : vector<3x4xf32> to vector<3xf32>
    ```
  }];
  let arguments = (ins Vector_CombiningKindAttr:$kind, AnyVectorOfNonZeroRank:$source, AnyType:$acc,
                       DenseI64ArrayAttr:$reduction_dims);
  let results = (outs AnyType:$dest);
  let assemblyFormat = "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Vector_ScanOp : Vector_Op<"scan",
    [Pure, AllTypesMatch<["source", "dest"]>, AllTypesMatch<["initial_value", "accumulated_value"]>]> {
  let summary = "Running totals along a dimension";
  let description = [{
    An inclusive scan starts with the first element. An exclusive one starts with the initial value, and lags by one.
    The second result is the last total in the first.

    ```mlir
    // Given %line: vector<4xi32>, %start: vector<i32>
    %totals, %last = vector.scan <add>, %line, %start {inclusive = true, reduction_dim = 0}
        : vector<4xi32>, vector<i32>
    ```
  }];
  let arguments = (ins Vector_CombiningKindAttr:$kind, AnyVectorOfNonZeroRank:$source,
                       AnyVectorOfAnyRank:$initial_value, I64Attr:$reduction_dim, BoolAttr:$inclusive);
  let results = (outs AnyVectorOfNonZeroRank:$dest, AnyVectorOfAnyRank:$accumulated_value);
  let assemblyFormat = "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)";
  let hasVerifier = 1;
}

def Vector_OuterProductOp : Vector_Op<"outerproduct",
    [Pure, Vector_Keeps<"lhs operand">, Vector_Keeps<"rhs operand", 1>, MaskableOpInterface]> {
  let summary = "Each lane of one vector times each of another";
  let description = [{
    The products are combined with the accumulator, if there is one. The second operand may be a scalar.

    ```mlir
    // Given %column: vector<2xf32>, %row: vector<3xf32>, %start: vector<2x3xf32>
    %sum = vector.outerproduct %column, %row, %start : vector<2xf32>, vector<3xf32>
    ```
  }];
  let arguments = (ins AnyVectorOfNonZeroRank:$lhs, AnyType:$rhs, Optional<AnyVectorOfNonZeroRank>:$acc,
                       Vector_KindOrAdd:$kind);
  let results = (outs AnyVectorOfNonZeroRank);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Vector_ContractionOp : Vector_Op<"contract",
    [Pure, PredOpTrait<"lhs and rhs have same element type", TCopVTEtIsSameAs<0, 1>>,
     Vector_Keeps<"third operand acc", 2>, MaskableOpInterface]> {
  let summary = "Sums of products, as in a matrix product";
  let description = [{
    Stands for a nest of loops. The three maps give the position in each operand, and the product of the first two is
    combined into the third. Narrower elements are first extended, with their sign.

    ```mlir
    // Given %a: vector<4xf32>, %b: vector<4xf32>, %start: f32
    %dot = vector.contract {
      indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]
    } %a, %b, %start : vector<4xf32>, vector<4xf32> into f32
    ```
  }];
  let arguments = (ins AnyVectorOfNonZeroRank:$lhs, AnyVectorOfNonZeroRank:$rhs, AnyType:$acc,
                       ArrayAttr:$indexing_maps, Vector_IteratorTypeArrayAttr:$iterator_types, Vector_KindOrAdd:$kind);
  let results = (outs AnyType);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

//--- Memory and tensors.

def Vector_TransferReadOp : Vector_Op<"transfer_read", Vector_Transfers> {
  let summary = "Reads a box of a buffer or a tensor";
  let description = [{
    The map gives the dimension of the base along which each dimension of the vector runs, or 0 for one that repeats. A
    lane that is masked off, or past the end in a dimension that is not `in_bounds`, gets the padding. The mask has the
    order of the base's dimensions.

    ```mlir
    // Given %data: memref<?xf32>, %at: index, %zero: f32
    %v = vector.transfer_read %data[%at], %zero : memref<?xf32>, vector<4xf32>
    ```
  }];
  let arguments = (ins AnyShaped:$base, Variadic<Index>:$indices, AffineMapAttr:$permutation_map, AnyType:$padding,
                       Optional<Vector_Mask>:$mask, BoolArrayAttr:$in_bounds);
  let results = (outs AnyVectorOfAnyRank:$vector);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_TransferWriteOp : Vector_Op<"transfer_write", Vector_Transfers> {
  let summary = "Writes a box of a buffer or a tensor";
  let description = [{
    The counterpart of `vector.transfer_read`. A lane that is masked off or past the end is not written. Given a tensor,
    it has the new tensor as its result.

    ```mlir
    // Given %data: memref<?xf32>, %at: index, %v: vector<4xf32>
    vector.transfer_write %v, %data[%at] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
    ```
  }];
  let arguments = (ins AnyVectorOfAnyRank:$valueToStore, AnyShaped:$base, Variadic<Index>:$indices,
                       AffineMapAttr:$permutation_map, Optional<Vector_Mask>:$mask, BoolArrayAttr:$in_bounds);
  let results = (outs Optional<AnyRankedTensor>:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_LoadOp : Vector_Op<"load"> {
  let summary = "Reads neighbouring elements";
  let description = [{
    Reads along the last dimensions of the buffer, or one element if that is a vector. Nothing is checked.

    ```mlir
    // Given %data: memref<?xf32>, %at: index
    %v = vector.load %data[%at] : memref<?xf32>, vector<4xf32>
    ```
  }];
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$base, Variadic<Index>:$indices,
                       DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal, Vector_Alignment:$alignment);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Vector_StoreOp : Vector_Op<"store"> {
  let summary = "Writes neighbouring elements";
  let description = [{
    The counterpart of `vector.load`.

    ```mlir
    // Given %data: memref<?xf32>, %at: index, %v: vector<4xf32>
    vector.store %v, %data[%at] : memref<?xf32>, vector<4xf32>
    ```
  }];
  let arguments = (ins AnyVectorOfAnyRank:$valueToStore, Arg<AnyMemRef, "", [MemWrite]>:$base,
                       Variadic<Index>:$indices, DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal,
                       Vector_Alignment:$alignment);
  let assemblyFormat = "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Vector_MaskedLoadOp : Vector_Op<"maskedload"> {
  let summary = "Reads the lanes that a mask picks";
  let description = [{
    The other lanes come from `pass_thru`, and their memory is not touched.

    ```mlir
    // Given %data: memref<?xf32>, %at: index, %mask: vector<4xi1>, %v: vector<4xf32>
    %new = vector.maskedload %data[%at], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    ```
  }];
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$base, Variadic<Index>:$indices, Vector_Mask:$mask,
                       AnyVectorOfNonZeroRank:$pass_thru, Vector_Alignment:$alignment);
  let results = (outs AnyVectorOfNonZeroRank:$result);
  let assemblyFormat = "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) "
      # "`,` type($pass_thru) `into` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_MaskedStoreOp : Vector_Op<"maskedstore"> {
  let summary = "Writes the lanes that a mask picks";
  let description = [{
    The memory of the other lanes is not touched.

    ```mlir
    // Given %data: memref<?xf32>, %at: index, %mask: vector<4xi1>, %v: vector<4xf32>
    vector.maskedstore %data[%at], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
    ```
  }];
  let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$base, Variadic<Index>:$indices, Vector_Mask:$mask,
                       AnyVectorOfNonZeroRank:$valueToStore, Vector_Alignment:$alignment);
  let assemblyFormat = "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($mask) "
      # "`,` type($valueToStore)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_ExpandLoadOp : Vector_Op<"expandload"> {
  let summary = "Spreads neighbouring elements over the lanes that a mask picks";
  let description = [{
    Reads one element for each lane that is set. The other lanes come from `pass_thru`.

    ```mlir
    // Given %data: memref<?xf32>, %at: index, %mask: vector<4xi1>, %v: vector<4xf32>
    %new = vector.expandload %data[%at], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    ```
  }];
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$base, Variadic<Index>:$indices, Vector_FixedMask:$mask,
                       AnyVectorOfNonZeroRank:$pass_thru, Vector_Alignment:$alignment);
  let results = (outs AnyVectorOfNonZeroRank:$result);
  let assemblyFormat = "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) "
      # "`,` type($pass_thru) `into` type($result)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Vector_CompressStoreOp : Vector_Op<"compressstore"> {
  let summary = "Packs the lanes that a mask picks into neighbouring elements";
  let description = [{
    Writes one element for each lane that is set, with no gaps.

    ```mlir
    // Given %data: memref<?xf32>, %at: index, %mask: vector<4xi1>, %v: vector<4xf32>
    vector.compressstore %data[%at], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
    ```
  }];
  let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$base, Variadic<Index>:$indices, Vector_FixedMask:$mask,
                       AnyVectorOfNonZeroRank:$valueToStore, Vector_Alignment:$alignment);
  let assemblyFormat = "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($mask) "
      # "`,` type($valueToStore)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Vector_GatherOp : Vector_Op<"gather", [MaskableOpInterface]> {
  let summary = "Reads each lane from a place of its own";
  let description = [{
    A lane is read so many elements after the one that `offsets` name. One that is masked off comes from `pass_thru`.

    ```mlir
    // Given %data: memref<?xf32>, %at: index, %mask: vector<4xi1>, %v: vector<4xf32>, %steps: vector<4xi32>
    %new = vector.gather %data[%at] [%steps], %mask, %v
        : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    ```
  }];
  let arguments = (ins Arg<TensorOrMemRef<[AnyType]>, "", [MemRead]>:$base, Variadic<Index>:$offsets,
                       Vector_Offsets:$indices, Vector_Mask:$mask, AnyVectorOfNonZeroRank:$pass_thru,
                       Vector_Alignment:$alignment);
  let results = (outs AnyVectorOfNonZeroRank:$result);
  let assemblyFormat = "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) "
      # "`,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Vector_ScatterOp : Vector_Op<"scatter"> {
  let summary = "Writes each lane to a place of its own";
  let description = [{
    The counterpart of `vector.gather`. Given a tensor, it has the new tensor as its result.

    ```mlir
    // Given %data: memref<?xf32>, %at: index, %mask: vector<4xi1>, %v: vector<4xf32>, %steps: vector<4xi32>
    vector.scatter %data[%at] [%steps], %mask, %v
        : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
    ```
  }];
  let arguments = (ins Arg<TensorOrMemRef<[AnyType]>, "", [MemWrite]>:$base, Variadic<Index>:$offsets,
                       Vector_Offsets:$indices, Vector_Mask:$mask, AnyVectorOfNonZeroRank:$valueToStore,
                       Vector_Alignment:$alignment);
  let results = (outs Optional<AnyRankedTensor>:$result);
  let assemblyFormat = "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` "
      # "type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` "
      # "type($result)^)?";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Vector_TypeCastOp : Vector_Op<"type_cast", [Pure, ViewLikeOpInterface]> {
  let summary = "A buffer of scalars, seen as one of vectors";
  let description = [{
    The last dimensions of the buffer become those of its element.

    ```mlir
    // Given %matrix: memref<3x4xf32>
    %whole = vector.type_cast %matrix : memref<3x4xf32> to memref<vector<3x4xf32>>
    ```
  }];
  let arguments = (ins StaticShapeMemRefOf<[AnyType]>:$memref);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref attr-dict `:` type($memref) `to` type($result)";
  let hasVerifier = 1;
}

//--- Masking and printing.

def Vector_MaskOp : Vector_Op<"mask",
    [SingleBlockImplicitTerminator<"vector::YieldOp">, MaskingOpInterface, RecursiveMemoryEffects,
     NoRegionArguments]> {
  let summary = "Runs an op on the lanes that a mask picks";
  let description = [{
    The region holds at most one op, which must be maskable. Lanes of the result that are masked off come from
    `passthru`, if that is given.

    ```mlir
    // Given %line: vector<8xi32>, %mask: vector<8xi1>
    %sum = vector.mask %mask { vector.reduction <add>, %line : vector<8xi32> into i32 } : vector<8xi1> -> i32
    ```
  }];
  let arguments = (ins Vector_Mask:$mask, Optional<AnyType>:$passthru);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$maskRegion);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_YieldOp : Vector_Op<"yield", [Pure, ReturnLike, Terminator]> {
  let summary = "Gives `mask` its results";
  let description = [{
    Ends the region of `vector.mask`, whose syntax leaves it out after a masked op.

    ```mlir
    // Given %line: vector<8xi32>, %mask: vector<8xi1>
    %same = vector.mask %mask { vector.yield %line : vector<8xi32> } : vector<8xi1> -> vector<8xi32>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
}

def Vector_PrintOp : Vector_Op<"print", [MemoryEffects<[MemWrite]>]> {
  let summary = "Prints a number, a vector or text";
  let description = [{
    Writes to standard output. A value is followed by its punctuation, which is a newline unless another is given. Text
    is written as it is.

    ```mlir
    // Given %line: vector<4xf32>
    vector.print str "lanes: "
    vector.print %line : vector<4xf32>
    ```
  }];
  let arguments = (ins Optional<Vector_Printable>:$source,
                       DefaultValuedAttr<Vector_PrintPunctuation, "::mlir::vector::PrintPunctuation::NewLine">:$punctuation,
                       OptionalAttr<Builtin_StringAttr>:$stringLiteral);
  let assemblyFormat = "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) "
      # "attr-dict";
  let hasVerifier = 1;
}

#endif // MLIR_DIALECT_VECTOR_IR_VECTOR_OPS
