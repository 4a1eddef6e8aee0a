//! What JAX's `Exported.serialize` writes: a FlatBuffers table, one of whose fields is the module as bytecode.

use std::ops::Range;

use mlirs_source::SourceFile;

/// Where the table's directory of fields has the module's offset.
const MODULE_SLOT: usize = 30;
const BYTECODE_MAGIC: &[u8] = b"ML\xefR";

/// The module in such a file, or else the file itself.
pub(super) fn unwrapped(file: SourceFile) -> SourceFile {
    match module_range(file.bytes()) {
        Some(range) => file.part(range, 1),
        None => file,
    }
}

/// The format has no magic number, so the module's own tells it from other files.
fn module_range(bytes: &[u8]) -> Option<Range<usize>> {
    if bytes.starts_with(BYTECODE_MAGIC) {
        return None;
    }
    let half = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let table = word(0)? as usize;
    let directory = table.checked_add_signed((word(table)? as i32 as isize).checked_neg()?)?;
    if half(directory)? <= MODULE_SLOT {
        return None;
    }
    let field = table + half(directory + MODULE_SLOT)?;
    let vector = field.checked_add(word(field)? as usize)?;
    let length = word(vector)? as usize;
    let start = vector + 4;
    // The reader reports a module that is cut short.
    let range = start..bytes.len().min(start.saturating_add(length));
    bytes[range.clone()].starts_with(BYTECODE_MAGIC).then_some(range)
}
