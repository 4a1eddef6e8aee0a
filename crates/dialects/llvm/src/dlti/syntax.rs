//! Entries, and the tables that are written as `<key = value, …>`.

use mlirs::text::{CustomSyntax, Delimiter, Parser, Printer};
use mlirs::{Attribute, Result};

use super::{DataLayoutEntryAttr, DataLayoutSpecAttr, MapAttr, TargetDeviceSpecAttr, TargetSystemSpecAttr, pairs};

fn optional_key(p: &mut Parser<'_>, allows_type: bool) -> Result<Option<Attribute>> {
    let ty = if allows_type { p.optional_type()? } else { None };
    Ok(ty.map(Attribute::from).or_else(|| p.optional_string().map(Attribute::from)))
}

impl CustomSyntax for DataLayoutEntryAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let key = optional_key(p, true)?.ok_or_else(|| p.error("expected a type or a quoted string"))?;
        p.expect(",")?;
        let value = p.attribute()?;
        p.expect(">")?;
        Ok(Self::get(key, value))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<");
        p.separated([self.key(), self.value()], Printer::attribute);
        p.text(">");
    }
}

/// A table about a target has only names as keys, and is not empty.
fn parse_table(p: &mut Parser<'_>, is_about_target: bool) -> Result<Vec<Attribute>> {
    let (mark, mut entries) = (p.mark(), Vec::new());
    p.list(Delimiter::Angle, |p| {
        let entry = match optional_key(p, !is_about_target)? {
            Some(key) => {
                p.expect("=")?;
                DataLayoutEntryAttr::get(key, p.attribute()?)
            }
            None => {
                let mark = p.mark();
                p.attribute()?.downcast().ok_or_else(|| p.error_at(mark, "invalid kind of attribute specified"))?
            }
        };
        entries.push(entry.into());
        Ok(())
    })?;
    if is_about_target && entries.is_empty() { Err(p.error_at(mark, "no DLTI entries provided")) } else { Ok(entries) }
}

fn print_table(p: &mut Printer<'_>, entries: &[Attribute]) {
    p.text("<");
    p.separated(pairs(entries), |p, (key, value)| {
        p.attribute(key);
        p.text(" = ");
        p.attribute(value);
    });
    p.text(">");
}

macro_rules! tables {
    ($($table:ident: $is_about_target:literal),*) => {$(
        impl CustomSyntax for $table {
            fn parse(p: &mut Parser<'_>) -> Result<Self> {
                Self::get(&parse_table(p, $is_about_target)?)
            }

            fn print(self, p: &mut Printer<'_>) {
                print_table(p, self.entries());
            }
        }
    )*};
}

tables!(MapAttr: false, DataLayoutSpecAttr: false, TargetDeviceSpecAttr: true, TargetSystemSpecAttr: true);
