//! Numbering a function's blocks and values, and finding the edges that become phis.

use std::sync::OnceLock;

use hashbrown::{HashMap, HashSet};
use mlirs_dialects_llvm::llvm::VoidType;
use mlirs_ir::{Attribute, Block, Name, Op, Region, Type, Value, Values};

use super::plan::{Kind, Plan};
use crate::record::{Record, number};
use crate::text::{Put, put};

#[derive(Clone, Copy)]
pub(crate) enum Label {
    Number(u32),
    /// LLVM cannot take the address of a numbered block once its function has ended, so such a block has a name.
    Tag(u32),
}

impl Put for Label {
    #[inline]
    fn put(self, out: &mut Vec<u8>) {
        match self {
            Self::Number(number) => put!(*out, number),
            Self::Tag(tag) => put!(*out, "tag.", tag),
        }
    }
}

/// One way into a block that has arguments.
pub(super) struct Edge<'a> {
    pub from: Label,
    pub values: Values<'a>,
    /// The next edge into the same block.
    pub next: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct BlockFacts {
    pub label: Label,
    pub first_edge: Option<usize>,
    last_edge: usize,
    /// The slot of the block that the last edge came from.
    last_source: usize,
}

#[derive(Default)]
pub(super) struct Layout<'a> {
    /// Each value, with its number unless it is written as a constant.
    pub values: Vec<(Value<'a>, Option<u32>)>,
    /// The ops that become instructions or records.
    pub ops: Vec<(Op<'a>, &'a Plan)>,
    /// Each block, and where its ops end in `ops`.
    pub order: Vec<(Block<'a>, usize)>,
    /// By the block's slot.
    pub blocks: Vec<BlockFacts>,
    pub edges: Vec<Edge<'a>>,
    /// A phi has one value for each predecessor, so a terminator's second edge to a block goes through a block of its
    /// own. This has the label of that block, by the source's slot and the successor's position.
    pub detours: HashMap<(usize, usize), Label>,
    pub has_tags: bool,
}

/// What a terminator passes to each of its successors.
pub(super) fn for_each_edge<'a>(op: Op<'a>, kind: Kind, mut visit: impl FnMut(usize, Values<'a>)) {
    match kind {
        Kind::Branch => visit(0, op.operands()),
        Kind::ConditionalBranch | Kind::Invoke => (0..2).for_each(|index| visit(index, op.operand_group(index + 1))),
        Kind::Switch => {
            visit(0, op.operand_group(1));
            op.operand_lists(2).into_iter().zip(1..).for_each(|(values, index)| visit(index, values));
        }
        Kind::IndirectBranch => {
            op.operand_lists(1).into_iter().zip(0..).for_each(|(values, index)| visit(index, values))
        }
        _ => {}
    }
}

fn tags_of(block: Block<'_>) -> impl Iterator<Item = Attribute> {
    block.ops().filter(|op| op.name().as_str() == "llvm.blocktag").filter_map(|op| op.attribute("tag"))
}

impl<'a> Layout<'a> {
    pub fn compute(&mut self, body: Region<'a>, names_tagged_blocks: bool) {
        self.values.clear();
        self.ops.clear();
        self.order.clear();
        self.blocks.clear();
        self.edges.clear();
        self.detours.clear();
        self.has_tags = false;
        let Some(entry) = body.entry_block() else { return };
        let blank = BlockFacts { label: Label::Number(0), first_edge: None, last_edge: 0, last_source: usize::MAX };
        self.blocks.resize(entry.arena().block_slots(), blank);
        let void: Type = VoidType::get().into();
        let mut count = 0;
        let mut next = || {
            count += 1;
            count - 1
        };
        self.values.extend(entry.arguments().map(|argument| (argument, Some(next()))));
        for block in body.blocks() {
            let tag = names_tagged_blocks.then(|| tags_of(block).next()).flatten();
            self.blocks[block.slot()].label =
                tag.map_or_else(|| Label::Number(next()), |tag| Label::Tag(number(tag) as u32));
            if !self.order.is_empty() {
                self.values.extend(block.arguments().map(|argument| (argument, Some(next()))));
            }
            for op in block.ops() {
                let plan = Plan::of(op);
                if let Some(result) = op.results().first() {
                    let is_void = result.ty() == void || plan.intrinsic.as_ref().is_some_and(|own| own.is_void);
                    self.values.push((result, (plan.kind != Kind::Constant && !is_void).then(&mut next)));
                }
                match plan.kind {
                    Kind::Constant => {}
                    Kind::BlockTag => self.has_tags = true,
                    _ => self.ops.push((op, plan)),
                }
            }
            self.order.push((block, self.ops.len()));
            if let Some(last) = block.last_op().filter(|op| op.successors().any(|to| !to.arguments().is_empty())) {
                let kind = Plan::of(last).kind;
                for_each_edge(last, kind, |index, values| {
                    let to = last.successor(index).slot();
                    let mut from = self.blocks[block.slot()].label;
                    if values.is_empty() {
                        return;
                    }
                    // An indirect branch goes straight to the address, whatever its list says.
                    if self.blocks[to].last_source == block.slot() && kind != Kind::IndirectBranch {
                        from = Label::Number(next());
                        self.detours.insert((block.slot(), index), from);
                    }
                    self.add_edge(block.slot(), to, Edge { from, values, next: None });
                });
            }
        }
    }

    fn add_edge(&mut self, source: usize, target: usize, edge: Edge<'a>) {
        let (facts, index) = (&mut self.blocks[target], self.edges.len());
        match facts.first_edge {
            Some(_) => self.edges[facts.last_edge].next = Some(index),
            None => facts.first_edge = Some(index),
        }
        (facts.last_edge, facts.last_source) = (index, source);
        self.edges.push(edge);
    }

    /// The label that the terminator `op` names for its successor at `index`.
    pub fn target(&self, op: Op<'_>, index: usize) -> Label {
        let detour =
            op.block().filter(|_| !self.detours.is_empty()).and_then(|from| self.detours.get(&(from.slot(), index)));
        detour.copied().unwrap_or_else(|| self.blocks[op.successor(index).slot()].label)
    }
}

/// The labels of a module's tagged blocks. Few modules have any, so they are found on first use.
pub(crate) struct BlockTags<'a> {
    root: Op<'a>,
    found: OnceLock<Found>,
}

#[derive(Default)]
struct Found {
    labels: HashMap<(Name, Attribute), Label>,
    /// The functions that have a block whose address a later function takes.
    named: HashSet<Name>,
}

impl<'a> BlockTags<'a> {
    pub fn new(root: Op<'a>) -> Self {
        Self { root, found: OnceLock::new() }
    }

    pub fn label(&self, function: Name, tag: Attribute) -> Option<Label> {
        self.found().labels.get(&(function, tag)).copied()
    }

    pub(super) fn are_named(&self, function: Name) -> bool {
        self.found().named.contains(&function)
    }

    fn found(&self) -> &Found {
        self.found.get_or_init(|| {
            let (mut found, mut ended, mut layout) = (Found::default(), HashSet::new(), Layout::default());
            let functions = self.root.region(0).ops().filter(|op| op.name().as_str() == "llvm.func");
            let functions = functions.filter_map(|op| Some((op.symbol_name()?, op.region(0))));
            for (name, body) in functions.clone() {
                let addresses = body.ops().filter(|op| op.name().as_str() == "llvm.blockaddress");
                let targets = addresses.filter_map(|op| Record(op.attribute("block_addr")?).symbol("function"));
                found.named.extend(targets.filter(|target| ended.contains(target)));
                ended.insert(name);
            }
            for (name, body) in functions {
                layout.compute(body, found.named.contains(&name));
                for block in body.blocks().filter(|_| layout.has_tags) {
                    found.labels.extend(tags_of(block).map(|tag| ((name, tag), layout.blocks[block.slot()].label)));
                }
            }
            found
        })
    }
}
