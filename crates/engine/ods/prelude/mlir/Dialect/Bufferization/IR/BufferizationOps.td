// The one `bufferization` op that other dialects' files name. For the whole dialect, put MLIR's file on `-I`.

#ifndef BUFFERIZATION_OPS
#define BUFFERIZATION_OPS

include "mlir/Dialect/Bufferization/IR/AllocationOpInterface.td"
include "mlir/Dialect/Bufferization/IR/BufferViewFlowOpInterface.td"
include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.td"
include "mlir/Dialect/Bufferization/IR/BufferizationBase.td"
include "mlir/Dialect/Bufferization/IR/BufferizationTypeInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/SubsetOpInterface.td"

class Bufferization_Op<string mnemonic, list<Trait> traits = []> : Op<Bufferization_Dialect, mnemonic, traits>;

class Bufferization_TensorAndBufferMatch<string tensor, string buffer>
    : PredOpTrait<"specified tensor and buffer types match",
                  CPred<"::mlir::bufferization::detail::typesMatchAfterBufferization($_op, $" # tensor # ", $"
                        # buffer # ")">>;

def Bufferization_ToTensorOp : Bufferization_Op<"to_tensor", [
    BufferizableOpInterface, SameOperandsAndResultShape, SameOperandsAndResultElementType,
    Bufferization_TensorAndBufferMatch<"result", "buffer">]> {
  let summary = "The contents of a buffer, as a tensor";
  // Tensors and memrefs get the two interfaces from C++, so the constraints name them as well.
  defvar buffer = TypeAlias<AnyTypeOf<[Bufferization_BufferLikeTypeInterface, AnyRankedOrUnrankedMemRef]>,
                            Bufferization_BufferLikeTypeInterface.summary>;
  defvar tensor = TypeAlias<AnyTypeOf<[Bufferization_TensorLikeTypeInterface, AnyTensor]>,
                            Bufferization_TensorLikeTypeInterface.summary>;
  let arguments = (ins Arg<buffer, "what is read", [MemReadAt<0, FullEffect>]>:$buffer,
                       UnitAttr:$restrict, UnitAttr:$writable);
  let results = (outs tensor:$result);
  let assemblyFormat =
      "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

#endif // BUFFERIZATION_OPS
