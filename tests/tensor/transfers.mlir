// RUN: --fold-tensor-subset-ops
// RUN: --loop-invariant-subset-hoisting

func.func @read_of_slice(%t: tensor<?x?x?xf32>, %i: index, %j: index, %x: f32, %m: vector<2x4xi1>) -> (vector<4x2xf32>, vector<4xf32>, vector<2x4xf32>) {
  %part = tensor.extract_slice %t[1, %i, 2] [8, 1, 8] [1, 1, 1] : tensor<?x?x?xf32> to tensor<8x8xf32>
  %turned = vector.transfer_read %part[%i, %j], %x {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : tensor<8x8xf32>, vector<4x2xf32>
  %padded = vector.transfer_read %part[%i, %j], %x : tensor<8x8xf32>, vector<4xf32>
  %masked = vector.mask %m { vector.transfer_read %part[%j, %j], %x {in_bounds = [true, true]} : tensor<8x8xf32>, vector<2x4xf32> } : vector<2x4xi1> -> vector<2x4xf32>
  return %turned, %padded, %masked : vector<4x2xf32>, vector<4xf32>, vector<2x4xf32>
}

func.func @write_then_insert(%v: vector<4xf32>, %exact: tensor<4xf32>, %longer: tensor<6xf32>, %t: tensor<9x9xf32>, %i: index) -> (tensor<9x9xf32>, tensor<9x9xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %exact[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %filled = tensor.insert_slice %0 into %t[2, %i] [4, 1] [1, 1] : tensor<4xf32> into tensor<9x9xf32>
  %1 = vector.transfer_write %v, %longer[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<6xf32>
  %partly = tensor.insert_slice %1 into %t[2, %i] [6, 1] [1, 1] : tensor<6xf32> into tensor<9x9xf32>
  return %filled, %partly : tensor<9x9xf32>, tensor<9x9xf32>
}

func.func @accumulator(%t: tensor<?xf32>, %i: index, %n: index, %x: f32) -> tensor<?xf32> {
  %r = scf.for %k = %i to %n step %i iter_args(%carried = %t) -> tensor<?xf32> {
    %old = vector.transfer_read %carried[%i], %x {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
    %new = arith.mulf %old, %old : vector<4xf32>
    %0 = vector.transfer_write %new, %carried[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
    scf.yield %0 : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// A lane past the end is the padding in every round. MLIR 22 hoists the pair, and so carries it.
func.func @past_the_end(%t: tensor<3xf32>, %i: index, %n: index, %x: f32) -> tensor<3xf32> {
  %r = scf.for %k = %i to %n step %i iter_args(%carried = %t) -> tensor<3xf32> {
    %old = vector.transfer_read %carried[%i], %x : tensor<3xf32>, vector<4xf32>
    %new = vector.shuffle %old, %old [3, 2, 1, 0] : vector<4xf32>, vector<4xf32>
    %0 = vector.transfer_write %new, %carried[%i] : vector<4xf32>, tensor<3xf32>
    scf.yield %0 : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}
