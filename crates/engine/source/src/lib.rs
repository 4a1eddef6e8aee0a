//! Source files, positions in them, and diagnostics.

mod bytes;
mod diagnostic;
mod file;
mod hints;
mod load_error;
mod posix;
mod render;

pub use bytes::{MappedFile, SharedBytes};
pub use diagnostic::{Diagnostic, Position, Severity};
pub use file::{SourceFile, with_line_feeds};
pub use hints::{describe_character, nearest_name};
pub use load_error::LoadError;
pub use posix::translate_posix_regex;
pub use render::Renderer;
