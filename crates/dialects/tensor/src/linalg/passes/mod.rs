//! The passes of `linalg`.

pub(super) mod decompose;
pub(super) mod from_tensor;
pub(super) mod fuse;
pub(super) mod generalize;
pub(super) mod loops;
pub(super) mod specialize;
mod tile;
pub(super) mod unit_dims;
mod winograd;

use mlirs::pass::{ExtensionPasses, PassContext, PassInfo, Patterns, Rewriter};
use mlirs::support::rewrite::apply_in_pass;
use mlirs::{Build, Extension, InsertionPoint, Op, OpId, Result};

use self::loops::LoopForm;

pub(super) fn add_to(extension: Extension) -> Extension {
    let passes = [
        PassInfo::new(
            "convert-elementwise-to-linalg",
            "Make elementwise ops on tensors linalg.generic",
            from_tensor::convert_elementwise,
        )
        .titled("ConvertElementwiseToLinalgPass"),
        PassInfo::new("convert-tensor-to-linalg", "Make tensor.pad a fill and an insertion", from_tensor::convert_pads)
            .titled("ConvertTensorToLinalgPass"),
        PassInfo::new(
            "linalg-decompose-aggregate-ops",
            "Make softmax, pack, unpack and Winograd ops loop nests",
            decompose::run,
        ),
        PassInfo::new("linalg-generalize-named-ops", "Make every structured op a linalg.generic", generalize::run)
            .titled("LinalgGeneralizeNamedOpsPass"),
        PassInfo::new(
            "linalg-specialize-generic-ops",
            "Make each linalg.generic a named op, where one fits",
            specialize::run,
        )
        .titled("LinalgSpecializeGenericOpsPass"),
        PassInfo::new(
            "linalg-fuse-elementwise-ops",
            "Compute elementwise ops on tensors inside their users",
            fuse::run,
        )
        .titled("LinalgElementwiseOpFusionPass"),
        tile::info(),
        unit_dims::info(),
        loops::info("convert-linalg-to-loops", "Make structured ops on buffers scf.for loops", LoopForm::Sequential)
            .titled("ConvertLinalgToLoopsPass"),
        loops::info(
            "convert-linalg-to-affine-loops",
            "Make structured ops on buffers affine.for loops",
            LoopForm::Affine,
        )
        .titled("ConvertLinalgToAffineLoopsPass"),
        loops::info(
            "convert-linalg-to-parallel-loops",
            "Make structured ops on buffers scf.parallel loops",
            LoopForm::Parallel,
        )
        .titled("ConvertLinalgToParallelLoopsPass"),
    ];
    passes.into_iter().fold(extension, Extension::pass)
}

/// Applies `patterns` as MLIR's passes do by default: from the bottom unless `top_down`, and merging blocks.
fn apply(cx: &mut PassContext<'_>, patterns: &Patterns, top_down: bool) -> Result {
    let outcome = apply_in_pass(cx, patterns, top_down);
    cx.set_changed(outcome.has_changed);
    Ok(())
}

/// Folds each op that `selects`, or else tries `rewrite` on it once. Other ops are left as they are.
fn rewrite_each(
    cx: &mut PassContext<'_>,
    selects: fn(Op<'_>) -> bool,
    rewrite: fn(&mut Rewriter<'_>, OpId) -> Option<()>,
) -> Result {
    let ops: Vec<OpId> = cx.op().walk().skip(1).filter(|&op| selects(op)).map(Op::id).collect();
    let has_changed = !ops.is_empty();
    let (module, _) = cx.edit();
    for op in ops {
        let Some(may_fold) = module.get_op(op).map(|op| !op.results().is_empty()) else { continue };
        let mut rewriter = Rewriter::before(module, op);
        if may_fold {
            rewriter.fold_new(op);
        }
        if rewriter.module().get_op(op).is_some() {
            rewriter.set_insertion_point(InsertionPoint::Before(op));
            rewrite(&mut rewriter, op);
        }
    }
    cx.set_changed(has_changed);
    Ok(())
}
