// Regions that run on the device, and their loops.

#ifndef MLIRS_OPENACC_OPS_COMPUTE_TD
#define MLIRS_OPENACC_OPS_COMPUTE_TD

include "mlir/Dialect/OpenACC/OpenACCClauses.td"
include "mlir/Interfaces/LoopLikeInterface.td"

// `sizes` are the clauses that say how wide it runs; `use` and `end` go into the example.
class OpenACC_Compute<string mnemonic, string doc, list<OpenACC_Clause> sizes, string use, string end>
    : OpenACC_Op<mnemonic, doc,
                 [AttrSizedOperandSegments, AutomaticAllocationScope, RecursiveMemoryEffects, OpenACC_RunsRegion,
                  OpenACC_Directive],
                 !listconcat([OpenACC_Async, OpenACC_Wait], sizes,
                             [OpenACC_If, OpenACC_Self, OpenACC_Reduction, OpenACC_Private, OpenACC_Firstprivate, OpenACC_Data]),
                 ["dataOperands", "async", "firstprivate", "num_gangs", "num_workers", "private", "vector_length", "wait",
                  "self", "if", "reduction"]> {
  let details = "`combined(loop)` says that it and its loop were one directive.";
  let example = [{
    // Given %x: memref<8xf32>, %n: i32
    %there = acc.copyin varPtr(%x : memref<8xf32>) -> memref<8xf32>
    acc.}] # mnemonic # " dataOperands(%there : memref<8xf32>) " # use # " {\n      " # end # "\n    }\n  ";
  let arguments = !con(clauseArguments,
                       (ins UnitAttr:$selfAttr, OptionalAttr<DefaultValueAttr>:$defaultAttr, UnitAttr:$combined));
  let regions = (region AnyRegion:$region);
  let assemblyFormat = "(`combined` `(` `loop` `)` $combined^)?" # clauseSyntax # "$region attr-dict-with-keyword";
  let hasVerifier = 1;
}

defvar OpenACC_Sizes = [OpenACC_NumGangs, OpenACC_NumWorkers, OpenACC_VectorLength]<OpenACC_Clause>;

def OpenACC_ParallelOp : OpenACC_Compute<"parallel", "Runs its region on each of several gangs of the device",
    OpenACC_Sizes, "num_gangs({%n : i32})", "acc.yield">;
def OpenACC_SerialOp : OpenACC_Compute<"serial", "Runs its region on one thread of the device", [], "async(%n : i32)",
    "acc.yield">;
def OpenACC_KernelsOp : OpenACC_Compute<"kernels", "Leaves it to the compiler to make kernels of its region",
    OpenACC_Sizes, "vector_length(%n : i32)", "acc.terminator">;

def OpenACC_KernelEnvironmentOp : OpenACC_Op<"kernel_environment",
    "Keeps the data and the queues of a compute construct around the launch that it has become",
    [AttrSizedOperandSegments, RecursiveMemoryEffects, SingleBlock, NoTerminator, OpenACC_RunsRegion, OpenACC_Directive],
    [OpenACC_Variables<"dataOperands", "dataClause", AnyType>, OpenACC_Async, OpenACC_Wait]> {
  let example = [{
    // Given %queue: i32
    acc.kernel_environment wait({%queue : i32}) {
      acc.wait
    }
  }];
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = clauseSyntax # "$region attr-dict";
  let hasCanonicalizer = 1;
}

def OpenACC_Gang : OpenACC_Clause<"gang",
    (ins OpenACC_Numbers:$gangOperands,
         OptionalAttr<TypedArrayAttrBase<OpenACC_GangArgTypeAttr, "gang arg type array attribute">>:$gangOperandsArgType,
         OpenACC_Segments:$gangOperandsSegments, OpenACC_Devices:$gangOperandsDeviceType, OpenACC_Devices:$gang),
    "`` custom<Gang>($gangOperands, type($gangOperands), $gangOperandsDeviceType, $gangOperandsSegments, $gang, "
    "$gangOperandsArgType)">;

def OpenACC_LoopOp : OpenACC_Op<"loop", "Nested loops, with how their rounds are spread over gangs, workers and lanes",
    [AttrSizedOperandSegments, AutomaticAllocationScope, RecursiveMemoryEffects, LoopLikeOpInterface, OpenACC_RunsRegion,
     MemoryEffects<[MemWrite<OpenACC_ConstructResource>]>],
    [OpenACC_Gang, OpenACC_MaybePerDevice<"worker", "workerNumOperands", "worker">,
     OpenACC_MaybePerDevice<"vector", "vectorOperands", "vector">, OpenACC_ListPerDevice<"tile", "tileOperands">,
     OpenACC_Variables<"cache">, OpenACC_Private, OpenACC_Firstprivate, OpenACC_Variables<"reduction", "reduction", AnyType>],
    ["gang", "worker", "vector", "private", "firstprivate", "tile", "reduction", "cache"]> {
  let details = "Without `control` it holds loops of another dialect, or branches if it is `unstructured`.";
  let example = [{
    // Given %from: i32, %to: i32, %by: i32
    acc.loop gang vector control(%i : i32) = (%from : i32) to (%to : i32) step (%by : i32) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
  }];
  let arguments = !con((ins OpenACC_Numbers:$lowerbound, OpenACC_Numbers:$upperbound, OpenACC_Numbers:$step),
      clauseArguments,
      (ins OptionalAttr<DenseBoolArrayAttr>:$inclusiveUpperbound, OptionalAttr<I64ArrayAttr>:$collapse,
           OpenACC_Devices:$collapseDeviceType, OpenACC_Devices:$seq, OpenACC_Devices:$independent, OpenACC_Devices:$auto_,
           OptionalAttr<OpenACC_CombinedConstructsAttr>:$combined, UnitAttr:$unstructured));
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region AnyRegion:$region);
  let assemblyFormat = "(`combined` `(` custom<Combined>($combined)^ `)`)?" # clauseSyntax # [{
    custom<LoopControl>($region, $lowerbound, type($lowerbound), $upperbound, type($upperbound), $step, type($step))
    (`(` type($results)^ `)`)? attr-dict-with-keyword
  }];
  let hasVerifier = 1;
}

def OpenACC_YieldOp : OpenACC_Op<"yield", "Ends a compute region or a round, or gives the result of a recipe or an update",
    [Pure, ReturnLike, Terminator,
     ParentOneOf<["FirstprivateRecipeOp", "LoopOp", "ParallelOp", "PrivateRecipeOp", "ReductionRecipeOp", "SerialOp",
                  "AtomicUpdateOp"]>]> {
  let example = [{
    // Given
    acc.serial {
      acc.yield
    }
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
}

def OpenACC_TerminatorOp : OpenACC_Op<"terminator", "Ends a region that gives nothing",
    [Pure, Terminator, DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>]> {
  let example = [{
    // Given
    acc.kernels {
      acc.terminator
    }
  }];
  let assemblyFormat = "attr-dict";
}

#endif // MLIRS_OPENACC_OPS_COMPUTE_TD
