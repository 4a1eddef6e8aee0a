//! The functions that compiled code calls: those that a module may declare, and those that the compiler inserts.

pub(super) mod allocas;
mod allocation;
mod contraction;
pub(super) mod gpu;
mod heap;
mod memrefs;
mod objects;
mod pool;
mod profile;
pub(super) mod support;
pub(super) mod team;
mod thread_locals;
mod utilities;

pub(crate) use heap::Heap;
pub(super) use heap::function as heap_function;
pub(super) use objects::function as async_function;
pub(crate) use objects::live_objects;
pub(crate) use pool::{set_thread_count, wait_until_idle};
pub(crate) use profile::take_profile;
pub(crate) use team::start_team;
pub(super) use thread_locals::{ThreadLocals, thread_copy};
pub(super) use utilities::{flush_output, stdout};

/// A built-in function of MLIR's runner libraries, or of the default schedule.
pub(super) fn utility(name: &str) -> Option<usize> {
    [utilities::function, memrefs::function, contraction::function, profile::function]
        .iter()
        .find_map(|find| find(name))
        .or_else(|| (name == "mlirsAssertionFailed").then(|| address!(heap::fail_assertion)))
}

/// The address of a function, for compiled code to call.
macro_rules! address {
    ($function:expr) => {
        ($function as *const ()).expose_provenance()
    };
}
pub(super) use address;

/// The runtime's locks guard no invariant that a panic could break.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// Ends the process where compiled code cannot go on, and has no way to be told.
fn fail(message: &str) -> ! {
    use std::io::Write;
    flush_output();
    let _ = writeln!(std::io::stderr(), "error: {message}");
    std::process::abort()
}
