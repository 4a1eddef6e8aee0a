//! A tree of passes, and what is recorded of their runs.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use mlirs_ir::Result;

use super::{Pass, PassInfo, PassOptions, PassRegistry};

const ANY: &str = "any";

pub(super) type IsInterrupted = dyn Fn() -> bool + Send + Sync;

/// A pipeline: passes for one op, and nested pipelines for the ops directly inside it.
pub struct PassManager {
    anchor: Option<String>,
    pub(super) steps: Vec<Step>,
    pub(super) verifies_each: bool,
    pub(super) is_interrupted: Option<Box<IsInterrupted>>,
    pub(super) nanoseconds: AtomicU64,
    pub(super) verifier_nanoseconds: AtomicU64,
    /// The step that is running, and how many of this pipeline's ops are done, of how many.
    pub(super) progress: [AtomicUsize; 3],
}

pub(super) enum Step {
    Pass(Box<Scheduled>),
    Nested(PassManager),
}

pub(super) struct Scheduled {
    pub info: PassInfo,
    pub pass: Arc<dyn Pass>,
    pub nanoseconds: AtomicU64,
    pub counts: Mutex<BTreeMap<&'static str, usize>>,
}

/// What the runs of one pass, or of one nested pipeline, have added up to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PassRecord {
    /// How many nested pipelines it is in.
    pub depth: usize,
    /// The title of the pass, or `'func.func' Pipeline`.
    pub title: String,
    /// The time that it took; for a pass that ran in parallel, on all threads together.
    pub time: Duration,
    /// Its counters, sorted by name.
    pub statistics: Vec<(&'static str, usize)>,
}

impl PassManager {
    /// An empty pipeline for any op.
    pub fn new() -> Self {
        Self::on(ANY)
    }

    /// An empty pipeline for ops with this name; `any` stands for every op that is isolated from above.
    pub fn on(op_name: &str) -> Self {
        Self {
            anchor: (op_name != ANY).then(|| op_name.to_owned()),
            steps: Vec::new(),
            verifies_each: true,
            is_interrupted: None,
            nanoseconds: AtomicU64::new(0),
            verifier_nanoseconds: AtomicU64::new(0),
            progress: Default::default(),
        }
    }

    /// The name of the ops that it runs on, unless it is for any.
    pub fn anchor(&self) -> Option<&str> {
        self.anchor.as_deref()
    }

    /// Whether it has no pass.
    pub fn is_empty(&self) -> bool {
        self.steps.iter().all(|step| matches!(step, Step::Nested(nested) if nested.is_empty()))
    }

    /// Sets whether the IR is verified after each pass that changes it, as it is by default.
    pub fn verify_each(&mut self, verifies_each: bool) -> &mut Self {
        self.verifies_each = verifies_each;
        self
    }

    /// Has a run ask `is_interrupted` before each pass, on the thread of that pass, and end in an error once it says so.
    pub fn interrupt_when(&mut self, is_interrupted: impl Fn() -> bool + Send + Sync + 'static) -> &mut Self {
        self.is_interrupted = Some(Box::new(is_interrupted));
        self
    }

    /// Adds a pass that need not be in a registry. Errors and reports call it `name`.
    pub fn add(&mut self, name: &'static str, pass: impl Pass) -> &mut Self {
        let pass: Arc<dyn Pass> = Arc::new(pass);
        self.push(PassInfo::new(name, "", |_: &mut super::PassContext<'_>| Ok(())), pass, "");
        self
    }

    /// Adds a registered pass with its options, such as `top-down=false max-iterations=2`. A pass that is restricted
    /// to another kind of op is nested.
    pub fn add_named(&mut self, registry: &PassRegistry, name: &str, options: &str) -> Result {
        let info = registry.find(name)?;
        let pass = (info.factory)(&PassOptions::parse(registry, info, options)?)?;
        if let Some(passes) = info.pipeline {
            return self.add_pipeline(registry, passes);
        }
        match info.anchor().filter(|&needed| self.anchor().is_some_and(|anchor| anchor != needed)) {
            Some(needed) => self.nest(needed).push(info.clone(), pass, options),
            None => self.push(info.clone(), pass, options),
        }
        Ok(())
    }

    fn push(&mut self, mut info: PassInfo, pass: Arc<dyn Pass>, options: &str) {
        info.given_options = options.trim().to_owned();
        let scheduled = Scheduled { info, pass, nanoseconds: AtomicU64::new(0), counts: Mutex::default() };
        self.steps.push(Step::Pass(Box::new(scheduled)));
    }

    /// The text of each pass and nested pipeline that is directly in this one.
    pub fn step_texts(&self) -> Vec<String> {
        let text = |step: &Step| match step {
            Step::Nested(nested) => nested.to_string(),
            Step::Pass(pass) => pass.info.text(),
        };
        self.steps.iter().map(text).collect()
    }

    fn write_lines(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        writeln!(f, "{:indent$}{}(", "", self.anchor().unwrap_or(ANY))?;
        for (index, step) in self.steps.iter().enumerate() {
            f.write_str(if index > 0 { ",\n" } else { "" })?;
            match step {
                Step::Nested(nested) => nested.write_lines(f, indent + 2)?,
                Step::Pass(pass) => write!(f, "{:indent$}  {}", "", pass.info.text())?,
            }
        }
        write!(f, "\n{:indent$})", "")
    }

    /// The pipeline, at the end of this one, for the ops with this name that are directly inside this one's op.
    pub fn nest(&mut self, op_name: &str) -> &mut PassManager {
        let is_open =
            |last: &Step| matches!(last, Step::Nested(last) if op_name != ANY && last.anchor() == Some(op_name));
        if !self.steps.last().is_some_and(is_open) {
            self.steps.push(Step::Nested(Self::on(op_name)));
        }
        match self.steps.last_mut() {
            Some(Step::Nested(nested)) => nested,
            _ => unreachable!("the last step is a nested pipeline"),
        }
    }

    /// The times and counters of all runs so far, in the order of the pipeline.
    pub fn records(&self) -> Vec<PassRecord> {
        let mut records = Vec::new();
        for step in &self.steps {
            let (nanoseconds, statistics, inside) = match step {
                Step::Nested(nested) => (&nested.nanoseconds, Vec::new(), nested.records()),
                Step::Pass(pass) => {
                    let counts = pass.counts.lock().unwrap_or_else(PoisonError::into_inner);
                    (&pass.nanoseconds, counts.clone().into_iter().collect(), Vec::new())
                }
            };
            let time = Duration::from_nanos(nanoseconds.load(Relaxed));
            records.push(PassRecord { depth: 0, title: step.title(), time, statistics });
            records.extend(inside.into_iter().map(|record| PassRecord { depth: record.depth + 1, ..record }));
        }
        records
    }

    /// The time spent verifying between the steps of this pipeline and after them. A nested pipeline's own time has
    /// what was spent inside it.
    #[doc(hidden)]
    pub fn verifier_time(&self) -> Duration {
        Duration::from_nanos(self.verifier_nanoseconds.load(Relaxed))
    }

    /// A line that says how far a run on another thread has come.
    #[doc(hidden)]
    pub fn progress(&self) -> String {
        let index = self.progress[0].load(Relaxed);
        let Some(step) = self.steps.get(index) else { return String::new() };
        let line = format!("[{}/{}] {}", index + 1, self.steps.len(), step.title());
        match step {
            Step::Pass(_) => line,
            Step::Nested(nested) => {
                format!("{line}: {} of {} ops", nested.progress[1].load(Relaxed), nested.progress[2].load(Relaxed))
            }
        }
    }
}

impl Step {
    fn title(&self) -> String {
        match self {
            Self::Pass(pass) => pass.info.title().to_owned(),
            Self::Nested(nested) => format!("'{}' Pipeline", nested.anchor().unwrap_or(ANY)),
        }
    }
}

impl Default for PassManager {
    fn default() -> Self {
        Self::new()
    }
}

/// The text that [`PassManager::parse`] reads. `{:#}` gives each pass a line.
impl fmt::Display for PassManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return self.write_lines(f, 0);
        }
        write!(f, "{}({})", self.anchor().unwrap_or(ANY), self.step_texts().join(","))
    }
}

impl fmt::Debug for PassManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
