//! Reading, verifying and writing IR.

use std::fmt::Display;
use std::rc::Rc;

use mlirs::text::{self, ParseOptions, PrintOptions};
use mlirs::{Diagnostic, Extent, Module, OpId, SharedBytes, SourceFile, bytecode};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyString;

use crate::attributes::{self, Made};
use crate::context::Context;
use crate::errors::{self, catch, expected, internal_error, mlir_error};
use crate::handle::{Handle, Id};
use crate::operation::OpView;
use crate::store::Store;
use crate::transfer::{self, Destination};
use crate::{job, links, types};

/// A type, an attribute or a text this small cannot nest deeper than any stack holds.
const SHALLOW: usize = 128;

#[derive(Default, FromPyObject)]
pub struct Options {
    large_elements_limit: Option<u64>,
    large_resource_limit: Option<u64>,
    enable_debug_info: bool,
    pretty_debug_info: bool,
    print_generic_op_form: bool,
    use_local_scope: bool,
    use_name_loc_as_prefix: bool,
    assume_verified: bool,
    skip_regions: bool,
}

impl Options {
    pub fn for_engine(&self) -> PrintOptions {
        let options = PrintOptions::new()
            .generic(self.print_generic_op_form)
            .locations(self.enable_debug_info)
            .pretty_locations(self.pretty_debug_info)
            .local_scope(self.use_local_scope)
            .names_from_locations(self.use_name_loc_as_prefix)
            .skip_regions(self.skip_regions);
        let options = self.large_elements_limit.into_iter().fold(options, PrintOptions::elide_elements_above);
        self.large_resource_limit.into_iter().fold(options, PrintOptions::elide_resources_above)
    }
}

/// Reads text or bytecode, and verifies it. Unless `is_module`, it must be exactly one op.
#[pyfunction]
pub fn parse_op<'py>(
    source: &Bound<'py, PyAny>,
    name: &str,
    is_module: bool,
    context: Option<Bound<'py, Context>>,
) -> PyResult<Bound<'py, OpView>> {
    let py = source.py();
    let context = Context::resolve(py, context)?;
    let bytes = match source.cast::<PyString>() {
        Ok(text) => SharedBytes::new(PyBackedStr::try_from(text.clone())?),
        Err(_) => SharedBytes::new(source.extract::<PyBackedBytes>().map_err(|_| expected("str or bytes", source))?),
    };
    let file = SourceFile::shared(name, bytes);
    let outcome = job::run(&context, |engine| {
        let (module, warnings) = if bytecode::is_bytecode(file.bytes()) {
            (bytecode::read(engine, &file)?, Vec::new())
        } else {
            let parsed = text::parse_module(engine, &file.decoded()?, &ParseOptions::new().implicit_module(is_module))?;
            (parsed.module, parsed.warnings)
        };
        module.verify().map(|()| (module, warnings))
    })?;
    let what = if is_module { "Unable to parse module assembly" } else { "Unable to parse operation assembly" };
    let (module, warnings) = outcome.map_err(|error| mlir_error(&context, what, &error))?;
    errors::report(&context, &warnings)?;
    let root = module.root().id();
    OpView::of(py, &Handle::new(&Store::new(&context, module), root))
}

fn parse_part<T: Send>(
    context: &Bound<'_, Context>,
    source: &str,
    what: &str,
    parse: fn(&mlirs::Context, &str) -> mlirs::Result<T>,
) -> PyResult<T> {
    let outcome = match source.len() < SHALLOW {
        true => catch(|| parse(&context.get().engine(), source)).map_err(internal_error)?,
        false => job::run(context, |engine| parse(engine, source))?,
    };
    outcome.map_err(|error| mlir_error(context, what, &error))
}

#[pyfunction]
pub fn parse_type<'py>(py: Python<'py>, source: &str, context: Option<Bound<'py, Context>>) -> Made<'py> {
    let context = Context::resolve(py, context)?;
    types::wrap(&context, parse_part(&context, source, "Unable to parse type", text::parse_type)?)
}

#[pyfunction]
pub fn parse_attribute<'py>(py: Python<'py>, source: &str, context: Option<Bound<'py, Context>>) -> Made<'py> {
    let context = Context::resolve(py, context)?;
    attributes::wrap(&context, parse_part(&context, source, "Unable to parse attribute", text::parse_attribute)?)
}

/// The text of a type, an attribute or a location.
pub fn show_part(extent: Extent, part: impl Display + Sync) -> PyResult<String> {
    let is_shallow = (extent.size() as usize) < SHALLOW && extent.is_plain() && !extent.is_mutable();
    let show = || part.to_string();
    if is_shallow { catch(show) } else { job::on_large_stack(show) }.map_err(internal_error)
}

/// The text of a value, a block or a region.
pub fn show<I: Id + Send + Sync>(
    py: Python<'_>,
    handle: &Handle<I>,
    show: impl FnOnce(I::View<'_>) -> String + Send,
) -> PyResult<String> {
    handle.read(|_, _| Ok(()))?;
    let id = handle.id();
    let text = handle.store().read_in_job(py, |module| id.view(module).map(show))?;
    text.map(Option::unwrap_or_default).map_err(internal_error)
}

/// Verifiers may assume that what is around their op is valid, and panic where it is not.
pub fn checked(op: mlirs::Op<'_>) -> mlirs::Result {
    catch(|| op.verify()).unwrap_or_else(|panic| {
        // From the top, the verifier meets the cause first.
        let cause = catch(|| op.module().verify()).ok().and_then(Result::err);
        Err(cause.unwrap_or_else(|| op.error(format!("is too malformed to be verified: {panic}"))))
    })
}

fn unresolved(op: &Handle<OpId>) -> PyResult<Option<Diagnostic>> {
    op.read(|store, op| Ok(links::find_unresolved(store, op)))
}

pub fn verify(py: Python<'_>, op: &Handle<OpId>) -> PyResult<()> {
    let (store, id) = (op.store(), op.id());
    if store.is_lent_for_reading() {
        return Err(PyRuntimeError::new_err("a verifier or a folder cannot call verify()"));
    }
    let outcome = match unresolved(op)? {
        Some(error) => Err(error),
        None => store.read_in_job(py, |module| checked(module.op(id)))?.map_err(internal_error)?,
    };
    outcome.map_err(|error| mlir_error(&op.context(py), "Verification failed", &error))
}

/// An op that is not valid prints in generic form, and so does one that a verifier is looking at.
pub fn print<'py>(py: Python<'py>, op: &Handle<OpId>, options: &Options) -> PyResult<Bound<'py, PyString>> {
    let (store, id) = (op.store(), op.id());
    let is_generic = options.print_generic_op_form || unresolved(op)?.is_some() || store.is_lent_for_reading();
    let printed = store.read_in_job(py, |module| {
        let op = module.op(id);
        let write = |is_generic| {
            let mut bytes = Vec::new();
            text::write_op(op, &options.for_engine().generic(is_generic), &mut bytes).map(|()| bytes)
        };
        let is_custom = !is_generic && (options.assume_verified || checked(op).is_ok());
        is_custom.then(|| catch(|| write(false)).ok()).flatten().unwrap_or_else(|| write(true))
    })?;
    let bytes = printed.map_err(internal_error)?.map_err(|error| PyValueError::new_err(error.to_string()))?;
    Ok(PyString::new(py, &String::from_utf8_lossy(&bytes)))
}

/// A store whose root is the op, or a copy of it. It must be valid and use nothing outside itself.
pub fn as_root(py: Python<'_>, op: &Handle<OpId>) -> PyResult<Rc<Store>> {
    let is_root = op.read(|_, op| match op.operands().is_empty() && !op.has_successors() {
        true => Ok(op.block().is_none()),
        false => Err(PyValueError::new_err(format!("'{}' uses values or blocks outside itself", op.name()))),
    })?;
    let root = if is_root { op.clone() } else { transfer::clone_op(op, &Destination::detached(&op.context(py)))? };
    verify(py, &root)?;
    Ok(root.store())
}

fn write<R: Send>(
    py: Python<'_>,
    op: &Handle<OpId>,
    what: &str,
    write: impl FnOnce(&Module) -> mlirs::Result<(R, Vec<Diagnostic>)> + Send,
) -> PyResult<R> {
    let outcome = as_root(py, op)?.read_in_job(py, write)?.map_err(internal_error)?;
    let (written, warnings) = outcome.map_err(|error| mlir_error(&op.context(py), what, &error))?;
    errors::report(&op.context(py), &warnings).map(|()| written)
}

pub fn bytecode(py: Python<'_>, op: &Handle<OpId>, version: Option<u64>) -> PyResult<Vec<u8>> {
    let version = version.unwrap_or(bytecode::VERSION);
    if version > bytecode::VERSION {
        return Err(PyValueError::new_err(format!("Unable to honor desired bytecode version {version}")));
    }
    write(py, op, "Unable to write bytecode", |module| {
        let mut bytes = Vec::new();
        let warnings = bytecode::write(module, &bytecode::WriteOptions::new().version(version), &mut bytes)?;
        Ok((bytes, warnings))
    })
}

pub fn llvm_ir(py: Python<'_>, op: &Handle<OpId>) -> PyResult<String> {
    write(py, op, "Unable to translate to LLVM IR", |module| {
        Ok((mlirs::export::to_llvm_ir(module)?.to_string(), Vec::new()))
    })
}
