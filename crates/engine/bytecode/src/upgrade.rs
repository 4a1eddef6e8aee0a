//! Dialects that exist only in files, and are read as other dialects.

use mlirs_ir::{Context, Dictionary, Extension, OpName, OpState, Result};

use crate::DialectEncoding;

/// Reads a versioned dialect as the current ones that it stands for. Its [`DialectEncoding`] gives their types and
/// attributes, and each op becomes one op with the same operands, results and regions.
///
/// In a file that has such a dialect, a cast from a type to itself is left out, and use-list orders are ignored. Files
/// that mlirs wrote are never upgraded.
pub trait DialectUpgrade: DialectEncoding {
    /// Refuses a file by the name of its producer, such as one that is too new.
    fn check_producer(&self, _producer: &str) -> Result {
        Ok(())
    }

    /// The attributes that the op stores as properties, sorted. All are required. `None` if there is no such op.
    fn stored_attributes(&self, short_name: &str) -> Option<Vec<&'static str>>;

    /// The kind, properties and attributes that an op is read with, given all its stored attributes and the kind of op
    /// that holds it. It is asked once for ops that agree in those.
    fn upgrade_op(&self, short_name: &str, attributes: Dictionary, parent: Option<OpName>) -> Result<OpState>;
}

/// Giving an [`Extension`] a [`DialectUpgrade`].
pub trait ExtensionUpgrades {
    /// Reads the dialect `namespace` in bytecode through `upgrade`.
    fn upgrades(self, namespace: &'static str, upgrade: impl DialectUpgrade) -> Self;
}

struct Provided(&'static str, Box<dyn DialectUpgrade>);

impl ExtensionUpgrades for Extension {
    fn upgrades(self, namespace: &'static str, upgrade: impl DialectUpgrade) -> Self {
        self.provides(namespace, Provided(namespace, Box::new(upgrade)))
    }
}

pub(crate) fn upgrade_of<'c>(cx: &'c Context, namespace: &str) -> Option<&'c dyn DialectUpgrade> {
    cx.provided::<Provided>().find(|provided| provided.0 == namespace).map(|provided| &*provided.1)
}
