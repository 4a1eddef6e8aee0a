// What a thread computes, alone or with its warp, and how it is controlled.

def NVVM_InlinePtxOp : NVVM_Instruction<"inline_ptx",
  "Runs PTX text. It names the values that it reads, updates and writes as `{$r0}`, `{$rw0}` and `{$w0}`",
  (ins Variadic<AnyType>:$readOnlyArgs, Variadic<AnyType>:$readWriteArgs, StrAttr:$ptxCode, PtxPredicate:$predicate),
  (outs Variadic<AnyType>:$writeOnlyArgs), [{
    $ptxCode (`ro` `(` $readOnlyArgs^ `:` type($readOnlyArgs) `)`)? (`rw` `(` $readWriteArgs^ `:` type($readWriteArgs) `)`)?
    (`,` `predicate` `=` $predicate^)? attr-dict (`->` type($writeOnlyArgs)^)?
  }], [{"abs.f32 {$w0}, {$r0};" ro(%x : f32) -> f32}], [AttrSizedOperandSegments]>;

def NVVM_RcpApproxFtzF32Op : NVVM_Instruction<"rcp.approx.ftz.f", "A quick reciprocal, which takes denormals for zero",
  (ins F32:$arg), (outs F32:$res), "$arg attr-dict `:` type($res)", "%x : f32", [Pure]>;

def DotAccumulateTypeAttr
    : NVVM_Enum<"DotAccumulateType", "dot_accumulate_type", "NVVM DotAccumulateType", ["signed", "unsigned"], [1, 0]>;

class NVVM_DotOp<int ways, string words, Type left, dag more, string example>
    : NVVM_Instruction<"dot.accumulate." # ways # "way", words,
        !con((ins left:$a, DotAccumulateTypeAttr:$a_type, NVVM_Vector<4, I8>:$b, DotAccumulateTypeAttr:$b_type, I32:$c),
             more),
        (outs I32:$res), "$a $a_type `,` $b $b_type `,` $c attr-dict `:` type($a) `,` type($b)", example>;

def NVVM_DotAccumulate4WayOp : NVVM_DotOp<4, "Adds the dot product of four bytes and four bytes to a word",
  NVVM_Vector<4, I8>, (ins), "%quad <signed>, %quad <unsigned>, %n : vector<4xi8>, vector<4xi8>">;
def NVVM_DotAccumulate2WayOp : NVVM_DotOp<2,
  "Adds the dot product of two shorts and two bytes to a word. `b_hi` picks the upper two of the four bytes",
  NVVM_Vector<2, I16>, (ins BoolAttr:$b_hi),
  "%words <signed>, %quad <unsigned>, %n {b_hi = true} : vector<2xi16>, vector<4xi8>">;

def NVVM_SyncWarpOp : NVVM_Instruction<"bar.warp.sync", "Waits for the lanes in a mask",
  (ins I32:$mask), (outs), "$mask attr-dict `:` type($mask)", "%mask : i32">;

def NVVM_ElectSyncOp : NVVM_Instruction<"elect.sync", "Is true for just one of the lanes in a mask, or of the whole warp",
  (ins Optional<I32>:$membermask), (outs I1:$pred), "($membermask^)? attr-dict `->` type(results)", "%mask -> i1">;

def NVVM_NanosleepOp : NVVM_Instruction<"nanosleep", "Pauses the thread for about that many nanoseconds",
  (ins I32:$duration), (outs), "attr-dict $duration", "%n">;
def NVVM_ExitOp : NVVM_BareInstruction<"exit", "Ends the thread">;
def NVVM_BreakpointOp : NVVM_BareInstruction<"breakpoint", "Stops in the debugger">;

def GridDepActionAttr : NVVM_BareEnum<"GridDepActionKind", "grid_dep_action", "Action kind for grid dependency control",
                                      ["wait", "launch_dependents"]>;
def NVVM_GriddepcontrolOp : NVVM_Instruction<"griddepcontrol",
  "Waits for the grids that this one needs, or lets those that need it start",
  (ins GridDepActionAttr:$kind), (outs), "$kind attr-dict", "wait">;

def NVVM_ClusterLaunchControlTryCancelOp : NVVM_Instruction<"clusterlaunchcontrol.try.cancel",
  "Asks to take over a cluster that has not started. The answer goes to shared memory, and an mbarrier says when",
  (ins UnitAttr:$multicast, LLVM_PointerShared:$smemAddress, LLVM_PointerShared:$mbarrier), (outs),
  "(`multicast` $multicast^ `,`)? $smemAddress `,` $mbarrier attr-dict", "%shared, %shared", [NVVM_Since<100>]>;

def ClusterLaunchControlQueryTypeAttr : NVVM_BareEnum<"ClusterLaunchControlQueryType",
  "cluster_launch_control_query_type", "NVVM ClusterLaunchControlQueryType",
  ["is_canceled", "get_first_cta_id_x", "get_first_cta_id_y", "get_first_cta_id_z"]>;
def ReduxKindAttr : NVVM_BareEnum<"ReduxKind", "redux_kind", "NVVM redux kind",
  ["add", "and", "max", "min", "or", "umax", "umin", "xor", "fmin", "fmax"], !range(1, 11)>;
def ShflKindAttr : NVVM_BareEnum<"ShflKind", "shfl_kind", "NVVM shuffle kind", ["bfly", "up", "down", "idx"]>;
def VoteSyncKindAttr
    : NVVM_BareEnum<"VoteSyncKind", "vote_sync_kind", "NVVM vote sync kind", ["any", "all", "ballot", "uni"]>;
def MatchSyncKindAttr : NVVM_BareEnum<"MatchSyncKind", "match_sync_kind", "NVVM match sync kind", ["any", "all"]>;
def SetMaxRegisterActionAttr
    : NVVM_BareEnum<"SetMaxRegisterAction", "action", "NVVM set max register action", ["decrease", "increase"], [1, 0]>;
def PermuteModeAttr : NVVM_Enum<"PermuteMode", "permute_mode", "NVVM permute mode",
                                ["default", "f4e", "b4e", "rc8", "ecl", "ecr", "rc16"]>;

let hasVerifier = 1 in {
  def NVVM_ClusterLaunchControlQueryCancelOp : NVVM_Instruction<"clusterlaunchcontrol.query.cancel",
    "Reads one field of the answer to `nvvm.clusterlaunchcontrol.try.cancel`",
    (ins ClusterLaunchControlQueryTypeAttr:$query_type, I128:$try_cancel_response), (outs AnyTypeOf<[I1, I32]>:$res),
    "`query` `=` $query_type `,` $try_cancel_response attr-dict `:` type($res)", "query = is_canceled, %answer : i1",
    [NVVM_Since<100>]>;

  def NVVM_ReduxOp : NVVM_Instruction<"redux.sync", "Combines a value over the lanes in a mask",
    (ins AnyTypeOf<[I32, F32]>:$val, ReduxKindAttr:$kind, I32:$mask_and_clamp, NVVM_Flag:$abs, NVVM_Flag:$nan),
    (outs AnyTypeOf<[I32, F32]>:$res), "$kind $val `,` $mask_and_clamp attr-dict `:` type($val) `->` type($res)",
    "add %n, %mask : i32 -> i32", [NVVM_Since<80>, AllTypesMatch<["res", "val"]>]>;

  def NVVM_ShflOp : NVVM_Instruction<"shfl.sync",
    "Takes a value from another lane. With `return_value_and_is_valid`, it comes in a struct with whether that lane exists",
    (ins I32:$thread_mask, AnyTypeOf<[I32, F32]>:$val, I32:$offset, I32:$mask_and_clamp, ShflKindAttr:$kind,
         OptionalAttr<UnitAttr>:$return_value_and_is_valid), (outs AnyTypeOf<[I32, F32, NVVM_Struct]>:$res),
    "$kind $thread_mask `,` $val `,` $offset `,` $mask_and_clamp attr-dict `:` type($val) `->` type($res)",
    "bfly %mask, %x, %n, %n : f32 -> f32", [NVVM_Since<30>]>;

  def NVVM_VoteSyncOp : NVVM_Instruction<"vote.sync", "Polls the lanes in a mask. A `ballot` has a bit for each",
    (ins I32:$mask, I1:$pred, VoteSyncKindAttr:$kind), (outs AnyTypeOf<[I32, I1]>:$res),
    "$kind $mask `,` $pred attr-dict `->` type($res)", "ballot %mask, %flag -> i32">;

  def NVVM_MatchSyncOp : NVVM_Instruction<"match.sync",
    "Finds the lanes that hold the same value. `all` also says whether every lane does",
    (ins I32:$thread_mask, AnyTypeOf<[I32, I64]>:$val, MatchSyncKindAttr:$kind),
    (outs AnyTypeOf<[I32, NVVM_Struct]>:$res),
    "$kind $thread_mask `,` $val attr-dict `:` type($val) `->` type($res)", "any %mask, %n : i32 -> i32">;

  def NVVM_PermuteOp : NVVM_Instruction<"prmt", "Picks four bytes out of one or two words",
    (ins I32:$lo, Optional<I32>:$hi, I32:$selector, PermuteModeAttr:$mode), (outs I32:$res),
    "$mode $selector `,` $lo (`,` $hi^)? attr-dict `:` type($res)", "<default> %mask, %n, %n : i32", [Pure]>;

  def NVVM_SetMaxRegisterOp : NVVM_Instruction<"setmaxregister", "Changes how many registers each thread of the warp owns",
    (ins I32Attr:$regCount, SetMaxRegisterActionAttr:$action), (outs), "$action $regCount attr-dict", "increase 128">;

  def NVVM_PMEventOp : NVVM_Instruction<"pmevent", "Signals one event of the performance monitor, or a mask of them",
    (ins OptionalAttr<I16Attr>:$maskedEventId, OptionalAttr<I32Attr>:$eventId), (outs),
    "attr-dict (`id` `=` $eventId^)? (`mask` `=` $maskedEventId^)?", "id = 3">;
}
