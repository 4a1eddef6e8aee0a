// RUN: --resolve-ranked-shaped-type-result-dims
// RUN: --resolve-shaped-type-result-dims

func.func @sizes(%t: tensor<?x4xf32>, %u: tensor<?xf32>, %x: f32, %n: index) -> (index, index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %rows = tensor.expand_shape %u [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  %padded = tensor.pad %u low[%n] high[3] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %joined = tensor.concat dim(0) %u, %padded : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %column = tensor.extract_slice %t[0, 0] [%n, 1] [1, 1] : tensor<?x4xf32> to tensor<?xf32>
  %placed = tensor.insert_slice %u into %t[0, 0] [%n, 1] [1, 1] : tensor<?xf32> into tensor<?x4xf32>
  %filled = tensor.splat %x[%n] : tensor<?xf32>
  %0 = tensor.dim %flat, %c0 : tensor<?xf32>
  %1 = tensor.dim %rows, %c0 : tensor<?x4xf32>
  %2 = tensor.dim %padded, %c0 : tensor<?xf32>
  %3 = tensor.dim %joined, %c0 : tensor<?xf32>
  %4 = tensor.dim %column, %c0 : tensor<?xf32>
  %5 = tensor.dim %placed, %c0 : tensor<?x4xf32>
  %6 = tensor.dim %filled, %c0 : tensor<?xf32>
  return %0, %1, %2, %3, %4, %5, %6 : index, index, index, index, index, index, index
}

func.func @shared(%t: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<?xf32> {
    %n = tensor.dim %out, %c0 : tensor<?xf32>
    %filled = tensor.splat %x[%n] : tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %filled into %out[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}
