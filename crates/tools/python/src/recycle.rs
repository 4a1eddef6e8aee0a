//! Classes whose objects are used again. A walk makes and drops seven for each op, which would be most of its time.
#![allow(unsafe_code)]

use std::cell::{Cell, OnceCell, UnsafeCell};
use std::ffi::{CStr, c_int, c_void};
use std::marker::PhantomData;
use std::ptr::NonNull;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;
use pyo3::types::{PyTuple, PyType};
use pyo3::{PyClass, ffi};

use crate::classes;
use crate::direct::{self, Direct};
use crate::gil::Gil;
use crate::stack::Stack;
use crate::subclass::{new_class, slot, slot_of};

/// What an object holds. It is set once in each of the object's lives.
pub struct Content<T> {
    value: Gil<UnsafeCell<Option<T>>>,
    /// Where the object goes when it is dead, if it is to be used again.
    pool: Gil<Cell<Option<&'static Pool>>>,
}

impl<T> Default for Content<T> {
    fn default() -> Self {
        Self { value: Gil::default(), pool: Gil::default() }
    }
}

impl<T> Content<T> {
    #[inline]
    pub fn get(&self) -> Option<&T> {
        // SAFETY: a value that is there stays until the object is dead.
        unsafe { &*self.value.get() }.as_ref()
    }

    /// Only an object that Python has made of a private base class has none.
    #[inline]
    pub fn require(&self) -> PyResult<&T> {
        self.get().ok_or_else(|| PyRuntimeError::new_err("the object refers to nothing"))
    }

    /// Gives `value` back if there is one already.
    #[inline]
    pub fn set(&self, value: T) -> Result<(), T> {
        if self.get().is_some() {
            return Err(value);
        }
        // SAFETY: nothing refers to a value that is not there.
        unsafe { self.value.get().write(Some(value)) };
        Ok(())
    }

    /// # Safety
    /// Its object is dead.
    #[inline(always)]
    pub unsafe fn clear(&self) {
        // SAFETY: so nothing refers to the value.
        drop(unsafe { &mut *self.value.get() }.take());
    }
}

/// The base of some recycled classes. Its `#[new]` takes no argument, and leaves the content unset.
pub trait Recycled: PyClass<Frozen = True> + Sync {
    type Item;

    fn content(&self) -> &Content<Self::Item>;

    /// Whether a dead object can go back to the pool. Its content is then dropped with no word to PyO3, which would put
    /// off dropping a `Py`, so that must drop none.
    fn is_reusable(&self) -> bool;
}

/// A class, and dead objects of it. They keep their reference to it.
struct Pool {
    class: OnceCell<Py<PyType>>,
    dead: Stack<NonNull<ffi::PyObject>>,
}

/// A subclass of `T` that adds nothing to its objects.
pub struct RecycledClass<T>(Gil<Pool>, PhantomData<T>);

/// What Python can do with a recycled class of `T`, and with its objects.
pub struct Protocol<T> {
    is_open: bool,
    slots: Vec<ffi::PyType_Slot>,
    base: PhantomData<T>,
}

impl<T> Protocol<T> {
    /// It can call the class, and derive from it.
    pub const OPEN: Self = Self { is_open: true, slots: Vec::new(), base: PhantomData };
    pub const CLOSED: Self = Self { is_open: false, slots: Vec::new(), base: PhantomData };

    /// `F` is `__iter__`.
    pub fn iterable<F: Direct<Class = T>>() -> Self {
        Self::CLOSED.with(ffi::Py_tp_iter, direct::call::<F> as ffi::getiterfunc as _)
    }

    /// `F` is `__next__`.
    pub fn iterator<F: Direct<Class = T>>() -> Self {
        Self::CLOSED
            .with(ffi::Py_tp_iter, ffi::PyObject_SelfIter as ffi::getiterfunc as _)
            .with(ffi::Py_tp_iternext, direct::call::<F> as ffi::iternextfunc as _)
    }

    fn with(mut self, number: c_int, content: *mut c_void) -> Self {
        self.slots.push(slot(number, content));
        self
    }
}

impl<T: Recycled> RecycledClass<T> {
    pub const fn new() -> Self {
        Self(Gil(Pool { class: OnceCell::new(), dead: Stack::new() }), PhantomData)
    }

    /// Makes the class, and adds it to `module`.
    pub fn define(
        &self,
        module: &Bound<'_, PyModule>,
        name: &'static CStr,
        documentation: &'static CStr,
        protocol: Protocol<T>,
    ) -> PyResult<()> {
        let py = module.py();
        let Protocol { is_open, slots, .. } = protocol
            .with(ffi::Py_tp_dealloc, dealloc::<T> as ffi::destructor as _)
            .with(ffi::Py_tp_doc, documentation.as_ptr().cast_mut().cast());
        let flags = if is_open { ffi::Py_TPFLAGS_BASETYPE } else { ffi::Py_TPFLAGS_DISALLOW_INSTANTIATION };
        // SAFETY: a protocol's functions have the types of their slots, and take objects of `T`.
        let class = unsafe { new_class(&py.get_type::<T>(), name, 0, flags, slots) }?;
        let class = self.0.class.get_or_init(|| class.unbind()).bind(py);
        module.add(class.name()?, class)
    }

    #[inline]
    pub fn class<'a, 'py>(&'a self, py: Python<'py>) -> &'a Bound<'py, PyType> {
        self.0.class.get().expect("it is defined when the module is imported").bind(py)
    }

    /// An object of the class.
    #[inline(always)]
    pub fn make<'py>(&'static self, py: Python<'py>, item: T::Item) -> PyResult<Bound<'py, T>> {
        let object = match self.0.dead.pop() {
            // SAFETY: it is a whole object of the class, whose count of references is zero.
            Some(dead) => unsafe {
                (*dead.as_ptr()).ob_refcnt = 1;
                Bound::from_owned_ptr(py, dead.as_ptr()).cast_into_unchecked()
            },
            None => self.make_new(py)?,
        };
        // SAFETY: the object is new or was dead, so it has no content, and nothing else refers to it.
        unsafe { object.get().content().value.get().write(Some(item)) };
        Ok(object)
    }

    #[inline(never)]
    fn make_new<'py>(&'static self, py: Python<'py>) -> PyResult<Bound<'py, T>> {
        let object = classes::instantiate::<T>(self.class(py), &PyTuple::empty(py))?;
        object.get().content().pool.set(Some(&self.0));
        Ok(object)
    }
}

unsafe extern "C" fn dealloc<T: Recycled>(object: *mut ffi::PyObject) {
    // SAFETY: Python calls this attached, for an object of a subclass of `T` to which nothing refers.
    unsafe {
        let py = Python::assume_attached();
        let view = Borrowed::from_ptr(py, object).cast_unchecked::<T>();
        let content = view.get().content();
        // Its `__class__` may have been assigned.
        let takes = |pool: &&Pool| {
            pool.class.get().is_some_and(|class| class.as_ptr() == ffi::Py_TYPE(object).cast()) && !pool.dead.is_full()
        };
        match content.pool.get().filter(takes) {
            Some(pool) if view.get().is_reusable() => {
                content.clear();
                pool.dead.push(NonNull::new_unchecked(object));
            }
            _ => std::mem::transmute::<*mut c_void, ffi::destructor>(slot_of::<T>(py, ffi::Py_tp_dealloc))(object),
        }
    }
}
