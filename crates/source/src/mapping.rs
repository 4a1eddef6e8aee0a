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
