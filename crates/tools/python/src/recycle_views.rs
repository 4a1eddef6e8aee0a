//! The base of the op classes, whose objects are [used again](crate::recycle) whatever their class.
//!
//! It holds an object's `__dict__` and weak references itself, so the classes that Python derives from it add nothing.
#![allow(unsafe_code)]

use std::cell::{OnceCell, RefCell};
use std::ffi::{c_int, c_void};
use std::mem::offset_of;
use std::ptr::null_mut;
use std::sync::LazyLock;

use hashbrown::HashMap;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::builder::SpecView;
use crate::gil::Gil;
use crate::operation::OperationBase;
use crate::recycle::Recycled;
use crate::stack::Stack;
use crate::subclass::{new_class, slot, slot_of};

/// Past this many classes, what is known of them is forgotten, so that they can be freed.
const MAX_CLASSES: usize = 1024;

/// What follows the base's part of an object. It starts as zeros.
#[repr(C)]
struct Tail {
    dictionary: *mut ffi::PyObject,
    weak_references: *mut ffi::PyObject,
    is_pooled: bool,
}

#[derive(Default)]
struct Views {
    /// The class, and where its tail starts.
    base: OnceCell<(Py<PyType>, usize)>,
    /// By a class's address: the class, and whether its objects are laid out as the base's.
    classes: RefCell<HashMap<usize, (Py<PyType>, bool)>>,
    dead: Stack<*mut ffi::PyObject>,
}

static VIEWS: LazyLock<Gil<Views>> = LazyLock::new(Gil::default);

pub fn define_class(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let size: usize = module.py().get_type::<SpecView>().getattr("__basicsize__")?.extract()?;
    let start = size.next_multiple_of(align_of::<Tail>());
    let member = |name: &'static std::ffi::CStr, offset: usize| ffi::PyMemberDef {
        name: name.as_ptr(),
        type_code: ffi::Py_T_PYSSIZET,
        offset: (start + offset) as isize,
        flags: ffi::Py_READONLY,
        ..Default::default()
    };
    let members = Box::leak(Box::new([
        member(c"__dictoffset__", offset_of!(Tail, dictionary)),
        member(c"__weaklistoffset__", offset_of!(Tail, weak_references)),
        Default::default(),
    ]));
    let dictionary = ffi::PyGetSetDef {
        name: c"__dict__".as_ptr(),
        get: Some(ffi::PyObject_GenericGetDict),
        set: Some(ffi::PyObject_GenericSetDict),
        ..Default::default()
    };
    let properties = Box::leak(Box::new([dictionary, Default::default()]));
    let slots = vec![
        slot(ffi::Py_tp_new, new as ffi::newfunc as _),
        slot(ffi::Py_tp_dealloc, dealloc as ffi::destructor as _),
        slot(ffi::Py_tp_traverse, traverse as ffi::traverseproc as _),
        slot(ffi::Py_tp_clear, clear as ffi::inquiry as _),
        slot(ffi::Py_tp_members, members.as_mut_ptr().cast()),
        slot(ffi::Py_tp_getset, properties.as_mut_ptr().cast()),
    ];
    let flags = ffi::Py_TPFLAGS_BASETYPE | ffi::Py_TPFLAGS_HAVE_GC;
    // SAFETY: each slot has what it calls for, and the functions take objects with a tail.
    let class = unsafe {
        new_class(
            &module.py().get_type::<SpecView>(),
            c"mlirs._native.SpecView",
            start + size_of::<Tail>(),
            flags,
            slots,
        )
    }?;
    module.add("SpecView", &VIEWS.base.get_or_init(|| (class.unbind(), start)).0)
}

/// A new subclass of `SpecView`, for Python to fill in. Its objects die sooner than those of a `class` statement.
#[pyfunction]
pub fn view_class(py: Python<'_>) -> PyResult<Bound<'_, PyType>> {
    let slots = vec![slot(ffi::Py_tp_dealloc, dealloc as ffi::destructor as _)];
    // SAFETY: that function is the base's.
    unsafe { new_class(class(py), c"mlirs._native.View", 0, ffi::Py_TPFLAGS_BASETYPE, slots) }
}

fn base() -> &'static (Py<PyType>, usize) {
    VIEWS.base.get().expect("it is defined when the module is imported")
}

pub fn class(py: Python<'_>) -> &Bound<'_, PyType> {
    base().0.bind(py)
}

fn tail(object: *mut ffi::PyObject) -> *mut Tail {
    object.wrapping_byte_add(base().1).cast()
}

#[inline]
fn has_usual_layout(class: &Bound<'_, PyType>) -> bool {
    let known = VIEWS.classes.borrow().get(&class.as_ptr().addr()).map(|&(_, is_usual)| is_usual);
    known.unwrap_or_else(|| learn_layout(class))
}

#[cold]
fn learn_layout(class: &Bound<'_, PyType>) -> bool {
    Python::attach(|py| {
        let size = class.getattr("__basicsize__").and_then(|size| size.extract::<usize>()).ok();
        // A metaclass could give any answer.
        let is_usual = class.is_exact_instance_of::<PyType>()
            && size == Some(base().1 + size_of::<Tail>())
            && class.is_subclass(self::class(py)).unwrap_or(false);
        if VIEWS.classes.borrow().len() >= MAX_CLASSES {
            forget_classes();
        }
        let _replaced = VIEWS.classes.borrow_mut().insert(class.as_ptr().addr(), (class.clone().unbind(), is_usual));
        is_usual
    })
}

pub fn forget_classes() {
    drop(VIEWS.classes.take());
}

unsafe extern "C" fn new(
    class: *mut ffi::PyTypeObject,
    arguments: *mut ffi::PyObject,
    keywords: *mut ffi::PyObject,
) -> *mut ffi::PyObject {
    // SAFETY: Python calls this attached, with a subclass of the base. A dead object has the usual layout, is not tracked,
    // and holds nothing.
    unsafe {
        let py = Python::assume_attached();
        let is_usual = has_usual_layout(&Borrowed::from_ptr(py, class.cast()).cast_unchecked());
        let dead = if is_usual { VIEWS.dead.pop() } else { None };
        if let Some(object) = dead {
            ffi::PyObject_GC_Track(ffi::PyObject_Init(object, class).cast());
            return object;
        }
        let of_base = std::mem::transmute::<*mut c_void, ffi::newfunc>(slot_of::<SpecView>(py, ffi::Py_tp_new));
        let object = of_base(class, arguments, keywords);
        if is_usual && !object.is_null() {
            (*tail(object)).is_pooled = true;
        }
        object
    }
}

unsafe extern "C" fn dealloc(object: *mut ffi::PyObject) {
    // SAFETY: Python calls this attached, for an object with a tail to which nothing refers.
    unsafe {
        let py = Python::assume_attached();
        ffi::PyObject_GC_UnTrack(object.cast());
        if !(*tail(object)).weak_references.is_null() {
            ffi::PyObject_ClearWeakRefs(object);
        }
        clear(object);
        let class = ffi::Py_TYPE(object);
        let view = Borrowed::from_ptr(py, object).cast_unchecked::<OperationBase>();
        // The collector remembers for good that an object's `__del__` has run.
        let is_reusable = (*tail(object)).is_pooled && ffi::PyType_GetSlot(class, ffi::Py_tp_finalize).is_null();
        if !is_reusable || !view.get().is_reusable() || VIEWS.dead.is_full() {
            return std::mem::transmute::<*mut c_void, ffi::destructor>(slot_of::<SpecView>(py, ffi::Py_tp_dealloc))(
                object,
            );
        }
        view.get().content().clear();
        VIEWS.dead.push(object);
        ffi::Py_DECREF(class.cast());
    }
}

unsafe extern "C" fn traverse(object: *mut ffi::PyObject, visit: ffi::visitproc, state: *mut c_void) -> c_int {
    // SAFETY: the collector calls this for a live object with a tail.
    unsafe {
        let dictionary = (*tail(object)).dictionary;
        match if dictionary.is_null() { 0 } else { visit(dictionary, state) } {
            0 => visit(ffi::Py_TYPE(object).cast(), state),
            stop => stop,
        }
    }
}

unsafe extern "C" fn clear(object: *mut ffi::PyObject) -> c_int {
    // SAFETY: the object has a tail, which owns its dictionary.
    unsafe { ffi::Py_XDECREF(std::ptr::replace(&raw mut (*tail(object)).dictionary, null_mut())) };
    0
}
