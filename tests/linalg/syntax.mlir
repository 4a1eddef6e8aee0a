// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic --mlir-print-local-scope

#row = affine_map<(i, j) -> (i)>
#all = affine_map<(i, j) -> (i, j)>
#sum = {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"], doc = "sums", library_call = "sum"}

func.func @generic(%a: tensor<4x?xindex>, %to: tensor<4xindex>) -> tensor<4xindex> {
  %0 = linalg.generic #sum ins(%a : tensor<4x?xindex>) outs(%to : tensor<4xindex>) attrs = {tag} {
  ^bb0(%x: index, %old: index):
    %j = linalg.index 1 : index
    %new = arith.addi %old, %j : index
    linalg.yield %new : index
  } -> tensor<4xindex>
  return %0 : tensor<4xindex>
}

func.func @named(%a: memref<4x4xi8>, %c: memref<4x4xi32>, %f: memref<4x4xf32>, %x: f32,
                 %image: memref<1x9x2xf16>, %filter: memref<2x2x3xf16>, %out: memref<1x3x3xf32>) {
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %a : memref<4x4xi8>, memref<4x4xi8>) outs(%c : memref<4x4xi32>)
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%f, %f : memref<4x4xf32>, memref<4x4xf32>) outs(%f : memref<4x4xf32>)
  linalg.fill ins(%x : f32) outs(%f : memref<4x4xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<reciprocal> ins(%f : memref<4x4xf32>) outs(%f : memref<4x4xf32>)
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
      ins(%image, %filter : memref<1x9x2xf16>, memref<2x2x3xf16>) outs(%out : memref<1x3x3xf32>)
  return
}

func.func @random(%low: f64, %high: f64, %seed: i32, %to: memref<2x2xf32>) {
  linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%to : memref<2x2xf32>)
  return
}

func.func @primitive(%a: tensor<4x8xf32>, %t: tensor<8x4xf32>, %v: tensor<4xf32>) {
  %0 = linalg.map { arith.mulf {fastmath = #arith.fastmath<fast>} } ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>)
  %1 = linalg.reduce { arith.addf } ins(%a : tensor<4x8xf32>) outs(%v : tensor<4xf32>) dimensions = [1]
  %2 = linalg.reduce ins(%a : tensor<4x8xf32>) outs(%v : tensor<4xf32>) dimensions = [1] (%x: f32, %old: f32) {
    %new = arith.subf %x, %old : f32
    linalg.yield %new : f32
  }
  %3 = linalg.transpose ins(%a : tensor<4x8xf32>) outs(%t : tensor<8x4xf32>) permutation = [1, 0]
  %4 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%a : tensor<4x8xf32>) dimensions = [1]
  return
}

func.func @relayout(%a: tensor<7x?xf32>, %tiles: tensor<?x2x4x?xf32>, %zero: f32, %n: index) {
  %0 = linalg.pack %a padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %n]
      into %tiles : tensor<7x?xf32> -> tensor<?x2x4x?xf32>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %n]
      into %a : tensor<?x2x4x?xf32> -> tensor<7x?xf32>
  return
}
