// Copies that run while the thread goes on, prefetches, and addresses.

def LoadCacheModifierAttr : NVVM_BareEnum<"LoadCacheModifierKind", "load_cache_modifier",
                                          "NVVM load cache modifier kind", ["ca", "cg", "cs", "lu", "cv"]>;
def CacheEvictionPriorityAttr : NVVM_BareEnum<"CacheEvictionPriority", "cache_eviction_priority",
  "NVVM Cache Eviction Priority", ["evict_normal", "evict_first", "evict_last", "evict_unchanged", "no_allocate"]>;
def PrefetchCacheLevelAttr
    : NVVM_BareEnum<"PrefetchCacheLevel", "prefetch_cache_level", "NVVM Prefetch Cache Level", ["L1", "L2"]>;
def TMALoadModeAttr : NVVM_Enum<"TMALoadMode", "tma_load_mode", "NVVM TMA Load Mode",
                                ["tile", "im2col", "im2col_w", "im2col_w_128", "tile_gather4"]>;
def TMAStoreModeAttr
    : NVVM_Enum<"TMAStoreMode", "tma_store_mode", "NVVM TMA Store Mode", ["tile", "im2col", "tile_scatter4"]>;
def TMAReduxKindAttr : NVVM_Enum<"TMAReduxKind", "tma_redux_kind", "NVVM TMA redux kind",
  ["add", "max", "min", "inc", "dec", "and", "or", "xor"], [0, 2, 1, 3, 4, 5, 6, 7]>;

defvar NVVM_LoadMode = DefaultValuedAttr<TMALoadModeAttr, "TMALoadMode::TILE">;
defvar NVVM_StoreMode = DefaultValuedAttr<TMAStoreModeAttr, "TMAStoreMode::TILE">;

// `keyword = %operand`, if the operand is there.
class NVVM_Option<string keyword, string operand> { string format = " (`" # keyword # "` `=` $" # operand # "^)? "; }
class NVVM_CacheHint : NVVM_Option<"l2_cache_hint", "l2CacheHint">;
class NVVM_Multicast : NVVM_Option<"multicast_mask", "multicastMask">;

def NVVM_CpAsyncCommitGroupOp
    : NVVM_BareInstruction<"cp.async.commit.group", "Makes a group of the copies that the thread has started">;
def NVVM_CpAsyncWaitGroupOp : NVVM_Instruction<"cp.async.wait.group",
  "Waits until at most that many groups of copies are pending", (ins I32Attr:$n), (outs), "$n attr-dict", "0">;
def NVVM_CpAsyncMBarrierArriveOp : NVVM_Instruction<"cp.async.mbarrier.arrive",
  "Arrives at an mbarrier once the thread's copies are done",
  (ins NVVM_GenericOrShared:$addr, DefaultValuedAttr<I1Attr, "0">:$noinc), (outs), "$addr attr-dict `:` type(operands)",
  "%shared : !llvm.ptr<3>">;

def NVVM_CpAsyncBulkCommitGroupOp
    : NVVM_BareInstruction<"cp.async.bulk.commit.group", "Makes a group of the bulk copies that the thread has started">;
def NVVM_CpAsyncBulkWaitGroupOp : NVVM_Instruction<"cp.async.bulk.wait_group",
  "Waits until at most that many groups of bulk copies are pending. With `read`, they need only have read their sources",
  (ins ConfinedAttr<I32Attr, [IntMinValue<0>]>:$group, OptionalAttr<UnitAttr>:$read), (outs), "$group attr-dict",
  "0 {read}", [NVVM_Since<90>]>;

def NVVM_CpAsyncBulkPrefetchOp : NVVM_Instruction<"cp.async.bulk.prefetch", "Starts to bring bytes into the L2 cache",
  (ins LLVM_PointerGlobal:$srcMem, I32:$size, Optional<I64>:$l2CacheHint), (outs),
  "$srcMem `,` $size" # NVVM_CacheHint<>.format # "attr-dict `:` type($srcMem)", "%global, %n : !llvm.ptr<1>">;

class NVVM_BulkCopyOp<string mnemonic, string words, dag inputs, string format, string example,
                      list<Trait> traits = [AttrSizedOperandSegments]>
    : NVVM_Instruction<"cp.async.bulk." # mnemonic, "Starts to copy bytes " # words, inputs, (outs),
                       "$dstMem `,` $srcMem `,` " # format # " attr-dict `:` type($dstMem) `,` type($srcMem)", example,
                       traits>;

def NVVM_CpAsyncBulkSharedCTAToSharedClusterOp : NVVM_BulkCopyOp<"shared.cluster.shared.cta",
  "to the shared memory of another block. An mbarrier counts them",
  (ins LLVM_PointerSharedCluster:$dstMem, LLVM_PointerShared:$srcMem, LLVM_PointerShared:$mbar, I32:$size),
  "$mbar `,` $size", "%remote, %shared, %shared, %n : !llvm.ptr<7>, !llvm.ptr<3>", []>;

def NVVM_CpAsyncBulkSharedCTAToGlobalOp : NVVM_BulkCopyOp<"global.shared.cta", "from shared to global memory",
  (ins LLVM_PointerGlobal:$dstMem, LLVM_PointerShared:$srcMem, I32:$size, Optional<I64>:$l2CacheHint,
       Optional<I16>:$byteMask),
  "$size" # NVVM_CacheHint<>.format # NVVM_Option<"byte_mask", "byteMask">.format,
  "%global, %shared, %n : !llvm.ptr<1>, !llvm.ptr<3>">;

def NVVM_MapaOp : NVVM_Instruction<"mapa", "Finds the same shared address in another block of the cluster",
  (ins NVVM_GenericOrShared:$a, I32:$b), (outs AnyTypeOf<[LLVM_PointerGeneric, LLVM_PointerSharedCluster]>:$res),
  "$a `,` $b attr-dict `:` type($a) `->` type($res)", "%shared, %n : !llvm.ptr<3> -> !llvm.ptr<7>",
  [InputAddressIsCombinationOf<["a", "res"],
     [[LLVM_PointerShared, LLVM_PointerSharedCluster], [LLVM_PointerGeneric, LLVM_PointerGeneric]],
     "Valid address-space check(or mapping) for mapa Op">, NVVM_Since<90>]>;

let hasVerifier = 1 in {
  def NVVM_CpAsyncOp : NVVM_Instruction<"cp.async.shared.global",
    "Starts to copy 4, 8 or 16 bytes from global to shared memory. A last operand says how many to read; the rest are zero",
    (ins LLVM_PointerShared:$dst, LLVM_PointerGlobal:$src, I32Attr:$size, LoadCacheModifierAttr:$modifier,
         Optional<I32>:$cpSize), (outs),
    "$dst `,` $src `,` $size `,` `cache` `=` $modifier (`,` $cpSize^)? attr-dict `:` type(operands)",
    "%shared, %global, 16, cache = cg : !llvm.ptr<3>, !llvm.ptr<1>">;

  def NVVM_CpAsyncBulkGlobalToSharedClusterOp : NVVM_BulkCopyOp<"shared.cluster.global",
    "from global to shared memory. An mbarrier counts them",
    (ins NVVM_SharedOrCluster:$dstMem, LLVM_PointerGlobal:$srcMem, LLVM_PointerShared:$mbar, I32:$size,
         Optional<I16>:$multicastMask, Optional<I64>:$l2CacheHint),
    "$mbar `,` $size" # NVVM_Multicast<>.format # NVVM_CacheHint<>.format,
    "%remote, %global, %shared, %n : !llvm.ptr<7>, !llvm.ptr<1>">;

  defvar box = " `,` `box` `[` $coordinates `]` ";
  defvar offsets = "(`im2col` `[` $im2colOffsets^ `]`)?";
  defvar storeTypes = "attr-dict `:` type($tmaDescriptor) `,` type($srcMem)";

  def NVVM_CpAsyncBulkTensorGlobalToSharedClusterOp : NVVM_Instruction<"cp.async.bulk.tensor.shared.cluster.global",
    "Starts to copy a box of a tensor to shared memory. A tensor map describes the tensor, and an mbarrier counts the bytes",
    (ins NVVM_SharedOrCluster:$dstMem, LLVM_PointerGeneric:$tmaDescriptor, Variadic<I32>:$coordinates,
         LLVM_PointerShared:$mbar, Variadic<I16>:$im2colOffsets, Optional<I16>:$multicastMask,
         Optional<I64>:$l2CacheHint, NVVM_LoadMode:$mode, NVVM_Flag:$isCTAOnly, OptionalAttr<CTAGroupKindAttr>:$group,
         PtxPredicate:$predicate), (outs),
    "$dstMem `,` $tmaDescriptor `,` $mbar" # box # offsets # NVVM_Multicast<>.format # NVVM_CacheHint<>.format
    # "(`predicate` `=` $predicate^)? attr-dict `:` type($dstMem) `,` type($tmaDescriptor)",
    "%remote, %generic, %shared, box[%n, %n] : !llvm.ptr<7>, !llvm.ptr", [AttrSizedOperandSegments, NVVM_Since<90>]>;

  def NVVM_CpAsyncBulkTensorSharedCTAToGlobalOp : NVVM_Instruction<"cp.async.bulk.tensor.global.shared.cta",
    "Starts to copy shared memory to a box of a tensor",
    (ins LLVM_PointerGeneric:$tmaDescriptor, LLVM_PointerShared:$srcMem, Variadic<I32>:$coordinates,
         Optional<I64>:$l2CacheHint, NVVM_StoreMode:$mode, PtxPredicate:$predicate), (outs),
    "$tmaDescriptor `,` $srcMem" # box # NVVM_CacheHint<>.format # "(`,` `predicate` `=` $predicate^)? " # storeTypes,
    "%generic, %shared, box[%n, %n] : !llvm.ptr, !llvm.ptr<3>", [AttrSizedOperandSegments]>;

  def NVVM_CpAsyncBulkTensorReduceOp : NVVM_Instruction<"cp.async.bulk.tensor.reduce",
    "Starts to combine shared memory into a box of a tensor",
    (ins LLVM_AnyPointer:$tmaDescriptor, LLVM_PointerShared:$srcMem, TMAReduxKindAttr:$redKind, NVVM_StoreMode:$mode,
         Variadic<I32>:$coordinates, Optional<I64>:$l2CacheHint), (outs),
    "$tmaDescriptor `,` $srcMem" # box # NVVM_CacheHint<>.format # storeTypes,
    "%generic, %shared, box[%n] {redKind = #nvvm.tma_redux_kind<add>}\n  : !llvm.ptr, !llvm.ptr<3>",
    [AttrSizedOperandSegments]>;

  def NVVM_CpAsyncBulkTensorPrefetchOp : NVVM_Instruction<"cp.async.bulk.tensor.prefetch",
    "Starts to bring a box of a tensor into the L2 cache",
    (ins LLVM_PointerGeneric:$tmaDescriptor, Variadic<I32>:$coordinates, Variadic<I16>:$im2colOffsets,
         NVVM_LoadMode:$mode, Optional<I64>:$l2CacheHint), (outs),
    "$tmaDescriptor" # box # offsets # NVVM_CacheHint<>.format # "attr-dict `:` type($tmaDescriptor)",
    "%generic, box[%n, %n] : !llvm.ptr", [AttrSizedOperandSegments]>;

  def NVVM_PrefetchOp : NVVM_Instruction<"prefetch", "Brings a line into a cache, or a tensor map into its own",
    (ins OptionalAttr<PrefetchCacheLevelAttr>:$cacheLevel, OptionalAttr<CacheEvictionPriorityAttr>:$evictPriority,
         AnyTypeOf<[LLVM_PointerGlobal, LLVM_PointerLocal, LLVM_PointerGeneric, LLVM_PointerConst]>:$addr,
         PtxPredicate:$predicate, UnitAttr:$tensormap, UnitAttr:$uniform, UnitAttr:$in_param_space), (outs), [{
      (`level` `=` $cacheLevel^ (`uniform` $uniform^)? `,`)?
      (`tensormap` $tensormap^ (`in_param_space` $in_param_space^)? `,`)? (`evict_priority` `=` $evictPriority^ `,`)?
      $addr (`,` `predicate` `=` $predicate^)? attr-dict `:` type(operands)
    }], "level = L2, %global : !llvm.ptr<1>">;

  def NVVM_BulkStoreOp : NVVM_Instruction<"st.bulk", "Zeroes that many bytes of shared memory",
    (ins NVVM_GenericOrShared:$addr, I64:$size, DefaultValuedAttr<I64Attr, "0">:$initVal), (outs),
    "$addr `,` `size` `=` $size (`,` `init` `=` $initVal^)? attr-dict `:` type($addr)",
    "%shared, size = %long : !llvm.ptr<3>">;
}
