//! Set-once slots that take memory only where they are used. Most entries of a file are locations, which use none.

use std::sync::OnceLock;

const CHUNK: usize = 64;

pub(super) struct Slots<T> {
    length: usize,
    chunks: Vec<OnceLock<Box<[OnceLock<T>; CHUNK]>>>,
}

impl<T: Copy> Slots<T> {
    pub fn new(length: usize) -> Self {
        Self { length, chunks: vec![OnceLock::new(); length.div_ceil(CHUNK)] }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        self.chunks[index / CHUNK].get()?[index % CHUNK].get().copied()
    }

    /// The first value stays.
    pub fn set(&self, index: usize, value: T) {
        let _ = self.chunks[index / CHUNK].get_or_init(|| Box::new([const { OnceLock::new() }; _]))[index % CHUNK]
            .set(value);
    }
}
