//! Maps must suit their directive, and what the host evaluates may only size a kernel's launch.

use hashbrown::{HashMap, HashSet};
use mlirs::pass::{EffectKind, effects_of};
use mlirs::{Block, DominatorTree, Op, Result};

use super::super::{ClauseMapFlags as Flags, *};
use crate::accomp::{has_operands, is_result_of, numbers, operands, require, require_at};

pub(super) fn bounds(op: Op<'_>) -> Result {
    require_at(op, has_operands(op, "extent") || has_operands(op, "upper_bound"), "expected extent or upperbound.")
}

pub(super) fn are_maps(op: Op<'_>, clause: &str, group: &str) -> Result {
    let fits = operands(op, group).all(is_result_of::<MapInfoOp>);
    require(op, fits, format_args!("'{clause}' arguments must be defined by 'omp.map.info' ops"))
}

pub(super) fn data(op: Op<'_>) -> Result {
    let has_any = ["map_vars", "use_device_ptr_vars", "use_device_addr_vars"].iter().any(|name| has_operands(op, name));
    require_at(
        op,
        has_any,
        "At least one of map, use_device_ptr_vars, or use_device_addr_vars operand must be present",
    )?;
    are_maps(op, "use_device_ptr", "use_device_ptr_vars")?;
    are_maps(op, "use_device_addr", "use_device_addr_vars")
}

pub(super) fn private_maps(op: Op<'_>) -> Result {
    let Some(maps) = op.attribute("private_maps") else { return Ok(()) };
    let fits = numbers(Some(maps)).len() == operands(op, "private_vars").len();
    require_at(op, fits, "sizes of `private` operand range and `private_maps` attribute mismatch")
}

pub(super) fn maps(op: Op<'_>) -> Result {
    let is_mapper = op.is::<DeclareMapperInfoOp>();
    let mut directions = HashMap::new();
    for entry in operands(op, "map_vars") {
        let source = entry.defining_op().ok_or_else(|| op.location().error("missing map operation"))?;
        require_at(op, is_mapper || source.is::<MapInfoOp>(), "map argument is not a map entry operation")?;
        // The map's own faults may not have been looked for yet.
        let flags = source.downcast::<MapInfoOp>().and_then(|map| map.map_type_attr()?.downcast());
        let (Some(flags), Some(variable)) = (flags.map(ClauseMapFlagsAttr::value), source.operands().first()) else {
            continue;
        };
        let forbid = |refused: Flags, message: &str| require_at(op, !flags.intersects(refused), message);
        if op.is::<TargetEnterDataOp>() {
            forbid(Flags::FROM | Flags::DEL, "to and alloc map types are permitted")?;
        } else if op.is::<TargetExitDataOp>() {
            forbid(Flags::TO, "from, release and delete map types are permitted")?;
        } else if op.is::<TargetUpdateOp>() {
            let direction = flags & (Flags::TO | Flags::FROM);
            let message = "at least one of to or from map types must be specified, other map types are not permitted";
            require_at(op, direction != Flags::empty() && !flags.contains(Flags::DEL), message)?;
            let so_far = directions.entry(variable.id()).or_insert(direction);
            *so_far |= direction;
            let message = "either to or from map types can be specified, not both";
            require_at(op, !so_far.contains(Flags::TO | Flags::FROM), message)?;
            let message = "present, mapper and iterator map type modifiers are permitted";
            forbid(Flags::ALWAYS | Flags::CLOSE | Flags::IMPLICIT, message)?;
        } else if !is_mapper {
            forbid(Flags::DEL, "to, from, tofrom and alloc map types are permitted")?;
        }
    }
    Ok(())
}

pub(super) fn one_teams(op: Op<'_>) -> Result {
    let count = op.region(0).ops().filter(|inner| inner.is::<TeamsOp>()).count();
    require_at(op, count < 2, "target containing multiple 'omp.teams' nested ops")
}

/// Whether every run of its region goes through `block`, and only once.
fn runs_once(block: Block<'_>) -> bool {
    let Some(region) = block.region() else { return false };
    let mut seen = HashSet::new();
    let mut pending: Vec<Block<'_>> = block.successors().collect();
    while let Some(next) = pending.pop() {
        if seen.insert(next.id()) {
            pending.extend(next.successors());
        }
    }
    let tree = DominatorTree::new(region);
    let mut exits = region.blocks().filter(|&exit| tree.is_reachable(exit) && exit.successors().next().is_none());
    !seen.contains(&block.id()) && exits.all(|exit| tree.dominates(block, exit))
}

fn writes_to_stack(op: Op<'_>) -> bool {
    let effects = effects_of(op).unwrap_or_default();
    effects
        .iter()
        .any(|effect| effect.kind == EffectKind::Write && effect.resource.contains("AutomaticAllocationScope"))
}

/// The one construct in `op`, if it always runs once and nothing of note stands beside it.
fn sole_construct(op: Op<'_>) -> Option<Op<'_>> {
    let body = op.regions().next()?;
    let inner = body.ops().find(|&inner| is_openmp(inner) && inner.has_regions())?;
    let is_harmless = |other: Op<'_>| if is_openmp(other) { other.is_terminator() } else { !writes_to_stack(other) };
    let is_alone = body.ops().all(|other| other == inner || is_harmless(other));
    (is_alone && runs_once(inner.block()?)).then_some(inner)
}

/// The loop that is all that an `omp.target` does, and how it is launched.
struct Kernel<'a> {
    nest: Op<'a>,
    /// Whether every thread runs it from the start.
    is_spmd: bool,
    /// Whether the host needs its trip count, to choose the number of teams.
    is_counted: bool,
}

impl<'a> Kernel<'a> {
    fn of(target: Op<'a>) -> Option<Self> {
        let mut constructs = Vec::new();
        let mut nest = sole_construct(target)?;
        while !nest.is::<LoopNestOp>() {
            constructs.push(nest.name());
            nest = sole_construct(nest)?;
        }
        constructs.pop_if(|last| *last == SimdOp::op_name());
        let teams = TeamsOp::op_name();
        let parallel = ParallelOp::op_name();
        let distribute = DistributeOp::op_name();
        let wsloop = WsloopOp::op_name();
        let is_both = constructs == [teams, parallel, distribute, wsloop] || constructs == [teams, LoopOp::op_name()];
        Some(Self {
            nest,
            is_spmd: is_both || constructs == [parallel, wsloop],
            is_counted: is_both || constructs == [teams, distribute],
        })
    }
}

pub(super) fn host_eval(op: Op<'_>) -> Result {
    let count = operands(op, "host_eval_vars").len();
    if count == 0 {
        return Ok(());
    }
    let kernel = Kernel::of(op);
    for argument in op.region(0).arguments().skip(operands(op, "has_device_addr_vars").len()).take(count) {
        for user in argument.users() {
            let is_in = |groups: &[&str]| groups.iter().any(|name| operands(user, name).any(|it| it == argument));
            let (is_legal, role) = if user.is::<TeamsOp>() {
                (
                    is_in(&["num_teams_lower", "num_teams_upper", "thread_limit"]),
                    "'num_teams' and 'thread_limit' in 'omp.teams'",
                )
            } else if user.is::<ParallelOp>() {
                let is_launched = kernel.as_ref().is_some_and(|kernel| kernel.is_spmd && user.contains(kernel.nest));
                (
                    is_launched && is_in(&["num_threads"]),
                    "'num_threads' in 'omp.parallel' when representing target SPMD",
                )
            } else if user.is::<LoopNestOp>() {
                (
                    kernel.as_ref().is_some_and(|kernel| kernel.is_counted && kernel.nest == user),
                    "loop bounds and steps in 'omp.loop_nest' when trip count must be evaluated in the host",
                )
            } else {
                return Err(op.error(format_args!("host_eval argument illegal use in '{}' operation", user.name())));
            };
            require(op, is_legal, format_args!("host_eval argument only legal as {role}"))?;
        }
    }
    Ok(())
}
