//! The arenas that hold everything an evaluation makes. Handles are `u32`, and equal content has one handle.

mod record;
mod symbol;
mod types;
mod values;

pub(crate) use record::*;
pub(crate) use symbol::*;
pub(crate) use types::*;
pub(crate) use values::*;

/// Strings, types, values and records.
pub(crate) struct Store {
    pub symbols: Symbols,
    pub types: Types,
    pub values: Values,
    pub records: Vec<RecordData>,
    /// Finished defs, in the order of their definition.
    pub defs: Vec<RecordRef>,
    pub classes: Vec<RecordRef>,
    pub def_by_name: SymbolMap<RecordRef>,
    pub class_by_name: SymbolMap<RecordRef>,
}

impl Store {
    pub fn record(&self, record: RecordRef) -> &RecordData {
        &self.records[record.0 as usize]
    }

    pub fn record_name(&self, record: RecordRef) -> &str {
        self.symbols.text(self.record(record).symbol)
    }
}
