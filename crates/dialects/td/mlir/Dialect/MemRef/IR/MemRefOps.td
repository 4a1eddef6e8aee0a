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
def MemRef_AllocOp : MemRef_AllocatingOp<"alloc", "Allocates a buffer on the heap", DefaultResource>;
def MemRef_AllocaOp : MemRef_AllocatingOp<"alloca", "Allocates a buffer that lasts until its scope ends",
    AutomaticAllocationScopeResource, [PromotableAllocationOpInterface, DestructurableAllocationOpInterface]>;

def MemRef_ReallocOp : MemRef_Op<"realloc", "Resizes a heap buffer, keeping the elements that fit",
    [AlignmentAttrOpInterface]> {
  defvar line = MemRefRankOf<[AnyType], [1]>;
  let arguments = !con((ins Arg<line, "", [MemFreeAt<0, FullEffect>]>:$source, Optional<Index>:$dynamicResultSize),
                       MemRef_Alignment);
  let results = (outs Res<line, "", [MemAllocAt<1, FullEffect>]>);
  let assemblyFormat = "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def MemRef_DeallocOp : MemRef_Op<"dealloc", "Frees a heap buffer", [MemRefsNormalizable]> {
  let arguments = (ins Arg<MemRef_Any, "", [MemFreeAt<0, FullEffect>]>:$memref);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_AllocaScopeOp : MemRef_Op<"alloca_scope", "Runs its region, then frees what `alloca` made in it",
    [AutomaticAllocationScope, RegionBranchOpInterface, SingleBlockImplicitTerminator<"AllocaScopeReturnOp">,
     RecursiveMemoryEffects, NoRegionArguments]> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def MemRef_AllocaScopeReturnOp : MemRef_Op<"alloca_scope.return", "Ends an `alloca_scope` with its results",
    [HasParent<"AllocaScopeOp">, Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

def MemRef_GlobalOp : MemRef_Op<"global", "A named buffer that lasts as long as the program",
    [Symbol, AlignmentAttrOpInterface]> {
  let arguments = !con((ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility, MemRefTypeAttr:$type,
                            OptionalAttr<AnyAttr>:$initial_value, UnitAttr:$constant), MemRef_Alignment);
  let assemblyFormat = [{
    ($sym_visibility^)? (`constant` $constant^)? $sym_name `:`
    custom<GlobalMemrefOpTypeAndInitialValue>($type, $initial_value) attr-dict
  }];
  let hasVerifier = 1;
}

def MemRef_GetGlobalOp : MemRef_Op<"get_global", "The buffer of a `global`", [Pure, SymbolUserOpInterface]> {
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
  let results = (outs AnyType:$result);
}
def MemRef_StoreOp : MemRef_AccessOp<"store", "Writes one element",
    MemRef_IsElement<"value", "type of 'value' matches element type of 'memref'">, (ins AnyType:$value), MemWrite>;

def CopyOp : MemRef_Op<"copy", "Copies every element to a buffer of the same shape",
    [SameOperandsElementType, SameOperandsShape]> {
  let arguments = (ins Arg<MemRef_Any, "", [MemReadAt<0, FullEffect>]>:$source,
                       Arg<MemRef_Any, "", [MemWriteAt<0, FullEffect>]>:$target);
  let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def MemRef_PrefetchOp : MemRef_Op<"prefetch", "Hints that an element will soon be needed"> {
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
    let arguments = MemRef_AtomicElement;
    let results = (outs MemRef_Number:$result);
    let regions = (region AnyRegion:$atomic_body);
    let hasCustomAssemblyFormat = 1;
  }

  def AtomicYieldOp : MemRef_Op<"atomic_yield", "Gives `generic_atomic_rmw` the new element",
      [HasParent<"GenericAtomicRMWOp">, Pure, Terminator, ReturnLike]> {
    let arguments = (ins AnyType:$result);
    let assemblyFormat = "$result attr-dict `:` type($result)";
  }

  // The ranks of its three buffers say what each operand is.
  def MemRef_DmaStartOp : MemRef_Op<"dma_start", "Starts a copy in the background, tracked by an element of a tag"> {
    let arguments = (ins Variadic<AnyType>:$operands);
    let hasCustomAssemblyFormat = 1;
    let hasFolder = 1;
  }

  def MemRef_DmaWaitOp : MemRef_Op<"dma_wait", "Waits for the copy that an element of a tag tracks"> {
    let arguments = (ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices, Index:$numElements);
    let assemblyFormat = "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)";
    let hasFolder = 1;
  }
}

//--- Questions about a buffer.

def MemRef_RankOp : MemRef_Op<"rank", "How many dimensions a buffer has", [Pure]> {
  let arguments = (ins MemRef_Any:$memref);
  let results = (outs Index);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_DimOp : MemRef_Op<"dim", "The size of one dimension",
    [MemRef_NamesResults, MemRefsNormalizable, ConditionallySpeculatable, NoMemoryEffect]> {
  let arguments = (ins AnyNon0RankedOrUnrankedMemRef:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict" in {
  def MemRef_ExtractAlignedPointerAsIndexOp : MemRef_Op<"extract_aligned_pointer_as_index",
      "The address from which a buffer's offset counts", [MemRef_NamesResults, Pure]> {
    let arguments = (ins MemRef_Any:$source);
    let results = (outs Index:$aligned_pointer);
  }

  def MemRef_ExtractStridedMetadataOp : MemRef_Op<"extract_strided_metadata",
      "Takes a buffer apart into its base, offset, sizes and strides",
      [MemRef_NamesResults, Pure, SameVariadicResultSize, ViewLikeOpInterface, InferTypeOpAdaptor]> {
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
def MemRef_CastOp : MemRef_CastingOp<"cast", "The same buffer, with more or less of its shape and layout in the type">;
def MemRef_MemorySpaceCastOp : MemRef_CastingOp<"memory_space_cast", "The same buffer, seen from another memory space">;

def AssumeAlignmentOp : MemRef_ViewingOp<"assume_alignment", "The same buffer, with a promise of its alignment",
    [SameOperandsAndResultType]> {
  let arguments = (ins AnyMemRef:$memref, ConfinedAttr<I32Attr, [IntPositive]>:$alignment);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref `,` $alignment attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def DistinctObjectsOp : MemRef_Op<"distinct_objects", "The same buffers, with a promise that none overlap",
    [Pure, DistinctObjectsTrait, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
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
    "``" # MemRef_List<"offsets">.format # MemRef_List<"sizes">.format # MemRef_List<"strides">.format>;
def MemRef_ReinterpretCastOp : MemRef_StridingOp<"reinterpret_cast",
    "The same base address with a new offset, sizes and strides", MemRef_Any, AnyStridedMemRef,
    "`to` `offset` `` `:`" # MemRef_List<"offsets">.format # "`` `,` `sizes` `` `:`" # MemRef_List<"sizes">.format
        # "`` `,` `strides` `` `:`" # MemRef_List<"strides">.format,
    [MemRefsNormalizable]>;

def MemRef_ViewOp : MemRef_ViewingOp<"view", "A buffer of any type laid over a buffer of bytes"> {
  let arguments = (ins MemRefRankOf<[I8], [1]>:$source, Index:$byte_shift, Variadic<Index>:$sizes);
  let results = (outs AnyMemRef);
  let assemblyFormat = "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type(results)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def MemRef_ReshapeOp : MemRef_ViewingOp<"reshape", "The same elements, in a shape that is read from another buffer"> {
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
def MemRef_CollapseShapeOp : MemRef_RegroupingOp<"collapse_shape", "Merges runs of neighbouring dimensions">;
def MemRef_ExpandShapeOp : MemRef_RegroupingOp<"expand_shape", "Splits dimensions into several",
    (ins Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape),
    "`output_shape`" # MemRef_List<"output_shape">.format>;

def MemRef_TransposeOp : MemRef_Op<"transpose", "The same elements, with the dimensions in another order",
    [MemRef_NamesResults, Pure]> {
  let arguments = (ins AnyStridedMemRef:$in, AffineMapAttr:$permutation);
  let results = (outs AnyStridedMemRef);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
}

#endif // MEMREF_OPS
