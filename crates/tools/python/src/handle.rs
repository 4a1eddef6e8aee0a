//! What Python holds of an op, a value or a block.

use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::rc::{Rc, Weak};

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use mlirs::pass::Rewriter;
use mlirs::{Block, BlockId, Module, Op, OpId, Value, ValueId};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::context::Context;
use crate::gil::Gil;
use crate::links::Links;
use crate::store::Store;

pub trait Id: Copy + Eq + Hash + 'static {
    const NOUN: &'static str;
    type View<'a>: Copy;

    fn view(self, module: &Module) -> Option<Self::View<'_>>;
    fn table(store: &Store) -> &Table<Self>;

    #[inline]
    fn live(self, module: &Module) -> PyResult<Self::View<'_>> {
        self.view(module).ok_or_else(|| erased(Self::NOUN))
    }
}

#[cold]
fn erased(noun: &str) -> PyErr {
    PyRuntimeError::new_err(format!("the {noun} has been invalidated: it was erased, or a pass has replaced it"))
}

macro_rules! ids {
    ($($id:ident $view:ident $noun:literal $get:ident $table:ident;)*) => {$(
        impl Id for $id {
            const NOUN: &'static str = $noun;
            type View<'a> = $view<'a>;

            #[inline]
            fn view(self, module: &Module) -> Option<$view<'_>> {
                module.$get(self)
            }

            #[inline]
            fn table(store: &Store) -> &Table<Self> {
                &store.$table
            }
        }
    )*};
}

ids! {
    OpId Op "operation" get_op ops;
    ValueId Value "value" get_value values;
    BlockId Block "block" get_block blocks;
}

/// What a store knows of the references to its ops, its values or its blocks.
pub struct Table<I: Id> {
    nodes: RefCell<HashMap<I, Weak<Node<I>>>>,
    pub links: Links<I>,
}

impl<I: Id> Default for Table<I> {
    fn default() -> Self {
        Self { nodes: RefCell::default(), links: Links::default() }
    }
}

struct Node<I: Id> {
    store: RefCell<Rc<Store>>,
    id: Cell<I>,
}

impl<I: Id> Drop for Node<I> {
    fn drop(&mut self) {
        I::table(self.store.get_mut()).nodes.borrow_mut().remove(&self.id.get());
    }
}

/// All handles to one thing share a node. So a move updates them all, and their equality and hash outlast it.
#[derive(Clone)]
pub struct Handle<I: Id>(Gil<Rc<Node<I>>>);

impl<I: Id> Handle<I> {
    #[inline]
    pub fn new(store: &Rc<Store>, id: I) -> Self {
        let node = match I::table(store).nodes.borrow_mut().entry(id) {
            Entry::Occupied(known) => known.get().upgrade().expect("a node leaves the table when it is dropped"),
            Entry::Vacant(entry) => {
                let node = Rc::new(Node { store: RefCell::new(store.clone()), id: Cell::new(id) });
                entry.insert(Rc::downgrade(&node));
                node
            }
        };
        Self(Gil(node))
    }

    #[inline]
    pub fn store(&self) -> Rc<Store> {
        self.0.store.borrow().clone()
    }

    #[inline]
    pub fn id(&self) -> I {
        self.0.id.get()
    }

    pub fn context<'py>(&self, py: Python<'py>) -> Bound<'py, Context> {
        self.store().context.bind(py).clone()
    }

    /// What equal handles, and no others, have in common.
    pub fn identity(&self) -> usize {
        Rc::as_ptr(&self.0).addr() / align_of::<Node<I>>()
    }

    #[inline]
    pub fn read<R>(&self, work: impl FnOnce(&Rc<Store>, I::View<'_>) -> PyResult<R>) -> PyResult<R> {
        let store = self.store();
        store.read(|module| work(&store, self.id().live(module)?))
    }

    /// An edit that cannot be refused.
    pub fn change<R>(&self, work: impl FnOnce(&mut Rewriter<'_>, I) -> R) -> PyResult<R> {
        self.edit(|rewriter, id| Ok(work(rewriter, id)))
    }

    pub fn edit<R>(&self, work: impl FnOnce(&mut Rewriter<'_>, I) -> PyResult<R>) -> PyResult<R> {
        self.store().edit(|rewriter| {
            self.id().live(rewriter.module_mut())?;
            work(rewriter, self.id())
        })
    }
}

/// Makes the handles to `old` name `new`, which has none yet.
pub fn rehome<I: Id>(from: &Rc<Store>, old: I, to: &Rc<Store>, new: I) {
    let Some(node) = I::table(from).nodes.borrow_mut().remove(&old).and_then(|node| node.upgrade()) else { return };
    node.id.set(new);
    node.store.replace(to.clone());
    I::table(to).nodes.borrow_mut().entry(new).or_insert_with(|| Rc::downgrade(&node));
}
