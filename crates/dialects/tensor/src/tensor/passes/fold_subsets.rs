//! `--fold-tensor-subset-ops`: an op on a slice becomes an op on the whole.

use mlirs::pass::{PassContext, PassInfo, Patterns, Rewriter};
use mlirs::{OpId, Result, ValueId};

use super::super::canonicalize::slices::{before_insertion, reinsert};
use super::super::{InsertSliceOp, ParallelInsertSliceOp, shape_of};
use crate::affine::index_value;
use mlirs::dialects::affine::make_composed_folded_apply;
use mlirs::interfaces::affine::{Map, symbol};
use mlirs::support::rewrite::{Mixed, defined_by};
use mlirs::support::slices::{Slice, kept};

/// More patterns for `--fold-tensor-subset-ops`, which an extension [provides](mlirs::Extension::provides).
pub struct SubsetFolds(pub fn(&mut Patterns));

pub(crate) fn info() -> PassInfo {
    PassInfo::new("fold-tensor-subset-ops", "Fold slices into the ops that read and write them", run)
        .titled("FoldTensorSubsetOpsPass")
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let mut patterns = Patterns::new();
    cx.op().context().provided::<SubsetFolds>().for_each(|folds| folds.0(&mut patterns));
    add_insertion_folding_patterns(&mut patterns);
    super::apply(cx, &patterns);
    Ok(())
}

/// Adds the patterns that insert a part straight into the whole, where it fills a tensor that is then inserted.
pub fn add_insertion_folding_patterns(patterns: &mut Patterns) {
    patterns.add_for(InsertSliceOp::op_name(), join_insertions);
    patterns.add_for(ParallelInsertSliceOp::op_name(), join_insertions);
}

/// Where the element at `indices` of a slice is in the whole. There is no index for a dimension that is `dropped`.
pub fn indices_in_whole(
    rewriter: &mut Rewriter<'_>,
    slice: &Slice,
    dropped: &[bool],
    indices: &[Mixed],
) -> Vec<ValueId> {
    let map = Map::new(0, 3, [symbol(0) + symbol(1) * symbol(2)]);
    let mut indices = indices.iter().copied();
    let resolve = |(at, &is_dropped): (usize, &bool)| {
        let index = if is_dropped { None } else { indices.next() };
        let operands = [slice.offsets[at], index.unwrap_or(Mixed::Static(0)), slice.strides[at]];
        let resolved = make_composed_folded_apply(rewriter, &map, &operands);
        index_value(rewriter, resolved)
    };
    dropped.iter().enumerate().map(resolve).collect()
}

/// A part that fills a tensor, which is then inserted, can be inserted itself.
fn join_insertions(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = defined_by::<InsertSliceOp>(op.operand(0)).filter(|inner| **inner != op)?;
    let filled = inner.slice();
    let mut slice = Slice::of(op)?;
    let dropped = slice.dropped_dimensions(shape_of(op.operand(0).ty()));
    let is_filled = kept(&slice.sizes, &dropped) == filled.sizes;
    (is_filled && slice.has_unit_strides(op) && filled.has_unit_strides(op)).then_some(())?;
    let source = inner.source().id();
    let dest = op.operand(1).id();
    rewriter.set_insertion_point(before_insertion(op));
    let offsets = indices_in_whole(rewriter, &slice, &dropped, &filled.offsets);
    let offsets: Vec<Mixed> = offsets.into_iter().map(|offset| Mixed::of(rewriter.value(offset))).collect();
    // Constant offsets that are out of bounds stay operands, as a valid op needs.
    let settled = Slice { offsets, ..slice.clone() };
    let is_valid = settled.offsets.iter().all(|offset| !matches!(offset, Mixed::Static(..0)))
        && settled.overrun(shape_of(rewriter.value(dest).ty())).is_none();
    slice.offsets = match is_valid {
        true => settled.offsets,
        false => settled.offsets.into_iter().map(|offset| index_value(rewriter, offset).into()).collect(),
    };
    reinsert(rewriter, id, source, dest, &slice)
}
