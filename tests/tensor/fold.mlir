// RUN: --canonicalize

func.func @sizes(%t: tensor<4x?xf32>, %n: index, %x: f32, %shape: tensor<2xi32>) -> (index, index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rank = tensor.rank %t : tensor<4x?xf32>
  %static = tensor.dim %t, %c0 : tensor<4x?xf32>
  %cast = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  %of_cast = tensor.dim %cast, %c1 : tensor<*xf32>
  %empty = tensor.empty(%n) : tensor<2x?xf32>
  %of_empty = tensor.dim %empty, %c1 : tensor<2x?xf32>
  %slice = tensor.extract_slice %t[0, 0] [2, %n] [1, 1] : tensor<4x?xf32> to tensor<2x?xf32>
  %of_slice = tensor.dim %slice, %c1 : tensor<2x?xf32>
  %insert = tensor.insert %x into %t[%n, %n] : tensor<4x?xf32>
  %of_insert = tensor.dim %insert, %c1 : tensor<4x?xf32>
  %reshape = tensor.reshape %t(%shape) : (tensor<4x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %of_reshape = tensor.dim %reshape, %n : tensor<?x?xf32>
  return %rank, %static, %of_cast, %of_empty, %of_slice, %of_insert, %of_reshape : index, index, index, index, index, index, index
}

func.func @size_of_regrouping(%t: tensor<?x4xf32>, %u: tensor<?xf32>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %rows = tensor.expand_shape %u [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  %a = tensor.dim %flat, %c0 : tensor<?xf32>
  %b = tensor.dim %rows, %c0 : tensor<?x4xf32>
  return %a, %b : index, index
}

func.func @elements(%x: i32, %y: i32, %i: index, %t: tensor<4xi32>) -> (i32, i32, i32, i32, i32, i32, index, index, i32, complex<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %splat = arith.constant dense<7> : tensor<4xi32>
  %dense = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %sparse = arith.constant sparse<[[0, 1]], [5]> : tensor<2x2xi32>
  %complex = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>
  %listed = tensor.from_elements %x, %y : tensor<2xi32>
  %inserted = tensor.insert %y into %t[%c1] : tensor<4xi32>
  %converted = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %generated = tensor.generate %i {
  ^bb0(%at: index):
    %square = arith.muli %at, %at : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %0 = tensor.extract %splat[%i] : tensor<4xi32>
  %1 = tensor.extract %dense[%c1, %c0] : tensor<2x2xi32>
  %2 = tensor.extract %sparse[%c0, %c1] : tensor<2x2xi32>
  %3 = tensor.extract %sparse[%c1, %c1] : tensor<2x2xi32>
  %4 = tensor.extract %listed[%c1] : tensor<2xi32>
  %5 = tensor.extract %inserted[%c1] : tensor<4xi32>
  %6 = tensor.extract %converted[%i] : tensor<4xindex>
  %7 = tensor.extract %generated[%i] : tensor<?xindex>
  %outside = tensor.extract %dense[%c0, %c9] : tensor<2x2xi32>
  %8 = tensor.extract %complex[%c1] : tensor<2xcomplex<f32>>
  return %0, %1, %2, %3, %4, %5, %6, %7, %outside, %8 : i32, i32, i32, i32, i32, i32, index, index, i32, complex<f32>
}

func.func @constants(%keys: tensor<3x1xindex>) -> (tensor<2xf32>, tensor<3xf32>, tensor<2x2xi1>, tensor<2xf32>, tensor<3xf32>, tensor<?xf32>) {
  %c3 = arith.constant 3 : index
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %bits = arith.constant dense<[true, false, false, true]> : tensor<4xi1>
  %listed = tensor.from_elements %one, %two : tensor<2xf32>
  %splat = tensor.splat %two : tensor<3xf32>
  %square = tensor.expand_shape %bits [[0, 1]] output_shape [2, 2] : tensor<4xi1> into tensor<2x2xi1>
  %part = tensor.extract_slice %splat[1] [2] [1] : tensor<3xf32> to tensor<2xf32>
  %picked = tensor.gather %splat[%keys] gather_dims([0]) : (tensor<3xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  %unsized = tensor.splat %one[%c3] : tensor<?xf32>
  return %listed, %splat, %square, %part, %picked, %unsized : tensor<2xf32>, tensor<3xf32>, tensor<2x2xi1>, tensor<2xf32>, tensor<3xf32>, tensor<?xf32>
}

func.func @casts(%t: tensor<4x?xf32>, %u: tensor<?x?xf32>, %n: index) -> (tensor<?x8xf32>, tensor<?x?xf32>, tensor<4x?xui32>, tensor<4x?xf32>, tensor<3xf32>) {
  %0 = tensor.cast %t : tensor<4x?xf32> to tensor<?x?xf32>
  %joined = tensor.cast %0 : tensor<?x?xf32> to tensor<?x8xf32>
  %1 = tensor.cast %u : tensor<?x?xf32> to tensor<4x8xf32>
  %claims_a_size = tensor.cast %1 : tensor<4x8xf32> to tensor<?x?xf32>
  %2 = tensor.bitcast %t : tensor<4x?xf32> to tensor<4x?xi32>
  %bits = tensor.bitcast %2 : tensor<4x?xi32> to tensor<4x?xui32>
  %3 = tensor.empty(%n, %n) : tensor<?x?xf32>
  %empty = tensor.cast %3 : tensor<?x?xf32> to tensor<4x?xf32>
  %4 = tensor.extract_slice %u[0, 0] [1, %n] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
  %slice = tensor.cast %4 : tensor<?xf32> to tensor<3xf32>
  return %joined, %claims_a_size, %bits, %empty, %slice : tensor<?x8xf32>, tensor<?x?xf32>, tensor<4x?xui32>, tensor<4x?xf32>, tensor<3xf32>
}

func.func @constant_sizes(%t: tensor<8x8xf32>, %p: tensor<?x?xf32>, %n: index) -> (tensor<?x?xf32>, tensor<?xindex>, tensor<?xf32>, tensor<8x8xf32>, tensor<?x?xf32>) {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %empty = tensor.empty(%c2, %n) : tensor<?x?xf32>
  %generated = tensor.generate %c2 {
  ^bb0(%at: index):
    tensor.yield %at : index
  } : tensor<?xindex>
  %row = tensor.extract_slice %t[%c2, %n] [1, %c2] [1, %c2] : tensor<8x8xf32> to tensor<?xf32>
  %placed = tensor.insert_slice %p into %t[%c2, 0] [%c2, %n] [1, 1] : tensor<?x?xf32> into tensor<8x8xf32>
  %outside = tensor.extract_slice %t[0, 0] [%c9, %n] [1, 1] : tensor<8x8xf32> to tensor<?x?xf32>
  return %empty, %generated, %row, %placed, %outside : tensor<?x?xf32>, tensor<?xindex>, tensor<?xf32>, tensor<8x8xf32>, tensor<?x?xf32>
}

func.func @slices(%t: tensor<8xf32>, %a: tensor<2xf32>, %b: tensor<2xf32>, %i: index) -> (tensor<8xf32>, tensor<2xf32>, tensor<8xf32>, tensor<8xf32>, tensor<?xf32>, tensor<2xf32>) {
  %all = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  %first = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %read_back = tensor.extract_slice %first[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %overwritten = tensor.insert_slice %b into %first[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %part = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %put_back = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %any = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %some = tensor.cast %a : tensor<2xf32> to tensor<?xf32>
  %of_casts = tensor.insert_slice %some into %any[1] [%i] [1] : tensor<?xf32> into tensor<?xf32>
  %of_cast = tensor.extract_slice %any[1] [2] [1] : tensor<?xf32> to tensor<2xf32>
  return %all, %read_back, %overwritten, %put_back, %of_casts, %of_cast : tensor<8xf32>, tensor<2xf32>, tensor<8xf32>, tensor<8xf32>, tensor<?xf32>, tensor<2xf32>
}

func.func @concat(%a: tensor<2x8xf32>, %b: tensor<3x?xf32>) -> (tensor<?x?xf32>, tensor<?x8xf32>) {
  %both = tensor.concat dim(0) %a, %b : (tensor<2x8xf32>, tensor<3x?xf32>) -> tensor<?x?xf32>
  %one = tensor.concat dim(0) %a : (tensor<2x8xf32>) -> tensor<?x8xf32>
  return %both, %one : tensor<?x?xf32>, tensor<?x8xf32>
}

func.func @regroup(%t: tensor<2x3x4xf32>, %u: tensor<?x?xf32>, %x: f32, %n: index, %m: index) -> (tensor<24xf32>, tensor<2x3x4xf32>, tensor<2x3x2x2xf32>, tensor<?x?xf32>, tensor<2x2xf32>, tensor<?x?x2xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %flat = tensor.collapse_shape %0 [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %undone = tensor.expand_shape %0 [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  %finer = tensor.expand_shape %0 [[0, 1], [2, 3]] output_shape [2, 3, 2, 2] : tensor<6x4xf32> into tensor<2x3x2x2xf32>
  %1 = tensor.cast %t : tensor<2x3x4xf32> to tensor<?x?x?xf32>
  %of_cast = tensor.collapse_shape %1 [[0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  %2 = tensor.splat %x : tensor<4xf32>
  %splat = tensor.expand_shape %2 [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %3 = tensor.expand_shape %u [[0], [1, 2, 3]] output_shape [%n, %m, 4, 2] : tensor<?x?xf32> into tensor<?x?x4x2xf32>
  %partly = tensor.collapse_shape %3 [[0], [1, 2], [3]] : tensor<?x?x4x2xf32> into tensor<?x?x2xf32>
  return %flat, %undone, %finer, %of_cast, %splat, %partly : tensor<24xf32>, tensor<2x3x4xf32>, tensor<2x3x2x2xf32>, tensor<?x?xf32>, tensor<2x2xf32>, tensor<?x?x2xf32>
}

func.func @expand_cast(%t: tensor<6x?xf32>, %n: index) -> tensor<?x?x?xf32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %any = tensor.cast %t : tensor<6x?xf32> to tensor<?x?xf32>
  %split = tensor.expand_shape %any [[0, 1], [2]] output_shape [%c2, %c3, %n] : tensor<?x?xf32> into tensor<?x?x?xf32>
  return %split : tensor<?x?x?xf32>
}

func.func @reshape(%t: tensor<?x4xf32>, %s: tensor<1xindex>, %r: tensor<2xindex>) -> (tensor<?x4xf32>, tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rows = tensor.dim %t, %c0 : tensor<?x4xf32>
  %own = tensor.from_elements %rows, %c4 : tensor<2xindex>
  %same = tensor.reshape %t(%own) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  %flat = tensor.reshape %t(%s) : (tensor<?x4xf32>, tensor<1xindex>) -> tensor<?xf32>
  %twice = tensor.reshape %flat(%r) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %same, %twice : tensor<?x4xf32>, tensor<?x?xf32>
}

func.func @pad(%t: tensor<4xf32>, %x: f32, %n: index) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<9xf32>, tensor<?xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %idle = tensor.pad %t low[%c0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<?xf32>
  %known = tensor.pad %t low[%c2] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<?xf32>
  %any = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %of_cast = tensor.pad %any low[1] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.pad %t low[%n] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<?xf32>
  %then_cast = tensor.cast %0 : tensor<?xf32> to tensor<9xf32>
  %1 = tensor.pad %t low[%n] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<?xf32>
  %twice = tensor.pad %1 low[2] high[3] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %kept = tensor.pad %t nofold low[0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<4xf32>
  return %idle, %known, %of_cast, %then_cast, %twice, %kept : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<9xf32>, tensor<?xf32>, tensor<4xf32>
}

func.func @pad_rows_then_columns(%t: tensor<32x32xf32>, %rows: index, %columns: index, %below: index, %right: index) -> tensor<8x4xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %t[16, 0] [%rows, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %1 = tensor.pad %0 low[0, 0] high[%below, 0] { ^bb0(%i: index, %j: index): tensor.yield %zero : f32 } : tensor<?x32xf32> to tensor<8x32xf32>
  %2 = tensor.extract_slice %1[0, 4] [8, %columns] [1, 1] : tensor<8x32xf32> to tensor<8x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %right] { ^bb0(%i: index, %j: index): tensor.yield %zero : f32 } : tensor<8x?xf32> to tensor<8x4xf32>
  return %3 : tensor<8x4xf32>
}

func.func @loops(%t: tensor<8xf32>, %p: tensor<2xf32>, %x: f32, %lo: index, %n: index) -> (tensor<?xf32>, tensor<?xf32>, tensor<8xf32>) {
  %any = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %counted = scf.for %i = %lo to %n step %n iter_args(%carried = %any) -> tensor<?xf32> {
    %next = tensor.insert %x into %carried[%i] : tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  %shared = scf.forall (%i) in (%n) shared_outs(%out = %any) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[%i] [2] [1] : tensor<2xf32> into tensor<?xf32>
    }
  }
  %alone = scf.forall (%i) = (3) to (4) step (1) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %counted, %shared, %alone : tensor<?xf32>, tensor<?xf32>, tensor<8xf32>
}

func.func @unread_result(%t: tensor<8xf32>, %p: tensor<2xf32>, %n: index) -> tensor<8xf32> {
  %r:2 = scf.forall (%i) in (%n) shared_outs(%first = %t, %second = %t) -> (tensor<8xf32>, tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %first[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %p into %second[%i] [2] [2] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %r#1 : tensor<8xf32>
}

func.func @write_to_cast(%t: tensor<8xf32>, %v: vector<4xf32>, %i: index) -> tensor<?xf32> {
  %any = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %written = vector.transfer_write %v, %any[%i] : vector<4xf32>, tensor<?xf32>
  return %written : tensor<?xf32>
}
