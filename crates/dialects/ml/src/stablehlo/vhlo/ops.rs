//! The versions of each op, and the attributes that each stores.

use mlirs::OpName;
use mlirs::dialects::func;

use crate::stablehlo::{DIALECT, ReturnOp};

const GATHER: &str = "collapsed_slice_dims index_vector_dim indices_are_sorted offset_dims start_index_map";
const GATHER_BATCHING: &str = "operand_batching_dims start_indices_batching_dims";
const CONVOLUTION: &str = "batch_group_count feature_group_count input_batch_dimension input_feature_dimension \
    input_spatial_dimensions kernel_input_feature_dimension kernel_output_feature_dimension kernel_spatial_dimensions \
    lhs_dilation output_batch_dimension output_feature_dimension output_spatial_dimensions precision_config rhs_dilation \
    window_reversal window_strides";
const DOT: &str = "lhs_batching_dimensions lhs_contracting_dimensions precision_config rhs_batching_dimensions \
    rhs_contracting_dimensions";
const DOT_ALGORITHM: &str = "accumulation_type allow_imprecise_accumulation lhs_component_count lhs_precision_type \
    num_primitive_operations rhs_component_count rhs_precision_type";
const SCATTER: &str = "index_vector_dim indices_are_sorted inserted_window_dims scatter_dims_to_operand_dims \
    unique_indices update_window_dims";
const CHANNEL: &str = "channel_id channel_type is_host_transfer";

/// Ops, the last version that each has, and the attributes of those versions. The first entry that fits counts.
const OPS: &[(&str, u32, &[&str])] = &[
    (
        "abs add after_all and async_done async_start atan2 bitcast_convert case cbrt ceil clamp complex convert cosine \
         count_leading_zeros create_token divide dynamic_pad dynamic_reshape dynamic_update_slice exponential \
         exponential_minus_one floor if imag is_finite log log_plus_one logistic maximum minimum multiply negate not \
         optimization_barrier or partition_id popcnt power real real_dynamic_slice remainder replica_id reshape return \
         round_nearest_afz round_nearest_even rsqrt select shift_left shift_right_arithmetic shift_right_logical sign \
         sine sqrt subtract tan tanh tuple uniform_dequantize uniform_quantize while xor",
        1,
        &[],
    ),
    (
        "cbrt cosine exponential exponential_minus_one log log_plus_one logistic rsqrt sine sqrt tan tanh",
        2,
        &["result_accuracy"],
    ),
    ("all_gather", 2, &["all_gather_dim channel_id replica_groups use_global_device_ids"]),
    ("all_reduce", 2, &["channel_id replica_groups use_global_device_ids"]),
    ("all_to_all", 2, &["channel_id concat_dimension replica_groups split_count split_dimension"]),
    ("batch_norm_grad batch_norm_inference batch_norm_training", 1, &["epsilon feature_index"]),
    ("broadcast", 1, &["broadcast_sizes"]),
    ("broadcast_in_dim", 1, &["broadcast_dimensions"]),
    ("call", 1, &["callee"]),
    ("cholesky", 1, &["lower"]),
    ("collective_broadcast", 1, &["channel_id replica_groups"]),
    ("collective_permute", 1, &["channel_id source_target_pairs"]),
    ("compare", 1, &["compare_type comparison_direction"]),
    ("composite", 2, &["composite_attributes decomposition name version"]),
    ("concatenate get_dimension_size set_dimension_size", 1, &["dimension"]),
    ("constant", 1, &["value"]),
    ("convolution dynamic_conv", 1, &[CONVOLUTION, "padding"]),
    ("cross-replica-sum", 1, &["replica_groups"]),
    (
        "custom_call",
        1,
        &[
            "api_version backend_config call_target_name called_computations has_side_effect",
            "operand_layouts output_operand_aliases result_layouts",
        ],
    ),
    ("dot", 1, &["precision_config"]),
    ("dot_general", 1, &[DOT]),
    ("dot_general", 2, &[DOT, DOT_ALGORITHM]),
    ("dynamic_broadcast_in_dim", 1, &["broadcast_dimensions known_expanding_dimensions known_nonexpanding_dimensions"]),
    ("dynamic_conv", 2, &[CONVOLUTION]),
    ("dynamic_gather", 1, &[GATHER]),
    ("dynamic_gather", 2, &[GATHER, GATHER_BATCHING]),
    ("dynamic_iota iota", 1, &["iota_dimension"]),
    ("dynamic_slice", 1, &["slice_sizes"]),
    ("einsum unary_einsum", 1, &["einsum_config"]),
    ("fft", 1, &["fft_length fft_type"]),
    ("func", 1, &["arg_attrs function_type res_attrs sym_name sym_visibility"]),
    ("gather", 1, &[GATHER, "slice_sizes"]),
    ("gather", 2, &[GATHER, GATHER_BATCHING, "slice_sizes"]),
    ("get_tuple_element", 1, &["index"]),
    ("infeed", 1, &["infeed_config layout"]),
    ("map reduce reverse", 1, &["dimensions"]),
    ("outfeed", 1, &["outfeed_config"]),
    ("pad", 1, &["edge_padding_high edge_padding_low interior_padding"]),
    ("recv send", 1, &[CHANNEL]),
    ("recv send", 2, &[CHANNEL, "source_target_pairs"]),
    ("reduce_precision", 1, &["exponent_bits mantissa_bits"]),
    ("reduce_scatter", 1, &["channel_id replica_groups scatter_dimension use_global_device_ids"]),
    ("reduce_window", 1, &["base_dilations padding window_dilations window_dimensions window_strides"]),
    ("rng", 1, &["rng_distribution"]),
    ("rng_bit_generator", 1, &["rng_algorithm"]),
    ("scatter", 1, &[SCATTER]),
    ("scatter", 2, &[SCATTER, "input_batching_dims scatter_indices_batching_dims"]),
    ("select_and_scatter", 1, &["padding window_dimensions window_strides"]),
    ("slice", 1, &["limit_indices start_indices strides"]),
    ("sort", 1, &["dimension is_stable"]),
    ("torch_index_select", 1, &["batch_dims dim"]),
    ("transpose", 1, &["permutation"]),
    ("triangular_solve", 1, &["left_side lower transpose_a unit_diagonal"]),
];

/// The two parts of a name such as `gather_v2`.
fn split_version(name: &str) -> Option<(&str, u32)> {
    let (base, version) = name.rsplit_once("_v")?;
    Some((base, version.parse().ok()?))
}

pub(super) fn stored_attributes(name: &str) -> Option<Vec<&'static str>> {
    let (base, version) = split_version(name)?;
    let (_, _, groups) =
        OPS.iter().find(|(ops, last, _)| (1..=*last).contains(&version) && ops.split(' ').any(|op| op == base))?;
    let mut names: Vec<&str> = groups.iter().flat_map(|group| group.split(' ')).collect();
    names.sort_unstable();
    Some(names)
}

pub(super) fn current_op(name: &str, parent: Option<OpName>) -> Option<OpName> {
    match split_version(name)?.0 {
        "func" => Some(func::FuncOp::op_name()),
        "call" => Some(func::CallOp::op_name()),
        "return" if parent == Some(func::FuncOp::op_name()) => Some(func::ReturnOp::op_name()),
        "return" => Some(ReturnOp::op_name()),
        base => DIALECT.get().op(base),
    }
}
