// Moving a tensor's elements into tiles, and back.

#ifndef LINALG_RELAYOUT_OPS
#define LINALG_RELAYOUT_OPS

include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Dialect/Linalg/IR/RelayoutOpInterface.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Linalg_RelayoutOp<string mnemonic, list<Trait> traits = []> : Op<Linalg_Dialect, mnemonic, traits # [
    OpAsmOpInterface, DestinationStyleOpInterface, LinalgRelayoutOpInterface, ConditionallySpeculatable,
    NoMemoryEffect, ReifyRankedShapedTypeOpInterface,
    TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">]> {
  dag ends = (ins AnyRankedTensor:$source, AnyRankedTensor:$dest);
  dag tiling = (ins DefaultValuedOptionalAttr<DenseI64ArrayAttr, "{}">:$outer_dims_perm,
                    DenseI64ArrayAttr:$inner_dims_pos, Variadic<Index>:$inner_tiles,
                    DenseI64ArrayAttr:$static_inner_tiles);
  string tilingFormat = [{
    (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
    `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)
    `into` $dest attr-dict `:` type($source) `->` type($dest)
  }];
  let results = (outs AnyRankedTensor:$result);
  let hasVerifier = 1;
}

def Linalg_PackOp : Linalg_RelayoutOp<"pack", [AttrSizedOperandSegments]> {
  let summary = "Cuts a tensor into tiles";
  let description = [{
    Each dimension in `inner_dims_pos` is split in two. It keeps the number of tiles, and the position within a tile
    becomes a new dimension at the end. `outer_dims_perm` then reorders the original dimensions. A last tile that is
    not full needs a `padding_value`.

    ```mlir
    // Given %a: tensor<7x32xf32>, %zero: f32, %to: tensor<2x4x4x8xf32>
    %tiles = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [4, 8] into %to
        : tensor<7x32xf32> -> tensor<2x4x4x8xf32>
    ```
  }];
  let arguments = !con(ends, (ins Optional<AnyType>:$padding_value), tiling);
  let assemblyFormat = "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?" # tilingFormat;
}

def Linalg_UnPackOp : Linalg_RelayoutOp<"unpack"> {
  let summary = "Joins tiles into a tensor";
  let description = [{
    Undoes the `linalg.pack` that has the same attributes, and drops its padding.

    ```mlir
    // Given %tiles: tensor<2x4x4x8xf32>, %to: tensor<7x32xf32>
    %a = linalg.unpack %tiles inner_dims_pos = [0, 1] inner_tiles = [4, 8] into %to
        : tensor<2x4x4x8xf32> -> tensor<7x32xf32>
    ```
  }];
  let arguments = !con(ends, tiling);
  let assemblyFormat = "$source" # tilingFormat;
}

#endif // LINALG_RELAYOUT_OPS
