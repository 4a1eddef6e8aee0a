// RUN: --canonicalize --cse
// RUN: --mem2reg --sccp --loop-invariant-code-motion

func.func @updates(%x: memref<i32>, %n: i32) {
  omp.atomic.update %x : memref<i32> {
  ^bb0(%old: i32):
    omp.yield(%old : i32)
  }
  omp.atomic.update hint(contended) memory_order(release) %x : memref<i32> {
  ^bb0(%old: i32):
    omp.yield(%n : i32)
  }
  return
}

// Threads share the slot, and a device sees nothing from outside its region.
func.func @regions(%x: memref<i32>) -> i32 {
  %one = arith.constant 1 : i32
  %slot = memref.alloca() : memref<i32>
  memref.store %one, %slot[] : memref<i32>
  omp.parallel {
    %before = memref.load %slot[] : memref<i32>
    omp.barrier
    %after = memref.load %slot[] : memref<i32>
    %sum = arith.addi %before, %after : i32
    omp.atomic.write %slot = %sum : memref<i32>, i32
    omp.terminator
  }
  %map = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(from) capture(ByRef) -> memref<i32>
  omp.target map_entries(%map -> %there : memref<i32>) {
    %also_one = arith.constant 1 : i32
    memref.store %also_one, %there[] : memref<i32>
    omp.terminator
  }
  %last = memref.load %slot[] : memref<i32>
  return %last : i32
}
