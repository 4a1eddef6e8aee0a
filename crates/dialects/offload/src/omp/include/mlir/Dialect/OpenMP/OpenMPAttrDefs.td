// The attributes of `omp` that have named fields.

#ifndef MLIRS_OPENMP_OPENMPATTRDEFS_TD
#define MLIRS_OPENMP_OPENMPATTRDEFS_TD

include "mlir/Dialect/OpenMP/OpenMPEnums.td"

class OpenMP_Fields<string name, string attrMnemonic, string doc, dag fields> : AttrDef<OpenMP_Dialect, name> {
  let mnemonic = attrMnemonic;
  let summary = doc;
  let parameters = fields;
  let assemblyFormat = "`<` struct(params) `>`";
}

defvar OpenMP_Off = DefaultValuedParameter<"bool", "false">;

def AtomicControlAttr : OpenMP_Fields<"AtomicControl", "atomic_control", "What an atomic update may assume of memory",
    (ins OpenMP_Off:$ignore_denormal_mode, OpenMP_Off:$fine_grained_memory, OpenMP_Off:$remote_memory)>;

def DeclareTargetAttr : OpenMP_Fields<"DeclareTarget", "declaretarget", "Where a function or a global is available",
    (ins OptionalParameter<"DeclareTargetDeviceTypeAttr">:$device_type,
         OptionalParameter<"DeclareTargetCaptureClauseAttr">:$capture_clause, OptionalParameter<"BoolAttr">:$automap)>;

def FlagsAttr : OpenMP_Fields<"Flags", "flags", "Settings of the device's runtime",
    (ins DefaultValuedParameter<"uint32_t", "0">:$debug_kind, OpenMP_Off:$assume_teams_oversubscription,
         OpenMP_Off:$assume_threads_oversubscription, OpenMP_Off:$assume_no_thread_state,
         OpenMP_Off:$assume_no_nested_parallelism, OpenMP_Off:$no_gpu_lib,
         DefaultValuedParameter<"uint32_t", "50">:$openmp_device_version)>;

def VersionAttr : OpenMP_Fields<"Version", "version", "The edition of OpenMP, such as 52 for 5.2",
    (ins "uint32_t":$version)>;

#endif // MLIRS_OPENMP_OPENMPATTRDEFS_TD
