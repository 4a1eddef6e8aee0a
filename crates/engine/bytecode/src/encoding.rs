//! A dialect's own encodings.

use mlirs_ir::{Attached, Attribute, Context, Dialect, Result, Type};

use crate::{EntryReader, EntryWriter};

/// How a dialect packs its types and attributes. Those that it leaves out are stored as text.
///
/// A `read` method gives `Ok(None)` if the dialect has no such encoding, and may be called again for the same entry. A
/// `write` method returns `false`, having written nothing, to have the text stored.
pub trait DialectEncoding: Send + Sync + 'static {
    /// Reads an attribute.
    fn read_attribute(&self, _reader: &mut EntryReader<'_, '_>) -> Result<Option<Attribute>> {
        Ok(None)
    }

    /// Reads a type.
    fn read_type(&self, _reader: &mut EntryReader<'_, '_>) -> Result<Option<Type>> {
        Ok(None)
    }

    /// Writes an attribute.
    fn write_attribute(&self, _attribute: Attribute, _writer: &mut EntryWriter<'_>) -> bool {
        false
    }

    /// Writes a type.
    fn write_type(&self, _ty: Type, _writer: &mut EntryWriter<'_>) -> bool {
        false
    }

    /// The version to store with the dialect's name; [`EntryReader::dialect_version`] gives it back.
    fn version(&self) -> Option<Vec<u8>> {
        None
    }
}

/// Attaching a [`DialectEncoding`] to a dialect.
pub trait AttachEncoding {
    /// It follows the rules of [`Dialect::attach_hook`].
    fn attach_encoding(self, encoding: impl DialectEncoding) -> bool;
}

impl AttachEncoding for Dialect {
    #[track_caller]
    fn attach_encoding(self, encoding: impl DialectEncoding) -> bool {
        self.attach_hook::<Encoding>(Attached::new(encoding))
    }
}

mlirs_ir::hook_kind! {
    pub(crate) Encoding("bytecode encoding") = dyn DialectEncoding;
}

pub(crate) fn encoding_of(cx: &Context, dialect: Dialect) -> Option<&dyn DialectEncoding> {
    Some(&***cx.dialect_hook::<Encoding>(dialect)?)
}
