// RUN: --split-input-file --sccp --canonicalize --cse

// The argument is a copy's address, not the global's; and a `musttail` call's result must be what is returned.
llvm.mlir.global internal @table(0 : i32) : i32
llvm.func @clear(%p: !llvm.ptr {llvm.byval = i32}, %x: i32) attributes {sym_visibility = "private"} {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}
llvm.func @seven(%x: i32) -> i32 {
  %0 = llvm.mlir.constant(7 : i32) : i32
  llvm.return %0 : i32
}
llvm.func @main(%x: i32) -> i32 {
  %table = llvm.mlir.addressof @table : !llvm.ptr
  llvm.call @clear(%table, %x) : (!llvm.ptr {llvm.byval = i32}, i32) -> ()
  %0 = llvm.call musttail @seven(%x) : (i32) -> i32
  llvm.return %0 : i32
}

// -----

// A strict intrinsic may raise an exception, so only the other one goes.
llvm.func @strict(%x: f64) {
  %0 = llvm.intr.experimental.constrained.fptrunc %x tonearest strict : f64 to f32
  %1 = llvm.intr.experimental.constrained.fptrunc %x tonearest ignore : f64 to f32
  llvm.return
}

// -----

// The loop's annotation and the call's `no_inline` survive.
func.func private @step() -> i1
func.func @attributes() {
  %step = constant @step : () -> i1
  cf.br ^head
^head:
  %0 = call_indirect %step() {no_inline} : () -> i1
  cf.cond_br %0, ^latch, ^skip {note}
^latch:
  cf.br ^head {llvm.loop_annotation = #llvm.loop_annotation<mustProgress = true>}
^skip:
  cf.br ^end
^end:
  return
}

// -----

// A loop frees nothing, so its scope stays. An allocation stays under the test that bounds it.
func.func private @use(memref<?xi8>)
func.func @in_loop(%lo: index, %n: index) {
  scf.for %i = %lo to %n step %n {
    memref.alloca_scope {
      %0 = memref.alloca(%n) : memref<?xi8>
      func.call @use(%0) : (memref<?xi8>) -> ()
    }
  }
  return
}
func.func @guarded(%is_small: i1, %n: index) {
  scf.if %is_small {
    memref.alloca_scope {
      %0 = memref.alloca(%n) : memref<?xi8>
      func.call @use(%0) : (memref<?xi8>) -> ()
    }
  }
  return
}
