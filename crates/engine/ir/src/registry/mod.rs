//! Dialects at run time: their specs, the hooks that attach to them, and the extensions that bring both to a context.

mod attach;
mod contents;
mod conventional;
mod definition;
mod dialect;
mod extension;
mod hook;
mod op_name;
mod slots;
mod static_dialect;
mod tables;

pub(crate) use attach::own_hook_count;
pub use contents::DialectOwner;
pub use conventional::Conventional;
pub use definition::Definition;
pub use dialect::Dialect;
pub use extension::Extension;
pub(crate) use hook::Stored;
pub use hook::{Attached, Hook, HookKind};
pub use op_name::{OpFlags, OpName};
pub use static_dialect::StaticDialect;
pub(crate) use tables::Tables;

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
