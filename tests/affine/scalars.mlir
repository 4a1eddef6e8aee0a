// RUN: --affine-scalrep
func.func @temporary(%a: memref<8xf32>) {
  %t = memref.alloc() : memref<9xf32>
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xf32>
    %again = affine.load %a[%i] : memref<8xf32>
    %y = arith.addf %x, %again : f32
    affine.store %y, %t[%i] : memref<9xf32>
    affine.store %x, %t[%i + 1] : memref<9xf32>
    %z = affine.load %t[%i] : memref<9xf32>
    affine.store %x, %a[%i] : memref<8xf32>
    affine.store %z, %a[%i] : memref<8xf32>
  }
  memref.dealloc %t : memref<9xf32>
  return
}

func.func @written_in_an_earlier_round(%a: memref<8xf32>, %x: f32) {
  affine.store %x, %a[3] : memref<8xf32>
  affine.for %i = 0 to 8 {
    %v = affine.load %a[3] : memref<8xf32>
    %w = arith.addf %v, %v : f32
    affine.store %w, %a[%i] : memref<8xf32>
  }
  return
}

func.func @arguments_may_overlap(%a: memref<8xf32>, %b: memref<8xf32>, %x: f32, %y: f32) -> f32 {
  affine.store %x, %a[0] : memref<8xf32>
  affine.store %y, %b[0] : memref<8xf32>
  %v = affine.load %a[0] : memref<8xf32>
  return %v : f32
}
