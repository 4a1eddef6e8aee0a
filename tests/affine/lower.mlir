// RUN: --lower-affine
// RUN: --affine-expand-index-ops
func.func @indices(%a: index, %b: index) -> (index, index, index, index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 mod 3 + d0 floordiv s0)>(%a)[%b]
  %1:2 = affine.delinearize_index %a into (%b) : index, index
  %2 = affine.linearize_index disjoint [%a, %b, %0] by (%b, 7) : index
  return %0, %1#0, %1#1, %2 : index, index, index, index
}

func.func @regions(%m: memref<8xf32>, %n: index) -> f32 {
  %sum = affine.parallel (%i) = (0) to (min(symbol(%n), 8)) reduce ("addf") -> f32 {
    %x = affine.load %m[%i] : memref<8xf32>
    affine.yield %x : f32
  }
  affine.for %i = 1 to 8 step 3 {
    affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%i) {
      affine.store %sum, %m[%i ceildiv 2] : memref<8xf32>
    }
  }
  return %sum : f32
}

func.func @vectors(%m: memref<64xf32>, %i: index) {
  %lanes = affine.vector_load %m[%i * 8] : memref<64xf32>, vector<8xf32>
  affine.vector_store %lanes, %m[%i + 1] : memref<64xf32>, vector<8xf32>
  return
}
