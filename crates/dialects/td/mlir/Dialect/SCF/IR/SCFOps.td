// The scf dialect: loops and conditionals that hold their bodies as regions.

#ifndef MLIR_DIALECT_SCF_SCFOPS
#define MLIR_DIALECT_SCF_SCFOPS

include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def SCF_Dialect : Dialect {
  let name = "scf";
  let cppNamespace = "::mlir::scf";
  let summary = "Loops and conditionals that hold their bodies as regions";
  let dependentDialects = ["arith::ArithDialect"];
}

class SCF_Op<string mnemonic, string doc, list<Trait> traits> : Op<SCF_Dialect, mnemonic, traits> {
  let summary = doc;
}

// An op that runs its regions, and has no effect but theirs.
class SCF_RegionOp<string mnemonic, string doc, list<Trait> traits>
    : SCF_Op<mnemonic, doc, traits # [RegionBranchOpInterface, RecursiveMemoryEffects]> {
  let results = (outs Variadic<AnyType>:$results);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def YieldOp : SCF_Op<"yield", "Ends a region, handing values to the op around it",
    [Pure, ReturnLike, Terminator, ParentOneOf<["ExecuteRegionOp", "ForOp", "IfOp", "IndexSwitchOp", "WhileOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

//--- Regions that run at most once.

def ExecuteRegionOp : SCF_RegionOp<"execute_region", "Runs its region, which may have many blocks, once", []> {
  let arguments = (ins UnitAttr:$no_inline);
  let results = (outs Variadic<AnyType>);
  let regions = (region AnyRegion:$region);
}

def IfOp : SCF_RegionOp<"if", "Runs one of two regions, as a condition decides",
    [SingleBlockImplicitTerminator<"scf::YieldOp">, RecursivelySpeculatable, NoRegionArguments]> {
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
  let hasFolder = 1;
}

def IndexSwitchOp : SCF_RegionOp<"index_switch", "Runs the region whose case equals an index, or else the default",
    [SingleBlockImplicitTerminator<"scf::YieldOp">]> {
  let arguments = (ins Index:$arg, DenseI64ArrayAttr:$cases);
  let regions = (region SizedRegion<1>:$defaultRegion, VariadicRegion<SizedRegion<1>>:$caseRegions);
  let hasCustomAssemblyFormat = 0;
  let assemblyFormat = [{
    $arg attr-dict (`->` type($results)^)? custom<SwitchCases>($cases, $caseRegions) `\n` `` `default` $defaultRegion
  }];
}

//--- Sequential loops.

def ForOp : SCF_RegionOp<"for", "Counts from a lower bound to an upper one, carrying values from round to round",
    [AutomaticAllocationScope, LoopLikeOpInterface, AllTypesMatch<["lowerBound", "upperBound", "step"]>,
     ConditionallySpeculatable, SingleBlockImplicitTerminator<"scf::YieldOp">]> {
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound, AnySignlessIntegerOrIndex:$upperBound,
                       AnySignlessIntegerOrIndex:$step, Variadic<AnyType>:$initArgs, UnitAttr:$unsignedCmp);
  let regions = (region SizedRegion<1>:$region);
  let hasRegionVerifier = 1;
}

def WhileOp : SCF_RegionOp<"while", "Alternates between two regions until the first says to stop",
    [LoopLikeOpInterface, SingleBlock]> {
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region SizedRegion<1>:$before, SizedRegion<1>:$after);
}

def ConditionOp : SCF_Op<"condition", "Passes values to a `while` loop's second region if true, else to its results",
    [HasParent<"WhileOp">, RegionBranchTerminatorOpInterface, Pure, Terminator]> {
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

//--- Parallel loops.

defvar SCF_ParallelLoop = [AttrSizedOperandSegments, AutomaticAllocationScope, LoopLikeOpInterface, HasParallelRegion];

def ParallelOp : SCF_RegionOp<"parallel", "Runs its body for each point of a grid, in any order, and reduces values",
    SCF_ParallelLoop # [SingleBlockImplicitTerminator<"scf::ReduceOp">]> {
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound, Variadic<Index>:$step,
                       Variadic<AnyType>:$initVals);
  let regions = (region SizedRegion<1>:$region);
}

def ReduceOp : SCF_Op<"reduce", "Ends a round of `parallel`; each region says how to combine one of its values",
    [Terminator, HasParent<"ParallelOp">, RecursiveMemoryEffects, RegionBranchTerminatorOpInterface]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
  let assemblyFormat = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
  let hasRegionVerifier = 1;
}

def ReduceReturnOp : SCF_Op<"reduce.return", "Gives the combination of two values of a reduction",
    [HasParent<"ReduceOp">, Pure, Terminator]> {
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def ForallOp : SCF_RegionOp<"forall", "Runs a thread for each point of a grid; the threads fill shared tensors",
    SCF_ParallelLoop # [SingleBlockImplicitTerminator<"scf::InParallelOp">, DestinationStyleOpInterface]> {
  let arguments = (ins Variadic<Index>:$dynamicLowerBound, Variadic<Index>:$dynamicUpperBound,
                       Variadic<Index>:$dynamicStep, DenseI64ArrayAttr:$staticLowerBound,
                       DenseI64ArrayAttr:$staticUpperBound, DenseI64ArrayAttr:$staticStep,
                       Variadic<AnyRankedTensor>:$outputs, OptionalAttr<DeviceMappingArrayAttr>:$mapping);
  let regions = (region SizedRegion<1>:$region);
}

def InParallelOp : SCF_Op<"forall.in_parallel", "Ends a thread of `forall` with its updates to the shared tensors",
    [Pure, Terminator, InParallelOpInterface, HasParent<"ForallOp">] # GraphRegionNoTerminator.traits> {
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif // MLIR_DIALECT_SCF_SCFOPS
