// RUN: run -e main
// RUN: --linalg-decompose-aggregate-ops | run -e main
// RUN: --linalg-decompose-aggregate-ops '--tile-and-fuse=op=linalg.conv_2d_nhwc_fhwc sizes=0,3,1,0,2' | run -e main

// The result has a digit for each check that holds, so it is 1111.

#all = affine_map<(a, b, c, d) -> (a, b, c, d)>

// Small integers that differ from place to place.
func.func @numbers(%a: index, %b: index, %c: index, %d: index) -> tensor<?x?x?x?xf64> {
  %empty = tensor.empty(%a, %b, %c, %d) : tensor<?x?x?x?xf64>
  %0 = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      outs(%empty : tensor<?x?x?x?xf64>) {
  ^bb0(%old: f64):
    %i = linalg.index 1 : index
    %j = linalg.index 2 : index
    %n = affine.apply affine_map<(i, j) -> ((i * 7 + j * 3) mod 11)>(%i, %j)
    %w = arith.index_cast %n : index to i64
    %x = arith.sitofp %w : i64 to f64
    linalg.yield %x : f64
  } -> tensor<?x?x?x?xf64>
  return %0 : tensor<?x?x?x?xf64>
}

func.func @is_near(%x: f64, %y: f64) -> i1 {
  %tolerance = arith.constant 1.0e-9 : f64
  %difference = arith.subf %x, %y : f64
  %distance = math.absf %difference : f64
  %0 = arith.cmpf olt, %distance, %tolerance : f64
  return %0 : i1
}

func.func @are_near(%x: tensor<1x4x4x1xf64>, %y: tensor<1x4x4x1xf64>) -> i1 {
  %true = arith.constant dense<true> : tensor<i1>
  %0 = linalg.generic {indexing_maps = [#all, #all, affine_map<(a, b, c, d) -> ()>],
                       iterator_types = ["reduction", "reduction", "reduction", "reduction"]}
      ins(%x, %y : tensor<1x4x4x1xf64>, tensor<1x4x4x1xf64>) outs(%true : tensor<i1>) {
  ^bb0(%p: f64, %q: f64, %so_far: i1):
    %near = func.call @is_near(%p, %q) : (f64, f64) -> i1
    %all = arith.andi %so_far, %near : i1
    linalg.yield %all : i1
  } -> tensor<i1>
  %1 = tensor.extract %0[] : tensor<i1>
  return %1 : i1
}

// A Winograd convolution of one channel is the plain one.
func.func @winograd() -> i1 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %any_image = call @numbers(%c1, %c6, %c6, %c1) : (index, index, index, index) -> tensor<?x?x?x?xf64>
  %any_filter = call @numbers(%c1, %c3, %c3, %c1) : (index, index, index, index) -> tensor<?x?x?x?xf64>
  %image = tensor.cast %any_image : tensor<?x?x?x?xf64> to tensor<1x6x6x1xf64>
  %filter = tensor.cast %any_filter : tensor<?x?x?x?xf64> to tensor<1x3x3x1xf64>
  %bias = arith.constant dense<0.5> : tensor<1x4x4x1xf64>
  %plain = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x6x6x1xf64>, tensor<1x3x3x1xf64>)
      outs(%bias : tensor<1x4x4x1xf64>) -> tensor<1x4x4x1xf64>

  %small = tensor.empty() : tensor<4x4x1x1xf64>
  %large = tensor.empty() : tensor<4x4x2x2x1x1xf64>
  %u = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<1x3x3x1xf64>)
      outs(%small : tensor<4x4x1x1xf64>) -> tensor<4x4x1x1xf64>
  %v = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x6x6x1xf64>)
      outs(%large : tensor<4x4x2x2x1x1xf64>) -> tensor<4x4x2x2x1x1xf64>
  %wide = linalg.broadcast ins(%u : tensor<4x4x1x1xf64>) outs(%large : tensor<4x4x2x2x1x1xf64>) dimensions = [2, 3]
  %m = linalg.mul ins(%wide, %v : tensor<4x4x2x2x1x1xf64>, tensor<4x4x2x2x1x1xf64>)
      outs(%large : tensor<4x4x2x2x1x1xf64>) -> tensor<4x4x2x2x1x1xf64>
  %fast = linalg.winograd_output_transform fmr(F_2_3) ins(%m : tensor<4x4x2x2x1x1xf64>)
      outs(%bias : tensor<1x4x4x1xf64>) -> tensor<1x4x4x1xf64>
  %0 = call @are_near(%plain, %fast) : (tensor<1x4x4x1xf64>, tensor<1x4x4x1xf64>) -> i1
  return %0 : i1
}

// The last tile is padded, and unpacking gives the original.
func.func @relayout() -> (i1, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %padding = arith.constant -1.0 : f64
  %any = call @numbers(%c1, %c4, %c4, %c1) : (index, index, index, index) -> tensor<?x?x?x?xf64>
  %a = tensor.cast %any : tensor<?x?x?x?xf64> to tensor<1x4x4x1xf64>
  %tiles = tensor.empty() : tensor<2x1x1x2x2x3xf64>
  %packed = linalg.pack %a padding_value(%padding : f64) outer_dims_perm = [2, 0, 3, 1] inner_dims_pos = [2, 1]
      inner_tiles = [2, 3] into %tiles : tensor<1x4x4x1xf64> -> tensor<2x1x1x2x2x3xf64>
  %beyond = tensor.extract %packed[%c0, %c0, %c0, %c1, %c0, %c2] : tensor<2x1x1x2x2x3xf64>
  %0 = call @is_near(%beyond, %padding) : (f64, f64) -> i1
  %plain = tensor.empty() : tensor<1x4x4x1xf64>
  %back = linalg.unpack %packed outer_dims_perm = [2, 0, 3, 1] inner_dims_pos = [2, 1] inner_tiles = [2, 3] into %plain
      : tensor<2x1x1x2x2x3xf64> -> tensor<1x4x4x1xf64>
  %1 = call @are_near(%a, %back) : (tensor<1x4x4x1xf64>, tensor<1x4x4x1xf64>) -> i1
  return %0, %1 : i1, i1
}

// Two equal scores share evenly, however large they are.
func.func @softmax() -> i1 {
  %c1 = arith.constant 1 : index
  %half = arith.constant 0.5 : f64
  %scores = arith.constant dense<[[0.0, 1.0, 2.0], [-9000.0, 9000.0, 9000.0]]> : tensor<2x3xf64>
  %empty = tensor.empty() : tensor<2x3xf64>
  %shares = linalg.softmax dimension(1) ins(%scores : tensor<2x3xf64>) outs(%empty : tensor<2x3xf64>) -> tensor<2x3xf64>
  %share = tensor.extract %shares[%c1, %c1] : tensor<2x3xf64>
  %0 = call @is_near(%share, %half) : (f64, f64) -> i1
  return %0 : i1
}

func.func @append(%digits: i32, %holds: i1) -> i32 {
  %ten = arith.constant 10 : i32
  %shifted = arith.muli %digits, %ten : i32
  %digit = arith.extui %holds : i1 to i32
  %0 = arith.addi %shifted, %digit : i32
  return %0 : i32
}

func.func @main() -> i32 {
  %none = arith.constant 0 : i32
  %a = call @winograd() : () -> i1
  %b, %c = call @relayout() : () -> (i1, i1)
  %d = call @softmax() : () -> i1
  %0 = call @append(%none, %a) : (i32, i1) -> i32
  %1 = call @append(%0, %b) : (i32, i1) -> i32
  %2 = call @append(%1, %c) : (i32, i1) -> i32
  %3 = call @append(%2, %d) : (i32, i1) -> i32
  return %3 : i32
}
