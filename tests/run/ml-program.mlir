// RUN: run
// RUN: run -e swap --input=7:i32

ml_program.global private @weights(dense<[1.5, 2.5]> : tensor<2xf32>) : tensor<2xf32>
ml_program.global private mutable @sum(dense<1.0> : tensor<2xf32>) : tensor<2xf32>
ml_program.global private mutable @count(3 : i32) : i32

ml_program.func @main() -> (tensor<2xf32>, tensor<2xf32>) {
  %weights = ml_program.global_load_const @weights : tensor<2xf32>
  %before = ml_program.global_load @sum : tensor<2xf32>
  %more = arith.addf %before, %weights : tensor<2xf32>
  ml_program.global_store @sum = %more : tensor<2xf32>
  %after = ml_program.global_load @sum : tensor<2xf32>
  ml_program.return %before, %after : tensor<2xf32>, tensor<2xf32>
}

ml_program.subgraph @swap(%new: i32) -> (i32, i32) {
  %start = ml_program.token
  %old, %read = ml_program.global_load_graph @count ordering(%start -> !ml_program.token) : i32
  %written = ml_program.global_store_graph @count = %new ordering(%read -> !ml_program.token) : i32
  %now, %end = ml_program.global_load_graph @count ordering(%written -> !ml_program.token) : i32
  ml_program.output %old, %now : i32, i32
}
