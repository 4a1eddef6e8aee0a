//! Reference counts of tokens, values and groups.
//!
//! Each SSA value owns one reference, and gives it up where it stops being live. An op that passes the value on, to a
//! callee, a block, a region or the storage of another value, takes a reference of its own.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{arith, async_, cf};
use mlirs::pass::{Rewriter, map_isolated};
use mlirs::{
    Attribute, Block, BlockId, BranchOpInterface, CallOpInterface, InsertionPoint, Module, Op, OpId, Region, Result,
    Type, Use, Value, ValueId, Values,
};
use smallvec::{SmallVec, smallvec};

use super::children;
use super::failures::{Chains, Link, SharedDrops};
use crate::building::RewriterExt;

/// Marks a store that has been given a reference for its storage to keep.
pub(crate) const HOLDS_REFERENCE: &str = "holds_reference";

type Blocks<'a> = SmallVec<[Block<'a>; 4]>;

/// Where a count changes.
#[derive(Clone, Copy)]
enum Place {
    At(InsertionPoint),
    /// On the way from a terminator to one of its successors.
    Edge(OpId, usize),
}

struct Change {
    place: Place,
    value: ValueId,
    amount: i64,
}

fn has_successors(op: Op<'_>) -> bool {
    op.successors().len() > 0
}

fn is_call(op: Op<'_>) -> bool {
    op.interface::<dyn CallOpInterface>().is_some()
}

/// Whether a use takes a reference with it. What a branch takes is counted on its edges.
fn takes_reference(site: Use<'_>) -> bool {
    let op = site.user();
    let leaves_region = op.is_terminator() && op.successors().len() == 0;
    leaves_region || op.has_regions() || is_call(op) || (op.is::<async_::RuntimeStoreOp>() && site.index() == 0)
}

/// How many times a terminator passes `value` to one of its successors.
fn times_passed(branch: Op<'_>, successor: usize, value: Value<'_>) -> i64 {
    if branch.successor(successor).arguments().is_empty() {
        return 0;
    }
    let passed = branch.interface::<dyn BranchOpInterface>().map(|it| it.successor_operands(successor).forwarded);
    passed.map_or(0, |passed| passed.filter(|&it| it == value).count() as i64)
}

/// The edits for some ops. It does not borrow them.
#[derive(Default)]
struct Plan {
    changes: Vec<Change>,
    shared_drops: Vec<SharedDrops>,
    stores: Vec<OpId>,
}

#[derive(Default)]
struct Planner<'a> {
    plan: Plan,
    chains: Vec<Chains<'a>>,
    chains_by_region: HashMap<Region<'a>, usize>,
}

impl<'a> Planner<'a> {
    /// Plans for the values which `op` defines: its blocks' arguments, and its results if `has_results`.
    fn add_op(&mut self, op: Op<'a>, has_results: bool) -> Result {
        if super::is_high_level(op) {
            let error = op.error("must be lowered to the async runtime before references are counted");
            return Err(error.with_help("run --async-func-to-async-runtime and --async-to-async-runtime first"));
        }
        for region in op.regions() {
            if let Some(chains) = Chains::of(region) {
                self.chains_by_region.insert(region, self.chains.len());
                self.chains.push(chains);
            }
            region.blocks().for_each(|block| self.add_values(block.arguments()));
        }
        if has_results {
            self.add_values(op.results());
        }
        if op.is::<async_::RuntimeStoreOp>() && async_::is_async_type(op.operand(0).ty()) {
            self.plan.stores.push(op.id());
        }
        Ok(())
    }

    fn add_values(&mut self, values: Values<'a>) {
        for value in values.filter(|value| async_::is_async_type(value.ty())) {
            let position = match self.chains.is_empty() {
                true => None,
                false => value.block().and_then(|block| self.chains_by_region.get(&block.region()?)),
            };
            plan(value, position.map(|&position| &mut self.chains[position]), &mut self.plan.changes);
        }
    }

    fn finish(self) -> Plan {
        Plan { shared_drops: self.chains.into_iter().map(|chains| chains.drops).collect(), ..self.plan }
    }
}

fn plan<'a>(value: Value<'a>, coroutine: Option<&mut Chains<'a>>, changes: &mut Vec<Change>) {
    let Some((home, region)) = value.block().and_then(|block| Some((block, block.region()?))) else { return };
    let mut change = |place: Place, amount: i64| {
        if amount != 0 {
            changes.push(Change { place, value: value.id(), amount });
        }
    };
    let start = value.defining_op().map_or(InsertionPoint::Start(home.id()), |op| InsertionPoint::After(op.id()));
    if value.defining_op().is_some_and(|op| op.is::<async_::RuntimeLoadOp>() || op.is::<arith::SelectOp>()) {
        // The result is a second name for an object that has its owners already.
        change(Place::At(start), 1);
    }

    // A use in a nested region counts as a use by the op around it.
    let mut last_users: HashMap<Block<'_>, Op<'_>> = HashMap::new();
    let mut blocks: Blocks<'a> = smallvec![home];
    let mut nested_branches = HashSet::new();
    let mut has_left = HashSet::new();
    for site in value.uses() {
        let user = site.user();
        let outer = std::iter::successors(Some(user), |op| op.parent()).find(|op| op.parent_region() == Some(region));
        let Some((outer, block)) = outer.and_then(|op| Some((op, op.block()?))) else { continue };
        // The first use by a return takes the value's own reference.
        if takes_reference(site) && !(user == outer && user.is_terminator() && has_left.insert(block)) {
            change(Place::At(InsertionPoint::Before(user.id())), 1);
        }
        if user != outer && has_successors(user) && nested_branches.insert(user) {
            (0..user.successors().len())
                .for_each(|it| change(Place::Edge(user.id(), it), times_passed(user, it, value)));
        }
        let last = last_users.entry(block).or_insert_with(|| {
            blocks.extend((block != home).then_some(block));
            outer
        });
        if last.is_before(outer) {
            *last = outer;
        }
    }

    // Liveness goes chain by chain. Without chains, each block is one.
    let chains = coroutine.as_deref().filter(|chains| !blocks.iter().any(|&block| chains.is_exit(block)));
    let link = |block: Block<'a>| {
        chains.and_then(|chains| chains.link(block)).unwrap_or(Link { head: block, index: 0, edges_before: 0 })
    };
    let origin = link(home);
    let is_after_definition = |at: Link<'_>| at.head != origin.head || at.index > origin.index;
    // For each chain, the last of its blocks in which the value is live.
    let mut reach: HashMap<Block<'_>, usize> = HashMap::new();
    let mut heads: Blocks<'a> = smallvec![origin.head];
    let mut mark = |block: Block<'a>, heads: &mut Blocks<'a>| {
        let at = link(block);
        if is_after_definition(at) {
            let last = reach.entry(at.head).or_insert_with(|| {
                heads.extend((at.head != origin.head).then_some(at.head));
                at.index
            });
            *last = at.index.max(*last);
        }
    };
    blocks[1..].iter().for_each(|&block| mark(block, &mut heads));
    let mut next = 1;
    while let Some(&head) = heads.get(next) {
        head.predecessors().for_each(|earlier| mark(earlier, &mut heads));
        next += 1;
    }
    let is_live_in = |block: Block<'a>| {
        let at = link(block);
        is_after_definition(at) && reach.get(&at.head).is_some_and(|&last| at.index <= last)
    };

    let mut failures = Vec::new();
    for head in heads {
        let first = if head == origin.head { home } else { head };
        let block = match (chains, reach.get(&head)) {
            (Some(chains), Some(&last)) => chains.member(head, last),
            _ => first,
        };
        if block != first {
            failures.push(link(first).edges_before..link(block).edges_before);
        }
        let last_user = last_users.get(&block).copied();
        let end = block.last_op();
        let is_live_out = block.successors().any(is_live_in);
        match end.filter(|end| has_successors(*end) && (is_live_out || last_user == Some(*end))) {
            Some(branch) => {
                for (index, successor) in branch.successors().enumerate() {
                    // A coroutine that is suspended keeps what it holds, and the runtime never destroys one.
                    if branch.is::<async_::CoroSuspendOp>() && index != 1 {
                        continue;
                    }
                    let amount = times_passed(branch, index, value) - i64::from(!is_live_in(successor));
                    match coroutine.as_deref().and_then(|chains| chains.edge_number(branch, index)) {
                        Some(edge) if amount == -1 => failures.push(edge..edge + 1),
                        _ => change(Place::Edge(branch.id(), index), amount),
                    }
                }
            }
            None if has_left.contains(&block) => {}
            None => match last_user {
                Some(user) if user.is_terminator() => {}
                user => change(Place::At(user.map_or(start, |user| InsertionPoint::After(user.id()))), -1),
            },
        }
    }
    if let Some(coroutine) = coroutine {
        coroutine.drops.add(value.id(), failures);
    }
}

/// A place that control passes exactly when it takes an edge. The edge gets a block of its own if it needs one.
fn point_on_edge(rewriter: &mut Rewriter<'_>, branch: OpId, index: usize) -> InsertionPoint {
    let (op, target) = (rewriter.op(branch), rewriter.op(branch).successor(index));
    if op.successors().len() == 1 {
        return InsertionPoint::Before(branch);
    }
    if target.uses().nth(1).is_none() {
        return InsertionPoint::Start(target.id());
    }
    let (target, types): (BlockId, Vec<Type>) = (target.id(), target.arguments().types().collect());
    let between = rewriter.block_before(target, &types);
    rewriter.modify(branch, |module| module.set_successor(branch, index, between));
    rewriter.enter(between);
    let passed = rewriter.arguments(between);
    cf::BranchOp::build(rewriter, &passed, target);
    InsertionPoint::Start(between)
}

pub(crate) fn count_references(module: &mut Module, root: OpId) -> Result {
    let (apart, rest) = children(module.op(root));
    let mut planner = Planner::default();
    planner.add_op(module.op(root), false)?;
    rest.into_iter().flat_map(|op| module.op(op).walk()).try_for_each(|op| planner.add_op(op, true))?;
    let plan = planner.finish();
    apply(&mut Rewriter::before(module, root), plan);
    let count = |(): &mut (), module: &mut Module, child: OpId| {
        let mut planner = Planner::default();
        module.op(child).walk().try_for_each(|op| planner.add_op(op, true))?;
        let plan = planner.finish();
        apply(&mut Rewriter::before(module, child), plan);
        Ok(())
    };
    map_isolated(module, &apart, || (), count).into_iter().collect()
}

fn apply(rewriter: &mut Rewriter<'_>, Plan { mut changes, shared_drops, stores }: Plan) {
    for store in stores {
        rewriter.modify(store, |module| module.set_attribute(store, HOLDS_REFERENCE, Some(Attribute::UNIT)));
    }
    for drops in shared_drops {
        drops.build(rewriter);
    }
    // Each goes to the front of its place, so that with the drops made first, no count falls before it has risen.
    changes.sort_by_key(|change| change.amount > 0);
    for Change { place, value, amount } in changes {
        rewriter.set_location(rewriter.value(value).location());
        let point = match place {
            Place::At(point) => point,
            Place::Edge(branch, index) => point_on_edge(rewriter, branch, index),
        };
        rewriter.set_insertion_point(point);
        if amount > 0 {
            async_::RuntimeAddRefOp::build(rewriter, value, amount);
        } else {
            async_::RuntimeDropRefOp::build(rewriter, value, -amount);
        }
    }
}

/// Removes an `add_ref` and a later `drop_ref` in its block, unless the value is used between them after something
/// that may have released its object.
pub(crate) fn cancel_counts(module: &mut Module, root: OpId) -> Result {
    let add = async_::RuntimeAddRefOp::op_name();
    let search =
        |(): &mut (), child: Op<'_>| if child.may_contain(add) { needless_counts(child.walk()) } else { Vec::new() };
    let inner = module.op(root).map_children(|| (), search);
    let own = needless_counts(std::iter::once(module.op(root)));
    own.into_iter().chain(inner.into_iter().flatten()).for_each(|op| module.erase_op(op));
    Ok(())
}

fn needless_counts<'a>(holders: impl Iterator<Item = Op<'a>>) -> Vec<OpId> {
    let mut needless = Vec::new();
    // For each value, its last `add_ref`, and how many releases came before that.
    let mut added: HashMap<ValueId, (async_::RuntimeAddRefOp<'_>, usize)> = HashMap::new();
    for block in holders.filter(|op| op.has_regions()).flat_map(Op::regions).flat_map(|region| region.blocks()) {
        if !added.is_empty() {
            added = HashMap::new();
        }
        let mut releases = 0;
        for op in block.ops() {
            if let Some(add) = op.downcast::<async_::RuntimeAddRefOp>() {
                added.insert(op.operand(0).id(), (add, releases));
            } else if let Some(drop) = op.downcast::<async_::RuntimeDropRefOp>() {
                match added.remove(&op.operand(0).id()) {
                    Some((add, _)) if add.count() == drop.count() => needless.extend([add.id(), op.id()]),
                    _ => {}
                }
                releases += 1;
            } else if op.has_regions() {
                added.clear();
            } else if !added.is_empty() {
                for operand in op.operands().map(ValueId::from) {
                    if added.get(&operand).is_some_and(|&(_, before)| before != releases) {
                        added.remove(&operand);
                    }
                }
                releases += usize::from(is_call(op));
            }
        }
    }
    needless
}
