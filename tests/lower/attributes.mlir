// RUN: --convert-to-llvm

func.func private @fast(!llvm.ptr {llvm.byval = index}, i8 {llvm.signext}) -> (i8 {llvm.zeroext})
  attributes {CConv = #llvm.cconv<fastcc>}
func.func private @in_c(memref<f32> {llvm.noalias}, i8 {llvm.signext}) -> (i8 {llvm.zeroext})
  attributes {llvm.emit_c_interface}

// What is said of the data is said only of a pointer to its first element.
func.func private @buffers(
  memref<f32> {llvm.align = 64 : i64, llvm.noundef, llvm.readonly},
  memref<f32, strided<[], offset: 1>> {llvm.align = 64 : i64, llvm.nonnull},
  memref<*xf32> {llvm.dereferenceable = 4096 : i64, llvm.noundef})

func.func private @fields(!llvm.struct<packed (ptr, array<2 x index>)>, !llvm.struct<"list", (struct<"list">, complex<f32>)>)

func.func @calls(%p: !llvm.ptr, %x: i8, %f: (i8) -> i8) {
  %0 = call @fast(%p, %x) {no_inline, no_unwind} : (!llvm.ptr, i8) -> i8
  %1 = "func.call_indirect"(%f, %x) <{arg_attrs = [{llvm.signext}], res_attrs = [{llvm.zeroext}]}> : ((i8) -> i8, i8) -> i8
  return
}

#rolled = #llvm.loop_annotation<unroll = <disable = true>>
func.func @loops(%n: index, %more: i1) {
  scf.for %i = %n to %n step %n {
  } {llvm.loop_annotation = #rolled}
  scf.while : () -> () {
    scf.condition(%more)
  } do {
    scf.yield
  } attributes {loop_annotation = #rolled}
  scf.parallel (%i) = (%n) to (%n) step (%n) {
  } {loop_annotation = #rolled}
  cf.br ^again
^again:
  cf.cond_br %more, ^again, ^end {loop_annotation = #rolled}
^end:
  return
}

// Loads assume an element's own alignment, so a smaller one is raised.
memref.global "private" @lanes : memref<vector<16xf32>> = uninitialized {alignment = 4}
func.func @aligned() {
  %0 = memref.alloca() {alignment = 1} : memref<f64>
  return
}
