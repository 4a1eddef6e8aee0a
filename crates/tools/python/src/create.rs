//! Making an op from Python's arguments.

use mlirs::{BlockId, Build, OpId, OpName, OpState, ValueId};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use smallvec::SmallVec;

use crate::context::Context;
use crate::errors::{catch, expected, mlir_error};
use crate::handle::Handle;
use crate::insertion::InsertionPoint;
use crate::links::Target;
use crate::location::Location;
use crate::operation::{self, OperationBase};
use crate::transfer::{self, Destination};
use crate::{attributes, scope, types, value};

/// More than any op has, and few enough that a mistake cannot use up the memory.
const MAX_REGIONS: usize = 1 << 20;

/// An op that is being described.
pub struct Draft<'py> {
    pub context: Bound<'py, Context>,
    point: Option<Bound<'py, InsertionPoint>>,
    pub state: OpState,
    pub operands: SmallVec<[Target<ValueId>; 4]>,
    pub successors: Vec<Target<BlockId>>,
    pub region_count: usize,
}

/// The insertion point that an `ip=` stands for: the current one for `None`, and none for `False`.
pub fn insertion_point<'py>(
    py: Python<'py>,
    ip: Option<&Bound<'py, PyAny>>,
) -> PyResult<Option<Bound<'py, InsertionPoint>>> {
    match ip.filter(|ip| !ip.is_none()) {
        None => Ok(scope::point(py)),
        Some(ip) if ip.extract::<bool>().is_ok_and(|it| !it) => Ok(None),
        Some(ip) => Ok(Some(ip.cast().map_err(|_| expected("an InsertionPoint or False for 'ip'", ip))?.clone())),
    }
}

impl<'py> Draft<'py> {
    #[inline]
    pub fn new(
        py: Python<'py>,
        name: impl FnOnce(&Bound<'py, Context>) -> PyResult<OpName>,
        loc: Option<&Bound<'py, PyAny>>,
        ip: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let location = match loc.filter(|loc| !loc.is_none()) {
            Some(loc) => Some(loc.cast::<Location>().map_err(|_| expected("a Location for 'loc'", loc))?.clone()),
            None => scope::location(py),
        };
        let point = insertion_point(py, ip)?;
        let of_point = point.as_ref().map(|point| point.get().context(py));
        let of_location = || location.as_ref().map(|location| location.get().context.bind(py).clone());
        let context = Context::resolve(py, of_point.or_else(of_location))?;
        let location = location.map_or(mlirs::Location::UNKNOWN, |location| location.get().used_in(&context));
        let state = OpState::new(name(&context)?, location);
        Ok(Self { context, point, state, operands: SmallVec::new(), successors: Vec::new(), region_count: 0 })
    }

    pub fn add_result(&mut self, ty: &Bound<'_, PyAny>) -> PyResult<()> {
        let ty = ty.cast::<types::Type>().map_err(|_| expected("a Type for a result", ty))?;
        self.state.result_types.push(ty.get().used_in(&self.context));
        Ok(())
    }

    pub fn attribute(&self, value: &Bound<'_, PyAny>) -> PyResult<mlirs::Attribute> {
        let value = value.cast::<attributes::Attribute>().map_err(|_| expected("an Attribute", value))?;
        Ok(value.get().used_in(&self.context))
    }

    pub fn add_successor(&mut self, block: &Bound<'_, PyAny>) -> PyResult<()> {
        let block = block.cast::<crate::block::Block>().map_err(|_| expected("a Block for a successor", block))?;
        self.successors.push(Target::of(&block.get().0)?);
        Ok(())
    }

    /// Works out the result types from the operands and attributes.
    pub fn infer_results(&mut self) -> PyResult<()> {
        let name = self.state.name();
        let engine = self.context.get().engine();
        let error = match catch(|| crate::infer::result_types(&engine, &self.state, &self.operands)) {
            Ok(Ok(Some(results))) => {
                self.state.result_types.extend(results);
                return Ok(());
            }
            Ok(Ok(None)) => return Err(PyValueError::new_err(format!("'{name}' needs its result types"))),
            Ok(Err(error)) => error.at(self.state.location.position()),
            Err(_) => self.state.location.error(format!("'{name}' op has operands or attributes of the wrong kind")),
        };
        Err(mlir_error(&self.context, "Failed to infer result types", &error))
    }

    #[inline]
    pub fn finish(&mut self) -> PyResult<Handle<OpId>> {
        if self.region_count > MAX_REGIONS {
            return Err(PyValueError::new_err(format!("an op can have at most {MAX_REGIONS} regions")));
        }
        let to = match &self.point {
            Some(point) => point.get().destination()?,
            None => Destination::detached(&self.context),
        };
        self.operands.iter().try_for_each(|operand| operand.check_context(&to.store))?;
        self.successors.iter().try_for_each(|block| block.check_context(&to.store))?;
        let op = to.store.edit(|rewriter| {
            if self.region_count > 0 {
                to.check_depth(rewriter.module(), 1)?;
            }
            let module = rewriter.module_mut();
            let near = module.block_at(to.point);
            self.state.operands.extend(self.operands.iter().map(|it| it.localize(&to.store, module, near)));
            self.state.successors.extend(self.successors.iter().map(|it| it.localize(&to.store, module, near)));
            let op = transfer::create(rewriter, to.point, &mut self.state, self.region_count);
            if to.is_detached {
                rewriter.module_mut().set_root(op);
            }
            Ok(op)
        })?;
        Ok(Handle::new(&to.store, op))
    }
}

/// Makes an op of any kind, at `ip` or the current insertion point. With neither it is detached.
#[pyfunction(name = "create")]
#[pyo3(signature = (
    name, results = None, operands = None, attributes = None, successors = None, regions = 0, loc = None, ip = None,
    infer_type = false,
))]
#[allow(clippy::too_many_arguments, reason = "they are MLIR's")]
pub fn create_operation<'py>(
    py: Python<'py>,
    name: &str,
    results: Option<&Bound<'py, PyAny>>,
    operands: Option<&Bound<'py, PyAny>>,
    attributes: Option<&Bound<'py, PyDict>>,
    successors: Option<&Bound<'py, PyAny>>,
    regions: isize,
    loc: Option<&Bound<'py, PyAny>>,
    ip: Option<&Bound<'py, PyAny>>,
    infer_type: bool,
) -> PyResult<Bound<'py, OperationBase>> {
    let mut draft = Draft::new(py, |context| operation::op_name(context, name), loc, ip)?;
    for ty in results.map(PyAnyMethods::try_iter).transpose()?.into_iter().flatten() {
        draft.add_result(&ty?)?;
    }
    for (key, attribute) in attributes.map(PyDictMethods::copy).transpose()?.into_iter().flatten() {
        let key = key.cast::<PyString>().map_err(|_| PyTypeError::new_err("an attribute's name must be a str"))?;
        let attribute = attribute
            .cast::<attributes::Attribute>()
            .map_err(|_| PyTypeError::new_err(format!("the attribute \"{key}\" of \"{name}\" is not an Attribute")))?;
        let key = attributes::entry_name(key.to_str()?)?;
        draft.state.set_attribute(key, attribute.get().used_in(&draft.context));
    }
    let operands = operands.map(|it| it.try_iter()?.collect::<PyResult<Vec<_>>>()).transpose()?.unwrap_or_default();
    for block in successors.map(PyAnyMethods::try_iter).transpose()?.into_iter().flatten() {
        draft.add_successor(&block?)?;
    }
    for operand in &operands {
        draft.operands.push(value::target(operand)?);
    }
    draft.region_count = regions.try_into().map_err(|_| PyValueError::new_err("number of regions must be >= 0"))?;
    if infer_type && draft.state.result_types.is_empty() {
        draft.infer_results()?;
    }
    operation::wrap(py, draft.finish()?)
}
