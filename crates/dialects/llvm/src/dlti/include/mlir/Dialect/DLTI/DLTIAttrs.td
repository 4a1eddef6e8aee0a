// The attributes of the `dlti` dialect.

#ifndef MLIR_DIALECT_DLTI_DLTIATTRS_TD
#define MLIR_DIALECT_DLTI_DLTIATTRS_TD

include "mlir/Dialect/DLTI/DLTI.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

class DLTIAttr<string name, list<Trait> traits = []> : AttrDef<DLTI_Dialect, name, traits>;

def DLTI_DataLayoutEntryAttr : DLTIAttr<"DataLayoutEntry", [DataLayoutEntryInterface]> {
  let summary = "A fact, whose key is a string or a type";
  let mnemonic = "dl_entry";
  let parameters = (ins "Attribute":$key, "Attribute":$value);
  let hasCustomAssemblyFormat = 1;
}

class DLTI_Table<string name, string keyword, string doc, Trait kind> : DLTIAttr<name, [kind]> {
  let summary = doc;
  let mnemonic = keyword;
  let parameters = (ins ArrayRefParameter<"DataLayoutEntryAttr">:$entries);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}
def DLTI_MapAttr : DLTI_Table<"Map", "map", "Any facts", DLTIQueryInterface>;
def DLTI_DataLayoutSpecAttr : DLTI_Table<"DataLayoutSpec", "dl_spec", "How data is laid out", DataLayoutSpecInterface>;
def DLTI_TargetDeviceSpecAttr
    : DLTI_Table<"TargetDeviceSpec", "target_device_spec", "Facts about one device", TargetDeviceSpecInterface>;
def DLTI_TargetSystemSpecAttr
    : DLTI_Table<"TargetSystemSpec", "target_system_spec", "A system's devices, by name", TargetSystemSpecInterface>;

def DLTI_FunctionPointerAlignmentAttr : DLTIAttr<"FunctionPointerAlignment"> {
  let summary = "How the addresses of functions are aligned";
  let mnemonic = "function_pointer_alignment";
  let parameters = (ins "uint64_t":$alignment, "bool":$function_dependent);
  let assemblyFormat = "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`";
}

#endif // MLIR_DIALECT_DLTI_DLTIATTRS_TD
