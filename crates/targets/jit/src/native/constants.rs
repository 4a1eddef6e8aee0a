//! Attributes as the bytes that they are in memory.

use mlirs_dialects_llvm::llvm::{GlobalOp, Linkage, UndefAttr, ZeroAttr};
use mlirs_ir::{AttrKind, Attribute, Signedness, Type, TypeKind, WideInt};
use mlirs_source::SharedBytes;

use super::Attempt;
use super::layout::{self, Layout, Layouts, Offset, Shape};
use super::symbols::Symbols;

/// A constant of this size is worth reading where it is.
const LEAST_BORROWED_BYTES: usize = 16 << 10;

/// The elements of a large private constant, if they already lie in memory as the global would.
pub(super) fn borrowable(global: GlobalOp<'_>, layouts: &mut Layouts) -> Option<SharedBytes> {
    if !global.constant() || global.thread_local() || global.linkage() != Linkage::Private {
        return None;
    }
    let (bytes, shaped): (SharedBytes, Type) = match *global.value_attr()?.kind() {
        AttrKind::Dense(elements) => (elements.bytes().into(), elements.ty()),
        AttrKind::DenseResource { ty, resource } => (resource.blob()?.bytes().clone(), ty),
        _ => return None,
    };
    let layout = layouts.of(global.global_type()).ok()?;
    let alignment = layout::alignment(global.alignment(), &layout).ok()? as usize;
    let is_in_place = is_verbatim(&bytes, shaped, &layout) && bytes.as_ptr().addr().is_multiple_of(alignment);
    (is_in_place && bytes.len() >= LEAST_BORROWED_BYTES).then_some(bytes)
}

/// Whether the packed elements of a `shaped` type are, byte for byte, a value of `layout`.
fn is_verbatim(packed: &[u8], shaped: Type, layout: &Layout) -> bool {
    let mut element = layout.ty;
    while let Some(array) = element.downcast::<mlirs_dialects_llvm::llvm::ArrayType>() {
        element = array.element_type();
    }
    let is_whole = element.bit_width().is_some_and(|width| matches!(width, 8 | 16 | 32 | 64));
    is_whole
        && element.bit_width() == shaped.element_type_or_self().bit_width()
        && packed.len() as u64 == layout.size
        && shaped.element_count() == Some(layout.part_count as i64)
}

/// Writes a value of `layout` at the start of `out`, which is zeroed.
pub(super) fn write(value: Attribute, layout: &Layout, symbols: &Symbols<'_>, out: &mut [u8]) -> Attempt {
    let mismatch = || format!("has a value that cannot be compiled as type '{}'", layout.ty);
    match (*value.kind(), &layout.shape) {
        _ if value.is::<ZeroAttr>() || value.is::<UndefAttr>() => {}
        (AttrKind::Integer { .. }, &Shape::Number { bits, .. }) if !layout.ty.is_float() => {
            let mut bytes = Vec::new();
            integer(value, bits).ok_or_else(mismatch)?.write_le_bytes(&mut bytes);
            put(&bytes, Offset::default(), bits, out);
        }
        (AttrKind::Float(&number), &Shape::Number { bits, .. }) => {
            let number = layout.ty.float_format().map_or(number, |format| number.convert(format).0);
            put(&number.bits().to_le_bytes(), Offset::default(), bits, out);
        }
        (AttrKind::SymbolRef { root, nested: [] }, &Shape::Number { bits: 64, .. }) => {
            put(&symbols.address(root)?.to_le_bytes(), Offset::default(), 64, out);
        }
        (AttrKind::String { bytes, .. }, _) if bytes.len() as u64 == layout.size => {
            out[..bytes.len()].copy_from_slice(bytes);
        }
        (AttrKind::Array(items), Shape::Struct(_) | Shape::Array { .. })
            if items.len() as u64 == layout.field_count() =>
        {
            for (index, &item) in (0..).zip(items) {
                let field = layout.field(index)?;
                write(item, &field.layout, symbols, &mut out[field.offset.bytes as usize..])?;
            }
        }
        (AttrKind::Dense(elements), _) => write_elements(&elements.bytes(), elements.ty(), layout, out)?,
        (AttrKind::DenseResource { ty, resource }, _) => {
            let blob =
                resource.blob().ok_or_else(|| format!("uses resource '{}', which has no data", resource.name()))?;
            write_elements(blob.bytes(), ty, layout, out)?;
        }
        _ => return Err(mismatch()),
    }
    Ok(())
}

/// An integer attribute at the width of the type that it is given to, which need not be its own.
pub(super) fn integer(value: Attribute, bits: u32) -> Option<WideInt> {
    let number = value.as_wide_int()?;
    let is_unsigned = number.width() == 1 || value.ty()?.signedness() == Some(Signedness::Unsigned);
    Some(match number.width() {
        width if width >= bits => number.truncate(bits),
        _ if is_unsigned => number.zero_extend(bits),
        _ => number.sign_extend(bits),
    })
}

/// `packed` holds all the elements of a `shaped` type, or the one of a splat.
fn write_elements(packed: &[u8], shaped: Type, layout: &Layout, out: &mut [u8]) -> Attempt {
    let mismatch = || format!("has elements of '{shaped}', which do not fill type '{}'", layout.ty);
    let (element, per_element) = match *shaped.element_type_or_self().kind() {
        TypeKind::Complex(part) => (part, 2),
        _ => (shaped.element_type_or_self(), 1),
    };
    let size = element.packed_size().ok_or_else(mismatch)?;
    let (count, given) = (shaped.element_count().unwrap_or(0) as u64, (packed.len() / size) as u64);
    if count.saturating_mul(per_element) != layout.part_count || (given != layout.part_count && given != per_element) {
        return if layout.part_count == 0 && count == 0 { Ok(()) } else { Err(mismatch()) };
    }
    // Untouched pages of a large global cost nothing.
    if packed.iter().all(|&byte| byte == 0) {
        return Ok(());
    }
    if is_verbatim(packed, shaped, layout) {
        out[..packed.len()].copy_from_slice(packed);
        return Ok(());
    }
    let mut numbers = packed.chunks_exact(size).cycle();
    layout.for_each_number(Offset::default(), &mut |number, at| match (&number.shape, numbers.next()) {
        (&Shape::Number { bits, .. }, Some(bytes)) if element == Type::INDEX || bits.div_ceil(8) as usize == size => {
            put(bytes, at, bits, out);
            Ok(())
        }
        _ => Err(mismatch()),
    })
}

/// Writes the low `bits` of a little-endian number.
pub(super) fn put(number: &[u8], at: Offset, bits: u32, out: &mut [u8]) {
    let out = &mut out[at.bytes as usize..];
    if matches!(bits, 1 | 2 | 4) {
        let lane = mask(bits) as u8;
        out[0] = out[0] & !(lane << at.bit) | (number[0] & lane) << at.bit;
    } else {
        let size = number.len().min(bits.div_ceil(8) as usize);
        out[..size].copy_from_slice(&number[..size]);
    }
}

/// Reads a number of at most 128 bits.
pub(super) fn get(bytes: &[u8], at: Offset, bits: u32) -> u128 {
    let (mut number, size) = ([0; 16], bits.div_ceil(8) as usize);
    number[..size].copy_from_slice(&bytes[at.bytes as usize..][..size]);
    u128::from_le_bytes(number) >> at.bit & mask(bits)
}

/// The number whose low `bits` are set.
pub(super) fn mask(bits: u32) -> u128 {
    u128::MAX >> (128 - bits)
}
