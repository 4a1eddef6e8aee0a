//! Finding the control flow that can happen. Each edge that comes alive connects the values that it passes.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};
use mlirs_ir::{
    Attribute, Block, BranchOpInterface, CallOpInterface, CallableOpInterface, Callee, Op, Region,
    RegionBranchOpInterface, RegionBranchTerminatorOpInterface, RegionSuccessor, SymbolTableCollection, Value, Values,
};
use smallvec::SmallVec;

use super::lattice::{Lattice, Node, Numbering};
use super::{SparseAnalysis, Transfer};
use crate::inline::{inliner_of, is_definitive};
use crate::slots::SlotSet;
use crate::symbols::{for_each_reference, has_only_visible_uses, is_symbol};

/// The ops to visit, in order.
#[derive(Default)]
struct Queue<'a> {
    numbers: Numbering,
    pending: VecDeque<Op<'a>>,
    /// The ops of reachable blocks that are not queued, and on which a new fact may have an effect.
    waiting: SlotSet,
}

impl<'a> Queue<'a> {
    fn number(&mut self, op: Op<'a>) -> usize {
        self.numbers.number(op.arena(), op.arena().op_slots(), op.slot())
    }

    fn wake(&mut self, op: Op<'a>) {
        let number = self.number(op);
        if self.waiting.contains(number) {
            self.waiting.remove(number);
            self.pending.push_back(op);
        }
    }
}

/// Whether an op must be visited again when the facts of its operands change.
#[derive(PartialEq)]
enum Progress {
    Waiting,
    Settled,
}

pub(super) struct Solver<'a, A: SparseAnalysis> {
    analysis: &'a A,
    root: Op<'a>,
    pub lattice: Lattice<'a, A>,
    pub blocks: Numbering,
    pub reachable: SlotSet,
    queue: Queue<'a>,
    symbols: SymbolTableCollection,
    /// The symbols that are referred to by something other than a call of them.
    escaped: HashSet<Op<'a>>,
    /// What each callable returns.
    results: HashMap<Op<'a>, Vec<Node<'a>>>,
}

impl<'a, A: SparseAnalysis> Solver<'a, A> {
    pub fn solve(analysis: &'a A, root: Op<'a>) -> Self {
        let mut escaped = HashSet::new();
        if root.has_regions() && root.regions().flat_map(Region::ops).any(|op| is_symbol(op) || op.is_symbol_table()) {
            for_each_reference(root, |user, reference, symbol| {
                let callee = user.interface::<dyn CallOpInterface>().map(|call| call.callable_for_callee());
                let is_plain_call = callee == Some(Callee::Symbol(reference)) && user.nearest_symbol_table().is_some();
                escaped.extend((!is_plain_call).then_some(symbol));
            });
        }
        let (blocks, reachable, queue, symbols, results) = Default::default();
        let lattice = Lattice::new(analysis);
        let mut solver = Self { analysis, root, lattice, blocks, reachable, queue, symbols, escaped, results };
        root.regions().for_each(|region| solver.enter_blindly(region));
        loop {
            solver.lattice.propagate(|value| value.users().for_each(|user| solver.queue.wake(user)));
            // A whole round runs before its changes spread, so a wide op is visited once for all of them.
            let round = std::mem::take(&mut solver.queue.pending);
            if round.is_empty() {
                return solver;
            }
            for op in round {
                if solver.visit(op) == Progress::Waiting {
                    let number = solver.queue.number(op);
                    solver.queue.waiting.insert(number);
                }
            }
        }
    }

    fn reach(&mut self, block: Block<'a>) {
        if self.reachable.insert(self.blocks.number(block.arena(), block.arena().block_slots(), block.slot())) {
            self.queue.pending.extend(block.ops());
        }
    }

    /// Control comes into `region` with arguments of which nothing is known.
    fn enter_blindly(&mut self, region: Region<'a>) {
        self.lattice.set_unknown(region.arguments());
        region.entry_block().into_iter().for_each(|entry| self.reach(entry));
    }

    fn operand_facts(&mut self, op: Op<'a>) -> Option<SmallVec<[A::Fact; 4]>> {
        op.operands().map(|operand| self.lattice.fact(operand)).collect()
    }

    fn constants(&mut self, op: Op<'a>) -> Option<Vec<Option<Attribute>>> {
        Some(self.operand_facts(op)?.iter().map(|fact| self.analysis.constant(fact)).collect())
    }

    fn visit(&mut self, op: Op<'a>) -> Progress {
        if op.has_successors() {
            self.lattice.set_unknown(op.results());
            op.regions().for_each(|region| self.enter_blindly(region));
            return self.visit_branch(op).unwrap_or(Progress::Waiting);
        }
        let returns = op.next().is_none() && (op.is_terminator() || !op.name().is_registered());
        let exit = if returns { self.visit_exit(op) } else { Some(Progress::Settled) };
        let own = if let Some(call) = op.interface::<dyn CallOpInterface>() {
            self.visit_call(op, &*call);
            Some(Progress::Settled)
        } else if op.has_regions() {
            self.visit_holder(op)
        } else {
            self.visit_plain(op)
        };
        if exit == Some(Progress::Settled) { own.unwrap_or(Progress::Waiting) } else { Progress::Waiting }
    }

    fn visit_plain(&mut self, op: Op<'a>) -> Option<Progress> {
        if op.results().is_empty() {
            return Some(Progress::Settled);
        }
        let operands = self.operand_facts(op)?;
        let transfers = self.analysis.transfer(op, &operands).filter(|transfers| transfers.len() == op.results().len());
        let Some(transfers) = transfers else {
            self.lattice.set_unknown(op.results());
            return Some(Progress::Settled);
        };
        for (transfer, result) in transfers.into_iter().zip(op.results()) {
            match transfer {
                Transfer::SameAs(other) => self.lattice.connect_values(op.module().value(other), result),
                Transfer::Fact(fact) => {
                    let node = self.lattice.node(result);
                    self.lattice.join(node, fact);
                }
            }
        }
        Some(Progress::Waiting)
    }

    fn visit_branch(&mut self, op: Op<'a>) -> Option<Progress> {
        let Some(branch) = op.interface::<dyn BranchOpInterface>() else {
            for successor in op.successors() {
                self.lattice.set_unknown(successor.arguments());
                self.reach(successor);
            }
            return Some(Progress::Settled);
        };
        let taken = branch.successor_for_operands(&self.constants(op)?);
        for (index, successor) in op.successors().enumerate().filter(|&(index, _)| taken.is_none_or(|it| it == index)) {
            let arguments = successor.arguments();
            if !arguments.is_empty() {
                let passed = branch.successor_operands(index);
                self.lattice.set_unknown(arguments.take(passed.produced));
                self.pass(Some(passed.forwarded), arguments.after(passed.produced));
            }
            self.reach(successor);
        }
        Some(if taken.is_none() || op.successors().len() == 1 { Progress::Settled } else { Progress::Waiting })
    }

    fn pass(&mut self, values: Option<Values<'a>>, inputs: Values<'a>) {
        match values.filter(|values| values.len() == inputs.len()) {
            Some(values) => values.zip(inputs).for_each(|(value, input)| self.lattice.connect_values(value, input)),
            None => self.lattice.set_unknown(inputs),
        }
    }

    /// Control goes to a region of `holder`, or out of it.
    fn take_edge(&mut self, holder: Op<'a>, to: RegionSuccessor<'a>, values: Option<Values<'a>>) {
        let receivers = to.region.map_or(holder.results(), Region::arguments);
        self.lattice.set_unknown(receivers.filter(|value| !to.inputs.range().contains(&value.index())));
        self.pass(values, to.inputs);
        to.region.and_then(Region::entry_block).into_iter().for_each(|entry| self.reach(entry));
    }

    fn visit_holder(&mut self, op: Op<'a>) -> Option<Progress> {
        if let Some(branch) = op.interface::<dyn RegionBranchOpInterface>() {
            let taken = branch.entry_successor_regions(&self.constants(op)?);
            let has_taken_all = taken.len() == branch.successor_regions(None).len();
            for to in taken {
                self.take_edge(op, to, Some(branch.entry_successor_operands(to.region)));
            }
            return Some(if has_taken_all { Progress::Settled } else { Progress::Waiting });
        }
        self.lattice.set_unknown(op.results());
        let has_known_callers = has_only_visible_uses(op, self.root) && !self.escaped.contains(&op);
        let body = op.interface::<dyn CallableOpInterface>().and_then(|callable| callable.callable_region());
        op.regions()
            .filter(|&region| !has_known_callers || Some(region) != body)
            .for_each(|region| self.enter_blindly(region));
        Some(Progress::Settled)
    }

    fn result_nodes(&mut self, callable: Op<'a>, count: usize) -> Vec<Node<'a>> {
        self.results.entry(callable).or_insert_with(|| (0..count).map(|_| self.lattice.new_node()).collect()).clone()
    }

    fn visit_call(&mut self, op: Op<'a>, call: &dyn CallOpInterface<'a>) {
        op.regions().for_each(|region| self.enter_blindly(region));
        let callee = call
            .resolve_callable_in(&mut self.symbols)
            .filter(|&callee| callee != self.root && self.root.contains(callee));
        let callable = callee.and_then(Op::interface::<dyn CallableOpInterface>);
        let Some((callable, body)) =
            callable.and_then(|callable| callable.callable_region().map(|body| (callable, body)))
        else {
            return self.lattice.set_unknown(op.results());
        };
        self.pass(Some(call.arg_operands()), body.arguments());
        if let Some(inliner) = inliner_of(callable.as_op()) {
            let is_copy = |argument: &Value<'a>| inliner.copies_argument(callable.as_op(), argument.index());
            self.lattice.set_unknown(body.arguments().filter(is_copy));
        }
        body.entry_block().into_iter().for_each(|entry| self.reach(entry));
        // A call that is tied to its function, as a `musttail` one is, must keep the uses of its results.
        let is_tied = inliner_of(op).is_some_and(|inliner| !inliner.can_inline_op(op));
        if is_tied
            || !is_definitive(callable.as_op())
            || !op.results().types().eq(callable.result_types().iter().copied())
        {
            return self.lattice.set_unknown(op.results());
        }
        for (returned, result) in self.result_nodes(callable.as_op(), op.results().len()).into_iter().zip(op.results())
        {
            let result = self.lattice.node(result);
            self.lattice.connect(returned, result);
        }
    }

    /// `op` ends its region.
    fn visit_exit(&mut self, op: Op<'a>) -> Option<Progress> {
        let Some(holder) = op.parent().filter(|&holder| holder != self.root) else { return Some(Progress::Settled) };
        if let Some(branch) = holder.interface::<dyn RegionBranchOpInterface>() {
            let terminator = op.interface::<dyn RegionBranchTerminatorOpInterface>();
            let constants = self.constants(op)?;
            let chosen = terminator.as_ref().and_then(|terminator| terminator.successor_regions(&constants));
            let progress = if chosen.is_some() { Progress::Waiting } else { Progress::Settled };
            for to in chosen.unwrap_or_else(|| branch.successor_regions(op.parent_region())) {
                self.take_edge(
                    holder,
                    to,
                    terminator.as_ref().map(|terminator| terminator.successor_operands(to.region)),
                );
            }
            return Some(progress);
        }
        if let Some(types) = holder.interface::<dyn CallableOpInterface>().map(|callable| callable.result_types()) {
            let is_plain = op.name().implements("ReturnLike") && op.operands().types().eq(types.iter().copied());
            for (index, returned) in self.result_nodes(holder, types.len()).into_iter().enumerate() {
                match op.operands().get(index).filter(|_| is_plain).map(|value| self.lattice.node(value)) {
                    Some(value) => self.lattice.connect(value, returned),
                    None => self.lattice.join(returned, self.analysis.unknown()),
                }
            }
        }
        Some(Progress::Settled)
    }
}
