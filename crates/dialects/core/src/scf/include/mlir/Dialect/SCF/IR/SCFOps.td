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
  let description = [{
    Its operands become the results of the op around it or, in a loop, the values of the next round. With no operands it
    may be left out of `scf.for` and `scf.if`.

    ```mlir
    // Given %cond: i1, %a: i32, %b: i32
    %picked = scf.if %cond -> i32 {
      scf.yield %a : i32
    } else {
      scf.yield %b : i32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

//--- Regions that run at most once.

def ExecuteRegionOp : SCF_RegionOp<"execute_region", "Runs its region, which may have many blocks, once", []> {
  let description = [{
    Lets branches stand where only one block is allowed. The results are the operands of whichever `scf.yield` is
    reached.

    ```mlir
    // Given %cond: i1, %a: i32, %b: i32
    %picked = scf.execute_region -> i32 {
      cf.cond_br %cond, ^yes, ^no
    ^yes:
      scf.yield %a : i32
    ^no:
      scf.yield %b : i32
    }
    ```
  }];
  let arguments = (ins UnitAttr:$no_inline);
  let results = (outs Variadic<AnyType>);
  let regions = (region AnyRegion:$region);
}

def IfOp : SCF_RegionOp<"if", "Runs one of two regions, as a condition decides",
    [SingleBlockImplicitTerminator<"scf::YieldOp">, RecursivelySpeculatable, NoRegionArguments]> {
  let description = [{
    Runs the first region if the condition is true, and the second if not. The results are what that region yields. With
    no results, `else` may be left out.

    ```mlir
    // Given %cond: i1, %data: memref<?xf32>, %i: index, %x: f32
    %value = scf.if %cond -> f32 {
      %element = memref.load %data[%i] : memref<?xf32>
      scf.yield %element : f32
    } else {
      scf.yield %x : f32
    }
    ```
  }];
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
  let hasFolder = 1;
}

def IndexSwitchOp : SCF_RegionOp<"index_switch", "Runs the region whose case equals an index, or else the default",
    [SingleBlockImplicitTerminator<"scf::YieldOp">]> {
  let description = [{
    Runs exactly one region, and gives what it yields. The cases must differ, and none falls through to the next.

    ```mlir
    // Given %i: index, %a: i32, %b: i32
    %picked = scf.index_switch %i -> i32
    case 2 {
      scf.yield %a : i32
    }
    default {
      scf.yield %b : i32
    }
    ```
  }];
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
  let description = [{
    Runs its body while the counter is below the upper bound, by a positive step; the comparison is signed unless the
    loop is `unsigned`. Each round yields the next round's `iter_args`. The results are their last values, or their
    first if no round ran.

    ```mlir
    // Given %lo: index, %hi: index, %step: index, %x: f32, %data: memref<?xf32>
    %total = scf.for %k = %lo to %hi step %step iter_args(%sum = %x) -> f32 {
      %element = memref.load %data[%k] : memref<?xf32>
      %next = arith.addf %sum, %element : f32
      scf.yield %next : f32
    }
    ```
  }];
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound, AnySignlessIntegerOrIndex:$upperBound,
                       AnySignlessIntegerOrIndex:$step, Variadic<AnyType>:$initArgs, UnitAttr:$unsignedCmp);
  let regions = (region SizedRegion<1>:$region);
  let hasRegionVerifier = 1;
}

def WhileOp : SCF_RegionOp<"while", "Alternates between two regions until the first says to stop",
    [LoopLikeOpInterface, SingleBlock]> {
  let description = [{
    The first region ends in `scf.condition`, which either leaves the loop or passes values to the second. The second
    yields the next arguments of the first. With the work in the first region, it is a do-while loop.

    ```mlir
    // Given %a: i32, %b: i32
    %power = scf.while (%value = %a) : (i32) -> i32 {
      %small = arith.cmpi ult, %value, %b : i32
      scf.condition(%small) %value : i32
    } do {
    ^bb0(%old: i32):
      %doubled = arith.addi %old, %old : i32
      scf.yield %doubled : i32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region SizedRegion<1>:$before, SizedRegion<1>:$after);
}

def ConditionOp : SCF_Op<"condition", "Passes values to a `while` loop's second region if true, else to its results",
    [HasParent<"WhileOp">, RegionBranchTerminatorOpInterface, Pure, Terminator]> {
  let description = [{
    Ends the first region of `scf.while`. Its other operands must have the types of the loop's results, which are also
    those of the second region's arguments.

    ```mlir
    // Given %a: i32, %b: i32
    %power = scf.while (%value = %a) : (i32) -> i32 {
      %small = arith.cmpi ult, %value, %b : i32
      scf.condition(%small) %value : i32
    } do {
    ^bb0(%old: i32):
      %doubled = arith.addi %old, %old : i32
      scf.yield %doubled : i32
    }
    ```
  }];
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

//--- Parallel loops.

defvar SCF_ParallelLoop = [AttrSizedOperandSegments, AutomaticAllocationScope, LoopLikeOpInterface, HasParallelRegion];

def ParallelOp : SCF_RegionOp<"parallel", "Runs its body for each point of a grid, in any order, and reduces values",
    SCF_ParallelLoop # [SingleBlockImplicitTerminator<"scf::ReduceOp">]> {
  let description = [{
    Runs its body once for each combination of counters; upper bounds are left out, and steps must be positive. Rounds
    may overlap, so a data race between them is undefined behaviour. Each result is an `init` value combined with what
    every round gives `scf.reduce`.

    ```mlir
    // Given %lo: index, %hi: index, %step: index, %x: f32, %data: memref<?xf32>
    %total = scf.parallel (%k) = (%lo) to (%hi) step (%step) init (%x) -> f32 {
      %element = memref.load %data[%k] : memref<?xf32>
      scf.reduce(%element : f32) {
      ^bb0(%left: f32, %right: f32):
        %sum = arith.addf %left, %right : f32
        scf.reduce.return %sum : f32
      }
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound, Variadic<Index>:$step,
                       Variadic<AnyType>:$initVals);
  let regions = (region SizedRegion<1>:$region);
}

def ReduceOp : SCF_Op<"reduce", "Ends a round of `parallel`; each region says how to combine one of its values",
    [Terminator, HasParent<"ParallelOp">, RecursiveMemoryEffects, RegionBranchTerminatorOpInterface]> {
  let description = [{
    Has an operand and a region for each result of the loop. A region combines two values into one, and is applied in no
    fixed order.

    ```mlir
    // Given %lo: index, %hi: index, %step: index, %x: f32, %data: memref<?xf32>
    %total = scf.parallel (%k) = (%lo) to (%hi) step (%step) init (%x) -> f32 {
      %element = memref.load %data[%k] : memref<?xf32>
      scf.reduce(%element : f32) {
      ^bb0(%left: f32, %right: f32):
        %sum = arith.addf %left, %right : f32
        scf.reduce.return %sum : f32
      }
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
  let assemblyFormat = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
  let hasRegionVerifier = 1;
}

def ReduceReturnOp : SCF_Op<"reduce.return", "Gives the combination of two values of a reduction",
    [HasParent<"ReduceOp">, Pure, Terminator]> {
  let description = [{
    Ends a region of `scf.reduce`. Its operand has the type of the value being reduced.

    ```mlir
    // Given %lo: index, %hi: index, %step: index, %x: f32, %data: memref<?xf32>
    %total = scf.parallel (%k) = (%lo) to (%hi) step (%step) init (%x) -> f32 {
      %element = memref.load %data[%k] : memref<?xf32>
      scf.reduce(%element : f32) {
      ^bb0(%left: f32, %right: f32):
        %sum = arith.addf %left, %right : f32
        scf.reduce.return %sum : f32
      }
    }
    ```
  }];
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def ForallOp : SCF_RegionOp<"forall", "Runs a thread for each point of a grid; the threads fill shared tensors",
    SCF_ParallelLoop # [SingleBlockImplicitTerminator<"scf::InParallelOp">, DestinationStyleOpInterface]> {
  let description = [{
    Runs its body once for each combination of counters, in any order or all at once, and waits for them all. The
    results are the `shared_outs` tensors after every thread's updates. `mapping` may tie each dimension to a kind of
    hardware thread.

    ```mlir
    // Given %n: index, %x: f32, %data: memref<?xf32>
    scf.forall (%k) in (%n) {
      memref.store %x, %data[%k] : memref<?xf32>
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamicLowerBound, Variadic<Index>:$dynamicUpperBound,
                       Variadic<Index>:$dynamicStep, DenseI64ArrayAttr:$staticLowerBound,
                       DenseI64ArrayAttr:$staticUpperBound, DenseI64ArrayAttr:$staticStep,
                       Variadic<AnyRankedTensor>:$outputs, OptionalAttr<DeviceMappingArrayAttr>:$mapping);
  let regions = (region SizedRegion<1>:$region);
}

def InParallelOp : SCF_Op<"forall.in_parallel", "Ends a thread of `forall` with its updates to the shared tensors",
    [Pure, Terminator, InParallelOpInterface, HasParent<"ForallOp">] # GraphRegionNoTerminator.traits> {
  let description = [{
    Holds the ops that write a thread's slices into the `shared_outs` of `scf.forall`, in no fixed order. It may be left
    out when it is empty.

    ```mlir
    // Given %n: index, %x: f32, %data: memref<?xf32>
    scf.forall (%k) in (%n) {
      memref.store %x, %data[%k] : memref<?xf32>
      scf.forall.in_parallel {
      }
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif // MLIR_DIALECT_SCF_SCFOPS
