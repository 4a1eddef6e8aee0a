//! The `dlti` dialect: attributes that describe a target. Ask about sizes through [`mlirs::DataLayout`].

mod syntax;
mod verify;

use mlirs::{Attribute, DataLayoutSpecInterface, Dialect, Extension, LayoutKey};

include!(concat!(env!("OUT_DIR"), "/dlti.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).hooks(attach).deferred()
}

fn attach_to_types(_: Dialect) {
    DataLayoutSpecAttr::definition()
        .attach_to_attribute::<dyn DataLayoutSpecInterface>(|spec| Box::new(DataLayoutSpecAttr(spec)));
}

fn attach(dialect: Dialect) {
    dialect.attach_discardable_verifier(verify::discardable);
}

impl DataLayoutSpecInterface for DataLayoutSpecAttr {
    fn entries(&self) -> Vec<(LayoutKey, Attribute)> {
        pairs(DataLayoutSpecAttr::entries(*self)).filter_map(|(key, value)| Some((layout_key(key)?, value))).collect()
    }
}

/// The key and value of each entry.
fn pairs(entries: &[Attribute]) -> impl Iterator<Item = (Attribute, Attribute)> {
    entries.iter().filter_map(|entry| entry.downcast::<DataLayoutEntryAttr>()).map(|entry| (entry.key(), entry.value()))
}

fn layout_key(key: Attribute) -> Option<LayoutKey> {
    key.as_type().map(LayoutKey::Type).or_else(|| key.as_name().map(LayoutKey::Name))
}
