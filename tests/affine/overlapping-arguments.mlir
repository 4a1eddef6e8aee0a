// RUN: --affine-parallelize
// RUN: --affine-loop-invariant-code-motion
// A loop changes only where no call in the module may pass one buffer twice.

func.func @given_two(%from: memref<9xf32>, %to: memref<9xf32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %from[0] : memref<9xf32>
    affine.store %x, %to[%i] : memref<9xf32>
  }
  return
}

func.func @given_one(%from: memref<9xf32>, %to: memref<9xf32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %from[0] : memref<9xf32>
    %y = arith.addf %x, %x : f32
    affine.store %y, %to[%i] : memref<9xf32>
  }
  return
}

func.func @passes_on(%from: memref<9xf32>, %to: memref<9xf32>) {
  call @given_one(%from, %to) : (memref<9xf32>, memref<9xf32>) -> ()
  return
}

func.func @main() {
  %a = memref.alloca() : memref<9xf32>
  %b = memref.alloca() : memref<9xf32>
  call @given_two(%a, %b) : (memref<9xf32>, memref<9xf32>) -> ()
  call @passes_on(%a, %a) : (memref<9xf32>, memref<9xf32>) -> ()
  return
}
