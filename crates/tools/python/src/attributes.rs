//! Attributes. The class of each kind is Python's, and reads the attribute through `_content`.

use mlirs::{AttrKind, Dictionary, Float, Name, NamedAttribute, Signedness, WideInt};
use mlirs_ir::Child;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyType};

use crate::affine::Expr;
use crate::context::Context;
use crate::errors::{expected, mlir_error, position};
use crate::location::Location;
use crate::types::{self, Type};
use crate::{classes, definitions, dense, text};

/// The native part of `mlirs.ir.Attribute`.
#[pyclass(frozen, subclass, module = "mlirs._native")]
pub struct Attribute {
    pub raw: mlirs::Attribute,
    /// The context that it was made in.
    #[pyo3(get)]
    pub context: Py<Context>,
}

/// What chooses its class: the name of a builtin class, or of a dialect's definition.
fn kind(attribute: mlirs::Attribute) -> &'static str {
    match *attribute.kind() {
        AttrKind::Unit => "UnitAttr",
        AttrKind::Integer { ty, .. } if ty == mlirs::Type::I1 => "BoolAttr",
        AttrKind::Integer { .. } => "IntegerAttr",
        AttrKind::Float(_) => "FloatAttr",
        AttrKind::String { .. } => "StringAttr",
        AttrKind::Type(_) => "TypeAttr",
        AttrKind::Array(_) => "ArrayAttr",
        AttrKind::Dictionary(_) => "DictAttr",
        AttrKind::SymbolRef { nested: [], .. } => "FlatSymbolRefAttr",
        AttrKind::SymbolRef { .. } => "SymbolRefAttr",
        AttrKind::AffineMap(_) => "AffineMapAttr",
        AttrKind::IntegerSet(_) => "IntegerSetAttr",
        AttrKind::Strided { .. } => "StridedLayoutAttr",
        AttrKind::DenseArray(array) => match array.element_type() {
            mlirs::Type::I1 => "DenseBoolArrayAttr",
            mlirs::Type::I8 => "DenseI8ArrayAttr",
            mlirs::Type::I16 => "DenseI16ArrayAttr",
            mlirs::Type::I32 => "DenseI32ArrayAttr",
            mlirs::Type::I64 => "DenseI64ArrayAttr",
            mlirs::Type::F32 => "DenseF32ArrayAttr",
            mlirs::Type::F64 => "DenseF64ArrayAttr",
            _ => "DenseArrayAttr",
        },
        AttrKind::Dense(dense) if dense.element_type().is_int_or_index() => "DenseIntElementsAttr",
        AttrKind::Dense(dense) if dense.element_type().is_float() => "DenseFPElementsAttr",
        AttrKind::Dense(_) | AttrKind::DenseStrings { .. } => "DenseElementsAttr",
        AttrKind::DenseResource { .. } => "DenseResourceElementsAttr",
        AttrKind::Opaque { .. } => "OpaqueAttr",
        AttrKind::Dialect(instance) => definitions::kind(instance.definition()),
        AttrKind::Location(_) => "LocationAttr",
        AttrKind::Sparse { .. } => "SparseElementsAttr",
        _ => "DistinctAttr",
    }
}

pub fn wrap<'py>(context: &Bound<'py, Context>, attribute: mlirs::Attribute) -> PyResult<Bound<'py, PyAny>> {
    let py = context.py();
    let plain = Attribute { raw: attribute, context: context.clone().unbind() };
    let class = classes::kind_class::<Attribute>(py, kind(attribute))?;
    classes::cast(classes::instantiate::<Attribute>(&class, &(plain,).into_pyobject(py)?)?.into_any())
}

pub type Made<'py> = PyResult<Bound<'py, PyAny>>;

/// Wraps an attribute that has just been made from Python's parts.
pub fn made<'py>(context: &Bound<'py, Context>, attribute: mlirs::Result<mlirs::Attribute>) -> Made<'py> {
    let attribute = attribute.map_err(|error| mlir_error(context, "Invalid attribute", &error))?;
    context.get().core().check_size(Child::Attribute(attribute))?;
    wrap(context, attribute)
}

pub fn wrap_all<'py>(context: &Bound<'py, Context>, items: &[mlirs::Attribute]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    items.iter().map(|&item| wrap(context, item)).collect()
}

pub fn unwrap_all(context: &Bound<'_, Context>, items: &[Bound<'_, Attribute>]) -> Vec<mlirs::Attribute> {
    items.iter().map(|item| item.get().used_in(context)).collect()
}

/// The name of an entry of a dictionary, which text could not write if it were empty.
pub fn entry_name(name: &str) -> PyResult<Name> {
    if name.is_empty() { Err(PyValueError::new_err("an attribute's name cannot be empty")) } else { Ok(name.into()) }
}

fn signed_keyword(py: Python<'_>, is_signed: bool) -> PyResult<Bound<'_, PyDict>> {
    pyo3::types::IntoPyDict::into_py_dict([("signed", is_signed)], py)
}

/// An integer or a float attribute as Python's number, or a pair of floats as a complex one.
pub fn number(py: Python<'_>, attribute: mlirs::Attribute) -> Made<'_> {
    if let Some(value) = attribute.as_i64() {
        return value.into_bound_py_any(py);
    }
    if let Some(value) = attribute.as_float() {
        return value.to_f64().into_bound_py_any(py);
    }
    if let Some(&[real, imaginary]) = attribute.as_array() {
        return py.get_type::<pyo3::types::PyComplex>().call1((number(py, real)?, number(py, imaginary)?));
    }
    let value = attribute.as_wide_int().ok_or_else(|| PyTypeError::new_err("the attribute is not a number"))?;
    let is_signed = attribute.ty().and_then(mlirs::Type::signedness) != Some(Signedness::Unsigned);
    let width = value.width().next_multiple_of(8);
    let mut bytes = Vec::new();
    if is_signed && width != value.width() { value.sign_extend(width) } else { value }.write_le_bytes(&mut bytes);
    py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&signed_keyword(py, is_signed)?))
}

/// A Python number as an attribute of an integer or float type. An integer must fit, as signed or as unsigned.
pub fn from_number(ty: mlirs::Type, value: &Bound<'_, PyAny>) -> PyResult<mlirs::Attribute> {
    if let Some(format) = ty.float_format() {
        return Ok(mlirs::Attribute::float(Float::from_f64(format, value.extract()?)));
    }
    let width = ty.constant_width().filter(|_| ty.is_int_or_index());
    let width = width.ok_or_else(|| PyValueError::new_err("expected an integer, index or float type"))?;
    let too_large = || PyValueError::new_err(format!("the integer does not fit in '{ty}'"));
    if let Ok(small) = value.extract::<i64>() {
        let fits = width >= 64 || small >> width == 0 || (width > 0 && small >> (width - 1) == -1);
        return if fits { Ok(mlirs::Attribute::integer(ty, small)) } else { Err(too_large()) };
    }
    let py = value.py();
    let value = py.import("operator")?.call_method1("index", (value,))?;
    let is_negative = value.lt(0)?;
    let magnitude = if is_negative { value.bitnot()? } else { value.clone() };
    if magnitude.call_method0("bit_length")?.extract::<u64>()? + u64::from(is_negative) > width.into() {
        return Err(too_large());
    }
    let bytes =
        value.call_method("to_bytes", (width.div_ceil(8), "little"), Some(&signed_keyword(py, is_negative)?))?;
    Ok(mlirs::Attribute::wide_integer(ty, &WideInt::from_le_bytes(width, bytes.cast::<PyBytes>()?.as_bytes())))
}

impl Attribute {
    #[inline]
    pub fn used_in(&self, context: &Bound<'_, Context>) -> mlirs::Attribute {
        context.get().core().retain(&self.context.get().core());
        self.raw
    }
}

#[pymethods]
impl Attribute {
    #[new]
    #[classmethod]
    fn new(class: &Bound<'_, PyType>, cast_from_attr: &Bound<'_, PyAny>) -> PyResult<Self> {
        let other = cast_from_attr.cast::<Self>().map_err(|_| expected("an Attribute", cast_from_attr))?;
        let is_plain = other.is_exact_instance_of::<Self>();
        if !is_plain && !other.is_exact_instance(class) && !Self::isinstance(class, other)? {
            let message = format!("Cannot cast attribute to {} (from {})", class.name()?, other.repr()?);
            return Err(PyValueError::new_err(message));
        }
        Ok(Self { raw: other.get().raw, context: other.get().context.clone_ref(class.py()) })
    }

    fn __init__(&self, cast_from_attr: &Bound<'_, PyAny>) {
        let _ = cast_from_attr;
    }

    /// Whether `other` is an attribute of this class, whatever the class of its object.
    #[classmethod]
    fn isinstance(class: &Bound<'_, PyType>, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        let Ok(other) = other.cast::<Self>() else { return Ok(false) };
        classes::covers(class, &other.get()._kind().into_bound_py_any(class.py())?)
    }

    #[getter]
    fn _kind(&self) -> &'static str {
        kind(self.raw)
    }

    /// Its type, which is `none` if it has no other.
    #[getter(r#type)]
    fn ty<'py>(&self, py: Python<'py>) -> Made<'py> {
        types::wrap(self.context.bind(py), self.raw.ty().unwrap_or(mlirs::Type::NONE))
    }

    /// The attribute as an instance of the class for its kind.
    fn maybe_downcast<'py>(&self, py: Python<'py>) -> Made<'py> {
        wrap(self.context.bind(py), self.raw)
    }

    /// What it holds, as Python's values.
    #[getter]
    fn _content<'py>(&self, py: Python<'py>) -> Made<'py> {
        let context = self.context.bind(py);
        match *self.raw.kind() {
            AttrKind::Integer { .. } | AttrKind::Float(_) => number(py, self.raw),
            AttrKind::String { bytes, .. } => bytes.into_bound_py_any(py),
            AttrKind::Type(ty) => types::wrap(context, ty),
            AttrKind::Array(items) => wrap_all(context, items)?.into_bound_py_any(py),
            AttrKind::Dictionary(entries) => {
                let dictionary = PyDict::new(py);
                entries.iter().try_for_each(|it| dictionary.set_item(it.name.as_str(), wrap(context, it.value)?))?;
                Ok(dictionary.into_any())
            }
            AttrKind::SymbolRef { root, nested } => {
                [root].iter().chain(nested).map(|name| name.as_str()).collect::<Vec<_>>().into_bound_py_any(py)
            }
            AttrKind::AffineMap(map) => {
                let results: Vec<Expr> = map.results.iter().copied().map(Expr).collect();
                (map.dims, map.symbols, results).into_bound_py_any(py)
            }
            AttrKind::IntegerSet(set) => {
                let constraints: Vec<_> = set.constraints.iter().map(|&(expr, is_eq)| (Expr(expr), is_eq)).collect();
                (set.dims, set.symbols, constraints).into_bound_py_any(py)
            }
            AttrKind::Strided { offset, strides } => (offset, strides).into_bound_py_any(py),
            AttrKind::DenseArray(array) if array.element_type().is_float() => {
                array.values().map(|item| number(py, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
            }
            AttrKind::DenseArray(array) => array.integers().collect::<Vec<_>>().into_bound_py_any(py),
            AttrKind::Dense(elements) => (elements.is_splat(), elements.len()).into_bound_py_any(py),
            AttrKind::DenseStrings { ty, values } => (values.len() == 1, ty.element_count()).into_bound_py_any(py),
            AttrKind::DenseResource { resource, .. } => resource.name().as_str().into_bound_py_any(py),
            AttrKind::Opaque { dialect, data, .. } => (dialect.as_str(), data.as_bytes()).into_bound_py_any(py),
            AttrKind::Location(kind) => Location::new(context, mlirs::Location::new(kind)).into_bound_py_any(py),
            AttrKind::Dialect(instance) => Ok(definitions::parameters(context, instance)?.into_any()),
            _ => Ok(py.None().into_bound(py)),
        }
    }

    /// How many items an array has.
    #[getter]
    fn _length(&self) -> usize {
        self.raw.as_array().map_or(0, <[_]>::len)
    }

    /// An item of an array, or an element of a constant, as an attribute.
    fn _item<'py>(&self, py: Python<'py>, index: isize) -> Made<'py> {
        let item = match *self.raw.kind() {
            AttrKind::Array(items) => Some(items[position(index, items.len())?]),
            AttrKind::Dense(elements) => elements.get(position(index, elements.len() as usize)? as u64),
            AttrKind::DenseStrings { ty, values } => {
                let index = position(index, ty.element_count().unwrap_or(0) as usize)?;
                values.get(index).or(values.first()).map(|&name| name.into())
            }
            _ => None,
        };
        wrap(self.context.bind(py), item.ok_or_else(|| PyTypeError::new_err("the attribute has no items"))?)
    }

    /// The stored elements of a constant, with no copy.
    fn _bytes(&self) -> PyResult<dense::Bytes> {
        dense::bytes_of(self.raw)
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> bool {
        other.cast::<Self>().is_ok_and(|other| other.get().raw == self.raw)
    }

    fn __hash__(&self) -> usize {
        self.raw.index()
    }

    fn __str__(&self) -> PyResult<String> {
        text::show_part(self.raw.extent(), self.raw)
    }
}

#[pyfunction]
pub fn unit_attr<'py>(py: Python<'py>, context: Option<Bound<'py, Context>>) -> Made<'py> {
    wrap(&Context::resolve(py, context)?, mlirs::Attribute::UNIT)
}

#[pyfunction]
pub fn integer_attr<'py>(ty: &Type, value: &Bound<'py, PyAny>) -> Made<'py> {
    if !ty.raw.is_int_or_index() {
        return Err(PyValueError::new_err("an IntegerAttr needs an integer or index type"));
    }
    wrap(&ty.context(value.py())?, from_number(ty.raw, value)?)
}

#[pyfunction]
pub fn float_attr<'py>(ty: &Type, value: &Bound<'py, PyAny>) -> Made<'py> {
    let attribute = match ty.raw.is_float() {
        true => Ok(from_number(ty.raw, value)?),
        false => Err(mlirs::Diagnostic::error("expected floating point type")),
    };
    made(&ty.context(value.py())?, attribute)
}

#[pyfunction]
pub fn string_attr<'py>(
    py: Python<'py>,
    bytes: &[u8],
    ty: Option<&Type>,
    context: Option<Bound<'py, Context>>,
) -> Made<'py> {
    let context = Context::resolve(py, context)?;
    made(&context, Ok(mlirs::Attribute::typed_string(bytes, ty.map_or(mlirs::Type::NONE, |ty| ty.used_in(&context)))))
}

#[pyfunction]
pub fn type_attr<'py>(py: Python<'py>, ty: &Type) -> Made<'py> {
    made(&ty.context(py)?, Ok(ty.raw.into()))
}

#[pyfunction]
pub fn array_attr<'py>(
    py: Python<'py>,
    items: Vec<Bound<'py, Attribute>>,
    context: Option<Bound<'py, Context>>,
) -> Made<'py> {
    let context = Context::resolve(py, context)?;
    made(&context, Ok(mlirs::Attribute::array(&unwrap_all(&context, &items))))
}

#[pyfunction]
pub fn dictionary_attr<'py>(
    py: Python<'py>,
    entries: Vec<(String, Bound<'py, Attribute>)>,
    context: Option<Bound<'py, Context>>,
) -> Made<'py> {
    let context = Context::resolve(py, context)?;
    let entries =
        entries.iter().map(|(name, it)| Ok(NamedAttribute::new(entry_name(name)?, it.get().used_in(&context))));
    made(&context, Ok(Dictionary::new(&entries.collect::<PyResult<Vec<_>>>()?).into()))
}

#[pyfunction]
pub fn symbol_ref_attr<'py>(py: Python<'py>, names: Vec<String>, context: Option<Bound<'py, Context>>) -> Made<'py> {
    let names: Vec<Name> = names.iter().map(Name::new).collect();
    let (&root, nested) = names
        .split_first()
        .ok_or_else(|| PyValueError::new_err("SymbolRefAttr must be composed of at least one symbol."))?;
    wrap(&Context::resolve(py, context)?, mlirs::Attribute::nested_symbol_ref(root, nested))
}

#[pyfunction]
pub fn strided_attr<'py>(
    py: Python<'py>,
    offset: i64,
    strides: Vec<i64>,
    context: Option<Bound<'py, Context>>,
) -> Made<'py> {
    wrap(&Context::resolve(py, context)?, mlirs::Attribute::strided(offset, &strides))
}

#[pyfunction]
pub fn opaque_attr<'py>(py: Python<'py>, dialect: &str, data: &[u8], ty: &Type) -> Made<'py> {
    made(&ty.context(py)?, mlirs::Attribute::opaque(dialect, Name::new(data), ty.raw))
}
