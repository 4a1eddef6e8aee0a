//! Regions, blocks, and the lists that lead from an op to the ops inside it.

use std::cell::{Cell, OnceCell};
use std::ops::Range;
use std::rc::Rc;

use mlirs::{BlockId, OpId};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PySlice, PyTuple};

use crate::direct::{Direct, share};
use crate::errors::position;
use crate::gil::Gil;
use crate::handle::Handle;
use crate::lists::{Span, ValueList};
use crate::location::Location;
use crate::operation::{OpView, OperationBase};
use crate::recycle::{Content, Protocol, Recycled, RecycledClass};
use crate::snapshot::Snapshot;
use crate::store::Store;
use crate::transfer::{self, Destination};
use crate::types::Type;
use crate::{classes, links, scope, text, value};

/// A list of blocks in an op.
#[pyclass(frozen, module = "mlirs.ir")]
#[derive(Clone)]
pub struct Region {
    op: Handle<OpId>,
    index: usize,
}

impl Region {
    fn read<R>(&self, work: impl FnOnce(&Rc<Store>, mlirs::Region<'_>) -> PyResult<R>) -> PyResult<R> {
        self.op.read(|store, op| work(store, op.region(position(self.index as isize, op.region_count())?)))
    }

    fn all_blocks(&self) -> PyResult<Vec<Block>> {
        self.read(|store, region| Ok(region.blocks().map(|block| Block(Handle::new(store, block.id()))).collect()))
    }
}

#[pymethods]
impl Region {
    /// Its blocks.
    #[getter]
    fn blocks(&self) -> BlockList {
        BlockList(self.clone())
    }

    /// The op that has it.
    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, OpView>> {
        OpView::of(py, &self.op)
    }

    /// Adds a block before the block `before`, or at the end.
    fn _add_block(
        &self,
        py: Python<'_>,
        before: Option<&Block>,
        types: Vec<Bound<'_, Type>>,
        locations: Option<Vec<Bound<'_, Location>>>,
    ) -> PyResult<Block> {
        let context = self.op.context(py);
        let locations: Vec<mlirs::Location> = match locations {
            Some(locations) => locations.iter().map(|location| location.get().used_in(&context)).collect(),
            None => {
                vec![scope::location(py).map_or(mlirs::Location::UNKNOWN, |it| it.get().used_in(&context)); types.len()]
            }
        };
        if locations.len() != types.len() {
            return Err(PyValueError::new_err(format!("Expected {} locations, got: {}", types.len(), locations.len())));
        }
        let region = self.read(|_, region| match before.map(|before| region.module().get_block(before.0.id())) {
            Some(before) if before.and_then(mlirs::Block::region) != Some(region) => {
                Err(PyValueError::new_err("the block is not in that region"))
            }
            _ => Ok(region.id()),
        })?;
        let arguments: Vec<_> = types.iter().map(|ty| ty.get().used_in(&context)).zip(locations).collect();
        let block = self.op.edit(|rewriter, _| {
            let block = rewriter.module_mut().append_block(region, &arguments);
            rewriter.move_block(block, region, before.map(|before| before.0.id()));
            Ok(block)
        })?;
        Ok(Block(Handle::new(&self.op.store(), block)))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Snapshot::of(py, self.all_blocks()?.into_iter(), |block| Ok(Bound::new(py, block)?.into_any()))
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> bool {
        let key = |region: &Self| (region.op.identity(), region.index);
        other.cast::<Self>().is_ok_and(|other| key(self) == key(other.get()))
    }

    fn __hash__(&self) -> usize {
        self.op.identity() ^ self.index
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        let index = self.index;
        text::show(py, &self.op, move |op| op.region(index).to_string())
    }
}

/// The base of `mlirs.ir.RegionSequence`.
#[pyclass(frozen, subclass, sequence, name = "_RegionSequence", module = "mlirs._native")]
pub struct RegionSequence(Content<(Handle<OpId>, Span)>);

static REGIONS: RecycledClass<RegionSequence> = RecycledClass::new();
/// Most ops have none. It has no content.
static NO_REGIONS: Gil<OnceCell<Py<RegionSequence>>> = Gil(OnceCell::new());
static OP_ITERATOR: RecycledClass<OperationIterator> = RecycledClass::new();

pub fn define_classes(module: &Bound<'_, PyModule>) -> PyResult<()> {
    REGIONS.define(module, c"mlirs.ir.RegionSequence", c"Regions of an op.", Protocol::iterable::<RegionSequence>())?;
    let empty = classes::instantiate(REGIONS.class(module.py()), &PyTuple::empty(module.py()))?;
    NO_REGIONS.get_or_init(|| empty.unbind());
    let documentation =
        c"Goes through the ops of a block. The loop may erase or move the op that it is at, or the one after it.";
    OP_ITERATOR.define(module, c"mlirs.ir.OperationIterator", documentation, Protocol::iterator::<OperationIterator>())
}

impl Recycled for RegionSequence {
    type Item = (Handle<OpId>, Span);

    fn content(&self) -> &Content<Self::Item> {
        &self.0
    }

    #[inline]
    fn is_reusable(&self) -> bool {
        self.0.get().is_none_or(|(op, _)| !op.may_be_last())
    }
}

impl Direct for RegionSequence {
    type Class = Self;

    #[inline(always)]
    fn call<'py>(regions: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some((op, span)) = regions.get().0.get() else { return Ok(Some(Snapshot::empty(regions.py()))) };
        let region = |index| Ok(Bound::new(regions.py(), Region { op: op.clone(), index })?.into_any());
        Snapshot::of(regions.py(), span.positions(), region).map(Some)
    }
}

impl RegionSequence {
    #[inline(always)]
    pub fn wrap<'py>(py: Python<'py>, op: &Handle<OpId>, range: Range<usize>) -> PyResult<Bound<'py, Self>> {
        match NO_REGIONS.get().filter(|_| range.is_empty()) {
            Some(empty) => Ok(share(empty.bind(py))),
            None => REGIONS.make(py, (op.clone(), range.into())),
        }
    }
}

#[pymethods]
impl RegionSequence {
    #[new]
    fn new() -> Self {
        Self(Content::default())
    }

    fn __len__(&self) -> usize {
        self.0.get().map_or(0, |(_, span)| span.length)
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let Some((op, span)) = self.0.get() else { return PyTuple::empty(key.py()).as_any().get_item(key) };
        Ok(match key.cast::<PySlice>() {
            Ok(slice) => REGIONS.make(key.py(), (op.clone(), span.slice(slice)?))?.into_any(),
            Err(_) => Bound::new(key.py(), Region { op: op.clone(), index: span.at(key.extract()?)? })?.into_any(),
        })
    }
}

/// The blocks of a region.
#[pyclass(frozen, sequence, module = "mlirs.ir")]
pub struct BlockList(Region);

#[pymethods]
impl BlockList {
    fn __len__(&self) -> PyResult<usize> {
        self.0.read(|_, region| Ok(region.blocks().count()))
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = key.py();
        if key.is_instance_of::<PySlice>() {
            return self.0.all_blocks()?.into_pyobject(py)?.get_item(key);
        }
        let index: isize = key.extract()?;
        let block = self.0.read(|store, region| {
            let block =
                nth(index, region.entry_block(), mlirs::Block::next, region.last_block(), mlirs::Block::previous)?;
            Ok(Block(Handle::new(store, block.id())))
        })?;
        Ok(Bound::new(py, block)?.into_any())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.0.__iter__(py)
    }

    /// Adds a block with arguments of these types.
    #[pyo3(signature = (*args, arg_locs = None))]
    fn append(&self, args: &Bound<'_, PyTuple>, arg_locs: Option<Vec<Bound<'_, Location>>>) -> PyResult<Block> {
        self.0._add_block(args.py(), None, args.extract()?, arg_locs)
    }
}

/// The item of a linked list at a Python index.
fn nth<T: Copy>(
    index: isize,
    first: Option<T>,
    next: fn(T) -> Option<T>,
    last: Option<T>,
    previous: fn(T) -> Option<T>,
) -> PyResult<T> {
    let (start, step, count) = if index < 0 { (last, previous, !index) } else { (first, next, index) };
    let found = std::iter::successors(start, |&item| step(item)).nth(count.unsigned_abs());
    found.ok_or_else(|| pyo3::exceptions::PyIndexError::new_err("index out of range"))
}

/// A list of ops, with arguments.
#[pyclass(frozen, module = "mlirs.ir")]
pub struct Block(pub Handle<BlockId>);

#[pymethods]
impl Block {
    /// Its arguments.
    #[getter]
    fn arguments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        ValueList::arguments(py, &self.0, 0..self.0.read(|_, block| Ok(block.arguments().len()))?)
    }

    /// Its ops.
    #[getter]
    fn operations(&self) -> OperationList {
        OperationList(self.0.clone())
    }

    /// The region that it is in.
    #[getter]
    fn region(&self) -> PyResult<Region> {
        self.0.read(|store, block| match block.region().zip(block.parent()) {
            Some((region, op)) => Ok(Region { op: Handle::new(store, op.id()), index: region.index() }),
            None => Err(PyRuntimeError::new_err("the block is in no region")),
        })
    }

    /// The op that it is in.
    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, OpView>> {
        self.region()?.owner(py)
    }

    /// The block of each branch to it.
    #[getter]
    fn predecessors(&self) -> PyResult<Vec<Self>> {
        let users = links::uses(&self.0.store(), self.0.id())?.into_iter().map(|it| Handle::new(&it.store, it.user));
        let block = |store: &Rc<Store>, op: mlirs::Op<'_>| Ok(op.block().map(|it| Self(Handle::new(store, it.id()))));
        users.filter_map(|user| user.read(block).transpose()).collect()
    }

    /// Adds an argument after the others.
    fn add_argument<'py>(&self, py: Python<'py>, r#type: &Type, loc: &Location) -> PyResult<Bound<'py, PyAny>> {
        let context = self.0.context(py);
        let (ty, location) = (r#type.used_in(&context), loc.used_in(&context));
        let argument = self.0.change(|rewriter, block| rewriter.add_argument(block, ty, location))?;
        self.0.read(|store, block| value::wrap(py, store, block.module().value(argument)))
    }

    /// Erases an argument, which nothing may use.
    fn erase_argument(&self, index: isize) -> PyResult<()> {
        self.0.edit(|rewriter, block| {
            let index = position(index, rewriter.block(block).arguments().len())?;
            if let Some(user) = rewriter.block(block).argument(index).users().next() {
                return Err(PyValueError::new_err(format!(
                    "cannot erase argument {index} while '{}' uses it",
                    user.name()
                )));
            }
            rewriter.retain_arguments(block, |other| other != index);
            Ok(())
        })
    }

    /// Moves an op to the end of the block.
    fn append(&self, operation: &OperationBase) -> PyResult<()> {
        let to =
            self.0.read(|store, block| Ok(Destination::at(store.clone(), mlirs::InsertionPoint::End(block.id()))))?;
        transfer::move_op(operation.handle()?, &to)
    }

    /// Moves the block to the end of `region`.
    fn append_to(&self, region: &Region) -> PyResult<()> {
        transfer::move_block(&self.0, &region.op, region.index)
    }

    #[getter]
    fn _next(&self) -> PyResult<Option<Self>> {
        self.0.read(|store, block| Ok(block.next().map(|next| Self(Handle::new(store, next.id())))))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, OperationIterator>> {
        self.operations().__iter__(py)
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> bool {
        other.cast::<Self>().is_ok_and(|other| self.0.identity() == other.get().0.identity())
    }

    fn __hash__(&self) -> usize {
        self.0.identity()
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        text::show(py, &self.0, |block| block.to_string())
    }
}

/// The ops of a block.
#[pyclass(frozen, sequence, module = "mlirs.ir")]
pub struct OperationList(Handle<BlockId>);

#[pymethods]
impl OperationList {
    fn __len__(&self) -> PyResult<usize> {
        self.0.read(|_, block| Ok(block.ops().count()))
    }

    fn __bool__(&self) -> PyResult<bool> {
        self.0.read(|_, block| Ok(!block.is_empty()))
    }

    fn __getitem__<'py>(slf: &Bound<'py, Self>, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if key.is_instance_of::<PySlice>() {
            return slf.try_iter()?.collect::<PyResult<Vec<_>>>()?.into_pyobject(slf.py())?.get_item(key);
        }
        let index: isize = key.extract()?;
        let (op, name) = slf.get().0.read(|store, block| {
            let op = nth(index, block.first_op(), mlirs::Op::next, block.last_op(), mlirs::Op::previous)?;
            Ok((Handle::new(store, op.id()), op.name()))
        })?;
        Ok(OpView::wrap(slf.py(), op, name)?.into_any())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, OperationIterator>> {
        let next = self.0.read(|_, block| Ok(block.first_op().map(OpId::from)))?;
        OP_ITERATOR.make(py, Progress { block: self.0.clone(), last: Cell::default(), next: Cell::new(next) })
    }
}

/// The base of `mlirs.ir.OperationIterator`.
#[pyclass(frozen, subclass, name = "_OperationIterator", module = "mlirs._native")]
pub struct OperationIterator(Content<Progress>);

pub struct Progress {
    block: Handle<BlockId>,
    last: Cell<Option<OpId>>,
    next: Cell<Option<OpId>>,
}

#[pymethods]
impl OperationIterator {
    #[new]
    fn new() -> Self {
        Self(Content::default())
    }
}

impl Recycled for OperationIterator {
    type Item = Progress;

    fn content(&self) -> &Content<Progress> {
        &self.0
    }

    fn is_reusable(&self) -> bool {
        self.0.get().is_none_or(|progress| !progress.block.may_be_last())
    }
}

impl Direct for OperationIterator {
    type Class = Self;

    #[inline(always)]
    fn call<'py>(iterator: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let progress = iterator.get().0.require()?;
        let Some(next) = progress.next.get() else { return Ok(None) };
        let found = progress.block.peek(|store, block| {
            let in_block = |id: OpId| block.module().get_op(id).filter(|op| op.block() == Some(block));
            let op = match (in_block(next), progress.last.get()) {
                (Some(op), _) => Some(op),
                (None, None) => block.first_op(),
                (None, Some(last)) => in_block(last).ok_or_else(lost_place)?.next(),
            };
            progress.last.set(op.map(OpId::from));
            progress.next.set(op.and_then(mlirs::Op::next).map(OpId::from));
            Ok(op.map(|op| (Handle::new(store, op.id()), op.name())))
        })?;
        found.map(|(op, name)| Ok(OpView::wrap(iterator.py(), op, name)?.into_any())).transpose()
    }
}

fn lost_place() -> PyErr {
    PyRuntimeError::new_err("both the current op and the next have left the block: iterate over list(block) instead")
}
