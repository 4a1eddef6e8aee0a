// RUN: ! run -e some_threads
// RUN: ! run -e two_barriers
// RUN: ! run -e some_lanes
// RUN: ! run -e too_wide
// RUN: ! run -e broken_promise
// RUN: ! run -e on_the_host
// RUN: ! run -e nested
// RUN: ! run -e short_copy --input=3:index
// RUN: ! run -e sizes --input=0:index --input=1:index --input=1:index --input=0:i32
// RUN: ! run -e sizes --input=100000:index --input=1:index --input=1:index --input=0:i32
// RUN: ! run -e sizes --input=1:index --input=513:index --input=1:index --input=0:i32
// RUN: ! run -e sizes --input=3:index --input=1:index --input=2:index --input=0:i32
// RUN: ! run -e sizes --input=1:index --input=1:index --input=1:index --input=-1:i32

module attributes {gpu.container_module} {
  func.func @some_threads() {
    %c1 = arith.constant 1 : index
    %c5 = arith.constant 5 : index
    %c40 = arith.constant 40 : index
    %c64 = arith.constant 64 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c64, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
      %is_late = arith.cmpi uge, %bx, %c5 : index
      %is_high = arith.cmpi uge, %tx, %c40 : index
      %skips = arith.andi %is_late, %is_high : i1
      scf.if %skips {
      } else {
        gpu.barrier
      }
      gpu.terminator
    }
    return
  }

  func.func @two_barriers() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
      %is_first = arith.cmpi eq, %tx, %c0 : index
      scf.if %is_first {
        gpu.barrier
      } else {
        gpu.barrier
      }
      gpu.terminator
    }
    return
  }

  func.func @some_lanes() {
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    %c32 = arith.constant 32 : index
    %i1 = arith.constant 1 : i32
    %i16 = arith.constant 16 : i32
    %i32 = arith.constant 32 : i32
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
      %is_low = arith.cmpi ult, %tx, %c16 : index
      scf.if %is_low {
        %other, %valid = gpu.shuffle xor %i1, %i16, %i32 : i32
      }
      gpu.barrier
      gpu.terminator
    }
    return
  }

  func.func @too_wide() {
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    %i1 = arith.constant 1 : i32
    %i64 = arith.constant 64 : i32
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
      %other, %valid = gpu.shuffle xor %i1, %i1, %i64 : i32
      gpu.terminator
    }
    return
  }

  func.func @sizes(%blocks: index, %threads: index, %cluster: index, %bytes: i32) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    gpu.launch clusters(%cx, %cy, %cz) in (%kx = %cluster, %ky = %c1, %kz = %c1)
               blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %blocks, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c2, %sz = %c1) dynamic_shared_memory_size %bytes {
      gpu.terminator
    }
    return
  }

  gpu.module @device {
    gpu.func @fussy() kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
      gpu.return
    }
  }

  func.func @broken_promise() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    gpu.launch_func @device::@fussy blocks in (%c1, %c1, %c1) threads in (%c4, %c1, %c1)
    return
  }

  func.func @on_the_host() -> index {
    %id = gpu.thread_id x
    return %id : index
  }

  func.func @nested() {
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      func.call @two_barriers() : () -> ()
      gpu.terminator
    }
    return
  }

  func.func @short_copy(%n: index) {
    %from = memref.alloca() : memref<4xf32>
    %to = gpu.alloc (%n) : memref<?xf32>
    gpu.memcpy %to, %from : memref<?xf32>, memref<4xf32>
    return
  }
}
