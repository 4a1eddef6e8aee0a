// RUN: --verify-roundtrip

module attributes {omp.flags = #omp.flags<debug_kind = 1, no_gpu_lib = true>, omp.version = #omp.version<version = 52>,
                   omp.requires = #omp<clause_requires unified_address|dynamic_allocators>} {

omp.private {type = private} @own : f32
omp.critical.declare @log hint(speculative, contended)
omp.declare_reduction @sum : f32 init {
^bb0(%original: f32):
  omp.yield(%original : f32)
} combiner {
^bb0(%left: f32, %right: f32):
  %sum = arith.addf %left, %right : f32
  omp.yield(%sum : f32)
}
func.func private @copy(!llvm.ptr, !llvm.ptr)

func.func @threads(%p: !llvm.ptr, %q: !llvm.ptr, %n: i32, %go: i1) {
  omp.parallel proc_bind(close) num_threads(%n : i32) if(%go) allocate(%n : i32 -> %p : !llvm.ptr)
      private(@own %p -> %mine : !llvm.ptr) private_barrier reduction(mod: task, byref @sum %q -> %part : !llvm.ptr) {
    omp.single copyprivate(%mine -> @copy : !llvm.ptr) {
      omp.task depend(taskdependinout -> %part : !llvm.ptr) priority(%n : i32) in_reduction(@sum %part -> %r : !llvm.ptr) {
        omp.cancel cancellation_construct_type(taskgroup) if(%go)
        omp.terminator
      }
      omp.terminator
    }
    omp.critical(@log) {
      omp.terminator
    }
    omp.terminator
  }
  return
}

func.func @loops(%p: !llvm.ptr, %n: i32) {
  omp.wsloop schedule(guided = %n : i32, simd) order(reproducible:concurrent) linear(%p = %n : !llvm.ptr) {
    omp.simd aligned(%p : !llvm.ptr -> 32) safelen(8) simdlen(4) {
      omp.loop_nest (%i, %j) : i32 = (%n, %n) to (%n, %n) inclusive step (%n, %n) collapse(2) tiles(4, 8) {
        omp.yield
      }
    } {omp.composite}
  } {omp.composite, linear_var_types = [i32]}
  omp.taskloop num_tasks(strict, %n : i32) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  return
}

// A handle and a counter are named after the way to their loop.
func.func @handles(%n: i32, %go: i1) {
  %outer = omp.new_cli
  %inner = omp.new_cli
  %a = omp.new_cli
  %b = omp.new_cli
  %c = omp.new_cli
  %d = omp.new_cli
  omp.canonical_loop(%outer) %i : i32 in range(%n) {
    omp.canonical_loop(%inner) %j : i32 in range(%n) {
      omp.terminator
    }
    omp.terminator
  }
  scf.if %go {
    omp.canonical_loop %i : i32 in range(%n) {
      omp.terminator
    }
  }
  omp.tile (%a, %b, %c, %d) <- (%outer, %inner) sizes(%n, %n : i32, i32)
  omp.unroll_heuristic(%d) -> ()
  return
}

func.func @devices(%p: !llvm.ptr, %n: i32, %size: index) {
  %bounds = omp.map.bounds extent(%size : index) stride(%n : i32)
  %field = omp.map.info var_ptr(%p : !llvm.ptr, f32) map_clauses(to, from, always) capture(ByRef) bounds(%bounds) -> !llvm.ptr
  %whole = omp.map.info var_ptr(%p : !llvm.ptr, f32) map_clauses(alloc) capture(This) members(%field : [0, 1] : !llvm.ptr) -> !llvm.ptr
  omp.target nowait host_eval(%n -> %count : i32) map_entries(%whole -> %there : !llvm.ptr)
      private(@own %p -> %mine [map_idx=0] : !llvm.ptr) {
    omp.teams num_teams(%count : i32 to %count : i32) {
      omp.parallel num_threads(%count : i32) {
        omp.distribute {
          omp.wsloop {
            omp.loop_nest (%i) : i32 = (%count) to (%count) step (%count) {
              omp.yield
            }
          } {omp.composite}
        } {omp.composite}
        omp.terminator
      } {omp.composite}
      omp.terminator
    }
    omp.terminator
  }
  %address = omp.target_allocmem %n : i32, f32(%n : i32), %size, %size {uniq_name = "work"}
  omp.target_freemem %n, %address : i32, i64
  return
}

}
