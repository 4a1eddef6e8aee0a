//! Bytes that many owners share.

use std::ops::{Deref, Range};
use std::sync::Arc;

/// A mapped file is copied this much at a time, so that its pages and their copy are not all in memory at once.
const COPY_BYTES: usize = 2 << 20;

/// A copy of at least this size is aligned, so that compiled code can read it where it is, and its pages are released.
const LARGE_BYTES: usize = 16 << 10;
const ALIGNMENT: usize = 64;

/// A file that is mapped into memory. Another process may change it, so no IR ever points into one.
pub trait MappedFile: AsRef<[u8]> + Send + Sync {
    /// Says that a part has been read, and need not stay in memory. It must still be readable.
    fn release(&self, range: Range<usize>);

    /// Whether the file has been written since it was mapped.
    fn has_changed(&self) -> bool;
}

#[derive(Clone)]
enum Owner {
    Memory(Arc<dyn AsRef<[u8]> + Send + Sync>),
    File(Arc<dyn MappedFile>),
}

/// A cheaply cloned slice of a buffer or of a mapped file.
#[derive(Clone)]
pub struct SharedBytes {
    owner: Owner,
    range: Range<usize>,
}

impl SharedBytes {
    /// Shares all of `owner`.
    pub fn new(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        let range = 0..owner.as_ref().len();
        Self { owner: Owner::Memory(Arc::new(owner)), range }
    }

    /// Shares all of a mapped file.
    pub fn mapped(file: Arc<dyn MappedFile>) -> Self {
        let range = 0..(*file).as_ref().len();
        Self { owner: Owner::File(file), range }
    }

    /// A part of these bytes that never changes. It is copied only if they are a mapped file's.
    ///
    /// # Panics
    /// If `range` is out of bounds.
    #[track_caller]
    pub fn slice(&self, range: Range<usize>) -> Self {
        let part = self.view(range);
        if matches!(self.owner, Owner::Memory(_)) {
            return part;
        }
        if part.len() < LARGE_BYTES {
            return part.to_vec().into();
        }
        let mut copy: Vec<u8> = Vec::with_capacity(part.len() + ALIGNMENT);
        let padding = copy.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        copy.resize(padding, 0);
        for chunk in part.chunks(COPY_BYTES) {
            let start = copy.len() - padding;
            copy.extend_from_slice(chunk);
            part.release(start..start + chunk.len());
        }
        Self::new(copy).view(padding..padding + part.len())
    }

    #[track_caller]
    pub(crate) fn view(&self, range: Range<usize>) -> Self {
        let length = self[range.clone()].len();
        let start = self.range.start + range.start;
        Self { owner: self.owner.clone(), range: start..start + length }
    }

    /// Says that a part has been read, so that a mapped file need not keep it in memory. It can still be read.
    pub fn release(&self, range: Range<usize>) {
        if let Owner::File(file) = &self.owner
            && !range.is_empty()
        {
            file.release(self.view(range).range);
        }
    }

    pub(crate) fn has_changed(&self) -> bool {
        matches!(&self.owner, Owner::File(file) if file.has_changed())
    }
}

impl Deref for SharedBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        let all = match &self.owner {
            Owner::Memory(owner) => (**owner).as_ref(),
            Owner::File(file) => (**file).as_ref(),
        };
        &all[self.range.clone()]
    }
}

impl From<Vec<u8>> for SharedBytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self::new(bytes)
    }
}

impl std::fmt::Debug for SharedBytes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "SharedBytes({} bytes)", self.range.len())
    }
}
