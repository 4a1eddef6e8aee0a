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

use crate::direct::share;
use crate::gil::Gil;
use crate::operation::OpView;
use crate::recycle_views;

#[derive(Default)]
struct Classes {
    of_ops: RefCell<HashMap<OpName, (Py<PyType>, Constructor)>>,
    op_names: RefCell<HashMap<OpName, Py<PyString>>>,
    of_kinds: RefCell<HashMap<&'static str, Py<PyType>>>,
}

static CLASSES: LazyLock<Gil<Classes>> = LazyLock::new(Gil::default);
static HAS_CASTERS: Gil<Cell<bool>> = Gil(Cell::new(false));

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

/// A view with no op yet, of the class for a kind of op.
#[inline]
pub fn blank_view(py: Python<'_>, name: OpName) -> PyResult<Bound<'_, OpView>> {
    let known = CLASSES.of_ops.borrow().get(&name).map(|(class, new)| (share(class.bind(py)), *new));
    let (class, new) = known.map_or_else(|| find_op_class(py, name), Ok)?;
    new.call(&class, &PyTuple::empty(py))
}

#[cold]
fn find_op_class(py: Python<'_>, name: OpName) -> PyResult<(Bound<'_, PyType>, Constructor)> {
    let class = subclass::<OpView>(py, "op_class", name.as_str())?;
    let is_from_spec = derives(&class, recycle_views::class(py));
    let new = if is_from_spec {
        Constructor::of(recycle_views::class(py))
    } else {
        Constructor::of(&py.get_type::<OpView>())
    };
    let _replaced = CLASSES.of_ops.borrow_mut().insert(name, (class.clone().unbind(), new));
    Ok((class, new))
}

#[inline]
pub fn op_name(py: Python<'_>, name: OpName) -> PyResult<Bound<'_, PyString>> {
    cached(py, &CLASSES.op_names, name, || Ok(PyString::intern(py, name.as_str())))
}

/// The class for a kind of type or attribute, whose native base is `T`.
pub fn kind_class<'py, T: PyClass>(py: Python<'py>, kind: &'static str) -> PyResult<Bound<'py, PyType>> {
    cached(py, &CLASSES.of_kinds, kind, || subclass::<T>(py, "kind_class", kind))
}

fn subclass<'py, T: PyClass>(py: Python<'py>, finder: &str, key: &str) -> PyResult<Bound<'py, PyType>> {
    let class = host(py, finder)?.call1((key,))?.cast_into::<PyType>()?;
    match derives(&class, &py.get_type::<T>()) {
        true => Ok(class),
        false => Err(PyValueError::new_err(format!("{class} cannot stand for '{key}'"))),
    }
}

/// As `issubclass`, which is slower and which a metaclass can sway.
fn derives(class: &Bound<'_, PyType>, base: &Bound<'_, PyType>) -> bool {
    // SAFETY: both are live types.
    unsafe { ffi::PyType_IsSubtype(class.as_type_ptr(), base.as_type_ptr()) != 0 }
}

/// The `__new__` of a native class, which also makes objects of its subclasses.
#[derive(Clone, Copy)]
pub struct Constructor(ffi::newfunc);

impl Constructor {
    /// Panics if the class has none.
    #[inline]
    pub fn of(class: &Bound<'_, PyType>) -> Self {
        // SAFETY: the class is live, and that slot is a `newfunc` or null.
        let new: Option<ffi::newfunc> =
            unsafe { std::mem::transmute(ffi::PyType_GetSlot(class.as_type_ptr(), ffi::Py_tp_new)) };
        Self(new.expect("the class has a `#[new]`"))
    }

    /// Runs no `__init__`. `class` must derive from the constructor's class, and that from `T`.
    #[inline]
    pub fn call<'py, T: PyClass>(
        self,
        class: &Bound<'py, PyType>,
        arguments: &Bound<'py, PyTuple>,
    ) -> PyResult<Bound<'py, T>> {
        // SAFETY: it takes any subclass, and gives a new reference.
        unsafe {
            let made = self.0(class.as_type_ptr(), arguments.as_ptr(), std::ptr::null_mut());
            Ok(Bound::from_owned_ptr_or_err(class.py(), made)?.cast_into_unchecked())
        }
    }
}

/// Makes an instance of `class`, which derives from `T`, with the `__new__` of `T`.
#[inline]
pub fn instantiate<'py, T: PyClass>(
    class: &Bound<'py, PyType>,
    arguments: &Bound<'py, PyTuple>,
) -> PyResult<Bound<'py, T>> {
    Constructor::of(&class.py().get_type::<T>()).call(class, arguments)
}

/// Whether a class of types or attributes covers a kind.
pub fn covers(class: &Bound<'_, PyType>, kind: &Bound<'_, PyAny>) -> PyResult<bool> {
    let kinds = class.getattr(intern!(class.py(), "_kinds"))?;
    Ok(kinds.is_none() || kinds.contains(kind)?)
}

/// Lets the casters that the user has registered choose another class for a type, an attribute or a value.
#[inline(always)]
pub fn cast<'py>(object: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    #[inline(never)]
    fn by_caster<'py>(object: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        host(object.py(), "cast")?.call1((object,))
    }
    if HAS_CASTERS.get() { by_caster(object) } else { Ok(object) }
}

/// Says that a caster has been registered.
#[pyfunction]
pub fn use_casters() {
    HAS_CASTERS.set(true);
}

/// Says that a class has been registered.
#[pyfunction]
pub fn forget_classes() {
    drop((CLASSES.of_ops.take(), CLASSES.of_kinds.take()));
    recycle_views::forget_classes();
}
