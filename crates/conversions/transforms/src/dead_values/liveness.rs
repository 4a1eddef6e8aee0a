//! Which values and ops can bear on what a program does.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::func::{CallOp, FuncOp, ReturnOp};
use mlirs::pass::{Rewriter, is_removable};
use mlirs::{
    Block, BranchOpInterface, Name, Op, OpId, Region, RegionBranchOpInterface, RegionBranchTerminatorOpInterface,
    SymbolTableCollection, Value, ValueId, Visibility,
};

use crate::ranges::Solution;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Value(ValueId),
    /// An op, which then needs the operands that it does not just pass on.
    Op(OpId),
    /// A result of a function.
    Returned(OpId, usize),
}

#[derive(Default)]
pub(super) struct Liveness {
    live: HashSet<Node>,
    needs: HashMap<Node, Vec<Node>>,
    /// The private functions whose every use is a call that can be rewritten.
    closed: HashSet<OpId>,
    /// The calls of those functions.
    callees: HashMap<OpId, OpId>,
}

/// For each operand of an op or terminator that enters, joins or leaves regions, the values that it becomes.
pub(super) fn region_targets(op: Op<'_>) -> Vec<Vec<Value<'_>>> {
    let mut targets = vec![Vec::new(); op.operands().len()];
    let mut flows = Vec::new();
    if let Some(flow) = op.interface::<dyn RegionBranchOpInterface>() {
        flows.extend(
            flow.successor_regions(None).into_iter().map(|to| (flow.entry_successor_operands(to.region), to.inputs)),
        );
    } else if let Some(flow) =
        op.parent().filter(|_| op.is_terminator()).and_then(Op::interface::<dyn RegionBranchOpInterface>)
        && let Some(exit) = op.interface::<dyn RegionBranchTerminatorOpInterface>()
    {
        flows.extend(
            flow.successor_regions(op.parent_region())
                .into_iter()
                .map(|to| (exit.successor_operands(to.region), to.inputs)),
        );
    }
    // The results of a loop with shared outputs take their contents by another way.
    let has_hidden_flow = |op: Op<'_>| op.name().implements("DestinationStyleOpInterface");
    if !has_hidden_flow(op) && flows.iter().all(|(operands, inputs)| operands.len() == inputs.len()) {
        for (position, input) in flows.into_iter().flat_map(|(operands, inputs)| operands.range().zip(inputs)) {
            targets[position].push(input);
        }
    }
    targets
}

/// Whether arguments of `block` can be dropped, with what every branch passes for them.
pub(super) fn is_editable(block: Block<'_>) -> bool {
    !block.is_entry()
        && block.uses().all(|edge| {
            let branch = edge.user().interface::<dyn BranchOpInterface>();
            branch.is_some_and(|branch| branch.successor_operands(edge.index()).produced == 0)
                && Rewriter::can_edit_successor_operands(edge.user())
        })
}

impl Liveness {
    pub(super) fn of(root: Op<'_>) -> Self {
        let mut liveness = Self::default();
        liveness.find_closed_functions(root);
        let solution = Solution::of(root);
        let blocks = || root.walk().flat_map(Op::regions).flat_map(Region::blocks);
        let editable: HashSet<_> = blocks().filter(|&block| is_editable(block)).map(Block::id).collect();
        let mut pending = vec![Node::Op(root.id())];
        for block in blocks().filter(|&block| solution.is_reachable(block)) {
            for op in block.ops() {
                liveness.connect(op, |block| editable.contains(&block.id()));
                if !op.is_terminator() && !is_removable(op) {
                    pending.push(Node::Op(op.id()));
                }
            }
        }
        while let Some(node) = pending.pop() {
            if liveness.live.insert(node) {
                pending.extend(liveness.needs.remove(&node).unwrap_or_default());
            }
        }
        liveness
    }

    pub(super) fn has(&self, node: Node) -> bool {
        self.live.contains(&node)
    }

    pub(super) fn is_live(&self, value: Value<'_>) -> bool {
        self.has(Node::Value(value.id()))
    }

    pub(super) fn is_closed(&self, function: Op<'_>) -> bool {
        self.closed.contains(&function.id())
    }

    pub(super) fn closed_callee(&self, call: Op<'_>) -> Option<OpId> {
        self.callees.get(&call.id()).copied().filter(|callee| self.closed.contains(callee))
    }

    fn find_closed_functions(&mut self, root: Op<'_>) {
        let mut symbols = SymbolTableCollection::new();
        let mut mentioned: HashSet<Name> = HashSet::new();
        for op in root.walk() {
            let mut references = op.symbol_references();
            if let Some(callee) = op.downcast::<CallOp>().and_then(|call| call.attribute("callee")) {
                if op.discardable_attributes().entries().is_empty() {
                    references.clear();
                }
                self.callees.extend(symbols.lookup(op, callee).map(|function| (op.id(), function.id())));
            }
            for reference in references {
                mentioned.extend(reference.as_flat_symbol_ref());
                mentioned.extend(symbols.lookup(op, reference).and_then(Op::symbol_name));
            }
        }
        let is_closed = |function: &FuncOp<'_>| {
            function.visibility() == Visibility::Private
                && !function.region(0).is_empty()
                && !mentioned.contains(&function.sym_name())
        };
        // The callers of a function outside `root`'s own tables cannot be seen.
        let tables = root.walk().filter(|op| op.is_symbol_table());
        let functions = tables.flat_map(Op::regions).flat_map(Region::ops).filter_map(Op::downcast::<FuncOp>);
        self.closed = functions.filter(is_closed).map(|function| function.id()).collect();
    }

    fn need(&mut self, from: Node, to: Node) {
        self.needs.entry(from).or_default().push(to);
    }

    fn connect(&mut self, op: Op<'_>, is_editable: impl Fn(Block<'_>) -> bool) {
        let own = Node::Op(op.id());
        let value = |value: Value<'_>| Node::Value(value.id());
        op.results().for_each(|result| self.need(value(result), own));
        if let Some(parent) = op.parent() {
            self.need(own, Node::Op(parent.id()));
            if op.is_terminator() || parent.is_terminator() && op.results().is_empty() {
                self.need(Node::Op(parent.id()), own);
            }
        }

        let mut targets: Vec<Vec<Node>> =
            region_targets(op).into_iter().map(|values| values.into_iter().map(value).collect()).collect();
        if let Some(callee) = self.closed_callee(op) {
            for (targets, argument) in targets.iter_mut().zip(op.module().op(callee).region(0).arguments()) {
                targets.push(value(argument));
            }
            op.results().for_each(|result| self.need(value(result), Node::Returned(callee, result.index())));
        } else if let Some(function) = op.parent().filter(|&parent| op.is::<ReturnOp>() && self.is_closed(parent)) {
            for (position, targets) in targets.iter_mut().enumerate() {
                targets.push(Node::Returned(function.id(), position));
            }
        } else if let Some(branch) = op.interface::<dyn BranchOpInterface>() {
            for (index, block) in op.successors().enumerate().filter(|&(_, block)| is_editable(block)) {
                for (position, argument) in branch.successor_operands(index).forwarded.range().zip(block.arguments()) {
                    targets[position].push(value(argument));
                }
            }
        }
        for (operand, targets) in op.operands().zip(targets) {
            if targets.is_empty() {
                self.need(own, value(operand));
            }
            targets.into_iter().for_each(|target| self.need(target, value(operand)));
        }
    }
}
