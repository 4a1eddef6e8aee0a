//! `--lower-affine`: from `affine` to `arith`, `memref`, `scf` and `vector`.

mod expressions;

use mlirs::dialects::arith::{self, AndIOp, CmpIOp, CmpIPredicate, ConstantOp, MaxSIOp, MinSIOp};
use mlirs::dialects::{memref, scf};
use mlirs::pass::{FoldResult, PassContext, PassInfo, Rewriter, constant_value};
use mlirs::{
    Attribute, Build, Float, InsertionPoint, Module, Op, OpId, OpName, OpState, Result, SymbolTableCollection, Type,
    ValueId, WideInt,
};

use self::expressions::{expand_all, expand_one};
use super::aim;
use super::expand::{emit, expand_index_op};
use crate::affine::access::Access;
use crate::affine::canonicalize::load_constant;
use crate::affine::fold::Folding;
use crate::affine::loops::REDUCTIONS;
use crate::affine::*;

pub(super) fn info() -> PassInfo {
    PassInfo::new("lower-affine", "Lower affine to arith, memref, scf and vector", |cx: &mut PassContext<'_>| {
        let (module, root) = cx.edit();
        lower_affine(module, root)
    })
}

/// Lowers every `affine` op inside `root`, as `--lower-affine` does.
pub fn lower_affine(module: &mut Module, root: OpId) -> Result {
    let dialect = AffineForOp::op_name().dialect();
    let is_affine = |op: &Op<'_>| op.name().dialect() == dialect && !op.is::<AffineYieldOp>();
    let ops: Vec<OpId> = module.op(root).walk().skip(1).filter(is_affine).map(Op::id).collect();
    let mut rewriter = Rewriter::before(module, root);
    // Old ops stay until the end, so that folds can still compose them.
    let mut replaced = Vec::new();
    let mut symbols = SymbolTableCollection::new();
    for id in ops {
        if rewriter.module().get_op(id).is_none() {
            continue;
        }
        aim(&mut rewriter, InsertionPoint::Before(id), id);
        let values = match fold(&mut rewriter, id) {
            Some(values) => values,
            None if let Some(value) = load_constant(&mut rewriter, id, |from, name| symbols.lookup(from, name)) => {
                vec![value]
            }
            None => lower(&mut rewriter, id)?,
        };
        let sources: Vec<Op<'_>> = values.iter().filter_map(|&value| rewriter.value(value).defining_op()).collect();
        if sources.contains(&rewriter.op(id)) {
            return Err(rewriter.op(id).error("cannot be lowered, since it is its own operand"));
        }
        if values.is_empty() || rewriter.op(id).has_regions() || sources.iter().any(is_affine) {
            rewriter.replace_op(id, &values);
        } else {
            replaced.push((id, values));
        }
    }
    replaced.into_iter().rev().for_each(|(id, values)| rewriter.replace_op(id, &values));
    Ok(())
}

/// Folds an op as far as it goes, and returns its results if it is no longer needed.
fn fold(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<Vec<ValueId>> {
    loop {
        let op = rewriter.op(id);
        if value_map::may_be_cyclic(op) {
            return None;
        }
        let constants: Vec<_> = op.operands().map(constant_value).collect();
        match Folding::of(op, &constants)? {
            Folding::InPlace(update) => update(rewriter.module_mut(), id),
            Folding::Results(results) => {
                let dialect = op.name().dialect()?;
                let value = |result| match result {
                    FoldResult::Value(value) => Some(value),
                    FoldResult::Attribute(constant) => rewriter.materialize_constant(dialect, constant, Type::INDEX),
                };
                return results.into_iter().map(value).collect();
            }
        }
    }
}

fn lower(rewriter: &mut Rewriter<'_>, id: OpId) -> Result<Vec<ValueId>> {
    let op = rewriter.op(id);
    let new = match op {
        _ if op.is::<AffineApplyOp>() => return expand_all(rewriter, id, &ValueMap::of_op(rewriter.op(id))),
        _ if op.is::<AffineMinOp>() || op.is::<AffineMaxOp>() => {
            let is_max = op.is::<AffineMaxOp>();
            return Ok(vec![extremum(rewriter, id, &ValueMap::of_op(rewriter.op(id)), is_max)?]);
        }
        _ if op.is::<AffineForOp>() => lower_for(rewriter, id)?,
        _ if op.is::<AffineIfOp>() => lower_if(rewriter, id)?,
        _ if op.is::<AffineParallelOp>() => lower_parallel(rewriter, id)?,
        _ => match expand_index_op(rewriter, id) {
            Some(values) => return Ok(values),
            None => lower_access(rewriter, id)?,
        },
    };
    Ok(rewriter.op(new).results().ids())
}

fn extremum(rewriter: &mut Rewriter<'_>, id: OpId, applied: &ValueMap, is_max: bool) -> Result<ValueId> {
    let values = expand_all(rewriter, id, applied)?;
    let choose = |a, b| if is_max { emit!(rewriter, MaxSIOp(a, b)) } else { emit!(rewriter, MinSIOp(a, b)) };
    values.into_iter().reduce(choose).ok_or_else(|| rewriter.op(id).error("has a map with no result"))
}

/// Moves the regions of `old` to `new`, and gives them the terminators that `terminate` makes of what they yield.
fn move_bodies(
    rewriter: &mut Rewriter<'_>,
    old: OpId,
    new: OpId,
    mut terminate: impl FnMut(&mut Rewriter<'_>, &[ValueId]) -> OpId,
) {
    mlirs::support::rewrite::take_regions(rewriter, old, new);
    let ends = rewriter.op(new).regions().filter_map(|region| region.entry_block()?.last_op());
    for end in ends.map(Op::id).collect::<Vec<_>>() {
        aim(rewriter, InsertionPoint::Before(end), end);
        terminate(rewriter, &rewriter.op(end).operands().ids());
        rewriter.erase_op(end);
    }
}

fn result_types(rewriter: &Rewriter<'_>, id: OpId) -> Vec<Type> {
    rewriter.op(id).results().types().collect()
}

fn step_constant(rewriter: &mut Rewriter<'_>, id: OpId, step: i64) -> Result<ValueId> {
    if step <= 0 {
        return Err(rewriter.op(id).error(format_args!("cannot be lowered with a step of {step}")));
    }
    Ok(index_constant(rewriter, step))
}

fn lower_for(rewriter: &mut Rewriter<'_>, id: OpId) -> Result<OpId> {
    let op = AffineForOp(rewriter.op(id));
    let [lower, upper] = [op.lower_bound(), op.upper_bound()];
    let step = op.step();
    let inits = op.inits().ids();
    let lower = extremum(rewriter, id, &lower, true)?;
    let upper = extremum(rewriter, id, &upper, false)?;
    let step = step_constant(rewriter, id, step)?;
    let new = scf::ForOp::build(rewriter, &result_types(rewriter, id), lower, upper, step, &inits);
    move_bodies(rewriter, id, new, |rewriter, values| scf::YieldOp::build(rewriter, values));
    Ok(new)
}

fn lower_if(rewriter: &mut Rewriter<'_>, id: OpId) -> Result<OpId> {
    let (constraints, are_equalities) = AffineIfOp(rewriter.op(id)).constraints();
    let zero = index_constant(rewriter, 0);
    let mut condition = None;
    for (&constraint, is_equality) in constraints.map.results.iter().zip(are_equalities) {
        let value = expand_one(rewriter, id, &constraints, constraint)?;
        let predicate = if is_equality { CmpIPredicate::Eq } else { CmpIPredicate::Sge };
        let holds = emit!(rewriter, CmpIOp(predicate, value, zero));
        condition = Some(condition.map_or(holds, |earlier| emit!(rewriter, AndIOp(earlier, holds))));
    }
    let condition = condition.unwrap_or_else(|| emit!(rewriter, ConstantOp(Attribute::bool(true))));
    let new = scf::IfOp::build(rewriter, &result_types(rewriter, id), condition);
    move_bodies(rewriter, id, new, |rewriter, values| scf::YieldOp::build(rewriter, values));
    Ok(new)
}

/// The op that combines two values of a reduction, and the value that it leaves others unchanged by.
fn reduction(kind: &str, ty: Type) -> Option<(OpName, Attribute)> {
    let float = |number: f64| Some(Attribute::float(Float::from_f64(ty.float_format()?, number)));
    let integer = |number: i64| {
        let width = ty.integer_width().filter(|_| ty.is_signless_integer())?;
        Some(Attribute::wide_integer(ty, &WideInt::from_i64(width, number)))
    };
    let extreme = |is_negative: bool| {
        let infinity = Float::infinity(ty.float_format()?, is_negative);
        Some(Attribute::float(if infinity.is_infinite() {
            infinity
        } else {
            Float::largest(infinity.format(), is_negative)
        }))
    };
    Some(match kind {
        "addf" => (arith::AddFOp::op_name(), float(0.0)?),
        "mulf" => (arith::MulFOp::op_name(), float(1.0)?),
        "maximumf" => (arith::MaximumFOp::op_name(), extreme(true)?),
        "minimumf" => (arith::MinimumFOp::op_name(), extreme(false)?),
        "addi" => (arith::AddIOp::op_name(), integer(0)?),
        "muli" => (arith::MulIOp::op_name(), integer(1)?),
        "ori" => (arith::OrIOp::op_name(), integer(0)?),
        "andi" => (AndIOp::op_name(), integer(-1)?),
        _ => return None,
    })
}

fn lower_parallel(rewriter: &mut Rewriter<'_>, id: OpId) -> Result<OpId> {
    let op = AffineParallelOp(rewriter.op(id));
    let [lower, upper] = op.bounds().map(|bounds| bounds.groups());
    let steps = op.step_sizes();
    let types = result_types(rewriter, id);
    let mut reductions = Vec::new();
    for (code, &ty) in op.reduction_codes().into_iter().zip(&types) {
        let kind = REDUCTIONS[code as usize];
        let unsupported = || op.error(format_args!("cannot be lowered: arith has no \"{kind}\" reduction of '{ty}'"));
        reductions.push(reduction(kind, ty).ok_or_else(unsupported)?);
    }
    let mut starts = Vec::new();
    let mut ends = Vec::new();
    for (lower, upper) in lower.iter().zip(&upper) {
        starts.push(extremum(rewriter, id, lower, true)?);
        ends.push(extremum(rewriter, id, upper, false)?);
    }
    let mut steps = steps.into_iter().map(|step| step_constant(rewriter, id, step)).collect::<Result<Vec<_>>>()?;
    if steps.is_empty() {
        // `scf.parallel` needs a counter, so it gets one with a single round.
        starts.push(index_constant(rewriter, 0));
        ends.push(index_constant(rewriter, 1));
        steps.clone_from(&ends);
        if let Some(body) = rewriter.op(id).region(0).entry_block() {
            rewriter.add_argument(body.id(), Type::INDEX, rewriter.location());
        }
    }
    let inits: Vec<_> = reductions.iter().map(|&(_, identity)| emit!(rewriter, ConstantOp(identity))).collect();
    let new = scf::ParallelOp::build(rewriter, &types, &starts, &ends, &steps, &inits);
    move_bodies(rewriter, id, new, |rewriter, values| {
        let reduce = scf::ReduceOp::build(rewriter, values, values.len());
        for (position, (&(combiner, _), &ty)) in reductions.iter().zip(&types).enumerate() {
            let block = rewriter.enter_new_block(rewriter.op(reduce).region(position).id(), &[ty, ty]);
            let mut state = OpState::new(combiner, rewriter.location());
            state.operands.extend(rewriter.block(block).arguments().ids());
            state.result_types.push(ty);
            let combined = rewriter.create(&state);
            scf::ReduceReturnOp::build(rewriter, rewriter.result(combined));
        }
        reduce
    });
    Ok(new)
}

fn lower_access(rewriter: &mut Rewriter<'_>, id: OpId) -> Result<OpId> {
    let op = rewriter.op(id);
    let name = op.name();
    let accesses = Access::all(op);
    let operands = op.operands().ids();
    let sizes = &operands[accesses.last().map_or(0, |last| last.end())..];
    let mut places = Vec::new();
    for (buffer, subscripts) in accesses.iter().map(|it| (it.memref().id(), it.subscripts())).collect::<Vec<_>>() {
        places.push((buffer, expand_all(rewriter, id, &subscripts)?));
    }
    let (buffer, indices) = (places[0].0, &places[0].1[..]);
    Ok(if name == AffineLoadOp::op_name() {
        memref::LoadOp::build(rewriter, buffer, indices)
    } else if name == AffineStoreOp::op_name() {
        memref::StoreOp::build(rewriter, operands[0], buffer, indices)
    } else if let Some(hint) = rewriter.view::<AffinePrefetchOp>(id) {
        let (is_write, locality, is_data) = (hint.is_write(), hint.locality_hint(), hint.is_data_cache());
        memref::PrefetchOp::build(rewriter, buffer, indices, is_write, locality, is_data)
    } else if name == AffineDmaWaitOp::op_name() {
        memref::DmaWaitOp::build(rewriter, buffer, indices, sizes[0])
    } else if let [source, target, tag] = &places[..] {
        let parts = [&[source.0], &source.1[..], &[target.0], &target.1, &sizes[..1], &[tag.0], &tag.1, &sizes[1..]];
        memref::DmaStartOp::build(rewriter, &parts.concat())
    } else {
        lower_vector_access(rewriter, id, buffer, indices)?
    })
}

#[cfg(feature = "vector")]
fn lower_vector_access(rewriter: &mut Rewriter<'_>, id: OpId, buffer: ValueId, indices: &[ValueId]) -> Result<OpId> {
    use mlirs::dialects::vector::{LoadOp, StoreOp};
    let op = rewriter.op(id);
    Ok(match op.results().first() {
        Some(result) => LoadOp::build(rewriter, result.ty(), buffer, indices),
        None => StoreOp::build(rewriter, op.operand(0).id(), buffer, indices),
    })
}

#[cfg(not(feature = "vector"))]
fn lower_vector_access(rewriter: &mut Rewriter<'_>, id: OpId, _buffer: ValueId, _indices: &[ValueId]) -> Result<OpId> {
    Err(rewriter.op(id).error("cannot be lowered without the vector dialect"))
}
