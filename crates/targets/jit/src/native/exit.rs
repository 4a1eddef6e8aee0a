//! What runs when a module is unloaded, or the process exits first.
//!
//! The C library keeps the handlers, under a handle that stands for the module, as it does for a shared library. The
//! destructors are added before anything runs, so they come after every handler of the program's own.

use std::ffi::{c_int, c_void};

use memmap2::Mmap;
use mlirs_ir::Result;

use super::{libraries, link};

unsafe extern "C" {
    pub(super) fn __cxa_atexit(handler: *const c_void, argument: *const c_void, handle: *const c_void) -> c_int;
    fn __cxa_finalize(handle: *const c_void);
}

/// A C compiler links these into each program, so no shared library has them. Each passes the handle on to another
/// function, after the code that is given here, which ends with the opcode that loads the handle.
const WRAPPERS: [(&str, &str, &[u8]); 3] = [
    // xor esi, esi; mov rdx
    ("atexit", "__cxa_atexit", &[0x31, 0xf6, 0x48, 0xba]),
    // mov rsi
    ("at_quick_exit", "__cxa_at_quick_exit", &[0x48, 0xbe]),
    // mov rcx
    ("pthread_atfork", "__register_atfork", &[0x48, 0xb9]),
];
const WRAPPER_SIZE: usize = 32;

/// The code of the wrappers. Its address is the handle.
pub(super) struct ExitHandlers(Mmap);

impl ExitHandlers {
    pub(super) fn new() -> Result<Self> {
        let mut memory = link::allocate(WRAPPERS.len() * WRAPPER_SIZE)?;
        let handle = memory.as_ptr().addr().to_le_bytes();
        for ((_, callee, start), out) in WRAPPERS.into_iter().zip(memory.chunks_mut(WRAPPER_SIZE)) {
            let code = [start, &handle, &link::jump_to(libraries::find_in_system(callee).unwrap_or(0))].concat();
            out[..code.len()].copy_from_slice(&code);
        }
        link::seal(memory).map(Self)
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let handle = self.0.as_ptr().expose_provenance();
        if name == "__dso_handle" {
            return Some(handle);
        }
        let index = WRAPPERS.iter().position(|wrapper| wrapper.0 == name)?;
        libraries::find_in_system(WRAPPERS[index].1).map(|_| handle + index * WRAPPER_SIZE)
    }

    /// # Safety
    /// `handler` is a C function without arguments, which is sound to call until [`Self::run`] has returned.
    pub(super) unsafe fn add(&self, handler: usize) {
        let handler = std::ptr::with_exposed_provenance(handler);
        // SAFETY: by the caller's promise. A function without arguments ignores the one that it is given.
        unsafe { __cxa_atexit(handler, std::ptr::null(), self.0.as_ptr().cast()) };
    }

    /// Calls the handlers, newest first, and forgets them and those for `quick_exit` and `fork`.
    ///
    /// # Safety
    /// They are sound to call.
    pub(super) unsafe fn run(&self) {
        // SAFETY: by the caller's promise.
        unsafe { __cxa_finalize(self.0.as_ptr().cast()) };
    }
}
