// Each clause of OpenACC, said once, and how an op is put together from clauses.

#ifndef MLIRS_OPENACC_OPENACCCLAUSES_TD
#define MLIRS_OPENACC_OPENACCCLAUSES_TD

include "mlir/Dialect/OpenACC/OpenACCAttributes.td"
include "mlir/Dialect/OpenACC/OpenACCOpsTypes.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// What a clause adds to each op that has it.
class OpenACC_Clause<string word, dag parts, string rest> {
  string keyword = word;
  dag arguments = parts;
  string syntax = "`" # word # "` " # rest;
}

// The operands are in the order of `clauses`. They are written in any order, and printed in that of the keywords in
// `printed`, if it has any. `example` and the optional `details` make up the description.
class OpenACC_Op<string mnemonic, string doc, list<Trait> traits = [], list<OpenACC_Clause> clauses = [],
                 list<string> printed = []> : Op<OpenACC_Dialect, mnemonic, traits> {
  string details = "";
  string example = ?;
  let summary = doc;
  let description = "\n    " # doc # "." # !if(!empty(details), "", " " # details) # "\n\n    ```mlir" # example # "  ```";

  defvar inOrder = !if(!empty(printed), clauses,
      !foldl([]<OpenACC_Clause>, printed, all, word, all # !filter(clause, clauses, !eq(clause.keyword, word))));
  dag clauseArguments = !foldl((ins), clauses, all, clause, !con(all, clause.arguments));
  string clauseSyntax = !if(!empty(clauses), "",
      " oilist(" # !interleave(!foreach(clause, inOrder, clause.syntax), " | ") # ") ");
  let arguments = clauseArguments;
  let assemblyFormat = clauseSyntax # "attr-dict-with-keyword";
}

//--- Effects on the runtime's state, which keep directives in order.

def OpenACC_RuntimeCounters : Resource<"::mlir::acc::RuntimeCounters">;
def OpenACC_ConstructResource : Resource<"::mlir::acc::ConstructResource">;
def OpenACC_CurrentDeviceIdResource : Resource<"::mlir::acc::CurrentDeviceIdResource">;

defvar OpenACC_Directive = MemoryEffects<[MemWrite<OpenACC_ConstructResource>, MemRead<OpenACC_CurrentDeviceIdResource>]>;
defvar OpenACC_RunsRegion = DeclareOpInterfaceMethods<RegionBranchOpInterface>;

//--- The shapes that recur.

defvar OpenACC_Numbers = Variadic<OpenACC_Number>;
defvar OpenACC_Devices = OptionalAttr<TypedArrayAttrBase<OpenACC_DeviceTypeAttr, "device type array attribute">>;
defvar OpenACC_Segments = OptionalAttr<DenseI32ArrayAttr>;

// `keyword`
class OpenACC_Flag<string keyword> : OpenACC_Clause<keyword, !dag(ins, [UnitAttr], [keyword]), "$" # keyword>;

// `keyword(%a, %b)`, for operands of a fixed type.
class OpenACC_Value<string keyword, Constraint kind, string name = keyword>
    : OpenACC_Clause<keyword, !dag(ins, [kind], [name]), "`(` $" # name # " `)`">;

// `keyword(%a, %b : i32, i64)`
class OpenACC_Typed<string keyword, Constraint kind, string name = keyword>
    : OpenACC_Clause<keyword, !dag(ins, [kind], [name]), "`(` $" # name # " `:` type($" # name # ") `)`">;

class OpenACC_Variables<string keyword, string name = keyword, Type type = OpenACC_AnyPointerOrMappableType>
    : OpenACC_Typed<keyword, Variadic<type>, name # "Operands">;

// `keyword(%a : i32, %b : i32 [device])`: a number for each kind of device.
class OpenACC_PerDevice<string keyword, string name>
    : OpenACC_Clause<keyword, !dag(ins, [OpenACC_Numbers, OpenACC_Devices]<Constraint>, [name, name # "DeviceType"]),
                     "`(` custom<PerDevice>($" # name # ", type($" # name # "), $" # name # "DeviceType) `)`">;

// The same, where `bare` lists the devices that have the keyword with no number.
class OpenACC_MaybePerDevice<string keyword, string name, string bare>
    : OpenACC_Clause<keyword,
                     !dag(ins, [OpenACC_Numbers, OpenACC_Devices, OpenACC_Devices]<Constraint>,
                          [name, name # "DeviceType", bare]),
                     "`` custom<MaybePerDevice>($" # name # ", type($" # name # "), $" # name # "DeviceType, $" # bare # ")">;

// `keyword({%a : i32, %b : i32} [device])`: a list for each kind of device.
class OpenACC_ListPerDevice<string keyword, string name>
    : OpenACC_Clause<keyword,
                     !dag(ins, [OpenACC_Numbers, OpenACC_Segments, OpenACC_Devices]<Constraint>,
                          [name, name # "Segments", name # "DeviceType"]),
                     "`(` custom<ListPerDevice>($" # name # ", type($" # name # "), $" # name # "DeviceType, $" # name
                     # "Segments) `)`">;

// `keyword`, or `keyword(%a, %b : i32, i64)`.
class OpenACC_MaybeTyped<string keyword, Constraint kind, string name>
    : OpenACC_Clause<keyword, !dag(ins, [kind, UnitAttr]<Constraint>, [name, keyword]),
                     "`` custom<MaybeTyped>($" # name # ", type($" # name # "), $" # keyword # ")">;

//--- The clauses.

def OpenACC_If : OpenACC_Value<"if", Optional<I1>, "ifCond">;
def OpenACC_Self : OpenACC_Value<"self", Optional<I1>, "selfCond">;
def OpenACC_Bounds : OpenACC_Value<"bounds", Variadic<OpenACC_DataBoundsType>>;
def OpenACC_DeviceNum : OpenACC_Typed<"device_num", Optional<OpenACC_Number>, "deviceNum">;
def OpenACC_WaitDevnum : OpenACC_Typed<"wait_devnum", Optional<OpenACC_Number>, "waitDevnum">;

def OpenACC_Data : OpenACC_Variables<"dataOperands", "dataClause">;
def OpenACC_Firstprivate : OpenACC_Variables<"firstprivate">;
def OpenACC_Private : OpenACC_Variables<"private">;
def OpenACC_Reduction : OpenACC_Variables<"reduction">;

def OpenACC_NumGangs : OpenACC_ListPerDevice<"num_gangs", "numGangs">;
def OpenACC_NumWorkers : OpenACC_PerDevice<"num_workers", "numWorkers">;
def OpenACC_VectorLength : OpenACC_PerDevice<"vector_length", "vectorLength">;

def OpenACC_Async : OpenACC_MaybePerDevice<"async", "asyncOperands", "asyncOnly">;
def OpenACC_Wait : OpenACC_Clause<"wait",
    (ins OpenACC_Numbers:$waitOperands, OpenACC_Segments:$waitOperandsSegments, OpenACC_Devices:$waitOperandsDeviceType,
         OptionalAttr<BoolArrayAttr>:$hasWaitDevnum, OpenACC_Devices:$waitOnly),
    "`` custom<Wait>($waitOperands, type($waitOperands), $waitOperandsDeviceType, $waitOperandsSegments, $waitOnly, "
    "$hasWaitDevnum)">;

// The same two, on directives that do not tell devices apart.
def OpenACC_PlainAsync : OpenACC_MaybeTyped<"async", Optional<OpenACC_Number>, "asyncOperand">;
def OpenACC_PlainWait : OpenACC_MaybeTyped<"wait", OpenACC_Numbers, "waitOperands">;

#endif // MLIRS_OPENACC_OPENACCCLAUSES_TD
