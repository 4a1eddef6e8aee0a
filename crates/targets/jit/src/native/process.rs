//! Starting and ending a process that is handed to a module, as a C program's would.

use std::ffi::c_void;
use std::io::Write;

use super::exit::__cxa_atexit;
use super::runtime::{flush_output, stdout};

/// Undoes what Rust's runtime did at start-up: it ignores `SIGPIPE`, and handles the other two.
pub(crate) fn reset_signals() {
    for signal in [libc::SIGPIPE, libc::SIGSEGV, libc::SIGBUS] {
        // SAFETY: the default action is always sound.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    // SAFETY: it is this thread's `errno`, which C promises is zero at start-up.
    unsafe { *libc::__errno_location() = 0 };
}

/// Calls `handler` at exit, after all handlers that are added later. If it gives false, the status becomes 1.
pub(crate) fn on_exit<F: FnOnce() -> bool + Send + 'static>(handler: F) {
    unsafe extern "C" fn call<F: FnOnce() -> bool>(handler: *mut c_void) {
        // SAFETY: it is the box that was given with this function, which is called once.
        if !unsafe { Box::from_raw(handler.cast::<F>()) }() {
            // SAFETY: `_exit` has no preconditions. `exit` must not be called twice.
            unsafe { libc::_exit(1) }
        }
    }
    // SAFETY: the function matches its argument.
    unsafe { __cxa_atexit(call::<F> as *const c_void, Box::into_raw(Box::new(handler)).cast(), std::ptr::null()) };
}

/// Ends the process as returning from C's `main` does, with the module still mapped.
pub(crate) fn exit() -> ! {
    // SAFETY: whoever ran the module vouched for its handlers.
    unsafe { libc::exit(0) }
}

/// Flushes C's streams, and says whether a write to its standard output has failed.
pub(crate) fn has_lost_output() -> bool {
    flush_output();
    // SAFETY: glibc never frees `stdout`, even when it is closed.
    unsafe { libc::ferror(stdout) != 0 }
}

/// A failed `cf.assert` ends here. It is the program's failure, so it should not look like a crash of `mlirs`.
pub(crate) extern "C" fn abort() -> ! {
    // SAFETY: a zeroed `sigaction` is valid, and it is only read into. `_exit` has no preconditions.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGABRT, std::ptr::null(), &raw mut action);
        flush_output();
        // The program's own handler may jump away, or exit as it likes.
        if action.sa_sigaction != libc::SIG_DFL && action.sa_sigaction != libc::SIG_IGN {
            libc::abort();
        }
        let _ = writeln!(std::io::stderr(), "error: the program aborted");
        libc::_exit(1)
    }
}
