//! `--loop-invariant-subset-hoisting`: where every round of a loop reads and replaces one same part of a tensor, the
//! loop carries that part, and the whole is read before it and updated after it.

use mlirs::pass::{PassContext, PassInfo, Rewriter};
use mlirs::{Block, Build, InsertionPoint, Op, OpId, RegionBranchOpInterface, Result, Value, Values};

use mlirs::interfaces::subset::{SubsetAccess, SubsetOpInterface, are_disjoint_subsets, are_equivalent_subsets};
use mlirs::support::rewrite::remake;

/// The accesses to one carried tensor are compared pair by pair, so one with more than this is left alone.
const MAX_ACCESSES: usize = 256;

pub(crate) fn info() -> PassInfo {
    let summary = "Move the extraction and insertion of one same part of a tensor out of a loop";
    PassInfo::new("loop-invariant-subset-hoisting", summary, run).titled("LoopInvariantSubsetHoisting")
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let (module, root) = cx.edit();
    let loops: Vec<OpId> = module.op(root).walk().skip(1).filter_map(Loop::of).map(|it| it.op.id()).collect();
    let mut count = 0;
    // Backwards, each loop comes after those inside it.
    for id in loops.into_iter().rev() {
        count += hoist_loop_invariant_subsets(&mut Rewriter::before(module, id), id);
    }
    cx.count("num-hoisted", count);
    cx.set_changed(count > 0);
    Ok(())
}

/// Has the loop `id` carry the parts of its tensors that every round extracts and inserts. Gives how many there were.
/// If there was one, the loop has been replaced.
pub fn hoist_loop_invariant_subsets(rewriter: &mut Rewriter<'_>, mut id: OpId) -> usize {
    let mut count = 0;
    let mut at = 0;
    while at < rewriter.op(id).results().len() {
        let pairs = Loop::of(rewriter.op(id)).and_then(|it| it.hoistable_pairs(at)).unwrap_or_default();
        count += pairs.len();
        id = pairs.iter().fold(id, |id, pair| hoist(rewriter, id, at, pair));
        at += 1;
    }
    count
}

/// A loop of one block, whose last operands start the values that its last arguments carry and its terminator yields.
#[derive(Clone, Copy)]
struct Loop<'a> {
    op: Op<'a>,
    body: Block<'a>,
    inits: Values<'a>,
}

/// An op that reads or replaces a part of the carried tensor.
struct Access<'a> {
    op: Op<'a>,
    access: SubsetAccess,
    /// A number that rises from each version of the tensor to the next.
    version: usize,
}

/// An extraction and a later insertion of the same part, with the positions of their tensor operands.
struct Pair {
    extraction: OpId,
    whole: usize,
    insertion: OpId,
    part: usize,
    destination: usize,
}

fn may_overrun(op: Op<'_>) -> bool {
    op.interface::<dyn SubsetOpInterface>().is_some_and(|subset| subset.may_overrun())
}

/// Whether `extraction` would give the part that `insertion` has just put in.
fn reads_back<'a>(extraction: Op<'a>, insertion: Op<'a>) -> bool {
    !(may_overrun(extraction) && may_overrun(insertion)) && are_equivalent_subsets(extraction, insertion)
        || extraction.interface::<dyn SubsetOpInterface>().is_some_and(|subset| subset.reads_back(insertion))
}

impl<'a> Loop<'a> {
    fn of(op: Op<'a>) -> Option<Self> {
        (op.region_count() == 1 && !op.results().is_empty() && op.name().implements("LoopLikeOpInterface"))
            .then_some(())?;
        let body = op.region(0).single_block()?;
        let inits = op.interface::<dyn RegionBranchOpInterface>()?.entry_successor_operands(Some(op.region(0)));
        let is_plain = inits.range() == op.operand_group(op.name().spec()?.operands.len().checked_sub(1)?).range()
            && inits.len() == op.results().len()
            && inits.len() == body.last_op()?.operands().len();
        is_plain.then_some(Self { op, body, inits })
    }

    /// Adds, in the order of the tensor's versions, each access to the carried value `at`. `None` unless it goes from
    /// argument to terminator by one chain of insertions and inner loops, and only parts are read on the way.
    fn accesses(self, at: usize, found: &mut Vec<Access<'a>>) -> Option<()> {
        let end = self.body.last_op()?;
        let mut tensor = self.body.argument(self.body.arguments().len() - self.inits.len() + at);
        while tensor != end.operand(at) {
            let version = found.len();
            let mut next = None;
            for operand in tensor.uses() {
                let op = operand.user();
                let updated = if let Some(inner) = Self::of(op) {
                    let carried = operand.index().checked_sub(inner.inits.range().start)?;
                    inner.accesses(carried, found)?;
                    op.result(carried)
                } else {
                    let access = op.interface::<dyn SubsetOpInterface>()?.access();
                    (found.len() < MAX_ACCESSES).then(|| found.push(Access { op, access, version }))?;
                    match access {
                        SubsetAccess::Extraction { source } if source == operand.index() => continue,
                        SubsetAccess::Insertion { destination, .. } if destination == operand.index() => {
                            op.results().first()?
                        }
                        _ => return None,
                    }
                };
                if updated.is_used() && next.replace(updated).is_some() {
                    return None;
                }
            }
            tensor = next.filter(|next| next.block() == Some(self.body))?;
        }
        tensor.has_one_use().then_some(())
    }

    /// Whether `op` is directly in the loop, and all its operands but `varying` come from outside.
    fn is_invariant(self, op: Op<'a>, varying: &[usize]) -> bool {
        let is_outer = |value: Value<'a>| value.block() != Some(self.body);
        op.block() == Some(self.body) && op.operands().enumerate().all(|(at, it)| varying.contains(&at) || is_outer(it))
    }

    fn hoistable_pairs(self, at: usize) -> Option<Vec<Pair>> {
        let mut accesses = Vec::new();
        self.accesses(at, &mut accesses)?;
        let pair_from = |(position, first): (usize, &Access<'a>)| {
            let SubsetAccess::Extraction { source: whole } = first.access else { return None };
            self.is_invariant(first.op, &[whole]).then_some(())?;
            let overlaps =
                |&(other, it): &(usize, &Access<'a>)| other != position && !are_disjoint_subsets(first.op, it.op);
            let mut overlapping = accesses.iter().enumerate().filter(overlaps);
            let (other, second) = overlapping.next()?;
            let SubsetAccess::Insertion { source: part, destination } = second.access else { return None };
            let is_pair = second.version >= first.version
                && second.op.is_used()
                && overlapping.next().is_none()
                && reads_back(first.op, second.op)
                && first.op.result(0).ty() == second.op.operand(part).ty()
                && self.is_invariant(second.op, &[part, destination]);
            let pair = Pair { extraction: first.op.id(), whole, insertion: second.op.id(), part, destination };
            is_pair.then_some((position.min(other), pair))
        };
        let mut pairs: Vec<_> = accesses.iter().enumerate().filter_map(pair_from).collect();
        pairs.sort_by_key(|&(position, _)| position);
        Some(pairs.into_iter().map(|(_, pair)| pair).collect())
    }
}

/// Moves `pair` out of the loop `id`, where it works on the carried value `at`. Gives the new loop.
fn hoist(rewriter: &mut Rewriter<'_>, id: OpId, at: usize, pair: &Pair) -> OpId {
    let Some(old) = Loop::of(rewriter.op(id)) else { return id };
    let Some(end) = old.body.last_op().map(Op::id) else { return id };
    let group = old.op.name().spec().map_or(0, |spec| spec.operands.len() - 1);
    let body = old.body.id();
    let location = old.op.location();
    let mut inits = old.inits.ids();
    let old_results = old.op.results().ids();
    let mut types: Vec<_> = old.op.results().types().collect();
    let extracted = rewriter.result(pair.extraction);
    let ty = rewriter.value(extracted).ty();

    let carried = rewriter.add_argument(body, ty, rewriter.value(extracted).location());
    rewriter.replace_all_uses(extracted, carried);
    rewriter.move_op(pair.extraction, InsertionPoint::Before(id));
    rewriter.set_operand(pair.extraction, pair.whole, inits[at]);
    let updated = rewriter.result(pair.insertion);
    rewriter.replace_all_uses(updated, rewriter.op(pair.insertion).operand(pair.destination).id());
    let mut yielded = rewriter.op(end).operands().ids();
    yielded.push(rewriter.op(pair.insertion).operand(pair.part).id());
    rewriter.modify(end, |module| module.set_operands(end, &yielded));

    inits.push(extracted);
    types.push(ty);
    rewriter.modify(id, |module| module.set_operand_group(id, group, &inits));
    rewriter.set_insertion_point(InsertionPoint::Before(id));
    rewriter.set_location(location);
    let new = remake(rewriter, id, &rewriter.op(id).operands().ids(), &types);
    let mut results = rewriter.op(new).results().ids();
    rewriter.move_op(pair.insertion, InsertionPoint::After(new));
    rewriter.set_operand(pair.insertion, pair.part, results[old_results.len()]);
    rewriter.set_operand(pair.insertion, pair.destination, results[at]);
    results[at] = updated;
    rewriter.replace_op(id, &results[..old_results.len()]);
    new
}
