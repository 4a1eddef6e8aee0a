//! Applying folds and patterns until none applies.

use mlirs_ir::{BlockId, Diagnostic, InsertionPoint, Location, Module, Op, OpId, Region, RegionId, Result};

use super::constants::ConstantPool;
use super::endless::Budget;
use super::fold::find_fold;
use super::pattern::PatternCache;
use super::worklist::Worklist;
use super::{Listener, Pattern, Patterns, Rewriter, op_constant};
use crate::impact::Witnesses;
use crate::manager::map_isolated;
use crate::regions::{self, RegionSimplification};
use crate::walk;

/// An op with more operands and results than this is costly to visit.
const WIDE: usize = 64;

/// How [`apply_patterns_greedily`] works. The default is that of `--canonicalize`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GreedyOptions {
    /// Whether ops are first visited from the top, each before its content, rather than from the bottom.
    pub top_down: bool,
    /// What is done to blocks after each sweep.
    pub region_simplification: RegionSimplification,
    /// Whether ops are folded.
    pub folds: bool,
    /// Whether equal constants are merged and hoisted.
    pub merges_constants: bool,
    /// The most sweeps over one region.
    pub max_iterations: Option<usize>,
    /// The most patterns to apply in one sweep.
    pub max_rewrites: Option<usize>,
}

impl Default for GreedyOptions {
    fn default() -> Self {
        Self {
            top_down: true,
            region_simplification: RegionSimplification::Normal,
            folds: true,
            merges_constants: true,
            max_iterations: Some(10),
            max_rewrites: None,
        }
    }
}

/// What came of [`apply_patterns_greedily`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GreedyOutcome {
    /// Whether anything was folded, rewritten, merged or erased.
    pub has_changed: bool,
    /// Whether nothing more applies, rather than a limit having been reached.
    pub has_converged: bool,
}

impl GreedyOutcome {
    const UNCHANGED: Self = Self { has_changed: false, has_converged: true };
    const FAILED: Self = Self { has_changed: true, has_converged: false };

    fn and(self, other: Self) -> Self {
        Self {
            has_changed: self.has_changed || other.has_changed,
            has_converged: self.has_converged && other.has_converged,
        }
    }
}

/// Erases dead ops, folds, and applies patterns, to everything inside `op`, until none applies.
///
/// The content of each isolated op is done first, by itself, and in parallel unless a pattern
/// [looks up symbols](Pattern::looks_up_symbols).
#[track_caller]
pub fn apply_patterns_greedily(
    module: &mut Module,
    op: OpId,
    patterns: &Patterns,
    options: &GreedyOptions,
) -> GreedyOutcome {
    Driver::new(patterns, options).run(module, op)
}

/// As [`apply_patterns_greedily`], but says why it stopped if a pattern [failed](Rewriter::fail), or if patterns from
/// files never came to an end. After an error the IR may be invalid.
#[track_caller]
pub fn try_apply_patterns_greedily(
    module: &mut Module,
    op: OpId,
    patterns: &Patterns,
    options: &GreedyOptions,
) -> Result<GreedyOutcome> {
    let mut driver = Driver::new(patterns, options);
    let outcome = driver.run(module, op);
    driver.failure.map_or(Ok(outcome), Err)
}

/// As [`apply_patterns_greedily`], and tells `listener` of every change. It works on one op at a time.
#[track_caller]
pub fn apply_patterns_with_listener(
    module: &mut Module,
    op: OpId,
    patterns: &Patterns,
    options: &GreedyOptions,
    listener: &mut dyn Listener,
) -> GreedyOutcome {
    Driver { listener: Some(listener), ..Driver::new(patterns, options) }.run(module, op)
}

struct Driver<'a> {
    patterns: &'a Patterns,
    options: &'a GreedyOptions,
    by_op: PatternCache,
    listener: Option<&'a mut dyn Listener>,
    /// Once there is one, nothing more is changed.
    failure: Option<Diagnostic>,
    /// How many ops the current sweep began with.
    op_count: usize,
}

impl<'a> Driver<'a> {
    fn new(patterns: &'a Patterns, options: &'a GreedyOptions) -> Self {
        Self { patterns, options, by_op: PatternCache::new(), listener: None, failure: None, op_count: 0 }
    }

    #[track_caller]
    fn run(&mut self, module: &mut Module, op: OpId) -> GreedyOutcome {
        let mut inner = walk::isolated_ops(module.op(op));
        let mut outcome = GreedyOutcome::UNCHANGED;
        if !inner.is_empty() && self.listener.is_none() && !self.patterns.looks_up_symbols_in(module.op(op)) {
            let leaves: Vec<OpId> = inner.extract_if(.., |op| !walk::holds_isolated_ops(module.op(*op))).collect();
            let init = || Driver::new(self.patterns, self.options);
            let run = |driver: &mut Driver<'_>, module: &mut Module, op: OpId| {
                (driver.run_regions(module, op), driver.failure.clone())
            };
            for (of_leaf, failure) in map_isolated(module, &leaves, init, run) {
                outcome = outcome.and(of_leaf);
                self.failure = self.failure.take().or(failure);
            }
        }
        for holder in inner {
            if module.get_op(holder).is_some() {
                outcome = outcome.and(self.run_regions(module, holder));
            }
        }
        outcome.and(self.run_regions(module, op))
    }

    fn run_regions(&mut self, module: &mut Module, op: OpId) -> GreedyOutcome {
        let regions: Vec<RegionId> = module.op(op).regions().map(Region::id).collect();
        let outcomes = regions.into_iter().map(|region| self.run_region(module, op, region));
        outcomes.fold(GreedyOutcome::UNCHANGED, GreedyOutcome::and)
    }

    fn run_region(&mut self, module: &mut Module, owner: OpId, region: RegionId) -> GreedyOutcome {
        if self.failure.is_some() {
            return GreedyOutcome::FAILED;
        }
        let (level, mut has_changed) = (self.options.region_simplification, false);
        // Whether the last sweep ended by finding that the blocks need nothing.
        let mut is_simplified = false;
        for _ in 0..self.options.max_iterations.unwrap_or(usize::MAX) {
            let Some(entry) = module.region(region).entry_block() else { return GreedyOutcome::UNCHANGED };
            let point = InsertionPoint::Start(entry.id());
            let mut worklist = Worklist::new(module.region(region), entry.arena());
            has_changed |= self.seed(module, owner, region, &mut worklist);
            // Unreachable code may use its own results, which patterns do not expect.
            let listeners = &mut (&mut worklist, &mut self.listener);
            let mut is_changing = !is_simplified
                && regions::erase_unreachable(&mut Rewriter::new(module, point).with_listener(listeners), region);
            is_changing |= self.drain(module, &mut worklist);
            if self.failure.is_some() {
                return GreedyOutcome::FAILED;
            }
            if is_changing || !is_simplified {
                let mut rewriter = Rewriter::new(module, point);
                if let Some(listener) = &mut self.listener {
                    rewriter = rewriter.with_listener(listener);
                }
                let has_simplified = regions::simplify_region(&mut rewriter, region, level);
                is_simplified = !has_simplified && level != RegionSimplification::Disabled;
                is_changing |= has_simplified;
            }
            if !is_changing {
                return GreedyOutcome { has_changed, has_converged: true };
            }
            has_changed = true;
        }
        GreedyOutcome { has_changed, has_converged: false }
    }

    /// Queues every op, and merges and hoists constants on the way. Returns whether that changed anything.
    fn seed(&mut self, module: &mut Module, owner: OpId, region: RegionId, worklist: &mut Worklist) -> bool {
        let ops = module.region(region).local_ops();
        let ops = if self.options.top_down {
            walk::gather(module.region(region), ops.map(OpId::from))
        } else {
            walk::post_order(ops)
        };
        self.op_count = ops.len();
        let (mut constants, mut has_changed) = (ConstantPool::for_ops(ops.len()), false);
        // The ops around this block are queued already.
        let mut queued_block = None;
        for id in ops {
            let op = module.op(id);
            if let Some(value) = op_constant(op).filter(|_| self.options.merges_constants && !op.has_regions()) {
                let place = |op: Op<'_>| (op.block().map(|block| block.id()), op.previous().map(OpId::from));
                let old_place = place(op);
                let listeners = &mut (&mut *worklist, &mut self.listener);
                if !constants.adopt(&mut Rewriter::before(module, id).with_listener(listeners), id, value, owner) {
                    has_changed = true;
                    continue;
                }
                has_changed |= place(module.op(id)) != old_place;
            }
            if self.options.top_down {
                worklist.push(id);
                continue;
            }
            let op = module.op(id);
            let block = op.block().map(BlockId::from);
            match std::mem::replace(&mut queued_block, block) == block {
                true => worklist.push(id),
                false => worklist.push_with_ancestors(op),
            }
        }
        if self.options.top_down {
            worklist.reverse();
        }
        has_changed
    }

    fn drain(&mut self, module: &mut Module, worklist: &mut Worklist) -> bool {
        let (mut has_changed, mut rewrites_left) = (false, self.options.max_rewrites.unwrap_or(usize::MAX));
        let mut witnesses = Witnesses::default();
        let mut budget = Budget::for_ops(self.op_count);
        let cx = module.context().clone();
        while rewrites_left > 0
            && let Some(id) = worklist.pop()
        {
            let Some(op) = module.get_op(id) else { continue };
            let name = op.name();
            let location = op.location();
            let has_regions = op.has_regions();
            let is_dead = witnesses.is_trivially_dead(op);
            // A visit may read all that an op holds, uses or defines.
            let is_large = has_regions || op.operands().len() + op.results().len() > WIDE;
            let folded = if self.options.folds && !is_dead { find_fold(op) } else { None };
            let patterns = self.patterns.for_op(&cx, name, &mut self.by_op);
            if !is_dead && folded.is_none() && patterns.is_empty() && !is_large {
                continue;
            }
            let listeners = &mut (&mut *worklist, &mut self.listener);
            let rewriter = &mut Rewriter::before(module, id).with_listener(listeners);
            if is_dead {
                rewriter.erase_op(id);
            } else if let Some(values) = folded.and_then(|folded| rewriter.apply_fold(id, folded)) {
                if !values.is_empty() {
                    rewriter.replace_op(id, &values);
                }
            } else {
                let Some(pattern) = patterns.iter().find(|&pattern| rewriter.apply(&**pattern, id, location)) else {
                    if is_large {
                        worklist.note_idle(id);
                    }
                    continue;
                };
                if let Some(failure) = rewriter.failure.take().or_else(|| budget.spend(&**pattern, location)) {
                    self.failure = Some(failure);
                    return true;
                }
                rewrites_left -= 1;
            }
            has_changed = true;
        }
        has_changed
    }
}

impl Rewriter<'_> {
    /// Stops the greedy driver with an error, which [`try_apply_patterns_greedily`] returns. The pattern that calls
    /// this must then return `Some`.
    pub fn fail(&mut self, error: Diagnostic) {
        self.failure = Some(error);
    }

    fn apply(&mut self, pattern: &dyn Pattern, op: OpId, location: Location) -> bool {
        self.set_insertion_point(InsertionPoint::Before(op));
        self.set_location(location);
        pattern.rewrite(self, op).is_some()
    }
}
