// The attributes of `acc`. The summary of an enum is how errors name it.

#ifndef MLIRS_OPENACC_OPENACCATTRIBUTES_TD
#define MLIRS_OPENACC_OPENACCATTRIBUTES_TD

include "mlir/Dialect/OpenACC/OpenACCBase.td"
include "mlir/IR/EnumAttr.td"

// `words` are numbered from `first`.
class OpenACC_Enum<string name, string doc, list<string> words, int first>
    : I32EnumAttr<name, doc, !foreach(at, !range(words), I32EnumAttrCase<words[at], !add(at, first)>)> {
  let cppNamespace = "::mlir::acc";
  let genSpecializedAttr = 0;
}

class OpenACC_Choice<string name, string attrMnemonic, string doc, list<string> words, int first = 0>
    : EnumAttr<OpenACC_Dialect, OpenACC_Enum<name, doc, words, first>, attrMnemonic>;

def OpenACC_DataClauseAttr : OpenACC_Choice<"DataClause", "data_clause", "data clauses supported by OpenACC",
    !foreach(word, ["copyin", "copyin_readonly", "copy", "copyout", "copyout_zero", "present", "create", "create_zero",
                    "delete", "attach", "detach", "no_create", "private", "firstprivate", "deviceptr", "getdeviceptr",
                    "update_host", "update_self", "update_device", "use_device", "reduction", "declare_device_resident",
                    "declare_link", "cache", "cache_readonly"], "acc_" # word), 1>;
def OpenACC_ConstructAttr : OpenACC_Choice<"Construct", "construct", "constructs supported by OpenACC",
    !foreach(word, ["parallel", "kernels", "loop", "data", "enter_data", "exit_data", "host_data", "atomic", "declare",
                    "init", "shutdown", "set", "update", "routine", "wait", "runtime_api", "serial"],
             "acc_construct_" # word)>;
def DefaultValueAttr : OpenACC_Choice<"ClauseDefaultValue", "defaultvalue", "DefaultValue Clause", ["present", "none"]>;

let assemblyFormat = "`` `<` $value `>`" in {
  def OpenACC_CombinedConstructsAttr : OpenACC_Choice<"CombinedConstructsType", "combined_constructs",
      "Differentiate between combined constructs", ["kernels_loop", "parallel_loop", "serial_loop"], 1>;
  def OpenACC_DeviceTypeAttr : OpenACC_Choice<"DeviceType", "device_type", "built-in device type supported by OpenACC",
      ["none", "star", "default", "host", "multicore", "nvidia", "radeon"]>;
  def OpenACC_GangArgTypeAttr : OpenACC_Choice<"GangArgType", "gang_arg_type", "the role of a value of a gang clause",
      ["Num", "Dim", "Static"]>;
  def OpenACC_ParLevelAttr : OpenACC_Choice<"ParLevel", "par_level", "a level of parallelism",
      ["seq", "gang_dim1", "gang_dim2", "gang_dim3", "worker", "vector"]>;
  def OpenACC_RecipeKindAttr : OpenACC_Choice<"RecipeKind", "recipe_kind", "a kind of recipe",
      ["private_recipe", "firstprivate_recipe", "reduction_recipe"]>;
  def OpenACC_ReductionOperatorAttr : OpenACC_Choice<"ReductionOperator", "reduction_operator",
      "built-in reduction operations supported by OpenACC",
      ["none", "add", "mul", "max", "min", "iand", "ior", "xor", "eqv", "neqv", "land", "lor"]>;
}

def OpenACC_AlwaysIn : I32BitEnumAttrCaseBit<"alwaysin", 2>;
def OpenACC_AlwaysOut : I32BitEnumAttrCaseBit<"alwaysout", 3>;
def OpenACC_DataClauseModifier : I32BitEnumAttr<"DataClauseModifier", "Captures data clause modifiers",
    [I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"zero", 0>, I32BitEnumAttrCaseBit<"readonly", 1>,
     OpenACC_AlwaysIn, OpenACC_AlwaysOut, I32BitEnumAttrCaseGroup<"always", [OpenACC_AlwaysIn, OpenACC_AlwaysOut]>,
     I32BitEnumAttrCaseBit<"capture", 4>]> {
  let cppNamespace = "::mlir::acc";
  let genSpecializedAttr = 0;
  let separator = ",";
  let printBitEnumPrimaryGroups = 1;
}
def OpenACC_DataClauseModifierAttr : EnumAttr<OpenACC_Dialect, OpenACC_DataClauseModifier, "data_clause_modifier">;

class OpenACC_Attr<string name, string attrMnemonic, string doc, dag fields, string format = "struct(params)">
    : AttrDef<OpenACC_Dialect, name> {
  let mnemonic = attrMnemonic;
  let summary = doc;
  let parameters = fields;
  let assemblyFormat = "`<` " # format # " `>`";
}

def DeclareAttr : OpenACC_Attr<"Declare", "declare", "The clause of the `declare` directive that names a variable",
    (ins "DataClauseAttr":$dataClause, DefaultValuedParameter<"bool", "false">:$implicit)>;
def DeclareActionAttr : OpenACC_Attr<"DeclareAction", "declare_action",
    "The functions to call as a declared variable is allocated and freed",
    !dag(ins, !listsplat(OptionalParameter<"SymbolRefAttr">, 4), ["preAlloc", "postAlloc", "preDealloc", "postDealloc"])>;
def RoutineInfoAttr : OpenACC_Attr<"RoutineInfo", "routine_info", "The `acc.routine` ops of a function",
    (ins ArrayRefParameter<"SymbolRefAttr">:$accRoutines), "`[` `` $accRoutines `]`">;
def SpecializedRoutineAttr : OpenACC_Attr<"SpecializedRoutine", "specialized_routine",
    "What a device's copy of a function was made from",
    (ins "SymbolRefAttr":$routine, "ParLevelAttr":$level, "StringAttr":$funcName), "$routine `,` $level `,` $funcName">;
def OpenACC_VarNameAttr : OpenACC_Attr<"VarName", "var_name", "The name of a variable in the source",
    (ins StringRefParameter<>:$name), "$name">;

#endif // MLIRS_OPENACC_OPENACCATTRIBUTES_TD
