// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

!parent = !fir.type<parent{i:i32}>
!t = !fir.type<t{parent:!parent,z:!fir.array<4xcomplex<f32>>,p:!fir.box<!fir.ptr<f32>>}>
!vector = !fir.box<!fir.array<?xf32>>
!string = !fir.ref<!fir.char<1,?>>
!temporary = !fir.ref<!fir.box<!fir.heap<!fir.array<?xf32>>>>

func.func @variables(%a: !fir.ref<!fir.array<?xf32>>, %s: !string, %t: !fir.ref<!t>, %shape: !fir.shape<1>, %i: index,
                     %scope: !fir.dscope, %temporary: !temporary, %present: i1) {
  %0:2 = hlfir.declare %a(%shape) dummy_scope %scope arg 1 {uniq_name = "a"}
      : (!fir.ref<!fir.array<?xf32>>, !fir.shape<1>, !fir.dscope) -> (!vector, !fir.ref<!fir.array<?xf32>>)
  %1:2 = hlfir.declare %s typeparams %i {uniq_name = "s"} : (!string, index) -> (!fir.boxchar<1>, !string)
  %2:2 = hlfir.declare %0#0 skip_rebox {uniq_name = "b"} : (!vector) -> (!vector, !vector)
  %3 = hlfir.designate %0#0 (%i) : (!vector, index) -> !fir.ref<f32>
  %4 = hlfir.designate %0#0 (%i:%i:%i) shape %shape : (!vector, index, index, index, !fir.shape<1>) -> !vector
  %5 = hlfir.designate %1#0 substr %i, %i typeparams %i : (!fir.boxchar<1>, index, index, index) -> !fir.boxchar<1>
  %6 = hlfir.designate %t{"z"} <%shape> (%i) imag : (!fir.ref<!t>, !fir.shape<1>, index) -> !fir.ref<f32>
  %7 = hlfir.designate %t{"z"} real shape %shape : (!fir.ref<!t>, !fir.shape<1>) -> !fir.box<!fir.array<4xf32>>
  %8 = hlfir.designate %t{"p"} {fortran_attrs = #fir.var_attrs<pointer>} : (!fir.ref<!t>) -> !fir.ref<!fir.box<!fir.ptr<f32>>>
  %9 = hlfir.parent_comp %t : (!fir.ref<!t>) -> !fir.ref<!parent>
  %10 = hlfir.null !fir.ref<none>
  %11:2 = hlfir.copy_in %4 to %temporary handle_optional %present : (!vector, !temporary, i1) -> (!vector, i1)
  hlfir.copy_out %temporary, %11#1 to %4 : (!temporary, i1, !vector) -> ()
  return
}

func.func @expressions(%a: !vector, %shape: !fir.shape<1>, %c: !fir.class<!t>, %free: i1, %s: !hlfir.expr<!fir.char<1,?>>) {
  %0 = hlfir.as_expr %a move %free : (!vector, i1) -> !hlfir.expr<?xf32>
  %1 = hlfir.elemental %shape unordered : (!fir.shape<1>) -> !hlfir.expr<?xf32> {
  ^bb0(%i: index):
    %x = hlfir.apply %0, %i : (!hlfir.expr<?xf32>, index) -> f32
    %y = hlfir.no_reassoc %x : f32
    hlfir.yield_element %y : f32
  }
  %2 = hlfir.elemental %shape mold %c : (!fir.shape<1>, !fir.class<!t>) -> !hlfir.expr<?x!t?> {
  ^bb0(%i: index):
    hlfir.yield_element %c : !fir.class<!t>
  }
  %3 = hlfir.eval_in_mem shape %shape : (!fir.shape<1>) -> !hlfir.expr<4xf32> {
  ^bb0(%memory: !fir.ref<!fir.array<4xf32>>):
    fir.call @fill(%memory) : (!fir.ref<!fir.array<4xf32>>) -> ()
  }
  %4 = hlfir.shape_of %1 : (!hlfir.expr<?xf32>) -> !fir.shape<1>
  %5 = hlfir.get_extent %4 {dim = 0 : index} : (!fir.shape<1>) -> index
  %6 = hlfir.get_length %s : (!hlfir.expr<!fir.char<1,?>>) -> index
  %7:3 = hlfir.associate %1(%4) {adapt.valuebyref} : (!hlfir.expr<?xf32>, !fir.shape<1>) -> (!vector, !fir.ref<!fir.array<?xf32>>, i1)
  hlfir.end_associate %7#1, %7#2 : !fir.ref<!fir.array<?xf32>>, i1
  hlfir.destroy %1 : !hlfir.expr<?xf32>
  hlfir.destroy %2 finalize : !hlfir.expr<?x!t?>
  return
}
