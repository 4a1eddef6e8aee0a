//! Memory-mapping of input files.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;

use memmap2::Mmap;

pub(crate) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: the mapping is read-only, and mlirs replaces output files by renaming, so it never writes to a mapped
    // file. Like every compiler that maps its input, it relies on other processes not truncating it meanwhile.
    unsafe { Mmap::map(file) }
}

/// Takes a part of a mapping out of the process's memory. It is read from the file again if it is needed.
#[cfg(unix)]
pub(crate) fn release(mapping: &Mmap, range: std::ops::Range<usize>) {
    // SAFETY: `map` makes shared, read-only mappings of files, whose content `MADV_DONTNEED` does not change.
    let _ = unsafe { mapping.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, range.start, range.len()) };
}

#[cfg(not(unix))]
pub(crate) fn release(_mapping: &Mmap, _range: std::ops::Range<usize>) {}
