// Teams of threads, the work that they share, and tasks.

#ifndef MLIRS_OPENMP_OPS_THREADS_TD
#define MLIRS_OPENMP_OPS_THREADS_TD

include "mlir/Dialect/OpenMP/OpenMPClauses.td"

def TerminatorOp : OpenMP_Op<"terminator", "Ends the region of a construct", [Terminator, Pure]> {
  let example = [{
    // Given
    omp.parallel {
      omp.terminator
    }
  }];
}

def ParallelOp : OpenMP_Construct<"parallel", "Runs its region on each thread of a new team",
    [AttrSizedOperandSegments, AutomaticAllocationScope, RecursiveMemoryEffects, OpenMP_UsesSymbols],
    [OpenMP_Allocate, OpenMP_If, OpenMP_NumThreads, OpenMP_Private, OpenMP_ProcBind, OpenMP_Reduction]> {
  let details = "With `omp.composite` it is part of `distribute parallel do`, and holds an `omp.distribute`.";
  let example = [{
    // Given %count: i32
    omp.parallel num_threads(%count : i32) proc_bind(spread) {
      omp.terminator
    }
  }];
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def TeamsOp : OpenMP_Construct<"teams", "Runs its region on the first thread of each of several new teams",
    [AttrSizedOperandSegments, RecursiveMemoryEffects, OpenMP_UsesSymbols],
    [OpenMP_Allocate, OpenMP_If, OpenMP_NumTeams, OpenMP_Private, OpenMP_Reduction, OpenMP_ThreadLimit]> {
  let details = "It stands directly in an `omp.target`, or outside every construct.";
  let example = [{
    // Given %most: i32
    omp.teams num_teams(to %most : i32) {
      omp.terminator
    }
  }];
  let hasVerifier = 1;
}

defvar OpenMP_SectionsExample = [{
    // Given
    omp.sections nowait {
      omp.section {
        omp.terminator
      }
      omp.terminator
    }
  }];

def SectionsOp : OpenMP_Construct<"sections", "Deals out the `omp.section` ops that it holds among the team",
    [AttrSizedOperandSegments, OpenMP_UsesSymbols], [OpenMP_Allocate, OpenMP_Nowait, OpenMP_Private, OpenMP_Reduction]> {
  let example = OpenMP_SectionsExample;
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def SectionOp : OpenMP_Construct<"section", "One piece of work in an `omp.sections`", [HasParent<"SectionsOp">]> {
  let details = "Its region has the same arguments as its parent's.";
  let example = OpenMP_SectionsExample;
  let hasVerifier = 1;
}

def SingleOp : OpenMP_Construct<"single", "Runs its region on any one thread of the team",
    [AttrSizedOperandSegments, OpenMP_UsesSymbols], [OpenMP_Allocate, OpenMP_Copyprivate, OpenMP_Nowait, OpenMP_Private]> {
  let details = "`copyprivate` names the functions that then pass its variables to the other threads.";
  let example = [{
    // Given
    omp.single nowait {
      omp.terminator
    }
  }];
  let hasVerifier = 1;
}

def MasterOp : OpenMP_Construct<"master", "Runs its region on the first thread of the team"> {
  let example = [{
    // Given
    omp.master {
      omp.terminator
    }
  }];
}

def MaskedOp : OpenMP_Construct<"masked", "Runs its region on the thread that `filter` names, or else on the first", [],
    [OpenMP_Filter]> {
  let example = [{
    // Given %thread: i32
    omp.masked filter(%thread : i32) {
      omp.terminator
    }
  }];
}

def WorkshareOp : OpenMP_Construct<"workshare", "Has the team share the array operations of its region",
    [RecursiveMemoryEffects], [OpenMP_Nowait]> {
  let example = [{
    // Given
    omp.workshare {
      omp.terminator
    }
  }];
}

def WorkdistributeOp : OpenMP_Construct<"workdistribute", "Has the teams share the array operations of its region"> {
  let example = [{
    // Given
    omp.teams {
      omp.workdistribute {
        omp.terminator
      }
      omp.terminator
    }
  }];
  let hasVerifier = 1;
}

//--- Tasks.

def TaskOp : OpenMP_Construct<"task", "Makes its region a task, which any thread may run now or later",
    [AttrSizedOperandSegments, AutomaticAllocationScope, OpenMP_UsesSymbols],
    [OpenMP_Allocate, OpenMP_Depend, OpenMP_Final, OpenMP_If, OpenMP_InReduction, OpenMP_Mergeable, OpenMP_Priority,
     OpenMP_Private, OpenMP_Untied, OpenMP_Detach]> {
  let example = [{
    // Given %x: memref<f32>
    omp.task depend(taskdependout -> %x : memref<f32>) untied {
      omp.terminator
    }
  }];
  let hasVerifier = 1;
}

def TaskgroupOp : OpenMP_Construct<"taskgroup", "Runs its region, then waits for every task that descends from it",
    [AttrSizedOperandSegments, AutomaticAllocationScope, OpenMP_UsesSymbols], [OpenMP_Allocate, OpenMP_TaskReduction]> {
  let example = [{
    // Given
    omp.taskgroup {
      omp.terminator
    }
  }];
  let hasVerifier = 1;
}

def TaskwaitOp : OpenMP_Op<"taskwait", "Waits for the tasks that the current one has started", [],
    [OpenMP_Depend, OpenMP_Nowait]> {
  let example = [{
    // Given %x: memref<f32>
    omp.taskwait depend(taskdependin -> %x : memref<f32>)
  }];
}

def TaskyieldOp : OpenMP_Op<"taskyield", "Lets the thread turn to another task"> {
  let example = [{
    // Given
    omp.taskyield
  }];
}

//--- Cancellation.

class OpenMP_Cancellation<string mnemonic, string doc, list<OpenMP_Clause> clauses>
    : OpenMP_Op<mnemonic, doc, [], clauses> {
  let arguments = !con((ins CancellationConstructTypeAttr:$cancel_directive), clauseArguments);
  let assemblyFormat = "`cancellation_construct_type` `(` custom<Cancelled>($cancel_directive) `)` " # clauseSyntax
      # "attr-dict";
  let hasVerifier = 1;
}

def CancelOp : OpenMP_Cancellation<"cancel", "Abandons the construct around it", [OpenMP_If]> {
  let example = [{
    // Given %found: i1
    omp.parallel {
      omp.cancel cancellation_construct_type(parallel) if(%found)
      omp.terminator
    }
  }];
}

def CancellationPointOp : OpenMP_Cancellation<"cancellation_point",
    "Leaves the construct around it if that has been cancelled", []> {
  let example = [{
    // Given
    omp.parallel {
      omp.cancellation_point cancellation_construct_type(parallel)
      omp.terminator
    }
  }];
}

#endif // MLIRS_OPENMP_OPS_THREADS_TD
