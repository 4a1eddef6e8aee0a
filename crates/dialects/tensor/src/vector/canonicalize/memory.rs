//! Patterns for loads, stores and transfers.

use mlirs::dialects::memref::StridedLayout;
use mlirs::pass::{Rewriter, constant_value};
use mlirs::support::rewrite::{defined_by, replace};
use mlirs::{MemRefType, OpId, Type, Value};

use super::replace_with_value;
use crate::vector::fold::producer;
use crate::vector::masks::uniform_mask;
use crate::vector::shape::{Dims, rank};
use crate::vector::transfer::MAX_SKIPPED_WRITES;
use crate::vector::*;

/// Whether `vector.load` and `vector.store` can move such a vector.
fn allows_plain_access(base: Type, vector: Type) -> bool {
    let is_dense = |layout: StridedLayout| layout.strides.last() == Some(&1);
    base.is::<MemRefType>() && rank(vector) <= rank(base) && StridedLayout::of(base).is_some_and(is_dense)
}

fn replace_access(rewriter: &mut Rewriter<'_>, id: OpId, new: OpId) -> Option<()> {
    let alignment = rewriter.op(id).attribute("alignment");
    rewriter.modify(new, |module| module.set_attribute(new, "alignment", alignment));
    replace(rewriter, id, new)
}

/// An access with no lane set does nothing, and one with all set needs no mask.
pub(super) fn uniformly_masked(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let last = op.operands().len() - 1;
    let vector = op.operand(last);
    let ty = vector.ty();
    let is_load = op.results().types().any(|ty| ty.is_vector());
    let base = op.operand(0).id();
    if masking_op(op).is_some() {
        return None;
    }
    if !uniform_mask(op.operand(last - 1))? {
        let values = if is_load { vec![vector.id()] } else { vec![base; op.results().len()] };
        rewriter.replace_op(id, &values);
        return Some(());
    }
    let is_packed = op.is::<ExpandLoadOp>() || op.is::<CompressStoreOp>();
    let is_scattered = op.is::<GatherOp>() || op.is::<ScatterOp>();
    if is_scattered || (is_packed && rank(ty) > 1) || !allows_plain_access(op.operand(0).ty(), ty) {
        return None;
    }
    let indices = op.operand_group(1).ids();
    let vector = vector.id();
    let new = match is_load {
        true => LoadOp::build(rewriter, ty, base, &indices),
        false => StoreOp::build(rewriter, vector, base, &indices),
    };
    replace_access(rewriter, id, new)
}

fn counts_from_zero(steps: Value<'_>) -> bool {
    let numbers = constant_value(steps).and_then(|constant| constant.as_dense());
    let counts = numbers.is_some_and(|numbers| numbers.values().zip(0..).all(|(it, at)| it.as_i64() == Some(at)));
    defined_by::<StepOp>(steps).is_some() || (counts && !steps.ty().is_scalable_vector())
}

/// A gather or a scatter of neighbouring elements is a masked load or store.
pub(super) fn consecutive_lanes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let last = op.operands().len() - 1;
    let ty = op.operand(last).ty();
    let is_plain = rank(ty) == 1 && allows_plain_access(op.operand(0).ty(), ty) && masking_op(op).is_none();
    (is_plain && counts_from_zero(op.operand(last - 2))).then_some(())?;
    let [base, mask, vector] = [0, last - 1, last].map(|at| op.operand(at).id());
    let indices = op.operand_group(1).ids();
    let new = match op.is::<GatherOp>() {
        true => MaskedLoadOp::build(rewriter, ty, base, &indices, mask, vector),
        false => MaskedStoreOp::build(rewriter, base, &indices, mask, vector),
    };
    replace_access(rewriter, id, new)
}

/// Reading the box that was just written, in another order or repeated, is a broadcast and a transposition.
pub(super) fn read_after_write(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let read = Transfer::of(rewriter.op(id))?;
    let write = Transfer::Write(producer(read.base())?);
    let element = read.base().ty().element_type_or_self();
    let is_plain =
        |it: Transfer<'_>| !it.is_masked() && !it.may_overrun() && it.vector().ty().element_type() == Some(element);
    if !is_plain(read) || !is_plain(write) || !read.indices().eq(write.indices()) || read.box_dims() != write.box_dims()
    {
        return None;
    }
    let written = write.base_dims();
    let along = read.base_dims();
    let lanes = dims(read.vector().ty());
    // The dimensions of the result that the write lacks come first, then those of the written vector.
    let mut order: Vec<usize> = (0..along.len()).filter(|&at| !written.contains(&along[at])).collect();
    for dim in &written {
        order.push(along.iter().position(|it| it == dim)?);
    }
    let stretched: Dims = order.iter().map(|&at| lanes[at]).collect();
    let mut permutation = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&at, from)| permutation[at] = from);
    let vector = write.vector().id();
    let vector = broadcast(rewriter, vector, vector_type(&stretched, element));
    let vector = transpose(rewriter, vector, &permutation);
    replace_with_value(rewriter, id, vector)
}

/// A write to a tensor is dropped if a later one covers it, and nothing looks in between.
pub(super) fn overwritten_write(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let last = Transfer::of(rewriter.op(id)).filter(|last| masking_op(last.op()).is_none())?;
    let mut later = last;
    for _ in 0..=MAX_SKIPPED_WRITES {
        let earlier = Transfer::Write(producer(later.base())?);
        if earlier.has_same_place(last) && (last.mask().is_none() || earlier.mask() == last.mask()) {
            let later = later.op().id();
            let base = earlier.base().id();
            rewriter.set_operand(later, 1, base);
            return Some(());
        }
        if !earlier.is_disjoint_from(last) || !later.base().has_one_use() {
            return None;
        }
        later = earlier;
    }
    None
}
