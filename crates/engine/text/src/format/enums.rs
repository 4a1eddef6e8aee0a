//! The keywords of enums and flag sets.

use mlirs_ir::Result;
use mlirs_spec::EnumSpec;

use crate::lexer::{Kind, is_word};
use crate::{Parser, Printer};

#[inline]
pub(super) fn case_named(spec: &EnumSpec, text: &[u8]) -> Option<u64> {
    spec.cases.iter().find(|case| case.text.as_bytes() == text).map(|case| case.value)
}

/// The value of a string such as `"nsw|nuw"`.
pub(super) fn from_text(spec: &EnumSpec, text: &[u8]) -> Option<u64> {
    case_named(spec, text).or_else(|| {
        let separator = *spec.flags.as_ref()?.separator.trim().as_bytes().first()?;
        text.split(|&byte| byte == separator)
            .try_fold(0, |value, part| Some(value | case_named(spec, part.trim_ascii())?))
    })
}

pub(super) fn case_list(spec: &EnumSpec) -> String {
    spec.cases.iter().map(|case| case.text.as_str()).collect::<Vec<_>>().join(", ")
}

/// Whether a case of the enum is next.
pub(super) fn is_next(p: &Parser<'_>, spec: &EnumSpec) -> bool {
    p.lexer.kind == Kind::String || case_named(spec, p.lexer.token()).is_some()
}

/// Reads a keyword, flags with their separator, or either in quotes.
pub(super) fn parse(p: &mut Parser<'_>, spec: &EnumSpec) -> Result<u64> {
    let mut value = 0;
    loop {
        let mark = p.mark();
        let case = match p.optional_bytes() {
            Some(text) => from_text(spec, &text),
            None => case_named(spec, p.keyword()?.as_bytes()),
        };
        value |= case.ok_or_else(|| {
            p.error_at(
                mark,
                format!("expected {}::{} to be one of: {}", spec.cpp_namespace, spec.name, case_list(spec)),
            )
        })?;
        if !spec.flags.as_ref().is_some_and(|flags| p.eat(flags.separator.trim())) {
            return Ok(value);
        }
    }
}

/// When a value's text goes in quotes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoting {
    Never,
    /// A case that is not a keyword.
    OddCase,
    /// That, and flags that are not one case.
    AllButKeyword,
    /// That, and the cases that stand for no bit or for several.
    AllButOneBit,
}

pub(super) fn print(p: &mut Printer<'_>, spec: &EnumSpec, value: u64, quoting: Quoting) {
    let value = if spec.bit_width < 64 { value & ((1 << spec.bit_width) - 1) } else { value };
    let start = p.out.len();
    let single = spec.cases.iter().find(|case| case.value == value);
    match (&spec.flags, single) {
        (Some(flags), _) if value != 0 => {
            let mut rest = value;
            let groups = spec.cases.iter().rev().filter(|case| flags.prefers_groups && case.value.count_ones() > 1);
            for case in groups.chain(spec.cases.iter().filter(|case| case.value.count_ones() == 1)) {
                if rest & case.value == case.value {
                    p.text(if rest == value { "" } else { &flags.separator });
                    p.text(&case.text);
                    rest &= !case.value;
                }
            }
        }
        (_, Some(case)) => p.text(&case.text),
        (_, None) => {}
    }
    let is_quoted = match quoting {
        Quoting::Never => false,
        Quoting::OddCase => spec.flags.is_none() && !is_word(&p.out[start..]),
        Quoting::AllButKeyword => !is_word(&p.out[start..]),
        Quoting::AllButOneBit => !is_word(&p.out[start..]) || spec.flags.is_some() && !value.is_power_of_two(),
    };
    if is_quoted {
        let text = p.out.split_off(start);
        p.string(text);
    }
}

/// The quoting of an enum that is a native property or a plain parameter.
pub(super) fn field_quoting(spec: &EnumSpec) -> Quoting {
    if spec.flags.as_ref().is_some_and(|flags| flags.is_quoted) { Quoting::AllButKeyword } else { Quoting::OddCase }
}
