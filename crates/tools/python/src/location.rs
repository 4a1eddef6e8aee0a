//! Locations.

use mlirs::LocationKind;
use mlirs_ir::Child;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::attributes::{self, Attribute, Made};
use crate::context::Context;
use crate::{scope, text};

/// Where an op comes from. `with` makes it the location of new ops.
#[pyclass(frozen, module = "mlirs.ir")]
pub struct Location {
    raw: mlirs::Location,
    /// The context that it was made in.
    #[pyo3(get)]
    pub context: Py<Context>,
}

type Given<'py> = Option<Bound<'py, Context>>;

impl Location {
    pub fn new(context: &Bound<'_, Context>, raw: mlirs::Location) -> Self {
        Self { raw, context: context.clone().unbind() }
    }

    fn made(context: &Bound<'_, Context>, raw: mlirs::Location) -> PyResult<Self> {
        context.get().core().check_size(Child::Location(raw))?;
        Ok(Self::new(context, raw))
    }

    #[inline]
    pub fn used_in(&self, context: &Bound<'_, Context>) -> mlirs::Location {
        context.get().core().retain(&self.context.get().core());
        self.raw
    }
}

#[pymethods]
impl Location {
    /// The location that says nothing.
    #[staticmethod]
    #[pyo3(signature = (context = None))]
    fn unknown(py: Python<'_>, context: Given<'_>) -> PyResult<Self> {
        Ok(Self::new(&Context::resolve(py, context)?, mlirs::Location::UNKNOWN))
    }

    #[staticmethod]
    fn _file(py: Python<'_>, file: &str, numbers: Vec<u32>, context: Given<'_>) -> PyResult<Self> {
        let raw = match numbers[..] {
            [line, column] => mlirs::Location::file(file, line, column),
            [line, column, end_line, end_column] => {
                mlirs::Location::new(LocationKind::File { file: file.into(), line, column, end_line, end_column })
            }
            _ => return Err(PyTypeError::new_err("expected a line and a column, or two of each")),
        };
        Ok(Self::new(&Context::resolve(py, context)?, raw))
    }

    /// A name, around another location.
    #[staticmethod]
    #[pyo3(signature = (name, childLoc = None, context = None))]
    #[allow(non_snake_case, reason = "it is MLIR's name")]
    fn name(py: Python<'_>, name: &str, childLoc: Option<&Self>, context: Given<'_>) -> PyResult<Self> {
        let context = Context::resolve(py, context)?;
        let child = childLoc.map_or(mlirs::Location::UNKNOWN, |child| child.used_in(&context));
        Self::made(&context, mlirs::Location::new(LocationKind::Name { name: name.into(), child }))
    }

    /// `callee`, as called from `frames`, innermost first.
    #[staticmethod]
    #[pyo3(signature = (callee, frames, context = None))]
    fn callsite(py: Python<'_>, callee: &Self, frames: Vec<Bound<'_, Self>>, context: Given<'_>) -> PyResult<Self> {
        let context = Context::resolve(py, context)?;
        let frames = frames.iter().rev().map(|frame| frame.get().used_in(&context));
        let caller = frames.reduce(|caller, callee| mlirs::Location::call_site(callee, caller));
        let caller = caller.ok_or_else(|| PyValueError::new_err("No caller frames provided"))?;
        Self::made(&context, mlirs::Location::call_site(callee.used_in(&context), caller))
    }

    /// Several locations as one.
    #[staticmethod]
    #[pyo3(signature = (locations, metadata = None, context = None))]
    fn fused(
        py: Python<'_>,
        locations: Vec<Bound<'_, Self>>,
        metadata: Option<&Attribute>,
        context: Given<'_>,
    ) -> PyResult<Self> {
        let context = Context::resolve(py, context)?;
        let locations: Vec<_> = locations.iter().map(|location| location.get().used_in(&context)).collect();
        Self::made(&context, mlirs::Location::fused(&locations, metadata.map(|it| it.used_in(&context))))
    }

    /// The location that an attribute is.
    #[staticmethod]
    #[pyo3(signature = (attribute, context = None))]
    fn from_attr(py: Python<'_>, attribute: &Attribute, context: Given<'_>) -> PyResult<Self> {
        let context = context.unwrap_or_else(|| attribute.context.bind(py).clone());
        let raw = attribute.used_in(&context).try_into();
        Ok(Self::new(&context, raw.map_err(|_| PyValueError::new_err("the attribute is not a location"))?))
    }

    /// The location as an attribute.
    #[getter]
    fn attr<'py>(&self, py: Python<'py>) -> Made<'py> {
        attributes::wrap(self.context.bind(py), self.raw.into())
    }

    /// Its kind, then what that has.
    #[getter]
    fn _parts<'py>(&self, py: Python<'py>) -> Made<'py> {
        let context = self.context.bind(py);
        let wrap = |raw| Self::new(context, raw);
        match self.raw.kind() {
            LocationKind::File { file, line, column, end_line, end_column } => {
                ("file", file.as_str(), line, column, end_line, end_column).into_bound_py_any(py)
            }
            LocationKind::Name { name, child } => ("name", name.as_str(), wrap(child)).into_bound_py_any(py),
            LocationKind::CallSite { callee, caller } => ("callsite", wrap(callee), wrap(caller)).into_bound_py_any(py),
            LocationKind::Fused { locations, metadata } => {
                let metadata = metadata.map(|it| attributes::wrap(context, it)).transpose()?;
                ("fused", locations.iter().copied().map(wrap).collect::<Vec<_>>(), metadata).into_bound_py_any(py)
            }
            _ => ("unknown",).into_bound_py_any(py),
        }
    }

    fn __enter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        scope::enter(slf.get().context.bind(slf.py()), scope::Entered::Location(&slf));
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(slf: &Bound<'_, Self>, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        scope::exit(slf, "Location")
    }

    #[staticmethod]
    fn _current(py: Python<'_>) -> Option<Bound<'_, Self>> {
        scope::location(py)
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> bool {
        other.cast::<Self>().is_ok_and(|other| other.get().raw == self.raw)
    }

    fn __hash__(&self) -> usize {
        mlirs::Attribute::from(self.raw).index()
    }

    fn __str__(&self) -> PyResult<String> {
        text::show_part(self.raw.extent(), self.raw)
    }
}
