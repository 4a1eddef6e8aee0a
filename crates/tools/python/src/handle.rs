//! What Python holds of an op, a value or a block.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::{Rc, Weak};

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use mlirs::pass::Rewriter;
use mlirs::{Block, BlockId, Module, Op, OpId, Value, ValueId};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::context::Context;
use crate::errors::{catch, internal_error};
use crate::gil::Gil;
use crate::links::Links;
use crate::stack::Stack;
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
///
/// Most handles are dropped before anything moves and are never compared, so a node is listed by its id only on need.
pub struct Table<I: Id> {
    listed: RefCell<HashMap<I, Weak<Node<I>>>>,
    /// Every node that is fresh or spare, and some that no longer are.
    unlisted: RefCell<Vec<Weak<Node<I>>>>,
    spare: Stack<Rc<Node<I>>>,
    pub links: Links<I>,
}

impl<I: Id> Default for Table<I> {
    fn default() -> Self {
        Self { listed: RefCell::default(), unlisted: RefCell::default(), spare: Stack::new(), links: Links::default() }
    }
}

impl<I: Id> Table<I> {
    #[cold]
    fn new_node(&self) -> Rc<Node<I>> {
        let node = Rc::new(Node(RefCell::new(Place::Spare)));
        let mut unlisted = self.unlisted.borrow_mut();
        if unlisted.len() == unlisted.capacity() {
            let is_unlisted = |node: Rc<Node<I>>| matches!(*node.0.borrow(), Place::Spare | Place::Fresh(..));
            unlisted.retain(|node| node.upgrade().is_some_and(is_unlisted));
            let kept = unlisted.len();
            unlisted.reserve(kept);
        }
        unlisted.push(Rc::downgrade(&node));
        node
    }

    fn list_all(&self) {
        while self.spare.pop().is_some() {}
        self.unlisted.take().iter().filter_map(Weak::upgrade).for_each(|node| node.list());
    }
}

enum Place<I: Id> {
    Spare,
    Fresh(Rc<Store>, I),
    /// A move updates it.
    Listed(Rc<Store>, I),
    /// That node was listed first for the same thing.
    Same(Rc<Node<I>>),
}

struct Node<I: Id>(RefCell<Place<I>>);

impl<I: Id> Node<I> {
    #[inline(always)]
    fn with<R>(&self, read: impl Fn(&Rc<Store>, I) -> R + Copy) -> R {
        match &*self.0.borrow() {
            Place::Fresh(store, id) | Place::Listed(store, id) => read(store, *id),
            Place::Same(first) => match &*first.0.borrow() {
                Place::Listed(store, id) => read(store, *id),
                _ => unreachable!("a node stays listed"),
            },
            Place::Spare => unreachable!("no handle has a spare node"),
        }
    }

    fn list(self: &Rc<Self>) {
        let mut place = self.0.borrow_mut();
        let Place::Fresh(store, id) = &*place else { return };
        let listed = match I::table(store).listed.borrow_mut().entry(*id) {
            Entry::Occupied(first) => {
                Place::Same(first.get().upgrade().expect("a node leaves the table when it is dropped"))
            }
            Entry::Vacant(entry) => {
                entry.insert(Rc::downgrade(self));
                Place::Listed(store.clone(), *id)
            }
        };
        *place = listed;
    }
}

impl<I: Id> Drop for Node<I> {
    fn drop(&mut self) {
        if let Place::Listed(store, id) = self.0.get_mut() {
            I::table(store).listed.borrow_mut().remove(id);
        }
    }
}

/// All handles to one thing lead to one listed node. So a move updates them all, and their equality and hash outlast it.
#[derive(Clone)]
pub struct Handle<I: Id>(Gil<Rc<Node<I>>>);

impl<I: Id> Drop for Handle<I> {
    #[inline(always)]
    fn drop(&mut self) {
        if Rc::strong_count(&self.0) > 1 {
            return;
        }
        let mut place = self.0.0.0.borrow_mut();
        let Place::Fresh(store, _) = &*place else { return };
        let spare = &I::table(store).spare;
        if !spare.is_full() && Rc::strong_count(store) > 1 {
            spare.push(self.0.0.clone());
            *place = Place::Spare;
        }
    }
}

impl<I: Id> Handle<I> {
    #[inline(always)]
    pub fn new(store: &Rc<Store>, id: I) -> Self {
        let table = I::table(store);
        let node = table.spare.pop().unwrap_or_else(|| table.new_node());
        // It was spare, and so has nothing to drop.
        std::mem::forget(node.0.replace(Place::Fresh(store.clone(), id)));
        Self(Gil(node))
    }

    #[inline]
    pub fn store(&self) -> Rc<Store> {
        self.0.with(|store, _| store.clone())
    }

    #[inline]
    pub fn id(&self) -> I {
        self.0.with(|_, id| id)
    }

    pub fn context<'py>(&self, py: Python<'py>) -> Bound<'py, Context> {
        self.0.with(|store, _| store.context.bind(py).clone())
    }

    /// Whether dropping it may drop its store.
    #[inline]
    pub fn may_be_last(&self) -> bool {
        Rc::strong_count(&self.0) == 1 && self.0.with(|store, _| Rc::strong_count(store) == 1)
    }

    /// What equal handles, and no others, have in common.
    pub fn identity(&self) -> usize {
        self.0.list();
        let first = match &*self.0.0.0.borrow() {
            Place::Same(first) => Rc::as_ptr(first),
            _ => Rc::as_ptr(&self.0),
        };
        first.addr() / align_of::<Node<I>>()
    }

    #[inline(always)]
    pub fn read<R>(&self, work: impl FnOnce(&Rc<Store>, I::View<'_>) -> PyResult<R>) -> PyResult<R> {
        catch(|| self.peek(work)).map_err(internal_error)?
    }

    /// As `read`, for a [direct](crate::direct) call, which catches a panic itself.
    #[inline(always)]
    pub fn peek<R>(&self, work: impl FnOnce(&Rc<Store>, I::View<'_>) -> PyResult<R>) -> PyResult<R> {
        let (store, id) = self.0.with(|store, id| (store.clone(), id));
        store.peek(
            #[inline(always)]
            |module| work(&store, id.live(module)?),
        )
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
    I::table(from).list_all();
    let Some(node) = I::table(from).listed.borrow_mut().remove(&old).and_then(|node| node.upgrade()) else { return };
    node.0.replace(Place::Listed(to.clone(), new));
    I::table(to).listed.borrow_mut().entry(new).or_insert_with(|| Rc::downgrade(&node));
}
