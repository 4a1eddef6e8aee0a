//! The operands, results and attributes of an op, and the arguments of a block.

use std::ops::Range;
use std::rc::Rc;

use mlirs::{BlockId, NamedAttribute, OpId, Values};
use pyo3::exceptions::{PyIndexError, PyKeyError};
use pyo3::prelude::*;
use pyo3::types::PySlice;

use crate::attributes::{self, Attribute};
use crate::direct::Direct;
use crate::errors::{catch, internal_error, position};
use crate::handle::Handle;
use crate::links::Use;
use crate::operation::OpView;
use crate::recycle::{Content, Protocol, Recycled, RecycledClass};
use crate::snapshot::Snapshot;
use crate::store::Store;
use crate::{types, value};

/// Positions in a list, as a slice picks them.
#[derive(Clone, Copy)]
pub struct Span {
    start: isize,
    step: isize,
    pub length: usize,
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as isize, step: 1, length: range.len() }
    }
}

impl Span {
    pub fn positions(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.length).map(move |index| (self.start + index as isize * self.step) as usize)
    }

    pub fn at(self, index: isize) -> PyResult<usize> {
        Ok((self.start + position(index, self.length)? as isize * self.step) as usize)
    }

    pub fn slice(self, slice: &Bound<'_, PySlice>) -> PyResult<Self> {
        let part = slice.indices(self.length as isize)?;
        let step = if part.slicelength > 1 { self.step * part.step } else { 1 };
        Ok(Self { start: self.start + part.start * self.step, step, length: part.slicelength })
    }
}

#[derive(Clone)]
enum Owner {
    Operands(Handle<OpId>),
    Results(Handle<OpId>),
    Arguments(Handle<BlockId>),
}

/// What the lists of values share.
#[pyclass(frozen, subclass, sequence, name = "_ValueList", module = "mlirs.ir")]
pub struct ValueList(Content<Selection>);

/// Some of the values of an op or a block.
pub struct Selection {
    owner: Owner,
    span: Span,
}

static OPERANDS: RecycledClass<ValueList> = RecycledClass::new();
static RESULTS: RecycledClass<ValueList> = RecycledClass::new();
static ARGUMENTS: RecycledClass<ValueList> = RecycledClass::new();

impl Recycled for ValueList {
    type Item = Selection;

    fn content(&self) -> &Content<Selection> {
        &self.0
    }

    #[inline]
    fn is_reusable(&self) -> bool {
        self.0.get().is_none_or(|selection| match &selection.owner {
            Owner::Operands(op) | Owner::Results(op) => !op.may_be_last(),
            Owner::Arguments(block) => !block.may_be_last(),
        })
    }
}

impl Direct for ValueList {
    type Class = Self;

    #[inline(always)]
    fn call<'py>(list: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyAny>>> {
        list.get().0.require()?.iterator(list.py()).map(Some)
    }
}

pub fn define_classes(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let classes = [
        (&OPERANDS, c"mlirs.ir.OpOperandList", c"Operands of an op. Assigning to an item changes the op."),
        (&RESULTS, c"mlirs.ir.OpResultList", c"Results of an op."),
        (&ARGUMENTS, c"mlirs.ir.BlockArgumentList", c"Arguments of a block."),
    ];
    classes.into_iter().try_for_each(|(class, name, documentation)| {
        class.define(module, name, documentation, Protocol::iterable::<ValueList>())
    })
}

#[inline(always)]
fn at(values: Values<'_>, index: usize) -> PyResult<mlirs::Value<'_>> {
    values.get(index).ok_or_else(shortened)
}

#[cold]
fn shortened() -> PyErr {
    PyIndexError::new_err("the list has become shorter since it was made")
}

impl ValueList {
    #[inline(always)]
    pub fn operands<'py>(py: Python<'py>, op: &Handle<OpId>, range: Range<usize>) -> PyResult<Bound<'py, PyAny>> {
        Ok(OPERANDS.make(py, Selection { owner: Owner::Operands(op.clone()), span: range.into() })?.into_any())
    }

    #[inline(always)]
    pub fn results<'py>(py: Python<'py>, op: &Handle<OpId>, range: Range<usize>) -> PyResult<Bound<'py, PyAny>> {
        Ok(RESULTS.make(py, Selection { owner: Owner::Results(op.clone()), span: range.into() })?.into_any())
    }

    pub fn arguments<'py>(
        py: Python<'py>,
        block: &Handle<BlockId>,
        range: Range<usize>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Ok(ARGUMENTS.make(py, Selection { owner: Owner::Arguments(block.clone()), span: range.into() })?.into_any())
    }
}

impl Selection {
    fn slice<'py>(&self, slice: &Bound<'py, PySlice>) -> PyResult<Bound<'py, ValueList>> {
        let class = match self.owner {
            Owner::Operands(_) => &OPERANDS,
            Owner::Results(_) => &RESULTS,
            Owner::Arguments(_) => &ARGUMENTS,
        };
        class.make(slice.py(), Self { owner: self.owner.clone(), span: self.span.slice(slice)? })
    }

    fn read<R>(&self, work: impl FnOnce(&Rc<Store>, Values<'_>) -> PyResult<R>) -> PyResult<R> {
        catch(|| self.peek(work)).map_err(internal_error)?
    }

    #[inline(always)]
    fn peek<R>(&self, work: impl FnOnce(&Rc<Store>, Values<'_>) -> PyResult<R>) -> PyResult<R> {
        match &self.owner {
            Owner::Operands(op) => op.peek(|store, op| work(store, op.operands())),
            Owner::Results(op) => op.peek(|store, op| work(store, op.results())),
            Owner::Arguments(block) => block.peek(|store, block| work(store, block.arguments())),
        }
    }

    #[inline(always)]
    fn iterator<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        if self.span.length == 0 {
            return Ok(Snapshot::empty(py));
        }
        self.peek(
            #[inline(always)]
            |store, values| {
                Snapshot::of(
                    py,
                    self.span.positions(),
                    #[inline(always)]
                    |index| value::wrap(py, store, at(values, index)?),
                )
            },
        )
    }
}

#[pymethods]
impl ValueList {
    #[new]
    fn new() -> Self {
        Self(Content::default())
    }

    fn __len__(&self) -> PyResult<usize> {
        Ok(self.0.require()?.span.length)
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let selection = self.0.require()?;
        if let Ok(slice) = key.cast::<PySlice>() {
            return Ok(selection.slice(slice)?.into_any());
        }
        let index = selection.span.at(key.extract()?)?;
        selection.read(|store, values| value::wrap(key.py(), store, at(values, index)?))
    }

    fn __setitem__(&self, index: isize, operand: &Bound<'_, PyAny>) -> PyResult<()> {
        let selection = self.0.require()?;
        let Owner::Operands(op) = &selection.owner else {
            return Err(pyo3::exceptions::PyTypeError::new_err("only operands can be assigned"));
        };
        let target = value::target(operand)?;
        let index = selection.span.at(index)?;
        selection.read(|_, values| at(values, index).map(drop))?;
        Use { store: op.store(), user: op.id(), index }.set(&target)
    }

    fn __add__<'py>(slf: &Bound<'py, Self>, other: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        slf.try_iter()?.chain(other.try_iter()?).collect()
    }

    /// The type of each value.
    #[getter]
    fn types<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let selection = self.0.require()?;
        selection.read(|store, values| {
            let type_at = |index| types::wrap(store.context.bind(py), at(values, index)?.ty());
            selection.span.positions().map(type_at).collect()
        })
    }

    /// The op or block that has the values.
    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.0.require()?.owner {
            Owner::Operands(op) | Owner::Results(op) => Ok(OpView::of(py, op)?.into_any()),
            Owner::Arguments(block) => Ok(Bound::new(py, crate::block::Block(block.clone()))?.into_any()),
        }
    }
}

/// The attributes of an op, by name.
#[pyclass(frozen, mapping, module = "mlirs.ir")]
pub struct OpAttributeMap(pub Handle<OpId>);

impl OpAttributeMap {
    fn entries(&self) -> PyResult<Vec<NamedAttribute>> {
        self.0.read(|_, op| {
            let discardable = op.discardable_attributes().entries().iter().copied();
            let mut entries: Vec<NamedAttribute> = op.inherent_attributes().chain(discardable).collect();
            entries.sort_by_key(|entry| entry.name);
            Ok(entries)
        })
    }

    fn set(&self, name: &str, value: Option<mlirs::Attribute>) -> PyResult<()> {
        let name = attributes::entry_name(name)?;
        self.0.change(|rewriter, op| rewriter.modify(op, |module| module.set_attribute(op, name, value)))
    }
}

#[pymethods]
impl OpAttributeMap {
    /// The attribute of this name, or else `default`.
    #[pyo3(signature = (key, default = None))]
    fn get<'py>(
        &self,
        py: Python<'py>,
        key: &str,
        default: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let found = self.0.read(|_, op| Ok(op.attribute(key)))?;
        found.map_or(Ok(default), |found| attributes::wrap(&self.0.context(py), found).map(Some))
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = key.py();
        if let Ok(name) = key.cast::<pyo3::types::PyString>() {
            return self.get(py, name.to_str()?, None)?.ok_or_else(|| PyKeyError::new_err(name.clone().unbind()));
        }
        let entries = self.entries()?;
        let entry = entries[position(key.extract()?, entries.len())?];
        let attribute = attributes::wrap(&self.0.context(py), entry.value)?;
        crate::classes::host(py, "NamedAttribute")?.call1((entry.name.as_str(), attribute))
    }

    fn __setitem__(&self, py: Python<'_>, name: &str, attribute: &Attribute) -> PyResult<()> {
        self.set(name, Some(attribute.used_in(&self.0.context(py))))
    }

    fn __delitem__(&self, name: &str) -> PyResult<()> {
        if self.__contains__(name)? { self.set(name, None) } else { Err(PyKeyError::new_err(name.to_owned())) }
    }

    fn __contains__(&self, name: &str) -> PyResult<bool> {
        self.0.read(|_, op| Ok(op.attribute(name).is_some()))
    }

    fn __len__(&self) -> PyResult<usize> {
        Ok(self.entries()?.len())
    }

    /// The names, sorted.
    fn keys(&self) -> PyResult<Vec<&'static str>> {
        Ok(self.entries()?.iter().map(|entry| entry.name.as_str()).collect())
    }
}
