// Ops of `fir` for branches, loops and calls.

#ifndef MLIRS_FIROPS_CONTROL_TD
#define MLIRS_FIROPS_CONTROL_TD

include "flang/Optimizer/Dialect/FIROps/Base.td"
include "mlir/Dialect/LLVMIR/LLVMAttrDefs.td"

def fir_UnreachableOp : fir_Op<"unreachable", "Control never gets here.", [Terminator]> {
  let assemblyFormat = "attr-dict";
}

//--- Multiway branches.

class fir_SwitchOp<string mnemonic, string doc>
    : fir_Op<mnemonic, doc, [AttrSizedOperandSegments, DeclareOpInterfaceMethods<BranchOpInterface>, Terminator]> {
  let description = [{
    The attribute `case_tags` has a tag for each successor, `unit` for the default. `target_operand_offsets` says how
    many of `targetArgs` each one takes, and `compare_operand_offsets` how many of `compareArgs`.
  }];
  let arguments = (ins AnyType:$selector, Variadic<AnyType>:$compareArgs, Variadic<AnyType>:$targetArgs);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}
def fir_SelectOp : fir_SwitchOp<"select", "Branches on an integer.">;
def fir_SelectRankOp : fir_SwitchOp<"select_rank", "SELECT RANK.">;
def fir_SelectCaseOp : fir_SwitchOp<"select_case", "SELECT CASE.">;
def fir_SelectTypeOp : fir_SwitchOp<"select_type", "SELECT TYPE.">;

//--- Structured control flow.

def fir_ResultOp : fir_Op<"result", "Passes values to the next iteration, or out of the op.",
                          [Pure, ReturnLike, Terminator, ParentOneOf<["IfOp", "DoLoopOp", "IterWhileOp"]>]> {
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
  let arguments = !con(fir_bounds, (ins Variadic<AnyType>:$reduceOperands, Variadic<AnyType>:$initArgs,
                                        OptionalAttr<UnitAttr>:$unordered, OptionalAttr<UnitAttr>:$finalValue,
                                        OptionalAttr<ArrayAttr>:$reduceAttrs,
                                        OptionalAttr<LoopAnnotationAttr>:$loopAnnotation));
}
def fir_IterWhileOp : fir_RegionOp<"iterate_while", "A counted loop that can stop early.", [LoopLikeOpInterface]> {
  let arguments = !con(fir_bounds, (ins I1:$iterateIn, Variadic<AnyType>:$initArgs, OptionalAttr<UnitAttr>:$finalValue));
}
def fir_IfOp : fir_RegionOp<"if", "Runs one of two regions.",
                            [DeclareOpInterfaceMethods<RegionBranchOpInterface>, NoRegionArguments,
                             WeightedRegionBranchOpInterface]> {
  let arguments = (ins I1:$condition, OptionalAttr<DenseI32ArrayAttr>:$region_weights);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
}

let regions = (region SizedRegion<1>:$region), hasVerifier = 1 in {
  def fir_DoConcurrentOp : fir_Op<"do_concurrent", "DO CONCURRENT: its index variables, then its loop.",
                                  [SingleBlock, AutomaticAllocationScope]> {
    let assemblyFormat = "$region attr-dict";
  }
  def fir_DoConcurrentLoopOp : fir_Op<"do_concurrent.loop", "A loop nest whose iterations may run in any order.",
                                      [AttrSizedOperandSegments, LoopLikeOpInterface, Terminator, NoTerminator,
                                       SingleBlock, ParentOneOf<["DoConcurrentOp"]>]> {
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

def fir_CallOp : fir_Op<"call", "Calls `callee`, or else its first operand.", [CallOpInterface, ArithFastMathInterface]> {
  let arguments = !con((ins OptionalAttr<SymbolRefAttr>:$callee, Variadic<AnyType>:$args), fir_callAttributes,
                       (ins OptionalAttr<fir_FortranInlineAttr>:$inline_attr,
                            OptionalAttr<LLVM_AccessGroupArrayAttr>:$accessGroups), fir_fastmath);
  let results = (outs Variadic<AnyType>);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}
def fir_DispatchOp : fir_Op<"dispatch", "Calls a type-bound procedure of an object's dynamic type."> {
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
