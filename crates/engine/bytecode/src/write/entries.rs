//! Numbering strings, dialects, types and attributes in the order of their first use, and encoding each once.

use std::collections::VecDeque;
use std::hash::Hash;

use hashbrown::{HashMap, HashSet};
use mlirs_ir::{AttrKind, Attribute, Child, Context, Diagnostic, Instance, Location, Name, Resource, Result, Type};
use mlirs_text::fragment::{FragmentPrinter, MAX_UNALIASED_PARTS};

use super::buffer::Buffer;
use crate::encoding::Encoding;

/// Numbers things as they come.
pub(super) struct Table<T> {
    pub items: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: HashMap::new() }
    }
}

impl<T: Copy + Eq + Hash> Table<T> {
    #[inline]
    pub fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() - 1
        })
    }
}

/// The attributes, or the types.
#[derive(Default)]
pub(super) struct Pool {
    pub count: usize,
    /// One more than each entry's number, by the index of its handle.
    numbers: Vec<u32>,
    /// What has a number but has not been encoded. A queue keeps long chains from becoming deep recursion.
    pending: VecDeque<Child>,
    /// The encodings come in pieces, so that a large table is not copied as it grows.
    full: Vec<Buffer>,
    data: Buffer,
    /// Each run of entries of one dialect: the dialect, their count, and their sizes.
    pub runs: Vec<(usize, usize, Buffer)>,
}

/// The numbers that a pool had given out at some point.
pub(super) struct EntryNumbers(Vec<u32>);

impl EntryNumbers {
    #[inline]
    pub fn of(&self, handle: usize) -> usize {
        self.0[handle] as usize - 1
    }
}

const PIECE_BYTES: usize = 64 << 10;

impl Pool {
    pub fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.full.iter().chain([&self.data]).map(|piece| &piece.0[..])
    }

    pub fn snapshot(&self) -> EntryNumbers {
        EntryNumbers(self.numbers.clone())
    }

    #[inline]
    fn add(&mut self, value: Child) -> usize {
        self.pending.push_back(value);
        self.count += 1;
        self.count - 1
    }

    #[inline]
    fn number(&mut self, handle: usize, value: Child) -> usize {
        if handle >= self.numbers.len() {
            self.numbers.resize(handle + 1024, 0);
        }
        if self.numbers[handle] == 0 {
            self.numbers[handle] = self.add(value) as u32 + 1;
        }
        self.numbers[handle] as usize - 1
    }
}

pub(super) struct Entries {
    cx: Context,
    pub strings: Table<Name>,
    pub dialects: Table<&'static str>,
    pub resources: Table<Resource>,
    pub attributes: Pool,
    pub types: Pool,
    /// The encodings of the attributes whose numbers come before those of the points.
    pub leading_attributes: Pool,
    fragments: FragmentPrinter,
    /// What has been searched for distinct attributes and resources.
    searched: HashSet<Child>,
}

/// Builtin has the first dialect number.
pub(super) const BUILTIN: usize = 0;

impl Entries {
    pub fn new(cx: &Context) -> Self {
        let mut entries = Self {
            cx: cx.clone(),
            strings: Table::default(),
            dialects: Table::default(),
            resources: Table::default(),
            attributes: Pool::default(),
            types: Pool::default(),
            leading_attributes: Pool::default(),
            fragments: FragmentPrinter::default(),
            searched: HashSet::new(),
        };
        entries.dialects.number("builtin");
        entries
    }

    #[inline]
    pub fn ty(&mut self, ty: Type) -> usize {
        self.types.number(ty.index(), Child::Type(ty))
    }

    #[inline]
    pub fn attribute(&mut self, attribute: Attribute) -> usize {
        self.attributes.number(attribute.index(), Child::Attribute(attribute))
    }

    /// Encodes what has been numbered, and whatever that refers to. The next `point_count` numbers are left for points.
    pub fn flush_around(&mut self, point_count: usize) -> Result {
        let leading = self.attributes.pending.len();
        self.attributes.count += point_count;
        self.flush(leading)?;
        std::mem::swap(&mut self.leading_attributes.data, &mut self.attributes.data);
        std::mem::swap(&mut self.leading_attributes.full, &mut self.attributes.full);
        std::mem::swap(&mut self.leading_attributes.runs, &mut self.attributes.runs);
        self.flush(usize::MAX)
    }

    fn flush(&mut self, most: usize) -> Result {
        for _ in 0..most {
            let Some(value) = self.attributes.pending.pop_front().or_else(|| self.types.pending.pop_front()) else {
                break;
            };
            let mut out = std::mem::take(&mut self.pool(value).data);
            let start = out.0.len();
            let (dialect, is_encoded) = self.encode(value, &mut out)?;
            let pool = self.pool(value);
            if pool.runs.last().is_none_or(|run| run.0 != dialect) {
                pool.runs.push((dialect, 0, Buffer::default()));
            }
            if let Some((_, count, sizes)) = pool.runs.last_mut() {
                *count += 1;
                sizes.flagged(out.0.len() - start, is_encoded);
            }
            match out.0.len() {
                ..PIECE_BYTES => pool.data = out,
                length if length > 4 * PIECE_BYTES => pool.full.push(out),
                _ => {
                    pool.full.push(out.take_exactly());
                    pool.data = out;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn pool(&mut self, value: Child) -> &mut Pool {
        if let Child::Type(_) = value { &mut self.types } else { &mut self.attributes }
    }

    /// Gives the entry's dialect, and whether it has an encoding rather than its text.
    #[inline]
    fn encode(&mut self, value: Child, out: &mut Buffer) -> Result<(usize, bool)> {
        let owner = instance_of(value).map(|instance| instance.definition().dialect());
        let encoding = owner.map(|dialect| self.cx.dialect_hook::<Encoding>(dialect).cloned());
        let mut writer = EntryWriter { entries: self, out };
        let is_encoded = match (value, encoding) {
            (Child::Location(location), _) => writer.builtin_location(location.kind()),
            (Child::Type(ty), None) => writer.builtin_type(ty),
            (Child::Attribute(attribute), None) => writer.builtin_attribute(attribute),
            (Child::Type(ty), Some(encoding)) => encoding.is_some_and(|encoding| encoding.write_type(ty, &mut writer)),
            (Child::Attribute(attribute), Some(encoding)) => {
                encoding.is_some_and(|encoding| encoding.write_attribute(attribute, &mut writer))
            }
        };
        if !is_encoded {
            self.write_text(value, out)?;
        }
        Ok((owner.map_or(BUILTIN, |dialect| self.dialects.number(dialect.name())), is_encoded))
    }

    /// The id of a distinct attribute in text is its entry's number, so that all its mentions stay one attribute.
    fn write_text(&mut self, value: Child, out: &mut Buffer) -> Result {
        if value.extent().size() > MAX_UNALIASED_PARTS {
            let what = instance_of(value).map_or("builtin", |instance| instance.definition().name());
            return Err(Diagnostic::error(format!(
                "bytecode stores '{what}' as text, and this one has more parts than the limit of {MAX_UNALIASED_PARTS}"
            )));
        }
        let mut pending = vec![value];
        while let Some(part) = pending.pop() {
            let mut visit = |child: Child| {
                pending.extend((!child.extent().is_plain() && self.searched.insert(child)).then_some(child))
            };
            let mutable_part = instance_of(part).and_then(|instance| instance.mutable_part()?.get());
            mutable_part.unwrap_or_default().iter().for_each(|param| param.for_each_child(&mut visit));
            match part {
                Child::Type(ty) => ty.kind().for_each_child(&mut visit),
                Child::Location(location) => location.kind().for_each_child(&mut visit),
                Child::Attribute(attribute) => {
                    attribute.kind().for_each_child(&mut visit);
                    if let AttrKind::DenseResource { resource, .. } = *attribute.kind() {
                        self.resources.number(resource);
                    } else if let AttrKind::Distinct(_) = attribute.kind() {
                        let id = self.attribute(attribute);
                        self.fragments.set_distinct_id(attribute, id);
                    }
                }
            }
        }
        out.0.extend_from_slice(self.fragments.text(value));
        out.byte(0);
        Ok(())
    }
}

#[inline]
fn instance_of(value: Child) -> Option<Instance<'static>> {
    match value {
        Child::Type(ty) => ty.instance(),
        Child::Attribute(attribute) => attribute.instance(),
        Child::Location(_) => None,
    }
}

/// Writes the fields of one type or attribute. Each method has its twin in [`EntryReader`](crate::EntryReader).
pub struct EntryWriter<'e> {
    pub(super) entries: &'e mut Entries,
    pub(super) out: &'e mut Buffer,
}

impl std::fmt::Debug for EntryWriter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("EntryWriter").finish_non_exhaustive()
    }
}

impl EntryWriter<'_> {
    /// Writes an unsigned number.
    #[inline]
    pub fn number(&mut self, value: u64) {
        self.out.number(value);
    }

    /// Writes a signed number.
    pub fn signed(&mut self, value: i64) {
        self.out.signed(value);
    }

    /// Writes a byte that is 0 or 1.
    pub fn flag(&mut self, value: bool) {
        self.out.byte(value.into());
    }

    /// Writes a string.
    pub fn string(&mut self, text: Name) {
        self.out.size(self.entries.strings.number(text));
    }

    /// Writes bytes in place.
    pub fn blob(&mut self, bytes: &[u8]) {
        self.out.blob(bytes);
    }

    /// Writes a count, and that many items.
    pub fn list<T: Copy>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, T)) {
        self.out.size(items.len());
        items.iter().for_each(|&item| write(self, item));
    }

    /// Writes a reference to a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) {
        self.out.size(self.entries.ty(ty));
    }

    /// Writes a reference to an attribute.
    #[inline]
    pub fn attribute(&mut self, attribute: Attribute) {
        self.out.size(self.entries.attribute(attribute));
    }

    /// Writes a reference to an attribute, or to none.
    #[inline]
    pub fn optional_attribute(&mut self, attribute: Option<Attribute>) {
        self.out.flagged(attribute.map_or(0, |attribute| self.entries.attribute(attribute)), attribute.is_some());
    }

    #[inline]
    pub(super) fn location(&mut self, location: Location) {
        self.out.size(self.entries.attribute(location.into()));
    }
}
