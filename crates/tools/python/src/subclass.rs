//! Deriving a class from one of PyO3's, to give it slots that PyO3 cannot.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_int, c_ulong, c_void};

use pyo3::prelude::*;
use pyo3::types::PyType;
use pyo3::{PyClass, ffi};

pub fn slot(slot: c_int, pfunc: *mut c_void) -> ffi::PyType_Slot {
    ffi::PyType_Slot { slot, pfunc }
}

pub fn slot_of<T: PyClass>(py: Python<'_>, slot: c_int) -> *mut c_void {
    // SAFETY: it is a live class.
    unsafe { ffi::PyType_GetSlot(T::type_object_raw(py), slot) }
}

/// A subclass of `base`. With a `size` of zero, its objects have that of the base's.
///
/// # Safety
/// Each slot has what it calls for, for objects of such a class.
pub unsafe fn new_class<'py>(
    base: &Bound<'py, PyType>,
    name: &'static CStr,
    size: usize,
    flags: c_ulong,
    mut slots: Vec<ffi::PyType_Slot>,
) -> PyResult<Bound<'py, PyType>> {
    slots.push(slot(0, std::ptr::null_mut()));
    let flags = (ffi::Py_TPFLAGS_DEFAULT | flags) as _;
    let mut spec =
        ffi::PyType_Spec { name: name.as_ptr(), basicsize: size as _, itemsize: 0, flags, slots: slots.as_mut_ptr() };
    // SAFETY: the name is static, the slots end with zeros, and the base is a class.
    unsafe {
        let class = ffi::PyType_FromSpecWithBases(&mut spec, base.as_ptr());
        Ok(Bound::from_owned_ptr_or_err(base.py(), class)?.cast_into_unchecked())
    }
}
