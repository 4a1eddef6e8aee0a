// A tiled matrix product as a GPU kernel. `mlirs run examples/gpu-matmul.mlir` runs it on the CPU, and prints how many
// elements differ from a plain loop's, and then the last element.
//
// Each block computes a 16x16 tile. For each step along k, its threads copy a tile of each factor to workgroup memory.

!matrix = memref<64x64xf32>
!tile = memref<16x16xf32, #gpu.address_space<workgroup>>

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @matmul(%a: !matrix, %b: !matrix, %c: !matrix) workgroup(%a_tile: !tile, %b_tile: !tile) kernel
        attributes {known_block_size = array<i32: 16, 16, 1>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c16 = arith.constant 16 : index
      %c64 = arith.constant 64 : index
      %zero = arith.constant 0.0 : f32
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %column = gpu.global_id x
      %row = gpu.global_id y
      %total = scf.for %start = %c0 to %c64 step %c16 iter_args(%before = %zero) -> f32 {
        %a_column = arith.addi %start, %x : index
        %b_row = arith.addi %start, %y : index
        %from_a = memref.load %a[%row, %a_column] : !matrix
        %from_b = memref.load %b[%b_row, %column] : !matrix
        memref.store %from_a, %a_tile[%y, %x] : !tile
        memref.store %from_b, %b_tile[%y, %x] : !tile
        // The tiles are whole once every thread has stored its part.
        gpu.barrier
        %after = scf.for %k = %c0 to %c16 step %c1 iter_args(%sum = %before) -> f32 {
          %left = memref.load %a_tile[%y, %k] : !tile
          %right = memref.load %b_tile[%k, %x] : !tile
          %product = arith.mulf %left, %right : f32
          %next = arith.addf %sum, %product : f32
          scf.yield %next : f32
        }
        // No thread may overwrite them while another still reads.
        gpu.barrier
        scf.yield %after : f32
      }
      memref.store %total, %c[%row, %column] : !matrix
      gpu.return
    }
  }

  func.func @main() -> (i32, f32) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c16 = arith.constant 16 : index
    %zero = arith.constant 0.0 : f32
    %a = memref.alloca() : !matrix
    %b = memref.alloca() : !matrix
    %c = memref.alloca() : !matrix
    // a[i][j] = i + j, and b[i][j] = i - j.
    affine.parallel (%i, %j) = (0, 0) to (64, 64) {
      %sum = arith.addi %i, %j : index
      %difference = arith.subi %i, %j : index
      %sum_i32 = arith.index_cast %sum : index to i32
      %difference_i32 = arith.index_cast %difference : index to i32
      %for_a = arith.sitofp %sum_i32 : i32 to f32
      %for_b = arith.sitofp %difference_i32 : i32 to f32
      affine.store %for_a, %a[%i, %j] : !matrix
      affine.store %for_b, %b[%i, %j] : !matrix
    }

    %device_a = gpu.alloc () : !matrix
    %device_b = gpu.alloc () : !matrix
    %device_c = gpu.alloc () : !matrix
    gpu.memcpy %device_a, %a : !matrix, !matrix
    gpu.memcpy %device_b, %b : !matrix, !matrix
    gpu.launch_func @kernels::@matmul blocks in (%c4, %c4, %c1) threads in (%c16, %c16, %c1)
        args(%device_a : !matrix, %device_b : !matrix, %device_c : !matrix)
    gpu.memcpy %c, %device_c : !matrix, !matrix
    gpu.dealloc %device_a : !matrix
    gpu.dealloc %device_b : !matrix
    gpu.dealloc %device_c : !matrix

    %wrong = affine.parallel (%i, %j) = (0, 0) to (64, 64) reduce ("addi") -> i32 {
      %expected = affine.for %k = 0 to 64 iter_args(%sum = %zero) -> f32 {
        %left = affine.load %a[%i, %k] : !matrix
        %right = affine.load %b[%k, %j] : !matrix
        %product = arith.mulf %left, %right : f32
        %next = arith.addf %sum, %product : f32
        affine.yield %next : f32
      }
      %found = affine.load %c[%i, %j] : !matrix
      %differs = arith.cmpf une, %found, %expected : f32
      %count = arith.extui %differs : i1 to i32
      affine.yield %count : i32
    }
    %last = affine.load %c[63, 63] : !matrix
    return %wrong, %last : i32, f32
  }
}
