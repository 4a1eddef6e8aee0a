// Hints, traps and debug info. Part of `LLVMIntrinsicOps.td`.

let hasVerifier = 1 in
def LLVM_AssumeOp : LLVM_VoidIntrinsic<"assume", !con((ins I1:$cond), LLVM_bundleArgs), [{
      $cond (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? `:` type($cond)
      attr-dict
    }]> {
  let description = [{
    Lets optimisations take the condition as true. If it is false, behaviour is undefined. Operand bundles may state
    more, such as an alignment.

    ```mlir
    // Given %cond: i1
    llvm.intr.assume %cond : i1
    ```
  }];
}

def LLVM_ExpectOp : LLVM_Intrinsic<"expect", [Pure, SameOperandsAndResultType], (ins LLVM_Int:$val, LLVM_Int:$expected),
    LLVM_anyResult, "$val `,` $expected attr-dict `:` type($val)"> {
  let description = [{
    Gives `val`, with a hint that it usually equals `expected`.

    ```mlir
    // Given %a: i32, %b: i32
    %hinted = llvm.intr.expect %a, %b : i32
    ```
  }];
}

def LLVM_ExpectWithProbabilityOp : LLVM_Intrinsic<"expect.with.probability",
    [Pure, AllTypesMatch<["val", "expected", "res"]>], (ins LLVM_Int:$val, LLVM_Int:$expected, F64Attr:$prob),
    LLVM_anyResult, "$val `,` $expected `,` $prob attr-dict `:` type($val)"> {
  let description = [{
    Gives `val`, with a hint that it equals `expected` with a probability from 0 to 1.

    ```mlir
    // Given %a: i32, %b: i32
    %hinted = llvm.intr.expect.with.probability %a, %b, 0.9 : i32
    ```
  }];
}

def LLVM_IsConstantOp : LLVM_Intrinsic<"is.constant", [Pure], (ins LLVM_Type:$val), (outs I1:$res)> {
  let description = [{
    Whether the compiler has found the operand to be a constant. The answer may depend on how much it optimises.

    ```mlir
    // Given %a: i32
    %known = "llvm.intr.is.constant"(%a) : (i32) -> i1
    ```
  }];
}

def LLVM_SSACopyOp : LLVM_Intrinsic<"ssa.copy", [Pure, SameOperandsAndResultType], (ins AnyType:$operand),
    LLVM_anyResult, "$operand attr-dict `:` type($operand)"> {
  let description = [{
    Gives its operand as a new value, to which an analysis can attach facts of its own.

    ```mlir
    // Given %a: i32
    %copy = llvm.intr.ssa.copy %a : i32
    ```
  }];
}

def LLVM_EhTypeidForOp
    : LLVM_Intrinsic<"eh.typeid.for", [], (ins LLVM_Ptr:$type_info), LLVM_anyResult,
    !strconcat("$type_info", LLVM_signature)> {
  let description = [{
    The number by which a landing pad of this function reports an exception with the given type info.

    ```mlir
    // Given %p: !llvm.ptr
    %selector = llvm.intr.eh.typeid.for %p : (!llvm.ptr) -> i32
    ```
  }];
}

defvar LLVM_note = (ins LLVM_Ptr:$annotation, LLVM_Ptr:$fileName, I32:$line);
defvar LLVM_notesMatch = AllTypesMatch<["annotation", "fileName", "attr"]>;
def LLVM_VarAnnotationOp : LLVM_VoidIntrinsic<"var.annotation",
    !con((ins LLVM_Ptr:$val), LLVM_note, (ins LLVM_Ptr:$attr)), "", [LLVM_notesMatch]> {
  let description = [{
    Attaches a string, a file name and a line to a local variable's address, for tools to read. It does nothing at run
    time.

    ```mlir
    // Given %p: !llvm.ptr, %text: !llvm.ptr, %file: !llvm.ptr, %line: i32, %args: !llvm.ptr
    "llvm.intr.var.annotation"(%p, %text, %file, %line, %args)
        : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
    ```
  }];
}

def LLVM_PtrAnnotationOp : LLVM_Intrinsic<"ptr.annotation", [AllTypesMatch<["res", "ptr"]>, LLVM_notesMatch],
    !con((ins LLVM_Ptr:$ptr), LLVM_note, (ins LLVM_Ptr:$attr)), LLVM_ptrResult> {
  let description = [{
    Gives its pointer back, with a string, a file name and a line attached for tools to read.

    ```mlir
    // Given %p: !llvm.ptr, %text: !llvm.ptr, %file: !llvm.ptr, %line: i32, %args: !llvm.ptr
    %noted = "llvm.intr.ptr.annotation"(%p, %text, %file, %line, %args)
        : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
    ```
  }];
}

def LLVM_AnnotationOp : LLVM_Intrinsic<"annotation",
    [AllTypesMatch<["res", "integer"]>, AllTypesMatch<["annotation", "fileName"]>],
    !con((ins LLVM_Int:$integer), LLVM_note), (outs LLVM_Int:$res)> {
  let description = [{
    Gives its integer back, with a string, a file name and a line attached for tools to read.

    ```mlir
    // Given %a: i32, %text: !llvm.ptr, %file: !llvm.ptr, %line: i32
    %noted = "llvm.intr.annotation"(%a, %text, %file, %line) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
    ```
  }];
}

def LLVM_TrapOp : LLVM_VoidIntrinsic<"trap", (ins), "attr-dict"> {
  let description = [{
    Stops the program abnormally. It does not return, but is no terminator.

    ```mlir
    llvm.intr.trap
    ```
  }];
}

def LLVM_DebugTrapOp : LLVM_VoidIntrinsic<"debugtrap", (ins), "attr-dict"> {
  let description = [{
    Stops at a breakpoint, from which a debugger can go on.

    ```mlir
    llvm.intr.debugtrap
    ```
  }];
}

def LLVM_UBSanTrapOp : LLVM_VoidIntrinsic<"ubsantrap", (ins I8Attr:$failureKind), "prop-dict attr-dict"> {
  let description = [{
    Stops the program, with `failureKind` encoded in the trap to tell which check failed.

    ```mlir
    llvm.intr.ubsantrap <{failureKind = 3 : i8}>
    ```
  }];
}

class LLVM_DescribeVariable<string name, Type type, string operand> : LLVM_VoidIntrinsic<"dbg." # name,
    !con(!dag(ins, [type], [operand]),
         (ins LLVM_DILocalVariableAttr:$varInfo, DefaultValuedAttr<LLVM_DIExpressionAttr, "{}">:$locationExpr)),
    "qualified($varInfo) (qualified($locationExpr)^)? `=` $" # operand # " `:` qualified(type($" # operand
    # ")) attr-dict">;
def LLVM_DbgDeclareOp : LLVM_DescribeVariable<"declare", LLVM_Ptr, "addr"> {
  let description = [{
    Tells a debugger that a source variable lives at an address for all its life.

    ```mlir
    #file = #llvm.di_file<"main.c" in "src">
    #scope = #llvm.di_subprogram<scope = #file, name = "step">
    #total = #llvm.di_local_variable<scope = #scope, name = "total">
    llvm.func @step(%address: !llvm.ptr) {
      llvm.intr.dbg.declare #total = %address : !llvm.ptr
      llvm.return
    }
    ```
  }];
}

def LLVM_DbgValueOp : LLVM_DescribeVariable<"value", LLVM_Type, "value"> {
  let description = [{
    Tells a debugger that a source variable has this value from here on.

    ```mlir
    #file = #llvm.di_file<"main.c" in "src">
    #scope = #llvm.di_subprogram<scope = #file, name = "step">
    #total = #llvm.di_local_variable<scope = #scope, name = "total">
    llvm.func @step(%value: i32) {
      llvm.intr.dbg.value #total = %value : i32
      llvm.return
    }
    ```
  }];
}

def LLVM_DbgLabelOp : LLVM_VoidIntrinsic<"dbg.label", (ins LLVM_DILabelAttr:$label), "$label attr-dict"> {
  let description = [{
    Tells a debugger that a source label stands here.

    ```mlir
    #file = #llvm.di_file<"main.c" in "src">
    #scope = #llvm.di_subprogram<scope = #file, name = "step">
    llvm.intr.dbg.label #llvm.di_label<scope = #scope, name = "retry">
    ```
  }];
}
