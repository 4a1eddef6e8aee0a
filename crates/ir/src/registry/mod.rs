//! Dialects at run time: their specs, with lookup tables and hooks. Like Rust's own types, they last for the process.

mod by_op_name;
mod conventional;
mod definition;
mod dialect;
mod hooks;
mod op_name;

pub use by_op_name::ByOpName;
pub use conventional::Conventional;
pub use definition::Definition;
pub use dialect::{Dialect, StaticDialect};
pub use hooks::Hooks;
pub use op_name::{OpFlags, OpName};

use crate::{Diagnostic, Name, Result};

pub(crate) fn checked_namespace(name: &str) -> Result<Name> {
    let mut bytes = name.bytes();
    let is_valid = bytes.next().is_some_and(|first| first.is_ascii_alphabetic() || first == b'_')
        && bytes.all(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$');
    if is_valid { Ok(Name::new(name)) } else { Err(Diagnostic::error(format!("invalid dialect namespace '{name}'"))) }
}

/// Makes a wrapper of a `&'static` compare by address and show as its name.
macro_rules! named_handle {
    ($handle:ty, $name:ident) => {
        impl PartialEq for $handle {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self.0, other.0)
            }
        }

        impl Eq for $handle {}

        impl std::hash::Hash for $handle {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self.0, state);
            }
        }

        impl std::fmt::Display for $handle {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.$name())
            }
        }

        impl std::fmt::Debug for $handle {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.$name())
            }
        }
    };
}
use named_handle;
