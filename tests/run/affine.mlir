// RUN: --lower-affine | run
// RUN: --affine-loop-unroll --lower-affine | run
// RUN: --affine-loop-invariant-code-motion --affine-loop-normalize --canonicalize --lower-affine | run
func.func private @printI64(i64)
func.func private @printNewline()

func.func @print(%i: index) {
  %number = arith.index_cast %i : index to i64
  call @printI64(%number) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @divide(%i: index) {
  %down = affine.apply affine_map<(d0) -> (d0 floordiv 8)>(%i)
  %up = affine.apply affine_map<(d0) -> (d0 ceildiv 8)>(%i)
  %rest = affine.apply affine_map<(d0) -> (d0 mod 8)>(%i)
  call @print(%down) : (index) -> ()
  call @print(%up) : (index) -> ()
  call @print(%rest) : (index) -> ()
  return
}

// Prints how many rounds ran, and the bound if any did.
func.func @count(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cell = memref.alloca() : memref<index>
  affine.store %c0, %cell[] : memref<index>
  %rounds = affine.for %i = 2 to %n iter_args(%old = %c0) -> index {
    affine.store %n, %cell[] : memref<index>
    %new = arith.addi %old, %c1 : index
    affine.yield %new : index
  }
  %seen = affine.load %cell[] : memref<index>
  call @print(%rounds) : (index) -> ()
  call @print(%seen) : (index) -> ()
  return
}

func.func @main() {
  %least = arith.constant -9223372036854775808 : index
  %c-9 = arith.constant -9 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  call @divide(%least) : (index) -> ()
  call @divide(%c-9) : (index) -> ()
  call @count(%c1) : (index) -> ()
  call @count(%c9) : (index) -> ()
  return
}
