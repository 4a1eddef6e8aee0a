// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

!inner = !fir.type<inner{z:complex<f32>,v:!fir.array<4xf32>}>
!outer = !fir.type<outer{i:i32,in:!inner}>
!sized = !fir.type<sized(n:i32){a:f32}>
#root = #llvm.tbaa_root<id = "root">
#any = #llvm.tbaa_type_desc<id = "any", members = {<#root, 0>}>
#tag = #llvm.tbaa_tag<base_type = #any, access_type = #any, offset = 0>

func.func @allocate(%n: index, %l: i32) {
  %0 = fir.alloca i32 {bindc_name = "i", pinned, uniq_name = "_QEi", t.note}
  %1 = fir.alloca !fir.array<?x?x!fir.char<1,?>>(%l : i32), %n, %n
  %2 = fir.alloca f32, %n
  %3 = fir.allocmem !fir.array<?xf32>, %n {fir.must_be_heap = true}
  %4 = fir.allocmem !sized(%l : i32)
  fir.freemem %3 : !fir.heap<!fir.array<?xf32>>
  return
}

func.func @access(%a: !fir.ref<i32>, %s: !fir.ref<!fir.char<1,4>>, %w: !fir.ref<!fir.char<4,4>>, %v: !fir.array<?xf32>,
                  %r: !fir.ref<!fir.array<?xf32>>, %shape: !fir.shape<1>) {
  %0 = fir.load %a {tbaa = [#tag]} : !fir.ref<i32>
  fir.store %0 to %a {nontemporal} : !fir.ref<i32>
  fir.prefetch %a {read, data, localityHint = 3 : i32} : !fir.ref<i32>
  fir.prefetch %a {write, instruction, localityHint = 0 : i32} : !fir.ref<i32>
  fir.copy %s to %s no_overlap : !fir.ref<!fir.char<1,4>>, !fir.ref<!fir.char<1,4>>
  fir.char_convert %s for %0 to %w : !fir.ref<!fir.char<1,4>>, i32, !fir.ref<!fir.char<4,4>>
  fir.save_result %v to %r(%shape) : !fir.array<?xf32>, !fir.ref<!fir.array<?xf32>>, !fir.shape<1>
  return
}

func.func @address(%o: !fir.ref<!outer>, %os: !fir.ref<!fir.array<3x!outer>>, %p: !fir.box<!sized>, %i: index, %l: i32,
                   %t: !fir.ref<tuple<i32, !fir.ref<f32>>>, %s: !fir.ref<!fir.char<1,4>>) {
  %0 = fir.coordinate_of %o, in, v, %i : (!fir.ref<!outer>, index) -> !fir.ref<f32>
  %1 = fir.coordinate_of %os, %i, in, z {t.note} : (!fir.ref<!fir.array<3x!outer>>, index) -> !fir.ref<complex<f32>>
  %2 = fir.field_index i, !outer
  %3 = fir.coordinate_of %o, %2 : (!fir.ref<!outer>, !fir.field) -> !fir.ref<i32>
  %4 = fir.len_param_index n, !sized
  %5 = fir.coordinate_of %p, %4 : (!fir.box<!sized>, !fir.len) -> !fir.ref<i32>
  %6 = fir.field_index a, !sized(%l : i32)
  %7 = fir.coordinate_of %t, %l : (!fir.ref<tuple<i32, !fir.ref<f32>>>, i32) -> !fir.llvm_ptr<!fir.ref<f32>>
  %8 = fir.coordinate_of %s, %i : (!fir.ref<!fir.char<1,4>>, index) -> !fir.ref<!fir.char<1>>
  return
}

func.func @declare(%a: !fir.ref<!fir.array<?x!fir.char<1,?>>>, %shape: !fir.shapeshift<1>, %l: index, %x: !fir.ref<f32>,
                   %common: !fir.ref<!fir.array<16xi8>>) {
  %0 = fir.dummy_scope : !fir.dscope
  %1 = fir.declare %a(%shape) typeparams %l dummy_scope %0 arg 1 {fortran_attrs = #fir.var_attrs<intent_in>, uniq_name = "a"}
      : (!fir.ref<!fir.array<?x!fir.char<1,?>>>, !fir.shapeshift<1>, index, !fir.dscope) -> !fir.ref<!fir.array<?x!fir.char<1,?>>>
  %2 = fir.declare %x storage(%common[4]) {uniq_name = "x"} : (!fir.ref<f32>, !fir.ref<!fir.array<16xi8>>) -> !fir.ref<f32>
  return
}
