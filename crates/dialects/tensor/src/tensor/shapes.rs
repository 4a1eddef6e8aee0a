//! The sizes of each op's result, computed from its operands.

use mlirs::pass::Rewriter;
use mlirs::{AffineExpr, DYNAMIC, OpId};

use super::*;
use crate::affine::index_value;
use mlirs::dialects::affine::make_composed_folded_apply;
use mlirs::dialects::memref;
use mlirs::interfaces::affine::{self as expr, Map};
use mlirs::interfaces::reify::AttachShapeReifier;
use mlirs::support::reassociation::groups;
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::kept;

type Sizes = fn(&mut Rewriter<'_>, OpId) -> Vec<Mixed>;

pub(super) fn attach() {
    let reifiers: [(_, Sizes); 9] = [
        (EmptyOp::op_name(), |rewriter, id| listed(rewriter, id, 0)),
        (GenerateOp::op_name(), |rewriter, id| listed(rewriter, id, 0)),
        (SplatOp::op_name(), |rewriter, id| listed(rewriter, id, 1)),
        (ExtractSliceOp::op_name(), extracted),
        (InsertSliceOp::op_name(), |rewriter, id| dims(rewriter, rewriter.op(id).operand(1).id())),
        (ExpandShapeOp::op_name(), expanded),
        (CollapseShapeOp::op_name(), collapsed),
        (ConcatOp::op_name(), concatenated),
        (PadOp::op_name(), padded),
    ];
    for (name, sizes) in reifiers {
        name.attach_shape_reifier(move |rewriter, id| Some(vec![sizes(rewriter, id)]));
    }
}

pub(super) fn attach_to_memref() {
    memref::AssumeAlignmentOp::op_name()
        .attach_shape_reifier(|rewriter, id| Some(vec![dims(rewriter, rewriter.op(id).operand(0).id())]));
    memref::ExpandShapeOp::op_name().attach_shape_reifier(|rewriter, id| {
        let op = rewriter.view::<memref::ExpandShapeOp>(id)?;
        let output = Mixed::list(op.static_output_shape(), op.output_shape());
        Some(vec![each_size(rewriter, id, |_, at| output[at])])
    });
}

/// Adds indices up, by an `affine.apply` if that takes an op.
pub(super) fn sum(rewriter: &mut Rewriter<'_>, terms: &[Mixed]) -> Mixed {
    // In halves, so that the expression stays shallow however many terms there are.
    if terms.len() > 64 {
        let (first, second) = terms.split_at(terms.len() / 2);
        let halves = [sum(rewriter, first), sum(rewriter, second)];
        return sum(rewriter, &halves);
    }
    let total = (0..terms.len()).map(expr::dim).fold(AffineExpr::constant(0), |total, term| total + term);
    make_composed_folded_apply(rewriter, &Map::new(terms.len(), 0, [total]), terms)
}

/// The result's sizes: those that its type states, and `compute` of each other dimension.
fn each_size(
    rewriter: &mut Rewriter<'_>,
    id: OpId,
    mut compute: impl FnMut(&mut Rewriter<'_>, usize) -> Mixed,
) -> Vec<Mixed> {
    let shape = shape_of(rewriter.op(id).result(0).ty());
    let size = |(at, &size): (usize, &i64)| if size == DYNAMIC { compute(rewriter, at) } else { Mixed::Static(size) };
    shape.iter().enumerate().map(size).collect()
}

/// For an op whose operands from `first` on are the dynamic sizes.
fn listed(rewriter: &mut Rewriter<'_>, id: OpId, first: usize) -> Vec<Mixed> {
    let op = rewriter.op(id);
    Mixed::joined(shape_of(op.result(0).ty()).iter().copied(), op.operands().after(first))
}

fn extracted(rewriter: &mut Rewriter<'_>, id: OpId) -> Vec<Mixed> {
    let op = ExtractSliceOp(rewriter.op(id));
    kept(&op.slice().sizes, &op.dropped_dimensions())
}

fn expanded(rewriter: &mut Rewriter<'_>, id: OpId) -> Vec<Mixed> {
    let output = ExpandShapeOp(rewriter.op(id)).mixed_output_shape();
    each_size(rewriter, id, |_, at| output[at])
}

fn collapsed(rewriter: &mut Rewriter<'_>, id: OpId) -> Vec<Mixed> {
    let source = rewriter.op(id).operand(0).id();
    let runs = groups(rewriter.op(id));
    each_size(rewriter, id, |rewriter, at| {
        let factors: Vec<Mixed> = runs[at].clone().map(|part| dim_value(rewriter, source, part).into()).collect();
        let product = (0..factors.len()).map(expr::symbol).fold(AffineExpr::constant(1), |total, it| total * it);
        make_composed_folded_apply(rewriter, &Map::new(0, factors.len(), [product]), &factors)
    })
}

fn concatenated(rewriter: &mut Rewriter<'_>, id: OpId) -> Vec<Mixed> {
    let op = ConcatOp(rewriter.op(id));
    let axis = op.dim() as usize;
    let inferred = super::verify::concatenated_shape(op.inputs(), axis).unwrap_or_default();
    let inputs = op.inputs().ids();
    each_size(rewriter, id, |rewriter, at| {
        let size = if at == axis {
            let terms: Vec<Mixed> = inputs.iter().map(|&input| dim_value(rewriter, input, at).into()).collect();
            sum(rewriter, &terms)
        } else if inferred[at] == DYNAMIC {
            dim(rewriter, inputs[0], at)
        } else {
            Mixed::Static(inferred[at])
        };
        index_value(rewriter, size).into()
    })
}

fn padded(rewriter: &mut Rewriter<'_>, id: OpId) -> Vec<Mixed> {
    let op = PadOp(rewriter.op(id));
    let source = op.source().id();
    let low = op.mixed_low();
    let high = op.mixed_high();
    each_size(rewriter, id, |rewriter, at| {
        let size = dim_value(rewriter, source, at);
        sum(rewriter, &[size.into(), low[at], high[at]])
    })
}
