// Barriers of a block or a cluster, barriers in memory, and fences.

//--- Blocks and clusters.

def NVVM_Barrier0Op : NVVM_BareInstruction<"barrier0", "Waits for all threads of the block">;

def BarrierReductionAttr
    : NVVM_Enum<"BarrierReduction", "reduction", "NVVM barrier reduction operation", ["popc", "and", "or"]>;

let hasVerifier = 1 in
def NVVM_BarrierOp : NVVM_Instruction<"barrier",
  "Waits at one of the block's 16 barriers. It may also combine a predicate over the threads that come",
  (ins Optional<I32>:$barrierId, Optional<I32>:$numberOfThreads, OptionalAttr<BarrierReductionAttr>:$reductionOp,
       Optional<I32>:$reductionPredicate), (outs Optional<I32>:$res), [{
    (`id` `=` $barrierId^)? (`number_of_threads` `=` $numberOfThreads^)? (qualified($reductionOp)^ $reductionPredicate)?
    (`->` type($res)^)? attr-dict
  }], "#nvvm.reduction<popc> %n -> i32", [AttrSizedOperandSegments]>;

def NVVM_BarrierArriveOp : NVVM_Instruction<"barrier.arrive", "Counts towards a barrier of the block, and goes on",
  (ins Optional<I32>:$barrierId, I32:$numberOfThreads), (outs),
  "(`id` `=` $barrierId^)? `number_of_threads` `=` $numberOfThreads attr-dict", "number_of_threads = %n">;

class NVVM_ClusterBarrierOp<string mnemonic, string words, list<Trait> traits = [NVVM_Since<90>]>
    : NVVM_Instruction<"cluster." # mnemonic, words # ". `aligned` promises that the whole warp runs it",
                       (ins OptionalAttr<UnitAttr>:$aligned), (outs), "attr-dict", "{aligned}", traits>;

def NVVM_ClusterArriveOp : NVVM_ClusterBarrierOp<"arrive", "Counts towards the cluster's barrier, and goes on", []>;
def NVVM_ClusterArriveRelaxedOp
    : NVVM_ClusterBarrierOp<"arrive.relaxed", "Counts towards the cluster's barrier, but orders no memory">;
def NVVM_ClusterWaitOp : NVVM_ClusterBarrierOp<"wait", "Waits until the whole cluster has arrived">;

//--- Barriers in memory, which count arrivals and bytes, phase after phase.

defvar NVVM_AnyBarrier = AnyTypeOf<[LLVM_PointerGeneric, LLVM_PointerShared, LLVM_PointerSharedCluster]>;
defvar NVVM_Scope = (ins DefaultValuedAttr<MemScopeKindAttr, "MemScopeKind::CTA">:$scope);
defvar NVVM_Ordering = !con(NVVM_Scope, (ins NVVM_Flag:$relaxed));

def NVVM_MBarrierInitOp : NVVM_Instruction<"mbarrier.init", "Makes an mbarrier that expects that many arrivals",
  (ins NVVM_GenericOrShared:$addr, I32:$count, PtxPredicate:$predicate), (outs),
  "$addr `,` $count (`,` `predicate` `=` $predicate^)? attr-dict `:` type(operands)", "%shared, %n : !llvm.ptr<3>, i32">;

def NVVM_MBarrierInvalOp : NVVM_Instruction<"mbarrier.inval", "Frees an mbarrier's memory for other uses",
  (ins NVVM_GenericOrShared:$addr), (outs), "$addr attr-dict `:` type(operands)", "%shared : !llvm.ptr<3>">;

class NVVM_QuietArrivalOp<string mnemonic, string words>
    : NVVM_Instruction<"mbarrier." # mnemonic # ".nocomplete", words # ". That must not end the phase",
        (ins NVVM_GenericOrShared:$addr, I32:$count), (outs I64:$res),
        "$addr `,` $count attr-dict `:` type(operands) `->` type($res)", "%shared, %n : !llvm.ptr<3>, i32 -> i64">;

def NVVM_MBarrierArriveNocompleteOp : NVVM_QuietArrivalOp<"arrive", "Arrives at an mbarrier">;
def NVVM_MBarrierArriveDropNocompleteOp : NVVM_QuietArrivalOp<"arrive_drop", "Arrives at an mbarrier for the last time">;

def NVVM_MBarrierTryWaitParityOp : NVVM_Instruction<"mbarrier.try_wait.parity",
  "Waits until the phase of that parity has ended, in naps of some ticks",
  (ins NVVM_GenericOrShared:$addr, I32:$phase, I32:$ticks), (outs),
  "$addr `,` $phase `,` $ticks attr-dict `:` type(operands)", "%shared, %n, %n : !llvm.ptr<3>, i32, i32">;

let hasVerifier = 1 in {
  class NVVM_TransferCountOp<string mnemonic, string words>
      : NVVM_Instruction<"mbarrier." # mnemonic, words, !con((ins NVVM_SharedOrCluster:$addr, I32:$txcount), NVVM_Scope),
                         (outs), "$addr `,` $txcount attr-dict `:` type(operands)", "%shared, %n : !llvm.ptr<3>, i32">;

  def NVVM_MBarrierExpectTxOp : NVVM_TransferCountOp<"expect_tx", "Adds to the bytes that an mbarrier waits for">;
  def NVVM_MBarrierCompleteTxOp : NVVM_TransferCountOp<"complete_tx", "Tells an mbarrier that bytes have come">;

  class NVVM_ArrivalOp<string mnemonic, string words>
      : NVVM_Instruction<"mbarrier." # mnemonic, words # ". The result stands for the phase",
          !con((ins NVVM_AnyBarrier:$addr, Optional<I32>:$count), NVVM_Ordering), (outs Optional<I64>:$res),
          "$addr (`,` $count^)? attr-dict `:` type($addr) (`->` type($res)^)?", "%shared : !llvm.ptr<3> -> i64">;

  def NVVM_MBarrierArriveOp : NVVM_ArrivalOp<"arrive", "Arrives at an mbarrier">;
  def NVVM_MBarrierArriveDropOp : NVVM_ArrivalOp<"arrive_drop", "Arrives at an mbarrier for the last time">;

  class NVVM_ExpectingArrivalOp<string mnemonic, string words, dag more, string moreFormat>
      : NVVM_Instruction<"mbarrier." # mnemonic # ".expect_tx", "Adds to the bytes that an mbarrier waits for, and " # words,
          !con((ins NVVM_AnyBarrier:$addr, I32:$txcount), NVVM_Ordering, more), (outs Optional<I64>:$res),
          "$addr `,` $txcount " # moreFormat # " attr-dict `:` type(operands) (`->` type($res)^)?",
          "%shared, %n : !llvm.ptr<3>, i32 -> i64">;

  def NVVM_MBarrierArriveExpectTxOp
      : NVVM_ExpectingArrivalOp<"arrive", "arrives", (ins PtxPredicate:$predicate), "(`,` `predicate` `=` $predicate^)?">;
  def NVVM_MBarrierArriveDropExpectTxOp : NVVM_ExpectingArrivalOp<"arrive_drop", "arrives for the last time", (ins), "">;

  class NVVM_PhaseTestOp<string mnemonic, string words, dag more, string moreFormat>
      : NVVM_Instruction<"mbarrier." # mnemonic, words # ". An arrival's result, or a parity, names the phase",
          !con((ins NVVM_GenericOrShared:$addr, AnyTypeOf<[I64, I32]>:$stateOrPhase), more, NVVM_Ordering),
          (outs I1:$res), "$addr `,` $stateOrPhase " # moreFormat # " attr-dict `:` type(operands) `->` type($res)",
          "%shared, %long : !llvm.ptr<3>, i64 -> i1">;

  def NVVM_MBarrierTestWaitOp : NVVM_PhaseTestOp<"test.wait", "Says at once whether a phase has ended", (ins), "">;
  def NVVM_MBarrierTryWaitOp : NVVM_PhaseTestOp<"try_wait", "Waits a while, and says whether a phase has ended",
                                                (ins Optional<I32>:$ticks), "(`,` $ticks^)?">;
}

//--- Fences. A proxy is one of the ways by which memory is reached.

def SharedSpaceAttr : NVVM_Enum<"SharedSpace", "shared_space", "Shared memory space", ["cta", "cluster"]>;
def MemOrderKindAttr : NVVM_Enum<"MemOrderKind", "mem_order", "NVVM Memory Ordering kind",
  ["weak", "relaxed", "acquire", "release", "acq_rel", "sc", "mmio", "volatile"]>;
def ProxyKindAttr : NVVM_Enum<"ProxyKind", "proxy_kind", "Proxy kind",
  ["alias", "async", "async.global", "async.shared", "tensormap", "generic"]>;

def NVVM_MembarOp : NVVM_Instruction<"memory.barrier", "Orders the thread's accesses for all threads in a scope",
  (ins MemScopeKindAttr:$scope), (outs), "$scope attr-dict", "<gpu>">;
def NVVM_FenceScClusterOp : NVVM_BareInstruction<"fence.sc.cluster", "A sequentially consistent fence for the cluster">;
def NVVM_FenceMbarrierInitOp
    : NVVM_BareInstruction<"fence.mbarrier.init", "Shows the cluster the mbarriers that the thread has made">;

class NVVM_Proxies<string to> {
  dag attributes = (ins DefaultValuedAttr<ProxyKindAttr, "ProxyKind::GENERIC">:$fromProxy,
                        DefaultValuedAttr<ProxyKindAttr, "ProxyKind::" # to>:$toProxy);
  string format = "(`from_proxy` `=` $fromProxy^)? (`to_proxy` `=` $toProxy^)? attr-dict";
}

let hasVerifier = 1 in {
  def NVVM_FenceSyncRestrictOp : NVVM_Instruction<"fence.sync_restrict", "A fence for the cluster's shared memory alone",
    (ins MemOrderKindAttr:$order), (outs), "attr-dict", "{order = #nvvm.mem_order<acquire>}">;

  def NVVM_FenceProxyOp : NVVM_Instruction<"fence.proxy", "Orders ordinary accesses and those through a proxy, both ways",
    (ins ProxyKindAttr:$kind, OptionalAttr<SharedSpaceAttr>:$space), (outs), "attr-dict",
    "{kind = #nvvm.proxy_kind<async>}">;

  defvar tensorMap = NVVM_Proxies<"TENSORMAP">;
  def NVVM_FenceProxyAcquireOp : NVVM_Instruction<"fence.proxy.acquire", "Takes in the changes to a tensor map",
    !con((ins MemScopeKindAttr:$scope, LLVM_PointerGeneric:$addr, I32:$size), tensorMap.attributes), (outs),
    "$scope $addr `,` $size " # tensorMap.format, "<cta> %generic, %n">;

  def NVVM_FenceProxyReleaseOp : NVVM_Instruction<"fence.proxy.release", "Publishes the changes to tensor maps",
    !con((ins MemScopeKindAttr:$scope), tensorMap.attributes), (outs), "$scope " # tensorMap.format, "<cta>">;

  def NVVM_FenceProxySyncRestrictOp : NVVM_Instruction<"fence.proxy.sync_restrict",
    "Orders ordinary and asynchronous accesses, for the cluster's shared memory alone",
    !con((ins MemOrderKindAttr:$order), NVVM_Proxies<"ASYNC">.attributes), (outs), "attr-dict",
    "{order = #nvvm.mem_order<release>}">;
}
