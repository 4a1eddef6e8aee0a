//! MLIR's bytecode format, versions 0 to 6. It knows no dialect but builtin. Use it through the `mlirs` crate.

mod encoding;
mod format;
mod layout;
mod read;
mod upgrade;
mod write;

pub use encoding::{AttachEncoding, DialectEncoding};
pub use format::{VERSION, is_bytecode};
pub use read::{EntryReader, LazyModule, read};
pub use upgrade::{DialectUpgrade, ExtensionUpgrades};
pub use write::{EntryWriter, WriteOptions, write};
