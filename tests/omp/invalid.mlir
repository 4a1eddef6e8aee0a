// RUN: --split-input-file --verify-diagnostics

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{cannot be combined}}
  omp.atomic.write %p = %n hint(contended, uncontended) : !llvm.ptr, i32
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{must not be acq_rel or acquire for atomic writes}}
  omp.atomic.write %p = %n memory_order(acquire) : !llvm.ptr, i32
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{address must dereference to value type}}
  omp.atomic.write %m = %n : memref<f32>, i32
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{must be variadic of OpenMP-compatible variable type}}
  omp.task depend(taskdependin -> %n : i32) { omp.terminator }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{invalid clause value: 'near'}}
  omp.parallel proc_bind(near) { omp.terminator }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{incorrect modifier order}}
  omp.wsloop schedule(dynamic, simd, monotonic) { omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield } }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{to point to a reduction declaration}}
  omp.teams reduction(@absent %p -> %own : !llvm.ptr) { omp.terminator }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{failed to lookup privatizer op with symbol: '@f'}}
  omp.parallel private(@f %p -> %own : !llvm.ptr) { omp.terminator }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{expected copy function @f to have 2 operands}}
  omp.single copyprivate(%p -> @f : !llvm.ptr) { omp.terminator }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{expects parent op to be a loop wrapper}}
  omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{does not contain exactly one nested op}}
  omp.simd { omp.barrier omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield } }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{attribute missing from composite wrapper}}
  omp.wsloop {
    omp.simd { omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield } } {omp.composite}
  }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  omp.master {
    // expected-error @below {{not nested in any OpenMP dialect operations}}
    omp.teams { omp.terminator }
    omp.terminator
  }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  omp.wsloop nowait {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      // expected-error @below {{must not have a nowait clause}}
      omp.cancel cancellation_construct_type(loop)
      omp.yield
    }
  }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  %in = omp.map.info var_ptr(%p : !llvm.ptr, f32) map_clauses(to) capture(ByRef) -> !llvm.ptr
  %out = omp.map.info var_ptr(%p : !llvm.ptr, f32) map_clauses(from) capture(ByRef) -> !llvm.ptr
  // expected-error @below {{either to or from map types can be specified, not both}}
  omp.target_update map_entries(%in, %out : !llvm.ptr, !llvm.ptr)
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{only legal as loop bounds and steps}}
  omp.target host_eval(%n -> %count : i32) {
    omp.wsloop { omp.loop_nest (%i) : i32 = (%count) to (%count) step (%count) { omp.yield } }
    omp.terminator
  }
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{CLI has no generator}}
  %loop = omp.new_cli
  // expected-note @below {{see consumer here}}
  omp.unroll_heuristic(%loop)
  return
}

// -----

func.func @f(%p: !llvm.ptr, %m: memref<f32>, %n: i32) {
  // expected-error @below {{invalid clause value: 'tofrm'}}
  %map = omp.map.info var_ptr(%p : !llvm.ptr, f32) map_clauses(tofrm) capture(ByRef) -> !llvm.ptr
  return
}
