//! Reading bytecode.

mod builtin;
mod cursor;
mod entries;
mod ops;
mod properties;
mod slots;
mod tables;
mod use_orders;

pub use entries::EntryReader;
use mlirs_ir::{Context, Diagnostic, Module, OpId, Position, Result};
use mlirs_source::SourceFile;

use self::ops::Reader;

/// Reads a whole file. It does not verify. Large constants and resources borrow the file's bytes.
pub fn read(cx: &Context, file: &SourceFile) -> Result<Module> {
    LazyModule::open(cx, file)?.load_all()
}

/// Bytecode has no lines, so its errors are at line 0, and their messages give the byte.
fn in_file(file: &SourceFile, error: Diagnostic) -> Diagnostic {
    error.at(Position::new(file.name(), 0, 0))
}

/// A module whose functions are read when they are asked for.
///
/// Until then, an op that is isolated from above, and is not a symbol table, has empty regions. Files before version 2
/// are read whole at once.
pub struct LazyModule<'f> {
    reader: Reader<'f>,
    file: &'f SourceFile,
}

impl<'f> LazyModule<'f> {
    /// Reads all but the bodies of functions.
    pub fn open(cx: &'f Context, file: &'f SourceFile) -> Result<Self> {
        let reader = Reader::open(cx, file).and_then(|reader| reader.check_recursive_types().map(|()| reader));
        Ok(Self { reader: reader.map_err(|error| in_file(file, error))?, file })
    }

    /// What has been read so far.
    pub fn module(&self) -> &Module {
        &self.reader.module
    }

    /// Whether the regions of `op` have been read.
    pub fn is_loaded(&self, op: OpId) -> bool {
        !self.reader.unread.contains_key(&op)
    }

    /// Reads the regions of `op`, with all that is inside them.
    pub fn load(&mut self, op: OpId) -> Result {
        self.reader
            .load(op)
            .and_then(|()| self.reader.check_recursive_types())
            .map_err(|error| in_file(self.file, error))
    }

    /// Reads what is left.
    pub fn load_all(mut self) -> Result<Module> {
        let loaded = self.reader.load_all().and_then(|()| self.reader.check_recursive_types());
        loaded.map_err(|error| in_file(self.file, error))?;
        self.file.bytes().release(0..self.file.bytes().len());
        Ok(self.reader.module)
    }

    /// The module as it is: what has not been read stays empty.
    pub fn into_module(self) -> Module {
        self.reader.module
    }
}

impl std::fmt::Debug for LazyModule<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LazyModule")
            .field("file", &self.file.name())
            .field("unread", &self.reader.unread.len())
            .finish()
    }
}
