//! Making the types around a `concat` as static as its inputs allow.

use mlirs::pass::Rewriter;
use mlirs::{Build, OpId, Type};

use super::super::verify::concatenated_shape;
use super::super::{ConcatOp, can_cast, cast, preserves_static_information, shape_of};
use super::replace_with_tensor;
use mlirs::support::rewrite::{canonicalizers, remake};

canonicalizers! {
    ConcatOp => [forward_only_input, sharpen_inputs, sharpen_result],
}

fn forward_only_input(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = Some(rewriter.op(id)).filter(|op| op.operands().len() == 1)?;
    replace_with_tensor(rewriter, id, op.operand(0).id())
}

/// `ty` with the sizes of `shape`, if that says something new.
fn sharper(ty: Type, shape: &[i64]) -> Option<Type> {
    ty.with_shape(shape).ok().filter(|&new| can_cast(ty, new) && !preserves_static_information(new, ty))
}

/// A size that one input states holds for all, but along the joined dimension.
fn sharpen_inputs(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ConcatOp>(id)?;
    let axis = op.dim() as usize;
    let mut shape = concatenated_shape(op.inputs(), axis).ok()?;
    let mut outcome = None;
    for (at, input) in op.inputs().ids().into_iter().enumerate() {
        let ty = rewriter.value(input).ty();
        shape[axis] = shape_of(ty)[axis];
        if let Some(ty) = sharper(ty, &shape) {
            let input = cast(rewriter, ty, input);
            rewriter.set_operand(id, at, input);
            outcome = Some(());
        }
    }
    outcome
}

fn sharpen_result(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ConcatOp>(id)?;
    let ty = sharper(op.result().ty(), &concatenated_shape(op.inputs(), op.dim() as usize).ok()?)?;
    let inputs = op.inputs().ids();
    let new = remake(rewriter, id, &inputs, &[ty]);
    replace_with_tensor(rewriter, id, rewriter.result(new))
}
