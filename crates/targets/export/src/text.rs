//! Appending LLVM IR's tokens to a buffer, without `core::fmt`.

use mlirs_ir::{Float, FloatFormat, Name, WideInt};

/// Appends each of its arguments to a `Vec<u8>`.
macro_rules! put {
    ($out:expr, $($item:expr),+ $(,)?) => {{ $($crate::text::Put::put($item, &mut $out);)+ }};
}
pub(crate) use put;

/// Its arguments in a new `Vec<u8>`.
macro_rules! joined {
    ($($item:expr),+ $(,)?) => {{
        let mut text = Vec::new();
        $crate::text::put!(text, $($item),+);
        text
    }};
}
pub(crate) use joined;

pub(crate) trait Put {
    fn put(self, out: &mut Vec<u8>);
}

impl Put for &str {
    #[inline]
    fn put(self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.as_bytes());
    }
}

impl Put for &[u8] {
    #[inline]
    fn put(self, out: &mut Vec<u8>) {
        out.extend_from_slice(self);
    }
}

impl Put for &Vec<u8> {
    fn put(self, out: &mut Vec<u8>) {
        out.extend_from_slice(self);
    }
}

macro_rules! integers {
    ($($ty:ty),*) => {$(
        impl Put for $ty {
            #[inline]
            fn put(self, out: &mut Vec<u8>) {
                itoa::Buffer::new().format(self).put(out);
            }
        }
    )*};
}
integers!(i32, u32, i64, u64, usize);

/// `word` if `condition` holds.
pub(crate) fn when(condition: bool, word: &str) -> &str {
    if condition { word } else { "" }
}

/// What goes before the item at `index` of a list.
pub(crate) fn comma(index: usize) -> &'static str {
    when(index > 0, ", ")
}

fn hex(out: &mut Vec<u8>, value: u128, digits: u32) {
    out.extend((0..digits).rev().map(|digit| b"0123456789ABCDEF"[(value >> (4 * digit)) as usize & 15]));
}

/// Any bytes, as a string literal.
pub(crate) struct Quoted<'a>(pub &'a [u8]);

impl Put for Quoted<'_> {
    fn put(self, out: &mut Vec<u8>) {
        out.push(b'"');
        for &byte in self.0 {
            if matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\') {
                out.push(byte);
            } else {
                out.push(b'\\');
                hex(out, byte.into(), 2);
            }
        }
        out.push(b'"');
    }
}

/// What follows `@`, `%` or `$`, quoted if it has to be.
impl Put for Name {
    fn put(self, out: &mut Vec<u8>) {
        let bytes = self.as_bytes();
        let is_plain = bytes.first().is_some_and(|first| !first.is_ascii_digit() && *first != b'-')
            && bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-'));
        if is_plain { bytes.put(out) } else { Quoted(bytes).put(out) }
    }
}

impl Put for &WideInt {
    fn put(self, out: &mut Vec<u8>) {
        match self.to_i64() {
            _ if self.width() == 1 => if self.is_zero() { "false" } else { "true" }.put(out),
            Some(value) => value.put(out),
            None => self.print(true, out),
        }
    }
}

/// Floats are written as their bits, which is exact. A `float` is written as the `double` of the same value.
impl Put for Float {
    fn put(self, out: &mut Vec<u8>) {
        let bits = self.bits();
        let (prefix, bits, digits) = match self.format() {
            FloatFormat::F16 => ("0xH", bits, 4),
            FloatFormat::BF16 => ("0xR", bits, 4),
            FloatFormat::F80 => ("0xK", bits, 20),
            FloatFormat::F128 => ("0xL", bits.rotate_left(64), 32),
            // Converting a NaN would make it quiet.
            FloatFormat::F32 if self.is_nan() => {
                ("0x", (bits >> 31) << 63 | 0x7ff << 52 | (bits & 0x7f_ffff) << 29, 16)
            }
            FloatFormat::F32 => ("0x", f64::from(f32::from_bits(bits as u32)).to_bits().into(), 16),
            _ => ("0x", bits, 16),
        };
        prefix.put(out);
        hex(out, bits, digits);
    }
}

/// A reference to a metadata node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(pub usize);

impl Put for NodeId {
    fn put(self, out: &mut Vec<u8>) {
        put!(*out, "!", self.0);
    }
}
