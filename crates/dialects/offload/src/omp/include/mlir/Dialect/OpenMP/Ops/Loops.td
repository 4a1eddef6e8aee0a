// Loops, the wrappers that say how they run, and their transformations.

#ifndef MLIRS_OPENMP_OPS_LOOPS_TD
#define MLIRS_OPENMP_OPS_LOOPS_TD

include "mlir/Dialect/OpenMP/OpenMPClauses.td"

def LoopNestOp : OpenMP_Construct<"loop_nest", "Rectangular nested loops, inside the wrappers that say how they run",
    [RecursiveMemoryEffects, SameVariadicOperandSize,
     AllTypesMatch<["loop_lower_bounds", "loop_upper_bounds", "loop_steps"]>]> {
  let details = "The upper bounds are left out unless it says `inclusive`.";
  let example = [{
    // Given %from: index, %to: index, %by: index
    omp.wsloop {
      omp.loop_nest (%i, %j) : index = (%from, %from) to (%to, %to) step (%by, %by) collapse(2) {
        omp.yield
      }
    }
  }];
  let arguments = (ins ConfinedAttr<DefaultValuedOptionalAttr<I64Attr, "1">, [IntMinValue<1>]>:$collapse_num_loops,
                       Variadic<IntLikeType>:$loop_lower_bounds, Variadic<IntLikeType>:$loop_upper_bounds,
                       Variadic<IntLikeType>:$loop_steps, UnitAttr:$loop_inclusive,
                       OptionalAttr<DenseI64ArrayAttr>:$tile_sizes);
  let assemblyFormat = ?;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def YieldOp : OpenMP_Op<"yield", "Ends a round of a loop, or gives the result of an update or of a declaration's region",
    [Pure, ReturnLike, Terminator,
     ParentOneOf<["AtomicUpdateOp", "DeclareReductionOp", "LoopNestOp", "PrivateClauseOp"]>]> {
  let example = [{
    // Given %x: memref<i32>
    omp.atomic.update %x : memref<i32> {
    ^bb0(%old: i32):
      %new = arith.muli %old, %old : i32
      omp.yield(%new : i32)
    }
  }];
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "(`(` $results^ `:` type($results) `)`)? attr-dict";
}

//--- Wrappers. Those of a composite construct nest, and each has the attribute `omp.composite`.

// `use` is how the example writes its clauses.
class OpenMP_Wrapper<string mnemonic, string doc, string use, list<Trait> traits, list<OpenMP_Clause> clauses>
    : OpenMP_Construct<mnemonic, doc, traits # [LoopWrapperInterface, NoTerminator, SingleBlock], clauses> {
  let example = [{
    // Given %from: i32, %to: i32, %by: i32
    omp.}] # mnemonic # " " # use # [{ {
      omp.loop_nest (%i) : i32 = (%from) to (%to) step (%by) {
        omp.yield
      }
    }
  }];
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def WsloopOp : OpenMP_Wrapper<"wsloop", "Deals out the rounds of a loop among the threads of the team",
    "nowait schedule(dynamic = %by : i32)", [AttrSizedOperandSegments, RecursiveMemoryEffects, OpenMP_UsesSymbols],
    [OpenMP_Allocate, OpenMP_Linear, OpenMP_Nowait, OpenMP_Order, OpenMP_Ordered, OpenMP_Private, OpenMP_Reduction,
     OpenMP_Schedule]>;

def SimdOp : OpenMP_Wrapper<"simd", "Lets rounds of a loop run together in the lanes of vectors", "simdlen(8)",
    [AttrSizedOperandSegments, RecursiveMemoryEffects, OpenMP_UsesSymbols],
    [OpenMP_Aligned, OpenMP_If, OpenMP_Linear, OpenMP_Nontemporal, OpenMP_Order, OpenMP_Private, OpenMP_Reduction,
     OpenMP_Safelen, OpenMP_Simdlen]>;

def DistributeOp : OpenMP_Wrapper<"distribute", "Deals out the rounds of a loop among teams", "dist_schedule_static",
    [AttrSizedOperandSegments, RecursiveMemoryEffects],
    [OpenMP_Allocate, OpenMP_DistScheduleStatic, OpenMP_DistScheduleChunk, OpenMP_Order, OpenMP_Private]>;

def TaskloopOp : OpenMP_Wrapper<"taskloop", "Makes tasks of the rounds of a loop", "grainsize(%by : i32)",
    [AttrSizedOperandSegments, AutomaticAllocationScope, RecursiveMemoryEffects, OpenMP_UsesSymbols],
    [OpenMP_Allocate, OpenMP_Final, OpenMP_Grainsize, OpenMP_If, OpenMP_InReduction, OpenMP_Mergeable, OpenMP_Nogroup,
     OpenMP_NumTasks, OpenMP_Priority, OpenMP_Private, OpenMP_Reduction, OpenMP_Untied]>;

def LoopOp : OpenMP_Wrapper<"loop", "Says that the rounds of a loop may run in any order, and leaves open how",
    "bind(thread)", [AttrSizedOperandSegments, OpenMP_UsesSymbols],
    [OpenMP_Bind, OpenMP_Private, OpenMP_Order, OpenMP_Reduction]>;

def WorkshareLoopWrapperOp : OpenMP_Wrapper<"workshare.loop_wrapper",
    "Marks a loop that the `omp.workshare` around it may share out", "", [RecursiveMemoryEffects], []> {
  let example = [{
    // Given %from: i32, %to: i32, %by: i32
    omp.workshare {
      omp.workshare.loop_wrapper {
        omp.loop_nest (%i) : i32 = (%from) to (%to) step (%by) {
          omp.yield
        }
      }
      omp.terminator
    }
  }];
}

def ScanOp : OpenMP_Op<"scan", "Parts a loop's body into what feeds a running reduction and what reads it",
    [AttrSizedOperandSegments, MemoryEffects<[MemWrite]>], [OpenMP_Inclusive, OpenMP_Exclusive]> {
  let example = [{
    omp.declare_reduction @last : i32 init {
    ^bb0(%start: i32):
      omp.yield(%start : i32)
    } combiner {
    ^bb0(%left: i32, %right: i32):
      omp.yield(%right : i32)
    }
    func.func @f(%x: !llvm.ptr, %n: i32) {
      omp.wsloop reduction(mod: inscan, @last %x -> %own : !llvm.ptr) {
        omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
          omp.scan inclusive(%own : !llvm.ptr)
          omp.yield
        }
      }
      return
    }
  }];
  let hasVerifier = 1;
}

//--- Loops that count from zero, and handles by which transformations name them.

// `use` is the last line of the example.
class OpenMP_HandleExample<string use> {
  string text = [{
    // Given %count: i32, %size: i32
    %loop = omp.new_cli
    omp.canonical_loop(%loop) %i : i32 in range(%count) {
      omp.terminator
    }
    }] # use # "\n  ";
}

def NewCliOp : OpenMP_Op<"new_cli", "Makes a handle for a loop",
    [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let details = "One op may give it a loop, and one may then transform that loop.";
  let example = OpenMP_HandleExample<"omp.unroll_heuristic(%loop)">.text;
  let results = (outs CanonicalLoopInfoType:$result);
  let hasVerifier = 1;
}

def CanonicalLoopOp : OpenMP_Construct<"canonical_loop", "Runs its region for each number from zero up to a count",
    [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockNames", "getAsmBlockArgumentNames"]>]> {
  let example = OpenMP_HandleExample<"omp.unroll_heuristic(%loop)">.text;
  let arguments = (ins IntLikeType:$tripCount, Optional<CanonicalLoopInfoType>:$cli);
  let assemblyFormat = ?;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def UnrollHeuristicOp : OpenMP_Op<"unroll_heuristic", "Asks for a loop to be unrolled as far as the compiler sees fit"> {
  let example = OpenMP_HandleExample<"omp.unroll_heuristic(%loop)">.text;
  let arguments = (ins CanonicalLoopInfoType:$applyee);
  let assemblyFormat = "`(` $applyee `)` `` custom<NoGeneratees>(ref($applyee)) attr-dict";
}

def TileOp : OpenMP_Op<"tile", "Asks for perfectly nested loops to be tiled", [AttrSizedOperandSegments], [OpenMP_Sizes]> {
  let details = "Handles before `<-` get the loops over the tiles, then the loops within a tile.";
  let example = OpenMP_HandleExample<"omp.tile <- (%loop) sizes(%size : i32)">.text;
  let arguments = !con((ins Variadic<CanonicalLoopInfoType>:$generatees, Variadic<CanonicalLoopInfoType>:$applyees),
                       clauseArguments);
  let assemblyFormat = "custom<Handles>($generatees, $applyees)" # clauseSyntax # "attr-dict";
  let hasVerifier = 1;
}

#endif // MLIRS_OPENMP_OPS_LOOPS_TD
