//! Types. The class of each kind is Python's, and reads the type through `_parts`.

use std::rc::Rc;

use mlirs::dialects::memref::StridedLayout;
use mlirs::{FloatFormat, Signedness, TypeKind};
use mlirs_ir::Child;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::attributes::{self, Attribute};
use crate::context::{Context, Core};
use crate::direct::share;
use crate::errors::{expected, mlir_error};
use crate::gil::Gil;
use crate::{classes, definitions, direct, text};

/// The native part of `mlirs.ir.Type`.
#[pyclass(frozen, subclass, name = "_Type", module = "mlirs._native")]
pub struct Type {
    pub raw: mlirs::Type,
    core: Gil<Rc<Core>>,
}

impl direct::Equality for Type {
    #[inline]
    fn equals(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

pub fn define_class(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("Type", direct::with_equality::<Type>(module.py(), c"mlirs._native.Type")?)
}

const SIGNEDNESS: [Signedness; 3] = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];

/// What chooses its class: a keyword, or the name of a dialect's definition.
fn kind(ty: mlirs::Type) -> &'static str {
    match ty.kind() {
        TypeKind::Integer { .. } => "integer",
        TypeKind::Index => "index",
        TypeKind::Float(format) => format.keyword(),
        TypeKind::None => "none",
        TypeKind::Complex(_) => "complex",
        TypeKind::Function { .. } => "function",
        TypeKind::Tuple(_) => "tuple",
        TypeKind::Vector { .. } => "vector",
        TypeKind::RankedTensor { .. } => "tensor",
        TypeKind::UnrankedTensor { .. } => "unranked_tensor",
        TypeKind::MemRef { .. } => "memref",
        TypeKind::UnrankedMemRef { .. } => "unranked_memref",
        TypeKind::Dialect(instance) => definitions::kind(instance.definition()),
        _ => "opaque",
    }
}

#[inline(always)]
pub fn wrap<'py>(context: &Bound<'py, Context>, ty: mlirs::Type) -> PyResult<Bound<'py, PyAny>> {
    let known = context.get().types.borrow().get(&ty).map(|known| share(known.bind(context.py())));
    classes::cast(known.map_or_else(|| wrap_new(context, ty), Ok)?)
}

#[cold]
fn wrap_new<'py>(context: &Bound<'py, Context>, ty: mlirs::Type) -> PyResult<Bound<'py, PyAny>> {
    let py = context.py();
    let plain = Type { raw: ty, core: Gil(context.get().core()) };
    let class = classes::kind_class::<Type>(py, kind(ty))?;
    let object = classes::instantiate::<Type>(&class, &(plain,).into_pyobject(py)?)?.into_any();
    let _replaced = context.get().types.borrow_mut().insert(ty, object.clone().unbind());
    Ok(object)
}

/// Wraps a type that has just been made from Python's parts.
pub fn made<'py>(context: &Bound<'py, Context>, ty: mlirs::Result<mlirs::Type>) -> PyResult<Bound<'py, PyAny>> {
    let ty = ty.map_err(|error| mlir_error(context, "Invalid type", &error))?;
    context.get().core().check_size(Child::Type(ty))?;
    wrap(context, ty)
}

pub fn wrap_all<'py>(context: &Bound<'py, Context>, types: &[mlirs::Type]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    types.iter().map(|&ty| wrap(context, ty)).collect()
}

pub fn unwrap_all(context: &Bound<'_, Context>, types: &[Bound<'_, Type>]) -> Vec<mlirs::Type> {
    types.iter().map(|ty| ty.get().used_in(context)).collect()
}

impl Type {
    #[inline]
    pub fn used_in(&self, context: &Bound<'_, Context>) -> mlirs::Type {
        context.get().core().retain(&self.core);
        self.raw
    }
}

#[pymethods]
impl Type {
    #[new]
    #[classmethod]
    fn new(class: &Bound<'_, PyType>, cast_from_type: &Bound<'_, PyAny>) -> PyResult<Self> {
        let other = cast_from_type.cast::<Self>().map_err(|_| expected("a Type", cast_from_type))?;
        let is_plain = other.is_exact_instance_of::<Self>();
        if !is_plain && !other.is_exact_instance(class) && !Self::isinstance(class, other)? {
            return Err(PyValueError::new_err(format!(
                "Cannot cast type to {} (from {})",
                class.name()?,
                other.repr()?
            )));
        }
        Ok(Self { raw: other.get().raw, core: other.get().core.clone() })
    }

    fn __init__(&self, cast_from_type: &Bound<'_, PyAny>) {
        let _ = cast_from_type;
    }

    /// Whether `other` is a type of this class, whatever the class of its object.
    #[classmethod]
    fn isinstance(class: &Bound<'_, PyType>, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        let Ok(other) = other.cast::<Self>() else { return Ok(false) };
        classes::covers(class, &other.get()._kind().into_bound_py_any(class.py())?)
    }

    #[getter]
    fn _kind(&self) -> &'static str {
        kind(self.raw)
    }

    /// The context that it was made in.
    #[getter]
    pub fn context<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Context>> {
        self.core.context(py)
    }

    /// The type as an instance of the class for its kind.
    fn maybe_downcast<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        wrap(&self.context(py)?, self.raw)
    }

    #[getter]
    fn _shape(&self) -> Option<&'static [i64]> {
        self.raw.shape()
    }

    #[getter]
    fn _element_type<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let element = match *self.raw.kind() {
            TypeKind::Complex(element) => element,
            _ => self.raw.element_type_or_self(),
        };
        wrap(&self.context(py)?, element)
    }

    #[getter]
    fn _width(&self) -> Option<u32> {
        self.raw.bit_width()
    }

    /// The strides and the offset of a memref, if its layout has them.
    #[getter]
    fn _strides(&self) -> Option<(Vec<i64>, i64)> {
        StridedLayout::of(self.raw).map(|layout| (layout.strides, layout.offset))
    }

    /// What it has besides a shape, an element type and a width.
    #[getter]
    fn _parts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let context = &self.context(py)?;
        let optional = |part: Option<mlirs::Attribute>| part.map(|part| attributes::wrap(context, part)).transpose();
        match *self.raw.kind() {
            TypeKind::Integer { signedness, .. } => {
                (SIGNEDNESS.iter().position(|&known| known == signedness),).into_pyobject(py)
            }
            TypeKind::Function { inputs, results } => {
                (wrap_all(context, inputs)?, wrap_all(context, results)?).into_pyobject(py)
            }
            TypeKind::Tuple(types) => PyTuple::new(py, wrap_all(context, types)?),
            TypeKind::Vector { scalable, .. } => PyTuple::new(py, scalable),
            TypeKind::RankedTensor { encoding, .. } => (optional(encoding)?,).into_pyobject(py),
            TypeKind::MemRef { layout, memory_space, .. } => {
                (optional(memory_space)?, optional(layout)?).into_pyobject(py)
            }
            TypeKind::UnrankedMemRef { memory_space, .. } => (optional(memory_space)?,).into_pyobject(py),
            TypeKind::Opaque { dialect, data, .. } => (dialect.as_str(), data.as_str()).into_pyobject(py),
            TypeKind::Dialect(instance) => definitions::parameters(context, instance),
            _ => Ok(PyTuple::empty(py)),
        }
    }

    fn __hash__(&self) -> usize {
        self.raw.index()
    }

    fn __str__(&self) -> PyResult<String> {
        text::show_part(self.raw.extent(), self.raw)
    }
}

type Made<'py> = PyResult<Bound<'py, PyAny>>;

/// `index`, `none` or a float type, by its keyword.
#[pyfunction]
pub fn keyword_type<'py>(py: Python<'py>, keyword: &str, context: Option<Bound<'py, Context>>) -> Made<'py> {
    let ty = match keyword {
        "index" => Some(mlirs::Type::INDEX),
        "none" => Some(mlirs::Type::NONE),
        _ => FloatFormat::from_keyword(keyword).map(mlirs::Type::float),
    };
    wrap(&Context::resolve(py, context)?, ty.ok_or_else(|| PyValueError::new_err(format!("no type is '{keyword}'")))?)
}

#[pyfunction]
pub fn integer_type<'py>(
    py: Python<'py>,
    width: u32,
    signedness: isize,
    context: Option<Bound<'py, Context>>,
) -> Made<'py> {
    let signedness = SIGNEDNESS[crate::errors::position(signedness, SIGNEDNESS.len())?];
    made(&Context::resolve(py, context)?, mlirs::Type::integer_with(width, signedness))
}

#[pyfunction]
pub fn complex_type<'py>(py: Python<'py>, element: &Type) -> Made<'py> {
    made(&element.context(py)?, mlirs::Type::complex(element.raw))
}

#[pyfunction]
pub fn function_type<'py>(
    py: Python<'py>,
    inputs: Vec<Bound<'py, Type>>,
    results: Vec<Bound<'py, Type>>,
    context: Option<Bound<'py, Context>>,
) -> Made<'py> {
    let context = Context::resolve(py, context)?;
    made(&context, Ok(mlirs::Type::function(&unwrap_all(&context, &inputs), &unwrap_all(&context, &results))))
}

#[pyfunction]
pub fn tuple_type<'py>(
    py: Python<'py>,
    types: Vec<Bound<'py, Type>>,
    context: Option<Bound<'py, Context>>,
) -> Made<'py> {
    let context = Context::resolve(py, context)?;
    made(&context, Ok(mlirs::Type::tuple(&unwrap_all(&context, &types))))
}

#[pyfunction]
pub fn vector_type<'py>(py: Python<'py>, shape: Vec<i64>, element: &Type, scalable: Vec<bool>) -> Made<'py> {
    if scalable.len() != shape.len() {
        return Err(PyValueError::new_err("Expected len(scalable) == len(shape)."));
    }
    made(&element.context(py)?, mlirs::Type::scalable_vector(&shape, &scalable, element.raw))
}

/// With no shape it is unranked.
#[pyfunction]
pub fn tensor_type<'py>(
    py: Python<'py>,
    shape: Option<Vec<i64>>,
    element: &Type,
    encoding: Option<&Attribute>,
) -> Made<'py> {
    let context = element.context(py)?;
    let ty = match shape {
        Some(shape) => mlirs::Type::tensor(&shape, element.raw, encoding.map(|it| it.used_in(&context))),
        None => mlirs::Type::unranked_tensor(element.raw),
    };
    made(&context, ty)
}

/// With no shape it is unranked.
#[pyfunction]
pub fn memref_type<'py>(
    py: Python<'py>,
    shape: Option<Vec<i64>>,
    element: &Type,
    layout: Option<&Attribute>,
    memory_space: Option<&Attribute>,
) -> Made<'py> {
    let context = element.context(py)?;
    let [layout, memory_space] = [layout, memory_space].map(|part| part.map(|part| part.used_in(&context)));
    let ty = match shape {
        Some(shape) => mlirs::Type::memref(&shape, element.raw, layout, memory_space),
        None => mlirs::Type::unranked_memref(element.raw, memory_space),
    };
    made(&context, ty)
}

#[pyfunction]
pub fn opaque_type<'py>(py: Python<'py>, dialect: &str, data: &str, context: Option<Bound<'py, Context>>) -> Made<'py> {
    made(&Context::resolve(py, context)?, mlirs::Type::opaque(dialect, data))
}
