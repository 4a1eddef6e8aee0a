//! Source files, positions in them, and diagnostics.

mod diagnostic;
mod file;
mod hints;
mod load_error;
mod mapping;
mod posix;
mod render;

pub use diagnostic::{Diagnostic, Position, Severity};
pub use file::{SharedBytes, SourceFile};
pub use hints::{describe_character, nearest_name};
pub use load_error::LoadError;
pub use posix::translate_posix_regex;
pub use render::Renderer;
