//! Packed numbers. Each is little-endian in whole bytes, `i1` too; a complex number is its two parts.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, Mutex, Weak};

use hashbrown::{HashMap, HashTable};
use mlirs_number::{Float, WideInt};
use mlirs_source::SharedBytes;
use smallvec::SmallVec;

use super::{AttrKind, Attribute};
use crate::uniquer::{hash_of, keep, lock, persist};
use crate::{Context, Diagnostic, Result, Type, TypeKind};

/// Constants above this size belong to their context and are freed with it.
const LARGE_BYTES: usize = 1024;

impl Type {
    /// How many bytes a packed element of this type takes; `None` unless it is a number or a complex number.
    pub fn packed_size(self) -> Option<usize> {
        match *self.kind() {
            TypeKind::Complex(part) => Some(2 * part.packed_size()?),
            _ => Some(self.constant_width()?.div_ceil(8).max(1) as usize),
        }
    }
}

/// A packed number as an attribute; a complex one as an array of its two parts.
fn unpack(ty: Type, bytes: &[u8]) -> Attribute {
    if let TypeKind::Complex(part) = *ty.kind() {
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        return Attribute::array(&[unpack(part, real), unpack(part, imaginary)]);
    }
    let words: SmallVec<[u64; 2]> = bytes.chunks(8).map(word_of).collect();
    match ty.float_format() {
        Some(format) => {
            let bits = words.iter().rev().fold(0u128, |bits, &word| bits << 64 | u128::from(word));
            Attribute::float(Float::from_bits(format, bits))
        }
        None => Attribute::wide_integer(ty, &WideInt::from_words(ty.constant_width().unwrap_or(0), &words)),
    }
}

#[inline]
fn word_of(bytes: &[u8]) -> u64 {
    bytes.iter().take(8).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

fn pack(ty: Type, value: Attribute, out: &mut Vec<u8>) -> Result {
    let size = ty.packed_size().unwrap_or(0);
    match (*ty.kind(), *value.kind()) {
        (TypeKind::Complex(part), AttrKind::Array(&[real, imaginary])) => {
            pack(part, real, out)?;
            pack(part, imaginary, out)?;
        }
        (TypeKind::Float(format), AttrKind::Float(float)) if float.format() == format => {
            out.extend_from_slice(&float.bits().to_le_bytes()[..size]);
        }
        (_, AttrKind::Integer { ty: found, words }) if found == ty => {
            out.extend(words.iter().flat_map(|word| word.to_le_bytes()).chain(std::iter::repeat(0)).take(size));
        }
        _ => return Err(Diagnostic::error(format!("{value} is not an element of type '{ty}'"))),
    }
    Ok(())
}

/// The content of `array<i32: 1, 2>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DenseArray<'a> {
    element: Type,
    element_size: u32,
    bytes: &'a [u8],
}

impl<'a> DenseArray<'a> {
    /// The integer or float type of the elements.
    pub fn element_type(self) -> Type {
        self.element
    }

    /// The packed elements.
    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// The number of elements.
    pub fn len(self) -> usize {
        self.bytes.len() / self.element_size as usize
    }

    /// Whether there is no element.
    pub fn is_empty(self) -> bool {
        self.bytes.is_empty()
    }

    /// The elements of an integer array, sign-extended from their bytes; so `true` is 1.
    #[inline]
    pub fn integers(self) -> impl ExactSizeIterator<Item = i64> + DoubleEndedIterator + Clone + use<'a> {
        let unused = 64 - 8 * self.element_size.min(8);
        self.bytes
            .chunks_exact(self.element_size as usize)
            .map(move |bytes| (word_of(bytes) << unused) as i64 >> unused)
    }

    /// The elements as attributes.
    pub fn values(self) -> impl ExactSizeIterator<Item = Attribute> + use<'a> {
        self.bytes.chunks_exact(self.element_size as usize).map(move |bytes| unpack(self.element, bytes))
    }

    pub(super) fn persist(self) -> DenseArray<'static> {
        DenseArray { element: self.element, element_size: self.element_size, bytes: persist(self.bytes) }
    }
}

/// The content of a numeric `dense<…>`. If all elements are equal, one is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DenseElements<'a> {
    ty: Type,
    is_splat: bool,
    payload: Payload<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Payload<'a> {
    Small(&'a [u8]),
    Large(LargePayload),
}

#[derive(Clone, Copy, Debug)]
struct LargePayload(&'static Weak<SharedBytes>);

impl PartialEq for LargePayload {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for LargePayload {}

impl Hash for LargePayload {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// The packed bytes of [`DenseElements`], kept alive while they are read.
#[derive(Clone, Debug)]
pub struct ElementBytes<'a>(&'a [u8], Option<Arc<SharedBytes>>);

impl Deref for ElementBytes<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.1.as_deref().map_or(self.0, |large| large)
    }
}

/// A large constant is shared, not copied, so it is cheap to give its bytes another type.
impl From<ElementBytes<'_>> for SharedBytes {
    fn from(bytes: ElementBytes<'_>) -> Self {
        bytes.1.as_deref().cloned().unwrap_or_else(|| bytes.0.to_vec().into())
    }
}

impl<'a> DenseElements<'a> {
    /// The statically shaped type.
    pub fn ty(self) -> Type {
        self.ty
    }

    /// The type of each element.
    pub fn element_type(self) -> Type {
        self.ty.element_type_or_self()
    }

    /// The number of elements.
    pub fn len(self) -> u64 {
        self.ty.element_count().unwrap_or(0) as u64
    }

    /// Whether there is no element.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Whether one stored element stands for all.
    pub fn is_splat(self) -> bool {
        self.is_splat
    }

    /// The stored elements.
    ///
    /// # Panics
    /// If the constant is larger than 1 KiB and every context that made it has been dropped.
    #[track_caller]
    pub fn bytes(self) -> ElementBytes<'a> {
        match self.payload {
            Payload::Small(bytes) => ElementBytes(bytes, None),
            Payload::Large(large) => ElementBytes(
                &[],
                Some(large.0.upgrade().expect("a large constant was used after its context was dropped")),
            ),
        }
    }

    /// The value of every element, if this is a splat.
    pub fn splat_value(self) -> Option<Attribute> {
        self.is_splat.then(|| unpack(self.element_type(), &self.bytes()))
    }

    /// The element at a row-major position. A complex one is an array of its two parts.
    pub fn get(self, index: u64) -> Option<Attribute> {
        let size = self.element_type().packed_size().filter(|_| index < self.len())?;
        let start = if self.is_splat { 0 } else { index as usize * size };
        Some(unpack(self.element_type(), &self.bytes()[start..start + size]))
    }

    /// Every element, in row-major order. A splat may have more than fit in memory.
    pub fn values(self) -> impl Iterator<Item = Attribute> + use<'a> {
        (0..self.len()).filter_map(move |index| self.get(index))
    }

    pub(super) fn persist(self) -> DenseElements<'static> {
        let payload = match self.payload {
            Payload::Small(bytes) => Payload::Small(persist(bytes)),
            Payload::Large(large) => Payload::Large(large),
        };
        DenseElements { ty: self.ty, is_splat: self.is_splat, payload }
    }
}

/// The large constants that a context keeps alive.
#[derive(Default)]
pub(crate) struct LargeConstants(Mutex<HashMap<Attribute, Arc<SharedBytes>>>);

/// The large constants of all contexts, by their hash, so that equal ones are one attribute.
static ALL_LARGE: Mutex<HashTable<(u64, LargePayload, Attribute)>> = Mutex::new(HashTable::new());

impl LargeConstants {
    fn intern(&self, ty: Type, is_splat: bool, bytes: SharedBytes) -> Attribute {
        let hash = hash_of(&(ty, &*bytes));
        let mut all = lock(&ALL_LARGE);
        let mut candidates = all.iter_hash(hash).filter(|entry| entry.0 == hash && entry.2.ty() == Some(ty));
        let found = candidates.find_map(|entry| Some((entry.2, entry.1.0.upgrade().filter(|it| ***it == *bytes)?)));
        let (attribute, owner) = found.unwrap_or_else(|| {
            if all.len() == all.capacity() {
                all.retain(|entry| entry.1.0.strong_count() > 0);
                let live = all.len();
                all.reserve(live, |entry| entry.0);
            }
            let owner = Arc::new(bytes);
            let large = LargePayload(keep(Arc::downgrade(&owner)));
            let elements = DenseElements { ty, is_splat, payload: Payload::Large(large) };
            let attribute = Attribute::unshared(AttrKind::Dense(elements));
            all.insert_unique(hash, (hash, large, attribute), |entry| entry.0);
            (attribute, owner)
        });
        lock(&self.0).insert(attribute, owner);
        attribute
    }

    pub(crate) fn forget_all() {
        lock(&ALL_LARGE).clear();
    }
}

pub(super) fn checked_count(ty: Type) -> Result<u64> {
    if !ty.has_static_shape() {
        return Err(Diagnostic::error("elements literal type must have static shape"));
    }
    let count = ty
        .element_count()
        .ok_or_else(|| Diagnostic::error(format!("the element count of '{ty}' overflows 64 bits")))?;
    Ok(count as u64)
}

impl Attribute {
    /// `array<element: …>` from packed elements.
    pub fn dense_array(element: Type, bytes: &[u8]) -> Result<Self> {
        match element.bit_width().and(element.packed_size()) {
            Some(size) if bytes.len().is_multiple_of(size) => {
                Ok(Self::intern(AttrKind::DenseArray(DenseArray { element, element_size: size as u32, bytes })))
            }
            _ => Err(Diagnostic::error(format!("{} bytes are not an array of '{element}'", bytes.len()))),
        }
    }

    /// `array<i32: …>`.
    pub fn i32_array(values: &[i32]) -> Self {
        let bytes: SmallVec<[u8; 64]> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        Self::intern(AttrKind::DenseArray(DenseArray { element: Type::I32, element_size: 4, bytes: &bytes }))
    }

    /// `array<i64: …>`.
    pub fn i64_array(values: &[i64]) -> Self {
        let bytes: SmallVec<[u8; 64]> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        Self::intern(AttrKind::DenseArray(DenseArray { element: Type::I64, element_size: 8, bytes: &bytes }))
    }

    /// `dense<…>` from attributes: one for each element, or one for all.
    pub fn dense(cx: &Context, ty: Type, values: &[Attribute]) -> Result<Self> {
        let mut bytes = Vec::new();
        values.iter().try_for_each(|&value| pack(ty.element_type_or_self(), value, &mut bytes))?;
        Self::dense_from_bytes(cx, ty, bytes)
    }

    /// `dense<…>` from packed elements: all of them, or one for all. Large data is not copied.
    pub fn dense_from_bytes(cx: &Context, ty: Type, bytes: impl Into<SharedBytes>) -> Result<Self> {
        let bytes = bytes.into();
        let count = checked_count(ty)?;
        let Some(size) = ty.element_type_or_self().packed_size() else {
            return Err(Diagnostic::error(format!("the elements of '{ty}' are not numbers")));
        };
        if bytes.len() != size && count.checked_mul(size as u64) != Some(bytes.len() as u64) {
            return Err(Diagnostic::error(format!("{} bytes cannot fill '{ty}'", bytes.len())));
        }
        // Comparing the data with itself one element along finds a splat in one pass.
        let is_splat = !bytes.is_empty() && bytes[size..] == bytes[..bytes.len() - size];
        let stored = if is_splat { size } else { bytes.len() };
        if stored > LARGE_BYTES {
            return Ok(cx.large_constants().intern(ty, is_splat, bytes.slice(0..stored)));
        }
        Ok(Self::intern(AttrKind::Dense(DenseElements { ty, is_splat, payload: Payload::Small(&bytes[..stored]) })))
    }
}
