//! From a module to running code, on x86-64 Linux.
//!
//! Every symbol gets its address first: a global its place in the data, a function a stub that will jump to its code.
//! Initialisers are then plain bytes, and functions compile independently of each other, in parallel.

mod abi;
mod backend;
mod constants;
mod initializer;
mod layout;
mod libraries;
mod link;
mod runtime;
mod symbols;
mod translate;

use std::mem::ManuallyDrop;

use hashbrown::HashMap;
use memmap2::{Mmap, MmapMut};
use mlirs_ir::{Module, Result};
pub(crate) use runtime::{flush_output, live_objects, wait_until_idle};

use self::layout::Layouts;
use self::libraries::Libraries;
use self::symbols::Symbols;
use crate::Compiler;

/// Why something cannot be compiled, worded to follow "'name' op". Whoever knows the op adds it and its location.
type Attempt<T = ()> = std::result::Result<T, String>;

/// A module in memory.
pub(crate) struct Image {
    addresses: HashMap<&'static str, usize>,
    destructors: Vec<usize>,
    /// Whether the C library may call into the code when the process exits.
    has_exit_handlers: bool,
    memory: ManuallyDrop<(Mmap, Mmap, MmapMut, Libraries)>,
}

impl Image {
    /// # Safety
    /// The module is valid, and its constructors, its destructors and the libraries' initialisers are sound to run.
    pub(crate) unsafe fn load(module: &Module, options: &Compiler) -> Result<Self> {
        // SAFETY: the caller vouches for the libraries.
        let libraries = unsafe { Libraries::open(&options.libraries)? };
        let find = |name: &str| {
            (options.symbols.get(name).copied())
                .or_else(|| runtime::async_function(name))
                .or_else(|| libraries.find(name))
                .or_else(|| runtime::utility(name))
                .or_else(|| libraries::find_in_system(name))
        };
        let mut layouts = Layouts::default();
        let (mut symbols, stubs, mut data) = Symbols::place(module, &mut layouts, find)?;
        initializer::resolve_aliases(&mut symbols, &mut layouts)?;
        initializer::fill_globals(&symbols, &mut layouts, &mut data)?;
        let (constructors, destructors) = (symbols.constructors()?, symbols.destructors()?);
        let compiled = backend::compile_all(module, &symbols, options.optimizes)?;
        let (code, stubs) = link::link(&compiled, stubs)?;

        let image = Self {
            addresses: symbols.addresses().collect(),
            destructors,
            has_exit_handlers: ["atexit", "__cxa_atexit", "on_exit"].iter().any(|&name| symbols.has(name.into())),
            memory: ManuallyDrop::new((code, stubs, data, libraries)),
        };
        // SAFETY: they are linked functions without arguments, for which the caller vouches.
        unsafe { call_each(&constructors) };
        Ok(image)
    }

    pub(crate) fn address(&self, name: &str) -> Option<usize> {
        self.addresses.get(name).copied()
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        wait_until_idle();
        // SAFETY: the code is still mapped, and whoever loaded it vouched for its destructors.
        unsafe { call_each(&self.destructors) };
        wait_until_idle();
        if !self.has_exit_handlers {
            // SAFETY: it is dropped only here, and no task is left to use it.
            unsafe { ManuallyDrop::drop(&mut self.memory) };
        }
    }
}

/// # Safety
/// Each address is a C function without arguments that is sound to call.
unsafe fn call_each(functions: &[usize]) {
    for &address in functions {
        // SAFETY: by the caller's promise.
        unsafe { std::mem::transmute::<usize, unsafe extern "C" fn()>(address)() };
    }
}
