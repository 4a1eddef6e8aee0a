//! Attributes that hold elements.

use mlirs_ir::{AttrKind, Attribute, DenseArray, DenseElements, Float, Signedness, Type, TypeKind, WideInt};

use crate::Printer;
use crate::builtin::hex;

const DEFAULT_HEX_THRESHOLD: u64 = 100;

impl Printer<'_> {
    /// Writes `dense<…>` or `sparse<…>`, with no type.
    pub(super) fn elements(&mut self, attribute: Attribute) {
        let is_elided =
            |part: Attribute| self.options.element_limit.is_some_and(|limit| stored_count(part) > limit.max(1));
        match *attribute.kind() {
            AttrKind::Sparse { indices, values, .. } if !is_elided(indices) && !is_elided(values) => {
                self.container("sparse<", |p| {
                    if indices.as_dense().is_some_and(|indices| !indices.is_empty()) {
                        p.dense_literal(indices, false);
                        p.text(", ");
                        p.dense_literal(values, true);
                    }
                })
            }
            AttrKind::Dense(_) | AttrKind::DenseStrings { .. } if !is_elided(attribute) => {
                self.container("dense<", |p| p.dense_literal(attribute, true));
            }
            _ => self.text("dense_resource<__elided__>"),
        }
    }

    pub(super) fn array_elements(&mut self, array: DenseArray<'_>) {
        let element = array.element_type();
        self.separated(array.bytes().chunks_exact(element.packed_size().unwrap_or(1)), |p, bytes| {
            p.element(element, bytes)
        });
    }

    fn dense_literal(&mut self, attribute: Attribute, allows_hex: bool) {
        let count = stored_count(attribute);
        match *attribute.kind() {
            AttrKind::DenseStrings { ty, values } => {
                self.nested_lists(ty, count, |p, index| p.string(values[index].as_bytes()))
            }
            AttrKind::Dense(dense)
                if allows_hex && count > self.options.hex_threshold.unwrap_or(DEFAULT_HEX_THRESHOLD).max(1) =>
            {
                self.hex_literal(dense);
            }
            AttrKind::Dense(dense) => {
                let (element, bytes) = (dense.element_type(), dense.bytes());
                let (size, bytes) = (element.packed_size().unwrap_or(0), &*bytes);
                self.nested_lists(dense.ty(), count, |p, index| p.element(element, &bytes[index * size..][..size]));
            }
            _ => {}
        }
    }

    fn hex_literal(&mut self, dense: DenseElements<'_>) {
        self.text("\"0x");
        let bytes = dense.bytes();
        if dense.element_type().integer_width() == Some(1) {
            let bits: Vec<u8> =
                bytes.chunks(8).map(|flags| flags.iter().rfold(0, |byte, flag| byte << 1 | flag & 1)).collect();
            hex::encode(&bits, &mut self.out);
        } else {
            hex::encode(&bytes, &mut self.out);
        }
        self.text("\"");
    }

    /// Writes `count` elements in the brackets of the type's shape; a lone one stands for all, and has none.
    fn nested_lists(&mut self, ty: Type, count: u64, mut write: impl FnMut(&mut Self, usize)) {
        let shape = if count > 1 { ty.shape().unwrap_or_default() } else { &[] };
        let mut position = vec![0; shape.len()];
        let mut brackets = shape.len();
        for index in 0..count as usize {
            self.text(if index > 0 { ", " } else { "" });
            self.out.resize(self.out.len() + brackets, b'[');
            write(self, index);
            brackets = 0;
            for (at, &size) in position.iter_mut().zip(shape).rev() {
                *at += 1;
                if *at < size {
                    break;
                }
                (*at, brackets) = (0, brackets + 1);
            }
            self.out.resize(self.out.len() + brackets, b']');
        }
    }

    fn element(&mut self, ty: Type, bytes: &[u8]) {
        match *ty.kind() {
            TypeKind::Float(format) => {
                self.float(Float::from_bits(format, bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte))));
            }
            TypeKind::Complex(part) => {
                let (real, imaginary) = bytes.split_at(bytes.len() / 2);
                self.text("(");
                self.element(part, real);
                self.text(",");
                self.element(part, imaginary);
                self.text(")");
            }
            TypeKind::Integer { width: 1, .. } => self.text(if bytes[0] & 1 == 0 { "false" } else { "true" }),
            TypeKind::Integer { width: 64, signedness: Signedness::Signless } if let Ok(bytes) = bytes.try_into() => {
                self.integer(i64::from_le_bytes(bytes))
            }
            TypeKind::Integer { width: 32, signedness: Signedness::Signless } if let Ok(bytes) = bytes.try_into() => {
                self.integer(i32::from_le_bytes(bytes).into())
            }
            TypeKind::Integer { width, signedness } => {
                WideInt::from_le_bytes(width, bytes).print(signedness != Signedness::Unsigned, &mut self.out);
            }
            _ => WideInt::from_le_bytes(64, bytes).print(true, &mut self.out),
        }
    }
}

/// The number of elements, or 1 for a splat.
fn stored_count(attribute: Attribute) -> u64 {
    match *attribute.kind() {
        AttrKind::Dense(dense) if dense.is_splat() => 1,
        AttrKind::Dense(dense) => dense.len(),
        AttrKind::DenseStrings { values, .. } => values.len() as u64,
        _ => 0,
    }
}
