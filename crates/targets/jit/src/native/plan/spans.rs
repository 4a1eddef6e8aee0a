//! The graph of the spans that can run in a role, in the order in which they are translated.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::{HashMap, HashSet};
use mlirs_dialects_llvm::llvm::{self, CondBrOp, CoroEndOp, CoroSaveOp, CoroSuspendOp, ICmpPredicate, SwitchOp};
use mlirs_ir::{Attribute, Block, Op, Value, Values, WideInt};
use smallvec::SmallVec;

use super::pieces::PIECE_WEIGHT;
use super::{Outline, Role, is_constant, returns_twice, weight};
use crate::native::constants;
use crate::native::layout::Layouts;
use crate::native::symbols::Symbols;

/// What `coro.suspend` gives on the way out, and on the way back in.
pub(in crate::native) const SUSPENDED: i64 = -1;
pub(in crate::native) const RESUMED: i64 = 0;
/// A block is cut where it gets heavier than this.
const SPAN_WEIGHT: usize = PIECE_WEIGHT / 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::native) enum Start<'a> {
    /// It takes the function's arguments.
    Arguments,
    /// It finds where the coroutine was suspended.
    Dispatch,
    Block,
    /// It goes on where the last span of its block stopped.
    Continuation,
    /// It goes on after this suspension. The span that suspends runs the same ops, on its way out.
    Resumption(Op<'a>),
}

pub(in crate::native) struct Span<'a> {
    pub(in crate::native) block: Block<'a>,
    pub(in crate::native) start: Start<'a>,
    /// Without the constants.
    pub(in crate::native) ops: Vec<Op<'a>>,
    /// Which edge its terminator takes, if a suspension decides that.
    pub(in crate::native) known_edge: Option<usize>,
    pub(in crate::native) successors: SmallVec<[usize; 2]>,
    pub(in crate::native) piece: usize,
    /// The head of its region.
    pub(in crate::native) head: usize,
    /// Its number among the spans of its piece that other pieces lead to.
    pub(in crate::native) entry: Option<u32>,
    /// What a head reads from the homes for its whole region.
    pub(in crate::native) reloads: Vec<Value<'a>>,
    /// Whether it starts a region whatever leads to it.
    pub(super) must_be_head: bool,
    pub(super) weight: usize,
    /// The suspension whose result it sees.
    suspension: Option<Op<'a>>,
}

impl<'a> Span<'a> {
    fn new(block: Block<'a>, start: Start<'a>) -> Self {
        Self {
            block,
            start,
            ops: Vec::new(),
            known_edge: None,
            successors: SmallVec::new(),
            piece: 0,
            head: 0,
            entry: None,
            reloads: Vec::new(),
            must_be_head: false,
            weight: 0,
            suspension: None,
        }
    }

    /// Whether it is too much for one piece, and cannot be cut.
    pub(in crate::native) fn is_heavy(&self) -> bool {
        self.weight > PIECE_WEIGHT
    }

    /// The values that it defines before its first op.
    pub(super) fn parameters(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        match self.start {
            Start::Arguments | Start::Block => Some(self.block.arguments()),
            Start::Resumption(suspension) => Some(suspension.results()),
            Start::Dispatch | Start::Continuation => None,
        }
        .into_iter()
        .flatten()
    }

    /// The values that a resumption defines for other blocks. They have a second definition on the way out.
    pub(in crate::native) fn outliving_values(&self) -> Vec<Value<'a>> {
        match self.start {
            Start::Resumption(suspension) => outliving_values(suspension),
            _ => Vec::new(),
        }
    }
}

fn outliving_values(suspension: Op<'_>) -> Vec<Value<'_>> {
    let ops = std::iter::successors(Some(suspension), |op| op.next()).filter(|&op| !is_constant(op));
    ops.flat_map(Op::results).filter(|value| value.users().any(|user| user.block() != suspension.block())).collect()
}

pub(super) fn of_entry<'a>(outline: &Outline<'a>, symbols: &Symbols<'a>, layouts: &mut Layouts) -> Vec<Span<'a>> {
    let mut graph = Graph::new(outline, Role::Entry, symbols, layouts);
    graph.add_spans(outline.entry, Start::Arguments, outline.entry.first_op());
    graph.link(0);
    sorted(graph.spans, outline)
}

pub(super) fn of_resume<'a>(
    outline: &Outline<'a>,
    entry: &[Span<'a>],
    symbols: &Symbols<'a>,
    layouts: &mut Layouts,
) -> Vec<Span<'a>> {
    let mut graph = Graph::new(outline, Role::Resume, symbols, layouts);
    graph.spans.push(Span::new(outline.entry, Start::Dispatch));
    entry.iter().filter_map(|span| span.suspension).for_each(|suspension| graph.add_resumption(suspension));
    graph.link(1);
    let mut spans = graph.spans;
    spans[0].weight = 2 * spans[0].successors.len();

    // What reaches a block by an edge that only the entry takes was defined in an earlier call, so it is in the frame.
    let shared: HashSet<_> = block_edges(&spans).collect();
    for (_, target) in block_edges(entry).filter(|edge| !shared.contains(edge)) {
        if let Some(&first) = graph.first_spans.get(&target) {
            spans[first].must_be_head = true;
        }
    }
    for index in 0..spans.len() {
        if spans[index].suspension.is_some_and(|suspension| !outliving_values(suspension).is_empty()) {
            spans[index].successors.clone().into_iter().for_each(|next| spans[next].must_be_head = true);
        }
    }
    sorted(spans, outline)
}

/// The branches, but for those that follow a resumption.
fn block_edges<'a>(spans: &[Span<'a>]) -> impl Iterator<Item = (Block<'a>, Block<'a>)> {
    let sources = spans.iter().filter(|span| !matches!(span.start, Start::Resumption(_)));
    sources.flat_map(|span| {
        let targets = span.successors.iter().map(|&next| &spans[next]).filter(|next| next.start == Start::Block);
        targets.map(|target| (span.block, target.block))
    })
}

struct Graph<'a, 'b> {
    outline: &'b Outline<'a>,
    role: Role,
    symbols: &'b Symbols<'a>,
    layouts: &'b mut Layouts,
    spans: Vec<Span<'a>>,
    first_spans: HashMap<Block<'a>, usize>,
    resumed: HashSet<Op<'a>>,
}

impl<'a, 'b> Graph<'a, 'b> {
    fn new(outline: &'b Outline<'a>, role: Role, symbols: &'b Symbols<'a>, layouts: &'b mut Layouts) -> Self {
        let (spans, first_spans, resumed) = Default::default();
        Self { outline, role, symbols, layouts, spans, first_spans, resumed }
    }

    /// Adds the spans from an op to the end of its block.
    fn add_spans(&mut self, block: Block<'a>, start: Start<'a>, first: Option<Op<'a>>) {
        let mut span = Span::new(block, start);
        // Even a large argument of the function arrives scalar by scalar.
        let weigh = if start == Start::Arguments { weight::of_scalars } else { weight::of_value };
        span.weight = span.parameters().map(|value| weigh(value, self.layouts)).sum();
        if let Start::Resumption(suspension) = start {
            span.suspension = Some(suspension);
            span.must_be_head = true;
        }
        // The first span is a piece of its own in a divided function. It holds the arguments and makes the frame.
        let mut must_cut = start == Start::Arguments && self.outline.begin.is_none();
        let mut may_cut = span.suspension.is_none() && start != Start::Arguments;
        let mut is_reentered = false;
        for op in std::iter::successors(first, |op| op.next()).filter(|&op| !is_constant(op)) {
            let weight = weight::of_op(op, self.layouts);
            // A return stays with what may be a tail call.
            let is_full = span.weight > 0 && span.weight + weight > SPAN_WEIGHT && !op.is::<llvm::ReturnOp>();
            if must_cut || is_reentered || (may_cut && is_full) {
                span.successors.push(self.spans.len() + 1);
                self.spans.push(std::mem::replace(&mut span, Span::new(block, Start::Continuation)));
                span.must_be_head = is_reentered;
                may_cut = true;
            }
            span.ops.push(op);
            span.weight += weight;
            is_reentered = self.outline.is_reentered && returns_twice(op, self.symbols);
            must_cut = false;
            if self.outline.begin.is_none() {
                continue;
            }
            must_cut = self.outline.begin == Some(op) && span.suspension.is_none();
            // Once the handle may have been given away, the frame is no place to pass values through.
            may_cut &= !op.is::<CoroSaveOp>() && !op.is::<CoroSuspendOp>();
            if op.is::<CoroSuspendOp>() {
                span.suspension = Some(op);
            } else if self.role == Role::Resume && op.is::<CoroEndOp>() {
                break;
            }
        }
        self.spans.push(span);
    }

    fn add_resumption(&mut self, suspension: Op<'a>) {
        if let Some(block) = suspension.block()
            && self.resumed.insert(suspension)
        {
            let index = self.spans.len();
            self.spans[0].successors.push(index);
            self.add_spans(block, Start::Resumption(suspension), suspension.next());
        }
    }

    /// Follows the terminators of the spans from `index` on, and adds the blocks that they reach.
    fn link(&mut self, mut index: usize) {
        while let Some(span) = self.spans.get_mut(index) {
            let last = span.ops.last().copied();
            let outcome = if matches!(span.start, Start::Resumption(_)) { RESUMED } else { SUSPENDED };
            span.known_edge = span.suspension.zip(last).and_then(|(op, last)| known_edge(last, op.result(0), outcome));
            let known = span.known_edge;
            if let (Role::Resume, Some(suspension)) = (self.role, span.suspension) {
                self.add_resumption(suspension);
            }
            for (edge, target) in last.into_iter().flat_map(Op::successors).enumerate() {
                if known.is_some_and(|known| known != edge) {
                    continue;
                }
                let next = self.spans.len();
                let first = *self.first_spans.entry(target).or_insert(next);
                if first == next {
                    self.add_spans(target, Start::Block, target.first_op());
                }
                self.spans[index].successors.push(first);
            }
            index += 1;
        }
    }
}

/// Where a branch goes, and what it passes.
pub(in crate::native) type Edge<'a> = (Block<'a>, Values<'a>);

/// One for each successor.
pub(in crate::native) fn edges(op: Op<'_>) -> Vec<Edge<'_>> {
    let operands = if let Some(branch) = op.downcast::<CondBrOp>() {
        vec![branch.true_dest_operands(), branch.false_dest_operands()]
    } else if let Some(switch) = op.downcast::<SwitchOp>() {
        let cases = switch.case_operands().into_iter().chain(std::iter::repeat(op.operands().slice(0..0)));
        std::iter::once(switch.default_operands()).chain(cases).take(op.successors().len()).collect()
    } else if let Some(branch) = op.downcast::<llvm::IndirectBrOp>() {
        branch.succ_operands()
    } else {
        vec![op.operands()]
    };
    op.successors().zip(operands).collect()
}

/// The edge that a terminator takes when a suspension's `result` is `outcome`.
fn known_edge<'a>(terminator: Op<'a>, result: Value<'a>, outcome: i64) -> Option<usize> {
    const MAX_STEPS: u32 = 4;
    if let Some(branch) = terminator.downcast::<CondBrOp>() {
        return Some(usize::from(evaluate(branch.condition(), result, outcome, MAX_STEPS)?.is_zero()));
    }
    let switch = terminator.downcast::<SwitchOp>()?;
    let value = evaluate(switch.value(), result, outcome, MAX_STEPS)?;
    let mut cases = switch.case_values().and_then(Attribute::as_dense).into_iter().flat_map(|all| all.values());
    let found = cases.position(|case| constants::integer(case, value.width()).as_ref() == Some(&value));
    Some(found.map_or(0, |case| case + 1))
}

fn evaluate<'a>(value: Value<'a>, result: Value<'a>, outcome: i64, steps: u32) -> Option<WideInt> {
    let width = value.ty().integer_width().filter(|width| (1..=128).contains(width))?;
    if value == result {
        return Some(WideInt::from_i64(width, outcome));
    }
    let op = value.defining_op()?;
    let operand = |index| evaluate(op.operand(index), result, outcome, steps.checked_sub(1)?);
    if let Some(constant) = op.downcast::<llvm::ConstantOp>() {
        constants::integer(constant.value(), width)
    } else if op.is::<llvm::SExtOp>() {
        Some(operand(0)?.sign_extend(width))
    } else if op.is::<llvm::ZExtOp>() {
        Some(operand(0)?.zero_extend(width))
    } else {
        let predicate = op.downcast::<llvm::ICmpOp>()?.predicate();
        let order = operand(0)?.signed_cmp(&operand(1)?);
        let holds = match predicate {
            ICmpPredicate::Eq => order.is_eq(),
            ICmpPredicate::Ne => order.is_ne(),
            ICmpPredicate::Slt => order.is_lt(),
            ICmpPredicate::Sgt => order.is_gt(),
            _ => return None,
        };
        Some(WideInt::from_u64(width, holds.into()))
    }
}

/// Orders the spans so that only an edge that closes a loop leads backwards, and otherwise as they were written.
fn sorted<'a>(spans: Vec<Span<'a>>, outline: &Outline<'a>) -> Vec<Span<'a>> {
    // In reverse postorder, the edges that lead backwards are those that close loops.
    let mut finished = vec![0; spans.len()];
    let mut is_seen = vec![false; spans.len()];
    let mut stack = vec![(0, spans[0].successors.iter())];
    let mut clock = 0;
    is_seen[0] = true;
    while let Some((index, successors)) = stack.last_mut() {
        if let Some(&next) = successors.find(|&&next| !is_seen[next]) {
            is_seen[next] = true;
            stack.push((next, spans[next].successors.iter()));
        } else {
            finished[*index] = clock;
            clock += 1;
            stack.pop();
        }
    }
    let finished = &finished;
    let forward = |index: usize| spans[index].successors.iter().filter(move |&&next| finished[next] < finished[index]);
    let mut waiting = vec![0usize; spans.len()];
    (0..spans.len()).flat_map(forward).for_each(|&next| waiting[next] += 1);
    let mut ranks = vec![0; spans.len()];
    let mut ready = BinaryHeap::from([Reverse((0, 0))]);
    let mut rank = 0;
    while let Some(Reverse((_, index))) = ready.pop() {
        ranks[index] = rank;
        rank += 1;
        for &next in forward(index) {
            waiting[next] -= 1;
            if waiting[next] == 0 {
                ready.push(Reverse((outline.positions[&spans[next].block], next)));
            }
        }
    }
    debug_assert_eq!(rank, spans.len());
    let mut ranked: Vec<_> = ranks.iter().zip(spans).collect();
    ranked.sort_by_key(|(rank, _)| **rank);
    let renumber = |(_, mut span): (_, Span<'a>)| {
        span.successors.iter_mut().for_each(|next| *next = ranks[*next]);
        span
    };
    ranked.into_iter().map(renumber).collect()
}
