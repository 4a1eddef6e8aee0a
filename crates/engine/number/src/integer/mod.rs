//! Integers of a fixed width: their storage, bits and conversions.

mod arithmetic;
mod text;

use std::ops::{BitAnd, BitOr, BitXor, Not};

use num_bigint::BigUint;
pub(crate) use text::big_from_decimal;

/// A two's-complement integer of a fixed width. It has no signedness: each operation says how it reads the bits.
///
/// Up to 64 bits, it never allocates.
///
/// # Panics
/// An operation on two integers panics if their widths differ.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct WideInt {
    width: u32,
    words: Words,
}

/// The bits above the width are always zero.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Words {
    One(u64),
    Many(Box<[u64]>),
}

/// A word with its low `count` bits set.
#[inline]
fn low_bits(count: u32) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

impl WideInt {
    /// The greatest width that IR may use.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// Builds a value from each word in turn, least significant first.
    #[inline]
    fn from_fn(width: u32, mut word: impl FnMut(usize) -> u64) -> Self {
        if width <= 64 {
            return Self { width, words: Words::One(word(0) & low_bits(width)) };
        }
        let mut words: Box<[u64]> = (0..width.div_ceil(64) as usize).map(word).collect();
        words[words.len() - 1] &= low_bits((width - 1) % 64 + 1);
        Self { width, words: Words::Many(words) }
    }

    /// `value`, sign-extended or truncated.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        Self::from_fn(width, |i| if i == 0 { value } else { value >> 63 } as u64)
    }

    /// `value`, zero-extended or truncated.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        Self::from_words(width, &[value])
    }

    /// Little-endian words, zero-extended or truncated.
    #[inline]
    pub fn from_words(width: u32, words: &[u64]) -> Self {
        Self::from_fn(width, |i| words.get(i).copied().unwrap_or(0))
    }

    /// Little-endian bytes, zero-extended or truncated.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        let mut chunks = bytes.chunks(8);
        Self::from_fn(width, |_| {
            chunks.next().unwrap_or(&[]).iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))
        })
    }

    /// No bit set.
    pub fn zero(width: u32) -> Self {
        Self::from_u64(width, 0)
    }

    /// Every bit set: -1, or the greatest unsigned value.
    pub fn all_ones(width: u32) -> Self {
        Self::from_i64(width, -1)
    }

    /// The least signed value.
    pub fn signed_min(width: u32) -> Self {
        !&Self::signed_max(width)
    }

    /// The greatest signed value.
    pub fn signed_max(width: u32) -> Self {
        Self::all_ones(width).logical_shift_right(1)
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The bits, zero-extended to whole words, least significant first. There is always at least one word.
    #[inline]
    pub fn words(&self) -> &[u64] {
        match &self.words {
            Words::One(word) => std::slice::from_ref(word),
            Words::Many(words) => words,
        }
    }

    /// Appends the bits, zero-extended to whole bytes, least significant first.
    pub fn write_le_bytes(&self, out: &mut Vec<u8>) {
        out.extend(self.words().iter().flat_map(|word| word.to_le_bytes()).take(self.width.div_ceil(8) as usize));
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        (self.width <= 64 || self.significant_bits() <= 64).then(|| self.signed_word(0) as i64)
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        self.words()[1..].iter().all(|&word| word == 0).then(|| self.word(0))
    }

    /// Whether bit `index` is set. Those beyond the width are not.
    #[inline]
    pub fn bit(&self, index: u32) -> bool {
        self.word(index as usize / 64) >> (index % 64) & 1 == 1
    }

    /// Whether no bit is set.
    pub fn is_zero(&self) -> bool {
        self.to_u64() == Some(0)
    }

    /// Whether the unsigned value is 1.
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        self.count_ones() == self.width
    }

    /// Whether the highest bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        self.width > 0 && self.bit(self.width - 1)
    }

    /// Whether it is the least signed value.
    pub fn is_signed_min(&self) -> bool {
        self.is_negative() && self.count_ones() == 1
    }

    /// Whether it is the greatest signed value.
    pub fn is_signed_max(&self) -> bool {
        !self.is_negative() && self.count_ones() + 1 == self.width
    }

    /// The number of bits that are set.
    pub fn count_ones(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// The number of zeros above the highest set bit.
    pub fn leading_zeros(&self) -> u32 {
        self.width - self.active_bits()
    }

    /// The number of zeros below the lowest set bit.
    pub fn trailing_zeros(&self) -> u32 {
        let lowest = self.words().iter().position(|&word| word != 0);
        lowest.map_or(self.width, |i| i as u32 * 64 + self.word(i).trailing_zeros())
    }

    /// The least width that holds the unsigned value.
    pub fn active_bits(&self) -> u32 {
        let highest = self.words().iter().rposition(|&word| word != 0);
        highest.map_or(0, |i| i as u32 * 64 + self.word(i).ilog2() + 1)
    }

    /// The least width that holds the signed value.
    pub fn significant_bits(&self) -> u32 {
        1 + if self.is_negative() { (!self).active_bits() } else { self.active_bits() }
    }

    /// The unsigned value in another width. A smaller width truncates.
    pub fn zero_extend(&self, width: u32) -> Self {
        Self::from_words(width, self.words())
    }

    /// The signed value in another width. A smaller width truncates.
    pub fn sign_extend(&self, width: u32) -> Self {
        Self::from_fn(width, |i| self.signed_word(i))
    }

    /// The low `width` bits.
    pub fn truncate(&self, width: u32) -> Self {
        self.zero_extend(width)
    }

    /// Shifts toward the high end. A shift by the width or more gives zero.
    pub fn shift_left(&self, amount: u32) -> Self {
        let word = |i: usize, back: usize| i.checked_sub(amount as usize / 64 + back).map_or(0, |i| self.word(i));
        Self::from_fn(self.width, |i| (join(word(i, 0), word(i, 1)) << (amount % 64) >> 64) as u64)
    }

    /// Shifts toward the low end, filling with zeros.
    pub fn logical_shift_right(&self, amount: u32) -> Self {
        self.shift_right(amount, Self::word)
    }

    /// Shifts toward the low end, filling with the sign.
    pub fn arithmetic_shift_right(&self, amount: u32) -> Self {
        self.shift_right(amount, Self::signed_word)
    }

    fn shift_right(&self, amount: u32, word: fn(&Self, usize) -> u64) -> Self {
        let skip = amount as usize / 64;
        Self::from_fn(self.width, |i| (join(word(self, i + skip + 1), word(self, i + skip)) >> (amount % 64)) as u64)
    }

    /// A word of the value zero-extended without end.
    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.words().get(index).copied().unwrap_or(0)
    }

    /// A word of the value sign-extended without end.
    #[inline]
    fn signed_word(&self, index: usize) -> u64 {
        let own_bits = u64::from(self.width).saturating_sub(index as u64 * 64) as u32;
        self.word(index) | if self.is_negative() { !low_bits(own_bits) } else { 0 }
    }

    #[track_caller]
    fn assert_same_width(&self, other: &Self) {
        assert_eq!(self.width, other.width, "the operands have different widths");
    }

    #[track_caller]
    #[inline]
    fn zip(&self, other: &Self, mut combine: impl FnMut(u64, u64) -> u64) -> Self {
        self.assert_same_width(other);
        Self::from_fn(self.width, |i| combine(self.word(i), other.word(i)))
    }

    pub(crate) fn to_big(&self) -> BigUint {
        let used = &self.words()[..self.active_bits().div_ceil(64) as usize];
        BigUint::new(used.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
    }

    pub(crate) fn from_big(width: u32, value: &BigUint) -> Self {
        let mut words = value.iter_u64_digits();
        Self::from_fn(width, |_| words.next().unwrap_or(0))
    }
}

fn join(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

impl Not for &WideInt {
    type Output = WideInt;

    fn not(self) -> WideInt {
        WideInt::from_fn(self.width, |i| !self.word(i))
    }
}

macro_rules! bitwise {
    ($($name:ident::$method:ident),*) => {$(
        impl $name for &WideInt {
            type Output = WideInt;

            #[track_caller]
            fn $method(self, other: Self) -> WideInt {
                self.zip(other, <u64 as $name>::$method)
            }
        }
    )*};
}

bitwise!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);
