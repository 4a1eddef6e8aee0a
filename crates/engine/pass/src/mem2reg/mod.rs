//! `--mem2reg`: turning memory that is only loaded and stored into values and block arguments.

mod flow;
mod frontiers;
mod interface;

use hashbrown::{HashMap, HashSet};
use mlirs_ir::{BlockId, Build, Hook, InsertionPoint, Module, Op, OpId, RegionId, Result, ValueId};

use self::flow::Flow;
pub use self::interface::{AttachPromoter, DialectPromoter, MemorySlot, SlotUse};
use self::interface::{PromoterHook, promoter_of};
use crate::{Pass, PassContext, PassInfo, Rewriter};

pub(crate) fn info() -> PassInfo {
    let create = |options: &crate::PassOptions<'_>| options.flag("region-simplify").map(|_| Mem2Reg);
    PassInfo::configurable("mem2reg", "Turn memory that is only loaded and stored into values", create)
        .titled("Mem2Reg")
        .option("region-simplify", "Has no effect, as in MLIR")
}

struct Mem2Reg;

impl Pass for Mem2Reg {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let is_allocation = |&op: &Op<'_>| promoter_of(op).is_some_and(|promoter| promoter.slot_type(op).is_some());
        let allocations: Vec<OpId> = cx.op().walk().skip(1).filter(is_allocation).map(OpId::from).collect();
        let (flows, passed, pinned, replaced) = Default::default();
        let mut promoter = Promoter { module: cx.edit().0, flows, passed, pinned, replaced, arguments: 0 };
        let promoted = promoter.promote_all(allocations);
        let arguments = promoter.arguments;
        cx.count("promoted slots", promoted);
        cx.count("new block args", arguments);
        cx.set_changed(promoted > 0);
        Ok(())
    }

    /// The sizes of types depend on the data layouts around the op.
    fn looks_outside(&self, _op: Op<'_>) -> bool {
        true
    }
}

/// One op that uses a slot.
#[derive(Clone, Copy)]
struct User {
    op: OpId,
    kind: SlotUse,
}

impl User {
    fn promoter(self, module: &Module) -> Hook<PromoterHook> {
        promoter_of(module.op(self.op)).expect("a promoter found it to be a user").clone()
    }
}

/// Something that reads or sets the value of a slot, in the order in which they come in a block.
#[derive(Clone, Copy)]
enum Event {
    Merge(ValueId),
    Access(User),
    /// The branch and the position of its successor that is a merge point.
    Edge(OpId, usize),
}

struct Promoter<'m> {
    module: &'m mut Module,
    flows: HashMap<RegionId, Flow>,
    /// What each branch is yet to pass to each successor. Adding all at once keeps wide branches linear.
    passed: Vec<(OpId, usize, ValueId)>,
    /// The values in `passed`, whose uses there do not show yet.
    pinned: HashSet<ValueId>,
    /// What replaced the loads among them.
    replaced: HashMap<ValueId, ValueId>,
    arguments: usize,
}

impl Promoter<'_> {
    /// Returns how many slots were promoted.
    fn promote_all(&mut self, mut allocations: Vec<OpId>) -> usize {
        let count = allocations.len();
        // A slot whose address was stored in a promoted one may have become promotable, so only those are tried again.
        let mut candidates = allocations.clone();
        while !candidates.is_empty() {
            let mut freed = Vec::new();
            for allocation in candidates {
                self.promote(allocation, &mut freed);
            }
            let mut seen = HashSet::new();
            freed.retain(|&op| seen.insert(op));
            freed.sort_by_key(|op| (op.arena_index(), op.slot()));
            candidates = freed;
        }
        self.pass_arguments();
        allocations.retain(|&op| self.module.get_op(op).is_some());
        count - allocations.len()
    }

    fn pass_arguments(&mut self) {
        let mut passed = std::mem::take(&mut self.passed);
        for (_, _, value) in &mut passed {
            let chain: Vec<ValueId> =
                std::iter::successors(Some(*value), |value| self.replaced.get(value).copied()).collect();
            if let Some((&last, earlier)) = chain.split_last() {
                *value = last;
                self.replaced.extend(earlier.iter().map(|&link| (link, last)));
            }
        }
        passed.sort_by_key(|&(branch, edge, _)| (branch.arena_index(), branch.slot(), edge));
        for of_branch in passed.chunk_by(|left, right| left.0 == right.0) {
            let mut values = of_branch.iter().peekable();
            Rewriter::before(self.module, of_branch[0].0).edit_successor_operands(of_branch[0].0, |index, operands| {
                operands.extend(std::iter::from_fn(|| values.next_if(|entry| entry.1 == index)).map(|entry| entry.2));
            });
        }
    }

    /// Every op that uses the slot, each after the aliases that it uses; `None` if one keeps it in memory.
    fn users(&self, slot: MemorySlot, region: RegionId) -> Option<Vec<User>> {
        let (mut users, mut seen, mut pointers) = (Vec::new(), HashSet::new(), vec![self.module.value(slot.pointer)]);
        while let Some(pointer) = pointers.pop() {
            if self.pinned.contains(&pointer.id()) {
                return None;
            }
            for op in pointer.users() {
                let dialect = promoter_of(op)?;
                let kind = dialect.slot_use(op, slot, pointer)?;
                let is_direct = pointer.id() == slot.pointer && op.parent_region()?.id() == region;
                if matches!(kind, SlotUse::Load | SlotUse::Store) && !is_direct {
                    return None;
                }
                if seen.insert(op) {
                    users.push(User { op: op.id(), kind });
                    pointers.extend(op.results().filter(|_| kind == SlotUse::Alias));
                }
            }
        }
        Some(users)
    }

    /// Promotes one slot if it can, and adds the allocations whose addresses it held to `freed`.
    fn promote(&mut self, allocation: OpId, freed: &mut Vec<OpId>) -> Option<()> {
        let op = self.module.get_op(allocation)?;
        let (dialect, home, region, location) =
            (promoter_of(op)?.clone(), op.block()?.id(), op.parent_region()?, op.location());
        let slot = MemorySlot { element_type: dialect.slot_type(op)?, pointer: op.results().first()?.id() };
        if region.is_graph() && region.parent()?.name().is_registered() {
            return None;
        }
        let users = self.users(slot, region.id())?;
        let flow = self.flows.entry(region.id()).or_insert_with(|| Flow::new(region));
        let accesses = users.iter().filter(|user| matches!(user.kind, SlotUse::Load | SlotUse::Store));
        let place = |user: &User| flow.number(self.module.op(user.op).block()?.id());
        let mut events: Vec<(Option<usize>, Event)> =
            accesses.map(|user| (place(user), Event::Access(*user))).collect();
        sort_events(self.module, &mut events);
        let mut stores = Vec::new();
        let mut reads = Vec::new();
        for &(block, event) in &events {
            let (Some(block), Event::Access(user)) = (block, event) else { continue };
            if stores.last() == Some(&block) {
                continue;
            }
            if user.kind == SlotUse::Load || !user.promoter(self.module).overwrites(self.module.op(user.op), slot) {
                reads.push(block);
            }
            if user.kind == SlotUse::Store {
                stores.push(block);
            }
        }
        let merge_points = flow.merge_points(self.module, stores, &reads)?;

        let number = |op: OpId| flow.number(self.module.op(op).block()?.id());
        for &point in &merge_points {
            let edges = self.module.block(flow.blocks[point]).uses();
            events.extend(edges.map(|edge| (number(edge.user().id()), Event::Edge(edge.user().id(), edge.index()))));
        }
        // The value before any store must be there on every edge, also on those that do not pass the allocation.
        let dominated = flow.number(home).map_or(0..0, |home| flow.dominated(home));
        let is_local = events.iter().all(|(block, _)| block.is_none_or(|block| dominated.contains(&block)));
        let default_home = if is_local && !dominated.is_empty() { home } else { flow.blocks[0] };
        let descriptions: Vec<User> = users.iter().copied().filter(|user| user.kind == SlotUse::Description).collect();
        for point in merge_points {
            let argument = self.module.add_argument(flow.blocks[point], slot.element_type, location);
            describe(self.module, &descriptions, InsertionPoint::Start(flow.blocks[point]), argument);
            events.push((Some(point), Event::Merge(argument)));
            self.arguments += 1;
        }
        sort_events(self.module, &mut events);
        let events =
            events.into_iter().map(|(block, event)| (block.map(|block| flow.dominated(block)), event)).collect();

        let mut rewriter = Rewriter::new(self.module, InsertionPoint::Start(default_home));
        rewriter.set_location(location);
        let default = dialect.default_value(&mut rewriter, slot);
        self.rename(slot, default, events, &descriptions, freed);
        let is_alias = |user: &&User| user.kind == SlotUse::Alias;
        for user in users.iter().filter(|user| !is_alias(user)).chain(users.iter().rev().filter(is_alias)) {
            match user.kind {
                SlotUse::Marker => {
                    user.promoter(self.module).remove_marker(&mut Rewriter::before(self.module, user.op), user.op)
                }
                _ => self.module.erase_op(user.op),
            }
        }
        let default = self.module.value(default);
        if let Some(unused) = default.defining_op().filter(|op| !op.is_used() && !self.pinned.contains(&default.id())) {
            self.module.erase_op(unused.id());
        }
        self.module.erase_op(allocation);
        Some(())
    }

    /// Follows the slot's value down the dominator tree. Each event comes with the blocks that its own dominates.
    fn rename(
        &mut self,
        slot: MemorySlot,
        default: ValueId,
        events: Vec<(Option<std::ops::Range<usize>>, Event)>,
        descriptions: &[User],
        freed: &mut Vec<OpId>,
    ) {
        let mut definitions: Vec<(usize, ValueId)> = Vec::new();
        for (blocks, event) in events {
            while definitions.pop_if(|&mut (end, _)| blocks.as_ref().is_none_or(|blocks| end <= blocks.start)).is_some()
            {
            }
            let (current, end) =
                (definitions.last().map_or(default, |last| last.1), blocks.map_or(0, |blocks| blocks.end));
            match event {
                Event::Merge(argument) => definitions.push((end, argument)),
                Event::Edge(branch, index) => {
                    self.passed.push((branch, index, current));
                    self.pinned.insert(current);
                }
                Event::Access(user) => {
                    let operands = self.module.op(user.op).operands().filter(|operand| operand.id() != slot.pointer);
                    let is_allocation =
                        |&op: &Op<'_>| promoter_of(op).is_some_and(|dialect| dialect.slot_type(op).is_some());
                    freed.extend(
                        operands.filter_map(|operand| operand.defining_op()).filter(is_allocation).map(OpId::from),
                    );
                    let mut rewriter = Rewriter::before(self.module, user.op);
                    rewriter.set_insertion_point(InsertionPoint::After(user.op));
                    if user.kind == SlotUse::Store {
                        let stored = user.promoter(rewriter.module()).store(&mut rewriter, user.op, slot, current);
                        let point = rewriter.insertion_point();
                        describe(self.module, descriptions, point, stored);
                        definitions.push((end, stored));
                    } else if let Some(loaded) =
                        user.promoter(rewriter.module()).load(&mut rewriter, user.op, slot, current)
                    {
                        let result = self.module.op(user.op).result(0).id();
                        self.module.replace_all_uses(result, loaded);
                        if self.pinned.contains(&result) {
                            self.replaced.insert(result, loaded);
                            self.pinned.insert(loaded);
                        }
                    }
                }
            }
        }
    }
}

fn describe(module: &mut Module, descriptions: &[User], point: InsertionPoint, value: ValueId) {
    let mut rewriter = Rewriter::new(module, point);
    for user in descriptions {
        rewriter.set_location(rewriter.op(user.op).location());
        user.promoter(rewriter.module()).describe(&mut rewriter, user.op, value);
    }
}

/// By block, with the unreachable ones last, then in the order in which they happen.
fn sort_events(module: &Module, events: &mut [(Option<usize>, Event)]) {
    let block = |number: Option<usize>, event: Event| -> (usize, Option<usize>) {
        let slot = |op: OpId| module.op(op).block().map(BlockId::from).map(BlockId::slot);
        match (number, event) {
            (Some(number), _) => (number, None),
            (None, Event::Access(User { op, .. }) | Event::Edge(op, _)) => (usize::MAX, slot(op)),
            (None, Event::Merge(_)) => (usize::MAX, None),
        }
    };
    let stage = |event: Event| match event {
        Event::Merge(_) => 0,
        Event::Access(_) => 1,
        Event::Edge(..) => 2,
    };
    events.sort_by(|&(left_number, left), &(right_number, right)| {
        let by_place = (block(left_number, left), stage(left)).cmp(&(block(right_number, right), stage(right)));
        by_place.then_with(|| match (left, right) {
            (Event::Access(left), Event::Access(right)) => {
                let (left, right) = (module.op(left.op), module.op(right.op));
                right.is_before(left).cmp(&left.is_before(right))
            }
            _ => std::cmp::Ordering::Equal,
        })
    });
}
