//! The canonicalisation patterns of `affine`.

mod basis;
mod extremum;

use mlirs::dialects::arith::ConstantOp;
use mlirs::dialects::memref::{GetGlobalOp, GlobalOp};
use mlirs::interfaces::affine::constant;
use mlirs::pass::{Pattern, Rewriter};
use mlirs::support::rewrite::{canonicalizers, defined_by, replace};
use mlirs::{Attribute, Build, InsertionPoint, Module, Op, OpId, OpState, ValueId};

use super::access::Access;
use super::build::create;
use super::ranges::Counters;
use super::*;

canonicalizers! {
    AffineApplyOp => [compose_map],
    AffineLoadOp => [LoadFromConstant, compose_subscripts],
    AffineStoreOp => [compose_subscripts],
    AffineVectorLoadOp => [compose_subscripts],
    AffineVectorStoreOp => [compose_subscripts],
    AffinePrefetchOp => [compose_subscripts],
    AffineIfOp => [drop_idle_else, inline_known_branch],
}

/// The simplest form of a map and its operands, if that is another.
fn simpler(given: &ValueMap, module: &Module) -> Option<ValueMap> {
    let composed = given.clone().composed(module);
    let counters = Counters::new(&composed, module);
    let simpler = composed.with_results(composed.map.results.iter().map(|&result| counters.simplify(result)));
    (simpler != *given).then_some(simpler)
}

/// Replaces an `affine.apply`, `affine.min` or `affine.max` with another of its kind.
fn replace_map(rewriter: &mut Rewriter<'_>, id: OpId, applied: &ValueMap) -> Option<()> {
    let new = create(rewriter, rewriter.op(id).name(), applied);
    replace(rewriter, id, new)
}

fn compose_map(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let applied = simpler(&ValueMap::of_op(rewriter.op(id)), rewriter.module())?;
    replace_map(rewriter, id, &applied)
}

fn compose_subscripts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let access = Access::of(op)?;
    let subscripts = simpler(&access.subscripts(), rewriter.module())?;
    let mut state = OpState::new(op.name(), op.location());
    op.inherent_attributes().for_each(|entry| state.set_attribute(entry.name, entry.value));
    state.set_attribute("map", subscripts.map.to_attribute());
    state.operands.extend(op.operands().take(access.position + 1).map(|operand| operand.id()));
    state.operands.extend(subscripts.operands);
    state.result_types.extend(op.results().types());
    let new = rewriter.create(&state);
    replace(rewriter, id, new)
}

/// Makes the constant that a load from a constant global gives, if its subscripts are constant or all elements equal.
pub(super) fn load_constant(
    rewriter: &mut Rewriter<'_>,
    id: OpId,
    lookup: impl FnOnce(Op<'_>, Attribute) -> Option<Op<'_>>,
) -> Option<ValueId> {
    let access = Access::of(*rewriter.view::<AffineLoadOp>(id)?)?;
    let reference = defined_by::<GetGlobalOp>(access.memref())?;
    let global = lookup(*reference, reference.name_attr()?).filter(|op| op.is::<GlobalOp>())?;
    global.attribute("constant")?;
    let elements = global.attribute("initial_value")?.as_dense()?;
    let element = elements.splat_value().or_else(|| {
        let mut position = 0u64;
        for (subscript, &size) in access.subscripts().map.results.iter().zip(elements.ty().shape()?) {
            let subscript = subscript.as_constant().filter(|subscript| (0..size).contains(subscript))?;
            position = position * size as u64 + subscript as u64;
        }
        elements.get(position)
    })?;
    let ty = access.op.result(0).ty();
    rewriter.materialize_constant(ConstantOp::op_name().dialect()?, element, ty)
}

struct LoadFromConstant;

impl Pattern for LoadFromConstant {
    fn rewrite(&self, rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
        let value = load_constant(rewriter, id, |from, name| from.lookup_symbol(name))?;
        rewriter.replace_op(id, &[value]);
        Some(())
    }

    fn looks_up_symbols(&self) -> bool {
        true
    }
}

fn drop_idle_else(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<AffineIfOp>(id).filter(|op| op.results().is_empty())?;
    let block = op.else_region().single_block().filter(|block| block.ops().nth(1).is_none())?.id();
    rewriter.modify(id, |_| ());
    rewriter.erase_blocks(&[block]);
    Some(())
}

fn inline_known_branch(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<AffineIfOp>(id)?;
    let region = match op.condition_attr().and_then(loops::as_set)?.constraints {
        [(expr, true)] if *expr == constant(0) => op.then_region(),
        [(expr, true)] if *expr == constant(1) => op.else_region(),
        _ => return None,
    };
    if region.is_empty() {
        op.results().is_empty().then_some(())?;
        rewriter.erase_op(id);
        return Some(());
    }
    let block = region.single_block()?;
    let end = block.last_op()?.id();
    rewriter.merge_block(block.id(), InsertionPoint::Before(id), &[]);
    let values = rewriter.op(end).operands().ids();
    rewriter.replace_op(id, &values);
    rewriter.erase_op(end);
    Some(())
}
