//! `--schedule-kernels`: structured ops on buffers become calls of kernels.
//!
//! [`read`] makes a [`nest`] of each op, and [`group`] gathers those that run together. [`functions`] makes one function
//! for each distinct group, in which [`loops`] writes each nest as its [`plan`] says.

mod functions;
mod group;
mod lanes;
mod loops;
mod memory;
mod nest;
mod plan;
mod profile;
mod read;

use mlirs::dialects::{func, memref, scf};
use mlirs::interfaces::structured::is_structured;
use mlirs::pass::{PassContext, PassInfo, PassOptions, Rewriter, is_memory_effect_free};
use mlirs::{Attribute, Block, BlockId, DataLayout, InsertionPoint, Module, Op, OpId, Result, ValueId};

use self::functions::Functions;
use self::group::Group;
pub(crate) use self::memory::is_view;

/// Marks the call of a kernel, which keeps none of the addresses that it is given.
pub(crate) const LAUNCH: &str = "schedule.launch";

/// How many ops may lie between a fill and the op that starts from it.
const MAX_FILL_DISTANCE: usize = 16;

pub(crate) fn info() -> PassInfo {
    const PROFILE: &str = "profile";
    let create = |options: &PassOptions<'_>| {
        let profiles = options.flag(PROFILE)?.unwrap_or(false);
        Ok(move |cx: &mut PassContext<'_>| run(cx, profiles))
    };
    PassInfo::configurable("schedule-kernels", "Make structured ops on buffers calls of kernels for mlirs run", create)
        .option(PROFILE, "Time each call")
        .on(crate::MODULE)
}

fn run(cx: &mut PassContext<'_>, profiles: bool) -> Result {
    let (module, root) = cx.edit();
    let top = module.op(root);
    if DataLayout::at(top).index_width() != 64 {
        return Ok(());
    }
    // Elsewhere a call may not be allowed, or its callee not be in reach.
    let is_foreign = |op: Op<'_>| {
        let dialects = [scf::DIALECT.name(), memref::DIALECT.name(), mlirs::dialects::async_::DIALECT.name()];
        !op.is::<func::FuncOp>() && !dialects.contains(&op.name().namespace())
    };
    let blocks = crate::blocks_in(top, is_foreign);
    let mut functions = Functions::new(top);
    for block in blocks {
        for (group, deallocations) in groups(module.block(block)) {
            call(module, &mut functions, group, &deallocations, profiles);
        }
        if profiles {
            time_the_rest(module, &mut functions, block);
        }
    }
    Ok(())
}

/// Whether a kernel can be put off until after `op`.
fn can_pass(op: Op<'_>) -> bool {
    op.is::<memref::AllocOp>() || !op.has_regions() && is_memory_effect_free(op)
}

/// The groups of a block in order, each with the deallocations that lie among its ops.
fn groups(block: Block<'_>) -> Vec<(Group, Vec<OpId>)> {
    let mut launches = Vec::new();
    let mut absorbed = None;
    for op in std::iter::successors(block.last_op(), |op| op.previous()) {
        if absorbed == Some(op.id()) {
            continue;
        }
        let mut earlier = std::iter::successors(op.previous(), |op| op.previous()).take(MAX_FILL_DISTANCE);
        let is_candidate = is_structured(op) || op.is::<memref::CopyOp>();
        let launch = is_candidate.then(|| read::launch(op, earlier.find(|&op| !can_pass(op)))).flatten();
        if let Some(launch) = &launch {
            absorbed = Some(launch.ops[0]);
        }
        launches.push((op, launch));
    }

    let mut groups: Vec<(Group, Vec<OpId>)> = Vec::new();
    let mut is_open = false;
    let mut deallocations = Vec::new();
    for (op, launch) in launches.into_iter().rev() {
        let Some(launch) = launch else {
            if op.is::<memref::DeallocOp>() {
                deallocations.push(op.id());
            } else {
                is_open &= can_pass(op);
            }
            continue;
        };
        if !is_open || !groups.last().is_some_and(|(group, _)| group.accepts(&launch)) {
            groups.push(Default::default());
            deallocations.clear();
        }
        let (group, passed) = groups.last_mut().expect("there is a group");
        group.push(launch);
        passed.append(&mut deallocations);
        is_open = true;
    }
    groups
}

/// Replaces the ops of a group with one call, where the last of them was.
fn call(module: &mut Module, functions: &mut Functions, group: Group, deallocations: &[OpId], profiles: bool) {
    let own: Vec<OpId> = group.launches.iter().filter_map(|launch| launch.ops.last().copied()).collect();
    let heaviest = group.launches.iter().zip(&own).max_by_key(|(launch, _)| launch.nest.work_from(0));
    let heaviest = *heaviest.expect("a group has a nest").1;
    let location = module.op(heaviest).location();
    let rewriter = &mut Rewriter::before(module, own[own.len() - 1]);
    rewriter.set_location(location);

    let sources = group.launches.iter().flat_map(|launch| &launch.sources);
    let arguments: Vec<ValueId> = sources.map(|source| source.build(rewriter)).collect();
    let doubts = &group.launches[0].doubts;
    let check = (!doubts.is_empty()).then(|| enter_unless_overlapping(rewriter, doubts));
    let (nests, ops): (Vec<_>, Vec<_>) = group.launches.into_iter().map(|launch| (launch.nest, launch.ops)).unzip();
    let kernel = functions.kernel(rewriter, nests);
    let call = func::CallOp::build(rewriter, &[], kernel, &arguments);
    rewriter.module_mut().set_attribute(call, LAUNCH, Some(Attribute::UNIT));
    for &deallocation in deallocations {
        rewriter.move_op(deallocation, InsertionPoint::After(call));
    }
    if profiles {
        let others = if own.len() > 1 { format!(" and {} more", own.len() - 1) } else { String::new() };
        let what = format!("{}: {}{others}", kernel.as_str(), profile::describe(rewriter.op(heaviest)));
        profile::time(rewriter, functions, call, &what);
    }
    for op in ops.into_iter().flatten() {
        match check {
            Some(end) => drop(rewriter.move_op(op, InsertionPoint::Before(end))),
            None => rewriter.erase_op(op),
        }
    }
}

/// Makes an `scf.if` and goes into the branch where the buffers are apart. Gives the terminator of the other.
fn enter_unless_overlapping(rewriter: &mut Rewriter<'_>, doubts: &[[ValueId; 2]]) -> OpId {
    let overlaps = memory::any_overlap(rewriter, doubts);
    let branch = scf::IfOp::build(rewriter, &[], overlaps);
    let [overlapping, apart] = [0, 1].map(|region| {
        rewriter.enter_new_block(rewriter.op(branch).region(region).id(), &[]);
        scf::YieldOp::build(rewriter, &[])
    });
    rewriter.set_insertion_point(InsertionPoint::Before(apart));
    overlapping
}

/// Times the ops that will be plain loops.
fn time_the_rest(module: &mut Module, functions: &mut Functions, block: BlockId) {
    let ops = module.block(block).ops().filter(|&op| is_structured(op) || op.is::<memref::CopyOp>());
    for (op, what) in ops.map(|op| (op.id(), profile::describe(op))).collect::<Vec<_>>() {
        profile::time(&mut Rewriter::before(module, op), functions, op, &format!("no kernel: {what}"));
    }
}
