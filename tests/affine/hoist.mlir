// RUN: --affine-loop-invariant-code-motion
func.func @runs(%a: memref<?xf32>, %b: memref<8xf32>, %c: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[2] : memref<?xf32>
    affine.store %x, %b[0] : memref<8xf32>
    affine.store %x, %c[%i] : memref<8xf32>
  }
  return
}

// Only what is harmless leaves a loop that may have no round.
func.func @may_not_run(%a: memref<?xf32>, %b: memref<8xf32>, %c: memref<8xf32>, %n: index, %k: i32) {
  affine.for %i = 0 to %n {
    %x = affine.load %a[2] : memref<?xf32>
    %y = affine.load %c[2] : memref<8xf32>
    %q = arith.divsi %k, %k : i32
    %p = arith.muli %k, %k : i32
    affine.store %y, %b[0] : memref<8xf32>
  }
  return
}

func.func @written_through_a_view(%a: memref<8xf32>) {
  %view = memref.cast %a : memref<8xf32> to memref<?xf32>
  affine.for %i = 0 to 8 {
    %x = affine.load %a[0] : memref<8xf32>
    %y = arith.addf %x, %x : f32
    memref.store %y, %view[%i] : memref<?xf32>
  }
  return
}
