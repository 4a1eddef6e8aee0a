//! Peeling the first dimension off a transfer.

use mlirs::dialects::arith::{self, CmpIPredicate};
use mlirs::dialects::vector::{self, Transfer, TransferReadOp, TransferWriteOp};
use mlirs::dialects::{memref, scf};
use mlirs::pass::{Patterns, Rewriter};
use mlirs::{Attribute, Build, OpId, Type, ValueId};

use crate::building::{Shorthand, emit};

/// A vector of more lanes is left whole.
const MAX_LANES: i64 = 1 << 16;

/// Adds the patterns that split transfers of buffers into rows, down to `target_rank` dimensions.
pub fn add_split_transfer_patterns(patterns: &mut Patterns, target_rank: usize) {
    for name in [TransferReadOp::op_name(), TransferWriteOp::op_name()] {
        patterns.add_for(name, move |rewriter: &mut Rewriter<'_>, id: OpId| {
            split_into_rows(rewriter, id, target_rank.max(1)).map(drop)
        });
    }
}

/// Replaces a transfer of a buffer that has more than `target_rank` dimensions with one for each row, and gives those.
pub fn split_into_rows(rewriter: &mut Rewriter<'_>, id: OpId, target_rank: usize) -> Option<Vec<OpId>> {
    let transfer = Transfer::of(rewriter.op(id))?;
    let ty = transfer.vector().ty();
    let dims = vector::dims(ty);
    let base_dims = transfer.base_dims();
    let base_type = transfer.base().ty();
    let is_plain = base_type.is_memref() && base_type.element_type() == ty.element_type();
    if dims.len() <= target_rank || dims[0].is_scalable || !is_plain || ty.element_count()? > MAX_LANES {
        return None;
    }
    // The rows of a mask are those of the vector only if the two have one order.
    let has_mask_order = base_dims.is_sorted() && base_dims[0].is_some();
    if vector::masking_op(transfer.op()).is_some() || (transfer.mask().is_some() && !has_mask_order) {
        return None;
    }
    let row_type = vector::vector_type(&dims[1..], ty.element_type_or_self());
    let map = transfer.map().select(1..dims.len()).to_attribute();
    let in_bounds = transfer.in_bounds();
    let flags: Vec<Attribute> = in_bounds[1..].iter().map(|&flag| Attribute::bool(flag)).collect();
    let base = transfer.base().id();
    let start = transfer.indices().ids();
    let mask = transfer.mask().map(|mask| mask.id());
    let padding = transfer.op().downcast::<TransferReadOp>().map(|read| read.padding().id());
    let mut whole = transfer.vector().id();
    if let Some(padding) = padding {
        whole = vector::broadcast(rewriter, padding, ty);
    }
    let mut rows = Vec::new();
    for row in 0..dims[0].size {
        let mut indices = start.clone();
        if let Some(along) = base_dims[0] {
            let step = rewriter.index(row);
            indices[along] = emit!(rewriter, arith::AddIOp(start[along], step));
        }
        let mask = mask.map(|mask| vector::extract(rewriter, mask, &[row]));
        let fits = base_dims[0].filter(|_| !in_bounds[0]).map(|along| is_within(rewriter, base, along, indices[along]));
        let old = vector::extract(rewriter, whole, &[row]);
        let kept = if padding.is_some() { vec![old] } else { Vec::new() };
        let read = guarded(rewriter, fits, &kept, |rewriter| {
            let op = match padding {
                Some(padding) => TransferReadOp::build(rewriter, row_type, base, &indices, map, padding, mask, &flags),
                None => TransferWriteOp::build(rewriter, None, old, base, &indices, map, mask, &flags),
            };
            rows.push(op);
            op
        });
        if let Some(&read) = read.first() {
            whole = vector::insert(rewriter, read, whole, &[row]);
        }
    }
    rewriter.replace_op(id, padding.map(|_| whole).as_slice());
    Some(rows)
}

fn is_within(rewriter: &mut Rewriter<'_>, base: ValueId, dimension: usize, index: ValueId) -> ValueId {
    let dimension = rewriter.index(dimension as i64);
    let size = emit!(rewriter, memref::DimOp(base, dimension));
    let test = arith::CmpIOp::build(rewriter, CmpIPredicate::Slt, index, size);
    rewriter.result(test)
}

/// The results of the op that `build` makes, which runs only if `condition` holds; else `otherwise`.
fn guarded(
    rewriter: &mut Rewriter<'_>,
    condition: Option<ValueId>,
    otherwise: &[ValueId],
    build: impl FnOnce(&mut Rewriter<'_>) -> OpId,
) -> Vec<ValueId> {
    let Some(condition) = condition else {
        let op = build(rewriter);
        return rewriter.op(op).results().ids();
    };
    let types: Vec<Type> = otherwise.iter().map(|&value| rewriter.ty(value)).collect();
    let choice = scf::IfOp::build(rewriter, &types, condition);
    let after = rewriter.insertion_point();
    rewriter.enter_new_block(rewriter.op(choice).region(0).id(), &[]);
    let op = build(rewriter);
    let results = rewriter.op(op).results().ids();
    scf::YieldOp::build(rewriter, &results);
    if !otherwise.is_empty() {
        rewriter.enter_new_block(rewriter.op(choice).region(1).id(), &[]);
        scf::YieldOp::build(rewriter, otherwise);
    }
    rewriter.set_insertion_point(after);
    rewriter.op(choice).results().ids()
}
