// The affine dialect: loops, conditions and memory accesses that affine maps describe.

#ifndef AFFINE_OPS
#define AFFINE_OPS

include "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Affine_Dialect : Dialect {
  let name = "affine";
  let cppNamespace = "::mlir::affine";
  let summary = "Loops, conditions and memory accesses that affine maps describe";
  let description = [{
    The operands of a map are its dimensions and then its symbols. A *symbol* is an index that does not change while
    the loops of a function run: a constant, a value from outside them, or a pure op on symbols. A *dimension* may also
    be the counter of an affine loop, or an affine function of dimensions.
  }];
  let hasConstantMaterializer = 1;
  let dependentDialects = ["arith::ArithDialect", "ub::UBDialect"];
}

class Affine_Op<string mnemonic, list<Trait> traits = []> : Op<Affine_Dialect, mnemonic, traits>;

// An op with syntax, checks and folds of its own.
class Affine_CustomOp<string mnemonic, string doc, list<Trait> traits> : Affine_Op<mnemonic, traits> {
  let summary = doc;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def ImplicitAffineTerminator : SingleBlockImplicitTerminator<"AffineYieldOp">;

//--- Index arithmetic.

def AffineApplyOp : Affine_CustomOp<"apply", "Evaluates a map that has one result", [Pure]> {
  let description = [{
    The dimensions go in round brackets and the symbols in square ones. A divisor must be positive.

    ```mlir
    // Given %i: index, %n: index
    %tile = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 8 + s0)>(%i)[%n]
    ```
  }];
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$mapOperands);
  let results = (outs Index);
}

class Affine_ExtremumOp<string mnemonic, string doc> : Affine_CustomOp<mnemonic, doc, [Pure]> {
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$operands);
  let results = (outs Index);
}

def AffineMinOp : Affine_ExtremumOp<"min", "The least result of a map"> {
  let description = [{
    Results are compared as signed numbers. It typically gives the size of a tile that may be cut short.

    ```mlir
    // Given %i: index, %n: index
    %size = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%i)[%n]
    ```
  }];
}

def AffineMaxOp : Affine_ExtremumOp<"max", "The greatest result of a map"> {
  let description = [{
    Results are compared as signed numbers.

    ```mlir
    // Given %i: index
    %clamped = affine.max affine_map<(d0) -> (0, d0 - 1)>(%i)
    ```
  }];
}

class Affine_BasisOp<string mnemonic, string doc, list<Trait> traits> : Affine_CustomOp<mnemonic, doc, traits> {
  let hasCustomAssemblyFormat = 0;
  string basis = "custom<DynamicIndexList>($dynamic_basis, $static_basis, \"{}\", \"::mlir::AsmParser::Delimiter::Paren\")";
}

def AffineDelinearizeIndexOp : Affine_BasisOp<"delinearize_index", "Splits an index into its digits in a mixed radix",
    [Pure]> {
  let description = [{
    The basis has a positive size for each result, the most significant first. The first size only states a bound, and
    may be left out.

    ```mlir
    // Given %i: index, %columns: index
    %at:2 = affine.delinearize_index %i into (16, %columns) : index, index
    ```
  }];
  let arguments = (ins Index:$linear_index, Variadic<Index>:$dynamic_basis, DenseI64ArrayAttr:$static_basis);
  let results = (outs Variadic<Index>:$multi_index);
  let assemblyFormat = "$linear_index `into` " # basis # " attr-dict `:` type($multi_index)";
}

def AffineLinearizeIndexOp : Affine_BasisOp<"linearize_index", "Joins digits in a mixed radix into one index",
    [Pure, AttrSizedOperandSegments]> {
  let description = [{
    Each index is multiplied by the sizes that follow its own, and the products are added. The first size may be left
    out. `disjoint` promises that each index is at least 0 and below its size.

    ```mlir
    // Given %row: index, %column: index
    %i = affine.linearize_index disjoint [%row, %column] by (16, 32) : index
    ```
  }];
  let arguments = (ins Variadic<Index>:$multi_index, Variadic<Index>:$dynamic_basis, DenseI64ArrayAttr:$static_basis,
                       UnitProp:$disjoint);
  let results = (outs Index:$linear_index);
  let assemblyFormat = "(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` " # basis
                     # " attr-dict `:` type($linear_index)";
}

//--- Control flow.

def AffineYieldOp : Affine_Op<"yield", [Pure, Terminator, ReturnLike, MemRefsNormalizable]> {
  let summary = "Ends a region, handing values to the op around it";
  let description = [{
    Its operands are the results of a condition, the values of a loop's next round, or what a parallel loop reduces. With
    no operands it may be left out.

    ```mlir
    // Given %x: f32
    %doubled = affine.for %i = 0 to 4 iter_args(%old = %x) -> f32 {
      %new = arith.addf %old, %old : f32
      affine.yield %new : f32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

def AffineForOp : Affine_CustomOp<"for", "Counts between affine bounds by a constant step",
    [AttrSizedOperandSegments, AutomaticAllocationScope, ImplicitAffineTerminator, ConditionallySpeculatable,
     RecursiveMemoryEffects, LoopLikeOpInterface, RegionBranchOpInterface]> {
  let description = [{
    Counts from the greatest result of one map up to, but not including, the least result of another. A bound may also be
    written as a number or as one symbol. Each round yields the next round's `iter_args`, whose last values are the
    results.

    ```mlir
    // Given %data: memref<?xf32>, %n: index, %x: f32
    affine.for %i = 0 to min affine_map<()[s0] -> (s0, 64)>()[%n] step 2 {
      affine.store %x, %data[%i] : memref<?xf32>
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$lowerBoundOperands, Variadic<Index>:$upperBoundOperands,
                       Variadic<AnyType>:$inits, AffineMapAttr:$lowerBoundMap, AffineMapAttr:$upperBoundMap,
                       IndexAttr:$step);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 0;
  let hasRegionVerifier = 1;
  let hasCanonicalizer = 0;
}

def AffineIfOp : Affine_CustomOp<"if", "Runs one of two regions, as a point is in an integer set or not",
    [ImplicitAffineTerminator, RecursivelySpeculatable, RecursiveMemoryEffects, NoRegionArguments,
     RegionBranchOpInterface]> {
  let description = [{
    Runs the first region if the operands meet every constraint of the set. With no results, `else` may be left out.

    ```mlir
    // Given %data: memref<?xf32>, %i: index, %n: index, %x: f32
    affine.if affine_set<(d0)[s0] : (d0 >= 0, s0 - d0 - 1 >= 0)>(%i)[%n] {
      affine.store %x, %data[%i] : memref<?xf32>
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>, IntegerSetAttr:$condition);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$thenRegion, AnyRegion:$elseRegion);
}

def AffineParallelOp : Affine_CustomOp<"parallel", "A nest of loops whose rounds may run in any order",
    [AutomaticAllocationScope, ImplicitAffineTerminator, RecursivelySpeculatable, RecursiveMemoryEffects,
     LoopLikeOpInterface, MemRefsNormalizable]> {
  let description = [{
    A lower bound may be `max(…)` and an upper one `min(…)`. Each result reduces what the rounds yield, and is the
    identity of its reduction if there is no round.

    ```mlir
    // Given %data: memref<?x8xf32>, %n: index
    %sum = affine.parallel (%i, %j) = (0, 0) to (symbol(%n), 8) reduce ("addf") -> f32 {
      %element = affine.load %data[%i, %j] : memref<?x8xf32>
      affine.yield %element : f32
    }
    ```
  }];
  let arguments = (ins TypedArrayAttrBase<AtomicRMWKindAttr, "Reduction ops">:$reductions,
                       AffineMapAttr:$lowerBoundsMap, I32ElementsAttr:$lowerBoundsGroups,
                       AffineMapAttr:$upperBoundsMap, I32ElementsAttr:$upperBoundsGroups,
                       I64SmallVectorArrayAttr:$steps, Variadic<Index>:$mapOperands);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasCanonicalizer = 0;
}

//--- Memory.

class Affine_LoadOp<string mnemonic, string doc, Type loaded>
    : Affine_CustomOp<mnemonic, doc, [AffineReadOpInterface, AffineMapAccessInterface, MemRefsNormalizable]> {
  let arguments = (ins Arg<AnyMemRef, "the buffer", [MemRead]>:$memref, Variadic<Index>:$indices, AffineMapAttr:$map);
  let results = (outs loaded:$result);
}

class Affine_StoreOp<string mnemonic, string doc, Type stored>
    : Affine_CustomOp<mnemonic, doc, [AffineWriteOpInterface, AffineMapAccessInterface, MemRefsNormalizable]> {
  let arguments = (ins stored:$value, Arg<AnyMemRef, "the buffer", [MemWrite]>:$memref, Variadic<Index>:$indices,
                       AffineMapAttr:$map);
}

def AffineLoadOp : Affine_LoadOp<"load", "Reads an element at affine subscripts", AnyType> {
  let description = [{
    Each subscript is an affine expression of values. A value is a dimension unless it is written `symbol(%name)`.

    ```mlir
    // Given %data: memref<?x?xf32>, %i: index, %n: index
    %element = affine.load %data[%i * 2 + 1, symbol(%n)] : memref<?x?xf32>
    ```
  }];
}

def AffineStoreOp : Affine_StoreOp<"store", "Writes an element at affine subscripts", AnyType> {
  let description = [{
    The subscripts are as in `affine.load`.

    ```mlir
    // Given %data: memref<?xf32>, %i: index, %x: f32
    affine.store %x, %data[%i + 1] : memref<?xf32>
    ```
  }];
}

let hasFolder = 0 in {
  def AffineVectorLoadOp : Affine_LoadOp<"vector_load", "Reads a vector at affine subscripts", AnyVectorOfNonZeroRank> {
    let description = [{
      Reads the slice of the vector's shape that starts at the subscripts.

      ```mlir
      // Given %data: memref<64xf32>, %i: index
      %lanes = affine.vector_load %data[%i * 8] : memref<64xf32>, vector<8xf32>
      ```
    }];
  }

  def AffineVectorStoreOp
      : Affine_StoreOp<"vector_store", "Writes a vector at affine subscripts", AnyVectorOfNonZeroRank> {
    let description = [{
      Writes the slice of the vector's shape that starts at the subscripts.

      ```mlir
      // Given %data: memref<64xf32>, %i: index, %lanes: vector<8xf32>
      affine.vector_store %lanes, %data[%i * 8] : memref<64xf32>, vector<8xf32>
      ```
    }];
  }
}

def AffinePrefetchOp : Affine_CustomOp<"prefetch", "Hints that an element will soon be used",
    [AffineMapAccessInterface, MemRefsNormalizable]> {
  let description = [{
    The hint says `read` or `write`, how long to keep the element from 0 to 3, and whether it is `data` or `instr`.

    ```mlir
    // Given %data: memref<?xf32>, %i: index
    affine.prefetch %data[%i + 16], read, locality<3>, data : memref<?xf32>
    ```
  }];
  let arguments = (ins AnyMemRef:$memref, Variadic<Index>:$indices, BoolAttr:$isWrite,
                       ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint, BoolAttr:$isDataCache,
                       AffineMapAttr:$map);
}

// The maps of these ops are not properties, as in MLIR: they are the attributes `src_map`, `dst_map` and `tag_map`.
class Affine_DmaOp<string mnemonic, string doc>
    : Affine_CustomOp<mnemonic, doc, [AffineMapAccessInterface, MemRefsNormalizable]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasCanonicalizer = 0;
}

def AffineDmaStartOp : Affine_DmaOp<"dma_start", "Starts to copy between buffers, at affine subscripts"> {
  let description = [{
    Takes a source, a target, a tag to wait on, and the number of elements; then, optionally, a stride and the number of
    elements in each stride.

    ```mlir
    // Given %from: memref<64xf32>, %to: memref<8xf32, 1>, %tag: memref<1xi32>, %i: index, %n: index
    affine.dma_start %from[%i * 8], %to[0], %tag[0], %n : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
    ```
  }];
}

def AffineDmaWaitOp : Affine_DmaOp<"dma_wait", "Waits for a copy to end"> {
  let description = [{
    Takes the tag and the number of elements that `affine.dma_start` was given.

    ```mlir
    // Given %tag: memref<1xi32>, %n: index
    affine.dma_wait %tag[0], %n : memref<1xi32>
    ```
  }];
}

#endif // AFFINE_OPS
