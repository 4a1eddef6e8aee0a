//! Joining `collapse_shape` and `expand_shape` with each other, with casts, and with ops that make a tensor.

use std::cmp::Ordering;
use std::ops::Range;

use mlirs::pass::Rewriter;
use mlirs::{Build, DYNAMIC, Op, OpId, Type, ValueId};

use super::super::*;
use super::replace_with_tensor;
use crate::affine::index_value;
use mlirs::dialects::arith::MulIOp;
use mlirs::support::reassociation::{bypass, collapsed_shape, collapsed_size, compose, group_attributes, groups, nest};
use mlirs::support::rewrite::{Mixed, canonicalizers, defined_by, defined_like, remake, replace};

canonicalizers! {
    CollapseShapeOp => [join_same_kind, collapse_expansion, make_in_new_shape, collapse_before_cast],
    ExpandShapeOp => [join_same_kind, expand_collapse, expand_before_cast, make_in_new_shape],
}

fn output_shape(op: Op<'_>) -> Option<Vec<Mixed>> {
    op.downcast().map(ExpandShapeOp::mixed_output_shape)
}

/// Replaces `op` with one regrouping of `source`: an expansion to `output`, or without one a collapse.
fn regroup(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    source: ValueId,
    groups: &[Range<usize>],
    output: Option<&[Mixed]>,
) -> Option<()> {
    let ty = rewriter.op(op).result(0).ty();
    if let Some(output) = output {
        let new = expand_shape(rewriter, ty, source, groups, output);
        return replace_with_tensor(rewriter, op, new);
    }
    let new = CollapseShapeOp::build(rewriter, ty, source, &group_attributes(groups));
    replace(rewriter, op, new)
}

fn join_same_kind(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = defined_like(op.operand(0), op).filter(|&inner| inner != op)?;
    let [coarse, fine] = if op.is::<ExpandShapeOp>() { [inner, op] } else { [op, inner] }.map(groups);
    regroup(rewriter, id, inner.operand(0).id(), &compose(&coarse, &fine)?, output_shape(op).as_deref())
}

fn collapse_expansion(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = *defined_by::<ExpandShapeOp>(op.operand(0))?;
    let source = inner.operand(0).id();
    let from = inner.operand(0).ty();
    let to = op.result(0).ty();
    let split = groups(inner);
    let merged = groups(op);
    match shape_of(from).len().cmp(&shape_of(to).len()) {
        Ordering::Greater => regroup(rewriter, id, source, &nest(&split, &merged)?, None),
        Ordering::Equal => {
            (split == merged && can_cast(from, to)).then(|| replace_with_tensor(rewriter, id, source))?
        }
        Ordering::Less => {
            let joined = nest(&merged, &split)?;
            let parts = output_shape(inner)?;
            let size = |(run, &size): (Range<usize>, &i64)| match size {
                DYNAMIC => Mixed::Dynamic(multiply(rewriter, &parts[run])),
                size => Mixed::Static(size),
            };
            let output: Vec<Mixed> = merged.into_iter().zip(shape_of(to)).map(size).collect();
            regroup(rewriter, id, source, &joined, Some(&output))
        }
    }
}

fn multiply(rewriter: &mut Rewriter<'_>, factors: &[Mixed]) -> ValueId {
    let fixed: Vec<i64> = Mixed::numbers(factors).into_iter().filter(|&number| number != DYNAMIC).collect();
    let mut values = Mixed::operands(factors);
    if collapsed_size(&fixed) != 1 || values.is_empty() {
        values.push(index_value(rewriter, collapsed_size(&fixed).into()));
    }
    values[1..].iter().fold(values[0], |total, &factor| {
        let product = MulIOp::build(rewriter, total, factor);
        rewriter.result(product)
    })
}

fn expand_collapse(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = *defined_by::<CollapseShapeOp>(op.operand(0))?;
    let before = (shape_of(inner.operand(0).ty()), groups(inner));
    let after = (shape_of(op.result(0).ty()), groups(op));
    let (output, fine, coarse) = match before.0.len().cmp(&after.0.len()) {
        Ordering::Equal => return None,
        Ordering::Greater => (None, before, after),
        Ordering::Less => (output_shape(op), after, before),
    };
    regroup(rewriter, id, inner.operand(0).id(), &bypass(fine, coarse)?, output.as_deref())
}

/// A `splat` or a `from_elements` can give any static shape itself.
fn make_in_new_shape(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let maker = op.operand(0).defining_op().filter(|maker| maker.is::<SplatOp>() || maker.is::<FromElementsOp>())?;
    let ty = op.result(0).ty();
    (ty.element_count()? == maker.result(0).ty().element_count()?).then_some(())?;
    let operands = maker.operands().ids();
    let new = remake(rewriter, maker.id(), &operands, &[ty]);
    replace(rewriter, id, new)
}

fn collapse_before_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = more_static_source(op.operand(0))?;
    let runs = groups(op);
    let ty = op.result(0).ty().with_shape(&collapsed_shape(shape_of(source.ty()), &runs)).ok()?;
    let source = source.id();
    let new = CollapseShapeOp::build(rewriter, ty, source, &group_attributes(&runs));
    replace_with_tensor(rewriter, id, rewriter.result(new))
}

/// Where a cast has hidden the size of a dimension, the constants that it is split into become static.
fn expand_before_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ExpandShapeOp>(id)?;
    let known: Type = more_static_source(op.src())?.ty();
    let old = op.result().ty();
    let runs = groups(*op);
    let mut output = op.mixed_output_shape();
    let mut has_changed = false;
    for (run, _) in runs.iter().zip(shape_of(known)).filter(|(_, size)| **size != DYNAMIC) {
        has_changed |= Mixed::settle(&mut output[run.clone()], *op, |size| size >= 0);
    }
    let ty = old.with_shape(&Mixed::numbers(&output)).ok().filter(|&ty| has_changed && can_cast(ty, old))?;
    let source_type = known.with_shape(&collapsed_shape(shape_of(ty), &runs)).ok()?;
    let source = (can_cast(known, source_type) && can_cast(op.src().ty(), source_type)).then(|| op.src().id())?;
    let source = cast(rewriter, source_type, source);
    let new = expand_shape(rewriter, ty, source, &runs, &output);
    replace_with_tensor(rewriter, id, new)
}
