// RUN: --canonicalize
// MLIR 22 changes the meaning of these, or makes invalid IR.

// The sizes of 1 that the part leaves out are the same once the others are constant.
func.func @unit_sizes(%part: tensor<1x?x?xf32>, %whole: tensor<3x9x3x9xf32>) -> (tensor<3x9x3x9xf32>, tensor<1x?x?xf32>) {
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %placed = tensor.insert_slice %part into %whole[0, 0, 0, 0] [1, %c4, 1, %c6] [1, 1, 1, 1] : tensor<1x?x?xf32> into tensor<3x9x3x9xf32>
  %taken = tensor.extract_slice %whole[0, 0, 0, 0] [1, %c4, 1, %c6] [1, 1, 1, 1] : tensor<3x9x3x9xf32> to tensor<1x?x?xf32>
  return %placed, %taken : tensor<3x9x3x9xf32>, tensor<1x?x?xf32>
}

// Each round gives a longer tensor, so the loop cannot carry the type that it started with.
func.func @growing(%start: tensor<2xf32>, %lo: index, %hi: index, %step: index) -> tensor<?xf32> {
  %any = tensor.cast %start : tensor<2xf32> to tensor<?xf32>
  %long = scf.for %i = %lo to %hi step %step iter_args(%carried = %any) -> tensor<?xf32> {
    %next = tensor.concat dim(0) %carried, %start : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %long : tensor<?xf32>
}

// The element is what the buffer held before the store.
func.func @generated_from_memory(%buffer: memref<4xf32>, %x: f32, %i: index) -> f32 {
  %copy = tensor.generate {
  ^bb0(%at: index):
    %old = memref.load %buffer[%at] : memref<4xf32>
    tensor.yield %old : f32
  } : tensor<4xf32>
  memref.store %x, %buffer[%i] : memref<4xf32>
  %element = tensor.extract %copy[%i] : tensor<4xf32>
  return %element : f32
}

// Each result is its own shared tensor, with every update to it.
func.func @one_thread(%a: tensor<4xf32>, %b: tensor<4xf32>, %p: tensor<2xf32>, %q: tensor<2xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%first = %a, %second = %b) -> (tensor<4xf32>, tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %q into %second[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %p into %first[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}

// Each update keeps its own shared tensor once the casts are gone.
func.func @updates_out_of_order(%t: tensor<4xf32>, %p: tensor<2xf32>, %q: tensor<2xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %any = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r:2 = scf.forall (%i) = (0) to (4) step (2) shared_outs(%first = %any, %second = %any) -> (tensor<?xf32>, tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %q into %second[%i] [2] [1] : tensor<2xf32> into tensor<?xf32>
      tensor.parallel_insert_slice %p into %first[%i] [2] [1] : tensor<2xf32> into tensor<?xf32>
    }
  }
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>
}

// The region of a mask holds one op, so the cast stays outside.
func.func @masked_write_to_cast(%t: tensor<8xf32>, %v: vector<4xf32>, %m: vector<4xi1>, %i: index) -> tensor<?xf32> {
  %any = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %written = vector.mask %m { vector.transfer_write %v, %any[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %written : tensor<?xf32>
}
