// The ops of the ml_program dialect.

#ifndef MLPROGRAM_OPS
#define MLPROGRAM_OPS

include "mlir/Dialect/MLProgram/IR/MLProgramBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlirs/Traits.td"

defvar MLProgram_InOrder = [{

```mlir
ml_program.global private mutable @state(0 : i32) : i32
ml_program.global private @step(1 : i32) : i32
ml_program.func @advance() -> i32 {
  %old = ml_program.global_load @state : i32
  %step = ml_program.global_load_const @step : i32
  %new = arith.addi %old, %step : i32
  ml_program.global_store @state = %new : i32
  ml_program.return %old : i32
}
```
}];

defvar MLProgram_InGraph = [{

```mlir
ml_program.global private mutable @state : i32
ml_program.subgraph @swap(%new: i32) -> i32 {
  %start = ml_program.token
  %old, %read = ml_program.global_load_graph @state ordering(%start -> !ml_program.token) : i32
  %written = ml_program.global_store_graph @state = %new ordering(%read -> !ml_program.token) : i32
  ml_program.output %old : i32
}
```
}];

class MLProgram_Op<string mnemonic, string headline, string doc, list<Trait> traits>
    : Op<MLProgram_Dialect, mnemonic, traits> {
  let summary = headline;
  let description = doc;
}

class MLProgram_Function<string mnemonic, string headline, string doc, list<Trait> traits = []>
    : MLProgram_Op<mnemonic, headline, doc, [FunctionOpInterface, IsolatedFromAbove, DeclarationWhenEmpty] # traits> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs,
                       OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

class MLProgram_Terminator<string mnemonic, string headline, string example, string parent>
    : MLProgram_Op<mnemonic, headline, "Its operands have the types that the signature gives." # example,
                   [Pure, HasParent<parent>, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

def MLProgram_FuncOp
    : MLProgram_Function<"func", "A function whose ops run in order", !strconcat("It is written as a `func.func` is.", MLProgram_InOrder)>;
def MLProgram_ReturnOp : MLProgram_Terminator<"return", "Leaves a function", MLProgram_InOrder, "FuncOp">;

def MLProgram_SubgraphOp : MLProgram_Function<"subgraph", "A function whose ops form a graph",
    !strconcat("Only their operands say in which order they run.", MLProgram_InGraph),
    [RegionKindInterface, HasOnlyGraphRegion, SingleBlock]>;
def MLProgram_OutputOp : MLProgram_Terminator<"output", "The results of a subgraph", MLProgram_InGraph, "SubgraphOp">;

def MLProgram_TokenOp : MLProgram_Op<"token", "A token that waits for nothing", !strconcat("It starts a chain.", MLProgram_InGraph), [Pure]> {
  let results = (outs MLProgram_TokenType:$token);
  let assemblyFormat = "attr-dict";
}

def MLProgram_GlobalOp : MLProgram_Op<"global", "A weight, or state that lasts from call to call",
    !strconcat("One that is not `mutable` needs a value.", MLProgram_InOrder), [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$type, UnitAttr:$is_mutable, OptionalAttr<AnyAttr>:$value,
                       OptionalAttr<StrAttr>:$sym_visibility);
  let assemblyFormat = [{
    custom<GlobalVisibility>($sym_visibility) (`mutable` $is_mutable^)? $sym_name ``
    custom<TypedInitialValue>($type, $value) attr-dict
  }];
  let hasVerifier = 1;
}

class MLProgram_Access<string mnemonic, string headline, string doc, list<Trait> traits = []>
    : MLProgram_Op<mnemonic, headline, doc, traits # [DeclareOpInterfaceMethods<SymbolUserOpInterface>]>;

class MLProgram_Load<string mnemonic, string headline, string doc, Trait effect>
    : MLProgram_Access<mnemonic, headline, !strconcat(doc, MLProgram_InOrder),
                       [effect, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins SymbolRefAttr:$global);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$global `:` type($result) attr-dict";
}

def MLProgram_GlobalLoadOp
    : MLProgram_Load<"global_load", "Reads a global", "It gives what was stored last.", MemoryEffects<[MemRead]>>;
def MLProgram_GlobalLoadConstOp
    : MLProgram_Load<"global_load_const", "Reads a global that never changes", "So it has no effect.", Pure>;

def MLProgram_GlobalStoreOp : MLProgram_Access<"global_store", "Sets a global", !strconcat("It must be mutable.", MLProgram_InOrder),
    [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins SymbolRefAttr:$global, AnyType:$value);
  let assemblyFormat = "$global `=` $value `:` type($value) attr-dict";
}

def MLProgram_GlobalLoadGraphOp : MLProgram_Access<"global_load_graph", "Reads a global in a graph",
    !strconcat("It runs after the ops whose tokens it takes.", MLProgram_InGraph), [MemoryEffects<[MemRead]>]> {
  let arguments = (ins SymbolRefAttr:$global, Variadic<MLProgram_TokenType>:$consumeTokens);
  let results = (outs AnyType:$result, MLProgram_TokenType:$produceToken);
  let assemblyFormat = "$global `` custom<TokenOrdering>($consumeTokens, type($produceToken)) `:` type($result) attr-dict";
}

def MLProgram_GlobalStoreGraphOp : MLProgram_Access<"global_store_graph", "Sets a global in a graph",
    !strconcat("It runs after the ops whose tokens it takes.", MLProgram_InGraph), [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins SymbolRefAttr:$global, AnyType:$value, Variadic<MLProgram_TokenType>:$consumeTokens);
  let results = (outs MLProgram_TokenType:$produceToken);
  let assemblyFormat = [{
    $global `=` $value `` custom<TokenOrdering>($consumeTokens, type($produceToken)) `:` type($value) attr-dict
  }];
}

#endif // MLPROGRAM_OPS
