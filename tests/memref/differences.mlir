// mlir-opt prints these attribute dictionaries, but cannot read them.
// RUN: --verify-roundtrip

func.func @f(%m: memref<f32>, %n: index) {
  memref.prefetch %m[], read, locality<0>, data {acme.a} : memref<f32>
  memref.dma_start %m[], %m[], %n, %m[] {acme.a} : memref<f32>, memref<f32>, memref<f32>
  return
}
