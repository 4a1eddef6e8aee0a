// The ops of the bufferization dialect.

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

// For other dialects' files. The ops here check it in their verifiers.
class Bufferization_TensorAndBufferMatch<string tensor, string buffer>
    : PredOpTrait<"specified tensor and buffer types match",
                  CPred<"::mlir::bufferization::detail::typesMatchAfterBufferization($_op, $" # tensor # ", $"
                        # buffer # ")">>;

defvar Bufferization_Buffer = TypeAlias<AnyRankedOrUnrankedMemRef, "BufferLikeType instance">;
defvar Bufferization_Tensor = TypeAlias<AnyTensor, "TensorLikeType instance">;

def Bufferization_AllocTensorOp : Bufferization_Op<"alloc_tensor",
    [AttrSizedOperandSegments, BufferizableOpInterface, ReifyRankedShapedTypeOpInterface]> {
  let summary = "A tensor that will have a buffer of its own";
  let description = [{
    With `copy`, it has the sizes and elements of that tensor. Otherwise it takes an operand for each `?` in the shape,
    and its elements are unspecified. Unlike `tensor.empty`, two of them are never merged.

    ```mlir
    // Given %n: index, %t: tensor<?xf32>
    %scratch = bufferization.alloc_tensor(%n) : tensor<?xf32>
    %twin = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamic_sizes, Optional<AnyTensor>:$copy, Optional<Index>:$size_hint,
                       OptionalAttr<AnyAttr>:$memory_space);
  let results = (outs AnyTensor:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Bufferization_DeallocTensorOp : Bufferization_Op<"dealloc_tensor", [BufferizableOpInterface]> {
  let summary = "Frees the buffer that a tensor will have";
  let description = [{
    It becomes a `memref.dealloc`. Nothing may read the tensor afterwards.

    ```mlir
    // Given %t: tensor<4xf32>
    bufferization.dealloc_tensor %t : tensor<4xf32>
    ```
  }];
  let arguments = (ins AnyTensor:$tensor);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
}

def Bufferization_MaterializeInDestinationOp : Bufferization_Op<"materialize_in_destination",
    [AllElementTypesMatch<["source", "dest"]>, BufferizableOpInterface, DestinationStyleOpInterface,
     ReifyRankedShapedTypeOpInterface, SubsetOpInterface, SubsetInsertionOpInterface, MemoryEffectsOpInterface]> {
  let summary = "Puts a tensor's elements in a chosen buffer";
  let description = [{
    The destination is a `writable` buffer, or a tensor whose future buffer is meant; then the result is its new value.
    Bufferization fails rather than choose another place. `restrict` promises that no other op makes a tensor of the
    buffer.

    ```mlir
    // Given %t: tensor<4xf32>, %out: memref<4xf32>
    bufferization.materialize_in_destination %t in writable %out : (tensor<4xf32>, memref<4xf32>) -> ()
    ```
  }];
  let arguments = (ins AnyTensor:$source, AnyShaped:$dest, UnitAttr:$restrict, UnitAttr:$writable);
  let results = (outs Optional<AnyTensor>:$result);
  let assemblyFormat = [{
    $source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def Bufferization_ToTensorOp : Bufferization_Op<"to_tensor", [BufferizableOpInterface]> {
  let summary = "The contents of a buffer, as a tensor";
  let description = [{
    `restrict` promises that no other op makes a tensor of this memory, which the analysis of `--one-shot-bufferize`
    needs. `writable` lets ops on the tensor change the buffer.

    ```mlir
    // Given %m: memref<4xf32>
    %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
    ```
  }];
  let arguments = (ins Arg<Bufferization_Buffer, "what is read", [MemReadAt<0, FullEffect>]>:$buffer,
                       UnitAttr:$restrict, UnitAttr:$writable);
  let results = (outs Bufferization_Tensor:$result);
  let assemblyFormat =
      "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Bufferization_ToBufferOp : Bufferization_Op<"to_buffer", [BufferizableOpInterface, Pure]> {
  let summary = "The buffer that a tensor will have";
  let description = [{
    `read_only` promises that nothing writes through the result.

    ```mlir
    // Given %t: tensor<4xf32>
    %m = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>
    ```
  }];
  let arguments = (ins Bufferization_Tensor:$tensor, UnitAttr:$read_only);
  let results = (outs Bufferization_Buffer:$buffer);
  let assemblyFormat = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Bufferization_CloneOp : Bufferization_Op<"clone", [AllocationOpInterface]> {
  let summary = "A buffer with the same elements, to be freed separately";
  let description = [{
    It may turn out to be the input itself, so neither may be written afterwards.

    ```mlir
    // Given %m: memref<?xf32>
    %owned = bufferization.clone %m : memref<?xf32> to memref<?xf32>
    ```
  }];
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemRead]>:$input);
  let results = (outs Res<AnyRankedOrUnrankedMemRef, "", [MemWrite, MemAlloc]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Bufferization_DeallocOp : Bufferization_Op<"dealloc",
    [AttrSizedOperandSegments, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "Frees the buffers that are owned and no longer needed";
  let description = [{
    Each allocation is freed at most once: if a condition beside it holds, and no retained buffer is a view of it.
    There is a result for each retained buffer, which says whether it has taken over an allocation so spared.

    ```mlir
    // Given %a: memref<4xf32>, %owned: i1, %kept: memref<2xf32>
    %now_owned = bufferization.dealloc (%a : memref<4xf32>) if (%owned) retain (%kept : memref<2xf32>)
    ```
  }];
  let arguments = (ins Variadic<AnyRankedOrUnrankedMemRef>:$memrefs, Variadic<I1>:$conditions,
                       Variadic<AnyRankedOrUnrankedMemRef>:$retained);
  let results = (outs Variadic<I1>:$updatedConditions);
  let assemblyFormat = [{
    (` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
    (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict
  }];
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

#endif // BUFFERIZATION_OPS
