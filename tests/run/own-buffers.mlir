// RUN: run
// RUN: --bufferization-mark-manual --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline
// A program may manage buffers of its own beside its tensors, and both stay right.

func.func @ramp(%start: i32) -> tensor<64xi32> {
  %t = tensor.generate {
  ^bb0(%i: index):
    %n = arith.index_cast %i : index to i32
    %v = arith.addi %n, %start : i32
    tensor.yield %v : i32
  } : tensor<64xi32>
  return %t : tensor<64xi32>
}

// The buffer that comes back is the caller's own, not a copy.
func.func @both(%m: memref<?xi32>, %start: i32) -> (memref<?xi32>, tensor<64xi32>) {
  %t = call @ramp(%start) : (i32) -> tensor<64xi32>
  return %m, %t : memref<?xi32>, tensor<64xi32>
}

func.func @calls() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %five = arith.constant 5 : i32
  %m = memref.alloc(%c2) : memref<?xi32>
  %same, %t = call @both(%m, %five) : (memref<?xi32>, i32) -> (memref<?xi32>, tensor<64xi32>)
  %x = tensor.extract %t[%c2] : tensor<64xi32>
  memref.store %x, %same[%c1] : memref<?xi32>
  %grown = memref.realloc %m(%c9) : memref<?xi32> to memref<?xi32>
  %y = memref.load %grown[%c1] : memref<?xi32>
  vector.print %y : i32
  memref.dealloc %grown : memref<?xi32>
  return
}

// Two tensors change places in each round of a loop of branches, and a third lives through it.
func.func @branches() {
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %rounds = arith.constant 5 : i32
  %kept = call @ramp(%rounds) : (i32) -> tensor<64xi32>
  %first = call @ramp(%zero) : (i32) -> tensor<64xi32>
  cf.br ^head(%zero, %first, %kept : i32, tensor<64xi32>, tensor<64xi32>)
^head(%i: i32, %a: tensor<64xi32>, %b: tensor<64xi32>):
  %more = arith.cmpi slt, %i, %rounds : i32
  cf.cond_br %more, ^body, ^end
^body:
  %x = tensor.extract %a[%c3] : tensor<64xi32>
  %new = call @ramp(%x) : (i32) -> tensor<64xi32>
  %next = arith.addi %i, %one : i32
  cf.br ^head(%next, %b, %new : i32, tensor<64xi32>, tensor<64xi32>)
^end:
  %p = tensor.extract %a[%c3] : tensor<64xi32>
  %q = tensor.extract %b[%c3] : tensor<64xi32>
  %r = tensor.extract %kept[%c3] : tensor<64xi32>
  vector.print %p : i32
  vector.print %q : i32
  vector.print %r : i32
  return
}

// The task sees the tensor as it was, though its buffer is written to meanwhile.
func.func @tasks() {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %t = call @ramp(%one) : (i32) -> tensor<64xi32>
  %token, %cell = async.execute -> !async.value<memref<i32>> {
    %x = tensor.extract %t[%c0] : tensor<64xi32>
    %inner = func.call @ramp(%x) : (i32) -> tensor<64xi32>
    %y = tensor.extract %inner[%c0] : tensor<64xi32>
    %m = memref.alloc() : memref<i32>
    memref.store %y, %m[] : memref<i32>
    async.yield %m : memref<i32>
  }
  %u = tensor.insert %two into %t[%c0] : tensor<64xi32>
  %buffer = bufferization.to_buffer %u : tensor<64xi32> to memref<64xi32>
  %done = async.execute(%cell as %m: !async.value<memref<i32>>) {
    %x = memref.load %m[] : memref<i32>
    %y = memref.load %buffer[%c0] : memref<64xi32>
    vector.print %x : i32
    vector.print %y : i32
    memref.dealloc %m : memref<i32>
    memref.dealloc %buffer : memref<64xi32>
    async.yield
  }
  async.await %done : !async.token
  return
}

func.func @main() {
  call @calls() : () -> ()
  call @branches() : () -> ()
  call @tasks() : () -> ()
  return
}
