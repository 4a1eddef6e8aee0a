//! Clauses whose values are for some kind of device. A directive's arguments are the values, their types, their
//! devices, and then what else it has of: the lengths of lists, the devices with the bare keyword, and labels.

use mlirs::text::{OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments};
use mlirs::{Attribute, Result, Value};

use super::super::*;
use super::{parse_device, parse_optional_entries, print_device, print_optional_entries};
use crate::accomp::{numbers, parse_each, parse_typed, print_typed, print_typed_list};

const VALUES: usize = 0;
const DEVICES: usize = 2;
const LENGTHS: usize = 3;
const BARE: usize = 4;
const LABELS: usize = 5;

/// `%a : i32, %b : i32 [device]`
impl OpDirective for PerDeviceDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut devices = Vec::new();
        parse_each(p, |p| parse_value(p, arguments, &mut devices))?;
        arguments.set_attribute(DEVICES, Attribute::array(&devices));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.separated(arguments.values(VALUES).zip(items(arguments.attribute(DEVICES))), |p, (value, &device)| {
            print_typed(p, value);
            print_device(p, device);
        });
    }
}

fn parse_value(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>, devices: &mut Vec<Attribute>) -> Result {
    parse_typed(p, arguments, VALUES)?;
    devices.push(parse_device(p)?);
    Ok(())
}

/// It has no lists, so the devices with the bare keyword are its fourth argument.
impl OpDirective for MaybePerDeviceDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut devices = Vec::new();
        let bare = parse_optional_entries(p, |p| parse_value(p, arguments, &mut devices))?;
        if !devices.is_empty() {
            arguments.set_attribute(DEVICES, Attribute::array(&devices));
        }
        if !bare.is_empty() {
            arguments.set_attribute(3, Attribute::array(&bare));
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let has_values = !arguments.values(VALUES).is_empty();
        print_optional_entries(p, arguments.attribute(3), has_values, |p| PerDeviceDirective::print(p, arguments));
    }
}

/// The lists that have been read, each `{%a : i32, %b : i32} [device]`.
#[derive(Default)]
struct Lists {
    devices: Vec<Attribute>,
    lengths: Vec<i32>,
}

impl Lists {
    /// Reads one more. `label` reads what stands before a value, given the value's place in the list.
    fn parse(
        &mut self,
        p: &mut OpParser<'_>,
        arguments: &mut ParsedArguments<'_>,
        mut label: impl FnMut(&mut OpParser<'_>, i32) -> Result,
    ) -> Result {
        p.expect("{")?;
        let mut length = 0;
        parse_each(p, |p| {
            label(p, length)?;
            length += 1;
            parse_typed(p, arguments, VALUES)
        })?;
        p.expect("}")?;
        self.lengths.push(length);
        self.devices.push(parse_device(p)?);
        Ok(())
    }

    fn store(&self, arguments: &mut ParsedArguments<'_>) {
        arguments.set_attribute(DEVICES, Attribute::array(&self.devices));
        arguments.set_attribute(LENGTHS, Attribute::i32_array(&self.lengths));
    }

    /// Reads a clause that may also be a bare keyword. `label` gives the labels to keep.
    fn parse_optional(
        p: &mut OpParser<'_>,
        arguments: &mut ParsedArguments<'_>,
        label: fn(&mut OpParser<'_>, i32) -> Result<Option<Attribute>>,
    ) -> Result {
        let mut lists = Self::default();
        let mut labels = Vec::new();
        let bare = parse_optional_entries(p, |p| {
            lists.parse(p, arguments, |p, place| label(p, place).map(|found| labels.extend(found)))
        })?;
        arguments.set_attribute(BARE, Attribute::array(&bare));
        if !lists.devices.is_empty() {
            lists.store(arguments);
            arguments.set_attribute(LABELS, Attribute::array(&labels));
        }
        Ok(())
    }
}

/// Where a value is.
struct Place {
    list: usize,
    in_list: usize,
    among_all: usize,
}

fn print_lists(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>, label: impl Fn(Place) -> &'static str) {
    let mut values = arguments.values(VALUES).enumerate();
    let lists = items(arguments.attribute(DEVICES)).iter().zip(numbers(arguments.attribute(LENGTHS)));
    p.separated(lists.enumerate(), |p, (list, (&device, length))| {
        p.text("{");
        let members = values.by_ref().take(usize::try_from(length).unwrap_or(0));
        p.separated(members.enumerate(), |p, (in_list, (among_all, value)): (usize, (usize, Value<'_>))| {
            p.text(label(Place { list, in_list, among_all }));
            print_typed(p, value);
        });
        p.text("}");
        print_device(p, device);
    });
}

fn print_optional_lists(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>, label: impl Fn(Place) -> &'static str) {
    let has_values = !arguments.values(VALUES).is_empty();
    print_optional_entries(p, arguments.attribute(BARE), has_values, |p| print_lists(p, arguments, label));
}

impl OpDirective for ListPerDeviceDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut lists = Lists::default();
        parse_each(p, |p| lists.parse(p, arguments, |_, _| Ok(())))?;
        lists.store(arguments);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        print_lists(p, arguments, |_| "");
    }
}

/// A list may start with `devnum:`.
impl OpDirective for WaitDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        Lists::parse_optional(p, arguments, |p, place| {
            if place > 0 {
                return Ok(None);
            }
            let has_devnum = p.eat("devnum");
            if has_devnum {
                p.expect(":")?;
            }
            Ok(Some(Attribute::bool(has_devnum)))
        })
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let labels = items(arguments.attribute(LABELS));
        print_optional_lists(p, arguments, |place| {
            let has_devnum = labels.get(place.list).and_then(|flag| flag.as_bool()) == Some(true);
            if has_devnum && place.in_list == 0 { "devnum: " } else { "" }
        });
    }
}

/// Each value has `num=`, `dim=` or `static=`.
impl OpDirective for GangDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        Lists::parse_optional(p, arguments, |p, place| {
            let roles = [("num", GangArgType::Num), ("dim", GangArgType::Dim), ("static", GangArgType::Static)];
            let Some((_, role)) = roles.into_iter().find(|(keyword, _)| p.eat(keyword)) else {
                return Err(p.error(match place {
                    0 => "expect at least one of num, dim or static values",
                    _ => "new value expected after comma",
                }));
            };
            p.expect("=")?;
            Ok(Some(GangArgTypeAttr::get(role).into()))
        })
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let labels = items(arguments.attribute(LABELS));
        print_optional_lists(p, arguments, |place| {
            match labels.get(place.among_all).and_then(|role| role.downcast()).map(GangArgTypeAttr::value) {
                Some(GangArgType::Num) => "num=",
                Some(GangArgType::Dim) => "dim=",
                Some(GangArgType::Static) => "static=",
                None => "",
            }
        });
    }
}

/// Nothing, which sets the flag that is the third argument, or `(%a, %b : i32, i64)`.
impl OpDirective for MaybeTypedDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if !p.eat("(") {
            arguments.set_attribute(2, Attribute::UNIT);
            return Ok(());
        }
        parse_each(p, |p| p.operand().map(|value| arguments.push_operand(VALUES, value)))?;
        p.expect(":")?;
        p.types()?.into_iter().for_each(|ty| arguments.push_type(VALUES + 1, ty));
        p.expect(")")
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if !arguments.values(VALUES).is_empty() {
            p.text("(");
            print_typed_list(p, arguments.values(VALUES));
            p.text(")");
        }
    }
}
