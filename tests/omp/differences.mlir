// What mlir-opt drops, or cannot read back.
// RUN: --verify-roundtrip --canonicalize

func.func @keeps(%n: i32, %x: memref<i32>, %v: memref<i32>) {
  omp.wsloop {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.barrier
      omp.yield
    } {note = "kept"}
  }
  // The update changes nothing, but the capture needs it.
  omp.atomic.capture {
    omp.atomic.update %x : memref<i32> {
    ^bb0(%old: i32):
      omp.yield(%old : i32)
    }
    omp.atomic.read %v = %x : memref<i32>, memref<i32>, i32
  }
  acc.serial async([#acc.device_type<host>], %n : i32 [#acc.device_type<nvidia>]) wait([#acc.device_type<host>]) {
    acc.yield
  }
  return
}
