//! The result of an evaluation, and read-only views of its records.

use std::hash::{Hash, Hasher};
use std::path::Path;
use std::{fmt, io};

use mlirs_source::{Diagnostic, Position, SourceFile};

use crate::sources::{Loc, Sources};
use crate::store::{FieldData, RecordData, RecordRef, Store};
use crate::{Dag, List, Value};

/// Every class and def of some `.td` files.
pub struct Records {
    pub(crate) store: Store,
    pub(crate) sources: Sources,
    pub(crate) messages: Vec<Diagnostic>,
}

impl Records {
    /// Every def, anonymous ones too, in the order of definition.
    pub fn defs(&self) -> impl DoubleEndedIterator<Item = Record<'_>> + ExactSizeIterator + Clone {
        self.store.defs.iter().map(|&id| self.view(id))
    }

    /// Every class, in the order of definition.
    pub fn classes(&self) -> impl DoubleEndedIterator<Item = Record<'_>> + ExactSizeIterator + Clone {
        self.store.classes.iter().map(|&id| self.view(id))
    }

    /// The defs that derive from `class`, in the order of definition. None do if there is no such class.
    pub fn derived_from<'a>(&'a self, class: &str) -> impl Iterator<Item = Record<'a>> + Clone + use<'a> {
        let class = self.class(class);
        self.defs().filter(move |def| class.is_some_and(|class| def.derives_from(class)))
    }

    /// The def with this name.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        Some(self.view(self.store.def_by_name.get(self.store.symbols.find(name.as_bytes())?)?))
    }

    /// The class with this name.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        Some(self.view(self.store.class_by_name.get(self.store.symbols.find(name.as_bytes())?)?))
    }

    /// The record that gave `id`, which must be one of these records.
    pub fn get(&self, id: RecordId) -> Record<'_> {
        self.view(id.0)
    }

    /// Every file that was read, once each, for a [`Renderer`](mlirs_source::Renderer).
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.sources.files.iter().map(|file| &file.source)
    }

    /// The files that were read from disk, for `cargo::rerun-if-changed`.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.sources.files.iter().filter_map(|file| file.path.as_deref())
    }

    /// Warnings, and the notes that `dump` statements gave.
    pub fn messages(&self) -> &[Diagnostic] {
        &self.messages
    }

    /// Writes every class and def, as `llvm-tblgen --print-records` does.
    pub fn write_text(&self, mut out: impl io::Write) -> io::Result<()> {
        crate::write::text::write_records(&self.store, &mut out)
    }

    /// Writes every def, as `llvm-tblgen --dump-json` does.
    pub fn write_json(&self, mut out: impl io::Write) -> io::Result<()> {
        crate::write::json::write_records(self, &mut out)
    }

    pub(crate) fn view(&self, id: RecordRef) -> Record<'_> {
        Record { records: self, id }
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Records({} classes, {} defs)", self.store.classes.len(), self.store.defs.len())
    }
}

/// A key for a record that borrows nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RecordId(RecordRef);

/// A def or a class. Two are equal if they are the same record.
///
/// The typed getters give `None` if the field is missing, is unset (`?`), or holds another kind of value.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    id: RecordRef,
}

impl<'a> Record<'a> {
    /// Its key.
    pub fn id(self) -> RecordId {
        RecordId(self.id)
    }

    /// The records that it is one of.
    pub fn records(self) -> &'a Records {
        self.records
    }

    /// Its name: `anonymous_N` if it was given none.
    pub fn name(self) -> &'a str {
        self.records.store.record_name(self.id)
    }

    /// Whether it was given no name, as in `def : C;` or `C<1>`.
    pub fn is_anonymous(self) -> bool {
        self.data().is_anonymous
    }

    /// All its superclasses, each after its own superclasses.
    pub fn superclasses(self) -> impl DoubleEndedIterator<Item = Record<'a>> + ExactSizeIterator + Clone {
        self.data().superclasses.iter().map(move |&id| self.records.view(id))
    }

    /// The superclasses that its own definition lists.
    pub fn direct_superclasses(self) -> impl DoubleEndedIterator<Item = Record<'a>> + ExactSizeIterator + Clone {
        self.data().direct_superclasses.iter().map(move |&id| self.records.view(id))
    }

    /// Whether it derives, directly or not, from the class with this name.
    pub fn is_a(self, class: &str) -> bool {
        self.records.class(class).is_some_and(|class| self.derives_from(class))
    }

    /// Whether it derives, directly or not, from `class`.
    pub fn derives_from(self, class: Record<'_>) -> bool {
        self.data().derives_from(class.id)
    }

    /// Where it was written. For a def in a multiclass, that is the `def` and not the `defm`.
    pub fn position(self) -> Position {
        self.records.sources.position(self.data().locs[0])
    }

    /// Each `defm` through which it was instantiated, innermost first.
    pub fn instantiated_at(self) -> impl Iterator<Item = Position> {
        self.data().locs[1..].iter().map(move |&loc| self.records.sources.position(loc))
    }

    /// The file whose statement made it: that of the outermost `defm`, if there is one.
    pub fn file(self) -> &'a SourceFile {
        &self.records.sources.locate(self.outermost_loc()).0.source
    }

    /// Whether its [`file`](Self::file) was given to the loader, rather than only included.
    pub fn is_in_root_file(self) -> bool {
        self.records.sources.locate(self.outermost_loc()).0.is_root
    }

    /// Its fields, inherited ones first.
    pub fn fields(self) -> impl DoubleEndedIterator<Item = Field<'a>> + ExactSizeIterator + Clone {
        self.data().fields.all().iter().map(move |data| Field { records: self.records, data })
    }

    /// The field with this name.
    pub fn field(self, name: &str) -> Option<Field<'a>> {
        let data = self.data().fields.get(self.records.store.symbols.find(name.as_bytes())?)?;
        Some(Field { records: self.records, data })
    }

    /// The value of a field: [`Value::Unset`] if there is no such field.
    pub fn value(self, field: &str) -> Value<'a> {
        self.field(field).map_or(Value::Unset, Field::value)
    }

    /// A `string` or `code` field.
    pub fn string(self, field: &str) -> Option<&'a str> {
        self.value(field).as_str()
    }

    /// An `int`, `bit` or `bits` field.
    pub fn int(self, field: &str) -> Option<i64> {
        self.value(field).as_int()
    }

    /// A `bit` field, or whether an `int` field is not zero.
    pub fn bit(self, field: &str) -> Option<bool> {
        self.value(field).as_bit()
    }

    /// A `list` field.
    pub fn list(self, field: &str) -> Option<List<'a>> {
        self.value(field).as_list()
    }

    /// A field that holds a def.
    pub fn def(self, field: &str) -> Option<Record<'a>> {
        self.value(field).as_def()
    }

    /// A `dag` field.
    pub fn dag(self, field: &str) -> Option<Dag<'a>> {
        self.value(field).as_dag()
    }

    /// The defs in a `list` field. There are none if the field is missing or unset.
    pub fn defs(self, field: &str) -> impl Iterator<Item = Record<'a>> + Clone + use<'a> {
        self.list(field).into_iter().flatten().filter_map(Value::as_def)
    }

    /// The strings in a `list` field. There are none if the field is missing or unset.
    pub fn strings(self, field: &str) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.list(field).into_iter().flatten().filter_map(Value::as_str)
    }

    pub(crate) fn data(self) -> &'a RecordData {
        self.records.store.record(self.id)
    }

    fn outermost_loc(self) -> Loc {
        let locs = &self.data().locs;
        locs[locs.len() - 1]
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.records, other.records)
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A field of a record.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    records: &'a Records,
    data: &'a FieldData,
}

impl<'a> Field<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        self.records.store.symbols.text(self.data.name)
    }

    /// Its value.
    pub fn value(self) -> Value<'a> {
        Value::new(self.records, self.data.value)
    }

    /// Where its value was written: in the last `let` that set it, or else in its declaration.
    pub fn position(self) -> Position {
        self.records.sources.position(self.data.loc)
    }

    /// Where the byte at `offset` of its string was written, if the value is one literal with no escapes before that
    /// byte. Otherwise its [`position`](Self::position).
    pub fn position_in_string(self, offset: usize) -> Position {
        let (file, start) = self.records.sources.locate(self.data.loc);
        let written = &file.source.bytes()[start..];
        let opening = match written {
            [b'"', ..] => 1,
            [b'[', b'{', ..] => 2,
            _ => return self.position(),
        };
        match self.value().as_str().and_then(|text| text.as_bytes().get(..offset)) {
            Some(before) if written[opening..].starts_with(before) => {
                self.records.sources.position(Loc(self.data.loc.0 + (opening + offset) as u32))
            }
            _ => self.position(),
        }
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {:?}", self.name(), self.value())
    }
}
