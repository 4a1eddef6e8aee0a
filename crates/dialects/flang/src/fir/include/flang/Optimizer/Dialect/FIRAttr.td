// The attributes and enums of `fir`.

#ifndef MLIRS_FIRATTR_TD
#define MLIRS_FIRATTR_TD

include "flang/Optimizer/Dialect/FIRDialect.td"
include "flang/Optimizer/Dialect/SafeTempArrayCopyAttrInterface.td"
include "mlir/IR/EnumAttr.td"

class fir_Attr<string name, list<Trait> traits = []> : AttrDef<FIROpsDialect, name, traits>;
class fir_NamedAttr<string name, string attrMnemonic, string doc, list<Trait> traits = []> : fir_Attr<name, traits> {
  let mnemonic = attrMnemonic;
  let summary = doc;
}

// Enums whose cases are numbered in order. `none` spells the empty set of flags.
let cppNamespace = "::fir" in {
  class fir_Enum<string name, string doc, list<string> cases>
      : I32EnumAttr<name, doc, !foreach(i, !range(cases), I32EnumAttrCase<cases[i], i>)>;
  class fir_Flags<string name, string doc, list<string> none, list<string> flags>
      : I32BitEnumAttr<name, doc, !listconcat(
            !foreach(text, none, !cast<BitEnumCaseBase>(I32BitEnumAttrCaseNone<text>)),
            !foreach(i, !range(flags), !cast<BitEnumCaseBase>(I32BitEnumAttrCaseBit<flags[i], i>)))> {
    let separator = ", ";
    let genSpecializedAttr = 0;
  }
}
class fir_EnumAttr<EnumInfo info, string name> : EnumAttr<FIROpsDialect, info, name> {
  let assemblyFormat = "`<` $value `>`";
}

// What ops that exist only for debug information touch, so that they are kept.
def DebuggingResource : Resource<"::fir::DebuggingResource">;

//--- Variables and procedures.

def fir_FortranVariableFlagsEnum : fir_Flags<"FortranVariableFlagsEnum", "Fortran variable attributes", ["None"], [
  "allocatable", "asynchronous", "bind_c", "contiguous", "intent_in", "intent_inout", "intent_out", "optional",
  "parameter", "pointer", "target", "value", "volatile", "host_assoc", "internal_assoc", "cray_pointer", "cray_pointee"]>;
def fir_FortranVariableFlagsAttr : fir_NamedAttr<"FortranVariableFlags", "var_attrs", "Fortran variable attributes"> {
  let parameters = (ins EnumParameter<fir_FortranVariableFlagsEnum>:$flags);
  let hasCustomAssemblyFormat = 1;
}

def fir_FortranProcedureFlagsEnum : fir_Flags<"FortranProcedureFlagsEnum", "Fortran procedure attributes", ["none"],
                                              ["elemental", "pure", "non_recursive", "simple", "bind_c"]>;
def fir_FortranProcedureFlagsAttr : fir_EnumAttr<fir_FortranProcedureFlagsEnum, "proc_attrs">;

def fir_FortranInlineEnum
    : fir_Flags<"FortranInlineEnum", "Fortran inline attributes", ["none"], ["no_inline", "always_inline", "inline_hint"]>;
def fir_FortranInlineAttr : fir_EnumAttr<fir_FortranInlineEnum, "inline_attrs">;

def fir_UseRenameAttr : fir_NamedAttr<"UseRename", "use_rename", "A local name for a module's symbol."> {
  let parameters = (ins "mlir::StringAttr":$local_name, "mlir::FlatSymbolRefAttr":$symbol);
  let assemblyFormat = "`<` $local_name `,` $symbol `>`";
}

def fir_RealAttr : fir_NamedAttr<"Real", "real", "A REAL constant: its KIND, and the bits of its value."> {
  let parameters = (ins "unsigned":$fKind, APFloatParameter<"">:$value);
  let hasCustomAssemblyFormat = 1;
}

//--- The cases of `fir.select_case` and `fir.select_type`.

def fir_PointIntervalAttr : fir_NamedAttr<"PointInterval", "point", "`CASE (v)`.">;
def fir_LowerBoundAttr : fir_NamedAttr<"LowerBound", "lower", "`CASE (v:)`.">;
def fir_UpperBoundAttr : fir_NamedAttr<"UpperBound", "upper", "`CASE (:v)`.">;
def fir_ClosedIntervalAttr : fir_NamedAttr<"ClosedInterval", "interval", "`CASE (v:w)`.">;

let parameters = (ins "mlir::Type":$guard), assemblyFormat = "`<` $guard `>`" in {
  def fir_ExactTypeAttr : fir_NamedAttr<"ExactType", "type_is", "`TYPE IS (t)`.">;
  def fir_SubclassAttr : fir_NamedAttr<"Subclass", "class_is", "`CLASS IS (t)`.">;
}

//--- Descriptors.

def fir_BoxFieldAttr : fir_Enum<"BoxField", "", ["base_addr", "derived_type"]>;
def fir_LowerBoundModifierAttribute : fir_Enum<"LowerBoundModifier", "", ["preserve", "ones", "zeroes"]>;

def fir_PackArrayHeuristics : fir_Flags<"PackArrayHeuristics", "when to skip packing", ["none"], ["loop_only"]>;
def fir_PackArrayHeuristicsAttr : fir_EnumAttr<fir_PackArrayHeuristics, "pack_array_heuristics">;

foreach model = [["OpenACC", "acc"], ["OpenMP", "omp"]] in
  def fir_#model[0]#SafeTempArrayCopyAttr
      : fir_NamedAttr<model[0] # "SafeTempArrayCopy", model[1] # "_safe_temp_array_copy",
                      "Repack only where " # model[0] # " allows it.", [SafeTempArrayCopyAttrInterface]>;

//--- Loops.

def fir_ReduceOperationEnum
    : fir_Flags<"ReduceOperationEnum", "intrinsic operations and functions supported by DO CONCURRENT REDUCE", [],
                ["add", "multiply", "and", "or", "eqv", "neqv", "max", "min", "iand", "ior", "ieor"]>;
def fir_ReduceAttr : fir_NamedAttr<"Reduce", "reduce_attr", "How a reduction combines its values."> {
  let parameters = (ins "ReduceOperationEnum":$reduce_operation);
  let assemblyFormat = "`<` $reduce_operation `>`";
}

let genSpecializedAttr = 0 in {
  def LocalitySpecifierType : fir_Enum<"LocalitySpecifierType", "Type of a locality specifier", ["local", "local_init"]>;
  def fir_LocationKind : fir_Enum<"LocationKind", "Flang location kind", ["base", "inclusion"]>;
}
def LocalitySpecifierTypeAttr : EnumAttr<FIROpsDialect, LocalitySpecifierType, "locality_specifier_type"> {
  let assemblyFormat = "`{` `type` `=` $value `}`";
}

//--- Locations.

def fir_LocationKindAttr : EnumAttr<FIROpsDialect, fir_LocationKind, "loc_kind">;
def LocationKindArrayAttr : ArrayOfAttr<FIROpsDialect, "LocationKindArray", "loc_kind_array", "LocationKindAttr"> {
  let summary = "Which of the locations in a fused one are INCLUDE lines.";
}

#endif // MLIRS_FIRATTR_TD
