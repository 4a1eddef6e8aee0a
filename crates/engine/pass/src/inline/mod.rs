//! `--inline`.
//!
//! Callees are finished before they are copied, but for those with a single call: such a callee is moved to its call
//! first, and its own calls are inlined there. So each op of a chain of calls is handled once.

mod interface;
mod legality;
mod plan;
mod splice;

use mlirs_ir::{
    BlockId, CallOpInterface, Diagnostic, InsertionPoint, Module, Op, OpId, OpName, Result, SymbolTableCollection,
};

pub use self::interface::{AlwaysInline, AttachInliner, DialectInliner, InlinedCall};
pub(crate) use self::interface::{inliner_of, is_definitive};
use self::legality::{Refusal, Summary};
use self::plan::{Plan, References};
use crate::symbols::require_table;
use crate::{CallGraph, CallTarget, Pass, PassContext, PassInfo, PassManager, PassOptions};

/// By default, copies may add this many ops, and twice as many as there are.
const FREE_GROWTH: usize = 500_000;

pub(crate) fn info() -> PassInfo {
    PassInfo::configurable("inline", "Replace calls with the bodies of their callees", Inline::new)
        .titled("Inliner")
        .option("default-pipeline", "The passes that simplify each callable; canonicalize by default")
        .option("op-pipelines", "The passes for particular kinds of callable, each as op(passes)")
        .option("max-iterations", "How often a callable is inlined into and simplified; 4 by default")
        .option("inlining-threshold", "The largest callee, as a percentage of the size of its caller")
        .option("max-growth", "How many ops copies may add, or -1; by default 500000, and twice those there are")
}

struct Inline {
    /// Those for particular ops, then the default.
    pipelines: Vec<PassManager>,
    max_iterations: usize,
    threshold: Option<usize>,
    max_growth: Option<usize>,
}

impl Inline {
    fn new(options: &PassOptions<'_>) -> Result<Self> {
        let registry = options.registry();
        let particular = options.list("op-pipelines")?.into_iter().map(|text| PassManager::parse(registry, text));
        let mut pipelines = particular.collect::<Result<Vec<_>>>()?;
        let mut default = PassManager::new();
        default.add_pipeline(registry, options.text("default-pipeline").unwrap_or("canonicalize"))?;
        pipelines.push(default);
        let limit =
            |name: &str| -> Result<_> { Ok(options.value::<i64>(name)?.map(|limit| usize::try_from(limit).ok())) };
        Ok(Self {
            pipelines,
            max_iterations: options.value("max-iterations")?.unwrap_or(4usize).max(1),
            threshold: limit("inlining-threshold")?.flatten().filter(|&percent| percent < u32::MAX as usize),
            max_growth: limit("max-growth")?.map(|limit| limit.unwrap_or(usize::MAX)),
        })
    }

    /// Runs the pipelines on those of some callables that can have one. Returns whether there were any passes to run.
    fn simplify(&self, module: &mut Module, graph: &CallGraph, nodes: impl Iterator<Item = usize>) -> Result<bool> {
        let mut batches = vec![Vec::new(); self.pipelines.len()];
        // A callable inside another is left to that one.
        let outermost = nodes.map(|node| &graph.nodes()[node]).filter(|node| node.parent.is_none());
        for op in outermost.filter_map(|node| module.get_op(node.op)).filter(|op| op.flags().is_isolated) {
            let suits = |pipeline: &PassManager| pipeline.anchor().is_none_or(|anchor| anchor == op.name().as_str());
            self.pipelines.iter().position(suits).into_iter().for_each(|index| batches[index].push(op.id()));
        }
        let mut has_run = false;
        for (pipeline, batch) in self.pipelines.iter().zip(batches).filter(|(pipeline, _)| !pipeline.is_empty()) {
            pipeline.run_on_each(module, &batch)?;
            has_run |= !batch.is_empty();
        }
        Ok(has_run)
    }
}

impl Pass for Inline {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        require_table(cx.op(), "the inliner")?;
        let mut graph = cx.analysis::<CallGraph>();
        let (module, root) = cx.edit();
        if self.simplify(module, &graph, 0..graph.nodes().len())? {
            graph = CallGraph::new(module.op(root)).into();
        }
        let mut inliner = Inliner::new(self, module, root, &graph);
        inliner.run()?;
        inliner.erase_unused(root);
        let Inliner { inlined_calls, oversized_calls, budget, obstacles, .. } = inliner;
        obstacles.into_iter().for_each(|(_, warning)| cx.diagnose(warning));
        cx.count("num-inlined", inlined_calls);
        if oversized_calls > 0 {
            let message = format!("the largest callees were not inlined, to keep to the limit of {budget} new ops");
            let warning = Diagnostic::warning(message).at(cx.op().location().position());
            cx.diagnose(warning.with_help("--inline=max-growth=N sets the limit"));
        }
        Ok(())
    }

    fn looks_outside(&self, _op: Op<'_>) -> bool {
        true
    }
}

struct Inliner<'a> {
    options: &'a Inline,
    module: &'a mut Module,
    graph: &'a CallGraph,
    symbols: SymbolTableCollection,
    plans: Vec<Plan>,
    summaries: Vec<Option<Summary>>,
    is_visited: Vec<bool>,
    was_inlined: Vec<bool>,
    /// Callees that were to be moved, but stay, and so must have their own calls inlined.
    released: Vec<usize>,
    budget: usize,
    size_limit: usize,
    growth: usize,
    inlined_calls: usize,
    oversized_calls: usize,
    /// One warning for each kind of op that keeps a call for want of an inliner.
    obstacles: Vec<(OpName, Diagnostic)>,
}

impl<'a> Inliner<'a> {
    fn new(options: &'a Inline, module: &'a mut Module, root: OpId, graph: &'a CallGraph) -> Self {
        let components = graph.components();
        // A threshold compares finished callees, and by itself keeps chains short.
        let plans = plan::plan(module, root, graph, &components, options.threshold.is_none());
        let size = |node: &crate::CallNode| module.get_op(node.op).map_or(0, |op| op.walk().count() - 1);
        let sizes: Vec<usize> = graph.nodes().iter().map(size).collect();
        let budget = options.max_growth.unwrap_or(FREE_GROWTH + 2 * sizes.iter().sum::<usize>());
        Self {
            options,
            size_limit: plan::size_limit(graph, &components, &plans, &sizes, budget),
            module,
            graph,
            symbols: SymbolTableCollection::new(),
            summaries: plans.iter().map(|_| None).collect(),
            is_visited: vec![false; plans.len()],
            was_inlined: vec![false; plans.len()],
            plans,
            released: Vec::new(),
            budget,
            growth: 0,
            inlined_calls: 0,
            oversized_calls: 0,
            obstacles: Vec::new(),
        }
    }

    fn run(&mut self) -> Result {
        let mut order: Vec<(usize, usize)> = self
            .plans
            .iter()
            .zip(0..)
            .filter(|(plan, _)| !plan.is_moved)
            .map(|(plan, node)| (plan.level, node))
            .collect();
        order.sort_unstable();
        for level in order.chunk_by(|left, right| left.0 == right.0) {
            self.finish(level.iter().map(|&(_, node)| node).collect())?;
        }
        // What is left are cycles that nothing else calls.
        (0..self.plans.len()).try_for_each(|node| self.finish(vec![node]))
    }

    /// Inlines into some callables, and simplifies them.
    fn finish(&mut self, mut batch: Vec<usize>) -> Result {
        while !batch.is_empty() {
            batch.retain(|&node| !std::mem::replace(&mut self.is_visited[node], true));
            batch.iter().for_each(|&node| self.plans[node].is_moved = false);
            for iteration in 0..self.options.max_iterations {
                batch.retain(|&node| self.expand(node, iteration == 0));
                // Only simplifying can turn an indirect call into one that may be inlined.
                let has_simplified =
                    !batch.is_empty() && self.options.simplify(self.module, self.graph, batch.iter().copied())?;
                batch.iter().for_each(|&node| self.summaries[node] = None);
                if !has_simplified {
                    break;
                }
            }
            batch = std::mem::take(&mut self.released);
        }
        Ok(())
    }

    /// Inlines the calls in one callable, and those of the callees that move into it. Returns whether there were any.
    fn expand(&mut self, caller: usize, may_enter_cycles: bool) -> bool {
        let Some(op) = self.module.get_op(self.graph.nodes()[caller].op) else { return false };
        let (mut calls, mut caller_size, mut walk) = (Vec::new(), 0, op.walk());
        walk.next();
        while let Some(nested) = walk.next() {
            caller_size += 1;
            calls.extend(nested.has_interface::<dyn CallOpInterface>().then(|| nested.id()));
            if nested.has_regions() && self.graph.position(nested.id()).is_some() {
                walk.skip_content();
            }
        }
        let count_before = self.inlined_calls;
        while !calls.is_empty() {
            let chosen: Vec<(OpId, usize, bool)> = (calls.drain(..))
                .filter_map(|call| self.choose(call, caller, &mut caller_size, may_enter_cycles))
                .collect();
            // Splitting from the end moves each op of a block once, however many calls the block has.
            let mut split = |&(call, _, adds_blocks): &(OpId, usize, bool)| {
                adds_blocks.then(|| self.module.split_block(InsertionPoint::After(call)))
            };
            let continuations: Vec<Option<BlockId>> = chosen.iter().rev().map(&mut split).collect();
            for ((call, callee, _), continuation) in chosen.into_iter().zip(continuations.into_iter().rev()) {
                self.inline(call, callee, continuation, &mut calls);
            }
        }
        self.summaries[caller] = None;
        self.inlined_calls > count_before
    }

    fn callee(&mut self, call: OpId) -> Option<usize> {
        match self.graph.target_of(self.module.get_op(call)?, &mut self.symbols)? {
            CallTarget::Node(callee) => Some(callee),
            _ => None,
        }
    }

    /// Decides on one call. Gives it with its callee, and whether that adds blocks, if it is to be inlined.
    fn choose(
        &mut self,
        call: OpId,
        caller: usize,
        caller_size: &mut usize,
        may_enter_cycles: bool,
    ) -> Option<(OpId, usize, bool)> {
        let callee = self.callee(call).filter(|&callee| callee != caller)?;
        let (plan, node) = (&self.plans[callee], &self.graph.nodes()[callee]);
        // A cycle is entered once, from outside; the calls that this copies are never inlined.
        if !plan.is_moved && plan.is_in_cycle && (!may_enter_cycles || plan.component == self.plans[caller].component) {
            return None;
        }
        let (callable, body) = (self.module.op(node.op), self.module.region(node.region));
        let summary = self.summaries[callee].get_or_insert_with(|| Summary::new(callable, body, &mut self.symbols));
        let Summary { size, adds_blocks, .. } = *summary;
        let is_wanted = |percent: usize| percent > 0 && size * 100 / (*caller_size).max(1) <= percent;
        let verdict = match self.options.threshold.is_none_or(is_wanted) {
            true => summary.check(self.module.op(call), callable, body),
            false => Err(Refusal::Declined),
        };
        if let Err(refusal) = verdict {
            if let Refusal::NoInliner(op) = refusal {
                self.note_obstacle(op, call);
            }
            self.release(callee);
            return None;
        }
        if !plan.is_moved {
            if size > self.size_limit || self.growth + size > self.budget {
                self.oversized_calls += 1;
                return None;
            }
            self.growth += size;
        }
        *caller_size += size;
        Some((call, callee, adds_blocks))
    }

    fn note_obstacle(&mut self, op: OpId, call: OpId) {
        let op = self.module.op(op);
        if self.obstacles.iter().any(|&(name, _)| name == op.name()) {
            return;
        }
        let warning =
            op.warning(format!("prevents inlining, since the '{}' dialect has no inliner", op.name().namespace()));
        let position = self.module.op(call).location().position();
        self.obstacles.push((op.name(), warning.with_note(position, "this is the first call that stays for it")));
    }

    fn release(&mut self, callee: usize) {
        if std::mem::take(&mut self.plans[callee].is_moved) {
            self.released.push(callee);
        }
    }

    /// Adds the calls that are to be looked at next to `calls`.
    fn inline(&mut self, call: OpId, callee: usize, continuation: Option<BlockId>, calls: &mut Vec<OpId>) {
        let node = &self.graph.nodes()[callee];
        let copied_calls = splice::inline_call(self.module, &mut self.symbols, call, node.region, continuation);
        self.inlined_calls += 1;
        self.was_inlined[callee] = true;
        if self.plans[callee].is_moved {
            self.module.erase_op(node.op);
            calls.extend(copied_calls);
        } else {
            // Each of these is now a second call of its callee.
            for call in copied_calls {
                self.callee(call).into_iter().for_each(|callee| self.release(callee));
            }
        }
    }

    /// Erases the callees that inlining has left with no reference.
    fn erase_unused(&mut self, root: OpId) {
        let is_candidate =
            |&node: &usize| self.was_inlined[node] && self.plans[node].is_discardable && !self.plans[node].is_moved;
        let mut unused: Vec<usize> = (0..self.plans.len()).filter(is_candidate).collect();
        if unused.is_empty() {
            return;
        }
        let mut references = References::new(self.module.op(root), self.graph);
        unused.retain(|&node| references.counts[node] == 0);
        while let Some(node) = unused.pop() {
            unused.extend(
                references.erase(self.module, node, self.graph.nodes()[node].op).into_iter().filter(is_candidate),
            );
        }
    }
}
