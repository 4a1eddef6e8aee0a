//! The values that a kernel takes and returns.

use std::borrow::Cow;
use std::fmt;

use mlirs_ir::{Attribute, Diagnostic, Float, Result, Signedness, Type, TypeKind};

mod sealed {
    /// # Safety
    /// The type has no padding, and as many bytes as its element type.
    pub unsafe trait Element: Copy {
        fn ty() -> mlirs_ir::Type;
        fn read(bytes: &[u8]) -> Self;
    }
}

/// A Rust type that a [`Tensor`] can hold: `bool`, an integer of up to 64 bits, `f32` or `f64`.
pub trait Element: sealed::Element {}
impl<T: sealed::Element> Element for T {}

fn unsigned(width: u32) -> Type {
    Type::integer_with(width, Signedness::Unsigned).expect("the width is small")
}

macro_rules! numbers {
    ($($rust:ty => $ty:expr),*) => {$(
        // SAFETY: it is a number of that width.
        unsafe impl sealed::Element for $rust {
            fn ty() -> Type {
                $ty
            }

            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("it is given one element"))
            }
        }
    )*};
}
numbers!(i8 => Type::I8, i16 => Type::I16, i32 => Type::I32, i64 => Type::I64, f32 => Type::F32, f64 => Type::F64);
numbers!(u8 => unsigned(8), u16 => unsigned(16), u32 => unsigned(32), u64 => unsigned(64));

// SAFETY: both take one byte.
unsafe impl sealed::Element for bool {
    fn ty() -> Type {
        Type::I1
    }

    fn read(bytes: &[u8]) -> Self {
        bytes[0] != 0
    }
}

/// The bytes of one element, if a tensor can hold the type.
pub(super) fn element_size(ty: Type) -> Option<usize> {
    let is_supported = match *ty.kind() {
        TypeKind::Complex(part) => matches!(part, Type::F32 | Type::F64),
        _ if ty.is_integer() => matches!(ty.integer_width(), Some(1 | 8 | 16 | 32 | 64)),
        _ => matches!(ty, Type::INDEX | Type::F16 | Type::BF16 | Type::F32 | Type::F64),
    };
    ty.packed_size().filter(|_| is_supported)
}

/// Whether elements of type `given` may stand for `expected`. An `index` is an `i64`, and a signless type takes any sign.
pub(super) fn admits(expected: Type, given: Type) -> bool {
    let [expected, given] = [expected, given].map(|ty| if ty == Type::INDEX { Type::I64 } else { ty });
    let has_same_width = expected.is_integer() && expected.integer_width() == given.integer_width();
    expected == given
        || has_same_width && (is_unsigned(expected) == is_unsigned(given) || expected.is_signless_integer())
}

fn is_unsigned(ty: Type) -> bool {
    ty.signedness() == Some(Signedness::Unsigned)
}

/// The bytes of a shape's elements, unless they are too many to address.
pub(super) fn byte_count(shape: &[usize], size: usize) -> Option<usize> {
    let all = shape.iter().try_fold(size, |bytes, &length| bytes.checked_mul(length.max(1)))?;
    isize::try_from(all).ok().map(|_| if shape.contains(&0) { 0 } else { all })
}

/// Room for `bytes` bytes, or an error if there is not that much memory.
pub(super) fn reserve(bytes: usize) -> Result<Vec<u8>> {
    let mut room = Vec::new();
    room.try_reserve_exact(bytes)
        .map_err(|_| Diagnostic::error(format!("cannot allocate {bytes} bytes for a tensor")))?;
    Ok(room)
}

/// Numbers in row-major order, with a shape. One of rank 0 also stands for a scalar.
///
/// It prints as a constant does: `dense<[1, 2]> : tensor<2xi32>`.
#[derive(Clone, Debug, PartialEq)]
pub struct Tensor<'a> {
    element: Type,
    shape: Vec<usize>,
    pub(super) bytes: Cow<'a, [u8]>,
}

impl<'a> Tensor<'a> {
    /// Borrows `elements`. It is an error if they do not fill `shape`.
    pub fn new<T: Element>(shape: &[usize], elements: &'a [T]) -> Result<Self> {
        // SAFETY: an element has no padding.
        let bytes = unsafe { std::slice::from_raw_parts(elements.as_ptr().cast::<u8>(), size_of_val(elements)) };
        Self::from_bytes(T::ty(), shape, bytes)
    }

    /// One number.
    pub fn scalar<T: Element>(value: T) -> Self {
        let bytes = Tensor::new(&[], &[value]).expect("one element fills rank 0").bytes.into_owned();
        Self { element: T::ty(), shape: Vec::new(), bytes: bytes.into() }
    }

    /// From little-endian elements, which may also be `index`, `f16`, `bf16` or complex. An `i1` takes a byte.
    pub fn from_bytes(element: Type, shape: &[usize], bytes: impl Into<Cow<'a, [u8]>>) -> Result<Self> {
        let size = element_size(element)
            .ok_or_else(|| Diagnostic::error(format!("elements of type '{element}' cannot be passed or returned")))?;
        let mut tensor = Self { element, shape: shape.to_vec(), bytes: bytes.into() };
        let (name, found) = (tensor.type_name(), tensor.bytes.len());
        match byte_count(shape, size) {
            None => return Err(Diagnostic::error(format!("'{name}' is too large"))),
            Some(expected) if expected != found => {
                return Err(Diagnostic::error(format!("expected {expected} bytes for '{name}', but found {found}")));
            }
            Some(_) => {}
        }
        if element.integer_width() == Some(1) && tensor.bytes.iter().any(|&byte| byte > 1) {
            tensor.bytes.to_mut().iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
        }
        Ok(tensor)
    }

    /// From dense elements, or from an integer or float attribute.
    pub fn from_attribute(attribute: Attribute) -> Result<Self> {
        if let Some(dense) = attribute.as_dense() {
            let shape: Vec<usize> = dense.ty().shape().unwrap_or_default().iter().map(|&size| size as usize).collect();
            let stored = dense.bytes();
            let total = if dense.is_splat() { byte_count(&shape, stored.len()) } else { Some(stored.len()) };
            let total = total.ok_or_else(|| Diagnostic::error(format!("'{}' is too large", dense.ty())))?;
            let mut bytes = reserve(total)?;
            while bytes.len() < total {
                bytes.extend_from_slice(&stored);
            }
            return Self::from_bytes(dense.element_type(), &shape, bytes);
        }
        let bits = attribute.as_float().map(|float| float.bits() as u64).or_else(|| attribute.as_u64());
        let bits = bits.or_else(|| attribute.as_i64().map(i64::cast_unsigned));
        match (bits, attribute.ty().and_then(|ty| Some((ty, element_size(ty)?)))) {
            (Some(bits), Some((ty, size))) => Self::from_bytes(ty, &[], bits.to_le_bytes()[..size].to_vec()),
            _ => Err(Diagnostic::error(format!(
                "expected dense elements or a number of up to 64 bits, but found {attribute}"
            ))),
        }
    }

    /// The type of each element.
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The elements, as [`from_bytes`](Self::from_bytes) takes them.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The elements. It is an error if they are of another type.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>> {
        if !admits(self.element, T::ty()) {
            return Err(Diagnostic::error(format!(
                "expected elements of type '{}', but found '{}'",
                T::ty(),
                self.element
            )));
        }
        Ok(self.bytes.chunks_exact(size_of::<T>()).map(T::read).collect())
    }

    pub(super) fn type_name(&self) -> String {
        let sizes: String = self.shape.iter().map(|size| format!("{size}x")).collect();
        format!("tensor<{sizes}{}>", self.element)
    }
}

/// One element, as it is written in `dense<…>`.
pub(crate) fn element_text(ty: Type, bytes: &[u8]) -> String {
    if let TypeKind::Complex(part) = *ty.kind() {
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        return format!("({},{})", element_text(part, real), element_text(part, imaginary));
    }
    let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    let unused = 64 - 8 * bytes.len();
    match ty.float_format() {
        Some(format) => {
            let mut text = Vec::new();
            Float::from_bits(format, bits.into()).print(&mut text);
            String::from_utf8_lossy(&text).into_owned()
        }
        None if ty.integer_width() == Some(1) => (bits != 0).to_string(),
        None if is_unsigned(ty) => bits.to_string(),
        None => ((bits << unused).cast_signed() >> unused).to_string(),
    }
}

impl fmt::Display for Tensor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.element.packed_size().unwrap_or(1);
        let bytes = &*self.bytes;
        f.write_str("dense<")?;
        if !bytes.is_empty() && bytes[size..] == bytes[..bytes.len() - size] {
            f.write_str(&element_text(self.element, &bytes[..size]))?;
        } else {
            // How many lists start at an element, which is also how many end before it.
            let lists_at = |position: usize| {
                let lengths = self.shape.iter().rev().scan(1, |length, &size| {
                    *length *= size;
                    Some(*length)
                });
                lengths.take_while(|&length| position.is_multiple_of(length)).count()
            };
            for (position, element) in bytes.chunks_exact(size).enumerate() {
                let separator = if position > 0 { ", " } else { "" };
                let (open, close) = ("[".repeat(lists_at(position)), "]".repeat(lists_at(position + 1)));
                write!(f, "{separator}{open}{}{close}", element_text(self.element, element))?;
            }
        }
        write!(f, "> : {}", self.type_name())
    }
}
