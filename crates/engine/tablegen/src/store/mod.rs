//! The arenas that hold everything an evaluation makes. Handles are `u32`, and equal content has one handle.

mod convert;
mod operator;
mod record;
mod symbol;
mod types;
mod values;

pub(crate) use operator::*;
pub(crate) use record::*;
pub(crate) use symbol::*;
pub(crate) use types::*;
pub(crate) use values::*;

use crate::error::Result;
use crate::limits::{MAX_BITS, MAX_LIST_LENGTH, MAX_NESTING};

/// Strings, types, values and records.
#[derive(Default)]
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

    pub fn record_mut(&mut self, record: RecordRef) -> &mut RecordData {
        &mut self.records[record.0 as usize]
    }

    pub fn add_record(&mut self, record: RecordData) -> RecordRef {
        self.records.push(record);
        RecordRef(self.records.len() as u32 - 1)
    }

    /// The value that refers to `record`. Its type is fixed by the superclasses that the record has by now.
    pub fn def_value(&mut self, record: RecordRef) -> Val {
        if let Some(value) = self.record(record).value {
            return value;
        }
        let ty = self.type_of_record(record);
        let value = self.values.leaf(Kind::Def(record), ty);
        self.record_mut(record).value = Some(value);
        value
    }

    pub fn string(&mut self, bytes: &[u8]) -> Val {
        let symbol = self.symbols.intern(bytes);
        self.values.string(symbol)
    }

    /// The text of a `string` or a `code`.
    pub fn bytes_of(&self, value: Val) -> Option<&[u8]> {
        Some(self.symbols.bytes(self.values.as_string(value)?))
    }

    pub fn list(&mut self, element: Type, items: &[Val]) -> Result<Val> {
        MAX_LIST_LENGTH.check(items.len())?;
        MAX_NESTING.check(self.types.depth(element))?;
        let ty = self.types.list(element);
        self.values.intern(Kind::List, ty, items)
    }

    pub fn bits(&mut self, items: &[Val]) -> Result<Val> {
        MAX_BITS.check(items.len())?;
        let ty = self.types.bits(items.len());
        self.values.intern(Kind::Bits, ty, items)
    }

    /// `items` are pairs of a value and its name, the operator's first.
    pub fn dag(&mut self, items: &[Val]) -> Result<Val> {
        MAX_LIST_LENGTH.check(items.len() / 2 - 1)?;
        self.values.intern(Kind::Dag, Type::DAG, items)
    }

    #[inline]
    pub fn record_name(&self, record: RecordRef) -> &str {
        self.symbols.text(self.record(record).symbol)
    }
}
