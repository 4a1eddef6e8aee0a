//! Keys do not repeat, and a module's layout makes sense within the layouts around it.

use hashbrown::HashSet;
use mlirs::{
    Attribute, AttributeSite, DataLayout, DataLayoutSpecInterface, DataLayoutTypeInterface, Diagnostic, LayoutKey,
    Name, NamedAttribute, Op, Result, Verify,
};

use super::{DataLayoutSpecAttr, MapAttr, TargetDeviceSpecAttr, TargetSystemSpecAttr, layout_key, pairs};

/// The names of entries, after `dlti.`, whose values are free.
const FREE_ENTRIES: [&str; 8] = [
    "alloca_memory_space",
    "default_memory_space",
    "function_pointer_alignment",
    "global_memory_space",
    "legal_int_widths",
    "mangling_mode",
    "program_memory_space",
    "stack_alignment",
];

fn verify_keys(entries: &[Attribute], allows_types: bool) -> Result {
    let mut seen = HashSet::new();
    for (key, _) in pairs(entries) {
        let message = match layout_key(key) {
            None => "contained invalid DLTI key".into(),
            Some(LayoutKey::Type(_)) if !allows_types => format!("type as DLTI key is not allowed: {key}"),
            Some(LayoutKey::Name(name)) if name == "" => "empty string as DLTI key is not allowed".into(),
            Some(_) if seen.insert(key) => continue,
            Some(_) => format!("repeated DLTI key: {key}"),
        };
        return Err(Diagnostic::error(message));
    }
    Ok(())
}

impl Verify for MapAttr {
    fn verify(self) -> Result {
        verify_keys(self.entries(), true)
    }
}

impl Verify for DataLayoutSpecAttr {
    fn verify(self) -> Result {
        verify_keys(self.entries(), true)
    }
}

impl Verify for TargetDeviceSpecAttr {
    fn verify(self) -> Result {
        verify_keys(self.entries(), false)
    }
}

impl Verify for TargetSystemSpecAttr {
    fn verify(self) -> Result {
        let mut seen = HashSet::new();
        for (key, value) in pairs(self.entries()) {
            return Err(Diagnostic::error(match key.as_name() {
                None => "non-string key of DLTI system spec".into(),
                Some(_) if !value.implements("TargetDeviceSpecInterface") => {
                    format!("value associated with key {key} is not a DLTI device spec")
                }
                Some(device) if seen.insert(device) => continue,
                Some(_) => format!("repeated device ID in dlti.target_system_spec: {key}"),
            }));
        }
        Ok(())
    }
}

pub(super) fn discardable(op: Op<'_>, site: AttributeSite, attribute: NamedAttribute) -> Result {
    let NamedAttribute { name, value } = attribute;
    if site != AttributeSite::Op {
        return Ok(());
    }
    let is_right = match name.as_str() {
        "dlti.dl_spec" => value.is::<DataLayoutSpecAttr>(),
        "dlti.target_system_spec" => value.is::<TargetSystemSpecAttr>(),
        "dlti.map" => value.is::<MapAttr>(),
        _ => return Err(op.location().error(format!("attribute '{name}' not supported by dialect"))),
    };
    if !is_right {
        return Err(op.location().error(format!("'{name}' is expected to be a #{name} attribute")));
    }
    match value.downcast::<DataLayoutSpecAttr>() {
        Some(spec) if op.name().implements("DataLayoutOpInterface") || op.is::<mlirs::ModuleOp>() => {
            verify_layout(op, spec).map_err(|error| error.at(op.location().position()))
        }
        _ => Ok(()),
    }
}

fn verify_layout(op: Op<'_>, spec: DataLayoutSpecAttr) -> Result {
    let entries = DataLayoutSpecInterface::entries(&spec);
    for &(key, value) in &entries {
        match key {
            LayoutKey::Type(ty) => DataLayout::verify_entry(ty, value)?,
            LayoutKey::Name(name) => verify_named_entry(name, value)?,
        }
    }
    let outer = op.parent().map(DataLayout::at).unwrap_or_default();
    let combines = |&(key, value): &(LayoutKey, Attribute)| match key {
        LayoutKey::Type(ty) => {
            ty.interface::<dyn DataLayoutTypeInterface>().is_none_or(|ty| ty.may_override(value, &outer))
        }
        LayoutKey::Name(name) => outer.entry(name.as_str()).is_none_or(|outer| outer == value),
    };
    if entries.iter().all(combines) {
        return Ok(());
    }
    let enclosing = op.ancestors().filter(|&outer| outer != op && outer.attribute("dlti.dl_spec").is_some());
    Err(enclosing
        .fold(Diagnostic::error("data layout does not combine with layouts of enclosing ops"), |error, outer| {
            error.with_note(outer.location().position(), "enclosing op with data layout")
        }))
}

fn verify_named_entry(name: Name, value: Attribute) -> Result {
    Err(Diagnostic::error(match name.as_str().split_once('.') {
        Some(("dlti", "endianness")) if !matches!(value.as_bytes(), Some(b"big" | b"little")) => {
            format!("'{name}' data layout entry is expected to be either 'big' or 'little'")
        }
        Some(("dlti", entry)) if entry != "endianness" && !FREE_ENTRIES.contains(&entry) => {
            format!("unknown data layout entry name: {name}")
        }
        Some(("builtin", _)) => "the 'builtin' dialect does not support identifier data layout entries".into(),
        _ => return Ok(()),
    }))
}
