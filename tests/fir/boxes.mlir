// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

!t = !fir.type<t{x:f32}>
!matrix = !fir.box<!fir.array<?x?xf32>>
!anyrank = !fir.box<!fir.array<*:f32>>
!string = !fir.ref<!fir.char<1,?>>

func.func @make(%a: !fir.ref<!fir.array<?x?xf32>>, %s: !string, %t: !fir.ref<!t>, %c: !fir.class<!t>, %any: !anyrank,
                %shape: !fir.shape<2>, %shift: !fir.shift<2>, %slice: !fir.slice<2>, %n: index, %f: () -> (),
                %host: !fir.ref<tuple<i32>>) {
  %0 = fir.embox %a(%shape) [%slice] {allocator_idx = 2 : i32} : (!fir.ref<!fir.array<?x?xf32>>, !fir.shape<2>, !fir.slice<2>) -> !matrix
  %1 = fir.embox %s typeparams %n : (!string, index) -> !fir.box<!fir.char<1,?>>
  %2 = fir.embox %t source_box %c map affine_map<() -> ()> : (!fir.ref<!t>, !fir.class<!t>) -> !fir.class<!t>
  %3 = fir.rebox %0(%shift) [%slice] : (!matrix, !fir.shift<2>, !fir.slice<2>) -> !matrix
  %4 = fir.rebox_assumed_rank %any lbs ones : (!anyrank) -> !anyrank
  %5 = fir.emboxchar %s, %n : (!string, index) -> !fir.boxchar<1>
  %6 = fir.emboxproc %f, %host : (() -> (), !fir.ref<tuple<i32>>) -> !fir.boxproc<() -> ()>
  %7:2 = fir.unboxchar %5 : (!fir.boxchar<1>) -> (!string, index)
  %8:2 = fir.unboxproc %6 : (!fir.boxproc<() -> ()>) -> (() -> (), !fir.ref<tuple<i32>>)
  %9 = fir.boxproc_host %6 : (!fir.boxproc<() -> ()>) -> !fir.ref<tuple<i32>>
  %10 = fir.boxchar_len %5 : (!fir.boxchar<1>) -> i64
  return
}

func.func @inspect(%b: !matrix, %c: !fir.class<!t>, %r: !fir.ref<!fir.class<!t>>, %n: index) {
  %0 = fir.box_addr %b : (!matrix) -> !fir.ref<!fir.array<?x?xf32>>
  %1:3 = fir.box_dims %b, %n : (!matrix, index) -> (index, index, index)
  %2 = fir.box_elesize %b : (!matrix) -> i32
  %3 = fir.box_typecode %c : (!fir.class<!t>) -> i32
  %4 = fir.box_isalloc %b : (!matrix) -> i1
  %5 = fir.box_isarray %b : (!matrix) -> i1
  %6 = fir.box_isptr %b : (!matrix) -> i1
  %7 = fir.box_rank %r : (!fir.ref<!fir.class<!t>>) -> i32
  %8 = fir.box_tdesc %c : (!fir.class<!t>) -> !fir.tdesc<!t>
  %9 = fir.box_total_elements %b : (!matrix) -> index
  %10 = fir.box_offset %r derived_type : (!fir.ref<!fir.class<!t>>) -> !fir.llvm_ptr<!fir.tdesc<!t>>
  %11 = fir.is_assumed_size %b : (!matrix) -> i1
  %12 = fir.is_assumed_size_extent %n : (index) -> i1
  %13 = fir.is_present %b : (!matrix) -> i1
  %14 = fir.is_contiguous_box %b innermost : (!matrix) -> i1
  %15 = fir.is_contiguous_box %b whole : (!matrix) -> i1
  return
}

func.func @pack(%b: !matrix) {
  %0 = fir.pack_array %b heap whole : (!matrix) -> !matrix
  %1 = fir.pack_array %b stack innermost no_copy constraints {max_size = 100 : ui64, min_stride = 2 : ui64} heuristics <loop_only>
      is_safe [#fir.acc_safe_temp_array_copy, #fir.omp_safe_temp_array_copy] : (!matrix) -> !matrix
  fir.unpack_array %0 to %b heap : !matrix
  fir.unpack_array %1 to %b stack no_copy is_safe [#fir.omp_safe_temp_array_copy] : !matrix
  return
}
