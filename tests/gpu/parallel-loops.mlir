// RUN: --gpu-map-parallel-loops --convert-parallel-loops-to-gpu
// RUN: --gpu-map-parallel-loops=mapping-policy=innermost-first

#block_y = #gpu.loop_dim_map<processor = block_y, map = (d0) -> (d0 floordiv 2), bound = (d0) -> (d0 * 2)>
#sequential = #gpu.loop_dim_map<processor = sequential, map = (d0) -> (d0), bound = (d0) -> (d0)>

// The last tile may be short, so its threads are guarded.
func.func @tiled(%n: index, %x: f32, %m: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%n, %n) step (%c4, %c1) {
    %rest = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%i)[%n]
    scf.parallel (%k) = (%c0) to (%rest) step (%c1) {
      %row = arith.addi %i, %k : index
      memref.store %x, %m[%row, %j] : memref<?x?xf32>
    }
  }
  return
}

func.func @deep(%n: index, %x: f32, %m: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%a, %b, %c, %d) = (%c0, %c0, %c0, %c0) to (%n, %n, %n, %n) step (%c1, %c1, %c1, %c2) {
    %low = arith.constant 1 : index
    %high = arith.constant 7 : index
    %two = arith.constant 2 : index
    scf.parallel (%e) = (%low) to (%high) step (%two) {
      scf.parallel (%f) = (%c0) to (%e) step (%c1) {
        memref.store %x, %m[%d, %f] : memref<?x?xf32>
      }
    }
  } {note = 1}
  return
}

func.func @by_hand(%n: index, %x: f32, %m: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i, %j) = (%c1, %c0) to (%n, %n) step (%c2, %c1) {
    memref.store %x, %m[%i, %j] : memref<?x?xf32>
  } {mapping = [#block_y, #sequential]}
  return
}

func.func @product_bound(%n: index, %x: f32, %m: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %some = arith.minsi %i, %c4 : index
    %twice = arith.muli %some, %c2 : index
    scf.parallel (%j) = (%c0) to (%twice) step (%c1) {
      memref.store %x, %m[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

func.func @row_sums(%n: index, %m: memref<?x?xi32>, %sums: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %i0 = arith.constant 0 : i32
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %sum = scf.parallel (%j) = (%c0) to (%c8) step (%c1) init (%i0) -> i32 {
      %x = memref.load %m[%i, %j] : memref<?x?xi32>
      scf.reduce(%x : i32) {
      ^bb0(%a: i32, %b: i32):
        %both = arith.addi %a, %b : i32
        scf.reduce.return %both : i32
      }
    }
    memref.store %sum, %sums[%i] : memref<?xi32>
  }
  return
}

// These stay: the size of a block is not known at the launch, and the threads would race with the store.
func.func @refused(%n: index, %x: f32, %m: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c0) to (%i) step (%c1) {
      memref.store %x, %m[%i, %j] : memref<?x?xf32>
    }
  }
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    memref.store %x, %m[%i, %c0] : memref<?x?xf32>
    scf.parallel (%j) = (%c0) to (%n) step (%c1) {
      memref.store %x, %m[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

func.func @separate_buffers(%n: index, %x: f32, %m: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %own = memref.alloc(%n) : memref<?xf32>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    memref.store %x, %own[%i] : memref<?xf32>
    scf.parallel (%j) = (%c0) to (%n) step (%c1) {
      memref.store %x, %m[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
