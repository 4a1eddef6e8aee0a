//! The folds of loads, stores and transfers.

use mlirs::dialects::{memref, tensor};
use mlirs::pass::{Fold, Folded};
use mlirs::support::numbers::{Constants, index_of};
use mlirs::support::rewrite::{folders, with_operand};
use mlirs::{Attribute, DYNAMIC, MemRefType, Op};

use super::producer;
use crate::vector::masks::uniform_mask;
use crate::vector::transfer::MAX_SKIPPED_WRITES;
use crate::vector::*;

folders! {
    LoadOp => |op, _| skip_cast(op, 0),
    StoreOp => |op, _| skip_cast(op, 1),
    MaskedLoadOp => |op, _| skip_cast(op, 0),
    MaskedStoreOp => |op, _| skip_cast(op, 0),
}

/// Takes the buffer at this position from before a cast, unless the cast is what promises a unit stride.
fn skip_cast(op: Op<'_>, at: usize) -> Option<Folded> {
    let source = producer::<memref::CastOp>(op.operand(at))?.source();
    let is_dense = |ty| memref::StridedLayout::of(ty).is_some_and(|it| it.strides.last().is_none_or(|&last| last == 1));
    let loses_nothing = is_dense(source.ty()) || !is_dense(op.operand(at).ty());
    (source.ty().is::<MemRefType>() && loses_nothing).then(|| with_operand(op, at, source))?
}

/// Marks the dimensions in which the box is seen to fit.
fn settle_bounds(transfer: Transfer<'_>) -> Option<Folded> {
    let old = transfer.in_bounds();
    if !old.contains(&false) {
        return None;
    }
    let along = transfer.base_dims();
    let lanes = dims(transfer.vector().ty());
    let fits = |at: usize| {
        let size = shape_of(transfer.base().ty())[along[at]?];
        let end = index_of(transfer.indices().get(along[at]?)?)?.checked_add(lanes[at].size)?;
        Some(size != DYNAMIC && !lanes[at].is_scalable && end <= size)
    };
    let mut new: Vec<bool> = (0..old.len()).map(|at| old[at] || fits(at) == Some(true)).collect();
    // A dimension that repeats is in bounds once the others are.
    if (0..new.len()).all(|at| new[at] || along[at].is_none()) {
        new.fill(true);
    }
    let flags: Vec<Attribute> = new.iter().map(|&flag| Attribute::bool(flag)).collect();
    (new != old).then(|| {
        Folded::in_place(move |module, op| module.set_attribute(op, "in_bounds", Some(Attribute::array(&flags))))
    })
}

fn drop_full_mask(transfer: Transfer<'_>) -> Option<Folded> {
    // The mask is the fourth group of both ops.
    uniform_mask(transfer.mask()?)?.then(|| Folded::in_place(|module, op| module.set_operand_group(op, 3, &[])))
}

impl Fold for TransferReadOp<'_> {
    fn fold(self, _: Constants<'_>) -> Option<Folded> {
        let read = Transfer::Read(self);
        written_vector(read)
            .or_else(|| settle_bounds(read))
            .or_else(|| drop_full_mask(read))
            .or_else(|| skip_cast(*self, 0))
            .or_else(|| tensor::fold_operand_casts(*self))
    }
}

/// What a write put in just the place that is read.
fn written_vector(read: Transfer<'_>) -> Option<Folded> {
    let mut tensor = read.base();
    for _ in 0..=MAX_SKIPPED_WRITES {
        let write = Transfer::Write(producer(tensor)?);
        if write.has_same_place(read) && !write.may_overrun() && !write.is_masked() && !read.is_masked() {
            return Some(write.vector().into());
        }
        if !write.is_disjoint_from(read) {
            return None;
        }
        tensor = write.base();
    }
    None
}

impl Fold for TransferWriteOp<'_> {
    fn fold(self, _: Constants<'_>) -> Option<Folded> {
        let write = Transfer::Write(self);
        copied_tensor(write)
            .or_else(|| settle_bounds(write))
            .or_else(|| drop_full_mask(write))
            .or_else(|| skip_cast(*self, 1))
    }
}

/// Writing back what was read changes nothing, and writing all of one tensor over another gives the first.
fn copied_tensor(write: Transfer<'_>) -> Option<Folded> {
    let read = Transfer::Read(producer(write.vector())?);
    let ty = write.base().ty();
    if !ty.is_tensor() || read.base().ty() != ty || read.is_masked() || write.is_masked() {
        return None;
    }
    let is_whole = |transfer: Transfer<'_>| {
        transfer.map().is_minor_identity()
            && !transfer.may_overrun()
            && !transfer.vector().ty().is_scalable_vector()
            && shape_of(transfer.vector().ty()) == shape_of(ty)
            && transfer.indices().all(|index| index_of(index) == Some(0))
    };
    let is_put_back = read.base() == write.base() && read.has_same_place(write);
    (is_put_back || (is_whole(read) && is_whole(write))).then(|| read.base().into())
}
