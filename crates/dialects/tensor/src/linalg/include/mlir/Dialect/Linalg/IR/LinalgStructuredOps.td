// Structured ops: each is a nest of loops, with a map from the counters to each operand's subscripts, and a body that
// works on single elements. They share their hooks, which the dialect attaches to every op that is a `LinalgOp`.

#ifndef LINALG_STRUCTURED_OPS
#define LINALG_STRUCTURED_OPS

include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Dialect/Linalg/IR/LinalgInterfaces.td"
include "mlir/Dialect/Linalg/IR/LinalgOps.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class LinalgStructuredBase_Op<string mnemonic, list<Trait> props> : Op<Linalg_Dialect, mnemonic, [
    SingleBlockImplicitTerminator<"YieldOp">, MemoryEffectsOpInterface, ConditionallySpeculatable,
    RecursiveMemoryEffects, DestinationStyleOpInterface, LinalgStructuredInterface,
    ReifyRankedShapedTypeOpInterface] # props>;

// One with any number of inputs and destinations, and then `attributes`.
class Linalg_VariadicOp<string mnemonic, dag attributes, list<Trait> traits = []>
    : LinalgStructuredBase_Op<mnemonic, [AttrSizedOperandSegments] # traits> {
  let arguments = !con((ins Variadic<AnyType>:$inputs, Variadic<AnyShaped>:$outputs), attributes);
  let results = (outs Variadic<AnyRankedTensor>:$result_tensors);
  let regions = (region AnyRegion:$region);
}

def GenericOp : Linalg_VariadicOp<"generic", (ins AffineMapArrayAttr:$indexing_maps,
    IteratorTypeArrayAttr:$iterator_types, OptionalAttr<StrAttr>:$doc, OptionalAttr<StrAttr>:$library_call)> {
  let summary = "A loop nest, with its maps and its body written out";
  let description = [{
    There is a loop for each of `iterator_types`, and the operands' sizes give its bound. Each round reads the element
    of each operand that its map picks, runs the body on them, and stores what that yields in the destinations. On
    tensors, the results are the destinations' new values.

    ```mlir
    // Given %a: tensor<4x8xf32>, %zeros: tensor<4xf32>
    %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                            iterator_types = ["parallel", "reduction"]}
        ins(%a : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>) {
    ^bb0(%x: f32, %sum: f32):
      %next = arith.addf %sum, %x : f32
      linalg.yield %next : f32
    } -> tensor<4xf32>
    ```
  }];
  let hasCustomAssemblyFormat = 1;
}

def TensorOrMemref : AnyTypeOf<[AnyMemRef, AnyRankedTensor], "", "::mlir::ShapedType">;

// One whose maps follow from its ranks and at most one list of dimensions.
class Linalg_PrimitiveOp<string mnemonic, string doc, list<Trait> traits = []>
    : LinalgStructuredBase_Op<mnemonic, traits> {
  let summary = doc;
  let results = (outs Variadic<AnyTensor>:$result);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def MapOp : Linalg_PrimitiveOp<"map", "Runs its body on the elements at each position"> {
  let description = [{
    All operands have one shape. A body of one op on the inputs, in order, is written as that op's name.

    ```mlir
    // Given %a: tensor<4xf32>, %b: tensor<4xf32>
    %sum = linalg.map { arith.addf } ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>)
    ```
  }];
  let arguments = (ins Variadic<TensorOrMemref>:$inputs, TensorOrMemref:$init);
  let regions = (region SizedRegion<1>:$mapper);
}

def ReduceOp : Linalg_PrimitiveOp<"reduce", "Combines the elements along some dimensions", [SameVariadicOperandSize]> {
  let description = [{
    The destinations hold the starting values, and lack the `dimensions`. A body of one op, on the running value and
    then the element, is written as that op's name.

    ```mlir
    // Given %a: tensor<4x8xf32>, %zeros: tensor<4xf32>
    %sums = linalg.reduce { arith.addf } ins(%a : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>) dimensions = [1]
    ```
  }];
  let arguments = (ins Variadic<TensorOrMemref>:$inputs, Variadic<TensorOrMemref>:$inits,
                       ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>:$dimensions);
  let results = (outs Variadic<AnyTensor>);
  let regions = (region SizedRegion<1>:$combiner);
}

def TransposeOp : Linalg_PrimitiveOp<"transpose", "Copies with the dimensions in another order"> {
  let description = [{
    Dimension `i` of the destination is dimension `permutation[i]` of the input.

    ```mlir
    // Given %a: tensor<4x8xf32>, %to: tensor<8x4xf32>
    %t = linalg.transpose ins(%a : tensor<4x8xf32>) outs(%to : tensor<8x4xf32>) permutation = [1, 0]
    ```
  }];
  let arguments = (ins TensorOrMemref:$input, TensorOrMemref:$init, DenseI64ArrayAttr:$permutation);
}

def BroadcastOp : Linalg_PrimitiveOp<"broadcast", "Repeats its input along new dimensions"> {
  let description = [{
    `dimensions` are those of the destination that the input lacks.

    ```mlir
    // Given %row: tensor<8xf32>, %to: tensor<4x8xf32>
    %rows = linalg.broadcast ins(%row : tensor<8xf32>) outs(%to : tensor<4x8xf32>) dimensions = [0]
    ```
  }];
  let arguments = (ins TensorOrMemref:$input, TensorOrMemref:$init, DenseI64ArrayAttr:$dimensions);
}

def ElementwiseOp : Linalg_VariadicOp<"elementwise",
    (ins ElementwiseKindAttr:$kind, OptionalAttr<AffineMapArrayAttr>:$indexing_maps)> {
  let summary = "Applies the function that `kind` names to the elements at each position";
  let description = [{
    `indexing_maps` may transpose or broadcast the inputs.

    ```mlir
    // Given %a: memref<4xf32>, %to: memref<4xf32>
    linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a : memref<4xf32>) outs(%to : memref<4xf32>)
    ```
  }];
  let hasCustomAssemblyFormat = 1;
}

include "mlir/Dialect/Linalg/IR/LinalgNamedOps.td"

#endif // LINALG_STRUCTURED_OPS
