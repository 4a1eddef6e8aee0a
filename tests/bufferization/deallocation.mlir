// RUN: --ownership-based-buffer-deallocation --buffer-deallocation-simplification --canonicalize
// RUN: --buffer-deallocation-pipeline --convert-bufferization-to-memref
func.func private @use(memref<4xf32>)

func.func @one_is_returned() -> memref<4xf32> {
  %kept = memref.alloc() : memref<4xf32>
  %scratch = memref.alloc() : memref<4xf32>
  call @use(%scratch) : (memref<4xf32>) -> ()
  return %kept : memref<4xf32>
}

func.func @argument_is_copied(%m: memref<4xf32>) -> memref<4xf32> {
  return %m : memref<4xf32>
}

func.func @new_each_round(%m: memref<4xf32>, %n: index, %end: index) {
  %last = scf.for %i = %n to %end step %n iter_args(%old = %m) -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    memref.copy %old, %new : memref<4xf32> to memref<4xf32>
    scf.yield %new : memref<4xf32>
  }
  call @use(%last) : (memref<4xf32>) -> ()
  return
}

func.func @needed_on_one_path(%c: i1) {
  %m = memref.alloc() : memref<4xf32>
  cf.cond_br %c, ^uses, ^end
^uses:
  call @use(%m) : (memref<4xf32>) -> ()
  cf.br ^end
^end:
  return
}
