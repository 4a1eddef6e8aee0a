// RUN: --one-shot-bufferize=bufferize-function-boundaries
// RUN: --eliminate-empty-tensors --one-shot-bufferize=bufferize-function-boundaries --cse --canonicalize
func.func @old_value_is_read(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<4xf32>, f32) {
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  %old = tensor.extract %t[%i] : tensor<4xf32>
  return %new, %old : tensor<4xf32>, f32
}

func.func @slice_in_place(%t: tensor<8xf32>, %x: f32, %n: index, %end: index) -> tensor<8xf32> {
  %r = scf.for %i = %n to %end step %n iter_args(%whole = %t) -> tensor<8xf32> {
    %part = tensor.extract_slice %whole[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %filled = linalg.fill ins(%x : f32) outs(%part : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %filled into %whole[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}

func.func @read_in_the_next_round(%t: tensor<4xf32>, %x: f32, %n: index) -> f32 {
  %sum = scf.for %i = %n to %n step %n iter_args(%total = %x) -> f32 {
    %old = tensor.extract %t[%i] : tensor<4xf32>
    %new = tensor.insert %old into %t[%n] : tensor<4xf32>
    %got = tensor.extract %new[%i] : tensor<4xf32>
    scf.yield %got : f32
  }
  return %sum : f32
}

func.func @constant_is_copied(%x: f32, %i: index) -> tensor<2xf32> {
  %c = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %new = tensor.insert %x into %c[%i] : tensor<2xf32>
  return %new : tensor<2xf32>
}

func.func @branches_exclude_each_other(%t: tensor<4xf32>, %x: f32, %i: index, %c: i1) -> tensor<4xf32> {
  %r = scf.if %c -> tensor<4xf32> {
    %new = tensor.insert %x into %t[%i] : tensor<4xf32>
    scf.yield %new : tensor<4xf32>
  } else {
    scf.yield %t : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}

func.func @empty(%t: tensor<8xf32>, %v: vector<2xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %blank = tensor.empty() : tensor<2xf32>
  %part = vector.transfer_write %v, %blank[%c0] : vector<2xf32>, tensor<2xf32>
  %r = tensor.insert_slice %part into %t[3] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
