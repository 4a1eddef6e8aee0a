//! Running a pipeline. Isolated ops are checked out as modules of their own, so threads share nothing.

use std::sync::PoisonError;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use mlirs_ir::{Checkout, Diagnostic, Module, Op, OpId, Region, Result, parallel};

use super::context::{Analyses, Message};
use super::pipeline::{IsInterrupted, Scheduled, Step};
use super::{PassContext, PassInfo, PassManager};

/// Hears what happens while a pipeline runs, in the same order for any number of threads.
pub trait Observer {
    /// Whether to call [`before_pass`](Self::before_pass) and [`after_pass`](Self::after_pass), which makes nested
    /// pipelines run on one op at a time.
    fn watches_passes(&self) -> bool {
        false
    }

    /// A pass is about to run on `op`.
    fn before_pass(&mut self, _pass: &PassInfo, _op: Op<'_>) {}

    /// A pass has run on `op`. If it has failed, `op` may be invalid.
    fn after_pass(&mut self, _pass: &PassInfo, _op: Op<'_>, _has_failed: bool) {}

    /// A pass has text for the user.
    fn print(&mut self, _text: &str) {}

    /// A pass has text that the input asks for, as `transform.print` does.
    fn output(&mut self, text: &str) {
        self.print(text);
    }

    /// A pass has a warning or a remark.
    fn diagnose(&mut self, _diagnostic: &Diagnostic) {}
}

struct Deaf;

impl Observer for Deaf {}

fn threads_for(module: &Module, ops: &[OpId]) -> usize {
    let size =
        |&op: &OpId| module.op(op).regions().filter_map(Region::entry_block).map(|entry| entry.arena().op_slots());
    parallel::thread_count(module.context(), if ops.len() > 1 { ops.iter().flat_map(size).sum() } else { 0 })
}

/// Runs `work` on each of some isolated ops, as the root of a module, and gives the results in order. A large job
/// runs in parallel, and each thread has its own state, from `init`. `work` sees nothing around its op, symbols included.
pub fn map_isolated<S, R: Send>(
    module: &mut Module,
    ops: &[OpId],
    init: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &mut Module, OpId) -> R + Sync,
) -> Vec<R> {
    let threads = threads_for(module, ops);
    let mut checkouts: Vec<Checkout> = ops.iter().map(|&op| module.check_out(op)).collect();
    let cx = module.context();
    let results = parallel::map(threads, checkouts.iter_mut().collect(), init, |state, checkout: &mut Checkout| {
        checkout.visit(cx, |module| {
            let root = module.root().id();
            work(state, module, root)
        })
    });
    ops.iter().zip(checkouts).for_each(|(&op, checkout)| module.check_in(op, checkout));
    results
}

impl PassManager {
    /// Runs the pipeline on the root of a module, which must be valid. After an error, the module may not be.
    pub fn run(&self, module: &mut Module) -> Result {
        self.run_observed(module, &mut Deaf)
    }

    /// As [`run`](Self::run), and tells `observer` what happens.
    pub fn run_observed(&self, module: &mut Module, observer: &mut dyn Observer) -> Result {
        self.run_on(module, module.root().id(), observer)
    }

    /// As [`run_observed`](Self::run_observed), on any op that is isolated from above.
    pub fn run_on(&self, module: &mut Module, op: OpId, observer: &mut dyn Observer) -> Result {
        let root = module.op(op);
        if root.parent().is_some() && !root.flags().is_isolated {
            return Err(root.error("trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'"));
        }
        if let Some(anchor) = self.anchor().filter(|&anchor| anchor != root.name().as_str()) {
            return Err(root.location().error(format!("can't run '{anchor}' pass manager on '{}' op", root.name())));
        }
        let root = root.id();
        let mut run = Run::new(self.verifies_each, self.is_interrupted.as_deref());
        run.observer = Some(observer);
        let changed_by = run.pipeline(self, module, root, &Analyses::new())?;
        timed(&self.verifier_nanoseconds, || run.verify(module.op(root), changed_by))
    }

    /// Runs the pipeline on each of some isolated ops, for a pass that has one inside it and is verified as a whole.
    pub(crate) fn run_on_each(&self, module: &mut Module, ops: &[OpId]) -> Result {
        let mut run = Run::new(false, None);
        run.on_each(self, module, ops).map(drop)
    }

    fn looks_outside(&self, op: Op<'_>) -> bool {
        self.steps.iter().any(|step| match step {
            Step::Pass(pass) => pass.pass.looks_outside(op),
            Step::Nested(nested) => nested.looks_outside(op),
        })
    }

    /// What the passes ask to know of the op around theirs.
    fn analyze(&self, parent: Op<'_>) -> Analyses {
        let mut analyses = Analyses::new();
        for step in &self.steps {
            if let Step::Pass(pass) = step {
                pass.info.parent_analyses.iter().for_each(|add| add(parent, &mut analyses));
            }
        }
        analyses
    }

    fn suits(&self, op: Op<'_>) -> bool {
        let name = op.name().as_str();
        let allows = |step: &Step| !matches!(step, Step::Pass(pass) if pass.info.anchor().is_some_and(|it| it != name));
        self.anchor().map_or_else(|| op.flags().is_isolated && self.steps.iter().all(allows), |it| it == name)
    }
}

/// The pass whose changes have not been verified yet. The last pass of a nested pipeline is verified with the op around
/// it, since symbol references can be checked only there.
type Unverified = Option<&'static str>;

struct Run<'o> {
    /// `None` on a worker, whose messages wait their turn.
    observer: Option<&'o mut dyn Observer>,
    messages: Vec<Message>,
    verifies: bool,
    is_lent: bool,
    is_interrupted: Option<&'o IsInterrupted>,
}

fn timed<R>(total: &AtomicU64, work: impl FnOnce() -> R) -> R {
    // `Instant` panics where there is no clock.
    let start = cfg!(not(all(target_family = "wasm", target_os = "unknown"))).then(Instant::now);
    let result = work();
    total.fetch_add(start.map_or(0, |start| start.elapsed().as_nanos() as u64), Relaxed);
    result
}

fn describe(op: Op<'_>) -> String {
    match op.symbol_name() {
        Some(symbol) => format!("'{}' @{}", op.name(), symbol.as_str()),
        None => format!("'{}'", op.name()),
    }
}

impl<'o> Run<'o> {
    fn new(verifies: bool, is_interrupted: Option<&'o IsInterrupted>) -> Self {
        Self { observer: None, messages: Vec::new(), verifies, is_lent: false, is_interrupted }
    }

    fn watcher(&mut self) -> Option<&mut dyn Observer> {
        match &mut self.observer {
            Some(observer) if observer.watches_passes() => Some(&mut **observer),
            _ => None,
        }
    }

    fn deliver(&mut self) {
        let Some(observer) = &mut self.observer else { return };
        for message in self.messages.drain(..) {
            match message {
                Message::Text(text) => observer.print(&text),
                Message::Output(text) => observer.output(&text),
                Message::Diagnostic(diagnostic) => observer.diagnose(&diagnostic),
            }
        }
    }

    fn verify(&self, op: Op<'_>, changed_by: Unverified) -> Result {
        let Some(pass) = changed_by.filter(|_| self.verifies) else { return Ok(()) };
        let verdict = if self.is_lent || op.parent().is_some() { op.verify_content() } else { op.verify() };
        verdict.map_err(|error| error.with_note(None, format!("the pass '{pass}' left {} invalid", describe(op))))
    }

    fn pipeline(
        &mut self,
        manager: &PassManager,
        module: &mut Module,
        op: OpId,
        of_parent: &Analyses,
    ) -> Result<Unverified> {
        let (mut analyses, mut last_change, mut unverified) = (Analyses::new(), None, None);
        for (index, step) in manager.steps.iter().enumerate() {
            timed(&manager.verifier_nanoseconds, || self.verify(module.op(op), unverified))?;
            manager.progress[0].store(index, Relaxed);
            unverified = match step {
                Step::Pass(pass) => self.pass(pass, module, op, &mut analyses, of_parent)?,
                Step::Nested(nested) => {
                    let changed_by = timed(&nested.nanoseconds, || self.nested(nested, module, op))?;
                    analyses.retain(|_| changed_by.is_none());
                    changed_by
                }
            };
            last_change = unverified.or(last_change);
        }
        let is_root = !self.is_lent && module.op(op).parent().is_none();
        Ok(if is_root { unverified } else { last_change })
    }

    fn pass(
        &mut self,
        step: &Scheduled,
        module: &mut Module,
        op: OpId,
        analyses: &mut Analyses,
        parent_analyses: &Analyses,
    ) -> Result<Unverified> {
        let name = step.info.name();
        if self.is_interrupted.is_some_and(|is_interrupted| is_interrupted()) {
            return Err(module.op(op).location().error(format!("interrupted before the pass '{name}'")));
        }
        if let Some(needed) = step.info.anchor().filter(|&needed| needed != module.op(op).name().as_str()) {
            return Err(module
                .op(op)
                .error(format!("cannot run the pass '{name}', which is restricted to '{needed}'")));
        }
        if let Some(watcher) = self.watcher() {
            watcher.before_pass(&step.info, module.op(op));
        }
        let (messages, preserved, counts) = (&mut self.messages, Vec::new(), Vec::new());
        let mut cx =
            PassContext { module, op, analyses, parent_analyses, messages, preserved, counts, has_changed: false };
        let outcome = timed(&step.nanoseconds, || step.pass.run(&mut cx));
        let PassContext { preserved, counts, has_changed, .. } = cx;
        analyses.retain(|(id, _)| !has_changed || preserved.contains(id));
        for (statistic, amount) in counts {
            *step.counts.lock().unwrap_or_else(PoisonError::into_inner).entry(statistic).or_default() += amount;
        }
        self.deliver();
        let op = module.op(op);
        let mut outcome = outcome.map_err(|error| {
            error.at(op.location().position()).with_note(None, format!("the pass '{name}' failed on {}", describe(op)))
        });
        if self.watcher().is_some() {
            // Only valid IR is sure to print in its custom form.
            outcome = outcome.and_then(|()| self.verify(op, has_changed.then_some(name)));
        }
        if let Some(watcher) = self.watcher() {
            watcher.after_pass(&step.info, op, outcome.is_err());
        }
        outcome.map(|()| has_changed.then_some(name))
    }

    fn nested(&mut self, manager: &PassManager, module: &mut Module, parent: OpId) -> Result<Unverified> {
        let ops: Vec<Op<'_>> =
            module.op(parent).regions().flat_map(Region::ops).filter(|&op| manager.suits(op)).collect();
        if let Some(op) = ops.iter().find(|op| !op.flags().is_isolated) {
            return Err(op.error(match op.name().is_registered() {
                true => "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'",
                false => "trying to schedule a pass on an unregistered operation",
            }));
        }
        let ops: Vec<OpId> = ops.into_iter().map(OpId::from).collect();
        self.on_each(manager, module, &ops)
    }

    fn on_each(&mut self, manager: &PassManager, module: &mut Module, ops: &[OpId]) -> Result<Unverified> {
        manager.progress[1].store(0, Relaxed);
        manager.progress[2].store(ops.len(), Relaxed);
        let of_parent = ops.first().and_then(|&op| module.op(op).parent()).map(|parent| manager.analyze(parent));
        let of_parent = of_parent.unwrap_or_default();
        let run_one = |run: &mut Run<'_>, module: &mut Module, op: OpId| {
            let outcome = run.pipeline(manager, module, op, &of_parent);
            manager.progress[1].fetch_add(1, Relaxed);
            outcome
        };
        let looks_outside = |(): &mut (), &op: &OpId| manager.looks_outside(module.op(op));
        let looks_outside =
            parallel::map(threads_for(module, ops), ops.iter().collect(), || (), looks_outside).contains(&true);
        let outcomes: Vec<Result<Unverified>> = if self.watcher().is_some() || looks_outside {
            ops.iter().map(|&op| run_one(self, module, op)).collect()
        } else {
            let (verifies, is_interrupted) = (self.verifies, self.is_interrupted);
            let work = |(): &mut (), module: &mut Module, op: OpId| {
                let mut run = Run { is_lent: true, ..Run::new(verifies, is_interrupted) };
                (run_one(&mut run, module, op), run.messages)
            };
            let (outcomes, messages): (Vec<_>, Vec<_>) = map_isolated(module, ops, || (), work).into_iter().unzip();
            self.messages.extend(messages.into_iter().flatten());
            outcomes
        };
        self.deliver();
        let changed_by = outcomes.iter().find_map(|outcome| *outcome.as_ref().ok()?);
        outcomes.into_iter().filter_map(Result::err).reduce(Diagnostic::followed_by).map_or(Ok(changed_by), Err)
    }
}
