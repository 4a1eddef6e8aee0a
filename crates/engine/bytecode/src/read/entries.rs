//! Types and attributes, each decoded when it is first needed.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashSet;
use mlirs_ir::{Attribute, Child, Context, Diagnostic, Location, LocationKind, Name, Result, Type};
use mlirs_text::fragment::{FragmentParser, MAX_EXPANSION_BYTES, MAX_EXPANSION_FACTOR, with_nesting_help};

use super::cursor::Cursor;
use super::slots::Slots;
use super::tables::Tables;
use crate::encoding::{DialectEncoding, encoding_of};
use crate::format::attribute;

/// Entries refer to each other to any depth. Past this many levels, decoding starts again from the deepest one.
const MAX_RECURSION: usize = 64;

/// What an entry costs where it is written out as text. Sharing can make that exponential in the file's size.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    bytes: u32,
    depth: u32,
}

/// What the threads that read one file share. If two decode the same entry, the first one's result stays.
pub(super) struct Decoded<'f> {
    pub tables: Tables<'f>,
    fragments: Mutex<FragmentParser<'f>>,
    attributes: Slots<(Attribute, Cost)>,
    types: Slots<(Type, Cost)>,
    builtin: Option<u32>,
}

impl<'f> Decoded<'f> {
    pub fn fragments(&self) -> MutexGuard<'_, FragmentParser<'f>> {
        self.fragments.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's way to the entries.
#[derive(Clone)]
pub(super) struct Entries<'f> {
    pub cx: &'f Context,
    shared: Arc<Decoded<'f>>,
    /// The entries that are being decoded, outermost first.
    open: Vec<usize>,
    is_too_deep: bool,
    expansion: u64,
    /// The entry and name of the last point's file.
    last_file: Option<(u64, Name)>,
}

impl<'f> Deref for Entries<'f> {
    type Target = Decoded<'f>;

    #[inline]
    fn deref(&self) -> &Decoded<'f> {
        &self.shared
    }
}

impl<'f> Entries<'f> {
    pub fn new(cx: &'f Context, tables: Tables<'f>) -> Self {
        let mut fragments = FragmentParser::new(cx, tables.file, tables.is_ours);
        tables.resources.iter().for_each(|&(name, resource)| fragments.declare_resource(name, resource));
        let shared = Arc::new(Decoded {
            fragments: Mutex::new(fragments),
            attributes: Slots::new(tables.attribute_count),
            types: Slots::new(tables.entries.len() - 1 - tables.attribute_count),
            builtin: tables.dialects.iter().position(|dialect| dialect.name == "builtin").map(|index| index as u32),
            tables,
        });
        Self { cx, shared, open: Vec::new(), is_too_deep: false, expansion: 0, last_file: None }
    }

    /// Counts text that the module will print.
    #[inline]
    pub fn expand(&mut self, at: Cursor<'_>, cost: Cost) -> Result {
        self.expansion += u64::from(cost.bytes);
        if self.expansion <= MAX_EXPANSION_BYTES + MAX_EXPANSION_FACTOR * self.tables.bytes.len() as u64 {
            return Ok(());
        }
        Self::refuse_expansion(at)
    }

    #[cold]
    #[inline(never)]
    fn refuse_expansion(at: Cursor<'_>) -> Result {
        let mebibytes = MAX_EXPANSION_BYTES >> 20;
        Err(at.error(format_args!("types and attributes expand past the limit of {mebibytes} MiB plus {MAX_EXPANSION_FACTOR} times the input's size")))
    }

    #[cold]
    pub fn too_deep(&self, at: Cursor<'_>) -> Diagnostic {
        let limit = self.cx.nesting_limit();
        with_nesting_help(self.cx, at.error(format_args!("nesting is deeper than the limit of {limit} levels")))
    }

    /// Counts memory that a few bytes of the file ask for.
    pub fn expand_bytes(&mut self, at: Cursor<'_>, bytes: u32) -> Result {
        self.expand(at, Cost { bytes, depth: 0 })
    }

    #[inline]
    fn content(&self, entry: usize) -> Cursor<'f> {
        Cursor::new(self.tables.bytes, self.tables.entries[entry].start()..self.tables.entries[entry + 1].start())
    }

    fn is_decoded(&self, entry: usize) -> bool {
        match entry.checked_sub(self.attributes.len()) {
            None => self.attributes.get(entry).is_some(),
            Some(index) => self.types.get(index).is_some(),
        }
    }

    #[inline(never)]
    fn decode(&mut self, entry: usize) -> Result {
        if !self.open.is_empty() {
            return self.decode_nested(entry);
        }
        let (mut waiting, mut on_path) = (Vec::new(), HashSet::new());
        let mut next = Some(entry);
        while let Some(entry) = next {
            match self.decode_nested(entry) {
                Err(_) if std::mem::take(&mut self.is_too_deep) => {
                    on_path.insert(entry);
                    if let Some(&repeated) = self.open[1..].iter().find(|&&inner| !on_path.insert(inner)) {
                        return Err(self
                            .content(repeated)
                            .error("expected a type or attribute that does not contain itself"));
                    }
                    waiting.append(&mut self.open);
                }
                result => result.inspect_err(|_| self.open.clear())?,
            }
            next = std::iter::from_fn(|| waiting.pop()).find(|&entry| !self.is_decoded(entry));
        }
        Ok(())
    }

    fn decode_nested(&mut self, entry: usize) -> Result {
        self.open.push(entry);
        let start = self.content(entry);
        if self.open.len() > MAX_RECURSION {
            self.is_too_deep = true;
            return Err(start.error("too deep"));
        }
        let stored = self.tables.entries[entry];
        let cost = Cost { bytes: start.rest().len().try_into().unwrap_or(u32::MAX), depth: 0 };
        let mut reader = EntryReader { entries: self, at: start, dialect: stored.dialect() as usize, cost };
        let value = reader.entry(entry, stored.is_text())?;
        let mut cost = Cost { depth: reader.cost.depth + 1, ..reader.cost };
        if cost.depth > self.cx.nesting_limit() {
            return Err(self.too_deep(start));
        }
        if is_written_once(value, stored.is_text()) {
            self.expand(start, std::mem::take(&mut cost))?;
        }
        match value {
            Child::Type(ty) => self.types.set(entry - self.attributes.len(), (ty, cost)),
            Child::Attribute(attribute) => self.attributes.set(entry, (attribute, cost)),
            Child::Location(_) => {}
        }
        self.open.pop();
        Ok(())
    }

    /// The fields of an entry that is a point in a file. Nearly every op has its own, which is not uniqued.
    #[inline(always)]
    fn point(&self, entry: usize) -> Option<Cursor<'f>> {
        let (stored, mut content) = (self.tables.entries[entry], self.content(entry));
        let is_builtin = !stored.is_text() && Some(stored.dialect()) == self.builtin;
        (is_builtin && content.number("a code").ok()? == attribute::FILE_POINT).then_some(content)
    }

    /// Reads a reference to a point in the same file as the last one, or else nothing.
    #[inline(always)]
    pub fn known_point(&self, at: &mut Cursor<'f>) -> Option<Location> {
        let mut after = *at;
        let mut content = self.point(after.index(self.attributes.len(), "a location index").ok()?)?;
        let (_, file) =
            self.last_file.filter(|&(index, _)| content.number("an attribute index").ok() == Some(index))?;
        let (line, column) = (content.number("a line").ok()?, content.number("a column").ok()?);
        at.offset = after.offset;
        Some(Location::file(file, line as u32, column as u32))
    }

    /// Reads a reference to a type from the IR section.
    #[inline(always)]
    pub fn ty(&mut self, at: &mut Cursor<'f>) -> Result<Type> {
        let index = at.index(self.types.len(), "a type index")?;
        match self.types.get(index) {
            Some((ty, cost)) => self.expand(*at, cost).map(|()| ty),
            None => self.reading(at, |reader| reader.type_at(index as u64)).map(|(ty, _)| ty),
        }
    }

    /// Reads a part of the IR or property section.
    #[inline]
    pub fn reading<T>(
        &mut self,
        at: &mut Cursor<'f>,
        read: impl FnOnce(&mut EntryReader<'_, 'f>) -> Result<T>,
    ) -> Result<(T, Cost)> {
        let mut reader = EntryReader { entries: self, at: *at, dialect: 0, cost: Cost::default() };
        let value = read(&mut reader)?;
        let cost = reader.cost;
        *at = reader.at;
        self.expand(*at, cost)?;
        Ok((value, cost))
    }
}

/// Whether text has it once, under an alias.
fn is_written_once(value: Child, is_text: bool) -> bool {
    let instance = match value {
        Child::Attribute(attribute) if !attribute.is::<Location>() => attribute.instance(),
        Child::Type(ty) => ty.instance(),
        _ => return true,
    };
    !is_text && instance.is_some_and(|instance| instance.definition().allows_aliases())
}

/// Reads the fields of one type or attribute.
pub struct EntryReader<'e, 'f> {
    pub(super) entries: &'e mut Entries<'f>,
    pub(super) at: Cursor<'f>,
    dialect: usize,
    cost: Cost,
}

impl std::fmt::Debug for EntryReader<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "EntryReader at byte {}", self.at.offset)
    }
}

impl<'f> EntryReader<'_, 'f> {
    fn entry(&mut self, entry: usize, is_text: bool) -> Result<Child> {
        let (start, is_type) = (self.at, entry >= self.entries.attributes.len());
        let what = if is_type { "type" } else { "attribute" };
        let explain = |error: Diagnostic| match error.message().starts_with("at byte") {
            true => error,
            false => start.error(format_args!("expected a valid {what}: {}", error.message())),
        };
        if is_text {
            let span = start.span().start..start.span().end - usize::from(start.rest().ends_with(&[0]));
            let mut fragments = self.entries.fragments();
            return if is_type {
                fragments.ty(span).map(Child::Type)
            } else {
                fragments.attribute(span).map(Child::Attribute)
            }
            .map_err(explain);
        }
        let dialect = &self.entries.tables.dialects[self.dialect];
        let name = dialect.name;
        let encoding = match dialect.upgrade {
            Some(upgrade) => Some(upgrade as &dyn DialectEncoding),
            None => dialect.loaded.and_then(|loaded| encoding_of(self.entries.cx, loaded)),
        };
        let value = match (name, encoding) {
            ("builtin", _) if is_type => self.builtin_type().map(|ty| Some(Child::Type(ty))),
            ("builtin", _) => self.builtin_attribute(entry).map(|attribute| Some(Child::Attribute(attribute))),
            (_, Some(encoding)) if is_type => encoding.read_type(self).map(|ty| ty.map(Child::Type)),
            (_, Some(encoding)) => encoding.read_attribute(self).map(|attribute| attribute.map(Child::Attribute)),
            (_, None) => Ok(None),
        };
        let value = value.map_err(explain)?.ok_or_else(|| {
            let error =
                start.error(format_args!("this {what} is in an encoding that the dialect '{name}' defines in C++"));
            error.with_help(
                "convert the file to text with the tool that wrote it, or attach a `DialectEncoding` in Rust",
            )
        })?;
        self.at.expect_end(what)?;
        Ok(value)
    }

    #[inline]
    pub(super) fn charge(&mut self, bytes: usize) {
        self.cost.bytes = self.cost.bytes.saturating_add(bytes.try_into().unwrap_or(u32::MAX));
    }

    #[inline]
    fn include<T>(&mut self, (value, cost): (T, Cost)) -> T {
        self.charge(cost.bytes as usize);
        self.cost.depth = self.cost.depth.max(cost.depth);
        value
    }

    /// The context that is being read into.
    pub fn context(&self) -> &'f Context {
        self.entries.cx
    }

    /// The version that the file gives for the entry's dialect.
    pub fn dialect_version(&self) -> Option<&'f [u8]> {
        self.entries.tables.dialects[self.dialect].version
    }

    /// An error at the current byte.
    pub fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        self.at.error(message)
    }

    /// Reads an unsigned number.
    pub fn number(&mut self) -> Result<u64> {
        self.at.number("a number")
    }

    /// Reads a signed number.
    pub fn signed(&mut self) -> Result<i64> {
        self.at.signed("a number")
    }

    /// Reads a byte that is 0 or 1.
    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.at.byte("a flag")? != 0)
    }

    /// Reads a string.
    pub fn string(&mut self) -> Result<&'f [u8]> {
        self.entries.tables.string(&mut self.at).inspect(|string| self.charge(string.len()))
    }

    /// Reads bytes that are stored in place.
    pub fn blob(&mut self) -> Result<&'f [u8]> {
        let size = self.at.count("a blob's size")?;
        self.at.take(size, "a blob")
    }

    /// Reads a count, and that many items of at least a byte each.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.at.count("a list's length")?).map(|_| item(self)).collect()
    }

    /// Reads a reference to a type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        let index = self.at.number("a type index")?;
        self.type_at(index)
    }

    #[inline]
    pub(super) fn type_at(&mut self, index: u64) -> Result<Type> {
        let index = self.at.checked_index(index, self.entries.types.len(), "a type index")?;
        loop {
            match self.entries.types.get(index) {
                Some(decoded) => return Ok(self.include(decoded)),
                None => self.entries.decode(self.entries.attributes.len() + index)?,
            }
        }
    }

    /// Reads a reference to an attribute.
    #[inline]
    pub fn attribute(&mut self) -> Result<Attribute> {
        let index = self.at.number("an attribute index")?;
        self.attribute_at(index)
    }

    /// Reads a reference to an attribute, or to none.
    #[inline]
    pub fn optional_attribute(&mut self) -> Result<Option<Attribute>> {
        let (index, is_present) = self.at.flagged("an attribute index")?;
        is_present.then(|| self.attribute_at(index)).transpose()
    }

    #[inline]
    fn attribute_at(&mut self, index: u64) -> Result<Attribute> {
        let index = self.at.checked_index(index, self.entries.attributes.len(), "an attribute index")?;
        loop {
            match self.entries.attributes.get(index) {
                Some(decoded) => return Ok(self.include(decoded)),
                None => self.entries.decode(index)?,
            }
        }
    }

    /// Reads a reference to an attribute that must be a `T`, which an error calls `what`.
    #[inline]
    pub fn attribute_as<T: TryFrom<Attribute>>(&mut self, what: &str) -> Result<T> {
        let start = self.at;
        self.attribute()?.downcast().ok_or_else(|| start.error(format_args!("expected {what}")))
    }

    #[inline]
    pub(super) fn location(&mut self) -> Result<Location> {
        self.entries.known_point(&mut self.at).map_or_else(|| self.other_location(), Ok)
    }

    #[inline(never)]
    fn other_location(&mut self) -> Result<Location> {
        let start = self.at;
        let index = self.at.index(self.entries.attributes.len(), "a location index")?;
        let Some(content) = self.entries.point(index) else {
            self.at = start;
            return self.attribute_as("a location");
        };
        let (after, cost) = (std::mem::replace(&mut self.at, content), self.cost);
        let (file, point) = ({ content }.number("an attribute index")?, self.file_point()?);
        if let LocationKind::File { file: name, .. } = point.kind() {
            self.entries.last_file = Some((file, name));
        }
        (self.at, self.cost) = (after, cost);
        Ok(point)
    }

    #[inline]
    pub(super) fn file_point(&mut self) -> Result<Location> {
        let file: Name = self.attribute_as("a file name")?;
        Ok(Location::file(file, self.at.number("a line")? as u32, self.at.number("a column")? as u32))
    }
}
