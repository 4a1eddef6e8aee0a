// RUN: --split-input-file --verify-diagnostics

func.func @sizes(%a: memref<2x3xf32>, %b: memref<5x2xf32>, %c: memref<2x2xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #0 to be 3, but found 5}}
  linalg.matmul ins(%a, %b : memref<2x3xf32>, memref<5x2xf32>) outs(%c : memref<2x2xf32>)
  return
}

// -----

func.func @window(%a: memref<4xf32>, %w: memref<3xf32>) {
  // expected-error @+1 {{to be greater than or equal to 5, but found 4}}
  linalg.conv_1d ins(%a, %w : memref<4xf32>, memref<3xf32>) outs(%w : memref<3xf32>)
  return
}

// -----

func.func @unbounded(%a: memref<4xf32>) {
  // expected-error @+1 {{invalid indexing maps are non-invertible}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]} outs(%a : memref<4xf32>) {
  ^bb0(%old: f32):
    linalg.yield %old : f32
  }
  return
}

// -----

func.func @mixed(%a: tensor<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected to have pure tensor or buffer semantics}}
  linalg.copy ins(%a : tensor<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @elements(%a: memref<4xi32>) {
  // expected-error @+1 {{unsupported non numeric type}}
  linalg.exp ins(%a : memref<4xi32>) outs(%a : memref<4xi32>)
  return
}

// -----

func.func @counter(%a: memref<4xindex>) {
  linalg.map outs(%a : memref<4xindex>) (%old: index) {
    // expected-error @+1 {{expected dim (1) to be lower than the number of loops (1)}}
    %j = linalg.index 1 : index
    linalg.yield %j : index
  }
  return
}

// -----

func.func @permutation(%a: memref<4x4xf32>) {
  // expected-error @+1 {{permutation is not valid}}
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%a : memref<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @remainder(%a: tensor<7xf32>, %to: tensor<2x4xf32>) {
  // expected-error @+1 {{Only full tiles are supported when padding_value is not set}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %to : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @located(%a: memref<4xui32>) {
  // expected-error @+1 {{'arith.addi' op operand #0 must be signless-integer-like}}
  linalg.add ins(%a, %a : memref<4xui32>, memref<4xui32>) outs(%a : memref<4xui32>)
  return
}
