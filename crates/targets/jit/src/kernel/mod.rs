//! Calling a function on tensors, memrefs and scalars.

mod buffers;
pub(crate) mod signature;
mod sizes;
pub(crate) mod tensor;
mod wrapper;

use std::ffi::c_void;
use std::time::{Duration, Instant};

use mlirs_dialects_core::memref::{AllocOp, ReallocOp};
use mlirs_dialects_llvm::llvm::{self, FuncOp};
use mlirs_ir::{Diagnostic, Module, Result, Type};
use mlirs_lower::JitOptions;

use self::buffers::Arguments;
use self::signature::{Signature, find, scalar_count};
pub use self::tensor::{Element, Tensor};
use self::wrapper::Slot;
use crate::native::Heap;
use crate::{Compiler, Executable};

/// A function that has been bufferized, lowered and compiled, and is called on slices.
///
/// ```
/// use mlirs::jit::{Kernel, Tensor};
/// use mlirs::prelude::*;
///
/// let cx = Context::builder().built_in_dialects().build();
/// let module = Module::parse(&cx, "
///     func.func @pick(%values: memref<?xf32>, %at: index) -> f32 {
///       %value = memref.load %values[%at] : memref<?xf32>
///       return %value : f32
///     }")?;
/// let kernel = Kernel::compile(module, "pick")?;
/// let results = kernel.call(&[Tensor::new(&[3], &[0.5f32, 1.5, 2.5])?, Tensor::scalar(2i64)])?;
/// assert_eq!(results[0].to_vec::<f32>()?, [2.5]);
/// # Ok::<(), Diagnostic>(())
/// ```
///
/// Inputs are checked against the function's type, and it works on copies of its memrefs. The module itself is trusted, as a
/// program that you start is: nothing stops it from indexing out of bounds or from calling the C library.
#[derive(Debug)]
pub struct Kernel {
    pub(crate) executable: Executable,
    pub(crate) signature: Signature,
    wrapper: String,
    /// Whether a failed allocation or assertion can end the call, instead of the process.
    recovers: bool,
    /// Whether the module allocates only for tensors, so that no buffer outlives a call.
    frees_all: bool,
}

/// What a call gave.
pub(crate) struct Call {
    pub(crate) results: Vec<Tensor<'static>>,
    pub(crate) time: Duration,
    arguments: Arguments,
}

impl Kernel {
    /// Compiles a module, to call its function `entry`.
    pub fn compile(module: Module, entry: &str) -> Result<Self> {
        // SAFETY: no library is loaded, and the module is trusted.
        unsafe { Compiler::new().compile_kernel(module, entry) }
    }

    /// The types that the function takes.
    pub fn input_types(&self) -> &[Type] {
        &self.signature.inputs
    }

    /// The types that it returns.
    pub fn result_types(&self) -> &[Type] {
        &self.signature.results
    }

    /// Calls it on this thread. A scalar is a tensor of rank 0.
    ///
    /// # Errors
    /// A wrong number, shape or element type of inputs, or an allocation or a `cf.assert` that fails.
    pub fn call(&self, inputs: &[Tensor<'_>]) -> Result<Vec<Tensor<'static>>> {
        Ok(self.invoke(inputs, true)?.results)
    }

    /// As [`call`](Self::call), and each input that is a memref then holds what the function left in it.
    pub fn call_in_place(&self, inputs: &mut [Tensor<'_>]) -> Result<Vec<Tensor<'static>>> {
        let call = self.invoke(inputs, true)?;
        for (index, input) in inputs.iter_mut().enumerate() {
            if self.signature.inputs[index].is_memref() {
                input.bytes.to_mut().copy_from_slice(call.arguments.bytes(index));
            }
        }
        Ok(call.results)
    }

    /// Lowers and compiles the module, and runs none of it.
    ///
    /// # Safety
    /// As for [`Compiler::load`].
    pub(crate) unsafe fn load(
        mut compiler: Compiler,
        module: &mut Module,
        signature: Signature,
        may_recover: bool,
    ) -> Result<Self> {
        // A `malloc` that the module itself names may give null, as C's does.
        let allocators = ["malloc", "aligned_alloc"];
        let has_own_allocator =
            allocators.iter().any(|name| find(module, name).is_ok() || compiler.symbols.contains_key(*name));
        let has_own_buffers = module.walk().any(|op| op.is::<AllocOp>() || op.is::<ReallocOp>());
        compiler.is_numeric = module.body().ops().any(|op| op.name().namespace() != llvm::DIALECT.name());
        let options = JitOptions {
            checks_sizes: true,
            uses_runtime: true,
            schedules: compiler.optimizes,
            profiles: compiler.profiles,
            entry: Some(signature.name.as_str().into()),
        };
        mlirs_lower::to_llvm_for_jit(module, options)?;
        compiler.checks_allocations = !has_own_allocator && allocators.iter().any(|name| find(module, name).is_ok());
        // Tasks and other code may still hold the buffers of a call that is cut short.
        let mut functions = module.body().ops().filter_map(|op| op.downcast::<FuncOp>());
        let has_tasks = functions.any(|function| function.sym_name().as_str().starts_with("mlirAsyncRuntime"));
        drop(functions);
        let recovers = may_recover
            && (compiler.checks_allocations || find(module, "mlirsAssertionFailed").is_ok())
            && !has_tasks
            && compiler.libraries.is_empty()
            && compiler.symbols.is_empty();
        let wrapper = wrapper::add(module, &signature, recovers)?;
        // SAFETY: by the caller's promise.
        let executable = unsafe { compiler.load(module)? };
        Ok(Self { executable, signature, wrapper, recovers, frees_all: recovers && !has_own_buffers })
    }

    pub(crate) fn invoke(&self, inputs: &[Tensor<'_>], wants_results: bool) -> Result<Call> {
        self.signature.check(inputs)?;
        let mut arguments = Arguments::default();
        for (&ty, input) in self.signature.inputs.iter().zip(inputs) {
            arguments.push(ty, input)?;
        }
        let mut slots: Vec<Slot> = vec![0; self.signature.results.iter().copied().map(scalar_count).sum()];
        let wrapper = self.executable.function::<(*const Slot, *mut Slot, *mut c_void), i32>(&self.wrapper)?;

        let heap = Heap::enter(self.recovers);
        let start = Instant::now();
        // SAFETY: the slots have the wrapper's layout, the inputs fit the function's type, and the module is trusted.
        let status = unsafe { wrapper.call((arguments.slots.as_ptr(), slots.as_mut_ptr(), heap.jump_buffer())) };
        let time = start.elapsed();
        if status != 0 {
            // SAFETY: the call has been cut short, and only it had its buffers.
            let failure = unsafe { heap.abandon() }.expect("only a failure cuts a call short");
            return Err(Diagnostic::error(failure.to_string()));
        }

        let mut held = Vec::new();
        let mut rest = &slots[..];
        let results = self.signature.results.iter().map(|&ty| {
            let own = rest.split_off(..scalar_count(ty)).expect("each result has its slots");
            // SAFETY: the function has just returned it.
            unsafe { buffers::read_result(ty, own, &mut held, wants_results) }
        });
        let results: Vec<Result<Tensor<'static>>> = results.filter_map(Result::transpose).collect();
        // SAFETY: a buffer that the call allocated and returned is the caller's.
        unsafe { heap.release(&held) };
        if self.frees_all {
            // SAFETY: the results have been copied, and a tensor can leave a call in no other way.
            unsafe { heap.abandon() };
        }
        Ok(Call { results: results.into_iter().collect::<Result<_>>()?, time, arguments })
    }
}

impl Compiler {
    /// As [`Kernel::compile`], with this compiler's libraries and symbols.
    ///
    /// # Safety
    /// As for [`compile`](Self::compile). Every call of the kernel must be free of undefined behaviour too.
    pub unsafe fn compile_kernel(&self, mut module: Module, entry: &str) -> Result<Kernel> {
        module.verify()?;
        let signature = Signature::of(&module, entry)?;
        // SAFETY: the caller vouches for what runs, and the image is new.
        unsafe {
            let kernel = Kernel::load(self.clone(), &mut module, signature, true)?;
            kernel.executable.image.start();
            Ok(kernel)
        }
    }
}
