//! `scf.parallel` and `scf.forall` as calls of the JIT's threads.
//!
//! Before the conversion to `llvm`, a loop becomes a function that runs a range of its iterations, and a call of it for
//! them all. Afterwards, when every value has an `llvm` type, that call goes through the runtime.

mod dispatch;
mod outline;
mod work;

use hashbrown::HashMap;
use mlirs::dialects::{func, memref, scf};
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::{DataLayout, Module, Name, Op, OpId, SymbolTable};

pub(crate) use self::dispatch::dispatch;
use self::work::Estimator;

/// `void (void (*body)(i64 begin, i64 end, ptr captures), ptr captures, i64 count, i64 grain)`.
const RUNTIME_FUNCTION: &str = "mlirsParallelFor";

/// The least work, in about instructions, that repays handing it to another thread.
const MIN_SHARE: u64 = 10_000;

/// On a parallel loop: each iteration is worth a thread, whatever its ops suggest.
const TASKS: &str = "mlirs.tasks";

/// For each function that was a loop, the fewest of its iterations that are worth a thread.
pub(crate) type Grains = HashMap<Name, u64>;

/// One dimension of a loop.
#[derive(Clone, Copy)]
struct Range {
    start: Mixed,
    end: Mixed,
    step: Mixed,
}

impl Range {
    fn trip_count(self, near: Op<'_>) -> Option<u64> {
        let length = self.end.constant(near)?.checked_sub(self.start.constant(near)?)?;
        let step = self.step.constant(near).filter(|&step| step > 0)?;
        Some((length.max(0) as u64).div_ceil(step as u64))
    }
}

/// The dimensions of a counted loop.
fn ranges(op: Op<'_>) -> Option<Vec<Range>> {
    let [starts, ends, steps] = if let Some(forall) = op.downcast::<scf::ForallOp>() {
        [
            Mixed::list(forall.static_lower_bound(), forall.dynamic_lower_bound()),
            Mixed::list(forall.static_upper_bound(), forall.dynamic_upper_bound()),
            Mixed::list(forall.static_step(), forall.dynamic_step()),
        ]
    } else if op.is::<scf::ParallelOp>() || op.is::<scf::ForOp>() {
        [0, 1, 2].map(|group| op.operand_group(group).map(Mixed::of).collect())
    } else {
        return None;
    };
    Some((0..starts.len()).map(|at| Range { start: starts[at], end: ends[at], step: steps[at] }).collect())
}

/// Whether an op only decides which of the ops inside it run, and how often.
fn is_control_flow(op: Op<'_>) -> bool {
    op.name().namespace() == scf::DIALECT.name() || op.is::<memref::AllocaScopeOp>()
}

fn is_parallel(op: Op<'_>) -> bool {
    op.is::<scf::ParallelOp>() || op.is::<scf::ForallOp>()
}

/// A loop that threads are to share.
struct Candidate {
    op: OpId,
    ranges: Vec<Range>,
    /// Of one iteration.
    work: u64,
}

/// Makes a function of each parallel loop that is long enough, and whose iterations may run in any order.
pub(crate) fn outline(module: &mut Module) -> Grains {
    let mut grains = Grains::new();
    let root = module.root();
    if !root.is_symbol_table() || !root.walk().any(is_parallel) || DataLayout::at(root).index_width() != 64 {
        return grains;
    }
    let mut table = SymbolTable::new(root);
    if table.get(RUNTIME_FUNCTION).is_some() {
        return grains;
    }
    let functions = module.body().ops().filter(|op| op.is::<func::FuncOp>() && op.attribute("passthrough").is_none());
    let mut pending: Vec<(OpId, bool)> = functions.map(|function| (function.id(), true)).collect();
    pending.reverse();
    let mut estimator = Estimator::default();
    while let Some((function, is_original)) = pending.pop() {
        for candidate in candidates(module.op(function), &table, &mut estimator) {
            let near = module.op(candidate.op);
            // It may turn out to have one iteration, and then the loops inside it can have the threads.
            let may_be_single = candidate.ranges.iter().all(|range| range.trip_count(near).is_none_or(|n| n == 1));
            let rewriter = &mut Rewriter::before(module, candidate.op);
            let outlined = outline::outline(rewriter, &mut table, function, &candidate);
            grains.insert(outlined.name, outlined.grain);
            if is_original && may_be_single {
                pending.push((outlined.function, false));
            }
        }
    }
    grains
}

/// The outermost loops of a function that are to be shared.
fn candidates(function: Op<'_>, table: &SymbolTable, estimator: &mut Estimator) -> Vec<Candidate> {
    let mut found = Vec::new();
    estimator.forget_loops();
    let mut walk = function.walk();
    walk.next();
    while let Some(op) = walk.next() {
        let candidate = candidate(op, table, estimator);
        if candidate.is_some() || !is_control_flow(op) {
            walk.skip_content();
        }
        found.extend(candidate);
    }
    found
}

fn candidate(op: Op<'_>, table: &SymbolTable, estimator: &mut Estimator) -> Option<Candidate> {
    if !is_parallel(op) || !outline::has_divisible_results(op) {
        return None;
    }
    let ranges = ranges(op)?;
    let work = estimator.of_round(op, table)?.max(if op.attribute(TASKS).is_some() { MIN_SHARE } else { 1 });
    let count = ranges.iter().try_fold(1u64, |count, range| Some(count.saturating_mul(range.trip_count(op)?)));
    if count.is_some_and(|count| count < 2 || count.saturating_mul(work) < 2 * MIN_SHARE) {
        return None;
    }
    (!work::stores_to_one_place(op)).then_some(Candidate { op: op.id(), ranges, work })
}
