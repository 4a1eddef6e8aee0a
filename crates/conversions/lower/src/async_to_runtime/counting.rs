//! Reference counts of tokens, values and groups.
//!
//! Each SSA value owns one reference, and gives it up where it stops being live. An op that passes the value on, to a
//! callee, a block, a region or the storage of another value, takes a reference of its own.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{arith, async_, cf};
use mlirs::pass::{Rewriter, map_isolated};
use mlirs::{
    Block, BlockId, BranchOpInterface, CallOpInterface, InsertionPoint, Module, Op, OpId, Result, Type, Use, Value,
    ValueId, Values,
};

use super::children;
use crate::building::RewriterExt;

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

fn plan(value: Value<'_>, changes: &mut Vec<Change>) {
    let Some((home, region)) = value.block().and_then(|block| Some((block, block.region()?))) else { return };
    let mut change = |place: Place, amount: i64| changes.push(Change { place, value: value.id(), amount });
    let start = value.defining_op().map_or(InsertionPoint::Start(home.id()), |op| InsertionPoint::After(op.id()));
    if value.defining_op().is_some_and(|op| op.is::<async_::RuntimeLoadOp>() || op.is::<arith::SelectOp>()) {
        // The result is a second name for an object that has its owners already.
        change(Place::At(start), 1);
    }

    // A use in a nested region counts as a use by the op around it.
    let mut last_users: HashMap<Block<'_>, Op<'_>> = HashMap::new();
    let (mut blocks, mut nested_branches, mut has_left) = (vec![home], HashSet::new(), HashSet::new());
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

    let mut live_in: HashSet<Block<'_>> = blocks[1..].iter().copied().collect();
    let mut next = 1;
    while let Some(&block) = blocks.get(next) {
        blocks.extend(block.predecessors().filter(|&earlier| earlier != home && live_in.insert(earlier)));
        next += 1;
    }

    for block in blocks {
        let (last_user, end) = (last_users.get(&block).copied(), block.last_op());
        let is_live_out = block.successors().any(|successor| live_in.contains(&successor));
        match end.filter(|end| has_successors(*end) && (is_live_out || last_user == Some(*end))) {
            Some(branch) => {
                for (index, successor) in branch.successors().enumerate() {
                    // A coroutine that is suspended keeps what it holds, and the runtime never destroys one.
                    if !branch.is::<async_::CoroSuspendOp>() || index == 1 {
                        let dies = !live_in.contains(&successor);
                        change(Place::Edge(branch.id(), index), times_passed(branch, index, value) - i64::from(dies));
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

/// The changes that the values which `op` defines need: its blocks' arguments, and its results if `has_results`.
fn plan_op(op: Op<'_>, has_results: bool, changes: &mut Vec<Change>) -> Result {
    if super::is_high_level(op) {
        let error = op.error("must be lowered to the async runtime before references are counted");
        return Err(error.with_help("run --async-func-to-async-runtime and --async-to-async-runtime first"));
    }
    let mut visit = |values: Values<'_>| {
        values.filter(|value| async_::is_async_type(value.ty())).for_each(|value| plan(value, changes))
    };
    if op.has_regions() {
        op.regions().for_each(|region| region.blocks().map(Block::arguments).for_each(&mut visit));
    }
    if has_results {
        visit(op.results());
    }
    Ok(())
}

pub(crate) fn count_references(module: &mut Module, root: OpId) -> Result {
    let ((apart, rest), mut changes) = (children(module.op(root)), Vec::new());
    plan_op(module.op(root), false, &mut changes)?;
    rest.into_iter().flat_map(|op| module.op(op).walk()).try_for_each(|op| plan_op(op, true, &mut changes))?;
    apply(&mut Rewriter::before(module, root), changes);
    let count = |(): &mut (), module: &mut Module, child: OpId| {
        let mut changes = Vec::new();
        module.op(child).walk().try_for_each(|op| plan_op(op, true, &mut changes))?;
        apply(&mut Rewriter::before(module, child), changes);
        Ok(())
    };
    map_isolated(module, &apart, || (), count).into_iter().collect()
}

fn apply(rewriter: &mut Rewriter<'_>, mut changes: Vec<Change>) {
    // Each goes to the front of its place, so that with the drops made first, no count falls before it has risen.
    changes.retain(|change| change.amount != 0);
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
