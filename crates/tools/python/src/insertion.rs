//! Insertion points.

use std::rc::Rc;

use mlirs::{BlockId, OpId};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::block::Block;
use crate::context::Context;
use crate::errors::expected;
use crate::handle::Handle;
use crate::operation::{self, OperationBase};
use crate::scope;
use crate::store::Store;
use crate::transfer::{self, Destination};

/// Where new ops go: the end of a block, or just before an op. `with` makes it current.
#[pyclass(frozen, subclass, module = "mlirs.ir")]
pub struct InsertionPoint(Place);

enum Place {
    End(Handle<BlockId>),
    Before(Handle<OpId>),
}

pub fn block_of(op: mlirs::Op<'_>) -> PyResult<mlirs::Block<'_>> {
    op.block().ok_or_else(|| PyValueError::new_err(format!("'{}' is detached: it is in no block", op.name())))
}

impl InsertionPoint {
    pub fn context<'py>(&self, py: Python<'py>) -> Bound<'py, Context> {
        match &self.0 {
            Place::End(block) => block.context(py),
            Place::Before(op) => op.context(py),
        }
    }

    #[inline]
    pub fn destination(&self) -> PyResult<Destination> {
        match &self.0 {
            Place::End(block) => {
                block.read(|store, block| match block.last_op().is_some_and(|op| op.is_terminator()) {
                    false => Ok(Destination::at(store.clone(), mlirs::InsertionPoint::End(block.id()))),
                    true => Err(PyIndexError::new_err(
                        "Cannot insert operation at the end of a block that already has a terminator: \
                     use InsertionPoint.at_block_terminator(block)",
                    )),
                })
            }
            Place::Before(op) => op.read(|store, op| {
                block_of(op)?;
                Ok(Destination::at(store.clone(), mlirs::InsertionPoint::Before(op.id())))
            }),
        }
    }

    pub fn at(store: &Rc<Store>, module: &mlirs::Module, point: mlirs::InsertionPoint) -> Self {
        let next = match point {
            mlirs::InsertionPoint::Start(block) => module.block(block).first_op(),
            mlirs::InsertionPoint::End(_) => None,
            mlirs::InsertionPoint::Before(op) => Some(module.op(op)),
            mlirs::InsertionPoint::After(op) => module.op(op).next(),
        };
        Self::before_or_at_end(store, next, module.block_at(point))
    }

    /// A function whose first block has just been ended is usually complete.
    fn give_back_room(&self) {
        let Place::End(handle) = &self.0 else { return };
        let function = handle.read(|_, block| {
            let is_complete = block.is_entry() && block.terminator().is_some();
            Ok(block.parent().filter(|op| is_complete && op.flags().is_isolated).map(OpId::from))
        });
        if let Ok(Some(function)) = function {
            // IR that cannot be changed now keeps its room.
            let _ = handle.change(|rewriter, _| rewriter.module_mut().shrink_to_fit(function));
        }
    }

    fn before_or_at_end(store: &Rc<Store>, op: Option<mlirs::Op<'_>>, block: BlockId) -> Self {
        Self(op.map_or_else(|| Place::End(Handle::new(store, block)), |op| Place::Before(Handle::new(store, op.id()))))
    }
}

#[pymethods]
impl InsertionPoint {
    #[new]
    #[pyo3(signature = (block = None, *, beforeOperation = None))]
    #[allow(non_snake_case, reason = "it is MLIR's name")]
    fn new(block: Option<&Bound<'_, PyAny>>, beforeOperation: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let place = block.or(beforeOperation).ok_or_else(|| PyValueError::new_err("expected a Block or an op"))?;
        if let Ok(block) = place.cast::<Block>() {
            return Ok(Self(Place::End(block.get().0.clone())));
        }
        let op = place.cast::<OperationBase>().map_err(|_| expected("a Block or an op", place))?.get().handle()?;
        op.read(|_, op| block_of(op).map(drop))?;
        Ok(Self(Place::Before(op.clone())))
    }

    /// Before the op that is now first in `block`.
    #[staticmethod]
    fn at_block_begin(block: &Block) -> PyResult<Self> {
        block.0.read(|store, block| Ok(Self::before_or_at_end(store, block.first_op(), block.id())))
    }

    /// Before the terminator of `block`.
    #[staticmethod]
    fn at_block_terminator(block: &Block) -> PyResult<Self> {
        block.0.read(|store, block| {
            match block.last_op().filter(|op| op.is_terminator() || !op.name().is_registered()) {
                None => Err(PyValueError::new_err("Block has no terminator")),
                terminator => Ok(Self::before_or_at_end(store, terminator, block.id())),
            }
        })
    }

    /// Just after `operation`.
    #[staticmethod]
    fn after(operation: &OperationBase) -> PyResult<Self> {
        operation.handle()?.read(|store, op| Ok(Self::before_or_at_end(store, op.next(), block_of(op)?.id())))
    }

    /// Inserts a detached op.
    fn insert(&self, operation: &OperationBase) -> PyResult<()> {
        if operation.attached()? {
            return Err(PyValueError::new_err("Attempt to insert operation that is already attached"));
        }
        transfer::move_op(operation.handle()?, &self.destination()?)
    }

    /// The block that the point is in.
    #[getter]
    fn block(&self) -> PyResult<Block> {
        match &self.0 {
            Place::End(block) => Ok(Block(block.clone())),
            Place::Before(op) => op.read(|store, op| Ok(Block(Handle::new(store, block_of(op)?.id())))),
        }
    }

    /// The op after the point, or `None` at the end of a block.
    #[getter]
    fn ref_operation<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, OperationBase>>> {
        match &self.0 {
            Place::End(_) => Ok(None),
            Place::Before(op) => operation::wrap(py, op.clone()).map(Some),
        }
    }

    fn __enter__(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        scope::enter(&slf.get().context(slf.py()), scope::Entered::Point(&slf));
        slf
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(slf: &Bound<'_, Self>, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        slf.get().give_back_room();
        scope::exit(slf, "InsertionPoint")
    }

    #[staticmethod]
    fn _current(py: Python<'_>) -> Option<Bound<'_, Self>> {
        scope::point(py)
    }
}
