// RUN: --split-input-file --transform-interpreter --test-transform-dialect-erase-schedule --canonicalize --cse

// The reduction becomes the outermost loop.
!op = !transform.any_op
func.func @product(%a: tensor<2x4xf32>, %b: tensor<4x3xf32>, %c: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<2x4xf32>, tensor<4x3xf32>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1 = transform.structured.generalize %0 : (!op) -> !op
    %2 = transform.structured.interchange %1 iterator_interchange = [2, 0, 1] : (!op) -> !op
    transform.yield
  }
}

// -----

// There and back again.
!op = !transform.any_op
func.func @product(%a: tensor<2x4xf32>, %b: tensor<4x3xf32>, %c: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<2x4xf32>, tensor<4x3xf32>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1 = transform.structured.generalize %0 : (!op) -> !op
    %2 = transform.structured.specialize %1 : (!op) -> !op
    transform.yield
  }
}

// -----

// A convolution of one row has one dimension.
!op = !transform.any_op
!result = tensor<1x1x4x4xf32>
func.func @convolve(%image: tensor<1x1x6x2xf32>, %filter: tensor<1x3x2x4xf32>, %out: !result) -> !result {
  %0 = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : tensor<1x1x6x2xf32>, tensor<1x3x2x4xf32>)
      outs(%out : !result) -> !result
  return %0 : !result
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!op) -> !op
    %1 = transform.structured.decompose %0 : (!op) -> !op
    transform.yield
  }
}

// -----

// A convolution as a product.
!op = !transform.any_op
!result = tensor<1x2x4x4xf32>
func.func @convolve(%image: tensor<1x3x6x2xf32>, %filter: tensor<2x3x2x4xf32>, %out: !result) -> !result {
  %0 = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : tensor<1x3x6x2xf32>, tensor<2x3x2x4xf32>)
      outs(%out : !result) -> !result
  return %0 : !result
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!op) -> !op
    %1:2 = transform.structured.convert_conv2d_to_img2col %0 : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// A softmax is two reductions and two maps.
!op = !transform.any_op
func.func @softmax(%t: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %0 = linalg.softmax dimension(1) ins(%t : tensor<2x5xf32>) outs(%t : tensor<2x5xf32>) -> tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    %1 = transform.structured.decompose_interface %0 : (!op) -> !op
    transform.yield
  }
}

// -----

// The result is a handle to the loops.
!op = !transform.any_op
func.func @twice(%a: memref<8xf32>, %b: memref<8xf32>) {
  linalg.add ins(%a, %a : memref<8xf32>, memref<8xf32>) outs(%b : memref<8xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %1 = transform.structured.convert_to_loops %0 : (!op) -> !op
    transform.annotate %1 "new" : !op
    transform.yield
  }
}

// -----

// Padding to multiples.
!op = !transform.any_op
func.func @product(%a: tensor<3x5xf32>, %b: tensor<5x8xf32>, %c: tensor<3x8xf32>) -> tensor<3x8xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<3x5xf32>, tensor<5x8xf32>) outs(%c : tensor<3x8xf32>) -> tensor<3x8xf32>
  return %0 : tensor<3x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1:3 = transform.structured.pad %0 pad_to_multiple_of [4, 4] {padding_dimensions = [0, 2]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// Tiles along two of three loops.
!op = !transform.any_op
func.func @product(%a: tensor<4x8xf32>, %b: tensor<8x6xf32>, %c: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x6xf32>) outs(%c : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %0 : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1 = transform.structured.pack %0 packed_sizes = [2, 0, 4] : (!op) -> !op
    transform.yield
  }
}

// -----

// A pack and an unpack as simpler ops.
!op = !transform.any_op
func.func @round_trip(%t: tensor<5x8xf32>, %tiles: tensor<2x4x4x2xf32>, %x: f32) -> tensor<5x8xf32> {
  %0 = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %tiles
      : tensor<5x8xf32> -> tensor<2x4x4x2xf32>
  %1 = math.absf %0 : tensor<2x4x4x2xf32>
  %2 = linalg.unpack %1 inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %t : tensor<2x4x4x2xf32> -> tensor<5x8xf32>
  return %2 : tensor<5x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !transform.op<"linalg.pack">
    %1:3 = transform.structured.lower_pack %0 : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    %2 = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !transform.op<"linalg.unpack">
    %3:4 = transform.structured.lower_unpack %2 : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
            !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

// A tile of the destination gets a buffer of its own.
!op = !transform.any_op
func.func @twice(%a: memref<8xf32>, %b: memref<8xf32>) {
  linalg.add ins(%a, %a : memref<8xf32>, memref<8xf32>) outs(%b : memref<8xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %1:2 = transform.structured.tile_using_for %0 tile_sizes [4] : (!op) -> (!op, !op)
    %2 = transform.structured.promote %1#0 {operands_to_promote = [2], use_alloca} : (!op) -> !op
    transform.yield
  }
}

// -----

// A pad is a fill and an insertion.
!op = !transform.any_op
func.func @frame(%t: tensor<3x5xf32>, %x: f32) -> tensor<4x8xf32> {
  %0 = tensor.pad %t low[0, 0] high[1, 3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<3x5xf32> to tensor<4x8xf32>
  return %0 : tensor<4x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    %1 = transform.structured.rewrite_in_destination_passing_style %0 : (!op) -> !op
    transform.yield
  }
}

// -----

// A pad in another memory space.
!op = !transform.any_op
func.func @frame(%t: tensor<3x5xf32>, %x: f32) -> tensor<4x8xf32> {
  %0 = tensor.pad %t low[0, 0] high[1, 3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<3x5xf32> to tensor<4x8xf32>
  return %0 : tensor<4x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    %buffer, %new = transform.structured.bufferize_to_allocation %0 {memory_space = 3} : !op
    transform.yield
  }
}

// -----

// The fill writes straight into its place.
!op = !transform.any_op
func.func @clear(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<3xf32>
  %0 = linalg.fill ins(%x : f32) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %1 = tensor.insert_slice %0 into %t[2] [3] [1] : tensor<3xf32> into tensor<8xf32>
  return %1 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.bufferization.eliminate_empty_tensors %0 : !op
    %1 = transform.bufferization.one_shot_bufferize %0 : (!op) -> !op
    transform.yield
  }
}

// -----

// An empty tensor becomes an allocation.
!op = !transform.any_op
func.func @fresh() -> tensor<3xf32> {
  %0 = tensor.empty() : tensor<3xf32>
  return %0 : tensor<3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["tensor.empty"]} in %root : (!op) -> !transform.op<"tensor.empty">
    %1 = transform.bufferization.empty_tensor_to_alloc_tensor %0
        : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    transform.yield
  }
}

// -----

// Linalg's sets of patterns: dimensions of size 1, with reshapes.
!op = !transform.any_op
func.func @product(%a: tensor<1x4xf32>, %b: tensor<4x3xf32>, %c: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<1x4xf32>, tensor<4x3xf32>) outs(%c : tensor<1x3xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1 = transform.structured.generalize %0 : (!op) -> !op
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : !op
    transform.yield
  }
}

// -----

// And with slices.
!op = !transform.any_op
func.func @product(%a: tensor<1x4xf32>, %b: tensor<4x3xf32>, %c: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<1x4xf32>, tensor<4x3xf32>) outs(%c : tensor<1x3xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %1 = transform.structured.generalize %0 : (!op) -> !op
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !op
    transform.yield
  }
}

// -----

// A pack of one tile.
!op = !transform.any_op
func.func @tile(%t: tensor<3x2xf32>, %tile: tensor<1x1x2x4xf32>, %x: f32) -> tensor<1x1x2x4xf32> {
  %0 = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [1, 0] inner_tiles = [2, 4] into %tile
      : tensor<3x2xf32> -> tensor<1x1x2x4xf32>
  return %0 : tensor<1x1x2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.decompose_pack_unpack
      transform.apply_patterns.linalg.decompose_pad
    } : !op
    transform.yield
  }
}
