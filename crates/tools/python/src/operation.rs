//! `Operation`, `OpView`, and what they share.

use std::rc::Rc;

use mlirs::{Op, OpId, OpName};
use mlirs_spec::Arity;
use pyo3::exceptions::{PyIndexError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use smallvec::SmallVec;

use crate::block::{Block, RegionSequence};
use crate::classes::{self, host};
use crate::context::Context;
use crate::create::{create_operation, insertion_point};
use crate::errors::position;
use crate::getter::add_getters;
use crate::handle::Handle;
use crate::insertion::block_of;
use crate::links::{self, Target, Use};
use crate::lists::{OpAttributeMap, ValueList};
use crate::location::Location;
use crate::recycle::{Content, Protocol, Recycled, RecycledClass};
use crate::store::Store;
use crate::transfer::{self, Destination};
use crate::{text, value};

/// What `Operation` and `OpView` share.
#[pyclass(frozen, subclass, name = "_OperationBase", module = "mlirs.ir")]
pub struct OperationBase(Content<Handle<OpId>>);

/// An op as an instance of the class for its kind, which has an accessor for each of its parts.
#[pyclass(frozen, subclass, extends = OperationBase, module = "mlirs.ir")]
pub struct OpView;

static OPERATION: RecycledClass<OperationBase> = RecycledClass::new();

impl Recycled for OperationBase {
    type Item = Handle<OpId>;

    fn content(&self) -> &Content<Self::Item> {
        &self.0
    }

    #[inline]
    fn is_reusable(&self) -> bool {
        !self.0.get().is_some_and(Handle::may_be_last)
    }
}

pub fn define_classes(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_getters! { module.py(), OperationBase,
        "operation" operation "The op as an `Operation`.";
        "name" name "Its name, such as `arith.addi`.";
        "operands" operands "The values that it uses.";
        "results" results "The values that it defines.";
        "result" result "Its only result.";
        "regions" regions "Its regions.";
        "attributes" attributes "Its attributes by name, both the inherent and the discardable ones.";
    }
    OPERATION.define(module, c"mlirs.ir.Operation", c"An op of any kind.", Protocol::CLOSED)?;
    let create = wrap_pyfunction!(create_operation, module)?;
    OPERATION.class(module.py()).setattr("create", create)
}

/// An op as an `Operation`.
#[inline(always)]
pub fn wrap(py: Python<'_>, op: Handle<OpId>) -> PyResult<Bound<'_, OperationBase>> {
    OPERATION.make(py, op)
}

impl OpView {
    pub fn blank() -> PyClassInitializer<Self> {
        PyClassInitializer::from(OperationBase::new()).add_subclass(Self)
    }

    #[inline]
    pub fn wrap(py: Python<'_>, op: Handle<OpId>, name: OpName) -> PyResult<Bound<'_, Self>> {
        let view = classes::blank_view(py, name)?;
        view.as_super().get().set(op)?;
        Ok(view)
    }

    pub fn of<'py>(py: Python<'py>, op: &Handle<OpId>) -> PyResult<Bound<'py, Self>> {
        Self::wrap(py, op.clone(), op.read(|_, op| Ok(op.name()))?)
    }
}

/// The name of an op to make.
pub fn op_name(context: &Bound<'_, Context>, name: &str) -> PyResult<OpName> {
    let engine = context.get().engine();
    engine.op_name(name).map_or_else(
        || match name.is_empty() {
            true => Err(PyValueError::new_err("an operation needs a name")),
            false => Ok(OpName::unregistered(name)),
        },
        Ok,
    )
}

fn body_of(op: Op<'_>) -> PyResult<mlirs::Block<'_>> {
    let body = op.regions().next().and_then(|region| region.entry_block());
    body.ok_or_else(|| PyIndexError::new_err(format!("this '{}' has no block", op.name())))
}

/// What a walk's callback asks for. The numbers are those of `WalkResult`.
const INTERRUPT: u8 = 1;
const SKIP: u8 = 2;

impl OperationBase {
    #[inline]
    pub fn handle(&self) -> PyResult<&Handle<OpId>> {
        self.0.get().ok_or_else(|| PyRuntimeError::new_err("the op view has no op: OpView.__init__ was not called"))
    }

    pub fn set(&self, op: Handle<OpId>) -> PyResult<()> {
        self.0.set(op).map_err(|_| PyRuntimeError::new_err("the op view has an op already"))
    }

    #[inline(always)]
    fn read<R>(&self, work: impl FnOnce(&Rc<Store>, Op<'_>) -> PyResult<R>) -> PyResult<R> {
        self.handle()?.read(work)
    }

    #[inline(always)]
    fn operation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, OperationBase>> {
        wrap(py, self.handle()?.clone())
    }

    #[inline(always)]
    fn name<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        classes::op_name(py, self.handle()?.peek(|_, op| Ok(op.name()))?)
    }

    #[inline(always)]
    fn operands<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        ValueList::operands(py, self.handle()?, 0..self.handle()?.peek(|_, op| Ok(op.operands().len()))?)
    }

    #[inline(always)]
    pub fn results<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        ValueList::results(py, self.handle()?, 0..self.handle()?.peek(|_, op| Ok(op.results().len()))?)
    }

    #[inline(always)]
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.handle()?.peek(|store, op| value::wrap(py, store, value::only_result(op)?))
    }

    #[inline(always)]
    fn regions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, RegionSequence>> {
        RegionSequence::wrap(py, self.handle()?, 0..self.handle()?.peek(|_, op| Ok(op.region_count()))?)
    }

    fn attributes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, OpAttributeMap>> {
        Bound::new(py, OpAttributeMap(self.handle()?.clone()))
    }

    fn move_beside(&self, other: &Self, side: fn(OpId) -> mlirs::InsertionPoint) -> PyResult<()> {
        let to = other.read(|store, op| block_of(op).map(|_| Destination::at(store.clone(), side(op.id()))))?;
        transfer::move_op(self.handle()?, &to)
    }
}

#[pymethods]
impl OperationBase {
    #[new]
    fn new() -> Self {
        Self(Content::default())
    }

    /// The op as an instance of the class for its kind.
    #[getter]
    fn opview<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, OpView>> {
        slf.cast().cloned().or_else(|_| OpView::of(slf.py(), slf.get().handle()?))
    }

    /// The context that it belongs to.
    #[getter]
    fn context<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Context>> {
        Ok(self.handle()?.context(py))
    }

    /// Where it comes from.
    #[getter]
    fn location(&self, py: Python<'_>) -> PyResult<Location> {
        self.read(|store, op| Ok(Location::new(store.context.bind(py), op.location())))
    }

    #[setter]
    fn set_location(&self, py: Python<'_>, location: &Location) -> PyResult<()> {
        let location = location.used_in(&self.context(py)?);
        self.handle()?.change(|rewriter, op| rewriter.modify(op, |module| module.set_location(op, location)))
    }

    /// The op that it is in, or `None`.
    #[getter]
    fn parent<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, OperationBase>>> {
        let parent = self.read(|store, op| Ok(op.parent().map(|parent| Handle::new(store, parent.id()))))?;
        parent.map(|parent| wrap(py, parent)).transpose()
    }

    /// Whether it is in a block.
    #[getter]
    pub fn attached(&self) -> PyResult<bool> {
        self.read(|_, op| Ok(op.block().is_some()))
    }

    /// Takes it out of its block and frees it. Nothing outside it may still use its results.
    fn erase(&self) -> PyResult<()> {
        transfer::erase_op(self.handle()?)
    }

    /// Takes it out of its block, to be inserted elsewhere.
    fn detach_from_parent<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, OpView>> {
        if !self.attached()? {
            return Err(PyValueError::new_err("Detached operation has no parent."));
        }
        transfer::move_op(self.handle()?, &Destination::detached(&self.context(py)?))?;
        OpView::of(py, self.handle()?)
    }

    /// Moves it to just before `other`, which may be in another module.
    fn move_before(&self, other: &Self) -> PyResult<()> {
        self.move_beside(other, mlirs::InsertionPoint::Before)
    }

    /// Moves it to just after `other`, which may be in another module.
    fn move_after(&self, other: &Self) -> PyResult<()> {
        self.move_beside(other, mlirs::InsertionPoint::After)
    }

    /// Whether it comes before `other`, which is in the same block.
    fn is_before_in_block(&self, other: &Self) -> PyResult<bool> {
        let other = other.handle()?;
        self.read(|_, op| match op.module().get_op(other.id()).filter(|it| it.block() == op.block()) {
            Some(other) => Ok(op.is_before(other)),
            None => Err(PyValueError::new_err("the ops are not in the same block")),
        })
    }

    /// Copies it with its content, to `ip` or the current insertion point. With `ip=False` the copy is detached.
    #[pyo3(signature = (ip = None))]
    fn clone<'py>(&self, py: Python<'py>, ip: Option<&Bound<'py, PyAny>>) -> PyResult<Bound<'py, OpView>> {
        let to = match insertion_point(py, ip)? {
            Some(point) => point.get().destination()?,
            None => Destination::detached(&self.context(py)?),
        };
        OpView::of(py, &transfer::clone_op(self.handle()?, &to)?)
    }

    /// Checks it and its content, and raises `MLIRError` if they are not valid.
    fn verify(&self, py: Python<'_>) -> PyResult<bool> {
        text::verify(py, self.handle()?).map(|()| true)
    }

    /// Calls `visit` on each op, which gives the number of a `WalkResult`. Ops that are erased meanwhile are left out.
    fn _walk(&self, visit: &Bound<'_, PyAny>, is_pre_order: bool) -> PyResult<()> {
        let py = visit.py();
        self.read(|_, _| Ok(()))?;
        let mut pending = vec![(self.handle()?.clone(), false)];
        while let Some((op, is_leaving)) = pending.pop() {
            let is_live =
                || Ok::<_, PyErr>(!op.store().is_gone() && op.store().read(|it| Ok(it.get_op(op.id()).is_some()))?);
            if (is_pre_order || is_leaving) && is_live()? {
                match visit.call1((wrap(py, op.clone())?,))?.extract()? {
                    INTERRUPT => return Ok(()),
                    SKIP => continue,
                    _ => {}
                }
            }
            if is_leaving || !is_live()? {
                continue;
            }
            pending.extend((!is_pre_order).then(|| (op.clone(), true)));
            let first = pending.len();
            op.read(|store, op| {
                let inner = op.regions().flat_map(|region| region.ops());
                pending.extend(inner.map(|inner| (Handle::new(store, inner.id()), false)));
                Ok(())
            })?;
            pending[first..].reverse();
        }
        Ok(())
    }

    fn _text<'py>(&self, py: Python<'py>, options: text::Options) -> PyResult<Bound<'py, PyString>> {
        text::print(py, self.handle()?, &options)
    }

    fn _bytecode(&self, py: Python<'_>, version: Option<u64>) -> PyResult<Vec<u8>> {
        text::bytecode(py, self.handle()?, version)
    }

    fn _llvm_ir(&self, py: Python<'_>) -> PyResult<String> {
        text::llvm_ir(py, self.handle()?)
    }

    fn _implements(&self, name: &str) -> PyResult<bool> {
        self.read(|_, op| Ok(op.name().implements(name)))
    }

    /// The group of operands or results at a position in the `.td`: a list, one value, or `None`.
    fn _group<'py>(&self, py: Python<'py>, is_result: bool, index: usize) -> PyResult<Option<Bound<'py, PyAny>>> {
        let handle = self.handle()?;
        self.read(|store, op| {
            let groups = op.name().spec().map(|spec| if is_result { &spec.results } else { &spec.operands });
            let missing = || PyValueError::new_err(format!("this '{}' lacks that operand or result", op.name()));
            let arity = groups.and_then(|groups| groups.get(index)).ok_or_else(missing)?.arity;
            let values = if is_result { op.result_group(index) } else { op.operand_group(index) };
            match (arity, values.first()) {
                (Arity::Single | Arity::Optional, Some(value)) => value::wrap(py, store, value).map(Some),
                (Arity::Single, None) => Err(missing()),
                (Arity::Optional, None) => Ok(None),
                _ if is_result => ValueList::results(py, handle, values.range()).map(Some),
                _ => ValueList::operands(py, handle, values.range()).map(Some),
            }
        })
    }

    /// Gives a region a block, whose arguments have the op's location.
    fn _add_block(&self, py: Python<'_>, region: isize, types: &Bound<'_, PyAny>) -> PyResult<Block> {
        let handle = self.handle()?;
        let context = handle.context(py);
        let used = |ty: &Bound<'_, PyAny>| Ok(ty.cast::<crate::types::Type>()?.get().used_in(&context));
        let types = crate::builder::items(types)?.iter().map(used).collect::<PyResult<SmallVec<[_; 4]>>>()?;
        let block = handle.edit(|rewriter, op| {
            let op = rewriter.op(op);
            let (region, location) = (op.region(position(region, op.region_count())?).id(), op.location());
            let arguments: SmallVec<[_; 4]> = types.iter().map(|&ty| (ty, location)).collect();
            Ok(rewriter.module_mut().append_block(region, &arguments))
        })?;
        Ok(Block(Handle::new(&handle.store(), block)))
    }

    /// The first block of its first region.
    #[getter]
    fn _body(&self) -> PyResult<Block> {
        self.read(|store, op| Ok(Block(Handle::new(store, body_of(op)?.id()))))
    }

    /// The first argument of its body.
    #[getter]
    fn _counter<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.read(|store, op| {
            let block = body_of(op)?;
            value::wrap(py, store, block.argument(position(0, block.arguments().len())?))
        })
    }

    /// The other arguments of its body.
    #[getter]
    fn _carried<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.read(|store, op| {
            let block = body_of(op)?;
            ValueList::arguments(py, &Handle::new(store, block.id()), 1..block.arguments().len())
        })
    }

    fn _successors(&self) -> PyResult<Vec<Block>> {
        self.read(|store, op| op.successors().map(|block| links::resolve(store, block.id()).map(Block)).collect())
    }

    fn _set_successor(&self, index: isize, block: &Block) -> PyResult<()> {
        let index = self.read(|_, op| position(index, op.successors().len()))?;
        Use { store: self.handle()?.store(), user: self.handle()?.id(), index }.set(&Target::of(&block.0)?)
    }

    fn _block(&self) -> PyResult<Block> {
        self.read(|store, op| Ok(Block(Handle::new(store, block_of(op)?.id()))))
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        other.cast::<Self>().map_or(Ok(false), |other| Ok(self.__hash__()? == other.get().__hash__()?))
    }

    fn __hash__(&self) -> PyResult<usize> {
        Ok(self.handle()?.identity())
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        text::print(py, self.handle()?, &text::Options::default())
    }
}

#[pymethods]
impl OpView {
    #[new]
    #[pyo3(signature = (*_arguments, **_keywords))]
    fn new(_arguments: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> PyClassInitializer<Self> {
        Self::blank()
    }

    /// It takes an op, or what the classes that `mlir-tblgen` writes pass on.
    #[pyo3(signature = (*arguments, **keywords))]
    fn __init__(
        slf: &Bound<'_, Self>,
        arguments: &Bound<'_, PyTuple>,
        keywords: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<()> {
        let op = match arguments.iter().next().filter(|_| arguments.len() == 1 && keywords.is_none()) {
            Some(op) => op,
            None => host(slf.py(), "build_op")?.call(arguments, keywords)?,
        };
        slf.as_super().get().set(op.cast::<OperationBase>()?.get().handle()?.clone())
    }
}
