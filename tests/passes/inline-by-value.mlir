// RUN: --split-input-file --inline=default-pipeline=

// The callee may write the original through a global, or compare the copy's address.
llvm.mlir.global internal @counter(0 : i16) : i16
llvm.func @bump(%p: !llvm.ptr {llvm.byval = i16}) -> i16 attributes {sym_visibility = "private", memory_effects = #llvm.memory_effects<other = write, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %counter = llvm.mlir.addressof @counter : !llvm.ptr
  %nine = llvm.mlir.constant(9 : i16) : i16
  llvm.store %nine, %counter : i16, !llvm.ptr
  %old = llvm.load %p : !llvm.ptr -> i16
  llvm.return %old : i16
}
llvm.func @same(%p: !llvm.ptr {llvm.byval = i16}, %q: !llvm.ptr) -> i1 attributes {sym_visibility = "private", memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %same = llvm.icmp "eq" %p, %q : !llvm.ptr
  llvm.return %same : i1
}
llvm.func @peek(%p: !llvm.ptr {llvm.byval = i16}) -> i16 attributes {sym_visibility = "private", memory_effects = #llvm.memory_effects<other = read, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %value = llvm.load %p : !llvm.ptr -> i16
  llvm.return %value : i16
}
llvm.func @two_copies_and_a_read(%p: !llvm.ptr) {
  %0 = llvm.call @bump(%p) : (!llvm.ptr) -> i16
  %1 = llvm.call @same(%p, %p) : (!llvm.ptr, !llvm.ptr) -> i1
  %2 = llvm.call @peek(%p) : (!llvm.ptr) -> i16
  llvm.return
}

// -----

// With no layout, this struct has 12 bytes or 16, so the target counts them. A loop frees the copy in each round.
llvm.func @use(!llvm.ptr)
llvm.func @pair(%p: !llvm.ptr {llvm.byval = !llvm.struct<(i32, i64)>}) attributes {sym_visibility = "private"} {
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
func.func @loop(%p: !llvm.ptr, %n: index) {
  scf.for %i = %n to %n step %n {
    llvm.call @pair(%p) : (!llvm.ptr) -> ()
  }
  return
}
