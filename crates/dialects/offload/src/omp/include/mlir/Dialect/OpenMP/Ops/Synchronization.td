// Barriers, locks, ordering and atomics.

#ifndef MLIRS_OPENMP_OPS_SYNCHRONIZATION_TD
#define MLIRS_OPENMP_OPS_SYNCHRONIZATION_TD

include "mlir/Dialect/OpenMP/OpenMPClauses.td"

def BarrierOp : OpenMP_Op<"barrier", "Waits until every thread of the team is here"> {
  let example = [{
    // Given
    omp.barrier
  }];
}

def FlushOp : OpenMP_Op<"flush", "Makes the thread's view of some variables, or of all, agree with memory"> {
  let example = [{
    // Given %x: memref<i32>
    omp.flush(%x : memref<i32>)
  }];
  let arguments = (ins Variadic<AnyType>:$varList);
  let assemblyFormat = "(`(` $varList^ `:` type($varList) `)`)? attr-dict";
}

defvar OpenMP_CriticalExample = [{
    omp.critical.declare @log hint(uncontended)
    func.func @f() {
      omp.critical(@log) {
        omp.terminator
      }
      return
    }
  }];

def CriticalDeclareOp : OpenMP_Op<"critical.declare", "Names a lock for `omp.critical`", [Symbol], [OpenMP_Hint]> {
  let example = OpenMP_CriticalExample;
  let arguments = !con((ins SymbolNameAttr:$sym_name), clauseArguments);
  let assemblyFormat = "$sym_name" # clauseSyntax # "attr-dict";
  let hasVerifier = 1;
}

def CriticalOp : OpenMP_Construct<"critical", "Runs its region on one thread at a time", [OpenMP_UsesSymbols]> {
  let details = "All those with no name share a lock.";
  let example = OpenMP_CriticalExample;
  let arguments = (ins OptionalAttr<FlatSymbolRefAttr>:$name);
  let assemblyFormat = "(`(` $name^ `)`)? $region attr-dict";
}

def OrderedOp : OpenMP_Op<"ordered", "Waits for another round of the loop, or tells others that this one has got here"> {
  let example = [{
    // Given %n: i64
    omp.wsloop ordered(1) {
      omp.loop_nest (%i) : i64 = (%n) to (%n) step (%n) {
        omp.ordered depend_type(dependsource) depend_vec(%i : i64) {doacross_num_loops = 1}
        omp.yield
      }
    }
  }];
  let arguments = (ins OptionalAttr<ClauseDependAttr>:$doacross_depend_type, OpenMP_Count:$doacross_num_loops,
                       Variadic<AnyType>:$doacross_depend_vars);
  let assemblyFormat = [{
    (`depend_type` `` $doacross_depend_type^)?
    (`depend_vec` `(` $doacross_depend_vars^ `:` type($doacross_depend_vars) `)`)? attr-dict
  }];
  let hasVerifier = 1;
}

def OrderedRegionOp : OpenMP_Construct<"ordered.region", "Runs its region in the order of the loop's rounds", [],
    [OpenMP_ParLevelSimd]> {
  let example = [{
    // Given
    omp.ordered.region {
      omp.terminator
    }
  }];
  let hasVerifier = 1;
}

//--- Atomics.

class OpenMP_Atomic<string kind, string doc, dag own, list<Trait> traits = []>
    : OpenMP_Op<"atomic." # kind, doc, traits, [OpenMP_Hint, OpenMP_MemoryOrder]> {
  let arguments = !con(own, clauseArguments);
  let hasVerifier = 1;
}

def AtomicReadOp : OpenMP_Atomic<"read", "Reads `x` in one step, and stores the value to `v`",
    (ins OpenMP_PointerLikeType:$x, OpenMP_PointerLikeType:$v, TypeAttr:$element_type)> {
  let example = [{
    // Given %x: memref<i32>, %v: memref<i32>
    omp.atomic.read %v = %x memory_order(acquire) : memref<i32>, memref<i32>, i32
  }];
  let assemblyFormat = "$v `=` $x" # clauseSyntax # "`:` type($v) `,` type($x) `,` $element_type attr-dict";
}

def AtomicWriteOp : OpenMP_Atomic<"write", "Stores a value to `x` in one step",
    (ins OpenMP_PointerLikeType:$x, AnyType:$expr)> {
  let example = [{
    // Given %x: memref<i32>, %value: i32
    omp.atomic.write %x = %value : memref<i32>, i32
  }];
  let assemblyFormat = "$x `=` $expr" # clauseSyntax # "`:` type($x) `,` type($expr) attr-dict";
}

def AtomicUpdateOp : OpenMP_Atomic<"update", "Replaces the value at `x`, in one step, by what its region makes of it",
    (ins Arg<OpenMP_PointerLikeType, "", [MemRead, MemWrite]>:$x, OptionalAttr<AtomicControlAttr>:$atomic_control),
    [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"YieldOp">]> {
  let example = [{
    // Given %x: memref<i32>, %more: i32
    omp.atomic.update %x : memref<i32> {
    ^bb0(%old: i32):
      %new = arith.addi %old, %more : i32
      omp.yield(%new : i32)
    }
  }];
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = clauseSyntax # "$x `:` type($x) $region attr-dict";
  let hasRegionVerifier = 1;
  let hasCanonicalizer = 1;
}

def AtomicCaptureOp : OpenMP_Atomic<"capture", "Makes one step of a read and a change of the same variable", (ins),
    [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"TerminatorOp">]> {
  let example = [{
    // Given %x: memref<i32>, %old: memref<i32>, %new: i32
    omp.atomic.capture {
      omp.atomic.read %old = %x : memref<i32>, memref<i32>, i32
      omp.atomic.write %x = %new : memref<i32>, i32
    }
  }];
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = clauseSyntax # "$region attr-dict";
  let hasRegionVerifier = 1;
}

#endif // MLIRS_OPENMP_OPS_SYNCHRONIZATION_TD
