//! Joining `collapse_shape` and `expand_shape` with each other and with casts.

use std::cmp::Ordering;
use std::ops::Range;

use mlirs::pass::Rewriter;
use mlirs::{Build, DYNAMIC, Op, OpId, Type, ValueId};

use super::super::fold::{can_cast, only_forgets};
use super::super::layout::{has_identity_layout, product, sizes};
use super::super::verify_reshape::{collapsed_stride, expanded_strides, regrouped};
use super::super::{CastOp, CollapseShapeOp, ExpandShapeOp};
use super::{index_constant, replace_with_buffer, replace_with_cast};
use mlirs::dialects::arith::MulIOp;
use mlirs::support::reassociation::{Groups, bypass, collapsed_shape, compose, group_attributes, groups, nest};
use mlirs::support::rewrite::{Mixed, canonicalizers, defined_by, defined_like, replace};

canonicalizers! {
    CollapseShapeOp => [join_same_kind, collapse_expansion, collapse_before_cast],
    ExpandShapeOp => [join_same_kind, expand_collapse, expand_before_cast],
}

fn output_shape(op: Op<'_>) -> Option<Vec<Mixed>> {
    op.downcast::<ExpandShapeOp>().map(|op| Mixed::list(op.static_output_shape(), op.output_shape()))
}

/// Makes an expansion to `output`, or without one a collapse.
fn build(rewriter: &mut Rewriter<'_>, ty: Type, source: ValueId, groups: &Groups, output: Option<&[Mixed]>) -> OpId {
    let groups = group_attributes(groups);
    match output {
        Some(shape) => {
            ExpandShapeOp::build(rewriter, ty, source, &groups, &Mixed::operands(shape), &Mixed::numbers(shape))
        }
        None => CollapseShapeOp::build(rewriter, ty, source, &groups),
    }
}

/// Replaces `op` with one regrouping of `source`.
fn regroup(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    source: ValueId,
    groups: &Groups,
    output: Option<&[Mixed]>,
) -> Option<()> {
    let new = build(rewriter, rewriter.op(op).result(0).ty(), source, groups, output);
    replace(rewriter, op, new)
}

/// Whether `inner`, which feeds `op`, and `op` work on dense buffers only.
fn are_dense(inner: Op<'_>, op: Op<'_>) -> bool {
    inner != op && [inner.operand(0), op.operand(0), op.result(0)].iter().all(|value| has_identity_layout(value.ty()))
}

fn join_same_kind(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = defined_like(op.operand(0), op).filter(|&inner| are_dense(inner, op))?;
    let (coarse, fine) =
        if op.is::<ExpandShapeOp>() { (groups(inner), groups(op)) } else { (groups(op), groups(inner)) };
    let joined = compose(&coarse, &fine)?;
    regroup(rewriter, id, inner.operand(0).id(), &joined, output_shape(op).as_deref())
}

fn collapse_expansion(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = *defined_by::<ExpandShapeOp>(op.operand(0)).filter(|inner| are_dense(**inner, op))?;
    let (source, from, to) = (inner.operand(0).id(), inner.operand(0).ty(), op.result(0).ty());
    let (split, merged) = (groups(inner), groups(op));
    match sizes(from).len().cmp(&sizes(to).len()) {
        Ordering::Greater => regroup(rewriter, id, source, &nest(&split, &merged)?, None),
        Ordering::Equal => (split == merged && can_cast(from, to)).then(|| replace_with_cast(rewriter, id, source))?,
        Ordering::Less => {
            let (joined, parts) = (nest(&merged, &split)?, output_shape(inner)?);
            let size = |(run, &size): (Range<usize>, &i64)| match size {
                DYNAMIC => Mixed::Dynamic(multiply(rewriter, &parts[run])),
                size => Mixed::Static(size),
            };
            let shape: Vec<_> = merged.into_iter().zip(sizes(to)).map(size).collect();
            regroup(rewriter, id, source, &joined, Some(&shape))
        }
    }
}

fn multiply(rewriter: &mut Rewriter<'_>, factors: &[Mixed]) -> ValueId {
    let fixed = Mixed::numbers(factors).into_iter().filter(|&number| number != DYNAMIC).fold(1, product);
    let mut values = Mixed::operands(factors);
    if fixed != 1 || values.is_empty() {
        values.push(index_constant(rewriter, fixed));
    }
    values[1..].iter().fold(values[0], |total, &factor| {
        let product = MulIOp::build(rewriter, total, factor);
        rewriter.result(product)
    })
}

fn expand_collapse(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let inner = *defined_by::<CollapseShapeOp>(op.operand(0)).filter(|inner| are_dense(**inner, op))?;
    let (before, after) = ((sizes(inner.operand(0).ty()), groups(inner)), (sizes(op.result(0).ty()), groups(op)));
    let (output, fine, coarse) = match before.0.len().cmp(&after.0.len()) {
        Ordering::Equal => return None,
        Ordering::Greater => (None, before, after),
        Ordering::Less => (output_shape(op), after, before),
    };
    let joined = bypass(fine, coarse)?;
    regroup(rewriter, id, inner.operand(0).id(), &joined, output.as_deref())
}

fn collapse_before_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = defined_by::<CastOp>(op.operand(0)).filter(|&cast| only_forgets(cast))?.source();
    let (from, runs) = (sizes(source.ty()), groups(op));
    let collapse =
        |strides: &[i64]| runs.iter().map(|run| collapsed_stride(&from[run.clone()], &strides[run.clone()])).collect();
    let ty = regrouped(source.ty(), &collapsed_shape(from, &runs), collapse)?;
    let source = can_cast(ty, op.result(0).ty()).then(|| source.id())?;
    let new = build(rewriter, ty, source, &runs, None);
    replace_with_buffer(rewriter, id, rewriter.result(new))
}

fn expand_before_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = defined_by::<CastOp>(op.operand(0)).filter(|&cast| only_forgets(cast))?.source();
    let (mut output, runs) = (output_shape(op)?, groups(op));
    Mixed::settle(&mut output, op, |size| size >= 0);
    let shape = Mixed::numbers(&output);
    let fits = |(run, &size): (&Range<usize>, &i64)| match shape[run.clone()].contains(&DYNAMIC) {
        true => size == DYNAMIC,
        false => size == shape[run.clone()].iter().copied().fold(1, product),
    };
    runs.iter().zip(sizes(source.ty())).all(fits).then_some(())?;
    let ty = regrouped(source.ty(), &shape, |strides| Some(expanded_strides(&runs, &shape, strides)))?;
    let source = can_cast(ty, op.result(0).ty()).then(|| source.id())?;
    let new = build(rewriter, ty, source, &runs, Some(&output));
    replace_with_buffer(rewriter, id, rewriter.result(new))
}
