//! Telling the runtime how far each thread has come, so that those that a branch has parted can meet again.
//!
//! The ops at which threads wait are numbered in the order of the text, and the lanes at the lowest number go first.
//! For that to follow the program, lanes also wait at the end of each round of a loop, and a call leaves its number.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{affine, gpu, scf};
use mlirs::pass::Rewriter;
use mlirs::{CallOpInterface, InsertionPoint, Op, OpId, Region, Result};

use super::functions::{callee, reaching};
use super::runtime::{Runtime, word};
use super::start_at;

fn waits_for_subgroup(op: Op<'_>) -> bool {
    op.is::<gpu::ShuffleOp>()
        || op.is::<gpu::RotateOp>()
        || op.is::<gpu::SubgroupBroadcastOp>()
        || op.is::<gpu::SubgroupReduceOp>()
        || op.is::<gpu::SubgroupMmaLoadMatrixOp>()
        || op.is::<gpu::SubgroupMmaStoreMatrixOp>()
}

fn waits(op: Op<'_>) -> bool {
    waits_for_subgroup(op) || op.is::<gpu::BarrierOp>() || op.is::<gpu::AllReduceOp>()
}

fn is_loop(op: Op<'_>) -> bool {
    op.name().implements("LoopLikeOpInterface") || op.is::<scf::WhileOp>() || op.is::<affine::AffineParallelOp>()
}

/// The terminators at which a round of a loop ends.
fn latches(region: Region<'_>) -> impl Iterator<Item = Op<'_>> {
    let repeats = region.parent().is_some_and(|op| is_loop(op) && region.index() + 1 == op.region_count());
    let mut earlier = HashSet::new();
    region.blocks().filter_map(move |block| {
        earlier.insert(block.id());
        let goes_back = block.successors().any(|next| earlier.contains(&next.id()));
        block.last_op().filter(|end| goes_back || repeats && !end.has_successors())
    })
}

/// Gives the number of each op that waits.
pub(super) fn mark(rewriter: &mut Rewriter<'_>, runtime: &mut Runtime, root: OpId) -> Result<HashMap<OpId, i64>> {
    let top = rewriter.op(root);
    let (waiting, parting) = (reaching(top, waits), reaching(top, waits_for_subgroup));
    let calls_into = |op: Op<'_>, functions: &HashSet<_>| match callee(op) {
        Some(name) => functions.contains(&name),
        None => !functions.is_empty() && op.interface::<dyn CallOpInterface>().is_some(),
    };
    let mut regions = HashSet::new();
    let mut ends = HashSet::new();
    for mut op in top.walk().filter(|&op| waits_for_subgroup(op) || calls_into(op, &parting)) {
        while let Some(region) = op.parent_region().filter(|region| regions.insert(region.id())) {
            ends.extend(latches(region).map(OpId::from));
            let Some(outer) = region.parent() else { break };
            // The round of an `scf.while` ends in its other region.
            ends.extend(
                outer.regions().next_back().filter(|_| is_loop(outer)).into_iter().flat_map(latches).map(OpId::from),
            );
            op = outer;
        }
    }
    let marked = top.walk().filter(|&op| waits(op) || ends.contains(&op.id()) || calls_into(op, &waiting));
    let marked: Vec<(OpId, bool)> = marked.map(|op| (op.id(), waits(op))).collect();
    let mut numbers = HashMap::new();
    for (number, (id, waits)) in (0..).zip(marked) {
        if waits {
            numbers.insert(id, number);
            continue;
        }
        start_at(rewriter, id);
        let number = word(rewriter, number);
        if ends.contains(&id) {
            let site = runtime.site(rewriter, id)?;
            runtime.call(rewriter, "Converge", &[site, number], None)?;
        } else {
            runtime.call(rewriter, "Enter", &[number], None)?;
            rewriter.set_insertion_point(InsertionPoint::After(id));
            runtime.call(rewriter, "Leave", &[], None)?;
        }
    }
    Ok(numbers)
}
