// The ops of the memref dialect.

#ifndef MEMREF_OPS
#define MEMREF_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/MemRef/IR/MemRefBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/AlignmentAttrInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/MemOpInterfaces.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

class MemRef_Op<string mnemonic, string doc, list<Trait> traits = []> : Op<MemRef_Dialect, mnemonic, traits> {
  let summary = doc;
}

def MemRefTypeAttr : TypeAttrBase<"::mlir::MemRefType", "memref type attribute"> {
  let constBuilderCall = "::mlir::TypeAttr::get($0)";
}

def MemRef_NamesResults : DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;

defvar MemRef_Any = AnyRankedOrUnrankedMemRef;
defvar MemRef_Alignment = (ins OptionalAttr<IntValidAlignment<I64Attr>>:$alignment);

class MemRef_IsElement<string part, string phrase>
    : TypesMatchWith<phrase, "memref", part, "::llvm::cast<MemRefType>($_self).getElementType()">;

//--- Lifetimes.

class MemRef_AllocatingOp<string mnemonic, string doc, Resource resource, list<Trait> traits = []>
    : MemRef_Op<mnemonic, doc, [AttrSizedOperandSegments, AlignmentAttrOpInterface, MemRef_NamesResults] # traits> {
  let arguments = !con((ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands), MemRef_Alignment);
  let results = (outs Res<AnyMemRef, "", [MemAlloc<resource, 0, FullEffect>]>:$memref);
  let assemblyFormat = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def MemRef_AllocOp : MemRef_AllocatingOp<"alloc", "Allocates a buffer on the heap", DefaultResource> {
  let description = [{
    Gives uninitialised memory that lasts until `memref.dealloc`. It takes an operand for each `?` in the shape, then
    one in brackets for each symbol of the layout.

    ```mlir
    // Given %n: index
    %rows = memref.alloc(%n) {alignment = 64} : memref<?x8xf32>
    ```
  }];
}

def MemRef_AllocaOp : MemRef_AllocatingOp<"alloca", "Allocates a buffer that lasts until its scope ends",
    AutomaticAllocationScopeResource, [PromotableAllocationOpInterface, DestructurableAllocationOpInterface]> {
  let description = [{
    Gives uninitialised stack memory, with an operand for each `?` in the shape. It is freed on leaving the nearest
    allocation scope, such as a function or `memref.alloca_scope`.

    ```mlir
    // Given %n: index
    %scratch = memref.alloca(%n) : memref<?xf32>
    ```
  }];
}

def MemRef_ReallocOp : MemRef_Op<"realloc", "Resizes a heap buffer, keeping the elements that fit",
    [AlignmentAttrOpInterface]> {
  let description = [{
    Gives a one-dimensional buffer of another size, which may be at another address. The old one must not be used again,
    and added elements are uninitialised.

    ```mlir
    // Given %data: memref<?xf32>, %n: index
    %grown = memref.realloc %data(%n) : memref<?xf32> to memref<?xf32>
    ```
  }];
  defvar line = MemRefRankOf<[AnyType], [1]>;
  let arguments = !con((ins Arg<line, "", [MemFreeAt<0, FullEffect>]>:$source, Optional<Index>:$dynamicResultSize),
                       MemRef_Alignment);
  let results = (outs Res<line, "", [MemAllocAt<1, FullEffect>]>);
  let assemblyFormat = "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def MemRef_DeallocOp : MemRef_Op<"dealloc", "Frees a heap buffer", [MemRefsNormalizable]> {
  let description = [{
    Releases what `memref.alloc` or `memref.realloc` gave. Neither the buffer nor any view of it may be used afterwards.

    ```mlir
    // Given %data: memref<?xf32>
    memref.dealloc %data : memref<?xf32>
    ```
  }];
  let arguments = (ins Arg<MemRef_Any, "", [MemFreeAt<0, FullEffect>]>:$memref);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_AllocaScopeOp : MemRef_Op<"alloca_scope", "Runs its region, then frees what `alloca` made in it",
    [AutomaticAllocationScope, RegionBranchOpInterface, SingleBlockImplicitTerminator<"AllocaScopeReturnOp">,
     RecursiveMemoryEffects, NoRegionArguments]> {
  let description = [{
    Bounds the life of stack buffers, so that a loop that allocates does not grow the stack. Its results are the
    operands of `memref.alloca_scope.return`.

    ```mlir
    // Given %x: f32
    %value = memref.alloca_scope -> f32 {
      %cell = memref.alloca() : memref<f32>
      memref.store %x, %cell[] : memref<f32>
      %stored = memref.load %cell[] : memref<f32>
      memref.alloca_scope.return %stored : f32
    }
    ```
  }];
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def MemRef_AllocaScopeReturnOp : MemRef_Op<"alloca_scope.return", "Ends an `alloca_scope` with its results",
    [HasParent<"AllocaScopeOp">, Pure, ReturnLike, Terminator]> {
  let description = [{
    Hands values out of `memref.alloca_scope`. With no operands it may be left out.

    ```mlir
    // Given %x: f32
    %value = memref.alloca_scope -> f32 {
      %cell = memref.alloca() : memref<f32>
      memref.store %x, %cell[] : memref<f32>
      %stored = memref.load %cell[] : memref<f32>
      memref.alloca_scope.return %stored : f32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

def MemRef_GlobalOp : MemRef_Op<"global", "A named buffer that lasts as long as the program",
    [Symbol, AlignmentAttrOpInterface]> {
  let description = [{
    Defines a buffer of static shape, with given elements or `uninitialized`. With neither, it declares one that is
    defined elsewhere. Writing to a `constant` one is undefined behaviour.

    ```mlir
    memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>
    ```
  }];
  let arguments = !con((ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility, MemRefTypeAttr:$type,
                            OptionalAttr<AnyAttr>:$initial_value, UnitAttr:$constant), MemRef_Alignment);
  let assemblyFormat = [{
    ($sym_visibility^)? (`constant` $constant^)? $sym_name `:`
    custom<GlobalMemrefOpTypeAndInitialValue>($type, $initial_value) attr-dict
  }];
  let hasVerifier = 1;
}

def MemRef_GetGlobalOp : MemRef_Op<"get_global", "The buffer of a `global`", [Pure, SymbolUserOpInterface]> {
  let description = [{
    Gives the buffer of the named `memref.global`, whose type must be the result's.

    ```mlir
    memref.global @counter : memref<i32> = dense<0>
    %counter = memref.get_global @counter : memref<i32>
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$name);
  let results = (outs AnyStaticShapeMemRef:$result);
  let assemblyFormat = "$name `:` type($result) attr-dict";
}

//--- Reading and writing.

class MemRef_AccessOp<string mnemonic, string doc, Trait element, dag value, MemoryEffect effect>
    : MemRef_Op<mnemonic, doc, [element, MemRefsNormalizable, AlignmentAttrOpInterface, PromotableMemOpInterface,
                                DestructurableAccessorOpInterface]> {
  let arguments = !con(value, (ins Arg<AnyMemRef, "", [effect]>:$memref, Variadic<Index>:$indices,
                                   DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal), MemRef_Alignment);
  let assemblyFormat = !if(!empty(value), "", "$value `,` ") # "$memref `[` $indices `]` attr-dict `:` type($memref)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def LoadOp : MemRef_AccessOp<"load", "Reads one element",
    MemRef_IsElement<"result", "result type matches element type of 'memref'">, (ins), MemRead> {
  let description = [{
    Takes an index for each dimension. An index out of bounds is undefined behaviour.

    ```mlir
    // Given %grid: memref<4x8xf32>, %i: index, %j: index
    %element = memref.load %grid[%i, %j] : memref<4x8xf32>
    ```
  }];
  let results = (outs AnyType:$result);
}

def MemRef_StoreOp : MemRef_AccessOp<"store", "Writes one element",
    MemRef_IsElement<"value", "type of 'value' matches element type of 'memref'">, (ins AnyType:$value), MemWrite> {
  let description = [{
    Takes a value of the element type, and an index for each dimension. An index out of bounds is undefined behaviour.

    ```mlir
    // Given %x: f32, %grid: memref<4x8xf32>, %i: index, %j: index
    memref.store %x, %grid[%i, %j] : memref<4x8xf32>
    ```
  }];
}

def CopyOp : MemRef_Op<"copy", "Copies every element to a buffer of the same shape",
    [SameOperandsElementType, SameOperandsShape]> {
  let description = [{
    Copies from the first buffer to the second. Their layouts may differ, but not their sizes or element types.

    ```mlir
    // Given %data: memref<?xf32>, %other: memref<?xf32>
    memref.copy %data, %other : memref<?xf32> to memref<?xf32>
    ```
  }];
  let arguments = (ins Arg<MemRef_Any, "", [MemReadAt<0, FullEffect>]>:$source,
                       Arg<MemRef_Any, "", [MemWriteAt<0, FullEffect>]>:$target);
  let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def MemRef_PrefetchOp : MemRef_Op<"prefetch", "Hints that an element will soon be needed"> {
  let description = [{
    Asks for an element to be brought into the `data` or `instr` cache, for a `read` or a `write`. Locality runs from 0,
    used once, to 3, keep it close. No result of the program changes.

    ```mlir
    // Given %data: memref<?xf32>, %i: index
    memref.prefetch %data[%i], read, locality<3>, data : memref<?xf32>
    ```
  }];
  let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$memref, Variadic<Index>:$indices, BoolAttr:$isWrite,
                       ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint, BoolAttr:$isDataCache);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
}

defvar MemRef_Number = AnyTypeOf<[AnySignlessInteger, AnyFloat]>;
defvar MemRef_AtomicElement = (ins Arg<MemRefOf<[AnySignlessInteger, AnyFloat]>, "", [MemRead, MemWrite]>:$memref,
                                   Variadic<Index>:$indices);

let hasVerifier = 1 in {
  def AtomicRMWOp : MemRef_Op<"atomic_rmw", "Combines a value into an element in one step, and gives the old element",
      [AllTypesMatch<["value", "result"]>, MemRef_IsElement<"value", "value type matches element type of memref">]> {
    let description = [{
      Updates an element so that no other thread can come between the read and the write. The kind, such as `addi`,
      `maximumf` or `assign`, must suit the element type.

      ```mlir
      // Given %a: i32, %counts: memref<?xi32>, %i: index
      %old = memref.atomic_rmw addi %a, %counts[%i] : (i32, memref<?xi32>) -> i32
      ```
    }];
    let arguments = !con((ins AtomicRMWKindAttr:$kind, MemRef_Number:$value), MemRef_AtomicElement);
    let results = (outs MemRef_Number:$result);
    let assemblyFormat = [{
      $kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)
    }];
    let hasFolder = 1;
  }

  def GenericAtomicRMWOp : MemRef_Op<"generic_atomic_rmw", "Replaces an element in one step by its region's result",
      [SingleBlockImplicitTerminator<"AtomicYieldOp">,
       MemRef_IsElement<"result", "result type matches element type of memref">]> {
    let description = [{
      The region takes the present element and yields the new one. It may run again when another thread comes between,
      so it must have no side effects.

      ```mlir
      // Given %data: memref<?xf32>, %i: index, %x: f32
      %result = memref.generic_atomic_rmw %data[%i] : memref<?xf32> {
      ^bb0(%old: f32):
        %new = arith.mulf %old, %x : f32
        memref.atomic_yield %new : f32
      }
      ```
    }];
    let arguments = MemRef_AtomicElement;
    let results = (outs MemRef_Number:$result);
    let regions = (region AnyRegion:$atomic_body);
    let hasCustomAssemblyFormat = 1;
  }

  def AtomicYieldOp : MemRef_Op<"atomic_yield", "Gives `generic_atomic_rmw` the new element",
      [HasParent<"GenericAtomicRMWOp">, Pure, Terminator, ReturnLike]> {
    let description = [{
      Ends the region of `memref.generic_atomic_rmw` with the value to store, which has the element type.

      ```mlir
      // Given %data: memref<?xf32>, %i: index, %x: f32
      %result = memref.generic_atomic_rmw %data[%i] : memref<?xf32> {
      ^bb0(%old: f32):
        %new = arith.mulf %old, %x : f32
        memref.atomic_yield %new : f32
      }
      ```
    }];
    let arguments = (ins AnyType:$result);
    let assemblyFormat = "$result attr-dict `:` type($result)";
  }

  // The ranks of its three buffers say what each operand is.
  def MemRef_DmaStartOp : MemRef_Op<"dma_start", "Starts a copy in the background, tracked by an element of a tag"> {
    let description = [{
      Takes a source, a destination, a number of elements and a tag, then perhaps a stride and the elements for each
      stride. The copy is complete only after `memref.dma_wait` on the same tag element.

      ```mlir
      // Given %data: memref<?xf32>, %i: index, %fast: memref<64xf32, 1>, %j: index, %n: index, %tag: memref<1xi32>,
      //       %lo: index
      memref.dma_start %data[%i], %fast[%j], %n, %tag[%lo] : memref<?xf32>, memref<64xf32, 1>, memref<1xi32>
      ```
    }];
    let arguments = (ins Variadic<AnyType>:$operands);
    let hasCustomAssemblyFormat = 1;
    let hasFolder = 1;
  }

  def MemRef_DmaWaitOp : MemRef_Op<"dma_wait", "Waits for the copy that an element of a tag tracks"> {
    let description = [{
      Blocks until the `memref.dma_start` with this tag element has moved its `numElements` elements.

      ```mlir
      // Given %tag: memref<1xi32>, %i: index, %n: index
      memref.dma_wait %tag[%i], %n : memref<1xi32>
      ```
    }];
    let arguments = (ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices, Index:$numElements);
    let assemblyFormat = "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)";
    let hasFolder = 1;
  }
}

//--- Questions about a buffer.

def MemRef_RankOp : MemRef_Op<"rank", "How many dimensions a buffer has", [Pure]> {
  let description = [{
    Counts the dimensions. For a ranked type it folds to a constant.

    ```mlir
    // Given %unranked: memref<*xf32>
    %rank = memref.rank %unranked : memref<*xf32>
    ```
  }];
  let arguments = (ins MemRef_Any:$memref);
  let results = (outs Index);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_DimOp : MemRef_Op<"dim", "The size of one dimension",
    [MemRef_NamesResults, MemRefsNormalizable, ConditionallySpeculatable, NoMemoryEffect]> {
  let description = [{
    Gives the size of the dimension that `index` numbers, from zero. A number that is not below the rank is undefined
    behaviour.

    ```mlir
    // Given %grid: memref<4x8xf32>, %i: index
    %size = memref.dim %grid, %i : memref<4x8xf32>
    ```
  }];
  let arguments = (ins AnyNon0RankedOrUnrankedMemRef:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict" in {
  def MemRef_ExtractAlignedPointerAsIndexOp : MemRef_Op<"extract_aligned_pointer_as_index",
      "The address from which a buffer's offset counts", [MemRef_NamesResults, Pure]> {
    let description = [{
      Gives the buffer's aligned address as a number, for code that needs a raw pointer. The offset is not added, so a
      subview gives the same number as its source.

      ```mlir
      // Given %data: memref<?xf32>
      %address = memref.extract_aligned_pointer_as_index %data : memref<?xf32> -> index
      ```
    }];
    let arguments = (ins MemRef_Any:$source);
    let results = (outs Index:$aligned_pointer);
  }

  def MemRef_ExtractStridedMetadataOp : MemRef_Op<"extract_strided_metadata",
      "Takes a buffer apart into its base, offset, sizes and strides",
      [MemRef_NamesResults, Pure, SameVariadicResultSize, ViewLikeOpInterface, InferTypeOpAdaptor]> {
    let description = [{
      Gives the underlying memory as a buffer of rank 0, the offset, and a size and a stride for each dimension. All
      count in elements. `memref.reinterpret_cast` puts them together again.

      ```mlir
      // Given %data: memref<?xf32>
      %base, %offset, %size, %stride = memref.extract_strided_metadata %data
          : memref<?xf32> -> memref<f32>, index, index, index
      ```
    }];
    let arguments = (ins AnyStridedMemRef:$source);
    let results = (outs AnyStridedMemRefOfRank<0>:$base_buffer, Index:$offset, Variadic<Index>:$sizes,
                        Variadic<Index>:$strides);
    let hasFolder = 1;
  }
}

//--- Other views of the same memory.

class MemRef_ViewingOp<string mnemonic, string doc, list<Trait> traits = []>
    : MemRef_Op<mnemonic, doc, traits # [MemRef_NamesResults, Pure, ViewLikeOpInterface]> {
  let hasVerifier = 1;
}

// The cast interface compares the shapes and the element types.
class MemRef_CastingOp<string mnemonic, string doc>
    : MemRef_ViewingOp<mnemonic, doc, [CastOpInterface, MemRefsNormalizable]> {
  let arguments = (ins MemRef_Any:$source);
  let results = (outs MemRef_Any:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasVerifier = 0;
  let hasFolder = 1;
}

def MemRef_CastOp : MemRef_CastingOp<"cast", "The same buffer, with more or less of its shape and layout in the type"> {
  let description = [{
    Turns static sizes, strides, offset or rank into dynamic ones, or the reverse, and moves no data. What the new type
    claims must be true at run time.

    ```mlir
    // Given %grid: memref<4x8xf32>
    %any = memref.cast %grid : memref<4x8xf32> to memref<?x?xf32>
    ```
  }];
}

def MemRef_MemorySpaceCastOp
    : MemRef_CastingOp<"memory_space_cast", "The same buffer, seen from another memory space"> {
  let description = [{
    Changes only the memory space in the type. The result refers to the same memory, if the target can reach it from
    there.

    ```mlir
    // Given %fast: memref<64xf32, 1>
    %generic = memref.memory_space_cast %fast : memref<64xf32, 1> to memref<64xf32>
    ```
  }];
}

def AssumeAlignmentOp : MemRef_ViewingOp<"assume_alignment", "The same buffer, with a promise of its alignment",
    [SameOperandsAndResultType]> {
  let description = [{
    Tells optimisations that the result's address is a multiple of a power of two, in bytes. Nothing checks it, and the
    result must not be used if it is false.

    ```mlir
    // Given %data: memref<?xf32>
    %aligned = memref.assume_alignment %data, 64 : memref<?xf32>
    ```
  }];
  let arguments = (ins AnyMemRef:$memref, ConfinedAttr<I32Attr, [IntPositive]>:$alignment);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref `,` $alignment attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def DistinctObjectsOp : MemRef_Op<"distinct_objects", "The same buffers, with a promise that none overlap",
    [Pure, DistinctObjectsTrait, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = [{
    Tells optimisations that no two results share memory, like C's `restrict`. If they do, behaviour is undefined.

    ```mlir
    // Given %data: memref<?xf32>, %other: memref<?xf32>
    %from, %to = memref.distinct_objects %data, %other : memref<?xf32>, memref<?xf32>
    ```
  }];
  let arguments = (ins Variadic<AnyMemRef>:$operands);
  let results = (outs Variadic<AnyMemRef>:$results);
  let assemblyFormat = "$operands attr-dict `:` type($operands)";
  let hasVerifier = 1;
}

// Each static list holds a marker wherever an operand gives the number.
class MemRef_StridingOp<string mnemonic, string doc, Type from, Type to, string lists, list<Trait> traits = []>
    : MemRef_ViewingOp<mnemonic, doc, [AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface] # traits> {
  let arguments = (ins from:$source, Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
                       DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
                       DenseI64ArrayAttr:$static_strides);
  let results = (outs to:$result);
  let assemblyFormat = "$source " # lists # " attr-dict `:` type($source) `to` type($result)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

class MemRef_List<string name> { string format = " custom<DynamicIndexList>($" # name # ", $static_" # name # ") "; }

def SubViewOp : MemRef_StridingOp<"subview", "A slice of a buffer, perhaps without some dimensions of size 1",
    AnyMemRef, AnyMemRef,
    "``" # MemRef_List<"offsets">.format # MemRef_List<"sizes">.format # MemRef_List<"strides">.format> {
  let description = [{
    Takes an offset, a size and a stride for each dimension of the source, each a constant or a value. The result shares
    the source's memory, and its layout must be the one that these imply.

    ```mlir
    // Given %grid: memref<4x8xf32>, %i: index
    %row = memref.subview %grid[%i, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>>
    ```
  }];
}

def MemRef_ReinterpretCastOp : MemRef_StridingOp<"reinterpret_cast",
    "The same base address with a new offset, sizes and strides", MemRef_Any, AnyStridedMemRef,
    "`to` `offset` `` `:`" # MemRef_List<"offsets">.format # "`` `,` `sizes` `` `:`" # MemRef_List<"sizes">.format
        # "`` `,` `strides` `` `:`" # MemRef_List<"strides">.format,
    [MemRefsNormalizable]> {
  let description = [{
    Lays a new shape over the underlying memory. Unlike those of `memref.subview`, the offset and strides replace the
    source's and do not build on them.

    ```mlir
    // Given %grid: memref<4x8xf32>
    %flat = memref.reinterpret_cast %grid to offset: [0], sizes: [32], strides: [1]
        : memref<4x8xf32> to memref<32xf32>
    ```
  }];
}

def MemRef_ViewOp : MemRef_ViewingOp<"view", "A buffer of any type laid over a buffer of bytes"> {
  let description = [{
    Reads a flat `i8` buffer, from `byte_shift` on, as a buffer of another shape and element type. It takes a size for
    each `?`. Both layouts must be the identity.

    ```mlir
    // Given %bytes: memref<1024xi8>, %i: index, %n: index
    %floats = memref.view %bytes[%i][%n] : memref<1024xi8> to memref<?xf32>
    ```
  }];
  let arguments = (ins MemRefRankOf<[I8], [1]>:$source, Index:$byte_shift, Variadic<Index>:$sizes);
  let results = (outs AnyMemRef);
  let assemblyFormat = "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type(results)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def MemRef_ReshapeOp : MemRef_ViewingOp<"reshape", "The same elements, in a shape that is read from another buffer"> {
  let description = [{
    Gives a view whose sizes are the elements of `shape`; if their count is dynamic, the result is unranked. The number
    of elements must not change, and both layouts must be the identity.

    ```mlir
    // Given %data: memref<?xf32>, %sizes: memref<2xindex>
    %matrix = memref.reshape %data(%sizes) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
    ```
  }];
  let arguments = (ins MemRef_Any:$source, Arg<MemRefRankOf<[AnySignlessInteger, Index], [1]>, "", [MemRead]>:$shape);
  let results = (outs MemRef_Any:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
}

// `reassociation` lists, for each dimension of the lower rank, the dimensions of the higher rank that make it up.
class MemRef_RegroupingOp<string mnemonic, string doc, dag others = (ins), string othersFormat = "">
    : MemRef_ViewingOp<mnemonic, doc> {
  let arguments = !con((ins AnyStridedMemRef:$src, IndexListArrayAttr:$reassociation), others);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = "$src $reassociation " # othersFormat # "attr-dict `:` type($src) `into` type($result)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def MemRef_CollapseShapeOp : MemRef_RegroupingOp<"collapse_shape", "Merges runs of neighbouring dimensions"> {
  let description = [{
    Gives a view in which each group of source dimensions is one, of the product of their sizes. The dimensions of a
    group must be contiguous in memory.

    ```mlir
    // Given %grid: memref<4x8xf32>
    %flat = memref.collapse_shape %grid [[0, 1]] : memref<4x8xf32> into memref<32xf32>
    ```
  }];
}

def MemRef_ExpandShapeOp : MemRef_RegroupingOp<"expand_shape", "Splits dimensions into several",
    (ins Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape),
    "`output_shape`" # MemRef_List<"output_shape">.format> {
  let description = [{
    Gives a view in which each source dimension is a group of the result's. The sizes of a group, from `output_shape`,
    must multiply to the size that they replace.

    ```mlir
    // Given %grid: memref<4x8xf32>
    %tiles = memref.expand_shape %grid [[0], [1, 2]] output_shape [4, 2, 4]
        : memref<4x8xf32> into memref<4x2x4xf32>
    ```
  }];
}

def MemRef_TransposeOp : MemRef_Op<"transpose", "The same elements, with the dimensions in another order",
    [MemRef_NamesResults, Pure]> {
  let description = [{
    Permutes the sizes and strides, and moves no data.

    ```mlir
    // Given %grid: memref<4x8xf32>
    %columns = memref.transpose %grid (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
    ```
  }];
  let arguments = (ins AnyStridedMemRef:$in, AffineMapAttr:$permutation);
  let results = (outs AnyStridedMemRef);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
}

#endif // MEMREF_OPS
