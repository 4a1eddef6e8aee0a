// RUN: --loop-invariant-subset-hoisting

func.func @two_parts_of_a_nest(%t: tensor<16xf32>, %lo: index, %hi: index, %step: index) -> tensor<16xf32> {
  %r = scf.for %i = %lo to %hi step %step iter_args(%outer = %t) -> tensor<16xf32> {
    %s = scf.for %j = %lo to %hi step %step iter_args(%inner = %outer) -> tensor<16xf32> {
      %a = tensor.extract_slice %inner[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
      %a2 = arith.mulf %a, %a : tensor<4xf32>
      %0 = tensor.insert_slice %a2 into %inner[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
      %b = tensor.extract_slice %0[4] [4] [1] : tensor<16xf32> to tensor<4xf32>
      %b2 = arith.addf %a, %b : tensor<4xf32>
      %1 = tensor.insert_slice %b2 into %0[4] [4] [1] : tensor<4xf32> into tensor<16xf32>
      scf.yield %1 : tensor<16xf32>
    }
    scf.yield %s : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

func.func @apart_by_arithmetic(%t: tensor<?xf32>, %at: index, %lo: index, %hi: index, %step: index) -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  %next = arith.addi %at, %c4 : index
  %same = arith.subi %next, %c4 : index
  %r = scf.for %i = %lo to %hi step %step iter_args(%carried = %t) -> tensor<?xf32> {
    %a = tensor.extract_slice %carried[%at] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %b = tensor.extract_slice %carried[%next] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %sum = arith.addf %a, %b : tensor<4xf32>
    %0 = tensor.insert_slice %sum into %carried[%same] [4] [1] : tensor<4xf32> into tensor<?xf32>
    scf.yield %0 : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

func.func @overlapping_read(%t: tensor<16xf32>, %lo: index, %hi: index, %step: index) -> tensor<16xf32> {
  %r = scf.for %i = %lo to %hi step %step iter_args(%carried = %t) -> tensor<16xf32> {
    %a = tensor.extract_slice %carried[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %b = tensor.extract_slice %carried[3] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %sum = arith.addf %a, %b : tensor<4xf32>
    %0 = tensor.insert_slice %sum into %carried[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
    scf.yield %0 : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

func.func @moving_part(%t: tensor<16xf32>, %lo: index, %hi: index, %step: index) -> tensor<16xf32> {
  %r = scf.for %i = %lo to %hi step %step iter_args(%carried = %t) -> tensor<16xf32> {
    %a = tensor.extract_slice %carried[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %square = arith.mulf %a, %a : tensor<4xf32>
    %0 = tensor.insert_slice %square into %carried[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
    scf.yield %0 : tensor<16xf32>
  }
  return %r : tensor<16xf32>
}

// The read sees this round's write. MLIR 22 hoists the two, and gives it the last round's.
func.func @read_after_write(%t: tensor<16xf32>, %p: tensor<4xf32>, %lo: index, %hi: index, %step: index) -> (tensor<16xf32>, tensor<4xf32>) {
  %r:2 = scf.for %i = %lo to %hi step %step iter_args(%carried = %t, %total = %p) -> (tensor<16xf32>, tensor<4xf32>) {
    %0 = tensor.insert_slice %total into %carried[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
    %a = tensor.extract_slice %0[0] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %sum = arith.addf %a, %total : tensor<4xf32>
    %1 = tensor.insert_slice %p into %0[8] [4] [1] : tensor<4xf32> into tensor<16xf32>
    scf.yield %1, %sum : tensor<16xf32>, tensor<4xf32>
  }
  return %r#0, %r#1 : tensor<16xf32>, tensor<4xf32>
}
