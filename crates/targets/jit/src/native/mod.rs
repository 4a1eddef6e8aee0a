//! From a module to running code, on x86-64 Linux.
//!
//! Every symbol gets its address first: a global its place in the data, a function a stub that will jump to its code.
//! Initialisers are then plain bytes, and functions compile independently of each other, in parallel.

mod abi;
mod backend;
mod constants;
mod exit;
mod initializer;
mod layout;
mod libraries;
mod link;
mod plan;
mod process;
mod processor;
mod runtime;
mod symbols;
mod target;
mod translate;
mod wide;

use std::mem::ManuallyDrop;

use hashbrown::HashMap;
use memmap2::{Mmap, MmapMut};
use mlirs_ir::{Module, Result};
pub(crate) use process::{abort, exit, has_lost_output, on_exit, reset_signals};
pub(crate) use runtime::{Heap, live_objects, set_thread_count, start_team, take_profile, wait_until_idle};

use self::exit::ExitHandlers;
use self::layout::Layouts;
use self::libraries::Libraries;
use self::runtime::ThreadLocals;
use self::symbols::Symbols;
use crate::Compiler;

/// Why something cannot be compiled, worded to follow "'name' op". Whoever knows the op adds it and its location.
type Attempt<T = ()> = std::result::Result<T, String>;

/// The C functions that keep a pointer into the module, and that nothing can make forget it.
const RETAINING_FUNCTIONS: &[&str] = &[
    "__cxa_atexit",
    "__cxa_thread_atexit",
    "__cxa_thread_atexit_impl",
    "__sysv_signal",
    "fmemopen",
    "fopencookie",
    "initstate",
    "on_exit",
    "open_memstream",
    "openlog",
    "pthread_create",
    "pthread_key_create",
    "putenv",
    "setbuf",
    "setbuffer",
    "setvbuf",
    "sigaction",
    "sigaltstack",
    "signal",
    "thrd_create",
    "timer_create",
    "tss_create",
];

/// A module in memory.
pub(crate) struct Image {
    addresses: HashMap<&'static str, usize>,
    constructors: Vec<usize>,
    destructors: Vec<usize>,
    thread_locals: Option<ThreadLocals>,
    /// Whether the C library may use the memory for as long as the process lives.
    is_retained: bool,
    memory: ManuallyDrop<Memory>,
}

struct Memory {
    exit_handlers: ExitHandlers,
    _code: Mmap,
    _stubs: Mmap,
    _data: MmapMut,
    _tables: Vec<Vec<u8>>,
    _borrowed: Vec<mlirs_source::SharedBytes>,
}

impl Image {
    /// Runs none of the module.
    ///
    /// # Safety
    /// The module is valid, and the libraries' initialisers are sound to run.
    pub(crate) unsafe fn load(module: &Module, options: &Compiler) -> Result<Self> {
        let declared = target::check(module)?;
        // SAFETY: the caller vouches for the libraries.
        let libraries = unsafe { Libraries::open(&options.libraries)? };
        let exit_handlers = ExitHandlers::new()?;
        let find = |name: &str| {
            (options.symbols.get(name).copied())
                .or_else(|| runtime::async_function(name))
                .or_else(|| runtime::team::function(name))
                .or_else(|| runtime::gpu::function(name))
                .or_else(|| runtime::heap_function(name).filter(|_| options.checks_allocations))
                .or_else(|| exit_handlers.find(name))
                .or_else(|| libraries.find(name))
                .or_else(|| runtime::utility(name))
                .or_else(|| libraries::find_in_system(name))
        };
        let has_libraries = !options.libraries.is_empty() || options.symbols.keys().any(|name| name != "abort");
        let mut layouts = Layouts::new(declared);
        let (mut symbols, stubs, mut data) = Symbols::place(module, declared, has_libraries, &mut layouts, find)?;
        initializer::resolve_aliases(&mut symbols, &mut layouts)?;
        initializer::fill_globals(&symbols, &mut layouts, &mut data)?;
        let (constructors, destructors) = (symbols.constructors()?, symbols.destructors()?);
        let compiled = backend::compile_all(module, &symbols, options)?;
        let (code, stubs) = link::link(&compiled, stubs, &symbols.stub_offsets)?;
        let tables = compiled.into_iter().flat_map(|code| code.tables).collect();
        Ok(Self {
            addresses: symbols.addresses(&mut layouts),
            constructors,
            destructors,
            is_retained: symbols.imports_any(RETAINING_FUNCTIONS),
            thread_locals: symbols.thread_locals,
            memory: ManuallyDrop::new(Memory {
                exit_handlers,
                _code: code,
                _stubs: stubs,
                _data: data,
                _tables: tables,
                _borrowed: symbols.borrowed,
            }),
        })
    }

    /// Runs the constructors. The destructors run when the image is dropped or the process exits.
    ///
    /// # Safety
    /// It is called once, and both kinds are sound to run.
    pub(crate) unsafe fn start(&self) {
        for &destructor in &self.destructors {
            // SAFETY: it is a function without arguments, and stays mapped until the handlers have run.
            unsafe { self.memory.exit_handlers.add(destructor) };
        }
        for &constructor in &self.constructors {
            // SAFETY: it is a linked function without arguments, for which the caller vouches.
            unsafe { std::mem::transmute::<usize, unsafe extern "C" fn()>(constructor)() };
        }
    }

    pub(crate) fn address(&self, name: &str) -> Option<usize> {
        self.addresses.get(name).copied()
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        wait_until_idle();
        // SAFETY: the code is still mapped, and whoever started it vouched for its handlers.
        unsafe { self.memory.exit_handlers.run() };
        wait_until_idle();
        if !self.is_retained {
            // SAFETY: no task is left to use either, and the memory is dropped only here.
            unsafe {
                self.thread_locals.iter().for_each(|block| block.free_copy());
                ManuallyDrop::drop(&mut self.memory);
            }
        }
    }
}
