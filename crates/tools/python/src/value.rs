//! Values: the results of ops and the arguments of blocks.

use std::rc::Rc;

use mlirs::{Op, ValueId};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use crate::block::Block;
use crate::context::Context;
use crate::errors::expected;
use crate::getter::add_getters;
use crate::handle::Handle;
use crate::links::{self, Target};
use crate::lists::ValueList;
use crate::location::Location;
use crate::operation::{OpView, OperationBase};
use crate::recycle::{Content, Protocol, Recycled, RecycledClass};
use crate::store::Store;
use crate::{classes, text, types};

/// An SSA value.
#[pyclass(frozen, subclass, module = "mlirs.ir")]
pub struct Value(Content<Handle<ValueId>>);

static OP_RESULT: RecycledClass<Value> = RecycledClass::new();
static BLOCK_ARGUMENT: RecycledClass<Value> = RecycledClass::new();

impl Recycled for Value {
    type Item = Handle<ValueId>;

    fn content(&self) -> &Content<Self::Item> {
        &self.0
    }

    #[inline]
    fn is_reusable(&self) -> bool {
        !self.0.get().is_some_and(Handle::may_be_last)
    }
}

pub fn define_classes(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_getters! { module.py(), Value,
        "type" ty "Its type.";
    }
    OP_RESULT.define(module, c"mlirs.ir.OpResult", c"A result of an op.", Protocol::OPEN)?;
    BLOCK_ARGUMENT.define(module, c"mlirs.ir.BlockArgument", c"An argument of a block.", Protocol::OPEN)
}

fn class_of(is_argument: bool) -> &'static RecycledClass<Value> {
    if is_argument { &BLOCK_ARGUMENT } else { &OP_RESULT }
}

/// The object for a value of `store`, or for what it stands in for.
#[inline(always)]
pub fn wrap<'py>(py: Python<'py>, store: &Rc<Store>, value: mlirs::Value<'_>) -> PyResult<Bound<'py, PyAny>> {
    match Target::behind(store, value.id()) {
        None => classes::cast(class_of(value.is_argument()).make(py, Handle::new(store, value.id()))?.into_any()),
        Some(target) => wrap_target(py, &target),
    }
}

#[cold]
fn wrap_target<'py>(py: Python<'py>, target: &Target<ValueId>) -> PyResult<Bound<'py, PyAny>> {
    let handle = target.handle()?;
    let is_argument = handle.read(|_, value| Ok(value.is_argument()))?;
    classes::cast(class_of(is_argument).make(py, handle)?.into_any())
}

#[inline]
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

    #[inline(always)]
    fn ty<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.handle()?.peek(|store, value| types::wrap(store.context.bind(py), value.ty()))
    }
}

#[pymethods]
impl Value {
    // A subclass may take other arguments, and leave the value to `__init__`.
    #[new]
    #[pyo3(signature = (*_arguments, **_keywords))]
    fn new(_arguments: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> Self {
        Self(Content::default())
    }

    fn __init__(slf: &Bound<'_, Self>, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let handle = target(value)?.handle()?;
        let is_argument = handle.read(|_, value| Ok(value.is_argument()))?;
        if slf.is_instance(class_of(!is_argument).class(slf.py()))? {
            return Err(PyValueError::new_err(format!("Cannot cast value to {}", slf.get_type().name()?)));
        }
        let _ = slf.get().0.set(handle);
        Ok(())
    }

    #[classmethod]
    fn __class_getitem__<'py>(class: &Bound<'py, PyType>, item: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        class.py().import("types")?.getattr("GenericAlias")?.call1((class, item))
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
