// RUN: --buffer-loop-hoisting
// RUN: --buffer-hoisting
// RUN: --promote-buffers-to-stack
// RUN: --drop-equivalent-buffer-results --buffer-results-to-out-params
func.func private @use(memref<4xf32>)

func.func @scratch_in_loop(%n: index) {
  scf.for %i = %n to %n step %n {
    %m = memref.alloc() : memref<4xf32>
    func.call @use(%m) : (memref<4xf32>) -> ()
  }
  return
}

func.func private @choose(%c: i1, %given: memref<4xf32>) -> (memref<4xf32>, memref<4xf32>) {
  %r = scf.if %c -> memref<4xf32> {
    %m = memref.alloc() : memref<4xf32>
    scf.yield %m : memref<4xf32>
  } else {
    scf.yield %given : memref<4xf32>
  }
  return %r, %given : memref<4xf32>, memref<4xf32>
}

func.func @caller(%c: i1, %m: memref<4xf32>) {
  %r:2 = call @choose(%c, %m) : (i1, memref<4xf32>) -> (memref<4xf32>, memref<4xf32>)
  call @use(%r#0) : (memref<4xf32>) -> ()
  call @use(%r#1) : (memref<4xf32>) -> ()
  return
}
