//! What the assembly formats of `acc` leave to code.

mod clauses;
mod loops;
mod routines;
mod variables;

use mlirs::text::{Delimiter, OpParser, OpPrinter};
use mlirs::{Attribute, Result};

use super::{DeviceType, DeviceTypeAttr};
use crate::accomp::{items, parse_each};

/// What a clause is for when it names no kind of device.
fn any_device() -> Attribute {
    DeviceTypeAttr::get(DeviceType::None).into()
}

/// Reads the optional `[device]` after a value.
fn parse_device(p: &mut OpParser<'_>) -> Result<Attribute> {
    if !p.eat("[") {
        return Ok(any_device());
    }
    let device = p.attribute()?;
    p.expect("]")?;
    Ok(device)
}

fn print_device(p: &mut OpPrinter<'_>, device: Attribute) {
    if device != any_device() {
        p.text(" [");
        p.attribute(device);
        p.text("]");
    }
}

/// Reads what follows the keyword of a clause that needs no value: nothing, or `([device, …], entry, …)`, which may lack
/// either part. Gives the devices that have the bare keyword.
fn parse_optional_entries<'s>(
    p: &mut OpParser<'s>,
    entry: impl FnMut(&mut OpParser<'s>) -> Result,
) -> Result<Vec<Attribute>> {
    if !p.eat("(") {
        return Ok(vec![any_device()]);
    }
    let mut bare = Vec::new();
    let has_bare = p.is_at("[");
    if has_bare {
        p.list(Delimiter::Square, |p| p.attribute().map(|device| bare.push(device)))?;
    }
    if !has_bare || p.eat(",") {
        parse_each(p, entry)?;
    }
    p.expect(")")?;
    Ok(bare)
}

/// Writes what [`parse_optional_entries`] reads.
fn print_optional_entries(
    p: &mut OpPrinter<'_>,
    bare: Option<Attribute>,
    has_entries: bool,
    entries: impl FnOnce(&mut OpPrinter<'_>),
) {
    if !has_entries && items(bare) == [any_device()] {
        return;
    }
    p.text("(");
    if let Some(list) = bare
        && !(has_entries && items(bare).is_empty())
    {
        p.attribute(list);
        if has_entries {
            p.text(", ");
        }
    }
    entries(p);
    p.text(")");
}
