// Memory. Part of `LLVMIntrinsicOps.td`.

class LLVM_Fill<string name, dag source, dag length> : LLVM_VoidIntrinsic<name,
    !con((ins Arg<LLVM_Ptr, "", [MemWrite]>:$dst), source, length, (ins I1Attr:$isVolatile), LLVM_accessArgs,
         LLVM_parameterArgs), "", LLVM_accessTraits # [ArgAndResultAttrsOpInterface]<Trait>>;
defvar LLVM_source = (ins Arg<LLVM_Ptr, "", [MemRead]>:$src);
def LLVM_MemcpyOp : LLVM_Fill<"memcpy", LLVM_source, (ins LLVM_Int:$len)> {
  let description = [{
    Copies `len` bytes to the first address from the second. The two ranges must be the same or not overlap.

    ```mlir
    // Given %p: !llvm.ptr, %q: !llvm.ptr, %long: i64
    "llvm.intr.memcpy"(%p, %q, %long) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    ```
  }];
}

def LLVM_MemmoveOp : LLVM_Fill<"memmove", LLVM_source, (ins LLVM_Int:$len)> {
  let description = [{
    Copies `len` bytes to the first address from the second. The two ranges may overlap.

    ```mlir
    // Given %p: !llvm.ptr, %q: !llvm.ptr, %long: i64
    "llvm.intr.memmove"(%p, %q, %long) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    ```
  }];
}

def LLVM_MemsetOp : LLVM_Fill<"memset", (ins I8:$val), (ins LLVM_Int:$len)> {
  let description = [{
    Sets `len` bytes at an address to one value.

    ```mlir
    // Given %p: !llvm.ptr, %byte: i8, %long: i64
    "llvm.intr.memset"(%p, %byte, %long) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
    ```
  }];
}

def LLVM_MemcpyInlineOp : LLVM_Fill<"memcpy.inline", LLVM_source, (ins APIntAttr:$len)> {
  let description = [{
    Copies a constant number of bytes as `llvm.intr.memcpy` does, but never by calling a library.

    ```mlir
    // Given %p: !llvm.ptr, %q: !llvm.ptr
    "llvm.intr.memcpy.inline"(%p, %q) <{isVolatile = false, len = 16 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
    ```
  }];
}

def LLVM_MemsetInlineOp : LLVM_Fill<"memset.inline", (ins I8:$val), (ins APIntAttr:$len)> {
  let description = [{
    Sets a constant number of bytes as `llvm.intr.memset` does, but never by calling a library.

    ```mlir
    // Given %p: !llvm.ptr, %byte: i8
    "llvm.intr.memset.inline"(%p, %byte) <{isVolatile = false, len = 16 : i64}> : (!llvm.ptr, i8) -> ()
    ```
  }];
}

def LLVM_PrefetchOp : LLVM_VoidIntrinsic<"prefetch", (ins LLVM_Ptr:$addr, I32Attr:$rw, I32Attr:$hint, I32Attr:$cache)> {
  let description = [{
    Hints that an address will soon be read (`rw` 0) or written (1). `hint` runs from 0, used once, to 3, keep it close.
    `cache` is 1 for data and 0 for instructions.

    ```mlir
    // Given %p: !llvm.ptr
    "llvm.intr.prefetch"(%p) <{rw = 0 : i32, hint = 3 : i32, cache = 1 : i32}> : (!llvm.ptr) -> ()
    ```
  }];
}

def LLVM_PtrMaskOp : LLVM_Intrinsic<"ptrmask", [Pure, AllTypesMatch<["ptr", "res"]>],
    (ins LLVM_Pointers:$ptr, LLVM_ScalarOrVectorOf<AnyInteger>:$mask), (outs LLVM_Pointers:$res),
    !strconcat("$ptr `,` $mask", LLVM_signature)> {
  let description = [{
    Clears the bits of an address that are clear in the mask. Unlike a trip through an integer, the result still points
    into the same object.

    ```mlir
    // Given %p: !llvm.ptr, %long: i64
    %aligned = llvm.intr.ptrmask %p, %long : (!llvm.ptr, i64) -> !llvm.ptr
    ```
  }];
}

def LLVM_ThreadlocalAddressOp : LLVM_Intrinsic<"threadlocal.address", [Pure], (ins LLVM_Ptr:$global)> {
  let description = [{
    The address of the running thread's copy of a `thread_local` global.

    ```mlir
    llvm.mlir.global thread_local @depth(0 : i32) : i32
    %global = llvm.mlir.addressof @depth : !llvm.ptr
    %mine = "llvm.intr.threadlocal.address"(%global) : (!llvm.ptr) -> !llvm.ptr
    ```
  }];
}

def LLVM_NoAliasScopeDeclOp
    : LLVM_VoidIntrinsic<"experimental.noalias.scope.decl", (ins LLVM_AliasScopeAttr:$scope), "$scope attr-dict"> {
  let description = [{
    Marks where an alias scope begins, so that a pass that duplicates this code knows to duplicate the scope.

    ```mlir
    #domain = #llvm.alias_scope_domain<id = distinct[0]<>>
    #scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
    llvm.intr.experimental.noalias.scope.decl #scope
    ```
  }];
}

def LLVM_LifetimeStartOp
    : LLVM_VoidIntrinsic<"lifetime.start", (ins LLVM_Ptr:$ptr), !strconcat("$ptr", LLVM_ptrType)> {
  let description = [{
    Marks where the memory of an `llvm.alloca` comes into use, uninitialised. Slots that are never live together can
    share stack space.

    ```mlir
    // Given %count: i32
    %slot = llvm.alloca %count x f32 : (i32) -> !llvm.ptr
    llvm.intr.lifetime.start %slot : !llvm.ptr
    llvm.intr.lifetime.end %slot : !llvm.ptr
    ```
  }];
}

def LLVM_LifetimeEndOp : LLVM_VoidIntrinsic<"lifetime.end", (ins LLVM_Ptr:$ptr), !strconcat("$ptr", LLVM_ptrType)> {
  let description = [{
    Marks where the memory of an `llvm.alloca` goes out of use. Its contents are lost.

    ```mlir
    // Given %count: i32
    %slot = llvm.alloca %count x f32 : (i32) -> !llvm.ptr
    llvm.intr.lifetime.start %slot : !llvm.ptr
    llvm.intr.lifetime.end %slot : !llvm.ptr
    ```
  }];
}

def LLVM_InvariantStartOp : LLVM_Intrinsic<"invariant.start", [], (ins I64Attr:$size, LLVM_Ptr:$ptr),
    (outs LLVM_DefaultPointer:$res), !strconcat("$size `,` $ptr", LLVM_ptrType)> {
  let description = [{
    Promises that `size` bytes at an address do not change until the `llvm.intr.invariant.end` that takes the result.

    ```mlir
    // Given %p: !llvm.ptr
    %promise = llvm.intr.invariant.start 16, %p : !llvm.ptr
    llvm.intr.invariant.end %promise, 16, %p : !llvm.ptr
    ```
  }];
}

def LLVM_InvariantEndOp : LLVM_VoidIntrinsic<"invariant.end",
    (ins LLVM_DefaultPointer:$start, I64Attr:$size, LLVM_Ptr:$ptr),
    !strconcat("$start `,` $size `,` $ptr", LLVM_ptrType)> {
  let description = [{
    Ends the promise of an `llvm.intr.invariant.start`, so that the memory may change again.

    ```mlir
    // Given %p: !llvm.ptr
    %promise = llvm.intr.invariant.start 16, %p : !llvm.ptr
    llvm.intr.invariant.end %promise, 16, %p : !llvm.ptr
    ```
  }];
}

def LLVM_LaunderInvariantGroupOp : LLVM_Intrinsic<"launder.invariant.group", [SameOperandsAndResultType],
    (ins LLVM_Ptr:$ptr), LLVM_ptrResult, !strconcat("$ptr", LLVM_ptrType)> {
  let description = [{
    The same address as a new pointer, about which earlier `invariant_group` accesses say nothing.

    ```mlir
    // Given %p: !llvm.ptr
    %fresh = llvm.intr.launder.invariant.group %p : !llvm.ptr
    ```
  }];
}

def LLVM_StripInvariantGroupOp : LLVM_Intrinsic<"strip.invariant.group", [SameOperandsAndResultType],
    (ins LLVM_Ptr:$ptr), LLVM_ptrResult, !strconcat("$ptr", LLVM_ptrType)> {
  let description = [{
    The same address with no tie to any `invariant_group`, as is needed to compare pointers.

    ```mlir
    // Given %p: !llvm.ptr
    %fresh = llvm.intr.strip.invariant.group %p : !llvm.ptr
    ```
  }];
}

def LLVM_StackSaveOp : LLVM_Intrinsic<"stacksave", [], (ins), LLVM_anyResult, "attr-dict `:` qualified(type($res))"> {
  let description = [{
    Records the top of the stack, for `llvm.intr.stackrestore`.

    ```mlir
    %top = llvm.intr.stacksave : !llvm.ptr
    ```
  }];
}

def LLVM_StackRestoreOp : LLVM_VoidIntrinsic<"stackrestore", (ins LLVM_Ptr:$ptr), !strconcat("$ptr", LLVM_ptrType)> {
  let description = [{
    Frees all that `llvm.alloca` has reserved since the `llvm.intr.stacksave` that gave the operand.

    ```mlir
    %top = llvm.intr.stacksave : !llvm.ptr
    llvm.intr.stackrestore %top : !llvm.ptr
    ```
  }];
}

def LLVM_VaStartOp : LLVM_VoidIntrinsic<"vastart", (ins LLVM_Ptr:$arg_list),
    "$arg_list attr-dict `:` qualified(type($arg_list))"> {
  let description = [{
    Sets up the `va_list` at an address to read the enclosing function's variadic arguments.

    ```mlir
    llvm.func @first(%list: !llvm.ptr, ...) -> i32 {
      llvm.intr.vastart %list : !llvm.ptr
      %first = llvm.va_arg %list : (!llvm.ptr) -> i32
      llvm.intr.vaend %list : !llvm.ptr
      llvm.return %first : i32
    }
    ```
  }];
}

def LLVM_VaEndOp : LLVM_VoidIntrinsic<"vaend", (ins LLVM_Ptr:$arg_list),
    "$arg_list attr-dict `:` qualified(type($arg_list))"> {
  let description = [{
    Finishes with a `va_list` that `llvm.intr.vastart` or `llvm.intr.vacopy` set up.

    ```mlir
    // Given %p: !llvm.ptr
    llvm.intr.vaend %p : !llvm.ptr
    ```
  }];
}

def LLVM_VaCopyOp : LLVM_VoidIntrinsic<"vacopy", (ins LLVM_Ptr:$dest_list, LLVM_Ptr:$src_list),
    "$src_list `to` $dest_list attr-dict `:` type(operands)"> {
  let description = [{
    Sets up a second `va_list` at the position that the first has reached. Each needs its own `llvm.intr.vaend`.

    ```mlir
    // Given %p: !llvm.ptr, %q: !llvm.ptr
    llvm.intr.vacopy %p to %q : !llvm.ptr, !llvm.ptr
    ```
  }];
}
