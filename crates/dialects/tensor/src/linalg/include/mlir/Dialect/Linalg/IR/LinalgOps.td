// The ops of the `linalg` dialect that are not loop nests themselves.

#ifndef LINALG_OPS
#define LINALG_OPS

include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Dialect/Linalg/IR/LinalgInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/TilingInterface.td"
include "mlir/Interfaces/ViewLikeInterface.td"

class Linalg_Op<string mnemonic, list<Trait> traits = []> : Op<Linalg_Dialect, mnemonic, traits>;

def Linalg_YieldOp : Linalg_Op<"yield", [Pure, ReturnLike, Terminator]> {
  let summary = "Ends the body of a structured op";
  let description = [{
    Gives the new element of each destination.

    ```mlir
    // Given %x: f32, %to: memref<4xf32>
    linalg.map outs(%to : memref<4xf32>) (%old: f32) {
      linalg.yield %x : f32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$values);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Linalg_IndexOp : Linalg_Op<"index", [Pure]> {
  let summary = "A loop counter of the structured op around it";
  let description = [{
    Stands directly in the body of a structured op, and gives the counter of the loop at position `dim`.

    ```mlir
    // Given %to: memref<4xindex>
    linalg.map outs(%to : memref<4xindex>) (%old: index) {
      %i = linalg.index 0 : index
      linalg.yield %i : index
    }
    ```
  }];
  let arguments = (ins ConfinedAttr<I64Attr, [IntMinValue<0>]>:$dim);
  let results = (outs Index:$result);
  let assemblyFormat = "$dim attr-dict `:` type($result)";
  let hasVerifier = 1;
}

// `ins(%a : T) outs(%output : U)`.
class Linalg_InsOuts<string input> {
  string format = " `ins` `(` $" # input # " `:` type($" # input # ") `)` `outs` `(` $output `:` type($output) `)` ";
}

def Linalg_SoftmaxOp : Linalg_Op<"softmax", [
    DestinationStyleOpInterface, PredOpTrait<"input and output have same element type", TCopVTEtIsSameAs<0, 1>>,
    ReifyRankedShapedTypeOpInterface, AggregatedOpInterface, MemoryEffectsOpInterface, TilingInterface]> {
  let summary = "Exponentials, scaled to sum to one along a dimension";
  let description = [{
    The greatest element along `dimension` is subtracted first, so no exponential overflows.

    ```mlir
    // Given %scores: tensor<2x8xf32>, %to: tensor<2x8xf32>
    %p = linalg.softmax dimension(1) ins(%scores : tensor<2x8xf32>) outs(%to : tensor<2x8xf32>) -> tensor<2x8xf32>
    ```
  }];
  let arguments = (ins AnyShaped:$input, AnyShaped:$output, I64Attr:$dimension);
  let results = (outs Variadic<AnyRankedTensor>:$result);
  let assemblyFormat =
      "attr-dict `dimension` `(` $dimension `)`" # Linalg_InsOuts<"input">.format # "(`->` type($result)^)?";
  let hasVerifier = 1;
}

class Linalg_WinogradOp<string stage, string input, int inputRank, int outputRank>
    : Linalg_Op<"winograd_" # stage # "_transform",
                [AllElementTypesMatch<[input, "output"]>, DestinationStyleOpInterface, TilingInterface]> {
  let summary = "The " # stage # " step of a Winograd convolution";
  let arguments = !con(!dag(ins, [TensorRankOf<[AnyType], [inputRank]>], [input]),
                       (ins TensorRankOf<[AnyType], [outputRank]>:$output, WinogradConv2DFmr:$fmr));
  let results = (outs TensorRankOf<[AnyType], [outputRank]>:$result);
  let assemblyFormat = "attr-dict `fmr` `(` $fmr `)`" # Linalg_InsOuts<input>.format # "`->` type($result)";
  let hasVerifier = 1;
}

def Linalg_WinogradFilterTransformOp : Linalg_WinogradOp<"filter", "filter", 4, 4> {
  let description = [{
    `F_m_r` computes `m` outputs at once for a window of `r`, on tiles of `m + r - 1`. This op takes a filter of
    features, height, width and channels to one of tile height, tile width, channels and features.

    ```mlir
    // Given %w: tensor<2x3x3x5xf32>, %to: tensor<6x6x5x2xf32>
    %u = linalg.winograd_filter_transform fmr(F_4_3) ins(%w : tensor<2x3x3x5xf32>) outs(%to : tensor<6x6x5x2xf32>)
        -> tensor<6x6x5x2xf32>
    ```
  }];
}

def Linalg_WinogradInputTransformOp : Linalg_WinogradOp<"input", "input", 4, 6> {
  let description = [{
    Cuts an NHWC image into overlapping tiles, and transforms each. The result's dimensions are the height and width of
    a tile, the rows and columns of tiles, the batch and the channels.

    ```mlir
    // Given %x: tensor<1x10x6x5xf32>, %to: tensor<6x6x2x1x1x5xf32>
    %v = linalg.winograd_input_transform fmr(F_4_3) ins(%x : tensor<1x10x6x5xf32>) outs(%to : tensor<6x6x2x1x1x5xf32>)
        -> tensor<6x6x2x1x1x5xf32>
    ```
  }];
}

def Linalg_WinogradOutputTransformOp : Linalg_WinogradOp<"output", "value", 6, 4> {
  let description = [{
    Transforms the tiles of the product back, and adds them to an NHWF image.

    ```mlir
    // Given %m: tensor<6x6x2x1x1x2xf32>, %to: tensor<1x8x4x2xf32>
    %y = linalg.winograd_output_transform fmr(F_4_3) ins(%m : tensor<6x6x2x1x1x2xf32>) outs(%to : tensor<1x8x4x2xf32>)
        -> tensor<1x8x4x2xf32>
    ```
  }];
}

#endif // LINALG_OPS
