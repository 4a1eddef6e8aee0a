//! The sections that the IR refers to by index.

use mlirs_ir::{Blob, Context, Dialect, ExternalResources, ExternalValue, Name, OpName, Resource, Result};
use mlirs_source::SourceFile;

use super::cursor::Cursor;
use crate::format::{FIRST_PRODUCER, MAGIC, PRODUCER, VERSION, resource, section, since};
use crate::layout::{self, Encodings, Field};
use crate::upgrade::{DialectUpgrade, upgrade_of};

pub(super) struct DialectEntry<'f> {
    pub name: &'f str,
    pub loaded: Option<Dialect>,
    pub version: Option<&'f [u8]>,
    pub upgrade: Option<&'f dyn DialectUpgrade>,
}

/// An op that is read as another.
pub(super) struct Upgraded<'f> {
    pub by: &'f dyn DialectUpgrade,
    pub attributes: Vec<&'static str>,
}

pub(super) struct OpEntry<'f> {
    pub name: OpName,
    /// Whether the writer knew the op, and so stored its properties by its spec.
    pub was_registered: bool,
    pub fields: Vec<(usize, Field)>,
    pub upgraded: Option<Upgraded<'f>>,
}

/// Where and how a type or attribute is stored. There is one for nearly every op, so it is packed.
#[derive(Clone, Copy)]
pub(super) struct Entry(u64);

const DIALECT_BITS: u32 = 20;

impl Entry {
    fn new(start: usize, dialect: usize, is_text: bool) -> Self {
        Self(((start as u64) << DIALECT_BITS | dialect as u64) << 1 | u64::from(is_text))
    }

    #[inline]
    pub fn start(self) -> usize {
        (self.0 >> (DIALECT_BITS + 1)) as usize
    }

    #[inline]
    pub fn dialect(self) -> u32 {
        (self.0 >> 1) as u32 & ((1 << DIALECT_BITS) - 1)
    }

    #[inline]
    pub fn is_text(self) -> bool {
        self.0 & 1 != 0
    }
}

pub(super) struct Tables<'f> {
    pub file: &'f SourceFile,
    pub bytes: &'f [u8],
    pub version: u64,
    pub is_ours: bool,
    /// Whether some dialect is read as others.
    pub is_upgraded: bool,
    encodings: Encodings,
    pub strings: Vec<&'f [u8]>,
    pub dialects: Vec<DialectEntry<'f>>,
    pub ops: Vec<OpEntry<'f>>,
    /// Attributes, then types, then one more whose start is the end of the last.
    pub entries: Vec<Entry>,
    pub attribute_count: usize,
    pub properties: Vec<Cursor<'f>>,
    /// Each with its name in the file.
    pub resources: Vec<(Name, Resource)>,
    pub external_resources: Vec<ExternalResources>,
    pub ir: Cursor<'f>,
}

impl<'f> Tables<'f> {
    pub fn read(cx: &'f Context, file: &'f SourceFile) -> Result<Self> {
        let bytes: &[u8] = file.bytes();
        let mut at = Cursor::new(bytes, 0..bytes.len());
        if !bytes.starts_with(MAGIC) {
            return Err(at.error("expected the magic number of MLIR bytecode"));
        }
        at.offset = MAGIC.len();
        let version = at.number("a version")?;
        if version > VERSION {
            let start = Cursor::new(bytes, MAGIC.len()..bytes.len());
            return Err(
                start.error(format_args!("bytecode version {version} is newer than the current version {VERSION}"))
            );
        }
        let length = at.rest().iter().position(|&byte| byte == 0).unwrap_or(at.rest().len());
        let producer = at.take(length + 1, "the producer's name")?;
        let mut sections = [None; section::NAMES.len()];
        while !at.is_empty() {
            let (start, (id, content)) = (at, at.section()?);
            let id = start.checked_index(id.into(), sections.len(), "a section id")?;
            if sections[id].replace(content).is_some() {
                return Err(start.error(format_args!("expected only one {} section", section::NAMES[id])));
            }
        }
        let required = |id: u8| {
            sections[id as usize]
                .ok_or_else(|| at.error(format_args!("expected a {} section", section::NAMES[id as usize])))
        };
        let mut tables = Self {
            file,
            bytes,
            version,
            is_ours: producer.starts_with(PRODUCER.as_bytes()),
            is_upgraded: false,
            encodings: if producer == FIRST_PRODUCER { Encodings::Usual } else { Encodings::Declared },
            strings: read_strings(required(section::STRINGS)?)?,
            dialects: Vec::new(),
            ops: Vec::new(),
            entries: Vec::new(),
            attribute_count: 0,
            properties: if version >= since::PROPERTIES {
                read_properties(required(section::PROPERTIES)?)?
            } else {
                Vec::new()
            },
            resources: Vec::new(),
            external_resources: Vec::new(),
            ir: required(section::IR)?,
        };
        tables.read_dialects(cx, required(section::DIALECTS)?, &String::from_utf8_lossy(&producer[..length]))?;
        tables.read_entries(required(section::ENTRY_OFFSETS)?, required(section::ENTRIES)?)?;
        if sections[section::RESOURCES as usize].or(sections[section::RESOURCE_OFFSETS as usize]).is_some() {
            tables.read_resources(cx, required(section::RESOURCE_OFFSETS)?, required(section::RESOURCES)?)?;
        }
        Ok(tables)
    }

    pub fn string(&self, at: &mut Cursor<'_>) -> Result<&'f [u8]> {
        Ok(self.strings[at.index(self.strings.len(), "a string index")?])
    }

    /// A string index, with a flag in files of version `flagged_since` and later.
    fn flagged_string(&self, at: &mut Cursor<'_>, flagged_since: u64) -> Result<(&'f [u8], bool)> {
        if self.version < flagged_since {
            return Ok((self.string(at)?, false));
        }
        let (index, flag) = at.flagged("a string index")?;
        Ok((self.strings[at.checked_index(index, self.strings.len(), "a string index")?], flag))
    }

    fn read_dialects(&mut self, cx: &'f Context, mut at: Cursor<'f>, producer: &str) -> Result {
        /// Many ops may name one string, so their names are not bounded by the file's size.
        const MAX_NAME_BYTES: usize = 4096;
        for _ in 0..at.count("a dialect count")? {
            let (name, has_version) = self.flagged_string(&mut at, since::DIALECT_VERSIONS)?;
            let name = str::from_utf8(name)
                .ok()
                .filter(|name| name.len() <= MAX_NAME_BYTES)
                .ok_or_else(|| at.error("expected a dialect name"))?;
            let version = match has_version.then(|| at.section()).transpose()? {
                Some((section::DIALECT_VERSION, content)) => Some(content.rest()),
                Some(_) => return Err(at.error("expected a dialect version section")),
                None => None,
            };
            let upgrade = upgrade_of(cx, name).filter(|_| !self.is_ours);
            if let Some(upgrade) = upgrade {
                upgrade.check_producer(producer)?;
                self.is_upgraded = true;
            }
            self.dialects.push(DialectEntry { name, loaded: cx.dialect(name), version, upgrade });
        }
        if self.version >= since::OPTIONAL_ARGUMENT_LOCATIONS {
            at.count("an op name count")?;
        }
        while !at.is_empty() {
            let dialect = at.index(self.dialects.len(), "a dialect index")?;
            for _ in 0..at.count("an op name count")? {
                let (short, was_registered) = self.flagged_string(&mut at, since::PROPERTIES)?;
                let DialectEntry { name: namespace, loaded, upgrade, .. } = self.dialects[dialect];
                if short.len() > MAX_NAME_BYTES {
                    return Err(
                        at.error(format_args!("expected an op name within the limit of {MAX_NAME_BYTES} bytes"))
                    );
                }
                if namespace.len() + short.len() == 0 || namespace.contains('\0') || short.contains(&0) {
                    return Err(at.error("expected an op name that is not empty and has no null character"));
                }
                let name = loaded.and_then(|dialect| dialect.op(str::from_utf8(short).ok()?)).unwrap_or_else(|| {
                    OpName::unregistered(Name::new(
                        [namespace.as_bytes(), if short.is_empty() { b"" } else { b"." }, short].concat(),
                    ))
                });
                if let Some(by) = upgrade {
                    let attributes = by.stored_attributes(name.short_name());
                    let attributes = attributes.ok_or_else(|| at.error(format_args!("op '{name}' is unknown")))?;
                    let upgraded = Some(Upgraded { by, attributes });
                    self.ops.push(OpEntry { name, was_registered, fields: Vec::new(), upgraded });
                    continue;
                }
                if loaded.is_none() && !cx.allows_unregistered(namespace) {
                    let error = at.error(format_args!("dialect '{namespace}' of '{name}' is unknown"));
                    return Err(error.with_help(
                        "--load-dialect=FILE.td adds it, and --allow-unregistered-dialect accepts it unchecked",
                    ));
                }
                self.ops.push(OpEntry {
                    name,
                    was_registered,
                    fields: layout::fields(name, self.version, self.encodings),
                    upgraded: None,
                });
            }
        }
        Ok(())
    }

    fn read_entries(&mut self, mut at: Cursor<'f>, mut data: Cursor<'f>) -> Result {
        self.attribute_count = at.count("an attribute count")?;
        let total = self.attribute_count + at.count("a type count")?;
        self.entries.reserve_exact(total + 1);
        while self.entries.len() < total {
            let dialect = at.index(self.dialects.len().min(1 << DIALECT_BITS), "a dialect index")?;
            for _ in 0..at.index(total - self.entries.len() + 1, "an entry count")? {
                let (size, is_encoded) = at.flagged("an entry's size")?;
                self.entries.push(Entry::new(data.offset, dialect, !is_encoded));
                data.take(size.try_into().unwrap_or(usize::MAX), "an attribute or type")?;
            }
        }
        self.entries.push(Entry::new(data.offset, 0, false));
        at.expect_end("the offset section")
    }

    fn read_resources(&mut self, cx: &Context, mut at: Cursor<'f>, mut data: Cursor<'f>) -> Result {
        for _ in 0..at.count("a resource group count")? {
            let owner = Name::new(self.string(&mut at)?);
            let entries = self
                .read_resource_group(&mut at, &mut data)?
                .into_iter()
                .filter_map(|(key, value)| Some((key, value?)))
                .collect();
            self.external_resources.push(ExternalResources { owner, entries });
        }
        while !at.is_empty() {
            let (start, dialect) = (at, self.dialects[at.index(self.dialects.len(), "a dialect index")?].name);
            for (key, value) in self.read_resource_group(&mut at, &mut data)? {
                let resource = Resource::new(cx, key);
                match value {
                    Some(ExternalValue::Blob(blob)) if dialect == "builtin" => drop(resource.set_blob(cx, blob)),
                    None if dialect == "builtin" => {}
                    _ => {
                        return Err(start.error(format_args!(
                            "expected a blob of the builtin dialect, but found '{key}' of '{dialect}'"
                        )));
                    }
                }
                self.resources.push((key, resource));
            }
        }
        Ok(())
    }

    /// A resource that is only declared has no value.
    fn read_resource_group(
        &self,
        at: &mut Cursor<'f>,
        data: &mut Cursor<'f>,
    ) -> Result<Vec<(Name, Option<ExternalValue>)>> {
        let mut entries = Vec::new();
        for _ in 0..at.count("a resource count")? {
            let key = Name::new(self.string(at)?);
            let mut content =
                data.part(at.number("a resource's size")?.try_into().unwrap_or(usize::MAX), "a resource")?;
            let value = match at.byte("a resource's kind")? {
                _ if content.is_empty() => None,
                resource::BOOL => Some(ExternalValue::Bool(content.byte("a flag")? != 0)),
                resource::STRING => Some(ExternalValue::String(Name::new(self.string(&mut content)?))),
                resource::BLOB => {
                    let (alignment, size) = (content.alignment()?, content.count("a blob's size")?);
                    content.skip_padding(alignment)?;
                    Some(ExternalValue::Blob(Blob::new(
                        self.file.bytes().slice(content.part(size, "a blob")?.span()),
                        alignment,
                    )))
                }
                kind => return Err(at.error(format_args!("expected a resource's kind, but found {kind}"))),
            };
            content.expect_end("a resource")?;
            entries.push((key, value));
        }
        Ok(entries)
    }
}

/// The lengths come last string first, and count a closing zero.
fn read_strings(mut at: Cursor<'_>) -> Result<Vec<&[u8]>> {
    let lengths =
        (0..at.count("a string count")?).map(|_| at.count("a string's length")).collect::<Result<Vec<_>>>()?;
    let string = |&length: &usize| Ok(at.take(length, "a string")?.split_last().map_or(&[][..], |(_, text)| text));
    let strings = lengths.iter().rev().map(string).collect::<Result<_>>()?;
    at.expect_end("the string section")?;
    Ok(strings)
}

fn read_properties(mut at: Cursor<'_>) -> Result<Vec<Cursor<'_>>> {
    if at.is_empty() {
        return Ok(Vec::new());
    }
    let properties =
        (0..at.count("a property count")?).map(|_| at.count("a size").and_then(|size| at.part(size, "properties")));
    let properties = properties.collect::<Result<_>>()?;
    at.expect_end("the property section")?;
    Ok(properties)
}
