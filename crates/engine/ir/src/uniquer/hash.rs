//! The hash of the tables' keys, which are a few words each.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::LazyLock;

use crate::Fingerprint;

static LONG: LazyLock<foldhash::fast::RandomState> = LazyLock::new(Default::default);

/// The same throughout the process.
pub(crate) fn random_key() -> u64 {
    LONG.hash_one(0u8)
}

#[inline(always)]
pub(crate) fn hash_of(key: &(impl Hash + ?Sized)) -> u64 {
    let mut words = Words(Fingerprint::default());
    key.hash(&mut words);
    words.finish()
}

struct Words(Fingerprint);

impl Hasher for Words {
    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0.bits()
    }

    /// The length has been written before.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let word = match (bytes.first_chunk().zip(bytes.last_chunk()), bytes.first_chunk().zip(bytes.last_chunk())) {
            _ if bytes.len() > 16 => hash_long(bytes),
            (Some((&first, &last)), _) => {
                self.write_u64(u64::from_le_bytes(first));
                u64::from_le_bytes(last)
            }
            (_, Some((&first, &last))) => {
                u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last))
            }
            _ => bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        self.write_u64(word);
    }

    #[inline(always)]
    fn write_u8(&mut self, value: u8) {
        self.write_u64(value.into());
    }

    #[inline(always)]
    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    #[inline(always)]
    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    #[inline(always)]
    fn write_u64(&mut self, value: u64) {
        self.0 = self.0.with(value);
    }
}

#[inline(never)]
fn hash_long(bytes: &[u8]) -> u64 {
    LONG.hash_one(bytes)
}
