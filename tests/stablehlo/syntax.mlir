// RUN: --verify-roundtrip
!f = tensor<f32>
!v = tensor<4xf32>
!m = tensor<4x4xf32>

func.func @short_types(%x: !v, %open: tensor<?xf32>, %p: tensor<i1>, %token: !stablehlo.token) {
  %0 = "stablehlo.add"(%x, %open) : (!v, tensor<?xf32>) -> !v
  %1 = "stablehlo.complex"(%x, %x) : (!v, !v) -> tensor<4xcomplex<f32>>
  %2 = "stablehlo.select"(%p, %x, %x) : (tensor<i1>, !v, !v) -> !v
  %3 = "stablehlo.select"(%p, %x, %open) : (tensor<i1>, !v, tensor<?xf32>) -> !v
  %4 = "stablehlo.tuple"(%x, %token) : (!v, !stablehlo.token) -> tuple<!v, !stablehlo.token>
  %5 = "stablehlo.after_all"(%token, %token) : (!stablehlo.token, !stablehlo.token) -> !stablehlo.token
  %6:2 = "stablehlo.optimization_barrier"(%x, %p) {note} : (!v, tensor<i1>) -> (!v, tensor<i1>)
  "stablehlo.optimization_barrier"() : () -> ()
  return
}

func.func @attributes_in_place(%x: !v, %a: !m, %image: tensor<1x8x4xf32>, %kernel: tensor<2x4x3xf32>) {
  %0 = stablehlo.compare GE, %x, %x, TOTALORDER : (!v, !v) -> tensor<4xi1>
  %1 = stablehlo.slice %a [0:4:2, 1:2:1] : (!m) -> tensor<2x1xf32>
  %2 = stablehlo.reduce_precision %x, format = e8m7 : !v
  %3 = stablehlo.dot_general %a, %a, batching_dims = [0] x [1], contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT],
      algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1,
                   rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (!m, !m) -> !v
  %4 = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, f]x[o, i, 0]->[f, b, 0],
      window = {reverse = [1], pad = [[1, -1]], stride = [2]} {batch_group_count = 1, feature_group_count = 1}
      : (tensor<1x8x4xf32>, tensor<2x4x3xf32>) -> tensor<2x1x3xf32>
  %5 = stablehlo.sine %x {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : !v
  %6 = stablehlo.custom_call @"odd name"(%x) {backend_config = {n = 1}, api_version = 4 : i32} : (!v) -> !v
  %7:2 = chlo.top_k(%x, k = 2) : !v -> (tensor<2xf32>, tensor<2xi32>)
  return
}

func.func @regions(%x: !v, %start: !f) {
  %0 = "stablehlo.reduce"(%x, %start) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: !f, %b: !f):
    %greater = stablehlo.maximum %a, %b : !f
    stablehlo.return %greater : !f
  }) : (!v, !f) -> !f
  %1:2 = stablehlo.reduce(%x init: %start), (%x init: %0) across dimensions = [0] : (!v, !v, !f, !f) -> (!f, !f)
  reducer(%a: !f, %b: !f) (%c: !f, %d: !f) {
    stablehlo.return %b, %c : !f, !f
  }
  %2 = stablehlo.while(%carried = %start) : !f attributes {note}
  cond {
    %more = stablehlo.compare LT, %carried, %0 : (!f, !f) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    stablehlo.return %0 : !f
  }
  return
}

func.func private @attributes(tensor<?x2xf32, #stablehlo.type_extensions<bounds = [8, ?]>>) attributes {
  scatter = #stablehlo.scatter<index_vector_dim = 0, update_window_dims = [1],>,
  conv = #stablehlo.conv<raw input_feature_dimension = 1, kernel_input_feature_dimension = 1, output_batch_dimension = 1>,
  future = !stablehlo.future<!f, !v>
}

// The short form has no place for the inner op's attribute.
func.func @noted_combiner(%x: !v, %start: !f) {
  %0 = stablehlo.reduce(%x init: %start) across dimensions = [0] : (!v, !f) -> !f
  reducer(%a: !f, %b: !f) {
    %sum = stablehlo.add %a, %b {note} : !f
    stablehlo.return %sum : !f
  }
  return
}

func.func @quantized_and_foreign(%x: !v {jax.note = #jax.anything<1>}) {
  %0 = stablehlo.constant() <{value = dense<3> : tensor<4xi8>}> : () -> tensor<4x!quant.uniform<i8:f32, 0.5:1>>
  %1 = "mhlo.erf"(%x) {kind = #mhlo<fusion_kind kLoop>} : (!v) -> !v
  return
}
