//! Compiling a module, and looking things up in the result.

use std::ffi::c_void;
use std::fmt;
use std::path::PathBuf;

use hashbrown::HashMap;
use mlirs_dialects_llvm::llvm::{FuncOp, FunctionType};
use mlirs_ir::{Diagnostic, Module, Position, Result};

use crate::native::{self, Image};
use crate::{Arguments, Function, Return};

/// Compiles a module of the `llvm` dialect into this process.
///
/// ```
/// use mlirs::jit::Compiler;
/// use mlirs::prelude::*;
///
/// let cx = Context::builder().built_in_dialects().build();
/// let module = Module::parse(&cx, "
///     llvm.func @add(%a: i64, %b: i64) -> i64 {
///       %sum = llvm.add %a, %b : i64
///       llvm.return %sum : i64
///     }")?;
/// // SAFETY: the module only adds numbers.
/// let executable = unsafe { Compiler::new().compile(&module)? };
/// let add = executable.function::<(i64, i64), i64>("add")?;
/// // SAFETY: any two numbers may be added.
/// assert_eq!(unsafe { add.call((40, 2)) }, 42);
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Compiler {
    pub(crate) optimizes: bool,
    pub(crate) profiles: bool,
    pub(crate) instruction_set: InstructionSet,
    /// Whether the module has been lowered from loops over buffers, rather than written in the `llvm` dialect.
    pub(crate) is_numeric: bool,
    /// Whether `malloc` is that of lowered memrefs, which cannot cope with null.
    pub(crate) checks_allocations: bool,
    pub(crate) libraries: Vec<PathBuf>,
    pub(crate) symbols: HashMap<String, usize>,
}

/// The generations of x86-64's vector instructions, oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum InstructionSet {
    /// What every such processor has. Vectors are computed lane by lane.
    Sse2,
    /// Registers of 128 bits.
    Sse4,
    /// Registers of 256 bits, and fused multiply-add.
    Avx2,
    /// Registers of 512 bits.
    Avx512,
}

impl Default for Compiler {
    fn default() -> Self {
        Self::new()
    }
}

impl Compiler {
    /// A compiler that optimises, and links against the built-in functions and the C library.
    pub fn new() -> Self {
        Self {
            optimizes: true,
            profiles: false,
            instruction_set: InstructionSet::Avx512,
            is_numeric: false,
            checks_allocations: false,
            libraries: Vec::new(),
            symbols: HashMap::new(),
        }
    }

    /// Whether to optimise, and to give a [`Kernel`](crate::Kernel) the default schedule. Code that is not optimised is ready sooner.
    pub fn optimize(mut self, optimizes: bool) -> Self {
        self.optimizes = optimizes;
        self
    }

    /// Keeps compiled code from using what is newer than this. It never uses what the processor lacks.
    pub fn instruction_set(mut self, newest: InstructionSet) -> Self {
        self.instruction_set = newest;
        self
    }

    /// Looks for the symbols that the module only declares in this library too. Earlier ones come first.
    pub fn shared_library(mut self, path: impl Into<PathBuf>) -> Self {
        self.libraries.push(path.into());
        self
    }

    /// Gives the address of a function or global that the module only declares. It comes before any library.
    pub fn symbol(mut self, name: impl Into<String>, address: *const c_void) -> Self {
        self.symbols.insert(name.into(), address.expose_provenance());
        self
    }

    /// Verifies and compiles the whole module, then runs its constructors.
    ///
    /// # Errors
    /// An op or type that cannot be compiled, a missing symbol or library, a module for another target, or a host other
    /// than x86-64 Linux. None of the module's code has run then.
    ///
    /// # Safety
    /// Nothing confines native code. The shared libraries' initialisers and the module's constructors run now, and its
    /// destructors when the result is dropped or the process exits: they must be free of undefined behaviour.
    pub unsafe fn compile(&self, module: &Module) -> Result<Executable> {
        // SAFETY: the caller vouches for the libraries.
        let executable = unsafe { self.load(module)? };
        // SAFETY: it is new, and the caller vouches for what runs.
        unsafe { executable.image.start() };
        Ok(executable)
    }

    /// Compiles the module, and runs none of it.
    ///
    /// # Safety
    /// The shared libraries' initialisers are sound to run.
    pub(crate) unsafe fn load(&self, module: &Module) -> Result<Executable> {
        module.verify()?;
        // SAFETY: the module is valid, and the caller vouches for what runs.
        let image = unsafe { Image::load(module, self)? };
        let functions = module.body().ops().filter_map(|op| op.downcast::<FuncOp>());
        let signatures = functions
            .filter(|function| !function.region(0).is_empty())
            .map(|function| (function.sym_name().as_str(), (function.signature(), function.location().position())));
        Ok(Executable { image, signatures: signatures.collect() })
    }
}

/// A module's machine code and globals. It does not borrow the module.
///
/// Dropping it waits for async tasks, runs the module's `atexit` handlers and destructors, and frees the code.
pub struct Executable {
    pub(crate) image: Image,
    signatures: HashMap<&'static str, (FunctionType, Option<Position>)>,
}

impl Executable {
    /// The function that the module defines under this name, if it takes `A` and returns `R`.
    pub fn function<A: Arguments, R: Return>(&self, name: &str) -> Result<Function<'_, A, R>> {
        let Some((signature, position)) = self.signatures.get(name) else {
            return Err(Diagnostic::error(format!("the module defines no function '{name}'")));
        };
        if signature.var_arg() || !A::matches(signature.params()) || !R::matches(signature.results()) {
            let (arguments, result) = (std::any::type_name::<A>(), std::any::type_name::<R>());
            let message = format!("'{name}' has type '{signature}', so it cannot take {arguments} and return {result}");
            return Err(Diagnostic::error(message).at(position.clone()));
        }
        let address = self.image.address(name).ok_or_else(|| {
            Diagnostic::error(format!("'{name}' does not follow the C calling convention")).at(position.clone())
        })?;
        Ok(Function::at(address))
    }

    /// The address of a global, or of a function that follows the C calling convention. It is valid as long as `self`.
    pub fn address(&self, name: &str) -> Option<*mut c_void> {
        self.image.address(name).map(std::ptr::with_exposed_provenance_mut)
    }
}

impl fmt::Debug for Executable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Executable").field("functions", &self.signatures.len()).finish_non_exhaustive()
    }
}

/// The most threads that run compiled code's loops, or its tasks.
pub const MAX_THREADS: usize = 1024;

/// Sets how many threads share each parallel loop of this process, its caller among them. Results do not depend on it.
///
/// Zero, the default, gives one for each core. It also sizes the pool of async tasks, unless a task has been started.
pub fn set_thread_count(count: usize) {
    native::set_thread_count(count);
}

/// How many async tokens, values and groups exist in this process. After [`wait_for_async_tasks`], any is a leak.
pub fn live_async_objects() -> usize {
    native::live_objects()
}

/// Blocks until no async task of this process is running or ready to run. A task must not call it.
pub fn wait_for_async_tasks() {
    native::wait_until_idle();
}
