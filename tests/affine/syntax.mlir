// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic --mlir-print-local-scope
func.func @indices(%a: index, %b: index) -> (index, index, index, index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 8 - s0)>(%a)[%b] {note}
  %1 = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%a)[%b]
  %2:3 = affine.delinearize_index %0 into (4, %b) : index, index, index
  %3 = affine.linearize_index disjoint [%2#2, %2#1] by (%b, 4) : index
  %4 = affine.max affine_map<(d0) -> (0, d0)>(%3)
  return %0, %1, %2#0, %4 : index, index, index, index
}

// The two loads differ only in which names are the same, and so have different maps.
func.func @subscripts(%m: memref<8x8xf32>, %i: index, %j: index) {
  %0 = affine.load %m[%i, %j] : memref<8x8xf32>
  %1 = affine.load %m[%i, %i] : memref<8x8xf32>
  %2 = affine.load %m[%j, %i] : memref<8x8xf32>
  affine.store %0, %m[-%i + 7, (%i + symbol(%j) * 2) mod 8] : memref<8x8xf32>
  %3 = affine.vector_load %m[%i ceildiv 2, 0] : memref<8x8xf32>, vector<4xf32>
  affine.vector_store %3, %m[%i - (%j floordiv 2) * 3, 4] : memref<8x8xf32>, vector<4xf32>
  affine.prefetch %m[%i + 1, 0], write, locality<2>, instr : memref<8x8xf32>
  return
}

func.func @copies(%from: memref<64xf32>, %to: memref<8xf32, 1>, %tag: memref<1xi32>, %n: index) {
  affine.dma_start %from[%n * 8], %to[0], %tag[0], %n : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_start %from[0], %to[symbol(%n)], %tag[0], %n, %n, %n : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

func.func @regions(%n: index, %x: f32) -> (f32, f32) {
  %0 = affine.for %i = max affine_map<()[s0] -> (0, s0 - 9)>()[%n] to %n step 3 iter_args(%old = %x) -> f32 {
    %new = affine.if affine_set<(d0)[s0] : (d0 mod 2 == 0, s0 >= d0)>(%i)[%n] -> f32 {
      affine.yield %old : f32
    } else {
      affine.yield %x : f32
    }
    affine.yield %new : f32
  }
  %1 = affine.parallel (%i, %j) = (max(%n, -1), 0) to (8, min(%n, symbol(%n) + 1)) step (2, 1) reduce ("mulf") -> f32 {
    affine.yield %x : f32
  }
  return %0, %1 : f32, f32
}
