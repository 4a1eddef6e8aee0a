// What `flang -fc1 -emit-hlfir -fopenacc` makes of:
//   subroutine add(a, total)
//     real :: a(:), total
//     !$acc parallel loop copyin(a) reduction(+: total)
//     do i = 1, 100
//       total = total + a(i)
//     end do
//   end subroutine
// RUN: --verify-roundtrip

module {
  acc.private.recipe @privatization_ref_i32 : !fir.ref<i32> init {
  ^bb0(%arg0: !fir.ref<i32>):
    %0 = fir.alloca i32
    %1:2 = hlfir.declare %0 {uniq_name = "acc.private.init"} : (!fir.ref<i32>) -> (!fir.ref<i32>, !fir.ref<i32>)
    acc.yield %1#0 : !fir.ref<i32>
  }
  acc.reduction.recipe @reduction_add_ref_f32 : !fir.ref<f32> reduction_operator <add> init {
  ^bb0(%arg0: !fir.ref<f32>):
    %cst = arith.constant 0.000000e+00 : f32
    %0 = fir.alloca f32
    %1:2 = hlfir.declare %0 {uniq_name = "acc.reduction.init"} : (!fir.ref<f32>) -> (!fir.ref<f32>, !fir.ref<f32>)
    fir.store %cst to %1#0 : !fir.ref<f32>
    acc.yield %1#0 : !fir.ref<f32>
  } combiner {
  ^bb0(%arg0: !fir.ref<f32>, %arg1: !fir.ref<f32>):
    %0 = fir.load %arg1 : !fir.ref<f32>
    %1 = fir.load %arg0 : !fir.ref<f32>
    %2 = arith.addf %1, %0 fastmath<contract> : f32
    hlfir.assign %2 to %arg0 : f32, !fir.ref<f32>
    acc.yield %arg0 : !fir.ref<f32>
  }
  func.func @_QPadd(%arg0: !fir.box<!fir.array<?xf32>> {fir.bindc_name = "a"}, %arg1: !fir.ref<f32> {fir.bindc_name = "total"}) {
    %0 = fir.dummy_scope : !fir.dscope
    %1:2 = hlfir.declare %arg0 dummy_scope %0 arg 1 {uniq_name = "_QFaddEa"} : (!fir.box<!fir.array<?xf32>>, !fir.dscope) -> (!fir.box<!fir.array<?xf32>>, !fir.box<!fir.array<?xf32>>)
    %2 = fir.alloca i32 {bindc_name = "i", uniq_name = "_QFaddEi"}
    %3:2 = hlfir.declare %2 {uniq_name = "_QFaddEi"} : (!fir.ref<i32>) -> (!fir.ref<i32>, !fir.ref<i32>)
    %4:2 = hlfir.declare %arg1 dummy_scope %0 arg 2 {uniq_name = "_QFaddEtotal"} : (!fir.ref<f32>, !fir.dscope) -> (!fir.ref<f32>, !fir.ref<f32>)
    %5 = acc.copyin var(%1#0 : !fir.box<!fir.array<?xf32>>) -> !fir.box<!fir.array<?xf32>> {name = "a"}
    %6 = acc.copyin varPtr(%4#0 : !fir.ref<f32>) -> !fir.ref<f32> {dataClause = #acc<data_clause acc_reduction>, implicit = true, name = "total"}
    acc.parallel combined(loop) dataOperands(%5, %6 : !fir.box<!fir.array<?xf32>>, !fir.ref<f32>) {
      %7 = fir.dummy_scope : !fir.dscope
      %8:2 = hlfir.declare %5 dummy_scope %7 arg 1 skip_rebox {uniq_name = "_QFaddEa"} : (!fir.box<!fir.array<?xf32>>, !fir.dscope) -> (!fir.box<!fir.array<?xf32>>, !fir.box<!fir.array<?xf32>>)
      %9:2 = hlfir.declare %6 dummy_scope %7 arg 2 {uniq_name = "_QFaddEtotal"} : (!fir.ref<f32>, !fir.dscope) -> (!fir.ref<f32>, !fir.ref<f32>)
      %10 = acc.reduction varPtr(%9#0 : !fir.ref<f32>) recipe(@reduction_add_ref_f32) -> !fir.ref<f32> {name = "total"}
      %c1_i32 = arith.constant 1 : i32
      %c100_i32 = arith.constant 100 : i32
      %c1_i32_0 = arith.constant 1 : i32
      %11 = acc.private varPtr(%3#0 : !fir.ref<i32>) recipe(@privatization_ref_i32) -> !fir.ref<i32> {implicit = true, name = "i"}
      acc.loop combined(parallel) private(%11 : !fir.ref<i32>) reduction(%10 : !fir.ref<f32>) control(%arg2 : i32) = (%c1_i32 : i32) to (%c100_i32 : i32)  step (%c1_i32_0 : i32) {
        %12 = fir.dummy_scope : !fir.dscope
        %13:2 = hlfir.declare %10 dummy_scope %12 arg 2 {uniq_name = "_QFaddEtotal"} : (!fir.ref<f32>, !fir.dscope) -> (!fir.ref<f32>, !fir.ref<f32>)
        %14:2 = hlfir.declare %11 {uniq_name = "_QFaddEi"} : (!fir.ref<i32>) -> (!fir.ref<i32>, !fir.ref<i32>)
        fir.store %arg2 to %14#0 : !fir.ref<i32>
        %15 = fir.load %9#0 : !fir.ref<f32>
        %16 = fir.load %14#0 : !fir.ref<i32>
        %17 = fir.convert %16 : (i32) -> i64
        %18 = hlfir.designate %8#0 (%17)  : (!fir.box<!fir.array<?xf32>>, i64) -> !fir.ref<f32>
        %19 = fir.load %18 : !fir.ref<f32>
        %20 = arith.addf %15, %19 fastmath<contract> : f32
        hlfir.assign %20 to %9#0 : f32, !fir.ref<f32>
        acc.yield
      } attributes {inclusiveUpperbound = array<i1: true>, independent = [#acc.device_type<none>]}
      acc.yield
    }
    acc.copyout accPtr(%6 : !fir.ref<f32>) to varPtr(%4#0 : !fir.ref<f32>) {dataClause = #acc<data_clause acc_reduction>, implicit = true, name = "total"}
    acc.delete accVar(%5 : !fir.box<!fir.array<?xf32>>) {dataClause = #acc<data_clause acc_copyin>, name = "a"}
    return
  }
}
