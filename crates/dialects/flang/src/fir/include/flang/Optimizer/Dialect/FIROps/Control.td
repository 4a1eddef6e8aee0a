// Ops of `fir` for branches, loops and calls.

#ifndef MLIRS_FIROPS_CONTROL_TD
#define MLIRS_FIROPS_CONTROL_TD

include "flang/Optimizer/Dialect/FIROps/Base.td"
include "mlir/Dialect/LLVMIR/LLVMAttrDefs.td"

def fir_UnreachableOp : fir_Op<"unreachable", "Control never gets here.", [Terminator]> {
  let description = [{
    Ends a block whose end is never reached, as after the call for a STOP statement.

    ```mlir
    func.func private @stop()
    func.func @fail() {
      fir.call @stop() : () -> ()
      fir.unreachable
    }
    ```
  }];
  let assemblyFormat = "attr-dict";
}

//--- Multiway branches.

class fir_SwitchOp<string mnemonic, string doc>
    : fir_Op<mnemonic, doc, [AttrSizedOperandSegments, DeclareOpInterfaceMethods<BranchOpInterface>, Terminator]> {
  let arguments = (ins AnyType:$selector, Variadic<AnyType>:$compareArgs, Variadic<AnyType>:$targetArgs);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def fir_SelectOp : fir_SwitchOp<"select", "Branches on an integer."> {
  let description = [{
    Goes to the block whose constant equals the selector, as a computed GO TO does.

    The attribute `case_tags` has a tag for each successor, `unit` for the default. `target_operand_offsets` says how
    many of `targetArgs` each one takes, and `compare_operand_offsets` how many of `compareArgs`.

    ```mlir
    func.func @jump(%key: i32) {
      fir.select %key : i32 [1, ^one, unit, ^other]
    ^one:
      return
    ^other:
      return
    }
    ```
  }];
}

def fir_SelectRankOp : fir_SwitchOp<"select_rank", "SELECT RANK."> {
  let description = [{
    Goes to the block whose constant equals a rank, such as `fir.box_rank` gives.

    The attribute `case_tags` has a tag for each successor, `unit` for the default. `target_operand_offsets` says how
    many of `targetArgs` each one takes, and `compare_operand_offsets` how many of `compareArgs`.

    ```mlir
    func.func @by_rank(%rank: i32) {
      fir.select_rank %rank : i32 [0, ^scalar, unit, ^array]
    ^scalar:
      return
    ^array:
      return
    }
    ```
  }];
}

def fir_SelectCaseOp : fir_SwitchOp<"select_case", "SELECT CASE."> {
  let description = [{
    Goes to the first block whose case holds: the selector equals a `point`, is within an `interval`, is at least a
    `lower` bound, or is at most an `upper` one.

    The attribute `case_tags` has a tag for each successor, `unit` for the default. `target_operand_offsets` says how
    many of `targetArgs` each one takes, and `compare_operand_offsets` how many of `compareArgs`.

    ```mlir
    func.func @classify(%key: i32, %low: i32, %high: i32) {
      fir.select_case %key : i32 [#fir.interval, %low, %high, ^inside, unit, ^outside]
    ^inside:
      return
    ^outside:
      return
    }
    ```
  }];
}

def fir_SelectTypeOp : fir_SwitchOp<"select_type", "SELECT TYPE."> {
  let description = [{
    Goes to the block that best fits a polymorphic object's dynamic type. `type_is` takes just that type, and `class_is`
    its extensions too.

    The attribute `case_tags` has a tag for each successor, `unit` for the default. `target_operand_offsets` says how
    many of `targetArgs` each one takes, and `compare_operand_offsets` how many of `compareArgs`.

    ```mlir
    func.func @by_type(%object: !fir.class<none>) {
      fir.select_type %object : !fir.class<none> [#fir.type_is<i32>, ^integer, unit, ^other]
    ^integer:
      return
    ^other:
      return
    }
    ```
  }];
}

//--- Structured control flow.

def fir_ResultOp : fir_Op<"result", "Passes values to the next iteration, or out of the op.",
                          [Pure, ReturnLike, Terminator, ParentOneOf<["IfOp", "DoLoopOp", "IterWhileOp"]>]> {
  let description = [{
    Ends a region of `fir.if`, `fir.do_loop` or `fir.iterate_while`. Its operands must have the types of that op's
    results; with none it may be left out.

    ```mlir
    // Given %cond: i1, %a: i32, %b: i32
    %picked = fir.if %cond -> (i32) {
      fir.result %a : i32
    } else {
      fir.result %b : i32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "($results^ `:` type($results))? attr-dict";
  let hasVerifier = 1;
}

class fir_RegionOp<string mnemonic, string doc, list<Trait> traits>
    : fir_Op<mnemonic, doc,
             traits # [SingleBlockImplicitTerminator<"ResultOp">, RecursivelySpeculatable, RecursiveMemoryEffects]> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

defvar fir_bounds = (ins Index:$lowerBound, Index:$upperBound, Index:$step);

def fir_DoLoopOp : fir_RegionOp<"do_loop", "A counted loop that includes its upper bound.",
                                [AttrSizedOperandSegments, LoopLikeOpInterface]> {
  let description = [{
    Runs its body for each value of the counter, as Fortran's DO does; the step may be negative. `iter_args` carry
    values from one iteration to the next and out as results. An `unordered` loop's iterations may run in any order.

    ```mlir
    // Given %lo: index, %hi: index, %step: index, %x: f32, %y: f32
    %total = fir.do_loop %k = %lo to %hi step %step iter_args(%sum = %x) -> (f32) {
      %next = arith.addf %sum, %y : f32
      fir.result %next : f32
    }
    ```
  }];
  let arguments = !con(fir_bounds, (ins Variadic<AnyType>:$reduceOperands, Variadic<AnyType>:$initArgs,
                                        OptionalAttr<UnitAttr>:$unordered, OptionalAttr<UnitAttr>:$finalValue,
                                        OptionalAttr<ArrayAttr>:$reduceAttrs,
                                        OptionalAttr<LoopAnnotationAttr>:$loopAnnotation));
}

def fir_IterWhileOp : fir_RegionOp<"iterate_while", "A counted loop that can stop early.", [LoopLikeOpInterface]> {
  let description = [{
    Counts as `fir.do_loop` does, but also carries an `i1`, and stops before any iteration for which that is false. Its
    last value is a result.

    ```mlir
    // Given %lo: index, %hi: index, %step: index, %cond: i1, %n: index
    %finished = fir.iterate_while (%k = %lo to %hi step %step) and (%go = %cond) {
      %more = arith.cmpi ne, %k, %n : index
      fir.result %more : i1
    }
    ```
  }];
  let arguments = !con(fir_bounds, (ins I1:$iterateIn, Variadic<AnyType>:$initArgs, OptionalAttr<UnitAttr>:$finalValue));
}

def fir_IfOp : fir_RegionOp<"if", "Runs one of two regions.",
                            [DeclareOpInterfaceMethods<RegionBranchOpInterface>, NoRegionArguments,
                             WeightedRegionBranchOpInterface]> {
  let description = [{
    Runs the first region if the condition is true, and the second if not. The results are the operands of that region's
    `fir.result`. With no results, `else` may be left out.

    ```mlir
    // Given %cond: i1, %a: i32, %b: i32
    %picked = fir.if %cond -> (i32) {
      fir.result %a : i32
    } else {
      fir.result %b : i32
    }
    ```
  }];
  let arguments = (ins I1:$condition, OptionalAttr<DenseI32ArrayAttr>:$region_weights);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
}

let regions = (region SizedRegion<1>:$region), hasVerifier = 1 in {
  def fir_DoConcurrentOp : fir_Op<"do_concurrent", "DO CONCURRENT: its index variables, then its loop.",
                                  [SingleBlock, AutomaticAllocationScope]> {
    let description = [{
      Holds the storage of the index variables and, last, one `fir.do_concurrent.loop`. That keeps the storage with the
      loop when it is made parallel.

      ```mlir
      // Given %lo: index, %hi: index, %step: index
      fir.do_concurrent {
        %variable = fir.alloca index
        fir.do_concurrent.loop (%k) = (%lo) to (%hi) step (%step) {
          fir.store %k to %variable : !fir.ref<index>
        }
      }
      ```
    }];
    let assemblyFormat = "$region attr-dict";
  }

  def fir_DoConcurrentLoopOp : fir_Op<"do_concurrent.loop", "A loop nest whose iterations may run in any order.",
                                      [AttrSizedOperandSegments, LoopLikeOpInterface, Terminator, NoTerminator,
                                       SingleBlock, ParentOneOf<["DoConcurrentOp"]>]> {
    let description = [{
      Runs its body for each combination of counters, upper bounds included. `local` and `reduce` give each iteration
      its own copy of a variable, by the recipe that they name.

      ```mlir
      // Given %lo: index, %hi: index, %step: index
      fir.do_concurrent {
        %variable = fir.alloca index
        fir.do_concurrent.loop (%k) = (%lo) to (%hi) step (%step) {
          fir.store %k to %variable : !fir.ref<index>
        }
      }
      ```
    }];
    let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound, Variadic<Index>:$step,
                         OptionalAttr<LoopAnnotationAttr>:$loopAnnotation,
                         Variadic<AnyType>:$local_vars, OptionalAttr<SymbolRefArrayAttr>:$local_syms,
                         Variadic<AnyType>:$reduce_vars, OptionalAttr<DenseBoolArrayAttr>:$reduce_byref,
                         OptionalAttr<SymbolRefArrayAttr>:$reduce_syms, OptionalAttr<ArrayAttr>:$reduce_attrs);
    let hasCustomAssemblyFormat = 1;
  }
}

//--- Calls.

defvar fir_callAttributes = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs,
                                 OptionalAttr<fir_FortranProcedureFlagsAttr>:$procedure_attrs);

def fir_CallOp
    : fir_Op<"call", "Calls `callee`, or else its first operand.", [CallOpInterface, ArithFastMathInterface]> {
  let description = [{
    Calls a procedure by name, or through a function value. Unlike `func.call`, it carries Fortran's procedure
    attributes and fast-math flags.

    ```mlir
    func.func private @scale(!fir.ref<f32>)
    func.func @caller(%cell: !fir.ref<f32>) {
      fir.call @scale(%cell) : (!fir.ref<f32>) -> ()
      return
    }
    ```
  }];
  let arguments = !con((ins OptionalAttr<SymbolRefAttr>:$callee, Variadic<AnyType>:$args), fir_callAttributes,
                       (ins OptionalAttr<fir_FortranInlineAttr>:$inline_attr,
                            OptionalAttr<LLVM_AccessGroupArrayAttr>:$accessGroups), fir_fastmath);
  let results = (outs Variadic<AnyType>);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def fir_DispatchOp : fir_Op<"dispatch", "Calls a type-bound procedure of an object's dynamic type."> {
  let description = [{
    Looks `method` up in the dispatch table of the object's type at run time, and calls it. `pass_arg_pos` says which
    argument is the passed object, from zero; without it the binding is NOPASS.

    ```mlir
    // Given %object: !fir.class<!fir.type<point{x:f32}>>
    %norm = fir.dispatch "norm"(%object : !fir.class<!fir.type<point{x:f32}>>)
        (%object : !fir.class<!fir.type<point{x:f32}>>) -> f32 {pass_arg_pos = 0 : i32}
    ```
  }];
  let arguments = !con((ins StrAttr:$method, fir_ClassType:$object, Variadic<AnyType>:$args,
                            OptionalAttr<I32Attr>:$pass_arg_pos), fir_callAttributes);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = [{
    $method `(` $object `:` qualified(type($object)) `)` (`(` $args^ `:` type($args) `)`)? (`->` type($results)^)?
    (`proc_attrs` $procedure_attrs^)? attr-dict
  }];
  let hasVerifier = 1;
}

#endif // MLIRS_FIROPS_CONTROL_TD
