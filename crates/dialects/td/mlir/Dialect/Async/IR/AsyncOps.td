// The ops of the async dialect.

#ifndef ASYNC_OPS
#define ASYNC_OPS

include "mlir/Dialect/Async/IR/AsyncTypes.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlirs/Traits.td"

class Async_Op<string mnemonic, string doc, list<Trait> traits = []> : Op<AsyncDialect, mnemonic, traits> {
  let summary = doc;
}

// An op that its parts and its format describe fully.
class Async_SimpleOp<string mnemonic, string doc, dag args, dag rets, string format, list<Trait> traits = []>
    : Async_Op<mnemonic, doc, traits> {
  let arguments = args;
  let results = rets;
  let assemblyFormat = format;
}

//--- Tasks.

def Async_ExecuteOp : Async_Op<"execute", "Starts its region as a task, once its dependencies and operands are ready",
    [SingleBlockImplicitTerminator<"YieldOp">, RegionBranchOpInterface, AttrSizedOperandSegments,
     AutomaticAllocationScope, RecursiveMemoryEffects]> {
  let arguments = (ins Variadic<Async_TokenType>:$dependencies, Variadic<Async_AnyValueOrTokenType>:$bodyOperands);
  let results = (outs Async_TokenType:$token, Variadic<Async_ValueType>:$bodyResults);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

def Async_YieldOp : Async_SimpleOp<"yield", "Ends a task with the contents of its values",
    (ins Variadic<AnyType>:$operands), (outs), "($operands^ `:` type($operands))? attr-dict",
    [HasParent<"ExecuteOp">, Pure, Terminator, ReturnLike]>;

def Async_AwaitOp : Async_SimpleOp<"await", "Waits for a token, or for a value and gives its contents",
    (ins Async_AnyValueOrTokenType:$operand), (outs Optional<AnyType>:$result),
    "$operand `:` custom<AwaitResultType>(type($operand), type($result)) attr-dict"> {
  let hasVerifier = 1;
}

//--- Functions.

def Async_FuncOp : Async_Op<"func", "A function that runs as a task, and so returns a token or values",
    [FunctionOpInterface, IsolatedFromAbove, OpAsmOpInterface, DeclarationWhenEmpty]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  string defaultDialect = "async";
}

def Async_CallOp : Async_SimpleOp<"call", "Starts an async function",
    (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands, OptionalAttr<DictArrayAttr>:$arg_attrs,
         OptionalAttr<DictArrayAttr>:$res_attrs),
    (outs Variadic<Async_AnyValueOrTokenType>),
    "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)",
    [CallOpInterface, SymbolUserOpInterface]>;

def Async_ReturnOp : Async_SimpleOp<"return", "Ends an async function with the contents of its values",
    (ins Variadic<AnyType>:$operands), (outs), "attr-dict ($operands^ `:` type($operands))?",
    [Pure, HasParent<"FuncOp">, ReturnLike, Terminator]> {
  let hasVerifier = 1;
}

//--- Groups.

// An allocation, so that two groups of one size are never merged.
def Async_CreateGroupOp : Async_SimpleOp<"create_group", "Makes an empty group that expects so many members",
    (ins Index:$size), (outs Res<Async_GroupType, "", [MemAlloc]>:$result), "$size `:` type($result) attr-dict"> {
  let hasCanonicalizer = 1;
}
def Async_AddToGroupOp : Async_SimpleOp<"add_to_group", "Puts a token or value in a group, giving its position",
    (ins Async_AnyValueOrTokenType:$operand, Async_GroupType:$group), (outs Index:$rank),
    "$operand `,` $group `:` type($operand) attr-dict">;
def Async_AwaitAllOp : Async_SimpleOp<"await_all", "Waits for every member of a group",
    (ins Async_GroupType:$operand), (outs), "$operand attr-dict">;

//--- Coroutines.

def Async_CoroIdOp : Async_SimpleOp<"coro.id", "Identifies the enclosing function as a coroutine",
    (ins), (outs Async_CoroIdType:$id), "attr-dict">;
def Async_CoroBeginOp : Async_SimpleOp<"coro.begin", "Allocates a coroutine's frame",
    (ins Async_CoroIdType:$id), (outs Async_CoroHandleType:$handle), "$id attr-dict">;
def Async_CoroFreeOp : Async_SimpleOp<"coro.free", "Frees a coroutine's frame",
    (ins Async_CoroIdType:$id, Async_CoroHandleType:$handle), (outs), "$id `,` $handle attr-dict">;
def Async_CoroEndOp : Async_SimpleOp<"coro.end", "Marks where a coroutine hands control back",
    (ins Async_CoroHandleType:$handle), (outs), "$handle attr-dict">;
def Async_CoroSaveOp : Async_SimpleOp<"coro.save", "Readies a coroutine to be resumed, even before it suspends",
    (ins Async_CoroHandleType:$handle), (outs Async_CoroStateType:$state), "$handle attr-dict">;
def Async_CoroSuspendOp : Async_SimpleOp<"coro.suspend", "Suspends; goes on now, on resuming or on destruction",
    (ins Async_CoroStateType:$state), (outs),
    "$state `,` $suspendDest `,` $resumeDest `,` $cleanupDest attr-dict", [Terminator]> {
  let successors = (successor AnySuccessor:$suspendDest, AnySuccessor:$resumeDest, AnySuccessor:$cleanupDest);
}

//--- Calls into the runtime.

// Acts on the object `operand`.
class Async_ObjectOp<string mnemonic, string doc, Type object, dag others = (ins), dag rets = (outs),
                     string othersFormat = "">
    : Async_SimpleOp<"runtime." # mnemonic, doc, !con((ins object:$operand), others), rets,
                     "$operand " # othersFormat # " attr-dict `:` type($operand)">;

class Async_ContentsOfStorage<string part>
    : TypesMatchWith<"type of 'value' matches element type of 'storage'", "storage", part,
                     "::llvm::cast<ValueType>($_self).getValueType()">;

defvar Async_Count = (ins ConfinedAttr<I64Attr, [IntPositive]>:$count);

def Async_RuntimeCreateOp : Async_SimpleOp<"runtime.create", "Makes a token or value that is not ready",
    (ins), (outs Async_AnyValueOrTokenType:$result), "attr-dict `:` type($result)">;
def Async_RuntimeCreateGroupOp : Async_SimpleOp<"runtime.create_group", "Makes a group that expects so many members",
    (ins Index:$size), (outs Async_GroupType:$result), "$size `:` type($result) attr-dict">;
def Async_RuntimeSetAvailableOp
    : Async_ObjectOp<"set_available", "Marks a token or value as ready", Async_AnyValueOrTokenType>;
def Async_RuntimeSetErrorOp
    : Async_ObjectOp<"set_error", "Marks a token or value as failed", Async_AnyValueOrTokenType>;
def Async_RuntimeIsErrorOp : Async_ObjectOp<"is_error", "Whether a token, a value or a member of a group has failed",
    Async_AnyAsyncType, (ins), (outs I1:$is_error)>;
def Async_RuntimeAwaitOp : Async_ObjectOp<"await", "Blocks the thread until an object is ready", Async_AnyAsyncType>;
def Async_RuntimeResumeOp : Async_SimpleOp<"runtime.resume", "Resumes a coroutine on one of the runtime's threads",
    (ins Async_CoroHandleType:$handle), (outs), "$handle attr-dict">;
def Async_RuntimeAwaitAndResumeOp : Async_ObjectOp<"await_and_resume", "Resumes a coroutine once an object is ready",
    Async_AnyAsyncType, (ins Async_CoroHandleType:$handle), (outs), "`,` $handle">;
def Async_RuntimeStoreOp : Async_SimpleOp<"runtime.store", "Writes the contents of an async value",
    (ins AnyType:$value, Async_ValueType:$storage), (outs), "$value `,` $storage attr-dict `:` type($storage)",
    [Async_ContentsOfStorage<"value">]>;
def Async_RuntimeLoadOp : Async_SimpleOp<"runtime.load", "Reads the contents of an async value",
    (ins Async_ValueType:$storage), (outs AnyType:$result), "$storage attr-dict `:` type($storage)",
    [Async_ContentsOfStorage<"result">]>;
def Async_RuntimeAddToGroupOp : Async_ObjectOp<"add_to_group", "Puts a token or value in a group, giving its position",
    Async_AnyValueOrTokenType, (ins Async_GroupType:$group), (outs Index:$rank), "`,` $group">;
def Async_RuntimeAddRefOp
    : Async_ObjectOp<"add_ref", "Raises an object's reference count", Async_AnyAsyncType, Async_Count>;
def Async_RuntimeDropRefOp
    : Async_ObjectOp<"drop_ref", "Drops references; the last one frees the object", Async_AnyAsyncType, Async_Count>;
def Async_RuntimeNumWorkerThreadsOp : Async_SimpleOp<"runtime.num_worker_threads", "How many threads the runtime has",
    (ins), (outs Index:$result), "attr-dict `:` type($result)">;

#endif // ASYNC_OPS
