//! The Python classes that stand for kinds of op, type and attribute, and the Python half of the package.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;

use hashbrown::HashMap;
use mlirs::OpName;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple, PyType};
use pyo3::{PyClass, ffi, intern};

use crate::gil::Gil;

#[derive(Default)]
struct Classes {
    of_ops: RefCell<HashMap<OpName, Py<PyType>>>,
    op_names: RefCell<HashMap<OpName, Py<PyString>>>,
    of_kinds: RefCell<HashMap<&'static str, Py<PyType>>>,
    has_casters: Cell<bool>,
}

static CLASSES: LazyLock<Gil<Classes>> = LazyLock::new(Gil::default);

/// A function of `mlirs._host`.
pub fn host<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    static HOST: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    HOST.get_or_try_init(py, || py.import("mlirs._host").map(Bound::unbind))?.bind(py).getattr(name)
}

#[inline]
fn cached<'py, K: Eq + std::hash::Hash, T>(
    py: Python<'py>,
    cache: &RefCell<HashMap<K, Py<T>>>,
    key: K,
    make: impl FnOnce() -> PyResult<Bound<'py, T>>,
) -> PyResult<Bound<'py, T>> {
    if let Some(known) = cache.borrow().get(&key) {
        return Ok(known.bind(py).clone());
    }
    let made = make()?;
    let _replaced = cache.borrow_mut().insert(key, made.clone().unbind());
    Ok(made)
}

pub fn op_class(py: Python<'_>, name: OpName) -> PyResult<Bound<'_, PyType>> {
    cached(py, &CLASSES.of_ops, name, || subclass::<crate::operation::OpView>(py, "op_class", name.as_str()))
}

pub fn op_name(py: Python<'_>, name: OpName) -> PyResult<Bound<'_, PyString>> {
    cached(py, &CLASSES.op_names, name, || Ok(PyString::intern(py, name.as_str())))
}

/// The class for a kind of type or attribute, whose native base is `T`.
pub fn kind_class<'py, T: PyClass>(py: Python<'py>, kind: &'static str) -> PyResult<Bound<'py, PyType>> {
    cached(py, &CLASSES.of_kinds, kind, || subclass::<T>(py, "kind_class", kind))
}

fn subclass<'py, T: PyClass>(py: Python<'py>, finder: &str, key: &str) -> PyResult<Bound<'py, PyType>> {
    let class = host(py, finder)?.call1((key,))?.cast_into::<PyType>()?;
    match derives_from::<T>(&class) {
        true => Ok(class),
        false => Err(PyValueError::new_err(format!("{class} cannot stand for '{key}'"))),
    }
}

/// As `issubclass`, which is slower and which a metaclass can sway.
#[inline]
pub fn derives_from<T: PyClass>(class: &Bound<'_, PyType>) -> bool {
    // SAFETY: both are live types.
    unsafe { ffi::PyType_IsSubtype(class.as_type_ptr(), T::type_object_raw(class.py())) != 0 }
}

/// Makes an instance of `class` with the `__new__` of `T`, and runs no `__init__`.
///
/// `class` must be `T` or a subclass that Python made, as those from this module are.
#[inline]
pub fn instantiate<'py, T: PyClass>(
    class: &Bound<'py, PyType>,
    arguments: &Bound<'py, PyTuple>,
) -> PyResult<Bound<'py, T>> {
    let py = class.py();

    // SAFETY: `T` has a `#[new]`, so that slot is its `newfunc`, which takes any subclass and gives a new reference.
    unsafe {
        let new: ffi::newfunc = std::mem::transmute(ffi::PyType_GetSlot(T::type_object_raw(py), ffi::Py_tp_new));
        let made = new(class.as_type_ptr(), arguments.as_ptr(), std::ptr::null_mut());
        Ok(Bound::from_owned_ptr_or_err(py, made)?.cast_into_unchecked())
    }
}

/// Whether a class of types or attributes covers a kind.
pub fn covers(class: &Bound<'_, PyType>, kind: &Bound<'_, PyAny>) -> PyResult<bool> {
    let kinds = class.getattr(intern!(class.py(), "_kinds"))?;
    Ok(kinds.is_none() || kinds.contains(kind)?)
}

/// Lets the casters that the user has registered choose another class for a type, an attribute or a value.
#[inline]
pub fn cast<'py>(object: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if CLASSES.has_casters.get() { host(object.py(), "cast")?.call1((object,)) } else { Ok(object) }
}

/// Says that a caster has been registered.
#[pyfunction]
pub fn use_casters() {
    CLASSES.has_casters.set(true);
}

/// Says that a class has been registered.
#[pyfunction]
pub fn forget_classes() {
    drop((CLASSES.of_ops.take(), CLASSES.of_kinds.take()));
}
