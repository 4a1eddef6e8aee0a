// RUN: --verify-roundtrip
sdy.mesh @m = <["x"=2, "y"=4]>
sdy.mesh @e = <[]>
sdy.mesh @one = <[], device_ids=[3]>
sdy.mesh @p = <["a"=2], device_ids=[1, 0]> {z}
func.func @f(%a: tensor<8x8xf32>) {
  %0 = sdy.sharding_constraint %a <@m, [{"x", ?}p1, {"y":(1)2}], replicated={"y":(2)2}> {z} : tensor<8x8xf32>
  %1 = sdy.reshard %a <@m, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
  %2 = sdy.all_reduce {"y"} %1 out_sharding=<@m, [{"x"}, {}]> {z} : tensor<8x8xf32>
  %3 = sdy.all_gather [{"x"}, {}] %2 out_sharding=<@m, [{}, {}]> : tensor<8x8xf32>
  %4 = sdy.all_slice [{"x"}, {}] %3 out_sharding=<@m, [{"x"}, {}]> : tensor<8x8xf32>
  %5 = sdy.all_to_all [{"x"}: 0->1] %4 out_sharding=<@m, [{}, {"x"}]> : tensor<8x8xf32>
  %6 = sdy.collective_permute %5 out_sharding=<@m, [{}, {"y":(1)2}]> : tensor<8x8xf32>
  %7 = sdy.reduce_scatter [{}, {"y"}] %1 out_sharding=<@m, [{"x"}, {"y"}]> : tensor<8x8xf32>
  %8 = sdy.replicated_to_unreduced {"y"} %2 out_sharding=<@m, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
  %9 = sdy.sharded_to_unreduced [{"x"}, {}] %2 out_sharding=<@m, [{}, {}], unreduced={"x"}> : tensor<8x8xf32>
  %10 = sdy.constant {z} dense<1.0> : tensor<8x8xf32>
  %c = stablehlo.abs %a : tensor<8x8xf32>
  %11 = sdy.data_flow_edge %c sharding=<mesh<["q"=2]>, [{}, {?}]> {z} : tensor<8x8xf32>
  %12 = sdy.propagation_barrier %a allowed_direction=BACKWARD {z} : tensor<8x8xf32>
  sdy.sharding_group %a group_id=3 {z} : tensor<8x8xf32>
  %13 = sdy.named_computation<"n">(%a) in_shardings=[<@m, [{}, {}]>] out_shardings=[<@m, [{}, {}]>] (%b: tensor<8x8xf32>) {
    sdy.return %b : tensor<8x8xf32>
  } {z} : (tensor<8x8xf32>) -> tensor<8x8xf32>
  sdy.named_computation<"n">() () {
    sdy.return
  } : () -> ()
  %14 = sdy.manual_computation(%a) in_shardings=[<@m, [{"x"}, {}]>] out_shardings=[<@m, [{"x"}, {}]>] manual_axes={"x"} (%b: tensor<4x8xf32>) {
    sdy.return %b : tensor<4x8xf32>
  } {z} : (tensor<8x8xf32>) -> tensor<8x8xf32>
  %15 = stablehlo.custom_call @c(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k])->([k, ij]) {i=2, j=4, k=8} need_replication={j} permutation={i} blocked_propagation={k}, custom>, sdy.sharding=#sdy.sharding_per_value<[<@m, [{}, {}]>]>} : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return
}
func.func @g(%a: tensor<8xf32>) {
  %0 = sdy.func_data_flow_edge %a : tensor<8xf32>
  return
}
