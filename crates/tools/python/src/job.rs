//! Work that may be long or deep: it runs without the GIL, on a stack that holds the deepest IR.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Mutex;
use std::thread::{self, ThreadId};
use std::time::Duration;

use mlirs_driver::stack::with_large_stack;
use pyo3::prelude::*;

use crate::context::Context;
use crate::errors::{catch, internal_error};
use crate::gil::Gil;
use crate::store::Store;

pub struct Job {
    thread: ThreadId,
    engine: mlirs::Context,
    pub context: Py<Context>,
    /// The store that it changes, and the address of its module.
    pub home: Option<(Rc<Store>, usize)>,
    /// The first exception of a callback, which the job raises in place of its result.
    exception: RefCell<Option<PyErr>>,
}

static JOBS: Gil<RefCell<Vec<Rc<Job>>>> = Gil(RefCell::new(Vec::new()));
/// The thread that is about to fork.
static FORKING: Gil<Cell<Option<ThreadId>>> = Gil(Cell::new(None));

impl Job {
    /// The job for which a hook has been called. A helper thread serves the newest one of its context.
    pub fn serving(_: Python<'_>, engine: &mlirs::Context) -> Option<Rc<Self>> {
        let jobs = JOBS.borrow();
        let mut candidates = jobs.iter().rev().filter(|job| job.engine == *engine);
        let own = candidates.clone().find(|job| job.thread == thread::current().id());
        own.or_else(|| candidates.next()).cloned()
    }

    pub fn of_this_thread(_: Python<'_>) -> Option<Rc<Self>> {
        JOBS.borrow().iter().rfind(|job| job.thread == thread::current().id()).cloned()
    }

    pub fn has_failed(&self) -> bool {
        self.exception.borrow().is_some()
    }

    pub fn fail(&self, exception: PyErr) {
        if !self.has_failed() {
            self.exception.replace(Some(exception));
        }
    }
}

pub fn run<R: Send>(context: &Bound<'_, Context>, work: impl FnOnce(&mlirs::Context) -> R + Send) -> PyResult<R> {
    let engine = context.get().engine();
    run_at(context, &engine, None, || work(&engine))?.map_err(internal_error)
}

/// The outer error is a callback's exception, and the inner one the message of a panic.
pub fn run_at<R: Send>(
    context: &Bound<'_, Context>,
    engine: &mlirs::Context,
    home: Option<(Rc<Store>, usize)>,
    work: impl FnOnce() -> R + Send,
) -> PyResult<Result<R, String>> {
    let py = context.py();
    let thread = thread::current().id();
    // A job that a callback starts is part of one that the fork is waiting for.
    wait_until(py, || FORKING.get().is_none_or(|forking| forking == thread) || Job::serving(py, engine).is_some());
    let job = Job { thread, engine: engine.clone(), context: context.clone().unbind(), home, exception: None.into() };
    let job = Rc::new(job);
    JOBS.borrow_mut().push(job.clone());
    let outcome = py.detach(|| on_large_stack(work));
    JOBS.borrow_mut().retain(|other| !Rc::ptr_eq(other, &job));
    job.exception.take().map_or(Ok(outcome), Err)
}

pub fn on_large_stack<R: Send>(work: impl FnOnce() -> R + Send) -> Result<R, String> {
    let work = Mutex::new(Some(work));
    with_large_stack(|| catch(work.lock().ok().and_then(|mut work| work.take()).expect("it is called once")))
}

/// Lets other threads run until `holds` does.
pub fn wait_until(py: Python<'_>, mut holds: impl FnMut() -> bool) {
    while !holds() {
        py.detach(|| thread::sleep(Duration::from_micros(200)));
    }
}

/// Waits for the jobs of other threads. They may hold locks that a child could never take.
#[pyfunction]
pub fn before_fork(py: Python<'_>) {
    let thread = thread::current().id();
    // A callback's own job cannot end first.
    if crate::callbacks::is_in_callback() {
        return;
    }
    FORKING.set(Some(thread));
    wait_until(py, || JOBS.borrow().iter().all(|job| job.thread == thread));
}

/// Lets jobs start again.
#[pyfunction]
pub fn after_fork() {
    FORKING.set(None);
}
