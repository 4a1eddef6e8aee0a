// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

!t = !fir.type<t{x:f32}>
!value = !fir.array<?xf32>
!records = !fir.array<?x!t>

func.func @arrays(%a: !fir.ref<!value>, %r: !fir.box<!records>, %i: index, %x: f32) {
  %star = fir.assumed_size_extent : index
  %shape = fir.shape %star : (index) -> !fir.shape<1>
  %both = fir.shape_shift %i, %i : (index, index) -> !fir.shapeshift<1>
  %shift = fir.shift %i : (index) -> !fir.shift<1>
  %field = fir.field_index x, !t
  %slice = fir.slice %i, %i, %i path %field : (index, index, index, !fir.field) -> !fir.slice<1>
  %substring = fir.slice %i, %i, %i substr %i, %i : (index, index, index, index, index) -> !fir.slice<1>
  %0 = fir.array_coor %a(%both) %i : (!fir.ref<!value>, !fir.shapeshift<1>, index) -> !fir.ref<f32>
  %1 = fir.array_load %a(%shape) : (!fir.ref<!value>, !fir.shape<1>) -> !value
  %2 = fir.array_fetch %1, %i : (!value, index) -> f32
  %3 = fir.array_update %1, %x, %i : (!value, f32, index) -> !value
  %4:2 = fir.array_modify %3, %i : (!value, index) -> (!fir.ref<f32>, !value)
  %5 = fir.array_access %4#1, %i : (!value, index) -> !fir.ref<f32>
  %6 = fir.array_amend %4#1, %5 : (!value, !fir.ref<f32>) -> !value
  fir.array_merge_store %1, %6 to %a : !value, !value, !fir.ref<!value>
  %7 = fir.array_load %r(%shift) [%slice] : (!fir.box<!records>, !fir.shift<1>, !fir.slice<1>) -> !value
  fir.array_merge_store %7, %7 to %r[%slice] : !value, !value, !fir.box<!records>, !fir.slice<1>
  %8 = fir.array_load %r : (!fir.box<!records>) -> !records
  %9 = fir.array_fetch %8, %i, %field : (!records, index, !fir.field) -> f32
  return
}
