//! `--cse`.

use hashbrown::{HashMap, HashTable};
use mlirs_ir::{
    Block, BlockId, DominatorTree, Fingerprint, Location, Module, Op, OpId, Region, RegionId, Result, Value,
};

use crate::declared::declared;
use crate::impact::{Impact, Impacts};
use crate::manager::map_isolated;
use crate::{PassContext, PassInfo, Rewriter, walk};

/// Room for this many ops is made at once.
const FIRST_KNOWN: usize = 112;

pub(super) fn info() -> PassInfo {
    PassInfo::new("cse", "Merge repeated computations, and erase unused ones", run).titled("CSE")
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let (module, op) = cx.edit();
    let (merged, dead) = eliminate(module, op);
    cx.count("num-cse'd", merged);
    cx.count("num-dce'd", dead);
    cx.set_changed(merged + dead > 0);
    Ok(())
}

/// Does what `--cse` does to the ops inside `op`, which need not be isolated. Returns whether it changed anything.
pub fn eliminate_common_subexpressions(module: &mut Module, op: OpId) -> bool {
    eliminate(module, op) != (0, 0)
}

/// Returns how many ops were merged, and how many were dead.
fn eliminate(module: &mut Module, op: OpId) -> (usize, usize) {
    let mut holders = walk::isolated_ops(module.op(op));
    let leaves: Vec<OpId> = holders.extract_if(.., |op| !walk::holds_isolated_ops(module.op(*op))).collect();
    let mut counts = map_isolated(module, &leaves, || (), |(), module, leaf| eliminate_locally(module, leaf));
    counts.extend(holders.into_iter().chain([op]).map(|holder| eliminate_locally(module, holder)));
    counts.into_iter().fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1))
}

/// Leaves out the content of the isolated ops inside `op`.
fn eliminate_locally(module: &mut Module, op: OpId) -> (usize, usize) {
    let mut cse = Cse {
        module,
        key: Fingerprint::default(),
        known: HashTable::with_capacity(FIRST_KNOWN),
        undo: Vec::with_capacity(FIRST_KNOWN),
        impacts: Impacts::default(),
        contents: HashMap::new(),
        doomed: Vec::new(),
        merged: 0,
        dead: 0,
    };
    cse.visit_regions(op);
    for &op in &cse.doomed {
        cse.module.erase_op(op);
    }
    (cse.merged, cse.dead)
}

/// A hash of all that an op holds, however deep, that is the same for equivalent ops.
#[derive(Clone, Copy)]
struct Content {
    /// Of the nested ops' shells and types, in order.
    structure: Fingerprint,
    /// A sum over the uses of values from outside the op.
    captures: u64,
}

impl Content {
    /// `known` spares the ops around `op` from reading it again.
    fn of(op: Op<'_>, key: Fingerprint, known: &mut HashMap<OpId, Self>) -> Self {
        if let Some(&content) = known.get(&op.id()) {
            return content;
        }
        let weight = |value: Value<'_>| key.with(value.slot() as u64).bits();
        let mut content = Self { structure: key, captures: 0 };
        for block in op.regions().flat_map(Region::blocks) {
            for nested in block.ops() {
                content.structure = content.structure.with_op(nested);
                content.captures = nested.operands().map(weight).fold(content.captures, u64::wrapping_add);
                if nested.has_regions() {
                    let inner = Self::of(nested, key, known);
                    content.structure = content.structure.with(inner.structure.bits());
                    content.captures = content.captures.wrapping_add(inner.captures);
                }
            }
            // Every use of a value of this block is inside the op, and so is in the sum.
            for value in block.arguments().chain(block.ops().flat_map(Op::results)) {
                let uses = value.uses().count() as u64;
                content.captures = content.captures.wrapping_sub(weight(value).wrapping_mul(uses));
            }
        }
        known.insert(op.id(), content);
        content
    }
}

#[derive(Clone, Copy)]
struct Known {
    hash: u64,
    op: OpId,
    /// For an op that reads memory: how many writes came before it in its block.
    writes: usize,
}

struct Cse<'m> {
    module: &'m mut Module,
    key: Fingerprint,
    /// The ops that dominate the one being visited.
    known: HashTable<Known>,
    /// Each entry that was made, with the one that it hides.
    undo: Vec<(Known, Option<Known>)>,
    impacts: Impacts,
    contents: HashMap<OpId, Content>,
    doomed: Vec<OpId>,
    merged: usize,
    dead: usize,
}

impl Cse<'_> {
    fn visit_regions(&mut self, op: OpId) {
        for index in 0..self.module.op(op).region_count() {
            self.visit_region(self.module.op(op).region(index).id());
        }
    }

    fn visit_region(&mut self, id: RegionId) {
        let (region, start) = (self.module.region(id), self.undo.len());
        if let Some(block) = region.single_block() {
            self.visit_block(block.id(), region.is_graph());
            return self.forget_since(start);
        }
        let tree = DominatorTree::new(region);
        let mut children: HashMap<BlockId, Vec<BlockId>> = HashMap::new();
        for &block in tree.reachable_blocks().iter().rev() {
            let parent = tree.immediate_dominator(self.module.block(block));
            parent.into_iter().for_each(|parent| children.entry(parent).or_default().push(block));
        }
        let mut pending: Vec<(BlockId, usize)> =
            region.entry_block().map(|entry| (entry.id(), start)).into_iter().collect();
        while let Some((block, inherited)) = pending.pop() {
            self.forget_since(inherited);
            self.visit_block(block, false);
            pending.extend(children.remove(&block).into_iter().flatten().map(|child| (child, self.undo.len())));
        }
        self.forget_since(start);
    }

    fn forget_since(&mut self, start: usize) {
        for (made, hidden) in self.undo.drain(start..).rev() {
            match (self.known.find_entry(made.hash, |known| known.op == made.op), hidden) {
                (Ok(entry), Some(hidden)) => *entry.into_mut() = hidden,
                (Ok(entry), None) => drop(entry.remove()),
                (Err(_), _) => {}
            }
        }
    }

    fn visit_block(&mut self, block: BlockId, is_graph: bool) {
        let (mut next, mut writes) = (self.module.block(block).first_op().map(OpId::from), 0);
        while let Some(id) = next {
            let op = self.module.op(id);
            next = op.next().map(OpId::from);
            if op.has_regions() && !op.name().is_registered() {
                // It may be isolated, so its content must not come to use anything from outside.
                let outer = std::mem::take(&mut self.known);
                self.visit_regions(id);
                self.known = outer;
            } else if op.has_regions() && !op.flags().is_isolated {
                self.visit_regions(id);
            }
            self.visit_op(id, &mut writes, is_graph);
        }
    }

    fn visit_op(&mut self, id: OpId, writes: &mut usize, is_graph: bool) {
        let op = self.module.op(id);
        if op.is_terminator() || op.has_successors() {
            return;
        }
        if !op.is_used() && self.impacts.is_removable(op) {
            self.dead += 1;
            return self.doomed.push(id);
        }
        let reads = match self.impacts.of(op) {
            Impact::None => false,
            Impact::Reads if !declared(op).has_recursive_effects => true,
            Impact::Writes => return *writes += 1,
            Impact::Reads | Impact::Allocates | Impact::Frees => return,
        };
        if op.has_regions() && op.regions().any(|region| region.blocks().nth(1).is_some()) {
            return;
        }
        if op.has_regions() {
            Content::of(op, self.key, &mut self.contents);
        }
        let new = Known { hash: self.hash(op), op: id, writes: *writes };
        let module = &*self.module;
        match self.known.find_mut(new.hash, |known| known.hash == new.hash && are_equivalent(module.op(known.op), op)) {
            Some(old) if reads && (old.writes != *writes || module.op(old.op).block() != op.block()) => {
                self.undo.push((new, Some(std::mem::replace(old, new))));
            }
            Some(&mut old) => self.replace(id, old.op, is_graph),
            None => {
                self.known.insert_unique(new.hash, new, |known| known.hash);
                self.undo.push((new, None));
            }
        }
    }

    fn replace(&mut self, op: OpId, existing: OpId, is_graph: bool) {
        for index in 0..self.module.op(op).results().len() {
            let (from, to) = (self.module.op(op).result(index), self.module.op(existing).result(index).id());
            if !is_graph {
                self.module.replace_all_uses(from.id(), to);
                continue;
            }
            // An op that is in the table already must keep its operands, and so its hash.
            let is_known = |user: Op<'_>| self.known.find(self.hash(user), |known| known.op == user.id()).is_some();
            let fixed: hashbrown::HashSet<OpId> = from.users().filter(|&user| is_known(user)).map(OpId::from).collect();
            let from = from.id();
            Rewriter::before(self.module, op)
                .replace_uses_if(from, to, |operand| !fixed.contains(&operand.user().id()));
        }
        if self.module.op(existing).location() == Location::UNKNOWN {
            self.module.set_location(existing, self.module.op(op).location());
        }
        self.doomed.extend((!self.module.op(op).is_used()).then_some(op));
        self.merged += 1;
    }

    fn hash(&self, op: Op<'_>) -> u64 {
        let slots = |print: Fingerprint, value: Value<'_>| print.with(value.slot() as u64);
        let mut print = op.results().types().fold(self.key.with(op.shell().address()), Fingerprint::with_type);
        print = match declared(op).is_commutative {
            true => print.with(op.operands().map(|operand| slots(self.key, operand).bits()).fold(0, u64::wrapping_add)),
            false => op.operands().fold(print, slots),
        };
        if op.has_regions()
            && let Some(content) = self.contents.get(&op.id())
        {
            print = print.with(content.structure.bits()).with(content.captures);
            // That sum does not tell which op uses which value.
            for nested in op.regions().flat_map(Region::ops) {
                let is_outer = |value: &Value<'_>| value.block().and_then(Block::parent) != Some(op);
                let outer = nested.operands().filter(is_outer).map(Value::slot).fold(0, usize::wrapping_add);
                print = print.with(outer as u64);
            }
        }
        print.bits()
    }
}

/// Whether two ops are the same but for their locations.
fn are_equivalent<'a>(left: Op<'a>, right: Op<'a>) -> bool {
    let mut values = HashMap::new();
    if !left.has_regions() {
        return have_same_head(left, right, &values);
    }
    let (mut lefts, mut rights) = (left.walk(), right.walk());
    loop {
        let (left, right) = match (lefts.next(), rights.next()) {
            (Some(left), Some(right)) if have_same_head(left, right, &values) => (left, right),
            (left, right) => return left.is_none() && right.is_none(),
        };
        for (left, right) in left.regions().zip(right.regions()) {
            let sizes = |region: Region<'a>| region.blocks().map(|block| block.ops().count());
            let has_same_layout =
                sizes(left).eq(sizes(right)) && left.arguments().types().eq(right.arguments().types());
            if !has_same_layout || left.blocks().nth(1).is_some() {
                return false;
            }
            values.extend(left.arguments().zip(right.arguments()));
        }
        values.extend(left.results().zip(right.results()));
    }
}

fn have_same_head<'a>(left: Op<'a>, right: Op<'a>, values: &HashMap<Value<'a>, Value<'a>>) -> bool {
    let operands = || left.operands().map(|operand| values.get(&operand).copied().unwrap_or(operand));
    let sorted = |operands: &mut dyn Iterator<Item = Value<'a>>| {
        let mut slots: Vec<_> = operands.map(|operand| (operand.arena().index(), operand.slot())).collect();
        slots.sort_unstable();
        slots
    };
    left.shell() == right.shell()
        && left.region_count() == right.region_count()
        && left.results().types().eq(right.results().types())
        && (operands().eq(right.operands())
            || declared(left).is_commutative && sorted(&mut operands()) == sorted(&mut right.operands()))
}
