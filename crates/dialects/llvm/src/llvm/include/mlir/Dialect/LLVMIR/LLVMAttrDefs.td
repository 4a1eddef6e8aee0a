// The attributes of the `llvm` dialect. Debug info is in `LLVMDebugInfo.td`.

#ifndef LLVMIR_ATTRDEFS
#define LLVMIR_ATTRDEFS

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/Dialect/LLVMIR/LLVMInterfaces.td"
include "mlir/IR/AttrTypeBase.td"

class LLVM_Attr<string name, string attrMnemonic, list<Trait> traits = [], string baseCppClass = "::mlir::Attribute">
    : AttrDef<LLVM_Dialect, name, traits, baseCppClass> {
  let mnemonic = attrMnemonic;
}

// An attribute written as `format`, by default `<name = value, ...>`.
class LLVM_Record<string name, string mnemonic, string doc, dag fields, string format = "`<` struct(params) `>`",
                  list<Trait> traits = []> : LLVM_Attr<name, mnemonic, traits> {
  let summary = doc;
  let parameters = fields;
  let assemblyFormat = format;
}
class LLVM_Tuple<string name, string mnemonic, string doc, dag fields, list<Trait> traits = []>
    : LLVM_Record<name, mnemonic, doc, fields, "`<` params `>`", traits>;
// Metadata nodes are shared, so they print through aliases.
class LLVM_Node<string name, string mnemonic, string doc, dag fields, list<Trait> traits = []>
    : LLVM_Record<name, mnemonic, doc, fields, "`<` struct(params) `>`", traits> {
  let genMnemonicAlias = 1;
}
class LLVM_Maybe<string type> : OptionalParameter<type>;
class LLVM_ArrayOf<AttrDef element> : TypedArrayAttrBase<element, element.summary # " array"> {
  let constBuilderCall = ?;
}

//--- Constants.

def LLVM_UndefAttr : LLVM_Attr<"Undef", "undef"> { let summary = "An undefined value"; }
def LLVM_PoisonAttr : LLVM_Attr<"Poison", "poison"> { let summary = "A poison value"; }
def LLVM_ZeroAttr : LLVM_Attr<"Zero", "zero"> { let summary = "A value whose bits are all zero"; }
def LLVM_DSOLocalEquivalentAttr : LLVM_Record<"DSOLocalEquivalent", "dso_local_equivalent",
    "A function's stand-in within its linkage unit", (ins "FlatSymbolRefAttr":$sym), "$sym">;
def LLVM_BlockTagAttr : LLVM_Record<"BlockTag", "blocktag", "A block's number", (ins "uint32_t":$id)>;
def LLVM_BlockAddressAttr : LLVM_Record<"BlockAddress", "blockaddress", "A tagged block of a function",
    (ins "FlatSymbolRefAttr":$function, "BlockTagAttr":$tag)>;

//--- Functions, calls and globals.

def CConvAttr : LLVM_Tuple<"CConv", "cconv", "A calling convention", (ins "cconv::CConv":$CallingConv)>;
def LinkageAttr : LLVM_Tuple<"Linkage", "linkage", "A linkage", (ins "linkage::Linkage":$linkage)>;
def ComdatAttr : LLVM_Record<"Comdat", "comdat", "A rule to choose among duplicates",
    (ins "comdat::Comdat":$comdat), "$comdat">;
def TailCallKindAttr : LLVM_Tuple<"TailCallKind", "tailcallkind", "Whether a call may or must be a tail call",
    (ins "tailcallkind::TailCallKind":$tailCallKind)>;
def FramePointerKindAttr : LLVM_Tuple<"FramePointerKind", "framePointerKind", "When the frame pointer is kept",
    (ins "framePointerKind::FramePointerKind":$framePointerKind)>;
def UWTableKindAttr : LLVM_Tuple<"UWTableKind", "uwtableKind", "A kind of unwind table",
    (ins "uwtable::UWTableKind":$uwtableKind)>;
def LLVM_AddressSpaceAttr : LLVM_Tuple<"AddressSpace", "address_space", "An address space",
    (ins "unsigned":$addressSpace), [LLVM_LLVMAddrSpaceAttrInterface]>;
def LLVM_MemoryEffectsAttr : LLVM_Record<"MemoryEffects", "memory_effects", "How each kind of memory may be touched",
    (ins "ModRefInfo":$other, "ModRefInfo":$argMem, "ModRefInfo":$inaccessibleMem, "ModRefInfo":$errnoMem,
         "ModRefInfo":$targetMem0, "ModRefInfo":$targetMem1)>;
def LLVM_VScaleRangeAttr : LLVM_Record<"VScaleRange", "vscale_range", "The bounds of `vscale`",
    (ins "IntegerAttr":$minRange, "IntegerAttr":$maxRange)>;
def LLVM_VecTypeHintAttr : LLVM_Record<"VecTypeHint", "vec_type_hint", "Explicit vectorization compiler hint",
    (ins "TypeAttr":$hint, LLVM_Maybe<"bool">:$is_signed)>;
def LLVM_DereferenceableAttr : LLVM_Record<"Dereferenceable", "dereferenceable", "LLVM dereferenceable attribute",
    (ins "uint64_t":$bytes, LLVM_Maybe<"bool">:$mayBeNull)>;
def WorkgroupAttributionAttr : LLVM_Tuple<"WorkgroupAttribution", "mlir.workgroup_attribution",
    "The size of a GPU workgroup's buffer", (ins "IntegerAttr":$num_elements, "TypeAttr":$element_type)>;
def LLVM_ConstantRangeAttr : LLVM_Attr<"ConstantRange", "constant_range"> {
  let summary = "A half-open range of integers, which may wrap around";
  let parameters = (ins APIntParameter<"">:$lower, APIntParameter<"">:$upper);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

//--- Targets and modules.

let genVerifyDecl = 1 in
def LLVM_TargetFeaturesAttr : LLVM_Record<"TargetFeatures", "target_features", "LLVM target features attribute",
    (ins OptionalArrayRefParameter<"StringAttr">:$features), "`<` `[` (`]`) : ($features^ `]`)? `>`",
    [DLTIQueryInterface]>;
def LLVM_TargetAttr : LLVM_Record<"Target", "target", "The machine to compile for",
    (ins "StringAttr":$triple, "StringAttr":$chip, LLVM_Maybe<"TargetFeaturesAttr">:$features),
    "`<` struct(params) `>`", [LLVM_TargetAttrInterface]>;
def LLVM_DependentLibrariesAttr : LLVM_Record<"DependentLibraries", "dependent_libraries", "Libraries to link with",
    (ins OptionalArrayRefParameter<"StringAttr">:$libs), "`<` $libs `>`">;
let genVerifyDecl = 1 in
def ModuleFlagAttr : LLVM_Tuple<"ModuleFlag", "mlir.module_flag", "A fact about a module, and how linking merges it",
    (ins "ModFlagBehavior":$behavior, "StringAttr":$key, "Attribute":$value)>;
def ModuleFlagCGProfileEntryAttr : LLVM_Record<"ModuleFlagCGProfileEntry", "cgprofile_entry",
    "How often one function called another",
    (ins LLVM_Maybe<"FlatSymbolRefAttr">:$from, LLVM_Maybe<"FlatSymbolRefAttr">:$to, "uint64_t":$count)>;
def ModuleFlagProfileSummaryDetailedAttr : LLVM_Record<"ModuleFlagProfileSummaryDetailed", "profile_summary_detailed",
    "One percentile of a profile", (ins "uint32_t":$cut_off, "uint64_t":$min_count, "uint32_t":$num_counts)>;
def ModuleFlagProfileSummaryAttr : LLVM_Record<"ModuleFlagProfileSummary", "profile_summary", "The totals of a profile",
    (ins "ProfileSummaryFormatKind":$format, "uint64_t":$total_count, "uint64_t":$max_count,
         "uint64_t":$max_internal_count, "uint64_t":$max_function_count, "uint64_t":$num_counts,
         "uint64_t":$num_functions, LLVM_Maybe<"std::optional<uint64_t>">:$is_partial_profile,
         LLVM_Maybe<"FloatAttr">:$partial_profile_ratio,
         ArrayRefParameter<"ModuleFlagProfileSummaryDetailedAttr">:$detailed_summary)>;

//--- Aliasing. The summaries are the words that errors use.

def LLVM_AliasScopeDomainAttr : LLVM_Node<"AliasScopeDomain", "alias_scope_domain", "A family of alias scopes",
    (ins "Attribute":$id, LLVM_Maybe<"StringAttr">:$description)>;
let genVerifyDecl = 1 in
def LLVM_AliasScopeAttr : LLVM_Node<"AliasScope", "alias_scope", "LLVM dialect alias scope",
    (ins "Attribute":$id, "AliasScopeDomainAttr":$domain, LLVM_Maybe<"StringAttr">:$description)>;
def LLVM_AccessGroupAttr
    : LLVM_Node<"AccessGroup", "access_group", "LLVM dialect access group metadata", (ins "DistinctAttr":$id)>;

let assemblyFormat = "(`<` struct(params)^ `>`)?" in
def LLVM_TBAARootAttr : LLVM_Node<"TBAARoot", "tbaa_root", "The root of a graph of types",
    (ins LLVM_Maybe<"StringAttr">:$id), [LLVM_TBAANode]>;
def LLVM_TBAAMemberAttr : LLVM_Tuple<"TBAAMember", "tbaa_member", "A type at an offset within another",
    (ins "TBAANodeAttr":$typeDesc, "int64_t":$offset)>;
let assemblyFormat = "`<` struct($id, custom<TBAAMembers>($members)) `>`" in
def LLVM_TBAATypeDescriptorAttr : LLVM_Node<"TBAATypeDescriptor", "tbaa_type_desc", "A type, for alias analysis",
    (ins StringRefParameter<>:$id, ArrayRefParameter<"TBAAMemberAttr">:$members), [LLVM_TBAANode]>;
def LLVM_TBAATagAttr : LLVM_Node<"TBAATag", "tbaa_tag", "LLVM dialect TBAA tag metadata",
    (ins "TBAATypeDescriptorAttr":$base_type, "TBAATypeDescriptorAttr":$access_type, "int64_t":$offset,
         LLVM_Maybe<"bool">:$constant)>;

let assemblyFormat = "`<` $prefix `` `:` `` $suffix `>`" in
def LLVM_MMRATagAttr : LLVM_Node<"MMRATag", "mmra_tag", "A tag that relaxes the memory model",
    (ins StringRefParameter<>:$prefix, StringRefParameter<>:$suffix)>;

def LLVM_AliasScopeArrayAttr : LLVM_ArrayOf<LLVM_AliasScopeAttr>;
def LLVM_AccessGroupArrayAttr : LLVM_ArrayOf<LLVM_AccessGroupAttr>;
def LLVM_TBAATagArrayAttr : LLVM_ArrayOf<LLVM_TBAATagAttr>;

//--- Loops. A follow-up annotates a loop that the transformation leaves behind.

def LLVM_LoopSwitch : OptionalParameter<"BoolAttr">;
def LLVM_LoopCount : OptionalParameter<"IntegerAttr">;
def LLVM_LoopFollowup : OptionalParameter<"LoopAnnotationAttr">;

def LoopVectorizeAttr : LLVM_Node<"LoopVectorize", "loop_vectorize", "Hints on vectorising a loop",
    (ins LLVM_LoopSwitch:$disable, LLVM_LoopSwitch:$predicateEnable, LLVM_LoopSwitch:$scalableEnable,
         LLVM_LoopCount:$width, LLVM_LoopFollowup:$followupVectorized, LLVM_LoopFollowup:$followupEpilogue,
         LLVM_LoopFollowup:$followupAll)>;
def LoopInterleaveAttr
    : LLVM_Node<"LoopInterleave", "loop_interleave", "Hints on interleaving a loop", (ins "IntegerAttr":$count)>;
def LoopUnrollAttr : LLVM_Node<"LoopUnroll", "loop_unroll", "Hints on unrolling a loop",
    (ins LLVM_LoopSwitch:$disable, LLVM_LoopCount:$count, LLVM_LoopSwitch:$runtimeDisable, LLVM_LoopSwitch:$full,
         LLVM_LoopFollowup:$followupUnrolled, LLVM_LoopFollowup:$followupRemainder, LLVM_LoopFollowup:$followupAll)>;
def LoopUnrollAndJamAttr : LLVM_Node<"LoopUnrollAndJam", "loop_unroll_and_jam", "Hints on unrolling an outer loop",
    (ins LLVM_LoopSwitch:$disable, LLVM_LoopCount:$count, LLVM_LoopFollowup:$followupOuter,
         LLVM_LoopFollowup:$followupInner, LLVM_LoopFollowup:$followupRemainderOuter,
         LLVM_LoopFollowup:$followupRemainderInner, LLVM_LoopFollowup:$followupAll)>;
def LoopLICMAttr : LLVM_Node<"LoopLICM", "loop_licm", "Hints on hoisting code out of a loop",
    (ins LLVM_LoopSwitch:$disable, LLVM_LoopSwitch:$versioningDisable)>;
def LoopDistributeAttr : LLVM_Node<"LoopDistribute", "loop_distribute", "Hints on splitting a loop",
    (ins LLVM_LoopSwitch:$disable, LLVM_LoopFollowup:$followupCoincident, LLVM_LoopFollowup:$followupSequential,
         LLVM_LoopFollowup:$followupFallback, LLVM_LoopFollowup:$followupAll)>;
def LoopPipelineAttr : LLVM_Node<"LoopPipeline", "loop_pipeline", "Hints on pipelining a loop",
    (ins LLVM_LoopSwitch:$disable, LLVM_LoopCount:$initiationinterval)>;
def LoopPeeledAttr
    : LLVM_Node<"LoopPeeled", "loop_peeled", "How many iterations were peeled off", (ins LLVM_LoopCount:$count)>;
def LoopUnswitchAttr : LLVM_Node<"LoopUnswitch", "loop_unswitch", "Hints on hoisting branches out of a loop",
    (ins LLVM_LoopSwitch:$partialDisable)>;
def LoopAnnotationAttr : LLVM_Node<"LoopAnnotation", "loop_annotation", "All the hints on a loop",
    (ins LLVM_LoopSwitch:$disableNonforced, LLVM_Maybe<"LoopVectorizeAttr">:$vectorize,
         LLVM_Maybe<"LoopInterleaveAttr">:$interleave, LLVM_Maybe<"LoopUnrollAttr">:$unroll,
         LLVM_Maybe<"LoopUnrollAndJamAttr">:$unrollAndJam, LLVM_Maybe<"LoopLICMAttr">:$licm,
         LLVM_Maybe<"LoopDistributeAttr">:$distribute, LLVM_Maybe<"LoopPipelineAttr">:$pipeline,
         LLVM_Maybe<"LoopPeeledAttr">:$peeled, LLVM_Maybe<"LoopUnswitchAttr">:$unswitch, LLVM_LoopSwitch:$mustProgress,
         LLVM_LoopSwitch:$isVectorized, LLVM_Maybe<"FusedLoc">:$startLoc, LLVM_Maybe<"FusedLoc">:$endLoc,
         OptionalArrayRefParameter<"AccessGroupAttr">:$parallelAccesses)>;

include "mlir/Dialect/LLVMIR/LLVMDebugInfo.td"

#endif // LLVMIR_ATTRDEFS
