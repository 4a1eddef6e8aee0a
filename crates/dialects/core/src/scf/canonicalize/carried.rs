//! Simplifying the values that an op passes into, between and out of its regions.

use hashbrown::HashMap;
use mlirs::pass::Rewriter;
use mlirs::{Block, Op, OpId, Value, ValueId, Values};
use smallvec::{SmallVec, smallvec};

use super::super::{ForOp, WhileOp, YieldOp};
use super::{is_inner, terminator};
use mlirs::support::rewrite::remake;

/// Lists of equal length: each position of a source flows to the same position of every target.
struct Flow<'a> {
    /// Runs of operands, with their ops.
    sources: SmallVec<[(Op<'a>, Values<'a>); 2]>,
    /// Runs of block arguments or results.
    targets: SmallVec<[Values<'a>; 2]>,
}

type Flows<'a> = SmallVec<[Flow<'a>; 2]>;

impl<'a> Flow<'a> {
    fn len(&self) -> usize {
        self.targets[0].len()
    }

    fn sources_at(&self, at: usize) -> impl Iterator<Item = Value<'a>> {
        self.sources.iter().filter_map(move |(_, values)| values.get(at))
    }

    fn targets_at(&self, at: usize) -> impl Iterator<Item = Value<'a>> {
        self.targets.iter().filter_map(move |values| values.get(at))
    }

    /// The position at which `value` is a target.
    fn position(&self, value: Value<'a>) -> Option<usize> {
        self.targets.iter().find_map(|values| {
            value.index().checked_sub(values.range().start).filter(|&at| values.get(at) == Some(value))
        })
    }
}

/// The flows of `op`; `None` if it carries no value.
fn flows(op: Op<'_>) -> Option<Flows<'_>> {
    if let Some(op) = op.downcast::<WhileOp>() {
        let (condition, end) = (terminator(op.before())?, terminator(op.after())?);
        return Some(smallvec![
            Flow {
                sources: smallvec![(*op, op.inits()), (end, end.operands())],
                targets: smallvec![op.before().arguments()],
            },
            Flow {
                sources: smallvec![(condition, condition.operands().after(1))],
                targets: smallvec![op.after().arguments(), op.results()],
            },
        ]);
    }
    op.results().first()?;
    let ends = op.regions().flat_map(|region| region.blocks()).filter_map(Block::last_op);
    let sources = ends.filter(|end| end.is::<YieldOp>()).map(|end| (end, end.operands())).collect();
    let mut flow = Flow { sources, targets: smallvec![op.results()] };
    if let Some(op) = op.downcast::<ForOp>() {
        flow.sources.push((*op, op.init_args()));
        flow.targets.insert(0, op.region_iter_args());
    }
    Some(smallvec![flow])
}

/// What can reach a position, looking through other positions.
#[derive(Clone, Copy, PartialEq)]
enum Origin<'a> {
    Nothing,
    /// One value from outside the op.
    Outer(Value<'a>),
    Varying,
}

impl Origin<'_> {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, known) | (known, Self::Nothing) => known,
            _ if self == other => self,
            _ => Self::Varying,
        }
    }
}

/// The origin of every position, with those of the flows one after another.
fn origins<'a>(op: Op<'a>, flows: &Flows<'a>) -> SmallVec<[Origin<'a>; 8]> {
    let slot_of = |value: Value<'a>| match flows[0].position(value) {
        Some(at) => Some(at),
        None => Some(flows[0].len() + flows.get(1)?.position(value)?),
    };
    let mut origins: SmallVec<[Origin<'a>; 8]> = SmallVec::new();
    let mut links: SmallVec<[(usize, usize); 8]> = SmallVec::new();
    for (flow, at) in flows.iter().flat_map(|flow| (0..flow.len()).map(move |at| (flow, at))) {
        let mut origin = Origin::Nothing;
        for source in flow.sources_at(at) {
            match slot_of(source) {
                Some(from) => links.push((from, origins.len())),
                None => {
                    origin = origin.join(if is_inner(source, op) { Origin::Varying } else { Origin::Outer(source) })
                }
            }
        }
        origins.push(origin);
    }
    links.sort_unstable();
    let mut pending = links.clone();
    while let Some((from, to)) = pending.pop() {
        let joined = origins[to].join(origins[from]);
        if std::mem::replace(&mut origins[to], joined) != joined {
            let first = links.partition_point(|link| link.0 < to);
            pending.extend(links[first..].iter().copied().take_while(|link| link.0 == to));
        }
    }
    origins
}

type Replacements = SmallVec<[(ValueId, ValueId); 4]>;

fn apply(rewriter: &mut Rewriter<'_>, id: OpId, replacements: Replacements) -> Option<()> {
    replacements.first()?;
    rewriter.modify(id, |_| ());
    replacements.into_iter().for_each(|(from, to)| rewriter.replace_all_uses(from, to));
    Some(())
}

/// Whether a region yields nothing but results of its own ops, as is usual. Every position then varies.
fn computes_all_results(op: Op<'_>) -> bool {
    let is_computed = |value: Value<'_>| !value.is_argument() && is_inner(value, op);
    let mut ends = op.regions().filter_map(terminator).filter(|end| end.is::<YieldOp>());
    !op.is::<WhileOp>() && ends.any(|end| end.operands().all(is_computed))
}

/// Where only one outer value can ever arrive, that value is used directly.
pub(super) fn forward_outer_values(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    if computes_all_results(op) {
        return None;
    }
    let mut replacements = Replacements::new();
    {
        let flows = flows(op)?;
        let positions = flows.iter().flat_map(|flow| (0..flow.len()).map(move |at| (flow, at)));
        for ((flow, at), origin) in positions.zip(origins(op, &flows)) {
            if let Origin::Outer(value) = origin {
                let used = flow.targets_at(at).filter(|target| target.is_used());
                replacements.extend(used.map(|target| (target.id(), value.id())));
            }
        }
    }
    apply(rewriter, id, replacements)
}

/// Of the positions that always get the same values, only the first is used.
pub(super) fn merge_duplicate_values(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    if rewriter.op(id).results().len() < 2 && !rewriter.op(id).is::<WhileOp>() {
        return None;
    }
    let mut replacements = Replacements::new();
    for flow in flows(rewriter.op(id))?.iter().filter(|flow| flow.len() > 1 && !flow.sources.is_empty()) {
        let mut firsts: HashMap<SmallVec<[ValueId; 2]>, usize> = HashMap::new();
        for at in 0..flow.len() {
            let first = *firsts.entry(flow.sources_at(at).map(Value::id).collect()).or_insert(at);
            let pairs =
                flow.targets_at(at).zip(flow.targets_at(first)).filter(|(from, _)| first < at && from.is_used());
            replacements.extend(pairs.map(|(from, to)| (from.id(), to.id())));
        }
    }
    apply(rewriter, id, replacements)
}

/// Positions whose targets are all unused are removed.
pub(super) fn drop_unused_values(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    if op.results().all(Value::is_used) && !op.is::<WhileOp>() {
        return None;
    }
    let (mut operand_edits, mut argument_edits, mut kept_results) = (Vec::new(), Vec::new(), None);
    for flow in flows(op)? {
        let is_used = |at: usize| flow.targets_at(at).any(Value::is_used);
        if (0..flow.len()).all(is_used) {
            continue;
        }
        // What comes before a run, such as a counter or a condition, stays.
        let mask = |run: Values<'_>| -> Vec<bool> {
            std::iter::repeat_n(true, run.range().start).chain((0..flow.len()).map(is_used)).collect()
        };
        operand_edits.extend(flow.sources.iter().map(|&(user, run)| (user.id(), kept(user.operands(), &mask(run)))));
        for &run in &flow.targets {
            match run.first().filter(|first| first.is_argument()).and_then(Value::block) {
                Some(block) => argument_edits.push((block.id(), mask(run))),
                None => kept_results = Some(kept(run, &mask(run))),
            }
        }
    }
    if argument_edits.is_empty() && kept_results.is_none() {
        return None;
    }
    for (user, operands) in operand_edits {
        rewriter.modify(user, |module| module.set_operands(user, &operands));
    }
    for (block, mask) in argument_edits {
        rewriter.retain_arguments(block, |at| mask[at]);
    }
    if let Some(results) = kept_results {
        let types: Vec<_> = results.iter().map(|&result| rewriter.value(result).ty()).collect();
        let new = remake(rewriter, id, &rewriter.op(id).operands().ids(), &types);
        for (at, result) in results.into_iter().enumerate() {
            rewriter.replace_all_uses(result, rewriter.op(new).result(at).id());
        }
        rewriter.erase_op(id);
    }
    Some(())
}

fn kept(values: Values<'_>, mask: &[bool]) -> Vec<ValueId> {
    values.zip(mask).filter(|(_, is_kept)| **is_kept).map(|(value, _)| value.id()).collect()
}
