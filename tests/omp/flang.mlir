// What `flang -fc1 -emit-hlfir -fopenmp` makes of:
//   subroutine add(a, total)
//     real :: a(100), total
//     !$omp target teams distribute parallel do map(to: a) reduction(+: total)
//     do i = 1, 100
//       total = total + a(i)
//     end do
//   end subroutine
// RUN: --verify-roundtrip

module attributes {omp.is_gpu = false, omp.is_target_device = false, omp.requires = #omp<clause_requires none>, omp.target_triples = [], omp.version = #omp.version<version = 31>} {
  omp.private {type = private} @_QFaddEi_private_i32 : i32
  omp.declare_reduction @add_reduction_f32 : f32 init {
  ^bb0(%arg0: f32):
    %cst = arith.constant 0.000000e+00 : f32
    omp.yield(%cst : f32)
  } combiner {
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = arith.addf %arg0, %arg1 fastmath<contract> : f32
    omp.yield(%0 : f32)
  }
  func.func @_QPadd(%arg0: !fir.ref<!fir.array<100xf32>> {fir.bindc_name = "a"}, %arg1: !fir.ref<f32> {fir.bindc_name = "total"}) {
    %0 = fir.dummy_scope : !fir.dscope
    %c100 = arith.constant 100 : index
    %1 = fir.shape %c100 : (index) -> !fir.shape<1>
    %2:2 = hlfir.declare %arg0(%1) dummy_scope %0 arg 1 {uniq_name = "_QFaddEa"} : (!fir.ref<!fir.array<100xf32>>, !fir.shape<1>, !fir.dscope) -> (!fir.ref<!fir.array<100xf32>>, !fir.ref<!fir.array<100xf32>>)
    %3 = fir.alloca i32 {bindc_name = "i", uniq_name = "_QFaddEi"}
    %4:2 = hlfir.declare %3 {uniq_name = "_QFaddEi"} : (!fir.ref<i32>) -> (!fir.ref<i32>, !fir.ref<i32>)
    %5:2 = hlfir.declare %arg1 dummy_scope %0 arg 2 {uniq_name = "_QFaddEtotal"} : (!fir.ref<f32>, !fir.dscope) -> (!fir.ref<f32>, !fir.ref<f32>)
    %c1_i32 = arith.constant 1 : i32
    %c100_i32 = arith.constant 100 : i32
    %c1_i32_0 = arith.constant 1 : i32
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %6 = arith.subi %c100, %c1 : index
    %7 = omp.map.bounds lower_bound(%c0 : index) upper_bound(%6 : index) extent(%c100 : index) stride(%c1 : index) start_idx(%c1 : index)
    %8 = omp.map.info var_ptr(%2#1 : !fir.ref<!fir.array<100xf32>>, !fir.array<100xf32>) map_clauses(to) capture(ByRef) bounds(%7) -> !fir.ref<!fir.array<100xf32>> {name = "a"}
    %9 = omp.map.info var_ptr(%5#1 : !fir.ref<f32>, f32) map_clauses(tofrom) capture(ByRef) -> !fir.ref<f32> {name = "total"}
    %10 = omp.map.info var_ptr(%4#1 : !fir.ref<i32>, i32) map_clauses(implicit) capture(ByCopy) -> !fir.ref<i32> {name = "i"}
    omp.target host_eval(%c1_i32 -> %arg2, %c100_i32 -> %arg3, %c1_i32_0 -> %arg4 : i32, i32, i32) map_entries(%8 -> %arg5, %9 -> %arg6, %10 -> %arg7 : !fir.ref<!fir.array<100xf32>>, !fir.ref<f32>, !fir.ref<i32>) {
      %c100_1 = arith.constant 100 : index
      %11 = fir.shape %c100_1 : (index) -> !fir.shape<1>
      %12:2 = hlfir.declare %arg5(%11) {uniq_name = "_QFaddEa"} : (!fir.ref<!fir.array<100xf32>>, !fir.shape<1>) -> (!fir.ref<!fir.array<100xf32>>, !fir.ref<!fir.array<100xf32>>)
      %13:2 = hlfir.declare %arg6 {uniq_name = "_QFaddEtotal"} : (!fir.ref<f32>) -> (!fir.ref<f32>, !fir.ref<f32>)
      %14:2 = hlfir.declare %arg7 {uniq_name = "_QFaddEi"} : (!fir.ref<i32>) -> (!fir.ref<i32>, !fir.ref<i32>)
      omp.teams reduction(@add_reduction_f32 %13#0 -> %arg8 : !fir.ref<f32>) {
        %15:2 = hlfir.declare %arg8 {uniq_name = "_QFaddEtotal"} : (!fir.ref<f32>) -> (!fir.ref<f32>, !fir.ref<f32>)
        omp.parallel private(@_QFaddEi_private_i32 %14#0 -> %arg9 : !fir.ref<i32>) {
          %16:2 = hlfir.declare %arg9 {uniq_name = "_QFaddEi"} : (!fir.ref<i32>) -> (!fir.ref<i32>, !fir.ref<i32>)
          omp.distribute {
            omp.wsloop reduction(@add_reduction_f32 %15#0 -> %arg10 : !fir.ref<f32>) {
              omp.loop_nest (%arg11) : i32 = (%arg2) to (%arg3) inclusive step (%arg4) {
                %17:2 = hlfir.declare %arg10 {uniq_name = "_QFaddEtotal"} : (!fir.ref<f32>) -> (!fir.ref<f32>, !fir.ref<f32>)
                hlfir.assign %arg11 to %16#0 : i32, !fir.ref<i32>
                %18 = fir.load %17#0 : !fir.ref<f32>
                %19 = fir.load %16#0 : !fir.ref<i32>
                %20 = fir.convert %19 : (i32) -> i64
                %21 = hlfir.designate %12#0 (%20)  : (!fir.ref<!fir.array<100xf32>>, i64) -> !fir.ref<f32>
                %22 = fir.load %21 : !fir.ref<f32>
                %23 = arith.addf %18, %22 fastmath<contract> : f32
                hlfir.assign %23 to %17#0 : f32, !fir.ref<f32>
                omp.yield
              }
            } {omp.composite}
          } {omp.composite}
          omp.terminator
        } {omp.composite}
        omp.terminator
      }
      omp.terminator
    }
    return
  }
}
