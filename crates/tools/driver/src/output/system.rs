//! What writing files safely needs of the operating system.

use std::fs::File;
use std::io;
use std::path::Path;

/// A file in `folder` that has no name until [`link`] gives it one.
#[cfg(target_os = "linux")]
pub(super) fn unnamed_file(folder: &Path) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    File::options().read(true).write(true).custom_flags(libc::O_TMPFILE).open(folder)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn unnamed_file(_folder: &Path) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(target_os = "linux")]
pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let descriptor = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    Ok(linkat(CWD, descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn link(_file: &File, _path: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Whether a new file with its rights is as good: it has one name, and no access list or other extended attribute.
#[cfg(unix)]
pub(super) fn is_replaceable(file: &File) -> bool {
    use std::os::unix::fs::MetadataExt;
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    if rustix::fs::flistxattr(file, &mut [0u8; 0]).is_ok_and(|length| length > 0) {
        return false;
    }
    file.metadata().is_ok_and(|metadata| metadata.nlink() <= 1)
}

/// Here `std` does not tell how many names a file has.
#[cfg(not(unix))]
pub(super) fn is_replaceable(_file: &File) -> bool {
    false
}

pub(super) fn copy_rights(from: &File, to: &File) -> io::Result<()> {
    let metadata = from.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(to, Some(metadata.uid()), Some(metadata.gid()))?;
    }
    to.set_permissions(metadata.permissions())
}

/// Runs `work`, and makes Ctrl-C and the like wait until it is over.
#[cfg(unix)]
#[allow(unsafe_code)]
pub(super) fn without_interruption<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: all zeros are a valid `sigset_t`, and the calls use only the two sets.
    let before = unsafe {
        let (mut all, mut before) = (std::mem::zeroed(), std::mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_BLOCK, &all, &mut before);
        before
    };
    let result = work();
    // SAFETY: the call above filled the set in.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &before, std::ptr::null_mut()) };
    result
}

#[cfg(not(unix))]
pub(super) fn without_interruption<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// `io::stdout` reports success if its descriptor is not open for writing.
#[cfg(unix)]
pub(super) fn stdout() -> Box<dyn io::Write + Send> {
    match std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        Ok(descriptor) => Box::new(File::from(descriptor)),
        Err(_) => Box::new(io::stdout()),
    }
}

#[cfg(not(unix))]
pub(super) fn stdout() -> Box<dyn io::Write + Send> {
    Box::new(io::stdout())
}

/// For a link such as `/proc/self/fd/1`, whether the descriptor appends. `None` for any other path.
#[cfg(target_os = "linux")]
pub(super) fn descriptor_appends(link: &Path) -> Option<bool> {
    let folder = link.parent()?.canonicalize().ok()?;
    if !folder.starts_with("/proc") || !folder.ends_with("fd") {
        return None;
    }
    let description = std::fs::read_to_string(folder.with_file_name("fdinfo").join(link.file_name()?)).ok()?;
    let flags = description.lines().find_map(|line| line.strip_prefix("flags:"))?;
    Some(i32::from_str_radix(flags.trim(), 8).ok()? & libc::O_APPEND != 0)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn descriptor_appends(_link: &Path) -> Option<bool> {
    None
}
