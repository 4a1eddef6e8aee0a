//! The operands, results and attributes of an op, and the arguments of a block.

use std::ops::Range;
use std::rc::Rc;

use mlirs::{BlockId, NamedAttribute, OpId, Values};
use pyo3::exceptions::{PyIndexError, PyKeyError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyIterator, PyList, PySlice, PyTuple};
use smallvec::SmallVec;

use crate::attributes::{self, Attribute};
use crate::errors::position;
use crate::handle::Handle;
use crate::links::Use;
use crate::operation::OpView;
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
    pub fn positions(self) -> impl ExactSizeIterator<Item = usize> {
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
pub struct ValueList {
    owner: Owner,
    span: Span,
}

/// Operands of an op. Assigning to an item changes the op.
#[pyclass(frozen, extends = ValueList, module = "mlirs.ir")]
pub struct OpOperandList;

/// Results of an op.
#[pyclass(frozen, extends = ValueList, module = "mlirs.ir")]
pub struct OpResultList;

/// Arguments of a block.
#[pyclass(frozen, extends = ValueList, module = "mlirs.ir")]
pub struct BlockArgumentList;

/// One serves all empty lists.
#[inline]
pub fn empty_iterator(py: Python<'_>) -> PyResult<Bound<'_, PyIterator>> {
    static EMPTY: PyOnceLock<Py<PyIterator>> = PyOnceLock::new();
    Ok(EMPTY.get_or_try_init(py, || PyTuple::empty(py).try_iter().map(Bound::unbind))?.bind(py).clone())
}

fn at(values: Values<'_>, index: usize) -> PyResult<mlirs::Value<'_>> {
    values.get(index).ok_or_else(|| PyIndexError::new_err("the list has become shorter since it was made"))
}

impl ValueList {
    #[inline]
    fn wrap(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        Ok(match self.owner {
            Owner::Operands(_) => {
                Bound::new(py, PyClassInitializer::from(self).add_subclass(OpOperandList))?.into_any()
            }
            Owner::Results(_) => Bound::new(py, PyClassInitializer::from(self).add_subclass(OpResultList))?.into_any(),
            Owner::Arguments(_) => {
                Bound::new(py, PyClassInitializer::from(self).add_subclass(BlockArgumentList))?.into_any()
            }
        })
    }

    pub fn operands<'py>(py: Python<'py>, op: &Handle<OpId>, range: Range<usize>) -> PyResult<Bound<'py, PyAny>> {
        Self { owner: Owner::Operands(op.clone()), span: range.into() }.wrap(py)
    }

    pub fn results<'py>(py: Python<'py>, op: &Handle<OpId>, range: Range<usize>) -> PyResult<Bound<'py, PyAny>> {
        Self { owner: Owner::Results(op.clone()), span: range.into() }.wrap(py)
    }

    pub fn arguments<'py>(
        py: Python<'py>,
        block: &Handle<BlockId>,
        range: Range<usize>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Self { owner: Owner::Arguments(block.clone()), span: range.into() }.wrap(py)
    }

    #[inline]
    fn read<R>(&self, work: impl FnOnce(&Rc<Store>, Values<'_>) -> PyResult<R>) -> PyResult<R> {
        match &self.owner {
            Owner::Operands(op) => op.read(|store, op| work(store, op.operands())),
            Owner::Results(op) => op.read(|store, op| work(store, op.results())),
            Owner::Arguments(block) => block.read(|store, block| work(store, block.arguments())),
        }
    }

    #[inline]
    fn items<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let mut items = SmallVec::<[_; 4]>::new();
        self.read(|store, values| {
            for index in self.span.positions() {
                items.push(value::wrap(py, store, at(values, index)?)?);
            }
            Ok(())
        })?;
        PyTuple::new(py, items)
    }
}

#[pymethods]
impl ValueList {
    fn __len__(&self) -> usize {
        self.span.length
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if let Ok(slice) = key.cast::<PySlice>() {
            return Self { owner: self.owner.clone(), span: self.span.slice(slice)? }.wrap(key.py());
        }
        let index = self.span.at(key.extract()?)?;
        self.read(|store, values| value::wrap(key.py(), store, at(values, index)?))
    }

    fn __setitem__(&self, index: isize, operand: &Bound<'_, PyAny>) -> PyResult<()> {
        let Owner::Operands(op) = &self.owner else {
            return Err(pyo3::exceptions::PyTypeError::new_err("only operands can be assigned"));
        };
        let target = value::target(operand)?;
        let index = self.span.at(index)?;
        self.read(|_, values| at(values, index).map(drop))?;
        Use { store: op.store(), user: op.id(), index }.set(&target)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        if self.span.length == 0 { empty_iterator(py) } else { self.items(py)?.try_iter() }
    }

    fn __add__<'py>(&self, other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let all = self.items(other.py())?.to_list();
        other.try_iter()?.try_for_each(|item| all.append(item?))?;
        Ok(all)
    }

    /// The type of each value.
    #[getter]
    fn types<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.read(|store, values| {
            self.span.positions().map(|index| types::wrap(store.context.bind(py), at(values, index)?.ty())).collect()
        })
    }

    /// The op or block that has the values.
    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.owner {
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
