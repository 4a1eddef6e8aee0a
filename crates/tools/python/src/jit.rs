//! Compiling a module to machine code, and calling it.
#![allow(unsafe_code)]

use std::path::PathBuf;

use mlirs::jit::{self, Compiler, Tensor};
use mlirs::{Module, models};
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::context::Context;
use crate::errors::{catch, internal_error, mlir_error};
use crate::operation::OperationBase;
use crate::text;
use crate::types::{self, Type};

/// Runs `compile` on a copy of the module.
fn compile<R: Send>(
    py: Python<'_>,
    op: &OperationBase,
    compile: impl FnOnce(Module) -> mlirs::Result<R> + Send,
) -> PyResult<R> {
    let op = op.handle()?;
    op.read(|_, op| match op.is::<mlirs::ModuleOp>() {
        true => Ok(()),
        false => Err(PyValueError::new_err(format!("expected a module to compile, not '{}'", op.name()))),
    })?;
    let outcome = text::as_root(py, op)?.read_in_job(py, |module| compile(module.clone()))?.map_err(internal_error)?;
    outcome.map_err(|error| mlir_error(&op.context(py), "Failure while compiling", &error))
}

fn compiler(optimizes: bool, libraries: Vec<PathBuf>) -> Compiler {
    libraries.into_iter().fold(Compiler::new().optimize(optimizes), Compiler::shared_library)
}

/// What an `ExecutionEngine` holds.
#[pyclass(frozen, module = "mlirs._native")]
pub struct Executable(jit::Executable);

#[pymethods]
impl Executable {
    #[new]
    fn new(
        py: Python<'_>,
        module: &OperationBase,
        optimizes: bool,
        libraries: Vec<PathBuf>,
        symbols: Vec<(String, usize)>,
    ) -> PyResult<Self> {
        let define =
            |compiler: Compiler, (name, address)| compiler.symbol(name, std::ptr::with_exposed_provenance(address));
        compile(py, module, |module| {
            let compiler = symbols.into_iter().fold(compiler(optimizes, libraries), define);
            // SAFETY: the module and its libraries are trusted, as a library that `ctypes` loads is.
            unsafe { compiler.compile(&module) }.map(Self)
        })
    }

    fn address(&self, name: &str) -> Option<usize> {
        self.0.address(name).map(|address| address.expose_provenance())
    }
}

/// A function that takes and gives arrays, compiled for inputs of some types.
#[pyclass(frozen, module = "mlirs._native")]
pub struct Kernel {
    kernel: jit::Kernel,
    context: Py<Context>,
}

/// An array as its element type, its shape and its bytes.
type Input<'py> = (Bound<'py, Type>, Vec<usize>, PyBuffer<u8>);
type Output<'py> = (Bound<'py, PyAny>, Vec<usize>, Bound<'py, PyByteArray>);

#[pymethods]
impl Kernel {
    #[new]
    fn new(
        py: Python<'_>,
        module: &OperationBase,
        entry: &str,
        inputs: Vec<Bound<'_, Type>>,
        optimizes: bool,
        libraries: Vec<PathBuf>,
    ) -> PyResult<Self> {
        let context = module.handle()?.context(py);
        let inputs = types::unwrap_all(&context, &inputs);
        let kernel = compile(py, module, |mut module| {
            models::specialize_stablehlo(&mut module, entry, &inputs)?;
            models::specialize_tosa(&mut module, entry, &inputs)?;
            // SAFETY: the module and its libraries are trusted, as a library that `ctypes` loads is.
            unsafe { compiler(optimizes, libraries).compile_kernel(module, entry) }
        })?;
        Ok(Self { kernel, context: context.unbind() })
    }

    /// Gives the results. The buffer of each input that is a memref then holds what the function left in it.
    fn call<'py>(&self, py: Python<'py>, inputs: Vec<Input<'py>>) -> PyResult<Vec<Output<'py>>> {
        let refused = |error: mlirs::Diagnostic| PyValueError::new_err(error.message().to_owned());
        let mut tensors = Vec::new();
        for (element, shape, buffer) in &inputs {
            let bytes = buffer.as_slice_ptr().ok_or_else(|| PyValueError::new_err("the array is not contiguous"))?;
            // SAFETY: `buffer` keeps the memory in place. A thread that writes to it meanwhile races, as with NumPy.
            tensors.push(Tensor::from_bytes(element.get().raw, shape, unsafe { bytes.as_ref() }).map_err(refused)?);
        }
        let results = py.detach(|| catch(|| self.kernel.call_in_place(&mut tensors)));
        let results = results.map_err(internal_error)?.map_err(refused)?;
        let written = tensors
            .into_iter()
            .zip(self.kernel.input_types())
            .map(|(it, ty)| ty.is_memref().then(|| it.bytes().to_vec()));
        for (bytes, (.., buffer)) in written.collect::<Vec<_>>().into_iter().zip(&inputs) {
            bytes.filter(|_| !buffer.readonly()).map(|bytes| buffer.copy_from_slice(py, &bytes)).transpose()?;
        }
        let output = |result: &Tensor<'_>| {
            let element = types::wrap(self.context.bind(py), result.element_type())?;
            Ok((element, result.shape().to_vec(), PyByteArray::new(py, result.bytes())))
        };
        results.iter().map(output).collect()
    }
}
