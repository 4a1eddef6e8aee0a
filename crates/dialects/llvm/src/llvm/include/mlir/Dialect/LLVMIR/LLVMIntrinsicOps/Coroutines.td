// Coroutines. Part of `LLVMIntrinsicOps.td`.

class LLVM_Coro<string name, dag inputs, string types = LLVM_signature, dag outputs = LLVM_anyResult>
    : LLVM_Intrinsic<"coro." # name, [], inputs, outputs,
          !interleave(!foreach(i, !range(!size(inputs)), "$" # !getdagname(inputs, i)), " `,` ") # " " # types>;
def LLVM_CoroIdOp : LLVM_Coro<"id", (ins I32:$align, LLVM_Ptr:$promise, LLVM_Ptr:$coroaddr, LLVM_Ptr:$fnaddrs)> {
  let description = [{
    The token that identifies the enclosing coroutine. It takes the frame's alignment, the promise or null, and two
    pointers that start as null.

    ```mlir
    // Given %align: i32, %p: !llvm.ptr, %null: !llvm.ptr
    %coroutine = llvm.intr.coro.id %align, %p, %null, %null : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
    ```
  }];
}

def LLVM_CoroBeginOp : LLVM_Coro<"begin", (ins LLVM_TokenType:$token, LLVM_Ptr:$mem)> {
  let description = [{
    Lays the coroutine's frame out in the given memory, and gives its handle.

    ```mlir
    // Given %id: !llvm.token, %p: !llvm.ptr
    %frame = llvm.intr.coro.begin %id, %p : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    ```
  }];
}

def LLVM_CoroSizeOp : LLVM_Coro<"size", (ins), LLVM_typeOnly> {
  let description = [{
    How many bytes the enclosing coroutine's frame needs.

    ```mlir
    %bytes = llvm.intr.coro.size : i64
    ```
  }];
}

def LLVM_CoroAlignOp : LLVM_Coro<"align", (ins), LLVM_typeOnly> {
  let description = [{
    The alignment, in bytes, that the enclosing coroutine's frame needs.

    ```mlir
    %alignment = llvm.intr.coro.align : i64
    ```
  }];
}

def LLVM_CoroSaveOp : LLVM_Coro<"save", (ins LLVM_Ptr:$handle)> {
  let description = [{
    Readies the coroutine to be resumed, before the `llvm.intr.coro.suspend` that takes the result.

    ```mlir
    // Given %handle: !llvm.ptr
    %state = llvm.intr.coro.save %handle : (!llvm.ptr) -> !llvm.token
    ```
  }];
}

def LLVM_CoroSuspendOp : LLVM_Coro<"suspend", (ins LLVM_TokenType:$save, I1:$final), LLVM_typeOnly> {
  let description = [{
    Gives -1 as the coroutine suspends, 0 when it is resumed, and 1 when it is destroyed. After a `final` suspension it
    must not be resumed.

    ```mlir
    // Given %saved: !llvm.token, %cond: i1
    %why = llvm.intr.coro.suspend %saved, %cond : i8
    ```
  }];
}

def LLVM_CoroEndOp : LLVM_Coro<"end", (ins LLVM_Ptr:$handle, I1:$unwind, LLVM_TokenType:$retvals)> {
  let description = [{
    Marks where a coroutine returns to whoever called or resumed it. `unwind` says whether an exception is on its way
    out.

    ```mlir
    // Given %handle: !llvm.ptr, %cond: i1, %none: !llvm.token
    %resumed = llvm.intr.coro.end %handle, %cond, %none : (!llvm.ptr, i1, !llvm.token) -> i1
    ```
  }];
}

def LLVM_CoroFreeOp : LLVM_Coro<"free", (ins LLVM_TokenType:$id, LLVM_Ptr:$handle)> {
  let description = [{
    The memory of the frame, for the caller to free; or null if the frame was not allocated.

    ```mlir
    // Given %id: !llvm.token, %handle: !llvm.ptr
    %memory = llvm.intr.coro.free %id, %handle : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    ```
  }];
}

def LLVM_CoroResumeOp : LLVM_Coro<"resume", (ins LLVM_Ptr:$handle), "attr-dict `:` qualified(type($handle))", (outs)> {
  let description = [{
    Runs a suspended coroutine on this thread, until it suspends again or ends.

    ```mlir
    // Given %handle: !llvm.ptr
    llvm.intr.coro.resume %handle : !llvm.ptr
    ```
  }];
}

def LLVM_CoroPromiseOp
    : LLVM_Coro<"promise", (ins LLVM_Ptr:$handle, I32:$align, I1:$from), LLVM_signature, LLVM_ptrResult> {
  let description = [{
    The address of a coroutine's promise, given its handle; or the reverse, if `from` is true.

    ```mlir
    // Given %handle: !llvm.ptr, %align: i32, %cond: i1
    %promise = llvm.intr.coro.promise %handle, %align, %cond : (!llvm.ptr, i32, i1) -> !llvm.ptr
    ```
  }];
}
