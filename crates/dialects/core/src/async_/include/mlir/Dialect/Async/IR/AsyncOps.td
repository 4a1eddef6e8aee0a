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
  let description = [{
    Goes on at once, while the region may run on another thread after the tokens in brackets and the values in
    parentheses are ready. The region sees those values' contents. The results are a token for the task's end, and an
    async value for each thing that it yields.

    ```mlir
    // Given %token: !async.token, %future: !async.value<f32>
    %done, %squared = async.execute [%token] (%future as %value: !async.value<f32>) -> !async.value<f32> {
      %product = arith.mulf %value, %value : f32
      async.yield %product : f32
    }
    ```
  }];
  let arguments = (ins Variadic<Async_TokenType>:$dependencies, Variadic<Async_AnyValueOrTokenType>:$bodyOperands);
  let results = (outs Async_TokenType:$token, Variadic<Async_ValueType>:$bodyResults);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

def Async_YieldOp : Async_SimpleOp<"yield", "Ends a task with the contents of its values",
    (ins Variadic<AnyType>:$operands), (outs), "($operands^ `:` type($operands))? attr-dict",
    [HasParent<"ExecuteOp">, Pure, Terminator, ReturnLike]> {
  let description = [{
    Ends the region of `async.execute`. Each operand becomes the contents of one of its async values; the token needs
    none.

    ```mlir
    // Given %x: f32
    %done, %later = async.execute -> !async.value<f32> {
      async.yield %x : f32
    }
    ```
  }];
}

def Async_AwaitOp : Async_SimpleOp<"await", "Waits for a token, or for a value and gives its contents",
    (ins Async_AnyValueOrTokenType:$operand), (outs Optional<AnyType>:$result),
    "$operand `:` custom<AwaitResultType>(type($operand), type($result)) attr-dict"> {
  let description = [{
    Goes on only once the operand is ready. Inside a task this suspends the task; elsewhere it blocks the thread.

    ```mlir
    // Given %token: !async.token, %future: !async.value<f32>
    async.await %token : !async.token
    %value = async.await %future : !async.value<f32>
    ```
  }];
  let hasVerifier = 1;
}

//--- Functions.

def Async_FuncOp : Async_Op<"func", "A function that runs as a task, and so returns a token or values",
    [FunctionOpInterface, IsolatedFromAbove, OpAsmOpInterface, DeclarationWhenEmpty]> {
  let description = [{
    Defines a function that may suspend at an `async.await`, handing its caller results that become ready later. It
    returns async values, which a token may precede.

    ```mlir
    async.func @unwrap(%future: !async.value<f32>) -> !async.value<f32> {
      %value = async.await %future : !async.value<f32>
      async.return %value : f32
    }
    ```
  }];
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
    [CallOpInterface, SymbolUserOpInterface]> {
  let description = [{
    Calls an `async.func`. Its results may not be ready yet when the call returns.

    ```mlir
    async.func private @fetch(i32) -> !async.value<f32>
    func.func @read(%key: i32) -> f32 {
      %future = async.call @fetch(%key) : (i32) -> !async.value<f32>
      %value = async.await %future : !async.value<f32>
      return %value : f32
    }
    ```
  }];
}

def Async_ReturnOp : Async_SimpleOp<"return", "Ends an async function with the contents of its values",
    (ins Variadic<AnyType>:$operands), (outs), "attr-dict ($operands^ `:` type($operands))?",
    [Pure, HasParent<"FuncOp">, ReturnLike, Terminator]> {
  let description = [{
    Makes the function's results ready. It takes the plain contents of each async value, and nothing for the token.

    ```mlir
    async.func @wrap(%x: f32) -> (!async.token, !async.value<f32>) {
      async.return %x : f32
    }
    ```
  }];
  let hasVerifier = 1;
}

//--- Groups.

// An allocation, so that two groups of one size are never merged.
def Async_CreateGroupOp : Async_SimpleOp<"create_group", "Makes an empty group that expects so many members",
    (ins Index:$size), (outs Res<Async_GroupType, "", [MemAlloc]>:$result), "$size `:` type($result) attr-dict"> {
  let description = [{
    Makes a group, so that many tasks can be awaited at once. It is ready when `size` members have been added and all
    are ready.

    ```mlir
    // Given %n: index
    %tasks = async.create_group %n : !async.group
    ```
  }];
  let hasCanonicalizer = 1;
}

def Async_AddToGroupOp : Async_SimpleOp<"add_to_group", "Puts a token or value in a group, giving its position",
    (ins Async_AnyValueOrTokenType:$operand, Async_GroupType:$group), (outs Index:$rank),
    "$operand `,` $group `:` type($operand) attr-dict"> {
  let description = [{
    Adds a member to a group. The result counts the members that were added before it.

    ```mlir
    // Given %token: !async.token, %group: !async.group
    %rank = async.add_to_group %token, %group : !async.token
    ```
  }];
}

def Async_AwaitAllOp : Async_SimpleOp<"await_all", "Waits for every member of a group",
    (ins Async_GroupType:$operand), (outs), "$operand attr-dict"> {
  let description = [{
    Goes on only once the group is full and all its members are ready.

    ```mlir
    // Given %group: !async.group
    async.await_all %group
    ```
  }];
}

//--- Coroutines.

def Async_CoroIdOp : Async_SimpleOp<"coro.id", "Identifies the enclosing function as a coroutine",
    (ins), (outs Async_CoroIdType:$id), "attr-dict"> {
  let description = [{
    Gives the identifier that `async.coro.begin` and `async.coro.free` take. It lowers to `llvm.intr.coro.id`.

    ```mlir
    %coroutine = async.coro.id
    ```
  }];
}

def Async_CoroBeginOp : Async_SimpleOp<"coro.begin", "Allocates a coroutine's frame",
    (ins Async_CoroIdType:$id), (outs Async_CoroHandleType:$handle), "$id attr-dict"> {
  let description = [{
    Sets up the memory that holds a coroutine's values while it is suspended, and gives the handle by which it is
    resumed.

    ```mlir
    // Given %id: !async.coro.id
    %frame = async.coro.begin %id
    ```
  }];
}

def Async_CoroFreeOp : Async_SimpleOp<"coro.free", "Frees a coroutine's frame",
    (ins Async_CoroIdType:$id, Async_CoroHandleType:$handle), (outs), "$id `,` $handle attr-dict"> {
  let description = [{
    Releases what `async.coro.begin` allocated. It belongs in the coroutine's cleanup block.

    ```mlir
    // Given %id: !async.coro.id, %handle: !async.coro.handle
    async.coro.free %id, %handle
    ```
  }];
}

def Async_CoroEndOp : Async_SimpleOp<"coro.end", "Marks where a coroutine hands control back",
    (ins Async_CoroHandleType:$handle), (outs), "$handle attr-dict"> {
  let description = [{
    Stands before the return by which a coroutine leaves, whether it has suspended or finished.

    ```mlir
    // Given %handle: !async.coro.handle
    async.coro.end %handle
    ```
  }];
}

def Async_CoroSaveOp : Async_SimpleOp<"coro.save", "Readies a coroutine to be resumed, even before it suspends",
    (ins Async_CoroHandleType:$handle), (outs Async_CoroStateType:$state), "$handle attr-dict"> {
  let description = [{
    Records the state for the next `async.coro.suspend`. From here on, another thread may resume the coroutine.

    ```mlir
    // Given %handle: !async.coro.handle
    %state = async.coro.save %handle
    ```
  }];
}

def Async_CoroSuspendOp : Async_SimpleOp<"coro.suspend", "Suspends; goes on now, on resuming or on destruction",
    (ins Async_CoroStateType:$state), (outs),
    "$state `,` $suspendDest `,` $resumeDest `,` $cleanupDest attr-dict", [Terminator]> {
  let description = [{
    Goes to the first block as the coroutine suspends. Later it goes to the second if the coroutine is resumed, or to
    the third if it is destroyed.

    ```mlir
    func.func @pause(%id: !async.coro.id, %handle: !async.coro.handle) {
      %state = async.coro.save %handle
      async.coro.suspend %state, ^leave, ^resume, ^cleanup
    ^resume:
      cf.br ^cleanup
    ^cleanup:
      async.coro.free %id, %handle
      cf.br ^leave
    ^leave:
      async.coro.end %handle
      return
    }
    ```
  }];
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
    (ins), (outs Async_AnyValueOrTokenType:$result), "attr-dict `:` type($result)"> {
  let description = [{
    Allocates a token or value in the runtime. Whoever awaits it waits for `async.runtime.set_available` or
    `async.runtime.set_error`.

    ```mlir
    %pending = async.runtime.create : !async.value<f32>
    ```
  }];
}

def Async_RuntimeCreateGroupOp : Async_SimpleOp<"runtime.create_group", "Makes a group that expects so many members",
    (ins Index:$size), (outs Async_GroupType:$result), "$size `:` type($result) attr-dict"> {
  let description = [{
    Allocates a group in the runtime. `async.create_group` lowers to it.

    ```mlir
    // Given %n: index
    %tasks = async.runtime.create_group %n : !async.group
    ```
  }];
}

def Async_RuntimeSetAvailableOp
    : Async_ObjectOp<"set_available", "Marks a token or value as ready", Async_AnyValueOrTokenType> {
  let description = [{
    Wakes all that wait for the operand. Store a value's contents first.

    ```mlir
    // Given %token: !async.token
    async.runtime.set_available %token : !async.token
    ```
  }];
}

def Async_RuntimeSetErrorOp
    : Async_ObjectOp<"set_error", "Marks a token or value as failed", Async_AnyValueOrTokenType> {
  let description = [{
    Wakes all that wait for the operand, and makes `async.runtime.is_error` true of it.

    ```mlir
    // Given %token: !async.token
    async.runtime.set_error %token : !async.token
    ```
  }];
}

def Async_RuntimeIsErrorOp : Async_ObjectOp<"is_error", "Whether a token, a value or a member of a group has failed",
    Async_AnyAsyncType, (ins), (outs I1:$is_error)> {
  let description = [{
    Tells failure from success, after the operand has been awaited.

    ```mlir
    // Given %token: !async.token
    %failed = async.runtime.is_error %token : !async.token
    ```
  }];
}

def Async_RuntimeAwaitOp : Async_ObjectOp<"await", "Blocks the thread until an object is ready", Async_AnyAsyncType> {
  let description = [{
    Returns once a token, value or group is ready or has failed. The thread does nothing else meanwhile.

    ```mlir
    // Given %token: !async.token
    async.runtime.await %token : !async.token
    ```
  }];
}

def Async_RuntimeResumeOp : Async_SimpleOp<"runtime.resume", "Resumes a coroutine on one of the runtime's threads",
    (ins Async_CoroHandleType:$handle), (outs), "$handle attr-dict"> {
  let description = [{
    Hands a suspended coroutine to the thread pool, and goes on without waiting for it.

    ```mlir
    // Given %handle: !async.coro.handle
    async.runtime.resume %handle
    ```
  }];
}

def Async_RuntimeAwaitAndResumeOp : Async_ObjectOp<"await_and_resume", "Resumes a coroutine once an object is ready",
    Async_AnyAsyncType, (ins Async_CoroHandleType:$handle), (outs), "`,` $handle"> {
  let description = [{
    Has the runtime resume the coroutine when a token, value or group is ready. It does not block.

    ```mlir
    // Given %token: !async.token, %handle: !async.coro.handle
    async.runtime.await_and_resume %token, %handle : !async.token
    ```
  }];
}

def Async_RuntimeStoreOp : Async_SimpleOp<"runtime.store", "Writes the contents of an async value",
    (ins AnyType:$value, Async_ValueType:$storage), (outs), "$value `,` $storage attr-dict `:` type($storage)",
    [Async_ContentsOfStorage<"value">]> {
  let description = [{
    Fills an async value's storage. It does not make the value ready.

    ```mlir
    // Given %x: f32, %future: !async.value<f32>
    async.runtime.store %x, %future : !async.value<f32>
    ```
  }];
}

def Async_RuntimeLoadOp : Async_SimpleOp<"runtime.load", "Reads the contents of an async value",
    (ins Async_ValueType:$storage), (outs AnyType:$result), "$storage attr-dict `:` type($storage)",
    [Async_ContentsOfStorage<"result">]> {
  let description = [{
    Reads an async value's storage without waiting, so the value must be ready.

    ```mlir
    // Given %future: !async.value<f32>
    %value = async.runtime.load %future : !async.value<f32>
    ```
  }];
}

def Async_RuntimeAddToGroupOp : Async_ObjectOp<"add_to_group", "Puts a token or value in a group, giving its position",
    Async_AnyValueOrTokenType, (ins Async_GroupType:$group), (outs Index:$rank), "`,` $group"> {
  let description = [{
    Adds a member to a group in the runtime. `async.add_to_group` lowers to it.

    ```mlir
    // Given %token: !async.token, %group: !async.group
    %rank = async.runtime.add_to_group %token, %group : !async.token
    ```
  }];
}

def Async_RuntimeAddRefOp
    : Async_ObjectOp<"add_ref", "Raises an object's reference count", Async_AnyAsyncType, Async_Count> {
  let description = [{
    Adds `count` references to a token, value or group, to keep it alive for more users.

    ```mlir
    // Given %token: !async.token
    async.runtime.add_ref %token {count = 1 : i64} : !async.token
    ```
  }];
}

def Async_RuntimeDropRefOp
    : Async_ObjectOp<"drop_ref", "Drops references; the last one frees the object", Async_AnyAsyncType, Async_Count> {
  let description = [{
    Gives up `count` references to a token, value or group. With none left, it must not be used again.

    ```mlir
    // Given %token: !async.token
    async.runtime.drop_ref %token {count = 1 : i64} : !async.token
    ```
  }];
}

def Async_RuntimeNumWorkerThreadsOp : Async_SimpleOp<"runtime.num_worker_threads", "How many threads the runtime has",
    (ins), (outs Index:$result), "attr-dict `:` type($result)"> {
  let description = [{
    Gives the size of the thread pool, by which a loop can choose how many tasks to make.

    ```mlir
    %threads = async.runtime.num_worker_threads : index
    ```
  }];
}

#endif // ASYNC_OPS
