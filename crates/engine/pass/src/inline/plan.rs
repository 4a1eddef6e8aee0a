//! What the call graph says of the order of inlining, and of how much there will be.

use hashbrown::HashMap;
use mlirs_ir::{Module, Op, OpId};

use crate::CallGraph;
use crate::symbols::{for_each_reference, has_only_visible_uses};

/// What is known of one node of the call graph.
#[derive(Clone, Default)]
pub(super) struct Plan {
    /// Whether it may be erased once nothing refers to it.
    pub is_discardable: bool,
    /// Whether one call is all that refers to it. It is then moved there, and its own calls are inlined after that.
    pub is_moved: bool,
    pub component: usize,
    pub is_in_cycle: bool,
    /// The callees that it copies have lower levels, so nodes of one level are independent.
    pub level: usize,
}

/// The references to each node, by the node that holds them.
pub(super) struct References {
    pub counts: Vec<usize>,
    held: HashMap<usize, Vec<usize>>,
}

impl References {
    pub fn new(root: Op<'_>, graph: &CallGraph) -> Self {
        let mut this = Self { counts: vec![0; graph.nodes().len()], held: HashMap::new() };
        // The node around each op that has been climbed through, so that a deep nest is climbed once.
        let mut holders: HashMap<OpId, usize> = HashMap::new();
        for_each_reference(root, |user, _, symbol| {
            let Some(node) = graph.position(symbol.id()) else { return };
            this.counts[node] += 1;
            let mut climbed = Vec::new();
            let holder = std::iter::once(user).chain(user.ancestors()).find_map(|op| {
                let holder = graph.position(op.id()).or_else(|| holders.get(&op.id()).copied());
                climbed.extend((holder.is_none() && op != user).then(|| op.id()));
                holder
            });
            if let Some(holder) = holder {
                holders.extend(climbed.into_iter().map(|op| (op, holder)));
                this.held.entry(holder).or_default().push(node);
            }
        });
        this
    }

    /// Erases a node's op, and returns the nodes to which it held the last references.
    pub fn erase(&mut self, module: &mut Module, node: usize, op: OpId) -> Vec<usize> {
        if module.get_op(op).is_some() {
            module.erase_op(op);
        }
        let mut released = self.held.remove(&node).unwrap_or_default();
        released.retain(|&target| {
            self.counts[target] -= 1;
            self.counts[target] == 0
        });
        released
    }
}

/// Erases the callables that nothing refers to, and plans for the rest.
pub(super) fn plan(
    module: &mut Module,
    root: OpId,
    graph: &CallGraph,
    components: &[Vec<usize>],
    moves: bool,
) -> Vec<Plan> {
    let is_discardable = |op: Op<'_>| has_only_visible_uses(op, module.op(root)) && !op.is_used();
    let plan = |node: &crate::CallNode| Plan { is_discardable: is_discardable(module.op(node.op)), ..Plan::default() };
    let mut plans: Vec<Plan> = graph.nodes().iter().map(plan).collect();
    if plans.iter().any(|plan| plan.is_discardable) {
        let mut references = References::new(module.op(root), graph);
        let dead: Vec<usize> =
            (0..plans.len()).filter(|&node| plans[node].is_discardable && references.counts[node] == 0).collect();
        dead.into_iter().for_each(|node| drop(references.erase(module, node, graph.nodes()[node].op)));
        for caller in (0..plans.len()).filter(|&node| moves && module.get_op(graph.nodes()[node].op).is_some()) {
            for callee in graph.callees(caller).filter(|&callee| callee != caller) {
                plans[callee].is_moved = plans[callee].is_discardable && references.counts[callee] == 1;
            }
        }
    }
    for (index, component) in components.iter().enumerate() {
        component.iter().for_each(|&member| plans[member].component = index);
        let callees = || component.iter().flat_map(|&member| graph.callees(member)).map(|callee| &plans[callee]);
        let is_in_cycle = callees().any(|callee| callee.component == index);
        let outside = callees().filter(|callee| callee.component != index);
        let level = outside.map(|callee| callee.level + usize::from(!callee.is_moved)).max().unwrap_or(0);
        component.iter().for_each(|&member| (plans[member].is_in_cycle, plans[member].level) = (is_in_cycle, level));
    }
    plans
}

/// The largest size of callee that can be copied to every call with no more than `budget` new ops in all.
pub(super) fn size_limit(
    graph: &CallGraph,
    components: &[Vec<usize>],
    plans: &[Plan],
    sizes: &[usize],
    budget: usize,
) -> usize {
    let fits = |limit: usize| {
        let (mut sizes, mut growth) = (sizes.to_vec(), 0usize);
        for &node in components.iter().flatten() {
            for callee in graph.callees(node).filter(|&callee| plans[callee].component != plans[node].component) {
                let (size, is_moved) = (sizes[callee], plans[callee].is_moved);
                if is_moved || size <= limit {
                    sizes[node] = sizes[node].saturating_add(size);
                    growth = growth.saturating_add(if is_moved { 0 } else { size });
                }
            }
        }
        growth <= budget
    };
    if fits(usize::MAX) {
        return usize::MAX;
    }
    (0..usize::BITS)
        .rev()
        .map(|bit| 1 << bit)
        .filter(|&step| step <= budget)
        .fold(0, |limit, step| if fits(limit + step) { limit + step } else { limit })
}
