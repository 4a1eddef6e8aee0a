//! A tree of ops, and who may touch it now.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;

use mlirs::pass::Rewriter;
use mlirs::{BlockId, Build, InsertionPoint, Location, Module, OpId, ValueId};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::context::Context;
use crate::errors::{catch, internal_error};
use crate::handle::Table;
use crate::job;

enum Content {
    Owned(Box<Module>),
    /// Lent to a verifier or a folder.
    Reading(NonNull<Module>),
    /// Lent to a pass or a pattern, whose driver hears of each change.
    Rewriting(NonNull<Rewriter<'static>>),
    /// A job is changing it.
    Busy,
    /// It is no more, for this reason.
    Gone(&'static str),
}

/// A module or a detached op. It lives as long as Python holds anything in it.
pub struct Store {
    pub context: Py<Context>,
    content: RefCell<Content>,
    /// A hidden block in the arena of a detached root, which gives its operands somewhere to be.
    pub holder: Option<BlockId>,
    /// The op that a pass or a pattern is running on. What is around it must stay where it is.
    pub scope: Cell<Option<OpId>>,
    pub edit_count: Cell<u64>,
    pub ops: Table<OpId>,
    pub values: Table<ValueId>,
    pub blocks: Table<BlockId>,
}

const IN_USE: &str = "the IR is in use: a pass, a verifier or another thread is working on it";
const RETURNED: &str = "the operation has been invalidated: it was only lent to a callback, which has returned";
const DAMAGED: &str = "the operation has been invalidated by an earlier internal error in mlirs";

impl Content {
    #[inline(always)]
    fn module(&self) -> PyResult<&Module> {
        match self {
            Self::Owned(module) => Ok(module),
            // SAFETY: the lender takes the pointer back only when nothing borrows the content.
            Self::Reading(module) => Ok(unsafe { module.as_ref() }),
            // SAFETY: as above, and the content is not borrowed mutably.
            Self::Rewriting(rewriter) => Ok(unsafe { rewriter.as_ref() }.module()),
            Self::Busy | Self::Gone(_) => Err(self.refusal()),
        }
    }

    #[cold]
    fn refusal(&self) -> PyErr {
        PyRuntimeError::new_err(match self {
            Self::Gone(reason) => reason,
            Self::Reading(_) => "a verifier or a folder cannot change the IR",
            _ => IN_USE,
        })
    }
}

#[cold]
fn in_use<E>(_: E) -> PyErr {
    PyRuntimeError::new_err(IN_USE)
}

impl Store {
    fn with(context: &Bound<'_, Context>, content: Content, holder: Option<BlockId>) -> Rc<Self> {
        Rc::new(Self {
            context: context.clone().unbind(),
            content: RefCell::new(content),
            holder,
            scope: Cell::new(None),
            edit_count: Cell::new(0),
            ops: Table::default(),
            values: Table::default(),
            blocks: Table::default(),
        })
    }

    pub fn new(context: &Bound<'_, Context>, module: Module) -> Rc<Self> {
        Self::with(context, Content::Owned(Box::new(module)), None)
    }

    /// A store for a detached op, and the point to make it at. [`Module::set_root`] must follow.
    pub fn for_detached_op(context: &Bound<'_, Context>) -> (Rc<Self>, InsertionPoint) {
        let module = Module::new(&context.get().engine(), Location::UNKNOWN);
        let holder = module.body().id();
        (Self::with(context, Content::Owned(Box::new(module)), Some(holder)), InsertionPoint::End(holder))
    }

    /// A store for one callback to [borrow](Self::lend) a module through.
    pub fn for_loan(context: &Bound<'_, Context>) -> Rc<Self> {
        Self::with(context, Content::Gone(RETURNED), None)
    }

    #[inline(always)]
    pub fn read<R>(&self, work: impl FnOnce(&Module) -> PyResult<R>) -> PyResult<R> {
        catch(|| self.peek(work)).map_err(internal_error)?
    }

    /// As `read`, for a [direct](crate::direct) call, which catches a panic itself.
    #[inline(always)]
    pub fn peek<R>(&self, work: impl FnOnce(&Module) -> PyResult<R>) -> PyResult<R> {
        work(self.content.try_borrow().map_err(in_use)?.module()?)
    }

    #[inline]
    pub fn edit<R>(&self, work: impl FnOnce(&mut Rewriter<'_>) -> PyResult<R>) -> PyResult<R> {
        self.follow_context();
        let mut content = self.content.try_borrow_mut().map_err(in_use)?;
        let outcome = match &mut *content {
            Content::Owned(module) => {
                let point = InsertionPoint::After(module.root().id());
                catch(|| work(&mut Rewriter::new(module, point)))
            }
            // SAFETY: the lender takes the pointer back only when nothing borrows the content, as this does.
            Content::Rewriting(rewriter) => catch(|| work(unsafe { rewriter.as_mut() })),
            other => return Err(other.refusal()),
        };
        self.edit_count.set(self.edit_count.get() + 1);
        outcome.map_err(internal_error)?
    }

    /// Fails where an edit would. An edit of two stores asks first, so that it is never left half done.
    pub fn check_editable(&self) -> PyResult<()> {
        match &*self.content.try_borrow_mut().map_err(in_use)? {
            Content::Owned(_) | Content::Rewriting(_) => Ok(()),
            other => Err(other.refusal()),
        }
    }

    pub fn is_lent_for_reading(&self) -> bool {
        self.content.try_borrow().is_ok_and(|content| matches!(*content, Content::Reading(_)))
    }

    pub fn is_gone(&self) -> bool {
        self.content.try_borrow().is_ok_and(|content| matches!(*content, Content::Gone(_)))
    }

    /// Gives the module the dialects and options that its context has now.
    #[inline]
    fn follow_context(&self) {
        if let Ok(mut content) = self.content.try_borrow_mut()
            && let Content::Owned(module) = &mut *content
            && !self.context.get().core().has_engine(module.context())
        {
            module.set_context(&self.context.get().engine());
        }
    }

    /// Frees the whole tree.
    pub fn destroy(&self, reason: &'static str) -> PyResult<()> {
        let mut content = self.content.try_borrow_mut().map_err(in_use)?;
        debug_assert!(matches!(*content, Content::Owned(_)), "the root of a loan cannot be removed");
        *content = Content::Gone(reason);
        Ok(())
    }

    /// Reads in a [job](job::run). Other threads may read meanwhile. The inner error is the message of a panic.
    pub fn read_in_job<R: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Module) -> R + Send,
    ) -> PyResult<Result<R, String>> {
        self.follow_context();
        let content = self.content.try_borrow().map_err(in_use)?;
        let module = content.module()?;
        job::run_at(self.context.bind(py), module.context(), None, || work(module))
    }

    /// Changes the module in a [job](job::run). Meanwhile only the job's callbacks can reach it.
    pub fn edit_in_job<R: Send>(
        self: &Rc<Self>,
        py: Python<'_>,
        work: impl FnOnce(&mut Module) -> R + Send,
    ) -> PyResult<R> {
        self.follow_context();
        self.check_editable()?;
        let mut taken = self.content.replace(Content::Busy);
        let module = match &mut taken {
            Content::Owned(module) => &mut **module,
            // SAFETY: the lender waits until the pointer is back in the store.
            Content::Rewriting(rewriter) => unsafe { rewriter.as_mut() }.module_mut(),
            _ => unreachable!("it is editable"),
        };
        let old_root = module.root().id();
        let engine = module.context().clone();
        let home = Some((self.clone(), std::ptr::from_mut(module).addr()));
        let outcome = job::run_at(self.context.bind(py), &engine, home, || work(module));
        self.edit_count.set(self.edit_count.get() + 1);
        if let (Ok(Err(_)), Content::Owned(_)) = (&outcome, &taken) {
            // The panic may have come while functions were checked out.
            taken = Content::Gone(DAMAGED);
        }
        // A pass may put a whole new module in place of the old one.
        let new_root = taken.module().map_or(old_root, |module| module.root().id());
        self.content.replace(taken);
        crate::handle::rehome(self, old_root, self, new_root);
        outcome?.map_err(internal_error)
    }

    /// Lets `work` read `module` through this store.
    pub fn lend<R>(&self, py: Python<'_>, module: &Module, work: impl FnOnce() -> R) -> R {
        let _loan = Loan::new(py, self, Content::Reading(module.into()), None);
        work()
    }

    /// Lets `work` change the module of `rewriter`, inside the op `scope`, through this store.
    pub fn lend_mut<R>(&self, py: Python<'_>, rewriter: &mut Rewriter<'_>, scope: OpId, work: impl FnOnce() -> R) -> R {
        let _loan = Loan::new(py, self, Content::Rewriting(NonNull::from(rewriter).cast()), Some(scope));
        work()
    }
}

/// Takes a pointer back out of a store, however the callback ends.
struct Loan<'a> {
    py: Python<'a>,
    store: &'a Store,
    address: Option<usize>,
    content: Content,
    scope: Option<OpId>,
}

fn address(content: &Content) -> Option<usize> {
    match content {
        Content::Reading(module) => Some(module.addr().get()),
        Content::Rewriting(rewriter) => Some(rewriter.addr().get()),
        _ => None,
    }
}

impl<'a> Loan<'a> {
    fn new(py: Python<'a>, store: &'a Store, lent: Content, scope: Option<OpId>) -> Self {
        let address = address(&lent);
        Self { py, store, address, content: store.content.replace(lent), scope: store.scope.replace(scope) }
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        // The callback may have handed an op to another thread, which is still in a job on it.
        let is_back = || self.store.content.try_borrow_mut().is_ok_and(|content| address(&content) == self.address);
        job::wait_until(self.py, is_back);
        std::mem::swap(&mut *self.store.content.borrow_mut(), &mut self.content);
        self.store.scope.set(self.scope);
    }
}
