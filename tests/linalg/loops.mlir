// RUN: --convert-linalg-to-loops
// RUN: --convert-linalg-to-affine-loops
// RUN: --convert-linalg-to-parallel-loops
// RUN: --linalg-generalize-named-ops --linalg-specialize-generic-ops

func.func @matmul(%a: memref<?x8xf32>, %b: memref<8x?xf32>, %c: memref<?x?xf32>, %zero: f32) {
  linalg.fill ins(%zero : f32) outs(%c : memref<?x?xf32>)
  linalg.matmul ins(%a, %b : memref<?x8xf32>, memref<8x?xf32>) outs(%c : memref<?x?xf32>)
  return
}

func.func @window(%image: memref<1x9x2xf32>, %window: memref<3xf32>, %out: memref<1x4x2xf32>) {
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>}
      ins(%image, %window : memref<1x9x2xf32>, memref<3xf32>) outs(%out : memref<1x4x2xf32>)
  return
}

func.func @counters(%to: memref<4xindex>) {
  linalg.map outs(%to : memref<4xindex>) (%old: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

func.func @no_loop(%a: memref<f32>, %b: memref<f32>) {
  linalg.sub ins(%b, %a : memref<f32>, memref<f32>) outs(%a : memref<f32>)
  return
}
