//! The steps that give a structured op another form, layout or memory, and that vectorize.

use mlirs::dialects::linalg::transforms::{self as linalgs, PadOptions, PromoteOptions, VectorizeOptions};
use mlirs::dialects::linalg::{self, LoopForm};
use mlirs::dialects::vector::{integers, transforms as vectors};
use mlirs::dialects::{scf, vector};
use mlirs::interfaces::structured::is_structured;
use mlirs::pass::Patterns;
use mlirs::{Attribute, Op, OpId};

use super::super::*;
use super::bufferization::copy_kind;
use super::patterns::greedy_options;
use super::tiling::{flags, next_numbers, next_sizes, sizes_for_each};
use super::{one_each, steps};

steps! {
    Consumes GeneralizeOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        let generic = rewriter.op(op).is::<linalg::GenericOp>().then_some(op).or_else(|| linalg::generalize(rewriter, op));
        generic.map(|op| one_each([op])).ok_or_else(|| rewriter.op(op).error("is not a structured op"))
    }),
    Consumes SpecializeOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        let is_named = is_structured(rewriter.op(op)) && !rewriter.op(op).is::<linalg::GenericOp>();
        let named = is_named.then_some(op).or_else(|| linalg::specialize(rewriter, op));
        named.map(|op| one_each([op])).ok_or_else(|| rewriter.op(op).error("does not do what any named op does"))
    }),
    Consumes InterchangeOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        let order: Vec<usize> = step.iterator_interchange().integers().map(|position| position as usize).collect();
        linalgs::interchange(rewriter, op, &order).map(|()| one_each([op]))
    }),
    Consumes DecomposeOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        linalgs::downscale_convolution(rewriter, op).map(|op| one_each([op]))
    }),
    Consumes DecomposeInterfaceOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        let next = rewriter.op(op).next().map(Op::id);
        linalg::decompose(rewriter, op).ok_or_else(|| rewriter.op(op).error("is not a decomposable op"))?;
        let mut earlier = std::iter::successors(next.and_then(|next| rewriter.op(next).previous()), |op| op.previous());
        Ok(one_each(earlier.find(|&op| is_structured(op)).map(Op::id)))
    }),
    Consumes ConvertToLoopsOp => convert_to_loops,
    Consumes ConvertConv2DToImg2ColOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        linalgs::convert_to_img2col(rewriter, op).map(one_each)
    }),
    Consumes RewriteInDestinationPassingStyleOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        linalgs::rewrite_in_destination_style(rewriter, op).map(|op| one_each([op]))
    }),
    Consumes PadOp => pad,
    Consumes PackOp => |step, state| {
        let mut sizes = sizes_for_each(*step, state, step.static_packed_sizes(), step.packed_sizes())?;
        state.rewrite_each(*step, |rewriter, op| {
            let sizes = next_sizes(&mut sizes, rewriter.op(op))?;
            linalgs::pack(rewriter, op, &sizes).map(|op| one_each([op]))
        })
    },
    Consumes LowerPackOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        linalgs::lower_pack(rewriter, op, step.lower_pad_like_with_insert_slice()).map(those_made)
    }),
    Consumes LowerUnPackOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        linalgs::lower_unpack(rewriter, op, step.lower_unpad_like_with_extract_slice()).map(those_made)
    }),
    Consumes PromoteOp => promote,
    Consumes VectorizeOp => vectorize,
    Consumes VectorizeChildrenAndApplyPatternsOp => vectorize_children,
    Consumes HoistRedundantVectorTransfersOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        vectors::hoist_redundant_transfers(rewriter, op, step.verify_non_zero_trip()).map(|()| one_each([op]))
    }),
}

fn those_made<const N: usize>(ops: [Option<OpId>; N]) -> Vec<Vec<OpId>> {
    ops.into_iter().map(Vec::from_iter).collect()
}

fn positions(list: &[Attribute]) -> Vec<usize> {
    integers(list).into_iter().map(|position| position as usize).collect()
}

fn convert_to_loops(step: ConvertToLoopsOp<'_>, state: &mut State<'_>) -> Outcome {
    state.handles.created = Some(Vec::new());
    let outcome = state.rewrite_each(*step, |rewriter, op| {
        let lowered = linalg::lower_to_loops(rewriter, op, LoopForm::Sequential);
        lowered.map(|()| Vec::new()).ok_or_else(|| rewriter.op(op).error("is not a structured op on buffers"))
    });
    let mut loops = state.handles.created.take().unwrap_or_default();
    loops.retain(|&op| state.module.get_op(op).is_some_and(Op::is::<scf::ForOp>));
    state.set_ops(step.result(), loops)?;
    outcome
}

fn pad(step: PadOp<'_>, state: &mut State<'_>) -> Outcome {
    let mut multiples = sizes_for_each(*step, state, step.static_pad_to_multiple_of(), step.pad_to_multiple_of())?;
    state.rewrite_each(*step, |rewriter, op| {
        let options = PadOptions {
            values: step.padding_values().to_vec(),
            loops: positions(step.padding_dimensions()),
            multiples: next_numbers(&mut multiples, rewriter.op(op))?,
            keeps_pad: integers(step.nofold_flags()).into_iter().map(|flag| flag != 0).collect(),
            copy_back: (step.copy_back_op().as_str() != "none").then(|| copy_kind(step.copy_back_op())),
            allows_dynamic_sizes: step.use_prescribed_tensor_shapes(),
        };
        let padded = linalgs::pad(rewriter, op, &options)?;
        Ok(vec![vec![padded.op], padded.pads, padded.copies])
    })
}

fn promote(step: PromoteOp<'_>, state: &mut State<'_>) -> Outcome {
    if step.mapping().is_some_and(|mapping| !mapping.is_empty()) {
        return Err(Failure::definite(*step, "does not support 'mapping'; give a 'memory_space'"));
    }
    let options = PromoteOptions {
        operands: positions(step.operands_to_promote()),
        uses_full_tile: step.use_full_tile_buffers().iter().map(|&flag| flag == Attribute::TRUE).collect(),
        uses_full_tiles_by_default: step.use_full_tiles_by_default(),
        uses_original_size: step.use_original_subview_size(),
        is_on_stack: step.use_alloca(),
        memory_space: step.memory_space(),
        alignment: step.alignment(),
    };
    state.rewrite_each(*step, |rewriter, op| linalgs::promote(rewriter, op, &options).map(|()| one_each([op])))
}

fn vectorize(step: VectorizeOp<'_>, state: &mut State<'_>) -> Outcome {
    let mut sizes = sizes_for_each(*step, state, step.static_vector_sizes(), step.vector_sizes())?;
    state.rewrite_each(*step, |rewriter, op| {
        let sizes = next_numbers(&mut sizes, rewriter.op(op))?.into_iter().zip(flags(step.scalable_sizes()));
        let options = VectorizeOptions {
            sizes: sizes.map(|(size, is_scalable)| vector::Dim { size, is_scalable }).collect(),
            gathers_any_rank: step.vectorize_nd_extract(),
            assumes_sizes_match: step.assume_dynamic_dims_match_vec_sizes(),
            makes_contraction: step.create_named_contraction(),
            flattens_depthwise: false,
        };
        linalgs::vectorize(rewriter, op, &options).map(|()| Vec::new())
    })
}

fn vectorize_children(step: VectorizeChildrenAndApplyPatternsOp<'_>, state: &mut State<'_>) -> Outcome {
    let mut patterns = Patterns::new();
    let options = VectorizeOptions {
        gathers_any_rank: step.vectorize_nd_extract(),
        flattens_depthwise: step.flatten_1d_depthwise_conv(),
        ..VectorizeOptions::default()
    };
    linalgs::add_vectorization_patterns(&mut patterns, options);
    if !step.disable_transfer_permutation_map_lowering_patterns() {
        vectors::add_transfer_permutation_patterns(&mut patterns);
    }
    if !step.disable_multi_reduction_to_contract_patterns() {
        vectors::add_reduction_to_contract_patterns(&mut patterns);
    }
    vectors::add_sink_patterns(&mut patterns);
    vectors::add_transfer_canonicalization_patterns(&mut patterns);
    vectors::add_slice_folding_patterns(&mut patterns);
    vectors::add_lower_step_patterns(&mut patterns);
    if step.fold_type_extensions_into_contract() {
        vectors::add_fold_extension_patterns(&mut patterns);
    }
    if step.vectorize_padding() {
        linalgs::add_pad_vectorization_patterns(&mut patterns);
        linalgs::add_decompose_pad_patterns(&mut patterns);
    }
    let targets = state.ops(step.target())?;
    for &target in &targets {
        let Some(op) = state.module.get_op(target) else { continue };
        if !op.flags().is_isolated {
            return Err(Failure::definite(*step, "requires isolated-from-above targets").on(op));
        }
        let options = greedy_options(op);
        state.apply_patterns(target, &patterns, &options);
    }
    state.set_ops(step.transformed(), targets)
}
