//! The types and attributes of dialects, to and from their parameters.

use mlirs::dialects::llvm::StructType;
use mlirs::{Definition, Float, FloatFormat, Instance, Name, Param};
use mlirs_spec::{DialectSpec, ParamKind};
use mlirs_text::fragment::MAX_UNALIASED_PARTS;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::attributes::{self, Attribute, Made};
use crate::context::Context;
use crate::errors::{catch, internal_error};
use crate::job;
use crate::types::{self, Type};

/// What chooses the class of its instances: its name, after `!` or `#`.
pub fn kind(definition: Definition) -> &'static str {
    struct Kind(Name);
    let make = || Kind(Name::new(format!("{}{}", if definition.is_type() { '!' } else { '#' }, definition.name())));
    definition.derived(make).0.as_str()
}

pub fn parameters<'py>(context: &Bound<'py, Context>, instance: Instance<'_>) -> PyResult<Bound<'py, PyTuple>> {
    if instance.verbatim().is_some() {
        return Err(PyValueError::new_err("the parameters are not known, since the `.td` leaves their syntax to C++"));
    }
    let declared = instance.definition().spec().parameters.iter();
    let values = declared.zip(instance.parameters()).map(|(spec, &value)| to_python(context, &spec.kind, value));
    PyTuple::new(context.py(), values.collect::<PyResult<Vec<_>>>()?)
}

fn to_python<'py>(context: &Bound<'py, Context>, kind: &ParamKind, value: Param<'_>) -> Made<'py> {
    let py = context.py();
    let item_kind = if let ParamKind::Array(item) = kind { item } else { kind };
    let all = |items: &mut dyn Iterator<Item = Param<'_>>| {
        items.map(|item| to_python(context, item_kind, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
    };
    match (value, kind) {
        (Param::Int(value), ParamKind::Bool) => (value != 0).into_bound_py_any(py),
        (Param::Int(value), ParamKind::Int { is_signed: false, .. }) => (value as u64).into_bound_py_any(py),
        (Param::Int(value), _) => value.into_bound_py_any(py),
        (Param::String(text), _) => text.as_str().into_bound_py_any(py),
        (Param::Type(ty), _) => types::wrap(context, ty),
        (Param::Attribute(number), ParamKind::Float | ParamKind::BigInt) => attributes::number(py, number),
        (Param::Attribute(attribute), _) => attributes::wrap(context, attribute),
        (Param::Ints(items), _) => all(&mut items.iter().map(|&item| Param::Int(item))),
        (Param::Types(items), _) => all(&mut items.iter().map(|&item| Param::Type(item))),
        (Param::Attributes(items), _) => all(&mut items.iter().map(|&item| Param::Attribute(item))),
        (Param::List(items), _) => all(&mut items.iter().copied()),
        (_, ParamKind::Array(_)) => all(&mut std::iter::empty()),
        _ => Ok(py.None().into_bound(py)),
    }
}

/// A [`Param`] that owns its items.
enum Owned {
    One(Param<'static>),
    Ints(Vec<i64>),
    Types(Vec<mlirs::Type>),
    Attributes(Vec<mlirs::Attribute>),
    List(Vec<Param<'static>>),
}

impl Owned {
    fn param(&self) -> Param<'_> {
        match self {
            Self::One(param) => *param,
            Self::Ints(items) => Param::Ints(items),
            Self::Types(items) => Param::Types(items),
            Self::Attributes(items) => Param::Attributes(items),
            Self::List(items) => Param::List(items),
        }
    }

    fn of(
        context: &Bound<'_, Context>,
        dialect: &DialectSpec,
        kind: &ParamKind,
        value: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let ParamKind::Array(kind) = kind else { return scalar(context, dialect, kind, value).map(Self::One) };
        let items =
            value.try_iter()?.map(|item| scalar(context, dialect, kind, &item?)).collect::<PyResult<Vec<_>>>()?;
        Ok(match **kind {
            ParamKind::Bool | ParamKind::Int { .. } | ParamKind::Enum(_) => {
                Self::Ints(items.iter().filter_map(|item| item.as_int()).collect())
            }
            ParamKind::Type(_) => Self::Types(items.iter().filter_map(|item| item.as_type()).collect()),
            ParamKind::String => Self::List(items),
            _ => Self::Attributes(items.iter().filter_map(|item| item.as_attribute()).collect()),
        })
    }
}

fn scalar(
    context: &Bound<'_, Context>,
    dialect: &DialectSpec,
    kind: &ParamKind,
    value: &Bound<'_, PyAny>,
) -> PyResult<Param<'static>> {
    let attribute = value.cast::<Attribute>().map(|attribute| Param::Attribute(attribute.get().used_in(context)));
    Ok(match kind {
        ParamKind::Type(_) => Param::Type(value.cast::<Type>()?.get().used_in(context)),
        ParamKind::Bool => Param::Int(value.is_truthy()?.into()),
        &ParamKind::Int { bits, .. } => {
            let ty = mlirs::Type::integer(bits.into()).unwrap_or(mlirs::Type::I64);
            attributes::from_number(ty, value)?;
            Param::Int(value.extract::<i128>()? as i64)
        }
        ParamKind::String => Param::String(value.extract::<&str>()?.into()),
        &ParamKind::Enum(id) => {
            let spec = dialect.enumeration(id);
            let number = value.extract::<u64>()?;
            let all = spec.cases.iter().fold(0, |all, case| all | case.value);
            if !spec.cases.iter().any(|case| case.value == number) && (spec.flags.is_none() || number & !all != 0) {
                return Err(PyValueError::new_err(format!("{number} is not a {}", spec.name)));
            }
            Param::Int(number as i64)
        }
        ParamKind::Float if attribute.is_err() => {
            Param::Attribute(mlirs::Attribute::float(Float::from_f64(FloatFormat::F64, value.extract()?)))
        }
        ParamKind::BigInt if attribute.is_err() => Param::Attribute(attributes::from_number(mlirs::Type::I64, value)?),
        ParamKind::Array(_) | ParamKind::Foreign => {
            return Err(PyTypeError::new_err("Python cannot give a parameter of this kind: parse the text instead"));
        }
        _ => attribute?,
    })
}

/// The type or attribute of a [`kind`]. A parameter that is `None` takes its default.
#[pyfunction]
pub fn dialect_instance<'py>(
    py: Python<'py>,
    kind: &str,
    values: Vec<Option<Bound<'py, PyAny>>>,
    context: Option<Bound<'py, Context>>,
) -> Made<'py> {
    let context = Context::resolve(py, context)?;
    let engine = context.get().engine();
    let definition = match kind.split_at_checked(1) {
        Some(("!", name)) => engine.type_definition(name),
        Some((_, name)) => engine.attribute_definition(name),
        None => None,
    };
    let definition = definition.ok_or_else(|| PyValueError::new_err(format!("no dialect defines '{kind}'")))?;
    let mut owned = Vec::new();
    for (index, (spec, value)) in definition.spec().parameters.iter().zip(&values).enumerate() {
        owned.push(match (value, mlirs_ir::eval::parameter_default(&engine, definition, index)) {
            (Some(value), _) => Owned::of(&context, definition.dialect().spec(), &spec.kind, value)?,
            (None, Some(default)) => Owned::One(default),
            (None, None) if !spec.is_optional => {
                return Err(PyTypeError::new_err(format!("'{kind}' needs its parameter '{}'", spec.name)));
            }
            (None, None) if matches!(spec.kind, ParamKind::Array(_)) => {
                Owned::of(&context, definition.dialect().spec(), &spec.kind, &PyTuple::empty(py))?
            }
            (None, None) => Owned::One(Param::Absent),
        });
    }
    let parameters: Vec<Param<'_>> = owned.iter().map(Owned::param).collect();
    match definition.is_type() {
        true => types::made(&context, catch(|| definition.get_type(&engine, &parameters)).map_err(internal_error)?),
        false => attributes::made(
            &context,
            catch(|| definition.get_attribute(&engine, &parameters)).map_err(internal_error)?,
        ),
    }
}

/// The identified `!llvm.struct` of a name. It is the one kind whose content is set after it is made.
#[pyfunction]
pub fn named_struct<'py>(
    py: Python<'py>,
    name: &str,
    is_opaque: bool,
    context: Option<Bound<'py, Context>>,
) -> Made<'py> {
    let context = Context::resolve(py, context)?;
    let engine = context.get().engine();
    let ty = if is_opaque { StructType::opaque(&engine, name) } else { Ok(StructType::identified(&engine, name)) };
    types::made(&context, ty.map(Into::into))
}

/// An identified struct that is new: its name gets a suffix if it is taken.
#[pyfunction]
pub fn new_struct<'py>(
    py: Python<'py>,
    name: &str,
    fields: Vec<Bound<'py, Type>>,
    is_packed: bool,
    context: Option<Bound<'py, Context>>,
) -> Made<'py> {
    let context = Context::resolve(py, context)?;
    let ty =
        StructType::uniquely_named(&context.get().engine(), name, &types::unwrap_all(&context, &fields), is_packed);
    types::wrap(&context, ty.map_err(|error| PyValueError::new_err(error.to_string()))?.into())
}

#[pyfunction]
pub fn literal_struct<'py>(
    py: Python<'py>,
    fields: Vec<Bound<'py, Type>>,
    is_packed: bool,
    context: Option<Bound<'py, Context>>,
) -> Made<'py> {
    let context = Context::resolve(py, context)?;
    let ty = StructType::literal(&context.get().engine(), &types::unwrap_all(&context, &fields), is_packed);
    types::made(&context, ty.map(Into::into))
}

fn as_struct(ty: &Type) -> PyResult<StructType> {
    ty.raw.downcast().ok_or_else(|| PyTypeError::new_err("expected a struct type"))
}

#[pyfunction]
pub fn set_struct_body(py: Python<'_>, ty: &Type, fields: Vec<Bound<'_, Type>>, is_packed: bool) -> PyResult<()> {
    let context = ty.context(py)?;
    let fields = types::unwrap_all(&context, &fields);
    let (structure, core) = (as_struct(ty)?, context.get().core());
    let holders = core.holders.around(ty.raw);
    let content = [Param::Types(&fields)];
    let engine = core.engine();
    let check = || engine.check_proposed_content(ty.raw, &content, &holders, MAX_UNALIASED_PARTS);
    job::on_large_stack(check)
        .map_err(internal_error)?
        .map_err(|error| PyValueError::new_err(error.message().to_owned()))?;
    structure.set_body(&fields, is_packed).map_err(|error| PyValueError::new_err(error.to_string()))?;
    core.holders.add(ty.raw, &fields);
    Ok(())
}

/// The fields, unless it is opaque, and whether they are packed.
#[pyfunction]
pub fn struct_body<'py>(py: Python<'py>, ty: &Type) -> PyResult<(Option<Vec<Bound<'py, PyAny>>>, bool)> {
    let structure = as_struct(ty)?;
    let fields = types::wrap_all(&ty.context(py)?, structure.fields())?;
    Ok(((!structure.is_opaque()).then_some(fields), structure.is_packed()))
}
