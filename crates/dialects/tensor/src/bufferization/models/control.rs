//! The models of the `scf` ops.

use hashbrown::HashSet;
use mlirs::{DYNAMIC, Region, Values};

use super::super::bufferizable::Repetition;
use super::super::one_shot::owner;
use super::super::{AttachBufferizable, scf};
use super::*;
use mlirs::support::numbers::index_of;
use scf::{ConditionOp, ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, ParallelOp, WhileOp, YieldOp};

pub(crate) fn attach(_: mlirs::Dialect) {
    for name in [ExecuteRegionOp::op_name(), IfOp::op_name(), IndexSwitchOp::op_name()] {
        name.attach_bufferizable(&Choice);
    }
    ForOp::op_name().attach_bufferizable(&For);
    WhileOp::op_name().attach_bufferizable(&While);
    ForallOp::op_name().attach_bufferizable(&Forall);
    ParallelOp::op_name().attach_bufferizable(&Parallel);
    YieldOp::op_name().attach_bufferizable(&Terminator);
    ConditionOp::op_name().attach_bufferizable(&Terminator);
}

pub(crate) fn attach_to_affine(_: mlirs::Dialect) {
    mlirs::dialects::affine::AffineParallelOp::op_name().attach_bufferizable(&Parallel);
}

/// The last op of the last block, and the operands that it passes on.
fn exit(region: Region<'_>) -> Option<(Op<'_>, Values<'_>)> {
    let op = region.last_block()?.last_op()?;
    Some((op, op.operands().after(usize::from(op.is::<ConditionOp>()))))
}

fn passed(region: Region<'_>, index: usize) -> Option<Value<'_>> {
    exit(region)?.1.get(index)
}

/// Gives the operands of `op` from `first` on the buffer types of `receivers`.
fn pass_buffers(b: &mut Bufferizer<'_>, op: OpId, first: usize, receivers: Vec<ValueId>) -> Result {
    for (position, receiver) in (first..).zip(receivers) {
        let operand = b.op(op).operand(position);
        if operand.ty().is_tensor() {
            let operand = operand.id();
            let ty = b.buffer_type(receiver)?;
            let buffer = b.buffer_as(operand, ty)?;
            b.set_operand(op, position, buffer);
        }
    }
    Ok(())
}

fn is_choice(op: Op<'_>) -> bool {
    op.is::<IfOp>() || op.is::<IndexSwitchOp>() || op.is::<ExecuteRegionOp>()
}

struct Terminator;

impl Bufferizable for Terminator {
    fn operand_use(&self, op: Op<'_>, operand: usize, _: &Analysis<'_>) -> OperandUse {
        let found = OperandUse::new(true, false).in_place();
        match op.parent().filter(|&parent| is_choice(parent)) {
            Some(parent) => found.aliased_by(parent.result(operand), Aliasing::MaybeEquivalent),
            None => found,
        }
    }

    fn bufferize(&self, b: &mut Bufferizer<'_>, id: OpId) -> Result {
        let op = b.op(id);
        let is_condition = op.is::<ConditionOp>();
        let receivers = match op.parent() {
            Some(parent) if parent.is::<WhileOp>() => parent.region(usize::from(is_condition)).arguments(),
            Some(parent) if parent.is::<ForOp>() => typed::<ForOp>(parent).region_iter_args(),
            Some(parent) if is_choice(parent) => parent.results(),
            _ => return Err(op.location().error("unsupported scf::YieldOp parent")),
        };
        let receivers = receivers.ids();
        pass_buffers(b, id, usize::from(is_condition), receivers)
    }
}

/// An op whose results are what one of its regions yields.
struct Choice;

impl Bufferizable for Choice {
    fn operand_use(&self, op: Op<'_>, _: usize, _: &Analysis<'_>) -> OperandUse {
        OperandUse::unknown(op)
    }

    fn buffer_type(&self, value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
        let Some(op) = value.defining_op() else { return branch_target_type(value, types) };
        let ends = op.regions().flat_map(|region| region.blocks()).filter_map(|block| block.last_op());
        let yielded = ends.filter(|end| end.is::<YieldOp>()).map(|end| end.operand(value.index()));
        types.join(value, yielded, "the branches yield")
    }

    fn bufferize(&self, b: &mut Bufferizer<'_>, op: OpId) -> Result {
        b.retype_all(op)
    }
}

/// Checks that `region` passes on the buffers that it was given as `arguments`, or else gives those that need a copy.
fn review_exit(region: Region<'_>, arguments: Values<'_>, analysis: &Analysis<'_>) -> Result<Vec<(OpId, usize)>> {
    let Some((end, values)) = exit(region) else { return Ok(Vec::new()) };
    let mut copies = Vec::new();
    let mut sets = HashSet::new();
    for (index, value) in values.enumerate().filter(|(_, value)| value.ty().is_tensor()) {
        let argument = arguments.get(index);
        if argument.is_some_and(|argument| analysis.are_equivalent(argument, value)) {
            continue;
        }
        if !analysis.options().allow_return_allocs_from_loops {
            let what = if end.is::<ConditionOp>() { "Condition arg" } else { "Yield operand" };
            return Err(end
                .location()
                .error(format!("{what} #{index} is not equivalent to the corresponding iter bbArg")));
        }
        // The next round may write it, so it must be nothing but its own.
        let is_own = |alias: Value<'_>| match alias.block().and_then(|block| block.region()) {
            Some(home) if alias.is_argument() && home.id() == region.id() => {
                argument.is_some_and(|it| it.id() == alias.id())
            }
            Some(home) => region.contains(region.module().region(home.id())),
            None => false,
        };
        let is_private = sets.insert(analysis.alias_set(value)) && analysis.aliases(value).all(is_own);
        if !is_private || analysis.is_read_only(value) || end.is::<ConditionOp>() {
            copies.push((end.id(), values.range().start + index));
        }
    }
    Ok(copies)
}

fn keeps_buffer(region: Region<'_>, arguments: Values<'_>, index: usize, analysis: &Analysis<'_>) -> bool {
    arguments.get(index).zip(passed(region, index)).is_some_and(|(given, left)| analysis.are_equivalent(given, left))
}

const LOOP_VALUES: &str = "init_arg and yielded value bufferize to";

struct For;

impl Bufferizable for For {
    fn operand_use(&self, op: Op<'_>, operand: usize, analysis: &Analysis<'_>) -> OperandUse {
        let counted = typed::<ForOp>(op);
        let index = operand - counted.init_args().range().start;
        let bounds = index_of(op.operand(0)).zip(index_of(op.operand(1)));
        let runs =
            bounds.is_some_and(|(lower, upper)| lower < upper && (lower >= 0 || op.attribute("unsignedCmp").is_none()));
        let is_kept = keeps_buffer(op.region(0), counted.region_iter_args(), index, analysis);
        let mut found = OperandUse::new(!runs, true);
        found.reads_through = counted.region_iter_args().get(index).map(ValueId::from);
        found.aliased_by(op.result(index), if is_kept { Aliasing::Equivalent } else { Aliasing::Unknown })
    }

    fn review(&self, op: Op<'_>, analysis: &Analysis<'_>) -> Result<Vec<(OpId, usize)>> {
        review_exit(op.region(0), typed::<ForOp>(op).region_iter_args(), analysis)
    }

    fn buffer_type(&self, value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
        let Some(op) = owner(value) else { return types.unknown(value) };
        let index = value.index() - usize::from(value.is_argument());
        types.join(
            value,
            typed::<ForOp>(op).init_args().get(index).into_iter().chain(passed(op.region(0), index)),
            LOOP_VALUES,
        )
    }

    fn bufferize(&self, b: &mut Bufferizer<'_>, id: OpId) -> Result {
        let op = typed::<ForOp>(b.op(id));
        let first = op.init_args().range().start;
        let arguments = op.region_iter_args().ids();
        let results = op.results().ids();
        pass_buffers(b, id, first, arguments.clone())?;
        for (position, (argument, result)) in (first..).zip(arguments.into_iter().zip(results)) {
            let ty = b.op(id).operand(position).ty();
            b.retype(argument, ty);
            b.retype(result, ty);
        }
        Ok(())
    }
}

struct While;

impl Bufferizable for While {
    fn operand_use(&self, op: Op<'_>, operand: usize, analysis: &Analysis<'_>) -> OperandUse {
        let found = OperandUse::new(true, true);
        let Some(result) = op.results().get(operand).filter(|result| result.ty() == op.operand(operand).ty()) else {
            return found;
        };
        let is_kept = op.regions().all(|region| keeps_buffer(region, region.arguments(), operand, analysis));
        found.aliased_by(result, if is_kept { Aliasing::Equivalent } else { Aliasing::Unknown })
    }

    fn review(&self, op: Op<'_>, analysis: &Analysis<'_>) -> Result<Vec<(OpId, usize)>> {
        let mut copies = review_exit(op.region(0), op.region(0).arguments(), analysis)?;
        copies.extend(review_exit(op.region(1), op.region(1).arguments(), analysis)?);
        Ok(copies)
    }

    fn buffer_type(&self, value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
        let Some(op) = owner(value) else { return types.unknown(value) };
        let index = value.index();
        if value.is_argument() && value.block() == op.region(0).entry_block() {
            return types.join(
                value,
                op.operands().get(index).into_iter().chain(passed(op.region(1), index)),
                LOOP_VALUES,
            );
        }
        types.join(value, passed(op.region(0), index), LOOP_VALUES)
    }

    fn bufferize(&self, b: &mut Bufferizer<'_>, op: OpId) -> Result {
        let arguments = b.op(op).region(0).arguments().ids();
        pass_buffers(b, op, 0, arguments)?;
        b.retype_all(op)
    }
}

struct Forall;

impl Bufferizable for Forall {
    fn operand_use(&self, op: Op<'_>, operand: usize, _: &Analysis<'_>) -> OperandUse {
        updates_destination(op, operand)
    }

    fn repetition(&self, op: Op<'_>) -> Option<Repetition> {
        let op = typed::<ForallOp>(op);
        let ranges = op.static_lower_bound().integers().zip(op.static_upper_bound().integers());
        let is_single = ranges.zip(op.static_step().integers()).all(|((lower, upper), step)| {
            ![lower, upper, step].contains(&DYNAMIC) && lower.saturating_add(step) >= upper
        });
        Some(if is_single { Repetition::Once } else { Repetition::Parallel })
    }

    fn buffer_type(&self, value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
        let output = owner(value).map(typed::<ForallOp>).and_then(|op| {
            op.outputs().get(if value.is_argument() { value.index() - op.rank() } else { value.index() })
        });
        output.map_or_else(|| types.unknown(value), |output| types.of(output))
    }

    fn bufferize(&self, b: &mut Bufferizer<'_>, id: OpId) -> Result {
        let op = typed::<ForallOp>(b.op(id));
        let rank = op.rank();
        let shared = op.region_out_args().ids();
        let outputs = op.outputs().ids();
        let lengths = [0, 1, 2].map(|group| op.operand_group(group).len());
        let mut state = OpState::from_op(*op);
        let Some(body) = op.region().entry_block().map(|block| block.id()) else { return Ok(()) };
        state.operands.truncate(lengths.iter().sum());
        state.set_operand_segments(&[lengths[0], lengths[1], lengths[2], 0]);
        state.result_types.clear();
        let buffers = outputs.into_iter().map(|output| b.buffer(output)).collect::<Result<Vec<_>>>()?;
        for (argument, &buffer) in shared.into_iter().zip(&buffers) {
            let ty = b.value(buffer).ty();
            b.retype(argument, ty);
            b.replace_all_uses(argument, buffer);
        }
        b.retain_arguments(body, |at| at < rank);
        let new = b.create(&state);
        take_regions(b, id, new);
        b.replace(id, &buffers)
    }
}

/// A parallel loop that may hold ops on tensors, but has none as an operand or a result.
struct Parallel;

impl Bufferizable for Parallel {
    fn operand_use(&self, op: Op<'_>, _: usize, _: &Analysis<'_>) -> OperandUse {
        OperandUse::unknown(op)
    }

    fn is_writable(&self, _: Value<'_>, _: &Analysis<'_>) -> bool {
        false
    }

    fn repetition(&self, _: Op<'_>) -> Option<Repetition> {
        Some(Repetition::Parallel)
    }

    fn bufferize(&self, _: &mut Bufferizer<'_>, _: OpId) -> Result {
        Ok(())
    }
}
