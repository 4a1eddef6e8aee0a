// RUN: --affine-loop-fusion
func.func @producer(%a: memref<4x6xf32>, %b: memref<4x6xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      affine.store %x, %a[%i, %j] : memref<4x6xf32>
    }
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %v = affine.load %a[%i, %j] : memref<4x6xf32>
      affine.store %v, %b[%i, %j] : memref<4x6xf32>
    }
  }
  return
}

// A row is read backwards, so only the outer loops join.
func.func @reversed_rows(%a: memref<4x6xf32>, %b: memref<4x6xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      affine.store %x, %a[%i, %j] : memref<4x6xf32>
    }
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %v = affine.load %a[%i, 5 - %j] : memref<4x6xf32>
      affine.store %v, %b[%i, %j] : memref<4x6xf32>
    }
  }
  return
}

// The second loop overwrites what later rounds of the first one read.
func.func @overwrites_input(%a: memref<6xf32>, %t: memref<6xf32>) {
  affine.for %i = 0 to 6 {
    %v = affine.load %a[%i floordiv 2] : memref<6xf32>
    affine.store %v, %t[%i] : memref<6xf32>
  }
  affine.for %i = 0 to 6 {
    %v = affine.load %t[%i] : memref<6xf32>
    affine.store %v, %a[%i] : memref<6xf32>
  }
  return
}
