//! Folding a `tensor.pad` into its users: a transfer past the end of a tensor pads by itself.

use mlirs::dialects::affine::AffineMinOp;
use mlirs::dialects::tensor::{self, ExtractSliceOp, InsertSliceOp, PadOp};
use mlirs::dialects::vector::transforms::{read, write};
use mlirs::dialects::vector::{Transfer, TransferReadOp, TransferWriteOp, vector_type};
use mlirs::interfaces::affine::Map;
use mlirs::pass::{Patterns, Rewriter};
use mlirs::support::rewrite::{Mixed, defined_by};
use mlirs::support::slices::kept;
use mlirs::{Attribute, Build, DYNAMIC, InsertionPoint, Op, OpId, Value, ValueId};

use super::lanes::fixed;
use crate::building::{Shorthand, statics, zero_of};

/// Adds the patterns that fold a pad, which adds one value at the ends, into the transfers and insertions that use it.
pub fn add_pad_vectorization_patterns(patterns: &mut Patterns) {
    for fold in [into_read, into_write, into_insertion] {
        let pattern = move |rewriter: &mut Rewriter<'_>, id: OpId| {
            let pad = rewriter.view::<PadOp>(id)?;
            pad.constant_padding_value().filter(|_| pad.mixed_low().iter().all(|low| low.constant(*pad) == Some(0)))?;
            let users: Vec<OpId> = pad.result().users().map(Op::id).collect();
            let folds = |&user: &OpId| rewriter.module().get_op(user).is_some() && fold(rewriter, id, user).is_some();
            (users.into_iter().filter(folds).count() > 0).then_some(())
        };
        patterns.add_for(PadOp::op_name(), pattern).with_benefit(2);
    }
}

/// The one value that the pad `id` adds. A constant in its region moves out.
pub(super) fn padding_before(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<ValueId> {
    let padding = rewriter.view::<PadOp>(id)?.constant_padding_value()?;
    let inner = padding.defining_op().filter(|op| op.parent().map(Op::id) == Some(id)).map(Op::id);
    let padding = padding.id();
    inner.into_iter().for_each(|constant| _ = rewriter.move_op(constant, InsertionPoint::Before(id)));
    Some(padding)
}

/// A transfer that stays within the padded tensor, and moves along every dimension that may be padded.
fn plain_transfer<'a>(pad: PadOp<'a>, user: Op<'a>) -> Option<Transfer<'a>> {
    let transfer = Transfer::of(user).filter(|it| it.base() == pad.result() && !it.is_masked())?;
    let is_covered = |(at, high): (usize, &Mixed)| transfer.map().uses_dim(at) || high.constant(user) == Some(0);
    pad.mixed_high().iter().enumerate().all(is_covered).then_some(transfer)
}

fn may_overrun_source(rewriter: &mut Rewriter<'_>, transfer: OpId, base: usize, source: ValueId) {
    let rank = Transfer::of(rewriter.op(transfer)).map_or(0, |it| it.in_bounds().len());
    rewriter.modify(transfer, |module| {
        module.set_attribute(transfer, "in_bounds", Some(Attribute::array(&vec![Attribute::bool(false); rank])));
        module.set_operand(transfer, base, source);
    });
}

fn into_read(rewriter: &mut Rewriter<'_>, id: OpId, user: OpId) -> Option<()> {
    let pad = rewriter.view::<PadOp>(id)?;
    plain_transfer(pad, *rewriter.view::<TransferReadOp>(user)?).filter(|read| !read.may_overrun())?;
    let source = pad.source().id();
    let padding = padding_before(rewriter, id)?;
    may_overrun_source(rewriter, user, 0, source);
    TransferReadOp::set_padding(rewriter, user, padding);
    Some(())
}

/// Whether `trimmed` is sure to have the sizes of `source`.
fn has_sizes_of(trimmed: ExtractSliceOp<'_>, source: Value<'_>) -> bool {
    let source = defined_by::<tensor::CastOp>(source).map_or(source, |cast| cast.source());
    let shape = trimmed.result().ty().shape().unwrap_or_default();
    let are_equal = |(&left, &right): (&Mixed, &Mixed)| {
        let minimum =
            |size: Mixed| defined_by::<AffineMinOp>(source.module().value(*Mixed::operands(&[size]).first()?));
        let are_alike = |(a, b): (AffineMinOp<'_>, AffineMinOp<'_>)| {
            a.map() == b.map() && (*a).operands().map(ValueId::from).eq((*b).operands().ids())
        };
        left.is_same_as(right, *trimmed) || minimum(left).zip(minimum(right)).is_some_and(are_alike)
    };
    let is_same_slice = |slice: ExtractSliceOp<'_>| {
        kept(&slice.slice().sizes, &slice.dropped_dimensions()).iter().zip(&trimmed.slice().sizes).all(are_equal)
    };
    source.ty().shape() == Some(shape) && (!shape.contains(&DYNAMIC) || defined_by(source).is_some_and(is_same_slice))
}

fn into_write(rewriter: &mut Rewriter<'_>, id: OpId, user: OpId) -> Option<()> {
    let pad = rewriter.view::<PadOp>(id)?;
    let written = plain_transfer(pad, *rewriter.view::<TransferWriteOp>(user)?)?.op().result(0);
    let trimmed = written.users().next().filter(|_| written.has_one_use())?.downcast::<ExtractSliceOp>()?;
    let slice = trimmed.slice();
    let is_inverse = slice.has_zero_offsets(*trimmed)
        && slice.has_unit_strides(*trimmed)
        && !trimmed.dropped_dimensions().contains(&true);
    (is_inverse && has_sizes_of(trimmed, pad.source())).then_some(())?;
    let (source, written, ty, trimmed) = (pad.source().id(), written.id(), trimmed.result().ty(), trimmed.id());
    may_overrun_source(rewriter, user, 1, source);
    rewriter.set_type(written, rewriter.ty(source));
    rewriter.aim(trimmed);
    let result = tensor::cast(rewriter, ty, written);
    rewriter.replace_with(trimmed, result)
}

fn into_insertion(rewriter: &mut Rewriter<'_>, id: OpId, user: OpId) -> Option<()> {
    let pad = rewriter.view::<PadOp>(id)?;
    let insertion =
        rewriter.view::<InsertSliceOp>(user).filter(|it| it.source() == pad.result() && it.dest() != pad.result())?;
    let ty = Some(pad.result().ty())
        .filter(|ty| ty.element_count() > Some(0) && zero_of(ty.element_type_or_self()).is_some())?;
    let (shape, slice) = (ty.shape()?, insertion.slice());
    let sizes = statics(&[&vec![1; slice.sizes.len() - shape.len()][..], shape].concat());
    let fits = slice.sizes.iter().zip(sizes).all(|(own, size)| own.is_same_as(size, *pad));
    (fits && slice.has_unit_strides(*pad)).then_some(())?;
    let (source, destination) = (pad.source().id(), insertion.dest().id());
    let padding = padding_before(rewriter, id)?;
    rewriter.aim(user);
    let zeros = vec![rewriter.index(0); shape.len()];
    let lanes = vector_type(&fixed(shape), ty.element_type_or_self());
    let value = read(rewriter, lanes, source, &zeros, &Map::identity(shape.len()), padding, &vec![false; shape.len()]);
    let offsets = rewriter.indices(&slice.offsets);
    let map = Map::minor_identity(offsets.len(), shape.len());
    let written = write(rewriter, rewriter.result(value), destination, &offsets, &map, &vec![true; shape.len()]);
    rewriter.replace_op_with(user, written);
    Some(())
}
