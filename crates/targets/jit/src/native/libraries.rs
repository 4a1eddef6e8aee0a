//! Finding symbols in shared libraries.

use std::ffi::{CStr, CString, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use mlirs_ir::{Diagnostic, Result};

/// The libraries that the user named. They stay loaded, as one may have started threads or registered handlers.
pub(super) struct Libraries(Vec<usize>);

impl Libraries {
    /// # Safety
    /// The libraries' initialisers are sound to run.
    pub(super) unsafe fn open(paths: &[PathBuf]) -> Result<Self> {
        let open = |path: &PathBuf| {
            let error = |why: &str| Diagnostic::error(format!("cannot load library '{}': {why}", path.display()));
            // `dlopen` would look for a bare name only in the system's folders.
            let file = if path.exists() { Path::new(".").join(path) } else { path.clone() };
            let file = CString::new(file.as_os_str().as_bytes()).map_err(|_| error("its path holds a zero byte"))?;
            // SAFETY: the path is a C string, and the caller vouches for the library.
            let handle = unsafe { libc::dlopen(file.as_ptr(), libc::RTLD_NOW | libc::RTLD_GLOBAL) };
            if handle.is_null() {
                // SAFETY: after a failure, `dlerror` gives a C string that lasts until this thread's next such call.
                return Err(error(&unsafe { CStr::from_ptr(libc::dlerror()) }.to_string_lossy()));
            }
            Ok(handle.expose_provenance())
        };
        paths.iter().map(open).collect::<Result<_>>().map(Self)
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.0.iter().find_map(|&handle| find_in(handle, name))
    }
}

/// A symbol of this process, which includes the C library, or of the libraries that a C compiler links beside it.
pub(super) fn find_in_system(name: &str) -> Option<usize> {
    static SUPPORT: LazyLock<[usize; 2]> = LazyLock::new(|| {
        // SAFETY: the system's own libraries are sound to load.
        let open = |file: &CStr| unsafe { libc::dlopen(file.as_ptr(), libc::RTLD_LAZY) }.expose_provenance();
        [c"libm.so.6", c"libgcc_s.so.1"].map(open)
    });
    find_in(libc::RTLD_DEFAULT.addr(), name).or_else(|| SUPPORT.iter().find_map(|&handle| find_in(handle, name)))
}

fn find_in(handle: usize, name: &str) -> Option<usize> {
    let name = CString::new(name).ok()?;
    // SAFETY: the handle is null, which means the whole process, or is of a library that is never closed.
    let address = unsafe { libc::dlsym(std::ptr::with_exposed_provenance_mut::<c_void>(handle), name.as_ptr()) };
    (!address.is_null()).then(|| address.expose_provenance())
}
