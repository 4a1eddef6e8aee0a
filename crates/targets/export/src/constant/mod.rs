//! Constants: made from attributes, taken apart, and written.

mod fold;

use std::collections::BTreeMap;
use std::rc::Rc;

use mlirs_dialects_llvm::llvm::{ArrayType, StructType};
use mlirs_ir::{AttrKind, Attribute, Float, Signedness, Type, TypeKind, WideInt};

use crate::Outcome;
use crate::record::{Record, number};
use crate::text::{Quoted, comma, joined, put};
use crate::types::{Types, as_vector, lacks_zero, mnemonic};

/// LLVM IR spells out every element of an array that is not all zeros, so a few bytes of MLIR can ask for any amount.
const MAX_CONSTANT_BYTES: usize = 1 << 31;

/// A constant, whose type is kept beside it.
#[derive(Clone)]
pub(crate) enum Constant {
    Zero,
    Undef,
    Poison,
    Integer(WideInt),
    Float(Float),
    String(&'static [u8]),
    /// An aggregate whose scalars are those of a buffer, from a position on.
    Packed(Rc<Packed>, u64),
    /// An aggregate that is the first constant but for some elements.
    Patched(Rc<(Constant, BTreeMap<u64, Constant>)>),
    /// An address, or an expression that only the linker can work out.
    Expression(Rc<[u8]>),
}

/// Numbers of one type. They repeat, so that a splat holds just one.
pub(crate) struct Packed {
    bytes: Vec<u8>,
    scalar: Type,
    size: usize,
}

/// How many elements an array, vector or struct has.
fn element_count(ty: Type) -> Option<u64> {
    (ty.downcast::<ArrayType>().map(ArrayType::num_elements))
        .or_else(|| as_vector(ty).map(|vector| vector.1))
        .or_else(|| ty.downcast::<StructType>().map(|record| record.fields().len() as u64))
}

fn element_type(ty: Type, index: u64) -> Outcome<Type> {
    (ty.downcast::<ArrayType>().map(ArrayType::element_type))
        .or_else(|| as_vector(ty).map(|vector| vector.0))
        .or_else(|| ty.downcast::<StructType>()?.fields().get(index as usize).copied())
        .ok_or_else(|| format!("'{ty}' has no element {index}"))
}

/// How many scalars are in `ty`. A struct counts as a complex number does, by its fields.
fn scalar_count(ty: Type) -> u64 {
    match element_count(ty) {
        Some(count) if ty.is::<StructType>() => count,
        Some(count) => count.saturating_mul(element_type(ty, 0).map_or(1, scalar_count)),
        None => 1,
    }
}

fn mismatch(given: Type, ty: Type) -> String {
    format!("a constant of type '{given}' does not fit the type '{ty}'")
}

fn integer(value: WideInt, given: Type, ty: Type) -> Outcome<Constant> {
    let Some(width) = ty.integer_width() else {
        let is_null = value.is_zero() && matches!(mnemonic(ty), "ptr" | "target");
        return if is_null { Ok(Constant::Zero) } else { Err(mismatch(given, ty)) };
    };
    Ok(Constant::Integer(match value.width() {
        own if own == width => value,
        own if own > width => value.truncate(width),
        own if own <= 1 || given.signedness() == Some(Signedness::Unsigned) => value.zero_extend(width),
        _ => value.sign_extend(width),
    }))
}

fn bits_of(value: Float) -> WideInt {
    WideInt::from_words(value.format().width(), &[value.bits() as u64, (value.bits() >> 64) as u64])
}

fn float(value: Float, ty: Type) -> Outcome<Constant> {
    match ty.float_format() {
        Some(format) if format == value.format() => Ok(Constant::Float(value)),
        None if ty.integer_width() == Some(value.format().width()) => Ok(Constant::Integer(bits_of(value))),
        _ => Err(format!("a constant of type '{}' does not fit the type '{ty}'", value.format())),
    }
}

impl Packed {
    fn scalar(&self, position: u64, ty: Type) -> Outcome<Constant> {
        let start = (position % (self.bytes.len() / self.size) as u64) as usize * self.size;
        let bytes = &self.bytes[start..start + self.size];
        match self.scalar.float_format() {
            Some(format) => {
                float(Float::from_bits(format, bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte))), ty)
            }
            None => integer(WideInt::from_le_bytes(self.scalar.constant_width().unwrap_or(0), bytes), self.scalar, ty),
        }
    }
}

/// The bytes of an elements attribute of the type `given`.
fn elements_bytes(value: Attribute, given: Type) -> Outcome<Vec<u8>> {
    let size = given.element_type_or_self().packed_size().unwrap_or(1);
    let total = (given.element_count().unwrap_or(0) as usize).saturating_mul(size);
    match *value.kind() {
        AttrKind::Dense(dense) => Ok(dense.bytes().to_vec()),
        AttrKind::DenseResource { resource, .. } => match resource.blob() {
            Some(blob) if blob.bytes().len() == total => Ok(blob.bytes().to_vec()),
            Some(_) => Err(format!("the resource '{}' is not of the size of '{given}'", resource.name())),
            None => Err(format!("the resource '{}' has no data", resource.name())),
        },
        AttrKind::Sparse { indices, values, .. } if total <= MAX_CONSTANT_BYTES => {
            let (indices, values) = indices.as_dense().zip(values.as_dense()).ok_or("its elements are not numbers")?;
            let (shape, source, mut bytes) = (given.shape().unwrap_or_default(), values.bytes(), vec![0; total]);
            let mut indices = indices.values().map(number);
            for value in source.chunks(size).cycle().take((values.len() as usize).min(total)) {
                let position = shape.iter().fold(0, |sum, &extent| sum * extent as u64 + indices.next().unwrap_or(0));
                bytes.chunks_mut(size).nth(position as usize).ok_or("an index is out of range")?.copy_from_slice(value);
            }
            Ok(bytes)
        }
        _ => Err(too_large()),
    }
}

fn too_large() -> String {
    format!("a constant may take at most {MAX_CONSTANT_BYTES} bytes")
}

impl Constant {
    pub fn from_attribute(value: Attribute, ty: Type) -> Outcome<Self> {
        let given = value.ty().unwrap_or(Type::NONE);
        let unfit = || format!("the value {value} does not fit the type '{ty}'");
        match *value.kind() {
            AttrKind::Integer { .. } => integer(value.as_wide_int().ok_or_else(unfit)?, given, ty),
            AttrKind::Float(&number) => float(number, ty),
            AttrKind::String { bytes, .. } if is_byte_array(ty) && element_count(ty) == Some(bytes.len() as u64) => {
                Ok(Self::String(bytes))
            }
            AttrKind::SymbolRef { root, nested: [] } if mnemonic(ty) == "ptr" => {
                Ok(Self::expression(joined!("@", root)))
            }
            AttrKind::Array(items) if element_count(ty) == Some(items.len() as u64) => {
                let item = |(index, &item)| Ok((index, Self::from_attribute(item, element_type(ty, index)?)?));
                Ok(Self::Patched(Rc::new((Self::Zero, (0..).zip(items).map(item).collect::<Outcome<_>>()?))))
            }
            AttrKind::Dense(_) | AttrKind::DenseResource { .. } | AttrKind::Sparse { .. } => {
                let (scalar, parts) = match *given.element_type_or_self().kind() {
                    TypeKind::Complex(part) => (part, 2),
                    _ => (given.element_type_or_self(), 1),
                };
                let is_splat = value.as_dense().is_some_and(|dense| dense.is_splat());
                let count = (given.element_count().unwrap_or(0) as u64).saturating_mul(parts);
                let size = scalar.packed_size().filter(|_| is_splat || count == scalar_count(ty));
                let size = size.ok_or_else(|| mismatch(given, ty))?;
                let bytes = elements_bytes(value, given)?;
                if bytes.iter().all(|&byte| byte == 0) {
                    return Ok(Self::Zero);
                }
                Self::unpack(&Rc::new(Packed { bytes, scalar, size }), 0, ty)
            }
            _ => match Record(value).mnemonic() {
                "zero" => Ok(Self::Zero),
                "undef" => Ok(Self::Undef),
                "poison" => Ok(Self::Poison),
                _ => Err(unfit()),
            },
        }
    }

    fn expression(text: Vec<u8>) -> Self {
        Self::Expression(text.into())
    }

    fn unpack(packed: &Rc<Packed>, position: u64, ty: Type) -> Outcome<Self> {
        if element_count(ty).is_some() {
            Ok(Self::Packed(packed.clone(), position))
        } else {
            packed.scalar(position, ty)
        }
    }

    /// The element at `index`, whose type is `ty`.
    fn element(&self, index: u64, ty: Type) -> Outcome<Self> {
        match self {
            Self::Zero | Self::Undef | Self::Poison => Ok(self.clone()),
            Self::String(bytes) => Ok(Self::Integer(WideInt::from_u64(8, bytes[index as usize].into()))),
            Self::Packed(packed, first) => {
                Self::unpack(packed, first.wrapping_add(index.wrapping_mul(scalar_count(ty))), ty)
            }
            Self::Patched(parts) => parts.1.get(&index).cloned().map_or_else(|| parts.0.element(index, ty), Ok),
            _ => Err("the elements of a constant expression are not known".into()),
        }
    }

    /// Replaces the element at `path`. The constant is changed in place unless it is shared.
    fn insert(&mut self, ty: Type, path: &[u64], value: Self) -> Outcome {
        let Some((&index, rest)) = path.split_first() else {
            *self = value;
            return Ok(());
        };
        let mut parts = match std::mem::replace(self, Self::Undef) {
            Self::Patched(parts) => parts,
            other => Rc::new((other, BTreeMap::new())),
        };
        let ((base, patches), ty) = (Rc::make_mut(&mut parts), element_type(ty, index)?);
        let mut element = patches.remove(&index).map_or_else(|| base.element(index, ty), Ok)?;
        element.insert(ty, rest, value)?;
        patches.insert(index, element);
        *self = Self::Patched(parts);
        Ok(())
    }

    pub fn write_typed(&self, ty: Type, types: &mut Types, out: &mut Vec<u8>) -> Outcome {
        put!(*out, types.get(ty)?, " ");
        self.write(ty, types, out)
    }

    pub fn write(&self, ty: Type, types: &mut Types, out: &mut Vec<u8>) -> Outcome {
        match self {
            Self::Zero if ty.is_integer() => put!(*out, "0"),
            Self::Zero if mnemonic(ty) == "ptr" => put!(*out, "null"),
            Self::Zero if mnemonic(ty) == "token" => put!(*out, "none"),
            // Nothing can tell the zero of such a type from its other values.
            Self::Zero if lacks_zero(ty) => put!(*out, "undef"),
            Self::Zero => put!(*out, "zeroinitializer"),
            Self::Undef => put!(*out, "undef"),
            Self::Poison => put!(*out, "poison"),
            Self::Integer(value) => put!(*out, value),
            Self::Float(value) => put!(*out, *value),
            Self::String(bytes) => put!(*out, "c", Quoted(bytes)),
            Self::Expression(text) => put!(*out, &**text),
            Self::Packed(..) | Self::Patched(_) => self.write_elements(ty, types, out)?,
        }
        Ok(())
    }

    fn write_elements(&self, ty: Type, types: &mut Types, out: &mut Vec<u8>) -> Outcome {
        let mut count = element_count(ty).unwrap_or(0);
        let is_splat = matches!(self, Self::Packed(packed, _) if packed.bytes.len() == packed.size);
        let (open, close) = match (as_vector(ty), ty.downcast::<StructType>()) {
            (Some(_), _) if is_splat => {
                count = 1;
                ("splat (", ")")
            }
            (Some((_, _, true)), _) => return Err(format!("a constant of type '{ty}' must be a splat")),
            (Some(_), _) => ("<", ">"),
            (_, Some(record)) if record.is_packed() => ("<{ ", " }>"),
            (_, Some(_)) => ("{ ", " }"),
            _ => ("[", "]"),
        };
        // No element takes fewer bytes than `i8 0, `.
        let written = if matches!(self, Self::Packed(..)) && open == "[" { scalar_count(ty) } else { count };
        if written > MAX_CONSTANT_BYTES as u64 / 6 {
            return Err(too_large());
        }
        put!(*out, open);
        for index in 0..count {
            let element = element_type(ty, index)?;
            put!(*out, comma(index as usize));
            self.element(index, element)?.write_typed(element, types, out)?;
            if out.len() > MAX_CONSTANT_BYTES {
                return Err(too_large());
            }
        }
        put!(*out, close);
        Ok(())
    }
}

fn is_byte_array(ty: Type) -> bool {
    ty.downcast::<ArrayType>().is_some_and(|array| array.element_type().integer_width() == Some(8))
}
