//! Integer and bit enums.

use mlirs_spec::{EnumCase, EnumSpec, FlagStyle};
use mlirs_tablegen::Record;

use crate::record::OdsRecord;

/// `record` is an `EnumInfo`.
pub(crate) fn spec(record: Record, files: &mut Vec<String>) -> EnumSpec {
    let bit_width = record.int("bitwidth").unwrap_or(32).clamp(1, 64) as u32;
    let case = |case: Record| EnumCase {
        symbol: case.text("symbol").into(),
        text: case.string("str").unwrap_or_default().into(),
        value: case.int("value").unwrap_or(0) as u64 & (u64::MAX >> (64 - bit_width)),
    };
    EnumSpec {
        name: record.text("className").into(),
        cpp_namespace: record.text("cppNamespace").into(),
        origin: record.origin(files),
        summary: record.text("summary").into(),
        bit_width,
        cases: record.defs("enumerants").map(case).collect(),
        flags: record.is_a("BitEnumBase").then(|| FlagStyle {
            separator: record.string("separator").unwrap_or("|").into(),
            prefers_groups: record.flag("printBitEnumPrimaryGroups"),
            is_quoted: record.flag("printBitEnumQuoted"),
        }),
    }
}
