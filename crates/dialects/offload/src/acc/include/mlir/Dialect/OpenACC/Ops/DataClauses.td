// What a data clause does to one variable, before its construct and after.

#ifndef MLIRS_OPENACC_OPS_DATACLAUSES_TD
#define MLIRS_OPENACC_OPS_DATACLAUSES_TD

include "mlir/Dialect/OpenACC/OpenACCClauses.td"

def OpenACC_DataBoundsOp : OpenACC_Op<"bounds", "The part of one dimension of an array that a clause names",
    [AttrSizedOperandSegments, NoMemoryEffect],
    !foreach(name, ["lowerbound", "upperbound", "extent", "stride", "startIdx"],
             OpenACC_Typed<name, Optional<OpenACC_Number>>)> {
  let details = "The bounds count from zero, and the upper one is included.";
  let example = [{
    // Given %first: index, %last: index
    %bounds = acc.bounds lowerbound(%first : index) upperbound(%last : index)
  }];
  let arguments = !con(clauseArguments, (ins DefaultValuedAttr<BoolAttr, "false">:$strideInBytes));
  let results = (outs OpenACC_DataBoundsType:$result);
  let assemblyFormat = clauseSyntax # "attr-dict";
  let hasVerifier = 1;
}

class OpenACC_BoundsPart<string part, string words>
    : OpenACC_Op<"get_" # part, "Gives the " # words # " of an `acc.bounds`", [NoMemoryEffect]> {
  let example = [{
    // Given %bounds: !acc.data_bounds_ty
    %part = acc.get_}] # part # [{ %bounds : (!acc.data_bounds_ty) -> index
  }];
  let arguments = (ins OpenACC_DataBoundsType:$bounds);
  let results = (outs Index:$result);
  let assemblyFormat = "$bounds attr-dict `:` `(` type($bounds) `)` `->` type($result)";
}

def OpenACC_GetLowerboundOp : OpenACC_BoundsPart<"lowerbound", "lower bound">;
def OpenACC_GetUpperboundOp : OpenACC_BoundsPart<"upperbound", "upper bound">;
def OpenACC_GetStrideOp : OpenACC_BoundsPart<"stride", "stride">;
def OpenACC_GetExtentOp : OpenACC_BoundsPart<"extent", "extent">;

// `dataClause` is the clause in the source, since `copy`, say, becomes an `acc.copyin` and an `acc.copyout`.
class OpenACC_Origin<string clause> {
  dag attributes = (ins DefaultValuedAttr<OpenACC_DataClauseAttr, "mlir::acc::DataClause::acc_" # clause>:$dataClause,
                        DefaultValuedAttr<BoolAttr, "true">:$structured, DefaultValuedAttr<BoolAttr, "false">:$implicit,
                        DefaultValuedAttr<OpenACC_DataClauseModifierAttr, "mlir::acc::DataClauseModifier::none">:$modifiers,
                        OptionalAttr<StrAttr>:$name);
}

defvar OpenACC_Untouched = Arg<OpenACC_AnyPointerOrMappableType, "", []>;
defvar OpenACC_Read = Arg<OpenACC_AnyPointerOrMappableType, "", [MemRead]>;
defvar OpenACC_Written = Arg<OpenACC_AnyPointerOrMappableType, "", [MemWrite]>;

defvar OpenACC_Looks = [MemRead<OpenACC_RuntimeCounters>]<MemoryEffect>;
defvar OpenACC_Registers = [MemWrite<OpenACC_RuntimeCounters>]<MemoryEffect>;
defvar OpenACC_Counts = OpenACC_Looks # OpenACC_Registers;

class OpenACC_OnDevice<list<MemoryEffect> counters> : MemoryEffects<counters # [MemRead<OpenACC_CurrentDeviceIdResource>]>;

//--- Before a construct. The result is the variable on the device.

class OpenACC_Entry<string mnemonic, string doc, OpVariable host, OpVariable device, list<MemoryEffect> counters = [],
                    string clause = mnemonic, list<Trait> traits = []>
    : OpenACC_Op<mnemonic, doc, traits # [AttrSizedOperandSegments, OpenACC_OnDevice<counters>],
                 [OpenACC_Typed<"varPtrPtr", Optional<OpenACC_PointerLikeTypeInterface>>, OpenACC_Bounds, OpenACC_Async,
                  OpenACC_Clause<"recipe", (ins OptionalAttr<SymbolRefAttr>:$recipe), "`(` $recipe `)`">]> {
  let example = [{
    // Given %x: memref<8xf32>
    %there = acc.}] # mnemonic # [{ varPtr(%x : memref<8xf32>) -> memref<8xf32>
  }];
  let arguments = !con((ins host:$var, TypeAttr:$varType), clauseArguments, OpenACC_Origin<clause>.attributes);
  let results = (outs device:$accVar);
  let assemblyFormat = "custom<Variable>($var, type($var), $varType)" # clauseSyntax # "`->` type($accVar) attr-dict";
  let hasVerifier = 1;
}

def OpenACC_CopyinOp : OpenACC_Entry<"copyin", "Copies a variable to the device, unless it is there",
    OpenACC_Read, OpenACC_Written, OpenACC_Counts>;
def OpenACC_CreateOp : OpenACC_Entry<"create", "Makes room for a variable on the device, unless it is there",
    OpenACC_Untouched, OpenACC_Written, OpenACC_Counts>;
def OpenACC_PresentOp : OpenACC_Entry<"present", "Finds a variable that must be on the device already",
    OpenACC_Untouched, OpenACC_Untouched, OpenACC_Counts>;
def OpenACC_NoCreateOp : OpenACC_Entry<"nocreate", "Finds a variable on the device, or else keeps the host's address",
    OpenACC_Untouched, OpenACC_Untouched, OpenACC_Counts, "no_create">;
def OpenACC_AttachOp : OpenACC_Entry<"attach", "Points the device's copy of a pointer at the device's copy of its target",
    OpenACC_Read, OpenACC_Untouched, OpenACC_Counts>;
def OpenACC_DevicePtrOp : OpenACC_Entry<"deviceptr", "Says that an address is the device's already",
    OpenACC_Untouched, OpenACC_Untouched, OpenACC_Looks>;
def OpenACC_UseDeviceOp : OpenACC_Entry<"use_device", "Gives the host the address that a variable has on the device",
    OpenACC_Untouched, OpenACC_Untouched, OpenACC_Looks>;
def OpenACC_GetDevicePtrOp : OpenACC_Entry<"getdeviceptr", "Finds a variable on the device, for an op that ends its stay",
    OpenACC_Untouched, OpenACC_Untouched, OpenACC_Looks> {
  let hasVerifier = 0;
}
def OpenACC_UpdateDeviceOp : OpenACC_Entry<"update_device", "Overwrites the device's copy of a variable with the host's",
    OpenACC_Read, OpenACC_Written>;
def OpenACC_DeclareDeviceResidentOp : OpenACC_Entry<"declare_device_resident", "Keeps a variable on the device alone",
    OpenACC_Read, OpenACC_Untouched, OpenACC_Registers>;
def OpenACC_DeclareLinkOp : OpenACC_Entry<"declare_link", "Gives the device a link to a global, to be filled when mapped",
    OpenACC_Read, OpenACC_Untouched, OpenACC_Registers>;
def OpenACC_CacheOp : OpenACC_Entry<"cache", "Asks that a variable be kept in the fastest memory during a loop",
    OpenACC_Untouched, OpenACC_Untouched>;
def OpenACC_FirstprivateMapInitialOp : OpenACC_Entry<"firstprivate_map",
    "Brings the value that private copies start from to the device", OpenACC_Read, OpenACC_Written, [], "firstprivate">;

class OpenACC_ByRecipe<string mnemonic, string doc, OpVariable host>
    : OpenACC_Entry<mnemonic, doc, host, OpenACC_Written, [], mnemonic, [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let details = "`recipe(@name)` names the `acc." # mnemonic # ".recipe` that says how.";
  // The recipe that the example names.
  string declaration = ?;
  let example = declaration # [{  func.func @f(%x: memref<f32>) {
      %own = acc.}] # mnemonic # [{ varPtr(%x : memref<f32>) recipe(@how) -> memref<f32>
      return
    }
  }];
}

defvar OpenACC_PrivateExample = [{
    acc.private.recipe @how : memref<f32> init {
    ^bb0(%original: memref<f32>):
      %own = memref.alloca() : memref<f32>
      acc.yield %own : memref<f32>
    }
  }];
defvar OpenACC_FirstprivateExample = [{
    acc.firstprivate.recipe @how : memref<f32> init {
    ^bb0(%original: memref<f32>):
      %own = memref.alloca() : memref<f32>
      acc.yield %own : memref<f32>
    } copy {
    ^bb0(%original: memref<f32>, %own: memref<f32>):
      memref.copy %original, %own : memref<f32> to memref<f32>
      acc.terminator
    }
  }];
defvar OpenACC_ReductionExample = [{
    acc.reduction.recipe @how : f32 reduction_operator <add> init {
    ^bb0(%original: f32):
      %zero = arith.constant 0.0 : f32
      acc.yield %zero : f32
    } combiner {
    ^bb0(%left: f32, %right: f32):
      %sum = arith.addf %left, %right : f32
      acc.yield %sum : f32
    }
  }];

def OpenACC_PrivateOp : OpenACC_ByRecipe<"private", "Gives each gang or round its own variable", OpenACC_Untouched> {
  let declaration = OpenACC_PrivateExample;
}
def OpenACC_FirstprivateOp : OpenACC_ByRecipe<"firstprivate", "Gives each gang its own copy of a variable", OpenACC_Read> {
  let declaration = OpenACC_FirstprivateExample;
}
def OpenACC_ReductionOp : OpenACC_ByRecipe<"reduction", "Gives each gang or round a variable that is combined at the end",
    OpenACC_Read> {
  let declaration = OpenACC_ReductionExample;
}

//--- After a construct.

// `target` is what an op that copies back has more than one that does not.
class OpenACC_Exit<string mnemonic, string doc, dag target = (ins), string targetSyntax = "", string targetUse = "">
    : OpenACC_Op<mnemonic, doc, [AttrSizedOperandSegments, OpenACC_OnDevice<OpenACC_Counts>],
                 [OpenACC_Bounds, OpenACC_Async]> {
  let example = [{
    // Given %x: memref<8xf32>
    %there = acc.getdeviceptr varPtr(%x : memref<8xf32>) -> memref<8xf32>
    acc.}] # mnemonic # " accPtr(%there : memref<8xf32>)" # targetUse # "\n  ";
  let arguments = !con((ins OpenACC_Read:$accVar), target, clauseArguments, OpenACC_Origin<mnemonic>.attributes);
  let assemblyFormat = !strconcat("custom<DeviceVariable>($accVar, type($accVar)) (`bounds` `(` $bounds^ `)`)? (",
                                  OpenACC_Async.syntax, "^)? ", targetSyntax, " attr-dict");
  let hasVerifier = 1;
}

class OpenACC_CopiesBack<string mnemonic, string doc>
    : OpenACC_Exit<mnemonic, doc, (ins OpenACC_Written:$var, TypeAttr:$varType),
                   "`to` custom<Variable>($var, type($var), $varType)", " to varPtr(%x : memref<8xf32>)">;

def OpenACC_CopyoutOp : OpenACC_CopiesBack<"copyout", "Copies a variable back to the host when its last user lets go">;
def OpenACC_UpdateHostOp : OpenACC_CopiesBack<"update_host", "Overwrites the host's copy of a variable with the device's">;
def OpenACC_DeleteOp : OpenACC_Exit<"delete", "Lets go of a variable on the device, and copies nothing back">;
def OpenACC_DetachOp : OpenACC_Exit<"detach", "Undoes an `acc.attach`">;

#endif // MLIRS_OPENACC_OPS_DATACLAUSES_TD
