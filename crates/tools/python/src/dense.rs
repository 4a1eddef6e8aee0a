//! Constants, to and from Python's buffers.
#![allow(unsafe_code)]

use std::ffi::c_int;

use mlirs::{AttrKind, Blob, Name, Resource, SharedBytes};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::attributes::{self, Attribute, Made, made};
use crate::types::Type;

/// Bytes that never change, which a buffer can show with no copy.
#[pyclass(frozen, module = "mlirs._native")]
pub struct Bytes(SharedBytes);

#[pymethods]
impl Bytes {
    unsafe fn __getbuffer__(slf: Bound<'_, Self>, view: *mut ffi::Py_buffer, flags: c_int) -> PyResult<()> {
        let bytes: &[u8] = &slf.get().0;
        // SAFETY: the view is read-only, and holds `slf`, which holds the bytes.
        let status = unsafe {
            ffi::PyBuffer_FillInfo(view, slf.as_ptr(), bytes.as_ptr().cast_mut().cast(), bytes.len() as isize, 1, flags)
        };
        if status == 0 { Ok(()) } else { Err(PyErr::fetch(slf.py())) }
    }
}

pub fn bytes_of(attribute: mlirs::Attribute) -> PyResult<Bytes> {
    match *attribute.kind() {
        AttrKind::Dense(elements) => Ok(Bytes(elements.bytes().into())),
        AttrKind::DenseResource { resource, .. } => match resource.blob() {
            Some(blob) => Ok(Bytes(blob.bytes().clone())),
            None => Err(PyValueError::new_err(format!("the resource '{}' has no data", resource.name()))),
        },
        _ => Err(PyTypeError::new_err("the elements of the attribute are not numbers")),
    }
}

/// Shares a `bytes` or a [`Bytes`]. Neither can change.
fn share(data: &Bound<'_, PyAny>) -> PyResult<SharedBytes> {
    match data.cast::<Bytes>() {
        Ok(own) => Ok(own.get().0.clone()),
        Err(_) => Ok(SharedBytes::new(PyBackedBytes::from(data.cast::<PyBytes>()?.clone()))),
    }
}

/// The element type of a type that dense elements can have.
fn element_type(ty: &Type) -> PyResult<mlirs::Type> {
    let element = ty.raw.element_type().filter(|_| ty.raw.has_static_shape());
    element.ok_or_else(|| PyValueError::new_err("Expected a static ShapedType for the shaped_type parameter"))
}

fn refused(error: mlirs::Diagnostic) -> PyErr {
    PyValueError::new_err(error.message().to_owned())
}

#[pyfunction]
pub fn dense_from_bytes<'py>(ty: &Type, data: &Bound<'py, PyAny>) -> Made<'py> {
    let context = ty.context(data.py())?;
    let element = element_type(ty)?;
    let data = share(data)?;
    // The engine takes the bits above an element's width to be clear.
    let data = match (element.bit_width(), element.packed_size()) {
        (Some(width), Some(size)) if width as usize != size * 8 && size > 0 => {
            let mask = |at: usize| (0xffu16 >> (8 - (width as usize).saturating_sub(at % size * 8).min(8))) as u8;
            let clear = |(at, &byte): (usize, &u8)| if width == 1 { u8::from(byte != 0) } else { byte & mask(at) };
            data.iter().enumerate().map(clear).collect::<Vec<u8>>().into()
        }
        _ => data,
    };
    let attribute = mlirs::Attribute::dense_from_bytes(&context.get().engine(), ty.raw, data).map_err(refused)?;
    made(&context, Ok(attribute))
}

/// From an attribute or a number for each element, or one for all.
#[pyfunction]
pub fn dense_attr<'py>(py: Python<'py>, ty: &Type, values: Vec<Bound<'py, PyAny>>) -> Made<'py> {
    let context = ty.context(py)?;
    let element = element_type(ty)?;
    let convert = |value: &Bound<'_, PyAny>| match value.cast::<Attribute>() {
        Ok(attribute) => Ok(attribute.get().raw),
        Err(_) => attributes::from_number(element, value),
    };
    let values = values.iter().map(convert).collect::<PyResult<Vec<_>>>()?;
    made(&context, Ok(mlirs::Attribute::dense(&context.get().engine(), ty.raw, &values).map_err(refused)?))
}

#[pyfunction]
pub fn dense_strings_attr<'py>(py: Python<'py>, ty: &Type, values: Vec<PyBackedBytes>) -> Made<'py> {
    element_type(ty)?;
    let values: Vec<Name> = values.iter().map(Name::new).collect();
    made(&ty.context(py)?, Ok(mlirs::Attribute::dense_strings(ty.raw, &values).map_err(refused)?))
}

#[pyfunction]
pub fn dense_array_attr<'py>(py: Python<'py>, element: &Type, values: Vec<Bound<'py, PyAny>>) -> Made<'py> {
    let size = element.raw.packed_size().filter(|&size| size <= 8);
    let size =
        size.ok_or_else(|| PyValueError::new_err("the elements of a dense array are numbers of up to 64 bits"))?;
    let mut bytes = Vec::with_capacity(values.len() * size);
    for value in &values {
        let number = attributes::from_number(element.raw, value)?;
        let bits = number.as_float().map_or_else(|| number.as_u64().unwrap_or(0), |float| float.bits() as u64);
        bytes.extend_from_slice(&bits.to_le_bytes()[..size]);
    }
    made(&element.context(py)?, mlirs::Attribute::dense_array(element.raw, &bytes))
}

#[pyfunction]
pub fn dense_resource_attr<'py>(ty: &Type, name: &str, data: &Bound<'py, PyAny>, alignment: u32) -> Made<'py> {
    let context = ty.context(data.py())?;
    let engine = context.get().engine();
    let size = element_type(ty)?.packed_size().zip(ty.raw.element_count());
    let data = share(data)?;
    // Elements of under a byte may be packed more closely.
    let is_whole_bytes = ty.raw.element_type_or_self().bit_width().is_none_or(|width| width >= 8);
    if is_whole_bytes && size.is_some_and(|(size, count)| size.checked_mul(count as usize) != Some(data.len())) {
        return Err(PyValueError::new_err(format!("{} bytes cannot fill '{}'", data.len(), ty.raw)));
    }
    if !alignment.is_power_of_two() {
        return Err(PyValueError::new_err("the alignment must be a power of two"));
    }
    let resource = Resource::new(&engine, name);
    resource.set_blob(&engine, Blob::new(data, alignment));
    made(&context, mlirs::Attribute::dense_resource(ty.raw, resource))
}
