//! Mapping the input file, so that its text and its IR need not be in memory together.
//!
//! Another process may write the file meanwhile. The reader then sees a mixture, which [`MappedFile::has_changed`]
//! reveals, or gets `SIGBUS` for a page that is gone. Either ends in an error.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::fs::{File, Metadata};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use memmap2::{Mmap, UncheckedAdvice};
use mlirs_source::{MappedFile, SharedBytes};

/// Below this size a read is cheaper than a mapping.
const LEAST_BYTES: u64 = 256 << 10;

struct Input {
    mapping: Mmap,
    file: File,
    when_mapped: Metadata,
}

/// What the signal handler needs. A handler belongs to the process, so only one file is ever mapped.
struct Guard {
    input: Arc<Input>,
    message: String,
    outer_handler: libc::sigaction,
}

static GUARD: OnceLock<Guard> = OnceLock::new();

impl AsRef<[u8]> for Input {
    fn as_ref(&self) -> &[u8] {
        &self.mapping
    }
}

impl MappedFile for Input {
    fn release(&self, range: Range<usize>) {
        // SAFETY: the mapping is shared and read-only, so `MADV_DONTNEED` does not change its content.
        let _ = unsafe { self.mapping.unchecked_advise_range(UncheckedAdvice::DontNeed, range.start, range.len()) };
    }

    fn has_changed(&self) -> bool {
        let stamp = |metadata: &Metadata| (metadata.len(), metadata.modified().ok());
        !self.file.metadata().is_ok_and(|now| stamp(&now) == stamp(&self.when_mapped))
    }
}

/// Maps a large regular file. `None` means that it is to be read.
pub(super) fn map(file: &File, name: &str) -> Option<SharedBytes> {
    let when_mapped = file.metadata().ok()?;
    if !when_mapped.is_file() || when_mapped.len() < LEAST_BYTES {
        return None;
    }
    // SAFETY: nothing that outlives the reading points into the mapping, and the reading is void if the file changed.
    let mapping = unsafe { Mmap::map(file) }.ok()?;
    let input = Arc::new(Input { mapping, file: file.try_clone().ok()?, when_mapped });
    let message = format!("error: the input file '{name}' changed, or became unreadable, while it was being read\n");
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills this one in.
    let outer_handler = unsafe {
        let mut current = std::mem::zeroed();
        libc::sigaction(libc::SIGBUS, std::ptr::null(), &mut current);
        current
    };
    GUARD.set(Guard { input: input.clone(), message, outer_handler }).ok()?;
    let mut handler = outer_handler;
    handler.sa_sigaction = on_bus_error as *const () as usize;
    handler.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
    // SAFETY: `on_bus_error` has the signature that `SA_SIGINFO` asks for, and calls only async-signal-safe functions.
    unsafe { libc::sigaction(libc::SIGBUS, &handler, std::ptr::null_mut()) };
    // A reader that looks twice at the same bytes may take them to be the same.
    let outer_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match GUARD.get() {
        Some(guard) if guard.input.has_changed() => guard.exit(),
        _ => outer_hook(panic),
    }));
    Some(SharedBytes::mapped(input))
}

impl Guard {
    fn exit(&self) -> ! {
        // SAFETY: the pointer and the length are the message's.
        unsafe {
            libc::write(libc::STDERR_FILENO, self.message.as_ptr().cast(), self.message.len());
            libc::_exit(1)
        }
    }
}

extern "C" fn on_bus_error(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    let Some(guard) = GUARD.get() else { return };
    // SAFETY: the kernel passes a valid `siginfo_t`.
    let address = unsafe { (*info).si_addr() };
    if guard.input.mapping.as_ptr_range().contains(&address.cast_const().cast()) {
        guard.exit();
    }
    // SAFETY: this is the action that was there before. It gets the fault when the instruction runs again.
    unsafe { libc::sigaction(signal, &guard.outer_handler, std::ptr::null_mut()) };
}
