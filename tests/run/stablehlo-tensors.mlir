// RUN: run -e indexing --input=dense<[[3.0,1.0,4.0,1.0],[5.0,9.0,2.0,6.0],[5.0,3.0,5.0,8.0]]>:tensor<3x4xf32> --input=dense<[[7],[-1],[1],[1]]>:tensor<4x1xi32>
// RUN: run -e windows --input=dense<[[3.0,1.0,4.0,1.0],[5.0,9.0,2.0,6.0],[5.0,3.0,5.0,8.0]]>:tensor<3x4xf32>
// RUN: run -e sorting --input=dense<[[3.0,1.0,4.0,1.0],[5.0,9.0,2.0,6.0],[5.0,3.0,5.0,8.0]]>:tensor<3x4xf32>
// RUN: run -e algebra --input=dense<[[3.0,1.0,4.0,1.0],[5.0,9.0,2.0,6.0],[5.0,3.0,5.0,8.0]]>:tensor<3x4xf32>
// RUN: run -e pieces
// RUN: run -e bits --input=dense<[1,2]>:tensor<2xui64>

!matrix = tensor<3x4xf32>
!number = tensor<f32>

// A read that is out of bounds moves inside, and a write is left out.
func.func @indexing(%x: !matrix, %at: tensor<4x1xi32>) -> (tensor<4x2xf32>, !matrix, tensor<2x2xf32>) {
  %0 = "stablehlo.gather"(%x, %at) {
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 2>
  } : (!matrix, tensor<4x1xi32>) -> tensor<4x2xf32>
  %1 = "stablehlo.scatter"(%x, %at, %0) ({
  ^bb0(%old: !number, %new: !number):
    %sum = stablehlo.add %old, %new : !number
    stablehlo.return %sum : !number
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  } : (!matrix, tensor<4x1xi32>, tensor<4x2xf32>) -> !matrix
  %first = stablehlo.slice %at [0:1, 0:1] : (tensor<4x1xi32>) -> tensor<1x1xi32>
  %seven = stablehlo.reshape %first : (tensor<1x1xi32>) -> tensor<i32>
  %2 = stablehlo.dynamic_slice %x, %seven, %seven, sizes = [2, 2] : (!matrix, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  return %0, %1, %2 : tensor<4x2xf32>, !matrix, tensor<2x2xf32>
}

func.func @windows(%x: !matrix) -> (tensor<2x2xf32>, !matrix, !matrix, tensor<1x2x3xf32>) {
  %zero = stablehlo.constant dense<0.0> : !number
  %0 = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: !number, %b: !number):
    %larger = stablehlo.maximum %a, %b : !number
    stablehlo.return %larger : !number
  }) {window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>, padding = dense<[[0, 1], [0, 0]]> : tensor<2x2xi64>} : (!matrix, !number) -> tensor<2x2xf32>
  %1 = "stablehlo.select_and_scatter"(%x, %0, %zero) ({
  ^bb0(%a: !number, %b: !number):
    %stays = stablehlo.compare GE, %a, %b : (!number, !number) -> tensor<i1>
    stablehlo.return %stays : tensor<i1>
  }, {
  ^bb0(%a: !number, %b: !number):
    %sum = stablehlo.add %a, %b : !number
    stablehlo.return %sum : !number
  }) {window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>, padding = dense<[[0, 1], [0, 0]]> : tensor<2x2xi64>} : (!matrix, tensor<2x2xf32>, !number) -> !matrix
  %running = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: !number, %b: !number):
    %sum = stablehlo.add %a, %b : !number
    stablehlo.return %sum : !number
  }) {window_dimensions = array<i64: 1, 4>, padding = dense<[[0, 0], [3, 0]]> : tensor<2x2xi64>} : (!matrix, !number) -> !matrix
  %image = stablehlo.reshape %x : (!matrix) -> tensor<1x2x6xf32>
  %kernel = stablehlo.constant dense<[[[1.0, 10.0]], [[-1.0, 2.0]]]> : tensor<2x1x2xf32>
  %2 = stablehlo.convolution(%image, %kernel) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0],
    window = {stride = [2], pad = [[1, 0]], rhs_dilate = [2], reverse = [true]}
    {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x2x6xf32>, tensor<2x1x2xf32>) -> tensor<1x2x3xf32>
  return %0, %1, %running, %2 : tensor<2x2xf32>, !matrix, !matrix, tensor<1x2x3xf32>
}

// Equal elements keep their order.
func.func @sorting(%x: !matrix) -> (tensor<3x4xi32>, tensor<3x2xi32>) {
  %rows = stablehlo.iota dim = 0 : tensor<3x4xi32>
  %0:2 = "stablehlo.sort"(%x, %rows) ({
  ^bb0(%a: !number, %b: !number, %i: tensor<i32>, %j: tensor<i32>):
    %precedes = stablehlo.compare GT, %a, %b : (!number, !number) -> tensor<i1>
    stablehlo.return %precedes : tensor<i1>
  }) {dimension = 0 : i64, is_stable = true} : (!matrix, tensor<3x4xi32>) -> (!matrix, tensor<3x4xi32>)
  %1:2 = chlo.top_k(%x, k = 2) : !matrix -> (tensor<3x2xf32>, tensor<3x2xi32>)
  return %0#1, %1#1 : tensor<3x4xi32>, tensor<3x2xi32>
}

func.func @algebra(%x: !matrix) -> (tensor<3x3xcomplex<f32>>, tensor<3x3xf16>, tensor<3x4xf16>) {
  %spectrum = stablehlo.fft %x, type = RFFT, length = [4] : (!matrix) -> tensor<3x3xcomplex<f32>>
  // Adding 1000 rounds away what the roots of unity leave.
  %offset = stablehlo.constant dense<(1000.0, 1000.0)> : tensor<3x3xcomplex<f32>>
  %0 = stablehlo.add %spectrum, %offset : tensor<3x3xcomplex<f32>>
  %gram = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1] : (!matrix, !matrix) -> tensor<3x3xf32>
  %factor = stablehlo.cholesky %gram, lower = true : tensor<3x3xf32>
  %solved = "stablehlo.triangular_solve"(%factor, %x) {left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (tensor<3x3xf32>, !matrix) -> !matrix
  %1 = stablehlo.convert %factor : (tensor<3x3xf32>) -> tensor<3x3xf16>
  %2 = stablehlo.convert %solved : (!matrix) -> tensor<3x4xf16>
  return %0, %1, %2 : tensor<3x3xcomplex<f32>>, tensor<3x3xf16>, tensor<3x4xf16>
}

func.func @bits(%state: tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>, tensor<3xui64>) {
  %next, %0 = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>)
  %last, %1 = stablehlo.rng_bit_generator %next, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui64>)
  return %last, %0, %1 : tensor<2xui64>, tensor<3xui32>, tensor<3xui64>
}

// An operand this large is widened in two pieces. Element (b, i, j) is i + 100 * b, and 1,600,000 of them are added.
!large = tensor<2x7x1600000xi8>
func.func @pieces() -> (tensor<2x7x2xi32>, tensor<2x2x7xi32>) {
  %batches = stablehlo.iota dim = 0 : !large
  %rows = stablehlo.iota dim = 1 : !large
  %hundred = stablehlo.constant dense<100> : !large
  %offsets = stablehlo.multiply %batches, %hundred : !large
  %x = stablehlo.add %rows, %offsets : !large
  %signs = stablehlo.constant dense<[1, -1]> : tensor<2xi8>
  %y = stablehlo.broadcast_in_dim %signs, dims = [1] : (tensor<2xi8>) -> tensor<2x2x1600000xi8>
  %0 = stablehlo.dot_general %x, %y, batching_dims = [0] x [0], contracting_dims = [2] x [2] : (!large, tensor<2x2x1600000xi8>) -> tensor<2x7x2xi32>
  %1 = stablehlo.dot_general %y, %x, batching_dims = [0] x [0], contracting_dims = [2] x [2] : (tensor<2x2x1600000xi8>, !large) -> tensor<2x2x7xi32>
  return %0, %1 : tensor<2x7x2xi32>, tensor<2x2x7xi32>
}
