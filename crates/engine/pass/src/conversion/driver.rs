//! Finding the ops that a conversion has patterns for, and trying those in order.

use std::borrow::Cow;

use hashbrown::HashMap;
use mlirs_ir::{Diagnostic, Module, Op, OpId, OpName, Result, Type};

use super::pattern::ConversionPattern;
use super::rewriter::State;
use super::target::Legality;
use super::{Conversion, ConversionRewriter, ConversionStage, Failure};
use crate::{Listener, Rewriter, builtin};

/// How many times the ops that come from one op may be rewritten in turn, so that patterns that undo each other end.
const MAX_CONVERSION_DEPTH: u32 = 64;

/// What a conversion says about one kind of op.
#[derive(Clone, Copy)]
struct Plan<'c> {
    legality: Option<&'c Legality>,
    patterns: &'c [ConversionPattern<'c>],
    /// When an op of the input is visited; `None` if it is not.
    stage: Option<ConversionStage>,
    /// The same for an op that a pattern has made.
    stage_when_new: Option<ConversionStage>,
}

/// An op to visit.
#[derive(Clone, Copy)]
struct Visit {
    op: OpId,
    stage: ConversionStage,
    /// How many patterns have led to it.
    depth: u32,
}

/// Sorts the ops that a sweep meets, and those that its patterns make.
struct Collector<'c> {
    conversion: &'c Conversion<'c>,
    /// The patterns for any op.
    general: &'c [ConversionPattern<'c>],
    cast: OpName,
    plans: HashMap<OpName, Plan<'c>>,
    /// Those of the pattern that is running.
    new_ops: Vec<(OpId, ConversionStage)>,
    new_symbols: Vec<OpId>,
    new_casts: Vec<OpId>,
}

impl<'c> Collector<'c> {
    #[inline]
    fn plan(&mut self, name: OpName) -> Plan<'c> {
        self.plans.get(&name).copied().unwrap_or_else(|| self.make_plan(name))
    }

    #[cold]
    fn make_plan(&mut self, name: OpName) -> Plan<'c> {
        let legality = self.conversion.target.legality(name);
        let patterns = self.conversion.patterns.get(&Some(name)).map_or(&[][..], Vec::as_slice);
        let mut plan = Plan { legality, patterns, stage: None, stage_when_new: None };
        if name != self.cast && !matches!(legality, Some(Legality::Fixed(true))) {
            let mut all = patterns.iter().chain(self.general);
            plan.stage_when_new = all.clone().next().map(|pattern| pattern.stage);
            plan.stage = all.find(|pattern| !pattern.is_for_new_ops).map(|pattern| pattern.stage);
        }
        self.plans.insert(name, plan);
        plan
    }
}

impl Listener for Collector<'_> {
    fn op_inserted(&mut self, op: Op<'_>) {
        if op.name() == self.cast {
            return self.new_casts.push(op.id());
        }
        if op.flags().is_symbol || op.flags().is_symbol_table {
            self.new_symbols.push(op.id());
        }
        if let Some(stage) = self.plan(op.name()).stage_when_new {
            self.new_ops.push((op.id(), stage));
        }
    }
}

/// Applies a [`Conversion`]. One driver may serve many ops of one context in turn, which saves it some work.
pub struct ConversionDriver<'c> {
    collector: Collector<'c>,
    listener: Option<&'c mut dyn Listener>,
    state: State,
    /// The ops of the input, by stage.
    stages: [Vec<Visit>; 3],
    pending: Vec<Visit>,
    /// New ops of the control-flow stage, which wait so that they too go from the bottom up.
    deferred: Vec<Visit>,
    casts: Vec<OpId>,
    /// For each op that no pattern took, why not.
    reasons: HashMap<OpId, Vec<Cow<'static, str>>>,
    has_changed: bool,
}

impl<'c> ConversionDriver<'c> {
    pub(super) fn new(conversion: &'c Conversion<'c>) -> Self {
        let state = State::new();
        let collector = Collector {
            conversion,
            general: conversion.patterns.get(&None).map_or(&[], Vec::as_slice),
            cast: state.cast,
            plans: HashMap::new(),
            new_ops: Vec::new(),
            new_symbols: Vec::new(),
            new_casts: Vec::new(),
        };
        Self {
            collector,
            listener: None,
            state,
            stages: Default::default(),
            pending: Vec::new(),
            deferred: Vec::new(),
            casts: Vec::new(),
            reasons: HashMap::new(),
            has_changed: false,
        }
    }

    /// Tells `listener` of each change, the making and erasing of casts included.
    pub fn with_listener(self, listener: &'c mut dyn Listener) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// As [`Conversion::apply_partial`].
    pub fn apply_partial(&mut self, module: &mut Module, root: OpId) -> Result {
        self.apply(module, root, false)
    }

    /// As [`Conversion::apply_full`].
    pub fn apply_full(&mut self, module: &mut Module, root: OpId) -> Result {
        self.apply(module, root, true)
    }

    /// Visits each op inside `root` once, and in turn what that makes. What no pattern takes is left, with its casts.
    pub fn sweep(&mut self, module: &mut Module, root: OpId) -> Result {
        self.collector.new_casts.clear();
        self.sweep_again(module, root)
    }

    /// As [`sweep`](Self::sweep), for just these ops, which are in the order of a walk, and not for their content.
    pub fn sweep_ops(&mut self, module: &mut Module, ops: &[OpId]) -> Result {
        self.collector.new_casts.clear();
        self.reset();
        for &op in ops {
            self.collect(module.op(op));
        }
        self.convert_collected(module)
    }

    fn apply(&mut self, module: &mut Module, root: OpId, is_full: bool) -> Result {
        self.collector.new_casts.clear();
        for _ in 0..MAX_CONVERSION_DEPTH {
            self.sweep_again(module, root)?;
            let is_left = |op: Op<'_>| !builtin::is_cast(op) && self.is_left_over(op, is_full);
            let has_left_some = module.op(root).walk().skip(1).any(is_left);
            if !has_left_some && self.reasons.is_empty() && self.casts.is_empty() {
                return Ok(());
            }
            // A pattern that did not apply may do so now that others have.
            if !self.has_changed || (!has_left_some && self.reasons.is_empty()) {
                break;
            }
        }
        self.materialize(module);
        let left = module.op(root).walk().skip(1).filter(|&op| self.is_left_over(op, is_full));
        // A cast is only the symptom of another op that is left.
        match left.min_by_key(|&op| builtin::is_cast(op)) {
            Some(op) => Err(self.explain(op, is_full)),
            None => Ok(()),
        }
    }

    fn is_left_over(&mut self, op: Op<'_>, is_full: bool) -> bool {
        match self.collector.plan(op.name()).legality {
            _ if !is_full && op.name() == self.collector.cast => false,
            Some(legality) => !legality.allows(op, &self.collector.conversion.types),
            None => is_full,
        }
    }

    fn explain(&self, op: Op<'_>, is_full: bool) -> Diagnostic {
        let mut error = failure(op, is_full);
        let Some(reasons) = self.reasons.get(&op.id()) else {
            let note = if builtin::is_cast(op) { "no materialization takes it" } else { "there is no pattern for it" };
            return error.with_note(None, note);
        };
        for (number, reason) in (1..).zip(reasons) {
            error = error.with_note(None, format!("pattern {number} of {} did not apply: {reason}", reasons.len()));
        }
        error
    }

    fn reset(&mut self) {
        self.stages.iter_mut().for_each(Vec::clear);
        self.pending.clear();
        self.deferred.clear();
        self.casts.clear();
        self.reasons.clear();
        self.collector.new_ops.clear();
        self.collector.new_symbols.clear();
        self.state.symbols.clear();
        self.state.caches.clear();
        self.has_changed = false;
    }

    fn sweep_again(&mut self, module: &mut Module, root: OpId) -> Result {
        self.reset();
        let root = module.op(root);
        let mut has_inner_tables = false;
        for op in root.walk().skip(1) {
            has_inner_tables |= op.flags().is_symbol_table;
            self.collect(op);
        }
        if root.is_symbol_table() && !has_inner_tables {
            self.state.symbols.only_table = Some(root.id());
        }
        self.convert_collected(module)
    }

    #[inline]
    fn collect(&mut self, op: Op<'_>) {
        if let Some(stage) = self.collector.plan(op.name()).stage {
            self.stages[stage as usize].push(Visit { op: op.id(), stage, depth: 0 });
        } else if op.name() == self.collector.cast {
            self.casts.push(op.id());
        }
    }

    fn convert_collected(&mut self, module: &mut Module) -> Result {
        let earlier_casts = self.collector.new_casts.len();
        let mut stages = std::mem::take(&mut self.stages);
        order_for_splitting(module, &mut stages[ConversionStage::ControlFlow as usize]);
        for &visit in stages.iter().flatten() {
            self.convert(module, visit)?;
        }
        self.stages = stages;
        let mut deferred = std::mem::take(&mut self.deferred);
        order_for_splitting(module, &mut deferred);
        for visit in deferred {
            self.convert(module, visit)?;
        }
        self.casts.extend_from_slice(&self.collector.new_casts[earlier_casts..]);
        self.reconcile_casts(module);
        Ok(())
    }

    /// Converts one op, and in turn what that makes.
    #[inline]
    fn convert(&mut self, module: &mut Module, first: Visit) -> Result {
        let mut next = Some(first);
        while let Some(visit) = next {
            self.try_patterns(module, visit)?;
            for symbol in self.collector.new_symbols.drain(..) {
                if module.get_op(symbol).is_some_and(Op::is_symbol_table) {
                    self.state.symbols.only_table = None;
                }
                self.state.symbols.note(module, symbol);
            }
            let earlier = self.pending.len();
            for (op, stage) in self.collector.new_ops.drain(..) {
                let waits = stage == ConversionStage::ControlFlow && first.stage != stage;
                let queue = if waits { &mut self.deferred } else { &mut self.pending };
                queue.push(Visit { op, stage, depth: visit.depth + 1 });
            }
            self.pending[earlier..].reverse();
            next = self.pending.pop();
        }
        Ok(())
    }

    fn try_patterns(&mut self, module: &mut Module, visit: Visit) -> Result {
        let Some(op) = module.get_op(visit.op) else { return Ok(()) };
        let types = &self.collector.conversion.types;
        let plan = self.collector.plan(op.name());
        if plan.legality.is_some_and(|legality| legality.allows(op, types)) {
            return Ok(());
        }
        if visit.depth == MAX_CONVERSION_DEPTH {
            let note = format!("it came from {MAX_CONVERSION_DEPTH} rewrites in a row, which is the limit");
            return Err(failure(op, plan.legality.is_none()).with_note(None, note));
        }
        let mut reasons = Vec::new();
        for pattern in plan.patterns.iter().chain(self.collector.general) {
            if pattern.is_for_new_ops && visit.depth == 0 {
                continue;
            }
            let mut both;
            let listener: &mut dyn Listener = match &mut self.listener {
                None => &mut self.collector,
                Some(listener) => {
                    both = (&mut self.collector, listener);
                    &mut both
                }
            };
            let rewriter = Rewriter::before(module, visit.op).with_listener(listener);
            let rewriter = &mut ConversionRewriter { rewriter, types, state: &mut self.state };
            let checked = if pattern.takes_any_types { Ok(()) } else { rewriter.check_types(visit.op) };
            match checked.and_then(|()| (pattern.rewrite)(rewriter, visit.op)) {
                Ok(()) => {
                    self.has_changed = true;
                    return Ok(());
                }
                Err(Failure::Mismatch(reason)) => reasons.push(reason),
                Err(Failure::Error(error)) => return Err(error),
            }
        }
        self.reasons.insert(visit.op, reasons);
        Ok(())
    }

    fn rewriter<'m>(&'m mut self, module: &'m mut Module, op: OpId) -> Rewriter<'m> {
        match &mut self.listener {
            Some(listener) => Rewriter::before(module, op).with_listener(listener),
            None => Rewriter::before(module, op),
        }
    }

    /// Bypasses the casts that cancel out, erases those that are then unused, and keeps the rest in `self.casts`.
    fn reconcile_casts(&mut self, module: &mut Module) {
        let mut casts = std::mem::take(&mut self.casts);
        for &cast in &casts {
            let origin = module.get_op(cast).filter(|op| op.is_used()).and_then(builtin::origin);
            for (index, value) in origin.into_iter().flatten().enumerate() {
                let result = module.op(cast).result(index).id();
                self.rewriter(module, cast).replace_all_uses(result, value);
            }
        }
        while let Some(cast) = casts.pop() {
            match module.get_op(cast) {
                None => {}
                Some(op) if op.is_used() => self.casts.push(cast),
                Some(op) => {
                    let inputs = op.operands().filter_map(|input| input.defining_op());
                    casts.extend(inputs.filter(|input| input.name() == self.collector.cast).map(OpId::from));
                    self.rewriter(module, cast).erase_op(cast);
                }
            }
        }
        self.casts.retain(|&cast| module.get_op(cast).is_some());
    }

    fn materialize(&mut self, module: &mut Module) {
        let materializations = &self.collector.conversion.types.materializations;
        for cast in std::mem::take(&mut self.collector.new_casts) {
            let Some(op) = module.get_op(cast) else { continue };
            let inputs = op.operands().ids();
            let types: Vec<Type> = op.results().types().collect();
            let mut rewriter = self.rewriter(module, cast);
            if let Some(values) = materializations.iter().rev().find_map(|make| make(&mut rewriter, &inputs, &types)) {
                rewriter.replace_op(cast, &values);
            }
        }
    }
}

/// Turns the order of a walk into that of [`ConversionStage::ControlFlow`].
fn order_for_splitting(module: &Module, visits: &mut Vec<Visit>) {
    if visits.len() < 2 {
        return;
    }
    let mut levels: HashMap<OpId, u32> = HashMap::new();
    let mut leveled = Vec::with_capacity(visits.len());
    for &visit in visits.iter() {
        let Some(op) = module.get_op(visit.op) else { continue };
        let mut level = 0;
        if op.has_regions() {
            level = 1 + op.ancestors().find_map(|outer| levels.get(&outer.id())).unwrap_or(&0);
            levels.insert(visit.op, level);
        }
        leveled.push((level, visit));
    }
    leveled.reverse();
    leveled.sort_by_key(|&(level, _)| level);
    visits.clear();
    visits.extend(leveled.into_iter().map(|(_, visit)| visit));
}

fn failure(op: Op<'_>, is_full: bool) -> Diagnostic {
    let marked = if is_full { "" } else { " that was explicitly marked illegal" };
    op.location().error(format!("failed to legalize operation '{}'{marked}", op.name()))
}

impl std::fmt::Debug for ConversionDriver<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ConversionDriver").finish_non_exhaustive()
    }
}
