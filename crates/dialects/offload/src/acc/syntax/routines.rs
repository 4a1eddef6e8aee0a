//! The clauses of `acc.routine`, whose values are attributes.

use mlirs::text::{OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments};
use mlirs::{Attribute, Result};

use super::super::{BindNamesDirective, DevicesDirective, GangLevelDirective};
use super::{parse_device, parse_optional_entries, print_device, print_optional_entries};
use crate::accomp::{attribute_of_kind, is_symbol_reference, items, parse_each};

/// The values of the array at `index`, each with its device from the next.
fn with_devices(arguments: PrintedArguments<'_>, index: usize) -> impl Iterator<Item = (&Attribute, &Attribute)> {
    items(arguments.attribute(index)).iter().zip(items(arguments.attribute(index + 1)))
}

/// Nothing, or `([device, …])`.
impl OpDirective for DevicesDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let devices = parse_optional_entries(p, |p| Err(p.error("expected a list of device types")))?;
        arguments.set_attribute(0, Attribute::array(&devices));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        print_optional_entries(p, arguments.attribute(0), false, |_| {});
    }
}

/// Nothing, or `([device, …], dim: 2 [device], …)`.
impl OpDirective for GangLevelDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut dimensions = Vec::new();
        let mut devices = Vec::new();
        let bare = parse_optional_entries(p, |p| {
            p.expect("dim")?;
            p.expect(":")?;
            dimensions.push(p.attribute()?);
            devices.push(parse_device(p)?);
            Ok(())
        })?;
        arguments.set_attribute(0, Attribute::array(&bare));
        if !dimensions.is_empty() {
            arguments.set_attribute(1, Attribute::array(&dimensions));
            arguments.set_attribute(2, Attribute::array(&devices));
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let has_dimensions = with_devices(arguments, 1).next().is_some();
        print_optional_entries(p, arguments.attribute(0), has_dimensions, |p| {
            p.separated(with_devices(arguments, 1), |p, (&dimension, &device)| {
                p.text("dim: ");
                p.attribute(dimension);
                print_device(p, device);
            });
        });
    }
}

/// `@symbol [device], "name" [device], …`. The symbols and their devices are kept apart from the strings and theirs.
impl OpDirective for BindNamesDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut lists: [Vec<Attribute>; 4] = Default::default();
        parse_each(p, |p| {
            let name = attribute_of_kind(p, |name| is_symbol_reference(name) || name.as_name().is_some())?;
            let list = if is_symbol_reference(name) { 0 } else { 2 };
            lists[list].push(name);
            lists[list + 1].push(parse_device(p)?);
            Ok(())
        })?;
        lists.iter().enumerate().for_each(|(index, list)| arguments.set_attribute(index, Attribute::array(list)));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.separated(with_devices(arguments, 0).chain(with_devices(arguments, 2)), |p, (&name, &device)| {
            p.attribute(name);
            print_device(p, device);
        });
    }
}
