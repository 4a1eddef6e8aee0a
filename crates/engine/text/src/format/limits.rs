//! What a format cannot write. An op that holds any of it prints in generic form, so that nothing is lost.

use mlirs_ir::{Op, OpName};
use mlirs_spec::{OpElement, OpFormat, Part, Rider};

use super::PrintedArguments;
use super::plan::{Action, Format};

pub(super) enum Limit {
    /// The property in this slot is written whether or not the op has it.
    Required(usize),
    /// The native property in this slot is never written.
    Omitted(usize),
    /// A property is read or written by C++, whose syntax need not be the usual one.
    CppSyntax,
    /// A stock directive, which tells from its arguments.
    Directive(fn(PrintedArguments<'_>) -> bool, Vec<Action>),
    Rider(Rider),
}

impl Limit {
    /// All but the [`Required`](Self::Required) ones and those of directives, which the compiler of the format finds on its way.
    pub fn of(name: OpName, format: &Format, source: &OpFormat) -> Vec<Self> {
        let is_omitted = |&slot: &usize| {
            !format.has_prop_dict && !format.is_spelled[slot] && format.spec.properties[slot].native_kind.is_some()
        };
        let riders = source.elements.iter().flat_map(OpElement::riders).map(Self::Rider);
        let has_cpp_syntax = |slot: usize| {
            let property = &format.spec.properties[slot];
            format.is_spelled[slot] && (property.has_cpp_printer || property.has_cpp_parser)
        };
        let cpp_syntax = (0..name.property_count()).any(has_cpp_syntax).then_some(Self::CppSyntax);
        (0..name.property_count()).filter(is_omitted).map(Self::Omitted).chain(cpp_syntax).chain(riders).collect()
    }

    #[inline]
    pub fn allows(&self, op: Op<'_>) -> bool {
        match self {
            Self::Required(slot) => op.properties()[*slot].is_some(),
            Self::Omitted(slot) => !is_present(op, Part::Property(*slot as u16)),
            Self::CppSyntax => false,
            Self::Directive(can_print, arguments) => can_print(PrintedArguments::new(arguments, op)),
            Self::Rider(Rider { part, anchors, is_with_anchor }) => {
                !is_present(op, *part) || anchors.iter().any(|&anchor| is_present(op, anchor)) == *is_with_anchor
            }
        }
    }
}

fn is_present(op: Op<'_>, part: Part) -> bool {
    let index = part.index();
    match part {
        Part::Operand(_) => !op.operand_group(index).is_empty(),
        Part::Result(_) => !op.result_group(index).is_empty(),
        Part::Property(_) => {
            op.properties()[index].is_some()
                && op.properties()[index] != op.name().property_defaults(op.context())[index]
        }
        Part::Region(_) => op.regions().nth(index).is_some_and(|region| !region.is_empty()),
        Part::Successor(_) => op.successors().nth(index).is_some(),
    }
}
