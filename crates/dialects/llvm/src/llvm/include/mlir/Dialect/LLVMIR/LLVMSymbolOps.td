// Functions, globals, and the ops that refer to them. Part of `LLVMOps.td`.

#ifndef LLVMIR_SYMBOL_OPS
#define LLVMIR_SYMBOL_OPS

defvar LLVM_Visibility = DefaultValuedAttr<Visibility, "::mlir::LLVM::Visibility::Default">;
defvar LLVM_AddressSpace = DefaultValuedAttr<ConfinedAttr<I32Attr, [IntNonNegative]>, "0">;
defvar LLVM_Text = OptionalAttr<StrAttr>;
defvar LLVM_Mark = OptionalAttr<UnitAttr>;
defvar LLVM_symbolUser = DeclareOpInterfaceMethods<SymbolUserOpInterface>;

// Properties of one kind.
class LLVM_Each<Attr kind, list<string> names> { dag args = !dag(ins, !listsplat(kind, !size(names)), names); }

//--- Definitions.

let hasCustomAssemblyFormat = 1, hasVerifier = 1, hasRegionVerifier = 1 in {
  def LLVM_LLVMFuncOp : LLVM_Def<"func", "A function, or the declaration of one",
      [AffineScope, AutomaticAllocationScope, IsolatedFromAbove, FunctionOpInterface,
       DeclareOpInterfaceMethods<CallableOpInterface>, LLVM_symbolUser], !con(
        (ins StrAttr:$sym_name, LLVM_Text:$sym_visibility, TypeAttrOf<LLVM_FunctionType>:$function_type,
             DefaultValuedAttr<Linkage, "linkage::Linkage::External">:$linkage, UnitAttr:$dso_local, LLVM_CConv:$CConv,
             OptionalAttr<SymbolRefAttr>:$comdat, LLVM_Mark:$convergent, OptionalAttr<FlatSymbolRefAttr>:$personality,
             LLVM_Text:$garbageCollector, OptionalAttr<ArrayAttr>:$passthrough),
        LLVM_parameterArgs,
        (ins OptionalAttr<I64Attr>:$function_entry_count, OptionalAttr<LLVM_MemoryEffectsAttr>:$memory_effects,
             LLVM_Visibility:$visibility_),
        LLVM_Each<LLVM_Mark, !foreach(mode,
        ["streaming", "locally_streaming", "streaming_compatible", "new_za", "in_za",
                                             "out_za", "inout_za", "preserves_za"], "arm_" # mode)>.args,
        (ins LLVM_Text:$section, OptionalAttr<UnnamedAddr>:$unnamed_addr, LLVM_Alignment:$alignment,
             OptionalAttr<LLVM_VScaleRangeAttr>:$vscale_range, OptionalAttr<FramePointerKindAttr>:$frame_pointer),
        LLVM_Each<LLVM_Text, ["target_cpu", "tune_cpu", "reciprocal_estimates", "prefer_vector_width"]>.args,
        (ins OptionalAttr<LLVM_TargetFeaturesAttr>:$target_features),
        LLVM_Each<OptionalAttr<BoolAttr>, ["no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math"]>.args,
        LLVM_Each<LLVM_Text, ["denormal_fp_math", "denormal_fp_math_f32", "fp_contract", "instrument_function_entry",
                              "instrument_function_exit"]>.args,
        LLVM_Each<LLVM_Mark, ["no_inline", "always_inline", "inline_hint", "no_unwind", "will_return",
                              "optimize_none"]>.args,
        (ins OptionalAttr<LLVM_VecTypeHintAttr>:$vec_type_hint, OptionalAttr<DenseI32ArrayAttr>:$work_group_size_hint,
             OptionalAttr<DenseI32ArrayAttr>:$reqd_work_group_size, OptionalAttr<I32Attr>:$intel_reqd_sub_group_size,
             OptionalAttr<UWTableKindAttr>:$uwtable_kind))> {
    let description = [{
      Defines a function of LLVM types, with at most one result; `...` makes it variadic. With no body it declares one,
      whose linkage must be `external` or `extern_weak`.

      ```mlir
      llvm.func @printf(!llvm.ptr, ...) -> i32
      llvm.func internal @twice(%a: i32) -> i32 {
        %sum = llvm.add %a, %a : i32
        llvm.return %sum : i32
      }
      ```
    }];
    let regions = (region AnyRegion:$body);
  }

  def LLVM_GlobalOp : LLVM_Def<"mlir.global", "A variable, whose first value is an attribute or what a region returns",
      [IsolatedFromAbove, SingleBlockImplicitTerminator<"ReturnOp">, Symbol, LLVM_symbolUser],
      (ins TypeAttr:$global_type, UnitAttr:$constant, StrAttr:$sym_name, Linkage:$linkage, UnitAttr:$dso_local,
           UnitAttr:$thread_local_, UnitAttr:$externally_initialized, OptionalAttr<AnyAttr>:$value,
           LLVM_Alignment:$alignment, LLVM_AddressSpace:$addr_space, OptionalAttr<UnnamedAddr>:$unnamed_addr,
           LLVM_Text:$section, OptionalAttr<SymbolRefAttr>:$comdat,
           OptionalAttr<DIGlobalVariableExpressionArrayAttr>:$dbg_exprs, LLVM_Visibility:$visibility_,
           OptionalAttr<ArrayAttr>:$target_specific_attrs)> {
    let description = [{
      Defines memory that lasts as long as the program; `llvm.mlir.addressof` gives its address. The region, if there is
      one, must have no side effects. With no first value, an external global is a declaration.

      ```mlir
      llvm.mlir.global internal constant @greeting("hello\00")
      llvm.mlir.global internal @cursor() : !llvm.ptr {
        %start = llvm.mlir.addressof @greeting : !llvm.ptr
        llvm.return %start : !llvm.ptr
      }
      ```
    }];
    let regions = (region AnyRegion:$initializer);
  }

  def LLVM_AliasOp : LLVM_Def<"mlir.alias", "A name for the address that a region returns",
      [IsolatedFromAbove, SingleBlockImplicitTerminator<"ReturnOp">, Symbol],
      (ins TypeAttr:$alias_type, StrAttr:$sym_name, Linkage:$linkage, UnitAttr:$dso_local, UnitAttr:$thread_local_,
           OptionalAttr<UnnamedAddr>:$unnamed_addr, LLVM_Visibility:$visibility_)> {
    let description = [{
      Defines a second symbol for a global or function, or for a constant address within one. It has no storage of its
      own.

      ```mlir
      llvm.mlir.global @count(0 : i32) : i32
      llvm.mlir.alias external @total : i32 {
        %address = llvm.mlir.addressof @count : !llvm.ptr
        llvm.return %address : !llvm.ptr
      }
      ```
    }];
    let regions = (region SizedRegion<1>:$initializer);
  }
}

let hasVerifier = 1 in
def LLVM_IFuncOp : LLVM_Def<"mlir.ifunc", "A function whose address a resolver picks at load time",
    [IsolatedFromAbove, Symbol, LLVM_symbolUser],
    (ins SymbolNameAttr:$sym_name, TypeAttr:$i_func_type, FlatSymbolRefAttr:$resolver, TypeAttr:$resolver_type,
         Linkage:$linkage, UnitAttr:$dso_local, LLVM_AddressSpace:$address_space,
         DefaultValuedAttr<UnnamedAddr, "::mlir::LLVM::UnnamedAddr::None">:$unnamed_addr, LLVM_Visibility:$visibility_),
    (outs), [{
      custom<LLVMLinkage>($linkage) ($visibility_^)? ($unnamed_addr^)? $sym_name `:` $i_func_type `,`
      $resolver_type $resolver attr-dict
    }]> {
  let description = [{
    Defines a symbol that the dynamic linker binds to whatever the resolver returns. The resolver must be a function
    with a body that returns a pointer.

    ```mlir
    llvm.func @portable(f32) -> f32
    llvm.func @choose() -> !llvm.ptr {
      %best = llvm.mlir.addressof @portable : !llvm.ptr
      llvm.return %best : !llvm.ptr
    }
    llvm.mlir.ifunc external @kernel : !llvm.func<f32 (f32)>, !llvm.ptr @choose
    ```
  }];
}

def LLVM_ComdatOp : LLVM_Def<"comdat", "A table of comdat selectors",
    [NoTerminator, NoRegionArguments, SymbolTable, Symbol], (ins SymbolNameAttr:$sym_name), (outs),
    "$sym_name $body attr-dict"> {
  let description = [{
    Holds only `llvm.comdat_selector` ops. A function or global joins one by a nested symbol reference.

    ```mlir
    llvm.comdat @groups {
      llvm.comdat_selector @shared any
    }
    llvm.func linkonce_odr @shared() comdat(@groups::@shared) {
      llvm.return
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$body);
  let hasRegionVerifier = 1;
}

def LLVM_ComdatSelectorOp
    : LLVM_Def<"comdat_selector", "A group of symbols of which the linker keeps one copy", [Symbol],
    (ins SymbolNameAttr:$sym_name, Comdat:$comdat), (outs), "$sym_name $comdat attr-dict"> {
  let description = [{
    Names a group, and says how the linker chooses among its copies: `any`, `exactmatch`, `largest`, `nodeduplicate` or
    `samesize`.

    ```mlir
    llvm.comdat @groups {
      llvm.comdat_selector @shared any
    }
    llvm.func linkonce_odr @shared() comdat(@groups::@shared) {
      llvm.return
    }
    ```
  }];
}

//--- Addresses.

class LLVM_Address<string mnemonic, string doc, Attr kind, string name>
    : LLVM_Def<mnemonic, doc, [Pure, ConstantLike, LLVM_symbolUser], LLVM_Each<kind, [name]>.args,
               (outs LLVM_AnyPointer:$res), "$" # name # " attr-dict `:` qualified(type($res))">;

def LLVM_AddressOfOp
    : LLVM_Address<"mlir.addressof", "The address of a global or function", FlatSymbolRefAttr, "global_name"> {
  let description = [{
    Gives a pointer to the named global, function, alias or ifunc. The pointer's address space must be the symbol's.

    ```mlir
    llvm.mlir.global @count(0 : i32) : i32
    %address = llvm.mlir.addressof @count : !llvm.ptr
    ```
  }];
}

def LLVM_DSOLocalEquivalentOp : LLVM_Address<"dso_local_equivalent",
    "The address of a function's stand-in within the linkage unit", FlatSymbolRefAttr, "function_name"> {
  let description = [{
    Gives a pointer that calls the named function and is resolved within this binary, perhaps to a stub. It need not
    equal the function's own address.

    ```mlir
    llvm.func @callback()
    %local = llvm.dso_local_equivalent @callback : !llvm.ptr
    ```
  }];
  let hasFolder = 1;
}

def LLVM_BlockAddressOp
    : LLVM_Address<"blockaddress", "The address of a tagged block", LLVM_BlockAddressAttr, "block_addr"> {
  let description = [{
    Gives the address of the block that holds the `llvm.blocktag` with this number in the named function, for
    `llvm.indirectbr`.

    ```mlir
    llvm.func @jump() {
      %target = llvm.blockaddress <function = @jump, tag = <id = 1>> : !llvm.ptr
      llvm.indirectbr %target : !llvm.ptr, [^there]
    ^there:
      llvm.blocktag <id = 1>
      llvm.return
    }
    ```
  }];
}

def LLVM_BlockTagOp : LLVM_Def<"blocktag", "Numbers its block, so that the address can be taken", [],
    (ins LLVM_BlockTagAttr:$tag), (outs), "$tag attr-dict"> {
  let description = [{
    Does nothing at run time. `llvm.blockaddress` finds the block by its number, which must be unique in the function.

    ```mlir
    llvm.func @jump() {
      %target = llvm.blockaddress <function = @jump, tag = <id = 1>> : !llvm.ptr
      llvm.indirectbr %target : !llvm.ptr, [^there]
    ^there:
      llvm.blocktag <id = 1>
      llvm.return
    }
    ```
  }];
}

//--- Facts about the module.

class LLVM_Structors<string name, string doc> : LLVM_Def<"mlir.global_" # name, doc, [LLVM_symbolUser],
    !con(LLVM_Each<FlatSymbolRefArrayAttr, [name]>.args, (ins I32ArrayAttr:$priorities, ArrayAttr:$data)), (outs),
    "`" # name # "` `=` $" # name # " `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict">;

let hasVerifier = 1 in {
  def LLVM_GlobalCtorsOp : LLVM_Structors<"ctors", "Functions to run when the module is loaded"> {
    let description = [{
      Lists functions to call before `main`, lowest priority first. The three lists must be equally long; `data` ties an
      entry to a global, or is `#llvm.zero`.

      ```mlir
      llvm.func @start() {
        llvm.return
      }
      llvm.mlir.global_ctors ctors = [@start], priorities = [65535 : i32], data = [#llvm.zero]
      ```
    }];
  }

  def LLVM_GlobalDtorsOp : LLVM_Structors<"dtors", "Functions to run when the module is unloaded"> {
    let description = [{
      Lists functions to call at exit, highest priority first. The three lists must be equally long; `data` ties an
      entry to a global, or is `#llvm.zero`.

      ```mlir
      llvm.func @finish() {
        llvm.return
      }
      llvm.mlir.global_dtors dtors = [@finish], priorities = [65535 : i32], data = [#llvm.zero]
      ```
    }];
  }

  def LLVM_LinkerOptionsOp : LLVM_Def<"linker_options", "Arguments for the linker", [], (ins StrArrayAttr:$options),
      (outs), "$options attr-dict"> {
    let description = [{
      Records options in the object file, for the linker to act on. It must stand directly in a module.

      ```mlir
      llvm.linker_options ["/DEFAULTLIB:", "libcmt"]
      ```
    }];
  }

  def LLVM_ModuleFlagsOp
      : LLVM_Def<"module_flags", "The module's flags", [], (ins ArrayAttr:$flags), (outs), "$flags attr-dict"> {
    let description = [{
      Gives LLVM's `llvm.module.flags`. Each has a key, a value, and a rule for when two linked modules disagree.

      ```mlir
      llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
      ```
    }];
  }
}

#endif // LLVMIR_SYMBOL_OPS
