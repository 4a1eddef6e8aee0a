//! The canonicalisation patterns of `tensor`. Those for casts, sizes and single elements are here.

mod concat;
pub(super) mod loops;
mod pad;
mod regroup;
pub(super) mod slices;

use hashbrown::HashSet;
use mlirs::pass::{Rewriter, is_memory_effect_free};
use mlirs::{Build, DYNAMIC, Mapping, Op, OpId, Type, ValueId};

use super::*;
use mlirs::dialects::arith::IndexCastOp;
use mlirs::interfaces::destination_style::{DestinationStyleOpInterface, tied_init};
use mlirs::support::rewrite::{Mixed, canonicalizers, defined_by, defined_like, remake, replace};

canonicalizers! {
    BitcastOp => [join_bitcasts],
    CastOp => [join_casts, slices::sharpen_extraction, sharpen_empty],
    DimOp => [measure_before_cast, measure_destination, read_size_from_shape, measure_empty],
    EmptyOp => [settle_sizes],
    GenerateOp => [settle_sizes],
    ExtractOp => [extract_before_cast, extract_before_index_cast, compute_generated_element],
    InsertOp => [fold_casts_into_destination_style],
}

/// Ends a pattern by replacing `op` with `value`, cast to its type if need be.
fn replace_with_tensor(rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId) -> Option<()> {
    let value = cast(rewriter, rewriter.op(op).result(0).ty(), value);
    rewriter.replace_op(op, &[value]);
    Some(())
}

/// Ends a pattern by making `value` the first operand of `op`, unless it is already, as in a cycle of a graph region.
fn set_source(rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId) -> Option<()> {
    (rewriter.op(op).operand(0).id() != value).then(|| rewriter.set_operand(op, 0, value))
}

/// The pattern by which an op in destination style takes the [`more_static_source`] of each operand, and gives results
/// to match. It suits any such op that accepts sharper types, and whose regions do not see the tensors.
pub fn fold_casts_into_destination_style(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    op.operands().find_map(more_static_source)?;
    // A mask's region has room for no cast.
    op.parent().is_none_or(|parent| !parent.name().implements("MaskingOpInterface")).then_some(())?;
    let destinations = op.interface::<dyn DestinationStyleOpInterface>()?;
    let sharpened = |value| more_static_source(value).unwrap_or(value);
    let operands: Vec<ValueId> = op.operands().map(|value| sharpened(value).id()).collect();
    let old_types: Vec<Type> = op.results().types().collect();
    let new_type =
        |(at, &old): (usize, &Type)| destinations.tied_operand(at).map_or(old, |init| sharpened(op.operand(init)).ty());
    let types: Vec<Type> = old_types.iter().enumerate().map(new_type).collect();
    drop(destinations);
    let new = remake(rewriter, id, &operands, &types);
    let results = rewriter.op(new).results().ids().into_iter().zip(old_types);
    let results: Vec<ValueId> = results.map(|(result, ty)| cast(rewriter, ty, result)).collect();
    rewriter.replace_op(id, &results);
    Some(())
}

fn join_bitcasts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = defined_like(op.operand(0), op)?.operand(0);
    let ty = op.result(0).ty();
    can_cast(source.ty().with_element_type(ty.element_type()?).ok()?, ty).then_some(())?;
    set_source(rewriter, id, source.id())
}

/// Two casts are one, unless the type between them claims something that neither end does.
fn join_casts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = defined_like(op.operand(0), op)?.operand(0);
    let ends = [source.ty(), op.result(0).ty()];
    let shapes = || ends.into_iter().filter_map(Type::shape);
    let adds_nothing = |middle: &[i64]| {
        let is_implied = |(at, &size): (usize, &i64)| size == DYNAMIC || shapes().any(|shape| shape[at] == size);
        shapes().next().is_some() && middle.iter().enumerate().all(is_implied)
    };
    (can_cast(ends[0], ends[1]) && op.operand(0).ty().shape().is_none_or(adds_nothing)).then_some(())?;
    set_source(rewriter, id, source.id())
}

fn sharpen_empty(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<CastOp>(id).filter(|op| op.can_fold_into_producer())?;
    let ty = op.dest().ty();
    let sizes = defined_by::<EmptyOp>(op.source())?.mixed_sizes().into_iter().zip(shape_of(ty));
    let dynamic: Vec<Mixed> = sizes.filter(|&(_, &size)| size == DYNAMIC).map(|(size, _)| size).collect();
    let new = EmptyOp::build(rewriter, ty, &Mixed::operands(&dynamic));
    replace(rewriter, id, new)
}

/// Moves the constants among the operands, which are the dynamic sizes, into the result's type.
fn settle_sizes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = Some(rewriter.op(id)).filter(|op| !op.operands().is_empty())?;
    let old = op.result(0).ty();
    let mut sizes = Mixed::joined(shape_of(old).iter().copied(), op.operands());
    Mixed::settle(&mut sizes, op, |size| size >= 0).then_some(())?;
    let ty = old.with_shape(&Mixed::numbers(&sizes)).ok()?;
    let new = remake(rewriter, id, &Mixed::operands(&sizes), &[ty]);
    replace_with_tensor(rewriter, id, rewriter.result(new))
}

fn measure_before_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = defined_by::<CastOp>(rewriter.op(id).operand(0))?.source();
    source.ty().shape().is_none_or(|shape| !shape.is_empty()).then_some(())?;
    set_source(rewriter, id, source.id())
}

/// A result has the sizes of its destination. Every `dim` along the chain moves to its start at once, so that a long
/// chain is walked once.
fn measure_destination(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = rewriter.op(id).operand(0);
    let mut start = tied_init(source)?;
    let mut chain = vec![source];
    let mut seen: HashSet<ValueId> = HashSet::from([source.id()]);
    while let Some(earlier) = tied_init(start) {
        seen.insert(start.id()).then(|| chain.push(start))?;
        start = earlier;
    }
    let mut later = vec![source];
    while let Some(tensor) = later.pop() {
        for operand in tensor.uses() {
            let style = operand.user().interface::<dyn DestinationStyleOpInterface>();
            let result = style.and_then(|style| style.tied_result(operand.index()));
            chain.extend(result);
            later.extend(result);
        }
    }
    let users = chain.into_iter().flat_map(|tensor| tensor.users());
    let dims: Vec<OpId> = users.filter(|user| user.is::<DimOp>()).map(Op::id).collect();
    let start = start.id();
    dims.into_iter().for_each(|dim| rewriter.set_operand(dim, 0, start));
    Some(())
}

fn read_size_from_shape(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<DimOp>(id)?;
    let shape = defined_by::<ReshapeOp>(op.source())?.shape().id();
    let index = op.index().id();
    let mut size = ExtractOp::build(rewriter, shape, &[index]);
    let read = rewriter.result(size);
    if rewriter.value(read).ty() != Type::INDEX {
        size = IndexCastOp::build(rewriter, Type::INDEX, read);
    }
    replace(rewriter, id, size)
}

fn measure_empty(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<DimOp>(id)?;
    let Mixed::Dynamic(size) = defined_by::<EmptyOp>(op.source())?.mixed_sizes()[op.dimension()?] else { return None };
    (size != op.result().id()).then(|| rewriter.replace_op(id, &[size]))
}

fn extract_before_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = defined_by::<CastOp>(rewriter.op(id).operand(0))?.source();
    source.ty().shape()?;
    set_source(rewriter, id, source.id())
}

/// Only the element that is read needs converting.
fn extract_before_index_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ExtractOp>(id)?;
    let source = defined_by::<IndexCastOp>(op.tensor())?.operand(0);
    let source = source.ty().shape().map(|_| source.id())?;
    let ty = op.result().ty();
    let indices = op.indices().ids();
    let element = ExtractOp::build(rewriter, source, &indices);
    let new = IndexCastOp::build(rewriter, ty, rewriter.result(element));
    replace(rewriter, id, new)
}

/// An element of a `generate` is computed where it is read, if it depends on nothing that may have changed since.
fn compute_generated_element(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ExtractOp>(id)?;
    let generate = defined_by::<GenerateOp>(op.tensor()).filter(|generate| !generate.contains(*op))?;
    is_memory_effect_free(*generate).then_some(())?;
    let body = generate.body().entry_block()?;
    let mut mapping = Mapping::new();
    body.arguments().zip(op.indices()).for_each(|(from, to)| mapping.map_value(from.id(), to.id()));
    let yielded = body.last_op()?.operands().first()?.id();
    let ops: Vec<OpId> = body.ops().filter(|op| op.next().is_some()).map(Op::id).collect();
    for op in ops {
        rewriter.clone_op(op, &mut mapping);
    }
    rewriter.replace_op(id, &[mapping.value(yielded).unwrap_or(yielded)]);
    Some(())
}
