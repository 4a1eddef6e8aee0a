//! Bringing transfers into their plain order, and making them loads and stores.

use mlirs::dialects::memref::StridedLayout;
use mlirs::interfaces::affine::{Expr, Map, dim};
use mlirs::pass::{Patterns, Rewriter};
use mlirs::support::rewrite::replace;
use mlirs::{OpId, ValueId};

use super::*;
use crate::building::{inverse, permuted, signed};

/// Adds the patterns that leave a transfer along the last dimensions, in order, with a transposition or a broadcast.
pub fn add_transfer_permutation_patterns(patterns: &mut Patterns) {
    patterns.add_for(TransferReadOp::op_name(), read_in_order);
    patterns.add_for(TransferWriteOp::op_name(), write_in_order);
    patterns.add_for(TransferReadOp::op_name(), read_without_leading_repeats);
    patterns.add_for(TransferWriteOp::op_name(), write_skipped_dimensions);
}

/// Adds the patterns that make a transfer of at most `max_rank` dimensions, plain and in bounds, a load or a store.
pub fn add_lower_transfer_patterns(patterns: &mut Patterns, max_rank: usize) {
    for name in [TransferReadOp::op_name(), TransferWriteOp::op_name()] {
        patterns.add_for(name, move |rewriter: &mut Rewriter<'_>, id: OpId| load_or_store(rewriter, id, max_rank));
    }
}

/// A transfer of scalars that is in no `vector.mask`.
pub(super) fn bare_transfer(op: Op<'_>) -> Option<Transfer<'_>> {
    Transfer::of(op).filter(|it| masking_op(op).is_none() && !it.base().ty().element_type_or_self().is_vector())
}

/// For each result of `map`, its place if the results were the last dimensions in order. Repeats fill the gaps.
fn places(map: &Map) -> Option<Vec<usize>> {
    let count = map.results.len();
    let own: Vec<Option<usize>> = map.results.iter().map(|result| result.as_dim()).collect();
    let own = own.into_iter().map(|at| at.map_or(Some(None), |at| (at + count).checked_sub(map.dims).map(Some)));
    let own: Vec<Option<usize>> = own.collect::<Option<_>>()?;
    let mut free = (0..count).filter(|&place| !own.contains(&Some(place)));
    own.iter().map(|place| place.or_else(|| free.next())).collect()
}

fn is_in_order(map: &Map) -> bool {
    places(map).is_some_and(|places| places.is_sorted())
}

/// Makes a transfer like `id` with another map. `vector` is the type to read, or else the value to write.
pub(super) fn remap(
    rewriter: &mut Rewriter<'_>,
    id: OpId,
    vector: Result<Type, ValueId>,
    map: &Map,
    in_bounds: &[bool],
    mask: Option<ValueId>,
) -> OpId {
    let transfer = Transfer::of(rewriter.op(id)).expect("it is a transfer");
    let (base, indices) = (transfer.base().id(), transfer.indices().ids());
    let (map, in_bounds) = (map.to_attribute(), flags(in_bounds));
    match (transfer, vector) {
        (Transfer::Read(old), Ok(ty)) => {
            TransferReadOp::build(rewriter, ty, base, &indices, map, old.padding().id(), mask, &in_bounds)
        }
        _ => {
            let result = Some(rewriter.ty(base)).filter(|ty| ty.is_tensor());
            let value = vector.expect_err("a write is given a value");
            TransferWriteOp::build(rewriter, result, value, base, &indices, map, mask, &in_bounds)
        }
    }
}

fn read_in_order(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let read = bare_transfer(rewriter.op(id))?;
    let places = places(&read.map()).filter(|places| !places.is_sorted())?;
    let (order, ty) = (inverse(&places), read.vector().ty());
    let plain = vector_type(&permuted(&dims(ty), &order), ty.element_type_or_self());
    let (map, in_bounds) = (read.map().select(order.iter().copied()), permuted(&read.in_bounds(), &order));
    let new = remap(rewriter, id, Ok(plain), &map, &in_bounds, read.mask().map(ValueId::from));
    let new = emit!(rewriter, TransposeOp(ty, rewriter.result(new), &signed(&places)));
    rewriter.replace_with(id, new)
}

fn write_in_order(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let write = bare_transfer(rewriter.op(id))?;
    let order = inverse(&places(&write.map()).filter(|places| !places.is_sorted())?);
    let (map, in_bounds) = (write.map().select(order.iter().copied()), permuted(&write.in_bounds(), &order));
    let mask = write.mask().map(ValueId::from);
    let value = transpose(rewriter, write.vector().id(), &signed(&order));
    let new = remap(rewriter, id, Err(value), &map, &in_bounds, mask);
    replace(rewriter, id, new)
}

fn read_without_leading_repeats(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let read = bare_transfer(rewriter.op(id))?;
    let (ty, map) = (read.vector().ty(), read.map());
    let repeats = Some(map.results.iter().take_while(|it| it.as_dim().is_none()).count()).filter(|&count| count > 0)?;
    let map = Some(map.select(repeats..map.results.len())).filter(is_in_order)?;
    let narrow = vector_type(&dims(ty)[repeats..], ty.element_type_or_self());
    let new = remap(rewriter, id, Ok(narrow), &map, &read.in_bounds()[repeats..], read.mask().map(ValueId::from));
    let new = emit!(rewriter, BroadcastOp(ty, rewriter.result(new)));
    rewriter.replace_with(id, new)
}

/// `value` with `count` more leading dimensions, of one lane each.
fn with_unit_dims(rewriter: &mut Rewriter<'_>, value: ValueId, count: usize) -> ValueId {
    let all = [&vec![Dim::UNIT; count][..], &dims(rewriter.ty(value))].concat();
    emit!(rewriter, BroadcastOp(vector_type(&all, rewriter.element(value)), value))
}

fn write_skipped_dimensions(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let write = bare_transfer(rewriter.op(id))?;
    let map = Some(write.map()).filter(|map| places(map).is_none())?;
    let spanned: Vec<usize> = (0..map.dims).skip_while(|&at| !map.uses_dim(at)).collect();
    let skipped: Vec<usize> = spanned.iter().copied().filter(|&at| !map.uses_dim(at)).collect();
    let in_bounds = [vec![true; skipped.len()], write.in_bounds()].concat();
    let mask = write.mask().map(ValueId::from);
    let value = with_unit_dims(rewriter, write.vector().id(), skipped.len());
    let mask = mask.map(|mask| {
        let own = spanned.iter().copied().filter(|at| !skipped.contains(at));
        let held: Vec<usize> = skipped.iter().copied().chain(own).map(|at| at - spanned[0]).collect();
        let mask = with_unit_dims(rewriter, mask, skipped.len());
        transpose(rewriter, mask, &signed(&inverse(&held)))
    });
    let map = map.with_results(skipped.iter().copied().map(dim).chain(map.results.iter().copied()));
    let new = remap(rewriter, id, Err(value), &map, &in_bounds, mask);
    replace(rewriter, id, new)
}

fn load_or_store(rewriter: &mut Rewriter<'_>, id: OpId, max_rank: usize) -> Option<()> {
    let transfer = Transfer::of(rewriter.op(id)).filter(|it| masking_op(it.op()).is_none() && !it.may_overrun())?;
    let (ty, map, base) = (transfer.vector().ty(), transfer.map(), transfer.base());
    let is_dense = StridedLayout::of(base.ty())?.strides.last().is_none_or(|&stride| stride == 1);
    let mut own = dims(ty);
    own.iter_mut().zip(&map.results).filter(|(_, it)| it.as_dim().is_none()).for_each(|(dim, _)| *dim = Dim::UNIT);
    let loaded = vector_type(&own, ty.element_type_or_self());
    let element = base.ty().element_type()?;
    let fits = if element.is_vector() {
        element == loaded
    } else {
        element == ty.element_type_or_self() && own.len() <= map.dims
    };
    let mask = transfer.mask().map(ValueId::from);
    let is_maskable = mask.is_none() || own.len() == 1 && map.is_minor_identity();
    (is_dense && fits && is_maskable && own.len() <= max_rank && is_in_order(&map)).then_some(())?;
    let (base, indices, value) = (base.id(), transfer.indices().ids(), transfer.vector().id());
    let Transfer::Read(read) = transfer else {
        let new = match mask {
            Some(mask) => MaskedStoreOp::build(rewriter, base, &indices, mask, value),
            None => StoreOp::build(rewriter, value, base, &indices),
        };
        return replace(rewriter, id, new);
    };
    let padding = read.padding().id();
    let value = match mask {
        Some(mask) => {
            let filler = emit!(rewriter, BroadcastOp(loaded, padding));
            emit!(rewriter, MaskedLoadOp(loaded, base, &indices, mask, filler))
        }
        None => emit!(rewriter, LoadOp(loaded, base, &indices)),
    };
    let value = broadcast(rewriter, value, ty);
    rewriter.replace_with(id, value)
}
