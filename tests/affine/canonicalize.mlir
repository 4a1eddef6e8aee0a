// RUN: --canonicalize --mlir-print-local-scope
func.func @compose(%m: memref<?xf32>, %n: index) {
  %c3 = arith.constant 3 : index
  affine.for %i = 0 to 64 step 8 {
    affine.for %j = 0 to 8 {
      %sum = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j)
      %far = affine.apply affine_map<(d0, d1)[s0] -> (d0 * s0 + d1)>(%sum, %n)[%c3]
      %v = affine.load %m[%far] : memref<?xf32>
      affine.store %v, %m[%sum mod 8 + %j floordiv 8] : memref<?xf32>
    }
  }
  return
}

func.func @semi_affine(%a: index, %b: index) -> (index, index) {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 * s1 + s1 * 4) floordiv s1)>()[%a, %b]
  %1 = affine.apply affine_map<()[s0, s1] -> (s1 + s0 mod s1 + s0 * 2 + s0 * s1)>()[%a, %b]
  return %0, %1 : index, index
}

func.func @extrema(%a: index, %b: index) -> (index, index) {
  %c5 = arith.constant 5 : index
  %0 = affine.min affine_map<(d0) -> (d0 + 1, 16, 16)>(%a)
  %1 = affine.min affine_map<(d0, d1) -> (d0, d1)>(%0, %b)
  %2 = affine.max affine_map<(d0) -> (d0 * 2, 7)>(%c5)
  return %1, %2 : index, index
}

func.func @digits(%i: index, %j: index) -> (index, index, index, index, index) {
  %c-7 = arith.constant -7 : index
  %0:2 = affine.delinearize_index %c-7 into (4) : index, index
  %1:3 = affine.delinearize_index %i into (2, 3, 5) : index, index, index
  %2 = affine.linearize_index [%j, %1#1, %1#2] by (3, 5) : index
  %3 = affine.linearize_index disjoint [%i, %j] by (8, 16) : index
  %4:2 = affine.delinearize_index %3 into (8, 16) : index, index
  return %0#0, %0#1, %2, %4#0, %4#1 : index, index, index, index, index
}

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
func.func @regions(%x: i32, %n: index) -> (i32, i32) {
  %table = memref.get_global @table : memref<2x2xi32>
  %0 = affine.for %i = 4 to 4 iter_args(%old = %x) -> i32 {
    %new = arith.addi %old, %old : i32
    affine.yield %new : i32
  }
  %1 = affine.if affine_set<() : (1 == 0)>() -> i32 {
    affine.yield %x : i32
  } else {
    %v = affine.load %table[1, 0] : memref<2x2xi32>
    affine.yield %v : i32
  }
  return %0, %1 : i32, i32
}
