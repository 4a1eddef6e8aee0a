//! Writing bytecode.

mod buffer;
mod builtin;
mod catalog;
mod entries;
mod ops;
mod properties;
mod resources;

use std::io::{self, Write};

pub use entries::EntryWriter;
use hashbrown::HashMap;
use mlirs_ir::{Diagnostic, Module, Name, Result};

use self::buffer::Buffer;
use self::catalog::Catalog;
use self::entries::{BUILTIN, Entries};
use self::ops::Encoded;
use self::resources::ResourceSections;
use crate::encoding::encoding_of;
use crate::format::{MAGIC, PRODUCER, VERSION, section, since};

/// How bytecode is written.
#[derive(Clone, Debug)]
pub struct WriteOptions {
    version: u64,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self { version: VERSION }
    }
}

impl WriteOptions {
    /// The newest version.
    pub fn new() -> Self {
        Self::default()
    }

    /// An earlier version, for an earlier reader.
    pub fn version(self, version: u64) -> Self {
        Self { version }
    }
}

/// Writes a valid module. The same module always gives the same bytes.
///
/// What the chosen version cannot hold is an error, and then nothing is written. The result is the warnings; none is
/// about a loss.
pub fn write(module: &Module, options: &WriteOptions, writer: &mut dyn Write) -> Result<Vec<Diagnostic>> {
    if options.version > VERSION {
        return Err(Diagnostic::error(format!(
            "unsupported version requested {}, must be in range [0, {VERSION}]",
            options.version
        )));
    }
    let mut catalog = Catalog::new(module.context(), options.version);
    let parts = ops::encode(module.root(), &mut catalog)?;
    let resources = ResourceSections::new(module, &mut catalog.entries)?;
    let dialects = dialect_section(module, &mut catalog)?;
    write_sections(&dialects, &catalog, &parts, &resources, writer)
        .map_err(|error| Diagnostic::error(format!("cannot write bytecode: {error}")))?;
    Ok(Vec::new())
}

fn write_sections(
    dialects: &Buffer,
    catalog: &Catalog,
    parts: &[Encoded],
    resources: &ResourceSections,
    writer: &mut dyn Write,
) -> io::Result<()> {
    let mut header = Buffer(MAGIC.to_vec());
    header.number(catalog.version);
    header.0.extend_from_slice(format!("{PRODUCER} {}\0", env!("CARGO_PKG_VERSION")).as_bytes());
    writer.write_all(&header.0)?;
    let mut offset = header.0.len();
    let mut emit = |id: u8, pieces: &[&[u8]]| {
        let mut header = Buffer(vec![id]);
        header.size(pieces.iter().map(|piece| piece.len()).sum());
        std::iter::once(&header.0[..]).chain(pieces.iter().copied()).try_for_each(|piece| {
            offset += piece.len();
            writer.write_all(piece)
        })
    };
    emit(section::DIALECTS, &[&dialects.0])?;
    emit(section::ENTRY_OFFSETS, &[&offset_section(catalog, parts).0])?;
    let Entries { leading_attributes, attributes, types, .. } = &catalog.entries;
    let points = parts.iter().map(|part| &part.points.0[..]);
    let entries = leading_attributes.pieces().chain(points).chain(attributes.pieces()).chain(types.pieces());
    emit(section::ENTRIES, &entries.collect::<Vec<_>>())?;
    emit(section::IR, &ir_section(parts))?;
    emit(section::STRINGS, &[&string_section(&catalog.entries.strings.items).0])?;
    if catalog.version >= since::PROPERTIES {
        let mut count = Buffer::default();
        count.size(catalog.property_count);
        emit(section::PROPERTIES, &[&count.0, &catalog.properties.0])?;
    }
    emit(section::RESOURCE_OFFSETS, &[&resources.offsets.0])?;
    resources.write_data(offset, writer)
}

fn ir_section(parts: &[Encoded]) -> Vec<&[u8]> {
    let (root, mut pieces, mut from) = (&parts[0], Vec::new(), 0);
    for (&to, part) in root.splices.iter().zip(&parts[1..]) {
        pieces.extend([&root.ir.0[from..to], &part.ir.0]);
        from = to;
    }
    pieces.push(&root.ir.0[from..]);
    pieces
}

fn dialect_section(module: &Module, catalog: &mut Catalog) -> Result<Buffer> {
    let (entries, mut names) = (&mut catalog.entries, Buffer::default());
    for run in catalog.names.items.chunk_by(|a, b| a.namespace() == b.namespace()) {
        names.size(entries.dialects.number(run[0].namespace()));
        names.size(run.len());
        for name in run {
            let short = name.as_name().as_bytes().splitn(2, |&byte| byte == b'.').nth(1).unwrap_or_default();
            let string = entries.strings.number(Name::new(short));
            if catalog.version >= since::PROPERTIES {
                names.flagged(string, name.is_registered())
            } else {
                names.size(string)
            }
        }
    }
    let stored: HashMap<&str, &Vec<u8>> = module.dialect_versions().iter().map(|(name, it)| (&**name, it)).collect();
    for (name, _) in module.dialect_versions() {
        entries.dialects.number(Name::new(name).as_str());
    }
    let mut out = Buffer::default();
    out.size(entries.dialects.items.len());
    for &name in &entries.dialects.items {
        let string = entries.strings.number(name.into());
        let cx = module.context();
        let own = cx.dialect(name).and_then(|dialect| encoding_of(cx, dialect)).and_then(|encoding| encoding.version());
        let version = own.or_else(|| stored.get(name).map(|&version| version.clone()));
        if catalog.version < since::DIALECT_VERSIONS {
            if version.is_some() {
                return Err(Diagnostic::error(format!(
                    "dialect '{name}' would lose its version: bytecode before version {} has none",
                    since::DIALECT_VERSIONS
                )));
            }
            out.size(string);
            continue;
        }
        out.flagged(string, version.is_some());
        if let Some(version) = version {
            out.byte(section::DIALECT_VERSION);
            out.blob(&version);
        }
    }
    if catalog.version >= since::OPTIONAL_ARGUMENT_LOCATIONS {
        out.size(catalog.names.items.len());
    }
    out.0.append(&mut names.0);
    Ok(out)
}

fn offset_section(catalog: &Catalog, parts: &[Encoded]) -> Buffer {
    let (Entries { leading_attributes, attributes, types, .. }, mut out) = (&catalog.entries, Buffer::default());
    let point_count: usize = parts.iter().map(|part| part.point_count).sum();
    out.size(attributes.count);
    out.size(types.count);
    let mut group = |dialect: usize, count: usize, sizes: &mut dyn Iterator<Item = &Buffer>| {
        out.size(dialect);
        out.size(count);
        sizes.for_each(|sizes| out.0.extend_from_slice(&sizes.0));
    };
    leading_attributes
        .runs
        .iter()
        .for_each(|(dialect, count, sizes)| group(*dialect, *count, &mut std::iter::once(sizes)));
    if point_count > 0 {
        group(BUILTIN, point_count, &mut parts.iter().map(|part| &part.point_sizes));
    }
    attributes
        .runs
        .iter()
        .chain(&types.runs)
        .for_each(|(dialect, count, sizes)| group(*dialect, *count, &mut std::iter::once(sizes)));
    out
}

/// The lengths go last string first, and count a closing zero.
fn string_section(strings: &[Name]) -> Buffer {
    let mut out = Buffer::default();
    out.size(strings.len());
    strings.iter().rev().for_each(|string| out.size(string.as_bytes().len() + 1));
    for string in strings {
        out.0.extend_from_slice(string.as_bytes());
        out.byte(0);
    }
    out
}
