//! Who calls whom, for any dialect that has the call interfaces.

use hashbrown::HashMap;
use mlirs_ir::{CallOpInterface, CallableOpInterface, Callee, Op, OpId, RegionId, SymbolTableCollection};

use crate::Analysis;

/// Where a call goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CallTarget {
    /// To the node at this position in the graph.
    Node(usize),
    /// To a symbol that has no body in the graph.
    External,
    /// Through a value that could be any function.
    Indirect,
}

/// One call.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CallEdge {
    /// The op that calls.
    pub call: OpId,
    /// What it calls.
    pub target: CallTarget,
}

/// A callable op that has a body.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CallNode {
    /// The op.
    pub op: OpId,
    /// Its body.
    pub region: RegionId,
    /// The node whose body it is in.
    pub parent: Option<usize>,
    /// The calls in its body, in the order of the text, but not those in other callables.
    pub calls: Vec<CallEdge>,
}

/// The callables inside an op, and the calls between them. It is a snapshot.
#[derive(Clone, Debug, Default)]
pub struct CallGraph {
    nodes: Vec<CallNode>,
    positions: HashMap<OpId, usize>,
}

impl CallGraph {
    /// Reads the graph of everything inside `root`.
    pub fn new(root: Op<'_>) -> Self {
        let (mut graph, mut calls) = (Self::default(), Vec::new());
        // Each op with regions that the walk is inside, with the node that holds its content.
        let mut open: Vec<(Op<'_>, Option<usize>)> = Vec::new();
        for op in root.walk() {
            let is_call = op.has_interface::<dyn CallOpInterface>();
            if !is_call && !op.has_regions() {
                continue;
            }
            while open.pop_if(|&mut (holder, _)| Some(holder) != op.parent()).is_some() {}
            let parent = open.last().and_then(|&(_, node)| node);
            calls.extend(parent.filter(|_| is_call).map(|caller| (caller, op)));
            if op.has_regions() {
                let body = op.interface::<dyn CallableOpInterface>().and_then(|callable| callable.callable_region());
                let node = body.map(|body| {
                    graph.positions.insert(op.id(), graph.nodes.len());
                    graph.nodes.push(CallNode { op: op.id(), region: body.id(), parent, calls: Vec::new() });
                    graph.nodes.len() - 1
                });
                open.push((op, node.or(parent)));
            }
        }
        let mut symbols = SymbolTableCollection::new();
        for (caller, call) in calls {
            let target = graph.target_of(call, &mut symbols);
            graph.nodes[caller].calls.extend(target.map(|target| CallEdge { call: call.id(), target }));
        }
        graph
    }

    /// Where an op goes, if it is a call; it may be newer than the graph.
    pub fn target_of(&self, call: Op<'_>, symbols: &mut SymbolTableCollection) -> Option<CallTarget> {
        let call = call.interface::<dyn CallOpInterface>()?;
        Some(match call.resolve_callable_in(symbols).and_then(|callable| self.position(callable.id())) {
            Some(node) => CallTarget::Node(node),
            None if matches!(call.callable_for_callee(), Callee::Symbol(_)) => CallTarget::External,
            None => CallTarget::Indirect,
        })
    }

    /// The nodes, in the order of the text.
    pub fn nodes(&self) -> &[CallNode] {
        &self.nodes
    }

    /// The position of the node of a callable op.
    pub fn position(&self, callable: OpId) -> Option<usize> {
        self.positions.get(&callable).copied()
    }

    /// The node that each call in a node goes to, where it goes to one.
    pub fn callees(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        self.nodes[node].calls.iter().filter_map(|edge| match edge.target {
            CallTarget::Node(callee) => Some(callee),
            _ => None,
        })
    }

    /// The strongly connected components: the sets of nodes that call each other. Each comes after those that it calls.
    pub fn components(&self) -> Vec<Vec<usize>> {
        const UNSEEN: usize = usize::MAX;
        const DONE: usize = usize::MAX - 1;
        // Tarjan's algorithm; a node's number is its position on `stack`.
        let (mut least, mut stack, mut components) = (vec![UNSEEN; self.nodes.len()], Vec::new(), Vec::new());
        let mut path = Vec::new();
        for start in 0..self.nodes.len() {
            let mut entering = (least[start] == UNSEEN).then_some(start);
            loop {
                if let Some(node) = entering.take() {
                    least[node] = stack.len();
                    path.push((node, stack.len(), self.callees(node)));
                    stack.push(node);
                }
                let Some(&mut (node, number, ref mut callees)) = path.last_mut() else { break };
                match callees.next() {
                    Some(callee) if least[callee] == UNSEEN => entering = Some(callee),
                    Some(callee) => least[node] = least[node].min(least[callee]),
                    None => {
                        path.pop();
                        if least[node] == number {
                            let component: Vec<usize> = stack.drain(number..).rev().collect();
                            component.iter().for_each(|&member| least[member] = DONE);
                            components.push(component);
                        } else if let Some(&(caller, ..)) = path.last() {
                            least[caller] = least[caller].min(least[node]);
                        }
                    }
                }
            }
        }
        components
    }
}

impl Analysis for CallGraph {
    fn compute(op: Op<'_>) -> Self {
        Self::new(op)
    }
}
