// The words that OpenMP's clauses choose among. Summaries are how errors name an attribute.

#ifndef MLIRS_OPENMP_OPENMPENUMS_TD
#define MLIRS_OPENMP_OPENMPENUMS_TD

include "mlir/Dialect/OpenMP/OpenMPDialect.td"
include "mlir/IR/EnumAttr.td"

class OpenMP_Enum<string name, string doc, list<I32EnumAttrCase> cases> : I32EnumAttr<name, doc, cases> {
  let cppNamespace = "::mlir::omp";
  let genSpecializedAttr = 0;
}

// A set, with a bit for each of `words`.
class OpenMP_Set<string name, string doc, list<string> words>
    : I32BitEnumAttr<name, doc, !listconcat([I32BitEnumAttrCaseNone<"none">]<BitEnumCaseBase>,
                                            !foreach(at, !range(words), I32BitEnumAttrCaseBit<words[at], at>))> {
  let cppNamespace = "::mlir::omp";
  let genSpecializedAttr = 0;
}

// An attribute that holds one of `words`, which are numbered from `first`.
class OpenMP_Choice<string name, string attrMnemonic, string doc, list<string> words, int first = 0>
    : EnumAttr<OpenMP_Dialect,
               OpenMP_Enum<name, doc, !foreach(at, !range(words), I32EnumAttrCase<words[at], !add(at, first)>)>,
               attrMnemonic>;

def BindKindAttr : OpenMP_Choice<"ClauseBindKind", "bindkind", "BindKind Clause", ["parallel", "teams", "thread"]>;
def CancellationConstructTypeAttr : OpenMP_Choice<"ClauseCancellationConstructType", "cancellationconstructtype",
    "CancellationConstructType Clause", ["parallel", "loop", "sections", "taskgroup"]>;
def GrainsizeTypeAttr : OpenMP_Choice<"ClauseGrainsizeType", "grainsizetype", "GrainsizeType Clause", ["strict"]>;
def MemoryOrderKindAttr : OpenMP_Choice<"ClauseMemoryOrderKind", "memoryorderkind", "MemoryOrderKind Clause",
    ["seq_cst", "acq_rel", "acquire", "release", "relaxed"]>;
def NumTasksTypeAttr : OpenMP_Choice<"ClauseNumTasksType", "numtaskstype", "NumTasksType Clause", ["strict"]>;
def NumThreadsTypeAttr : OpenMP_Choice<"ClauseNumThreadsType", "numthreadstype", "NumThreadsType Clause", ["strict"]>;
def OrderKindAttr : OpenMP_Choice<"ClauseOrderKind", "orderkind", "OrderKind Clause", ["concurrent"], 1>;
def OrderModifierAttr : OpenMP_Choice<"OrderModifier", "order_mod", "OpenMP Order Modifier",
    ["reproducible", "unconstrained"]>;
def ProcBindKindAttr : OpenMP_Choice<"ClauseProcBindKind", "procbindkind", "ProcBindKind Clause",
    ["primary", "master", "close", "spread"]>;
def ScheduleKindAttr : OpenMP_Choice<"ClauseScheduleKind", "schedulekind", "ScheduleKind Clause",
    ["static", "dynamic", "guided", "auto", "runtime", "distribute"]>;
def ScheduleModifierAttr : OpenMP_Choice<"ScheduleModifier", "sched_mod", "OpenMP Schedule Modifier",
    ["none", "monotonic", "nonmonotonic", "simd"]>;

let assemblyFormat = "`(` $value `)`" in {
  def ClauseDependAttr : OpenMP_Choice<"ClauseDepend", "clause_depend", "depend clause", ["dependsource", "dependsink"]>;
  def ClauseTaskDependAttr : OpenMP_Choice<"ClauseTaskDepend", "clause_task_depend",
      "depend clause in a target or task construct",
      !foreach(kind, ["in", "out", "inout", "mutexinoutset", "inoutset"], "taskdepend" # kind)>;
  def DeclareTargetCaptureClauseAttr : OpenMP_Choice<"DeclareTargetCaptureClause", "capture_clause", "capture clause",
      ["none", "to", "link", "enter"]>;
  def DeclareTargetDeviceTypeAttr : OpenMP_Choice<"DeclareTargetDeviceType", "device_type", "device_type clause",
      ["any", "host", "nohost"]>;
  def ReductionModifierAttr : OpenMP_Choice<"ReductionModifier", "reduction_modifier", "reduction modifier",
      ["defaultmod", "inscan", "task"]>;
  def VariableCaptureKindAttr : OpenMP_Choice<"VariableCaptureKind", "variable_capture_kind", "variable capture kind",
      ["This", "ByRef", "ByCopy", "VLAType"]>;
}

def DataSharingClauseTypeAttr : OpenMP_Choice<"DataSharingClauseType", "data_sharing_type",
    "Type of a data-sharing clause", ["private", "firstprivate"]> {
  let assemblyFormat = "`{` `type` `=` $value `}`";
}

def ClauseRequires : OpenMP_Set<"ClauseRequires", "requires clauses",
    ["reverse_offload", "unified_address", "unified_shared_memory", "dynamic_allocators"]>;
def ClauseRequiresAttr : EnumAttr<OpenMP_Dialect, ClauseRequires, "clause_requires">;

def ClauseMapFlags : OpenMP_Set<"ClauseMapFlags", "Map types and modifiers tied to data maps",
    ["storage", "to", "from", "always", "del", "return_param", "priv", "literal", "implicit", "close", "present",
     "ompx_hold", "attach", "attach_always", "attach_none", "attach_auto", "ref_ptr", "ref_ptee", "ref_ptr_ptee",
     "is_device_ptr"]>;
def ClauseMapFlagsAttr : EnumAttr<OpenMP_Dialect, ClauseMapFlags, "clause_map_flags">;

#endif // MLIRS_OPENMP_OPENMPENUMS_TD
