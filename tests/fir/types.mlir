// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

!node = !fir.type<node{value:i32,next:!fir.box<!fir.ptr<!fir.type<node>>>}>
!even = !fir.type<even{odd:!fir.ptr<!fir.type<odd{even:!fir.ptr<!fir.type<even>>}>>}>

func.func private @scalars(!fir.int<4>, !fir.logical<1>, !fir.char<1,1>, !fir.char<2, 10>, !fir.char<4,?>, !fir.vector<4:f32>)
func.func private @arrays(!fir.array<0x?xi32>, !fir.array<*:f32>, !fir.array<f32>, !fir.array<2xi32, affine_map<(d0) -> (d0 + 1)>>)
func.func private @addresses(!fir.ref<i32>, !fir.ref<i32,volatile>, !fir.heap<f32>, !fir.ptr<f32>, !fir.llvm_ptr<!fir.ref<i8>>)
func.func private @descriptors(!fir.box<none, volatile>, !fir.class<none>, !fir.boxchar<1>, !fir.boxproc<() -> ()>, !fir.tdesc<f32>)
func.func private @others(!fir.shape<1>, !fir.shapeshift<2>, !fir.shift<3>, !fir.slice<4>, !fir.field, !fir.len, !fir.dscope)
func.func private @records(!node, !even, !fir.type<odd>, !fir.type<opaque>, !fir.type<c<{a:i8,b:i64}>>, !fir.type<p(n:i32,m:i64){a:f32}>)
func.func private @defined_later(!fir.type<late>, !fir.type<late{a:i32}>)

func.func private @attributes() attributes {
  t.cases = [#fir.point, #fir.lower, #fir.upper, #fir.interval, #fir.type_is<i32>, #fir.class_is<!node>],
  t.flags = [#fir.var_attrs<>, #fir.var_attrs<volatile, target>, #fir.proc_attrs<pure, elemental>, #fir.inline_attrs<none>],
  t.locations = [#fir<loc_kind base>, #fir<loc_kind_array[base, inclusion]>],
  t.others = [#fir.reduce_attr<ieor>, #fir<locality_specifier_type{type = local}>, #fir.pack_array_heuristics<loop_only>],
  t.reals = [#fir.real<4, 1.5>, #fir.real<10, 0.1>, #fir.real<3, i x3F80>, #fir.real<8, -2.0>]
}
