// RUN: --canonicalize

func.func @fills(%x: f32, %to: tensor<4x2xf32>, %i: index) -> (tensor<8xf32>, f32) {
  %0 = linalg.fill ins(%x : f32) outs(%to : tensor<4x2xf32>) -> tensor<4x2xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<4x2xf32> into tensor<8xf32>
  %2 = tensor.extract %0[%i, %i] : tensor<4x2xf32>
  return %1, %2 : tensor<8xf32>, f32
}

func.func @sizes(%a: tensor<4x8xf32>, %b: tensor<?x?xf32>, %c: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<?x?xf32>) outs(%c : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

func.func @there_and_back(%a: tensor<2x3xf32>, %t: tensor<3x2xf32>) -> tensor<2x3xf32> {
  %0 = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%t : tensor<3x2xf32>) permutation = [1, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x2xf32>) outs(%a : tensor<2x3xf32>) permutation = [1, 0]
  return %1 : tensor<2x3xf32>
}

func.func @transposed_broadcast(%a: tensor<2x3xf32>, %wide: tensor<2x5x3xf32>, %to: tensor<5x3x2xf32>) -> tensor<5x3x2xf32> {
  %0 = linalg.broadcast ins(%a : tensor<2x3xf32>) outs(%wide : tensor<2x5x3xf32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<2x5x3xf32>) outs(%to : tensor<5x3x2xf32>) permutation = [1, 2, 0]
  return %1 : tensor<5x3x2xf32>
}

func.func @tiles(%a: tensor<8xf32>, %tiles: tensor<2x4xf32>, %to: tensor<8xf32>, %zero: f32) -> tensor<8xf32> {
  %0 = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %to : tensor<2x4xf32> -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

func.func @buffers(%a: memref<4xf32>, %none: memref<0xf32>, %x: f32) {
  %any = memref.cast %a : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%any : memref<?xf32>)
  linalg.fill ins(%x : f32) outs(%none : memref<0xf32>)
  linalg.copy ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}
