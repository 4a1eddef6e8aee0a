//! Properties that are [called directly](crate::direct), and that remember which classes they serve.
#![allow(unsafe_code)]

use std::cell::{Cell, OnceCell};
use std::ptr::null_mut;

use pyo3::exceptions::{PyAttributeError, PyTypeError};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::classes;
use crate::direct::{self, Direct};
use crate::gil::Gil;
use crate::subclass::{new_class, slot};

const KNOWN_CLASS_BITS: u32 = 8;

struct Definition {
    name: &'static str,
    documentation: &'static str,
    owner: Py<PyType>,
    call: ffi::unaryfunc,
    /// Classes that derive from the owner, by a hash of their address. Each is kept alive, so that no other gets that.
    known: [Cell<*mut ffi::PyTypeObject>; 1 << KNOWN_CLASS_BITS],
}

#[pyclass(frozen, subclass, name = "_Getter", module = "mlirs._native")]
struct Getter(Gil<OnceCell<Definition>>);

#[pymethods]
impl Getter {
    #[new]
    fn new() -> Self {
        Self(Gil::default())
    }

    fn __set__(&self, _object: &Bound<'_, PyAny>, _value: &Bound<'_, PyAny>) -> PyResult<()> {
        let name = self.0.get().map_or("", |definition| definition.name);
        Err(PyAttributeError::new_err(format!("attribute '{name}' is not writable")))
    }

    #[getter]
    fn _documentation(&self) -> Option<&'static str> {
        self.0.get().map(|definition| definition.documentation)
    }
}

unsafe extern "C" fn get(
    getter: *mut ffi::PyObject,
    object: *mut ffi::PyObject,
    _: *mut ffi::PyObject,
) -> *mut ffi::PyObject {
    // SAFETY: Python calls this attached, with a `Getter` and perhaps a live object. A known class derives from the owner.
    unsafe {
        let getter = Borrowed::from_ptr(Python::assume_attached(), getter).cast_unchecked::<Getter>();
        let Some(definition) = getter.get().0.get().filter(|_| !object.is_null()) else {
            return getter.to_owned().into_ptr();
        };
        let class = ffi::Py_TYPE(object);
        let place = (class.addr() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - KNOWN_CLASS_BITS);
        let known = &definition.known[place as usize];
        if known.get() == class { (definition.call)(object) } else { get_of_new_class(definition, known, object) }
    }
}

/// # Safety
/// The thread is attached, and the object is live.
#[cold]
unsafe fn get_of_new_class(
    definition: &Definition,
    known: &Cell<*mut ffi::PyTypeObject>,
    object: *mut ffi::PyObject,
) -> *mut ffi::PyObject {
    // SAFETY: as the caller promises. The function is called only on an object of its class.
    unsafe {
        let class = ffi::Py_TYPE(object);
        if ffi::PyType_IsSubtype(class, definition.owner.as_ptr().cast()) == 0 {
            return direct::raise(PyTypeError::new_err(format!(
                "the property '{}' does not apply to this object",
                definition.name
            )));
        }
        ffi::Py_INCREF(class.cast());
        ffi::Py_XDECREF(known.replace(class).cast());
        (definition.call)(object)
    }
}

/// Makes a function a property of its class.
pub fn add<F: Direct>(py: Python<'_>, name: &'static str, documentation: &'static str) -> PyResult<()> {
    static CLASS: Gil<OnceCell<Py<PyType>>> = Gil(OnceCell::new());
    let class = match CLASS.get() {
        Some(class) => class,
        None => {
            let base = py.get_type::<Getter>();
            let slots = vec![slot(ffi::Py_tp_descr_get, get as ffi::descrgetfunc as _)];
            // SAFETY: the function has the type of its slot, and takes a `Getter`.
            let class = unsafe { new_class(&base, c"mlirs._native.Getter", 0, 0, slots) }?;
            class.setattr("__doc__", base.getattr("_documentation")?)?;
            CLASS.get_or_init(|| class.unbind())
        }
    };
    let owner = py.get_type::<F::Class>();
    let getter = classes::instantiate::<Getter>(class.bind(py), &PyTuple::empty(py))?;
    getter.get().0.get_or_init(|| Definition {
        name,
        documentation,
        owner: owner.clone().unbind(),
        call: direct::call::<F>,
        known: [const { Cell::new(null_mut()) }; _],
    });
    owner.setattr(name, getter)
}

/// Makes methods of a frozen class properties. Each takes `py`, and gives an object.
macro_rules! add_getters {
    ($py:expr, $class:ty, $($name:literal $method:ident $documentation:literal;)*) => {$({
        struct Method;
        impl $crate::direct::Direct for Method {
            type Class = $class;

            #[inline(always)]
            fn call<'py>(object: &Bound<'py, $class>) -> PyResult<Option<Bound<'py, PyAny>>> {
                Ok(Some(object.get().$method(object.py())?.into_any()))
            }
        }
        $crate::getter::add::<Method>($py, $name, $documentation)?;
    })*};
}
pub(crate) use add_getters;
