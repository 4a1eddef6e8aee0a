//! Values: the results of ops and the arguments of blocks.

use std::cell::OnceCell;
use std::rc::Rc;

use mlirs::{Op, ValueId};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use crate::block::Block;
use crate::context::Context;
use crate::errors::expected;
use crate::gil::Gil;
use crate::handle::Handle;
use crate::links::{self, Target};
use crate::lists::ValueList;
use crate::location::Location;
use crate::operation::{OpView, OperationBase};
use crate::store::Store;
use crate::{classes, text, types};

/// An SSA value.
#[pyclass(frozen, subclass, module = "mlirs.ir")]
pub struct Value(Gil<OnceCell<Handle<ValueId>>>);

/// A result of an op.
#[pyclass(frozen, subclass, extends = Value, module = "mlirs.ir")]
pub struct OpResult;

/// An argument of a block.
#[pyclass(frozen, subclass, extends = Value, module = "mlirs.ir")]
pub struct BlockArgument;

/// The object for a value of `store`, or for what it stands in for.
#[inline]
pub fn wrap<'py>(py: Python<'py>, store: &Rc<Store>, value: mlirs::Value<'_>) -> PyResult<Bound<'py, PyAny>> {
    let (handle, is_argument) = match Target::behind(store, value.id()) {
        None => (Handle::new(store, value.id()), value.is_argument()),
        Some(target) => {
            let handle = target.handle()?;
            let is_argument = handle.read(|_, value| Ok(value.is_argument()))?;
            (handle, is_argument)
        }
    };
    let base = PyClassInitializer::from(Value(Gil(handle.into())));
    classes::cast(match is_argument {
        true => Bound::new(py, base.add_subclass(BlockArgument))?.into_any(),
        false => Bound::new(py, base.add_subclass(OpResult))?.into_any(),
    })
}

pub fn only_result(op: Op<'_>) -> PyResult<mlirs::Value<'_>> {
    match op.results().len() {
        1 => Ok(op.result(0)),
        count => Err(PyValueError::new_err(format!(
            "Cannot call .result on operation {} which has {count} results",
            op.name()
        ))),
    }
}

/// The value that an operand is given as: itself, or an op or a list with one result.
#[inline]
pub fn target(operand: &Bound<'_, PyAny>) -> PyResult<Target<ValueId>> {
    if let Ok(value) = operand.cast::<Value>() {
        return Target::of(value.get().handle()?);
    }
    if let Ok(op) = operand.cast::<OperationBase>() {
        return op.get().handle()?.read(|store, op| only_result(op).map(|it| Target::new(store, it.id(), it.ty())));
    }
    if operand.is_instance_of::<ValueList>() && operand.len()? == 1 {
        return target(&operand.get_item(0)?);
    }
    Err(expected("a Value", operand))
}

impl Value {
    #[inline]
    fn handle(&self) -> PyResult<&Handle<ValueId>> {
        self.0.get().ok_or_else(|| PyRuntimeError::new_err("the object has no value: Value.__init__ was not called"))
    }

    fn blank() -> PyClassInitializer<Self> {
        Self(Gil::default()).into()
    }
}

#[pymethods]
impl Value {
    // A subclass may take other arguments, and leave the value to `__init__`.
    #[new]
    #[pyo3(signature = (*_arguments, **_keywords))]
    fn new(_arguments: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> PyClassInitializer<Self> {
        Self::blank()
    }

    fn __init__(slf: &Bound<'_, Self>, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let handle = target(value)?.handle()?;
        let is_argument = handle.read(|_, value| Ok(value.is_argument()))?;
        if if is_argument { slf.is_instance_of::<OpResult>() } else { slf.is_instance_of::<BlockArgument>() } {
            return Err(PyValueError::new_err(format!("Cannot cast value to {}", slf.get_type().name()?)));
        }
        let _ = slf.get().0.set(handle);
        Ok(())
    }

    #[classmethod]
    fn __class_getitem__<'py>(class: &Bound<'py, PyType>, item: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        class.py().import("types")?.getattr("GenericAlias")?.call1((class, item))
    }

    /// Its type.
    #[getter(r#type)]
    fn ty<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.handle()?.read(|store, value| types::wrap(store.context.bind(py), value.ty()))
    }

    /// Changes its type.
    fn set_type(&self, py: Python<'_>, r#type: &types::Type) -> PyResult<()> {
        let ty = r#type.used_in(&self.context(py)?);
        self.handle()?.change(|rewriter, value| rewriter.set_type(value, ty))
    }

    /// The context that it belongs to.
    #[getter]
    fn context<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Context>> {
        Ok(self.handle()?.context(py))
    }

    /// Where it comes from.
    #[getter]
    fn location(&self, py: Python<'_>) -> PyResult<Location> {
        self.handle()?.read(|store, value| Ok(Location::new(store.context.bind(py), value.location())))
    }

    /// The op or the block that defines it.
    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.handle()?.read(|store, value| match (value.defining_op(), value.block()) {
            (Some(op), _) => Ok(OpView::wrap(py, Handle::new(store, op.id()), op.name())?.into_any()),
            (None, Some(block)) => Ok(Bound::new(py, Block(Handle::new(store, block.id())))?.into_any()),
            (None, None) => Err(PyRuntimeError::new_err("the value has no definition")),
        })
    }

    #[getter]
    fn _index(&self) -> PyResult<usize> {
        self.handle()?.read(|_, value| Ok(value.index()))
    }

    /// Each op that uses it, with the position of the operand.
    fn _uses<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Bound<'py, OpView>, usize)>> {
        let handle = self.handle()?;
        let uses = links::uses(&handle.store(), handle.id())?;
        uses.iter().map(|it| Ok((OpView::of(py, &Handle::new(&it.store, it.user))?, it.index))).collect()
    }

    /// Makes each use of this value, other than by the ops `exceptions`, a use of `other`.
    fn _replace_uses(&self, other: &Bound<'_, PyAny>, exceptions: Vec<Bound<'_, OperationBase>>) -> PyResult<()> {
        let exceptions = exceptions.iter().map(|op| Ok(op.get().handle()?.id())).collect::<PyResult<Vec<_>>>()?;
        let handle = self.handle()?;
        let target = target(other)?;
        let mut uses = links::uses(&handle.store(), handle.id())?;
        uses.retain(|it| !exceptions.contains(&it.user));
        links::set_all(&uses, &target)
    }

    fn _set_location(&self, py: Python<'_>, location: &Location) -> PyResult<()> {
        let location = location.used_in(&self.context(py)?);
        self.handle()?.change(|rewriter, value| rewriter.module_mut().set_argument_location(value, location))
    }

    fn _name(&self, py: Python<'_>) -> PyResult<String> {
        text::show(py, self.handle()?, |value| value.to_string())
    }

    /// The value as an instance of the class that its caster chooses, or else as a result or an argument.
    fn maybe_downcast<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.handle()?.read(|store, value| wrap(py, store, value))
    }

    #[getter]
    fn _is_argument(&self) -> PyResult<bool> {
        self.handle()?.read(|_, value| Ok(value.is_argument()))
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        other.cast::<Self>().map_or(Ok(false), |other| Ok(self.__hash__()? == other.get().__hash__()?))
    }

    fn __hash__(&self) -> PyResult<usize> {
        Ok(self.handle()?.identity())
    }
}

#[pymethods]
impl OpResult {
    #[new]
    #[pyo3(signature = (*_arguments, **_keywords))]
    fn new(_arguments: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> PyClassInitializer<Self> {
        Value::blank().add_subclass(Self)
    }
}

#[pymethods]
impl BlockArgument {
    #[new]
    #[pyo3(signature = (*_arguments, **_keywords))]
    fn new(_arguments: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> PyClassInitializer<Self> {
        Value::blank().add_subclass(Self)
    }
}
