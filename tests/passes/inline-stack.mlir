// RUN: --split-input-file --inline=default-pipeline=

// A small buffer joins the caller's frame. A large one, or one in a loop, gets a scope.
func.func private @use(memref<?xi8>)
func.func private @small() {
  %0 = memref.alloca() : memref<16xi8>
  %1 = memref.cast %0 : memref<16xi8> to memref<?xi8>
  call @use(%1) : (memref<?xi8>) -> ()
  return
}
func.func private @sized(%n: index) -> i8 {
  %0 = memref.alloca(%n) : memref<?xi8>
  %1 = memref.load %0[%n] : memref<?xi8>
  return %1 : i8
}
// A scope has one block, so this stays.
func.func private @branching(%n: index) {
  %0 = memref.alloca(%n) : memref<?xi8>
  cf.br ^end
^end:
  return
}
func.func @main(%n: index) {
  scf.for %i = %n to %n step %n {
    func.call @small() : () -> ()
  }
  cf.br ^loop
^loop:
  call @small() : () -> ()
  %0 = call @sized(%n) : (index) -> i8
  call @branching(%n) : (index) -> ()
  cf.br ^loop
}

// -----

// The alloca's dialect frees it, whatever kind of function it is in, and however deep.
func.func private @mixed(%c: i1, %n: i32) {
  scf.if %c {
    %0 = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  }
  return
}
func.func @main(%c: i1, %n: i32) {
  cf.br ^loop
^loop:
  call @mixed(%c, %n) : (i1, i32) -> ()
  cf.br ^loop
}
