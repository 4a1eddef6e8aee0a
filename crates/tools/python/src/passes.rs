//! Running pipelines.

use std::cell::{Cell, RefCell};
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use mlirs::pass::{self, Observer, PassInfo};
use mlirs::text::{PrintOptions, print_op};
use mlirs::{Diagnostic, Module, Name, Op, OpId};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::callbacks::PythonPass;
use crate::errors::{self, mlir_error};
use crate::gil::Gil;
use crate::handle::Handle;
use crate::job::Job;
use crate::operation::OperationBase;
use crate::{links, setup, text};

/// Taking the GIL can wait for a busy thread, so it is not done before every short pass.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

thread_local! {
    /// When the thread that started a pipeline last looked for a signal. Helper threads have none.
    static LAST_LOOK: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Runs Python's signal handlers, and says whether one has raised an exception.
fn has_signal() -> bool {
    if LAST_LOOK.get().is_none_or(|last| last.elapsed() < SIGNAL_INTERVAL) {
        return false;
    }
    let raised = Python::try_attach(|py| {
        let job = Job::of_this_thread(py)?;
        py.check_signals().err().map(|exception| job.fail(exception))
    });
    LAST_LOOK.set(Some(Instant::now()));
    raised.flatten().is_some()
}

#[derive(FromPyObject)]
struct Dumps {
    print_before_all: bool,
    print_after_all: bool,
    print_module_scope: bool,
    print_after_change: bool,
    print_after_failure: bool,
    options: text::Options,
}

#[derive(Default)]
struct Watcher<'a> {
    dumps: Option<(&'a Dumps, PrintOptions)>,
    /// The text before each pass that is running, if a dump depends on a change.
    before: Vec<String>,
    diagnostics: Vec<Diagnostic>,
}

impl Watcher<'_> {
    fn dump(&mut self, when: &str, pass: &PassInfo, outcome: &str, op: Op<'_>) {
        let Some((dumps, options)) = &self.dumps else { return };
        let text = print_op(if dumps.print_module_scope { op.module().root() } else { op }, options);
        self.print(&format!(
            "// -----// IR Dump {when} {}{outcome} ({}) //----- //\n{text}\n",
            pass.title(),
            pass.name()
        ));
    }
}

impl Observer for Watcher<'_> {
    fn watches_passes(&self) -> bool {
        self.dumps.is_some()
    }

    fn before_pass(&mut self, pass: &PassInfo, op: Op<'_>) {
        let Some(&(dumps, _)) = self.dumps.as_ref() else { return };
        self.before.extend(dumps.print_after_change.then(|| op.to_string()));
        if dumps.print_before_all {
            self.dump("Before", pass, "", op);
        }
    }

    fn after_pass(&mut self, pass: &PassInfo, op: Op<'_>, has_failed: bool) {
        let Some(&(dumps, _)) = self.dumps.as_ref() else { return };
        let has_changed = self.before.pop().is_none_or(|before| before != op.to_string());
        if has_failed && (dumps.print_after_all || dumps.print_after_failure) {
            self.dump("After", pass, " Failed", op);
        } else if dumps.print_after_all && has_changed && !dumps.print_after_failure {
            self.dump("After", pass, "", op);
        }
    }

    fn print(&mut self, text: &str) {
        let _ = std::io::stderr().write_all(text.as_bytes());
    }

    fn diagnose(&mut self, diagnostic: &Diagnostic) {
        self.diagnostics.push(diagnostic.clone());
    }
}

/// Runs a transformation of the engine on an op, which is verified first: they all assume valid IR.
pub fn transform<R: Send>(
    py: Python<'_>,
    op: &Handle<OpId>,
    what: &str,
    work: impl FnOnce(&mut Module, OpId) -> mlirs::Result<R> + Send,
) -> PyResult<R> {
    let unresolved = op.read(|store, op| Ok(links::find_unresolved(store, op)))?;
    let id = op.id();
    let outcome = match unresolved {
        Some(error) => Err(error),
        None => op.store().edit_in_job(py, |module| text::checked(module.op(id)).and_then(|()| work(module, id)))?,
    };
    outcome.map_err(|error| mlir_error(&op.context(py), what, &error))
}

/// What an `mlirs.passmanager.PassManager` holds.
#[pyclass(frozen, module = "mlirs._native")]
pub struct PassManager {
    manager: Gil<RefCell<pass::PassManager>>,
}

fn running<E>(_: E) -> PyErr {
    PyRuntimeError::new_err("the pass manager is running")
}

fn bad_pipeline(error: Diagnostic) -> PyErr {
    PyValueError::new_err(error.to_string())
}

#[pymethods]
impl PassManager {
    /// An empty pipeline for the op `text`, or else the pipeline that `text` is.
    #[new]
    fn new(text: &str, is_pipeline: bool) -> PyResult<Self> {
        let manager = match is_pipeline {
            true => pass::PassManager::parse(&setup::registry(), text).map_err(bad_pipeline)?,
            false => pass::PassManager::on(text),
        };
        Ok(Self { manager: Gil(manager.into()) })
    }

    fn add_pipeline(&self, text: &str) -> PyResult<()> {
        let mut manager = self.manager.try_borrow_mut().map_err(running)?;
        // A pipeline with an error must add nothing.
        let mut trial = pass::PassManager::on(manager.anchor().unwrap_or("any"));
        trial.add_pipeline(&setup::registry(), text).map_err(bad_pipeline)?;
        manager.add_pipeline(&setup::registry(), text).map_err(bad_pipeline)
    }

    fn add_function(&self, name: &str, anchor: Option<&str>, function: Py<PyAny>) -> PyResult<()> {
        let mut manager = self.manager.try_borrow_mut().map_err(running)?;
        let manager = match anchor.filter(|&anchor| manager.anchor() != Some(anchor)) {
            Some(anchor) => manager.nest(anchor),
            None => &mut manager,
        };
        manager.add(Name::new(name).as_str(), PythonPass(function));
        Ok(())
    }

    fn verify_each(&self, verifies: bool) -> PyResult<()> {
        self.manager.try_borrow_mut().map_err(running)?.verify_each(verifies);
        Ok(())
    }

    fn run(&self, py: Python<'_>, op: &OperationBase, dumps: Option<Dumps>) -> PyResult<()> {
        let is_interrupted = Arc::new(AtomicBool::new(false));
        // Threads may share a pipeline. Only the first to start it can be interrupted.
        if let Ok(mut manager) = self.manager.try_borrow_mut() {
            manager
                .interrupt_when(move || is_interrupted.fetch_or(has_signal(), Relaxed) || is_interrupted.load(Relaxed));
        }
        let manager = self.manager.try_borrow().map_err(running)?;
        let manager = &*manager;
        let dumps = dumps.as_ref().map(|dumps| (dumps, dumps.options.for_engine()));
        let mut watcher = Watcher { dumps, ..Watcher::default() };
        let outcome = transform(py, op.handle()?, "Failure while executing pass pipeline", |module, op| {
            let outer = LAST_LOOK.replace(Some(Instant::now()));
            let outcome = manager.run_on(module, op, &mut watcher);
            LAST_LOOK.set(outer);
            outcome
        });
        errors::report(&op.handle()?.context(py), &watcher.diagnostics).and(outcome)
    }

    /// The depth, the title, the seconds and the counters of each step.
    #[allow(clippy::type_complexity, reason = "it is a row for Python")]
    fn records(&self) -> PyResult<Vec<(usize, String, f64, Vec<(&'static str, usize)>)>> {
        let records = self.manager.try_borrow().map_err(running)?.records().into_iter();
        Ok(records.map(|record| (record.depth, record.title, record.time.as_secs_f64(), record.statistics)).collect())
    }

    fn __str__(&self) -> PyResult<String> {
        Ok(self.manager.try_borrow().map_err(running)?.to_string())
    }
}
