// RUN: --mlir-print-local-scope --affine-loop-tile=tile-sizes=4,8
// RUN: --mlir-print-local-scope --affine-loop-normalize
// RUN: --mlir-print-local-scope --affine-parallelize=parallel-reductions
// RUN: --mlir-print-local-scope --pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))
func.func @independent(%a: memref<16x30xf32>, %b: memref<30x16xf32>) {
  affine.for %i = 0 to 16 {
    affine.for %j = 1 to 30 step 2 {
      %v = affine.load %a[%i, %j] : memref<16x30xf32>
      affine.store %v, %b[%j, %i] : memref<30x16xf32>
    }
  }
  return
}

// A dependence of distance (1, -1) forbids tiling, and leaves only the inner loop parallel.
func.func @skewed(%a: memref<17x17xf32>) {
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 16 {
      %v = affine.load %a[%i, %j + 1] : memref<17x17xf32>
      affine.store %v, %a[%i + 1, %j] : memref<17x17xf32>
    }
  }
  return
}

// Even elements are read and odd ones written.
func.func @interleaved(%a: memref<64xf32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %a[%i * 4] : memref<64xf32>
    affine.store %v, %a[%i * 6 + 1] : memref<64xf32>
  }
  return
}

func.func @sum(%a: memref<8xi32>, %start: i32) -> i32 {
  %sum = affine.for %i = 0 to 7 iter_args(%old = %start) -> i32 {
    %v = affine.load %a[%i] : memref<8xi32>
    %new = arith.addi %old, %v : i32
    affine.yield %new : i32
  }
  return %sum : i32
}
