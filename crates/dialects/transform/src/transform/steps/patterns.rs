//! `transform.apply_patterns`, and the sets that it can be given.

use mlirs::dialects::vector::transforms::{self as vectors, ContractLowering, ReductionLowering, TransposeLowering};
use mlirs::dialects::{affine, linalg, tensor};
use mlirs::pass::{GreedyOptions, Patterns, RegionSimplification};
use mlirs::{Op, OpId};

use super::super::interface::PatternSet;
use super::super::*;
use super::general::merge_repeated;

/// How often patterns and the merging of repeated computations may take turns.
const MAX_TURNS: usize = 50;

macro_rules! sets {
    ($($view:ident => $populate:expr,)*) => {$(
        $view::op_name().attach_pattern_set(|op, patterns| {
            let populate: fn($view<'_>, &mut Patterns) = $populate;
            populate(op.downcast().expect("it is attached to this kind of op"), patterns);
        });
    )*};
}

pub(super) fn attach() {
    use linalg::transforms as linalgs;
    ApplyPatternsOp::op_name().attach_transform(Access::Modifies, apply_patterns);
    sets! {
        // `apply_patterns` starts from the canonicalization patterns, where these two are asked for.
        ApplyCanonicalizationPatternsOp => |_, _| {},
        ApplyTilingCanonicalizationPatternsOp => |_, _| {},
        ApplyFoldUnitExtentDimsViaSlicesPatternsOp => |_, set| linalg::add_unit_dim_patterns(set, true),
        ApplyFoldUnitExtentDimsViaReshapesPatternsOp => |_, set| linalg::add_unit_dim_patterns(set, false),
        ApplyPadVectorizationPatternsOp => |_, set| linalgs::add_pad_vectorization_patterns(set),
        ApplyDecomposeTensorPackUnpackPatternsOp => |_, set| linalgs::add_decompose_relayout_patterns(set),
        ApplyDecomposeTensorPadPatternsOp => |_, set| linalgs::add_decompose_pad_patterns(set),
        ApplyForLoopCanonicalizationPatternsOp => |_, set| mlirs_transforms::add_loop_bound_patterns(set),
        ApplyFoldTensorSubsetOpsPatternsOp => |_, set| {
            vectors::add_slice_folding_patterns(set);
            tensor::add_insertion_folding_patterns(set);
        },
        ApplyFoldTensorSubsetOpsIntoVectorTransfersPatternsOp => |_, set| vectors::add_slice_folding_patterns(set),
        ApplyFoldTensorEmptyPatternsOp => |op, set| linalgs::add_fold_empty_patterns(set, op.fold_single_use_only()),
        ApplyMergeConsecutiveInsertExtractSlicePatternsOp => |_, set| tensor::add_merge_slice_patterns(set),
        ApplyFoldMemrefAliasOpsPatternsOp => |_, set| mlirs_transforms::add_fold_alias_patterns(set),
        ApplyExpandStridedMetadataPatternsOp => |_, set| affine::add_expand_strided_metadata_patterns(set),
        ApplyVectorReductionToContractPatternsOp => |_, set| vectors::add_reduction_to_contract_patterns(set),
        ApplyTransferPermutationPatternsOp => |_, set| vectors::add_transfer_permutation_patterns(set),
        ApplyCastAwayVectorLeadingOneDimPatternsOp => |_, set| vectors::add_drop_leading_unit_dim_patterns(set),
        ApplyLowerContractionPatternsOp => |op, set| {
            let strategy = match op.lowering_strategy() {
                VectorContractLowering::Dot => ContractLowering::Dot,
                VectorContractLowering::LlvmIntr => ContractLowering::Unrolled,
                VectorContractLowering::OuterProduct => ContractLowering::OuterProduct,
                VectorContractLowering::ParallelArith => ContractLowering::Elementwise,
            };
            vectors::add_lower_contract_patterns(set, strategy);
        },
        ApplyLowerOuterProductPatternsOp => |_, set| vectors::add_lower_outer_product_patterns(set),
        ApplyLowerBroadcastPatternsOp => |_, set| vectors::add_lower_broadcast_patterns(set),
        ApplyLowerTransposePatternsOp => |op, set| {
            let strategy = match op.lowering_strategy() {
                VectorTransposeLowering::EltWise | VectorTransposeLowering::LlvmIntr => TransposeLowering::Elements,
                VectorTransposeLowering::Shuffle1d => TransposeLowering::Shuffle,
                VectorTransposeLowering::Shuffle16x16 => TransposeLowering::Shuffle16x16,
            };
            vectors::add_lower_transpose_patterns(set, strategy, op.avx2_lowering_strategy());
        },
        ApplyLowerShapeCastPatternsOp => |_, set| vectors::add_lower_shape_cast_patterns(set),
        ApplyLowerTransferPatternsOp => |op, set| vectors::add_lower_transfer_patterns(set, op.max_transfer_rank() as usize),
        ApplyTransferToScfPatternsOp => |op, set| vectors::add_split_transfer_patterns(set, op.max_transfer_rank() as usize),
        ApplyLowerMasksPatternsOp => |_, set| vectors::add_lower_mask_patterns(set),
        ApplyLowerCreateMaskPatternsOp => |_, set| vectors::add_lower_mask_patterns(set),
        ApplyLowerMaskedTransfersPatternsOp => |_, set| vectors::add_absorb_mask_patterns(set),
        ApplyLowerMultiReductionPatternsOp => |op, set| {
            let strategy = match op.lowering_strategy() {
                VectorMultiReductionLowering::InnerParallel => ReductionLowering::InnerParallel,
                VectorMultiReductionLowering::InnerReduction => ReductionLowering::InnerReduction,
            };
            vectors::add_lower_multi_reduction_patterns(set, strategy);
        },
    }
}

/// The settings with which a step applies patterns to `target`.
pub(super) fn greedy_options(target: Op<'_>) -> GreedyOptions {
    let mut options = GreedyOptions::default();
    let is_isolated = target.flags().is_isolated;
    options.top_down = false;
    options.merges_constants = is_isolated;
    options.region_simplification =
        if is_isolated { RegionSimplification::Aggressive } else { RegionSimplification::Disabled };
    options
}

fn apply_patterns(op: Op<'_>, state: &mut State<'_>) -> Outcome {
    let step: ApplyPatternsOp<'_> = op.downcast().expect("it is attached to this kind of op");
    let canonicalizes = step
        .patterns()
        .ops()
        .any(|set| set.is::<ApplyCanonicalizationPatternsOp>() || set.is::<ApplyTilingCanonicalizationPatternsOp>());
    let mut patterns = if canonicalizes { Patterns::canonicalization() } else { Patterns::new() };
    for set in step.patterns().ops() {
        let populate = set.context().op_hook::<PatternSet>(set.name());
        populate.ok_or_else(|| Failure::definite(set, "cannot run: no extension has attached patterns to it"))?(
            set,
            &mut patterns,
        );
    }
    state.ops(step.target())?.into_iter().try_for_each(|target| apply_to(step, state, target, &patterns))
}

fn apply_to(step: ApplyPatternsOp<'_>, state: &mut State<'_>, target: OpId, patterns: &Patterns) -> Outcome {
    let Some(mut options) = state.module.get_op(target).map(greedy_options) else { return Ok(()) };
    options.max_iterations = usize::try_from(step.max_iterations()).ok().or(Some(MAX_TURNS));
    options.max_rewrites = usize::try_from(step.max_num_rewrites()).ok();
    for _ in 0..MAX_TURNS {
        if !state.apply_patterns(target, patterns, &options).has_converged {
            break;
        }
        if !step.apply_cse() || !merge_repeated(state, target) {
            return Ok(());
        }
    }
    Err(Failure::silenceable(*step, "greedy pattern application failed to converge").on(state.module.op(target)))
}
