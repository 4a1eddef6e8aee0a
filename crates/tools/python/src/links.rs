//! Uses of values and blocks across arenas.
//!
//! A script passes through such states on its way to valid IR: it builds a detached op on attached values, or moves
//! ops to another function one by one. The op then uses a stand-in in its own arena, and a link says for what. Links
//! are weak both ways, so no trees keep each other alive.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use hashbrown::HashMap;
use mlirs::pass::Rewriter;
use mlirs::{BlockId, Build, Diagnostic, Module, Op, OpId, Type, ValueId};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::handle::{Handle, Id};
use crate::store::Store;

/// What an op can use: a value as an operand, or a block as a successor.
pub trait Used: Id {
    fn arena(self) -> usize;
    fn ty(view: Self::View<'_>) -> Type;
    /// Each user in its own arena, with the position of the use.
    fn local_uses(view: Self::View<'_>) -> Vec<(OpId, usize)>;
    fn stand_in(module: &mut Module, near: BlockId, ty: Type) -> Self;
    /// Gives what was used before.
    fn set(self, rewriter: &mut Rewriter<'_>, user: OpId, index: usize) -> Self;
}

impl Used for ValueId {
    fn arena(self) -> usize {
        self.arena_index()
    }

    fn ty(value: mlirs::Value<'_>) -> Type {
        value.ty()
    }

    fn local_uses(value: mlirs::Value<'_>) -> Vec<(OpId, usize)> {
        value.uses().map(|it| (it.user().id(), it.index())).collect()
    }

    fn stand_in(module: &mut Module, near: BlockId, ty: Type) -> Self {
        module.create_placeholder(near, ty)
    }

    fn set(self, rewriter: &mut Rewriter<'_>, user: OpId, index: usize) -> Self {
        let old = rewriter.op(user).operand(index).id();
        rewriter.set_operand(user, index, self);
        old
    }
}

impl Used for BlockId {
    fn arena(self) -> usize {
        self.arena_index()
    }

    fn ty(_: mlirs::Block<'_>) -> Type {
        Type::NONE
    }

    fn local_uses(block: mlirs::Block<'_>) -> Vec<(OpId, usize)> {
        block.uses().map(|it| (it.user().id(), it.index())).collect()
    }

    fn stand_in(module: &mut Module, near: BlockId, _: Type) -> Self {
        module.create_detached_block(near)
    }

    fn set(self, rewriter: &mut Rewriter<'_>, user: OpId, index: usize) -> Self {
        let old = rewriter.op(user).successor(index).id();
        rewriter.modify(user, |module| module.set_successor(user, index, self));
        old
    }
}

/// A value or block to use, wherever it is.
#[derive(Clone)]
pub struct Target<I> {
    store: Weak<Store>,
    pub id: I,
    pub ty: Type,
}

struct Link<I> {
    target: Target<I>,
    user_store: Weak<Store>,
    stand_in: I,
}

pub struct Links<I> {
    /// By the stand-in.
    imports: RefCell<HashMap<I, Rc<Link<I>>>>,
    /// By what they stand for.
    exports: RefCell<HashMap<I, Vec<Weak<Link<I>>>>>,
}

impl<I> Default for Links<I> {
    fn default() -> Self {
        Self { imports: RefCell::default(), exports: RefCell::default() }
    }
}

impl<I: Used> Target<I> {
    pub fn new(store: &Rc<Store>, id: I, ty: Type) -> Self {
        Self { store: Rc::downgrade(store), id, ty }
    }

    pub fn of(handle: &Handle<I>) -> PyResult<Self> {
        handle.read(|store, view| Ok(Self::new(store, handle.id(), I::ty(view))))
    }

    /// What an operand or successor in `store` stands for, if it is a stand-in.
    #[inline]
    pub fn behind(store: &Store, id: I) -> Option<Self> {
        let imports = I::table(store).links.imports.borrow();
        if imports.is_empty() { None } else { Some(imports.get(&id)?.target.clone()) }
    }

    pub fn is_in(&self, store: &Rc<Store>) -> bool {
        std::ptr::eq(self.store.as_ptr(), Rc::as_ptr(store))
    }

    pub fn store(&self) -> PyResult<Rc<Store>> {
        let gone = || PyRuntimeError::new_err(format!("the op uses a {} that no longer exists", I::NOUN));
        self.store.upgrade().ok_or_else(gone)
    }

    pub fn handle(&self) -> PyResult<Handle<I>> {
        Ok(Handle::new(&self.store()?, self.id))
    }

    #[inline]
    pub fn check_context(&self, user: &Store) -> PyResult<()> {
        match std::ptr::eq(self.store.as_ptr(), user)
            || self.store.upgrade().is_none_or(|store| store.context.is(&user.context))
        {
            true => Ok(()),
            false => Err(PyValueError::new_err(format!("the {} belongs to another Context", I::NOUN))),
        }
    }

    /// Itself, or a new stand-in, for an op in the arena of `near`.
    #[inline]
    pub fn localize(&self, store: &Rc<Store>, module: &mut Module, near: BlockId) -> I {
        if self.is_in(store) && self.id.arena() == near.arena_index() && self.id.view(module).is_some() {
            return self.id;
        }
        let stand_in = I::stand_in(module, near, self.ty);
        let link = Rc::new(Link { target: self.clone(), user_store: Rc::downgrade(store), stand_in });
        if let Some(home) = self.store.upgrade() {
            let mut exports = I::table(&home).links.exports.borrow_mut();
            if exports.len() == exports.capacity() {
                exports.retain(|_, links| links.iter().any(|link| link.strong_count() > 0));
                let live = exports.len();
                exports.reserve(live);
            }
            let links = exports.entry(self.id).or_default();
            if links.len() == links.capacity() {
                links.retain(|link| link.strong_count() > 0);
                links.reserve(links.len());
            }
            links.push(Rc::downgrade(&link));
        }
        let mut imports = I::table(store).links.imports.borrow_mut();
        imports.insert(stand_in, link);
        stand_in
    }
}

/// The handle to what an op in `store` uses.
#[inline]
pub fn resolve<I: Used>(store: &Rc<Store>, id: I) -> PyResult<Handle<I>> {
    Target::behind(store, id).map_or_else(|| Ok(Handle::new(store, id)), |target| target.handle())
}

/// An operand or a successor of an op.
pub struct Use {
    pub store: Rc<Store>,
    pub user: OpId,
    pub index: usize,
}

impl Use {
    pub fn set<I: Used>(&self, target: &Target<I>) -> PyResult<()> {
        target.check_context(&self.store)?;
        self.store.edit(|rewriter| {
            let near = self.user.live(rewriter.module())?.block().map(BlockId::from).or(self.store.holder);
            let near = near.ok_or_else(|| PyValueError::new_err("the operands of this op cannot be changed here"))?;
            let old = target.localize(&self.store, rewriter.module_mut(), near).set(rewriter, self.user, self.index);
            let mut imports = I::table(&self.store).links.imports.borrow_mut();
            if imports.contains_key(&old) && old.view(rewriter.module()).is_none_or(|it| I::local_uses(it).is_empty()) {
                imports.remove(&old);
            }
            Ok(())
        })
    }
}

/// Every use of a value or block, in any store.
pub fn uses<I: Used>(store: &Rc<Store>, id: I) -> PyResult<Vec<Use>> {
    let at = |store: &Rc<Store>, (user, index)| Use { store: store.clone(), user, index };
    let local = store.read(|module| Ok(I::local_uses(id.live(module)?)))?;
    let mut uses: Vec<Use> = local.into_iter().map(|it| at(store, it)).collect();
    let links = I::table(store).links.exports.borrow().get(&id).cloned().unwrap_or_default();
    for link in links.iter().filter_map(Weak::upgrade) {
        let Some(other) = link.user_store.upgrade().filter(|other| !other.is_gone()) else { continue };
        let found = other.read(|module| Ok(link.stand_in.view(module).map(I::local_uses).unwrap_or_default()))?;
        uses.extend(found.into_iter().map(|it| at(&other, it)));
    }
    Ok(uses)
}

/// Sets each of `uses`, or none if one is in IR that cannot be changed now.
pub fn set_all<I: Used>(uses: &[Use], target: &Target<I>) -> PyResult<()> {
    uses.iter().try_for_each(|it| it.store.check_editable().and_then(|()| target.check_context(&it.store)))?;
    uses.iter().try_for_each(|it| it.set(target))
}

/// An error at an op inside `scope` that uses a stand-in. The engine must not verify or transform such IR.
pub fn find_unresolved(store: &Rc<Store>, scope: Op<'_>) -> Option<Diagnostic> {
    find::<ValueId>(store, scope).or_else(|| find::<BlockId>(store, scope))
}

fn find<I: Used>(store: &Rc<Store>, scope: Op<'_>) -> Option<Diagnostic> {
    let module = scope.module();
    let users = |stand_in: I| stand_in.view(module).map(I::local_uses).unwrap_or_default();
    let mut imports = I::table(store).links.imports.borrow_mut();
    imports.retain(|&stand_in, _| !users(stand_in).is_empty());
    let by_user = imports.values().flat_map(|link| users(link.stand_in).into_iter().map(move |it| (it.0, link)));
    let by_user: HashMap<OpId, &Rc<Link<I>>> = by_user.collect();
    if by_user.is_empty() {
        return None;
    }
    // A detached op may take values from the place where it will be.
    let mut ops = scope.walk().skip(usize::from(scope.block().is_none() && !scope.has_successors()));
    let (user, link) = ops.find_map(|op| Some((op, by_user.get(&op.id())?)))?;
    let target = &link.target;
    let exists = |store: Rc<Store>| store.read(|module| target.id.live(module).map(drop)).is_ok();
    let reason = match target.store.upgrade().is_some_and(exists) {
        false => "it no longer exists",
        true if target.is_in(store) => "it is on the other side of an op that is isolated from above",
        true => "it is in another module, or in an op that has not been inserted",
    };
    Some(user.error(format!("using {} defined outside the region", I::NOUN)).with_note(None, reason))
}
