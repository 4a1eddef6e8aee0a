// Directives that the host runs: for data, for queues and for the runtime.

#ifndef MLIRS_OPENACC_OPS_DIRECTIVES_TD
#define MLIRS_OPENACC_OPS_DIRECTIVES_TD

include "mlir/Dialect/OpenACC/OpenACCClauses.td"

// A directive on variables. Its example uses one that the op `entry` gives, and ends with `rest`.
class OpenACC_OnData<string mnemonic, string doc, string entry, list<Trait> traits, list<OpenACC_Clause> clauses,
                     list<string> printed = [], string rest = ""> : OpenACC_Op<mnemonic, doc, traits, clauses, printed> {
  let example = [{
    // Given %x: memref<8xf32>
    %there = acc.}] # entry # [{ varPtr(%x : memref<8xf32>) -> memref<8xf32>
    acc.}] # mnemonic # " dataOperands(%there : memref<8xf32>)" # rest # "\n  ";
  let hasVerifier = 1;
}

class OpenACC_DataRegion<string mnemonic, string doc, string entry, list<Trait> traits, list<OpenACC_Clause> clauses,
                         list<string> printed = []>
    : OpenACC_OnData<mnemonic, doc, entry, traits, clauses, printed, " {\n      acc.terminator\n    }"> {
  let regions = (region AnyRegion:$region);
  let assemblyFormat = clauseSyntax # "$region attr-dict-with-keyword";
}

defvar OpenACC_Segmented = [AttrSizedOperandSegments, OpenACC_Directive]<Trait>;

def OpenACC_DataOp : OpenACC_DataRegion<"data", "Keeps variables on the device while the host runs its region", "copyin",
    OpenACC_Segmented # [RecursiveMemoryEffects, OpenACC_RunsRegion],
    [OpenACC_If, OpenACC_Async, OpenACC_Wait, OpenACC_Data], ["if", "async", "dataOperands", "wait"]> {
  let arguments = !con(clauseArguments, (ins OptionalAttr<DefaultValueAttr>:$defaultAttr));
}

def OpenACC_DeclareOp : OpenACC_DataRegion<"declare", "Keeps declared variables on the device while its region runs",
    "copyin", [RecursiveMemoryEffects, MemoryEffects<[MemWrite<OpenACC_ConstructResource>]>], [OpenACC_Data]> {
  let assemblyFormat = OpenACC_Data.syntax # " $region attr-dict-with-keyword";
}

def OpenACC_DeclareEnterOp : OpenACC_OnData<"declare_enter", "Starts the stay of declared variables on the device",
    "copyin", [OpenACC_Directive], [OpenACC_Data]> {
  let results = (outs OpenACC_DeclareTokenType:$token);
}

def OpenACC_DeclareExitOp : OpenACC_OnData<"declare_exit", "Ends the stay of declared variables on the device",
    "getdeviceptr", OpenACC_Segmented, [OpenACC_Value<"token", Optional<OpenACC_DeclareTokenType>>, OpenACC_Data]>;

// These do nothing where `if` is false.
let hasCanonicalizer = 1 in {
  def OpenACC_HostDataOp : OpenACC_DataRegion<"host_data", "Runs its region on the host with the device's addresses",
      "use_device", OpenACC_Segmented # [OpenACC_RunsRegion], [OpenACC_If, OpenACC_Data]> {
    let arguments = !con(clauseArguments, (ins UnitAttr:$ifPresent));
  }

  def OpenACC_EnterDataOp : OpenACC_OnData<"enter_data", "Puts variables on the device until an `acc.exit_data`", "copyin",
      OpenACC_Segmented, [OpenACC_If, OpenACC_PlainAsync, OpenACC_WaitDevnum, OpenACC_PlainWait, OpenACC_Data]>;

  def OpenACC_ExitDataOp : OpenACC_OnData<"exit_data", "Takes variables off the device", "getdeviceptr",
      OpenACC_Segmented, [OpenACC_If, OpenACC_PlainAsync, OpenACC_WaitDevnum, OpenACC_PlainWait, OpenACC_Data]> {
    let arguments = !con(clauseArguments, (ins UnitAttr:$finalize));
  }

  def OpenACC_UpdateOp : OpenACC_OnData<"update", "Copies variables between the host and the device", "update_device",
      OpenACC_Segmented, [OpenACC_If, OpenACC_Async, OpenACC_Wait, OpenACC_Data]> {
    let arguments = !con(clauseArguments, (ins UnitAttr:$ifPresent));
  }
}

def OpenACC_WaitOp : OpenACC_Op<"wait", "Waits for the work in some queues, or in all", [AttrSizedOperandSegments],
    [OpenACC_PlainAsync, OpenACC_WaitDevnum, OpenACC_If]> {
  let example = [{
    // Given %queue: i32
    acc.wait(%queue : i32)
  }];
  let arguments = !con((ins OpenACC_Numbers:$waitOperands), clauseArguments);
  let assemblyFormat = "(`(` $waitOperands^ `:` type($waitOperands) `)`)?" # clauseSyntax # "attr-dict-with-keyword";
  let hasVerifier = 1;
}

//--- The runtime.

class OpenACC_Runtime<string mnemonic, string doc, dag devices, list<Trait> traits = [], list<OpenACC_Clause> clauses = []>
    : OpenACC_Op<mnemonic, doc, traits # [AttrSizedOperandSegments], clauses # [OpenACC_DeviceNum, OpenACC_If]> {
  let example = [{
    // Given %device: i32
    acc.}] # mnemonic # [{ device_num(%device : i32)
  }];
  let arguments = !con(devices, clauseArguments);
  let hasVerifier = 1;
}

defvar OpenACC_RuntimeDevices =
    (ins OptionalAttr<TypedArrayAttrBase<OpenACC_DeviceTypeAttr, "Device type attributes">>:$device_types);

def OpenACC_InitOp : OpenACC_Runtime<"init", "Starts the runtime of a device", OpenACC_RuntimeDevices>;
def OpenACC_ShutdownOp : OpenACC_Runtime<"shutdown", "Stops the runtime of a device", OpenACC_RuntimeDevices>;
def OpenACC_SetOp : OpenACC_Runtime<"set", "Chooses the device or the queue that later directives use",
    (ins OptionalAttr<OpenACC_DeviceTypeAttr>:$device_type), [MemoryEffects<[MemWrite<OpenACC_CurrentDeviceIdResource>]>],
    [OpenACC_Typed<"default_async", Optional<OpenACC_Number>, "defaultAsync">]>;

#endif // MLIRS_OPENACC_OPS_DIRECTIVES_TD
