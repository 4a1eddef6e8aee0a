//! The order and form in which an op's properties are stored, which follows from its spec.

use mlirs_ir::OpName;
use mlirs_spec::NativeKind;

use crate::format::since;

#[derive(Clone, Copy)]
pub(crate) enum Field {
    Required,
    Optional,
    Native(&'static NativeKind),
    /// This many segment sizes, packed.
    Segments(usize),
}

/// Each property's slot and form; none for an op that keeps its attributes in its dictionary.
pub(crate) fn fields(name: OpName, version: u64) -> Vec<(usize, Field)> {
    let Some(spec) = name.spec().filter(|spec| !spec.prints_properties_as_attributes && version >= since::PROPERTIES)
    else {
        return Vec::new();
    };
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
    let natives = natives.filter_map(|(slot, property)| Some((slot, Field::Native(property.native_kind.as_ref()?))));
    let packed =
        segments.iter().filter(|_| are_packed).filter_map(|&(slot, count)| Some((slot?, Field::Segments(count))));
    attributes.chain(natives).chain(packed).collect()
}
