// RUN: run -e shuffles
// RUN: run -e reductions
// RUN: run -e divergence
// RUN: run -e printing
// RUN: run -e clusters
// RUN: run -e memories
// RUN: run -e tokens
// RUN: run -e matrices

!shared = memref<4xi32, #gpu.address_space<workgroup>>
!global = memref<i32, #gpu.address_space<global>>
!a = !gpu.mma_matrix<2x3xf16, "AOp">
!b = !gpu.mma_matrix<3x2xf16, "BOp">
!c = !gpu.mma_matrix<2x2xf32, "COp">

module attributes {gpu.container_module} {
  // A lane whose source is out of range keeps its own value.
  func.func @shuffles() -> memref<6x8xi32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %c5 = arith.constant 5 : index
    %c8 = arith.constant 8 : index
    %i0 = arith.constant 0 : i32
    %i1 = arith.constant 1 : i32
    %i2 = arith.constant 2 : i32
    %i3 = arith.constant 3 : i32
    %i5 = arith.constant 5 : i32
    %i8 = arith.constant 8 : i32
    %out = memref.alloc() : memref<6x8xi32>
    gpu.memset %out, %i0 : memref<6x8xi32>, i32
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
      %own = arith.index_cast %tx : index to i32
      %xor, %xor_valid = gpu.shuffle xor %own, %i1, %i8 : i32
      memref.store %xor, %out[%c0, %tx] : memref<6x8xi32>
      %up, %up_valid = gpu.shuffle up %own, %i2, %i8 : i32
      memref.store %up, %out[%c1, %tx] : memref<6x8xi32>
      %down, %down_valid = gpu.shuffle down %own, %i3, %i8 : i32
      memref.store %down, %out[%c2, %tx] : memref<6x8xi32>
      %valid = arith.extui %down_valid : i1 to i32
      memref.store %valid, %out[%c3, %tx] : memref<6x8xi32>
      %idx, %idx_valid = gpu.shuffle idx %own, %i5, %i8 : i32
      memref.store %idx, %out[%c4, %tx] : memref<6x8xi32>
      %turned, %turned_valid = gpu.rotate %own, 3, 8 : i32
      memref.store %turned, %out[%c5, %tx] : memref<6x8xi32>
      gpu.terminator
    }
    return %out : memref<6x8xi32>
  }

  // The second subgroup has only two lanes.
  func.func @reductions() -> memref<5x34xi32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %c34 = arith.constant 34 : index
    %i0 = arith.constant 0 : i32
    %out = memref.alloc() : memref<5x34xi32>
    gpu.memset %out, %i0 : memref<5x34xi32>, i32
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c34, %sy = %c1, %sz = %c1) {
      %own = arith.index_cast %tx : index to i32
      %block = gpu.all_reduce add %own {} : (i32) -> i32
      memref.store %block, %out[%c0, %tx] : memref<5x34xi32>
      %subgroup = gpu.subgroup_reduce add %own : (i32) -> i32
      memref.store %subgroup, %out[%c1, %tx] : memref<5x34xi32>
      %clusters = gpu.subgroup_reduce maxsi %own cluster(size = 2, stride = 4) : (i32) -> i32
      memref.store %clusters, %out[%c2, %tx] : memref<5x34xi32>
      %first = gpu.subgroup_broadcast %own, first_active_lane : i32
      memref.store %first, %out[%c3, %tx] : memref<5x34xi32>
      %by_region = gpu.all_reduce %own {
      ^bb0(%a: i32, %b: i32):
        %or = arith.ori %a, %b : i32
        gpu.yield %or : i32
      } : (i32) -> i32
      memref.store %by_region, %out[%c4, %tx] : memref<5x34xi32>
      gpu.terminator
    }
    return %out : memref<5x34xi32>
  }

  func.func @count_lanes() -> i32 {
    %one = arith.constant 1 : i32
    %count = gpu.subgroup_reduce add %one : (i32) -> i32
    return %count : i32
  }

  // Lanes that a branch parts meet again in the next round, and those that leave a loop are not counted in it.
  func.func @divergence() -> memref<4x8xi32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c8 = arith.constant 8 : index
    %i0 = arith.constant 0 : i32
    %out = memref.alloc() : memref<4x8xi32>
    gpu.memset %out, %i0 : memref<4x8xi32>, i32
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) {
      %own = arith.index_cast %tx : index to i32
      %is_low = arith.cmpi ult, %tx, %c3 : index
      scf.for %round = %c0 to %c2 step %c1 {
        %all = func.call @count_lanes() : () -> i32
        memref.store %all, %out[%round, %tx] : memref<4x8xi32>
        scf.if %is_low {
          %some = func.call @count_lanes() : () -> i32
          memref.store %some, %out[%c2, %tx] : memref<4x8xi32>
        }
      }
      scf.for %round = %c0 to %tx step %c1 {
        %left = func.call @count_lanes() : () -> i32
        memref.store %left, %out[%c3, %tx] : memref<4x8xi32>
      }
      gpu.terminator
    }
    return %out : memref<4x8xi32>
  }

  // Blocks print in turn, and so do their threads between barriers.
  func.func @printing() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c2, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c2) {
      %half = arith.constant 0.5 : f16
      %small = arith.constant -3 : i8
      gpu.printf "block %ld of %ld, thread %ld: %.2f %d\n", %by, %gy, %tz, %half, %small : index, index, index, f16, i8
      gpu.barrier
      gpu.printf "after\n"
      gpu.terminator
    }
    return
  }

  func.func @clusters() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c6 = arith.constant 6 : index
    gpu.launch clusters(%cx, %cy, %cz) in (%kx = %c2, %ky = %c1, %kz = %c1)
               blocks(%bx, %by, %bz) in (%gx = %c6, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %within = gpu.cluster_block_id x
      %count = gpu.cluster_dim x
      gpu.printf "block %ld of %ld in cluster %ld of %ld\n", %within, %kx, %cx, %count : index, index, index, index
      gpu.terminator
    }
    return
  }

  // Each block reverses its numbers through its own shared memory.
  func.func @memories() -> memref<2x4xi32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %i16 = arith.constant 16 : i32
    %out = memref.alloc() : memref<2x4xi32>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
               dynamic_shared_memory_size %i16 private(%mine: memref<i32, #gpu.address_space<private>>) {
      %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %words = memref.view %bytes[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to !shared
      %fixed = memref.alloc() : memref<4xi32, 3>
      %id = gpu.global_id x
      %own = arith.index_cast %id : index to i32
      memref.store %own, %words[%tx] : !shared
      memref.store %own, %fixed[%tx] : memref<4xi32, 3>
      memref.store %own, %mine[] : memref<i32, #gpu.address_space<private>>
      gpu.barrier
      %mirror = arith.subi %c3, %tx : index
      %first = memref.load %words[%mirror] : !shared
      %second = memref.load %fixed[%mirror] : memref<4xi32, 3>
      %third = memref.load %mine[] : memref<i32, #gpu.address_space<private>>
      %square = arith.muli %first, %second : i32
      %sum = arith.addi %square, %third : i32
      memref.store %sum, %out[%bx, %tx] : memref<2x4xi32>
      gpu.terminator
    }
    return %out : memref<2x4xi32>
  }

  // The device has a function and a global of its own, under names that the host also uses.
  memref.global "private" @step : memref<i32> = dense<100>
  gpu.module @device {
    memref.global "private" @step : memref<i32> = dense<2>
    func.func @count_lanes() -> i32 {
      %global = memref.get_global @step : memref<i32>
      %step = memref.load %global[] : memref<i32>
      return %step : i32
    }
    gpu.func @add(%total: memref<i32, #gpu.address_space<global>>) kernel {
      %step = func.call @count_lanes() : () -> i32
      memref.atomic_rmw addi %step, %total[] : (i32, memref<i32, #gpu.address_space<global>>) -> i32
      gpu.return
    }
  }

  func.func @tokens() -> i32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %i0 = arith.constant 0 : i32
    %i2 = arith.constant 2 : i32
    %i10 = arith.constant 10 : i32
    %i50 = arith.constant 50 : i32
    %host = memref.alloca() : memref<i32>
    %start = gpu.wait async
    %total, %made = gpu.alloc async [%start] () : !global
    %cleared = gpu.memset async [%made] %total, %i0 : !global, i32
    %ran = gpu.launch_func async [%cleared] @device::@add blocks in (%i50, %i10, %i2) threads in (%i10, %i10, %i10) : i32
        args(%total : !global)
    %last = scf.for %round = %c0 to %c1 step %c1 iter_args(%before = %ran) -> !gpu.async.token {
      %copied = gpu.memcpy async [%before] %host, %total : memref<i32>, !global
      scf.yield %copied : !gpu.async.token
    }
    %freed = gpu.dealloc async [%last] %total : !global
    gpu.wait [%freed]
    %result = memref.load %host[] : memref<i32>
    return %result : i32
  }

  // C = 2 * (A * transpose(A) + C), in place, from a tensor of the host.
  func.func @matrices() -> memref<2x2xf32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    %numbers = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf16>
    %a = bufferization.to_buffer %numbers read_only : tensor<2x3xf16> to memref<2x3xf16>
    %c = memref.alloc() : memref<2x2xf32>
    %one = arith.constant 1.0 : f32
    gpu.memset %c, %one : memref<2x2xf32>, f32
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
      %left = gpu.subgroup_mma_load_matrix %a[%c0, %c0] {leadDimension = 3 : index} : memref<2x3xf16> -> !a
      %right = gpu.subgroup_mma_load_matrix %a[%c0, %c0] {leadDimension = 3 : index, transpose} : memref<2x3xf16> -> !b
      %old = gpu.subgroup_mma_load_matrix %c[%c0, %c0] {leadDimension = 2 : index} : memref<2x2xf32> -> !c
      %sum = gpu.subgroup_mma_compute %left, %right, %old : !a, !b -> !c
      %two = arith.constant 2.0 : f32
      %twos = gpu.subgroup_mma_constant_matrix %two : !c
      %new = gpu.subgroup_mma_elementwise mulf %sum, %twos : (!c, !c) -> !c
      gpu.subgroup_mma_store_matrix %new, %c[%c0, %c0] {leadDimension = 2 : index} : !c, memref<2x2xf32>
      gpu.terminator
    }
    return %c : memref<2x2xf32>
  }
}
