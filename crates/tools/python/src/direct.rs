//! Functions that Python calls directly. What PyO3 does around a call costs as much as the hottest getters do.
//!
//! PyO3 does not know that such a function is attached, so it puts off dropping a `Py` until its next call.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_int};
use std::ptr::null_mut;

use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;
use pyo3::types::{PyBool, PyType};
use pyo3::{PyClass, ffi};

use crate::errors::{catch, internal_error};
use crate::subclass::{new_class, slot, slot_of};

/// A function of one object. For `__next__`, `None` is the end.
pub trait Direct {
    type Class: PyClass;

    fn call<'py>(object: &Bound<'py, Self::Class>) -> PyResult<Option<Bound<'py, PyAny>>>;
}

/// # Safety
/// Python calls it, on an object of the function's class.
#[inline]
pub unsafe extern "C" fn call<F: Direct>(object: *mut ffi::PyObject) -> *mut ffi::PyObject {
    // SAFETY: as the caller promises.
    let object = unsafe { Borrowed::from_ptr(Python::assume_attached(), object).cast_unchecked::<F::Class>() };
    let attempt = catch(|| match F::call(&object) {
        Ok(result) => result.map_or(null_mut(), Bound::into_ptr),
        Err(error) => raise(error),
    });
    attempt.unwrap_or_else(|message| raise(internal_error(message)))
}

/// Another reference to an object of ours, which is never immortal. PyO3 would call into Python for it.
#[inline(always)]
pub fn share<'py, T>(object: &Bound<'py, T>) -> Bound<'py, T> {
    // SAFETY: this is `Py_INCREF` in the stable ABI of 3.11, and the GIL is held.
    unsafe {
        (*object.as_ptr()).ob_refcnt += 1;
        Bound::from_owned_ptr(object.py(), object.as_ptr()).cast_into_unchecked()
    }
}

#[cold]
pub fn raise(error: PyErr) -> *mut ffi::PyObject {
    Python::attach(|py| error.restore(py));
    null_mut()
}

/// `==` for a frozen class that has a `__hash__`.
pub trait Equality: PyClass<Frozen = True> + Sync {
    fn equals(&self, other: &Self) -> bool;
}

unsafe extern "C" fn compare<T: Equality>(
    left: *mut ffi::PyObject,
    right: *mut ffi::PyObject,
    relation: c_int,
) -> *mut ffi::PyObject {
    // SAFETY: Python calls this attached, with two live objects of which the first is a `T`.
    let (left, right) = unsafe {
        let py = Python::assume_attached();
        (Borrowed::from_ptr(py, left).cast_unchecked::<T>(), Borrowed::from_ptr(py, right))
    };
    if relation != ffi::Py_EQ && relation != ffi::Py_NE {
        return left.py().NotImplemented().into_ptr();
    }
    let is_equal =
        left.as_ptr() == right.as_ptr() || right.cast::<T>().is_ok_and(|right| left.get().equals(right.get()));
    PyBool::new(left.py(), is_equal == (relation == ffi::Py_EQ)).to_owned().into_ptr()
}

/// A subclass of `T` that has its `==`.
pub fn with_equality<'py, T: Equality>(py: Python<'py>, name: &'static CStr) -> PyResult<Bound<'py, PyType>> {
    let slots = vec![
        slot(ffi::Py_tp_richcompare, compare::<T> as ffi::richcmpfunc as _),
        slot(ffi::Py_tp_hash, slot_of::<T>(py, ffi::Py_tp_hash)),
        slot(ffi::Py_tp_dealloc, slot_of::<T>(py, ffi::Py_tp_dealloc)),
    ];
    // SAFETY: each function has the type of its slot, and takes objects of `T`.
    unsafe { new_class(&py.get_type::<T>(), name, 0, ffi::Py_TPFLAGS_BASETYPE, slots) }
}
