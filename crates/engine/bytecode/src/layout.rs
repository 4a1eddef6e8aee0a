//! The order and form in which an op's properties are stored, which follows from its spec.

use mlirs_ir::OpName;
use mlirs_spec::{NativeEncoding, NativeKind};

use crate::format::since;

#[derive(Clone, Copy)]
pub(crate) enum Field {
    Required,
    Optional,
    Native {
        kind: &'static NativeKind,
        is_signed_varint: bool,
    },
    /// In an encoding that only C++ has.
    Foreign,
    /// This many segment sizes, packed.
    Segments(usize),
}

/// Which encodings a file has for native properties.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Encodings {
    /// Those that the `.td` gives.
    Declared,
    /// The usual one for each type.
    Usual,
}

/// Each property's slot and form; none for an op that keeps its attributes in its dictionary.
pub(crate) fn fields(name: OpName, version: u64, encodings: Encodings) -> Vec<(usize, Field)> {
    let Some(spec) = name.spec().filter(|spec| !spec.prints_properties_as_attributes && version >= since::PROPERTIES)
    else {
        return Vec::new();
    };
    if spec.has_cpp_encoding && encodings == Encodings::Declared {
        return (0..spec.properties.len()).map(|slot| (slot, Field::Foreign)).collect();
    }
    let segments =
        [(name.operand_segments_slot(), spec.operands.len()), (name.result_segments_slot(), spec.results.len())];
    let is_segments = |slot: usize| segments.iter().any(|&(found, _)| found == Some(slot));
    let are_packed = version >= since::PACKED_SEGMENT_SIZES;
    let attributes = name.sorted_properties().iter().filter_map(|&slot| match &spec.properties[slot] {
        _ if is_segments(slot) => (!are_packed).then_some((slot, Field::Required)),
        property if property.native_kind.is_some() => None,
        property if property.is_optional || property.default.is_some() => Some((slot, Field::Optional)),
        _ => Some((slot, Field::Required)),
    });
    let natives = spec.properties.iter().enumerate().filter(|&(slot, _)| !is_segments(slot));
    let natives = natives.filter_map(|(slot, property)| {
        let kind = property.native_kind.as_ref()?;
        let field = match if encodings == Encodings::Usual { NativeEncoding::Usual } else { property.encoding } {
            NativeEncoding::Usual => Field::Native { kind, is_signed_varint: false },
            NativeEncoding::Signed => Field::Native { kind, is_signed_varint: true },
            NativeEncoding::Attribute => Field::Required,
            NativeEncoding::Foreign => Field::Foreign,
        };
        Some((slot, field))
    });
    let packed =
        segments.iter().filter(|_| are_packed).filter_map(|&(slot, count)| Some((slot?, Field::Segments(count))));
    attributes.chain(natives).chain(packed).collect()
}
