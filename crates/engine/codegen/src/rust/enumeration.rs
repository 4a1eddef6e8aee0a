//! Enums and flag sets.

use mlirs_spec::{EnumCase, EnumSpec, FlagStyle};

use super::layout::Code;
use super::names::{Namespace, snake_case, upper_camel_case};
use super::{ALLOW, Scope, docs};

pub(super) fn write(code: &mut Code, scope: &Scope, index: usize) {
    let (spec, name) = (&scope.spec.enums[index], &scope.items.enums[index]);
    code.gap();
    docs::write_parts(code, if spec.flags.is_some() { "A set of flags" } else { "An enum" }, &spec.summary, "");
    match &spec.flags {
        Some(style) => write_flags(code, spec, name, style),
        None => write_cases(code, spec, name),
    }
}

fn write_cases(code: &mut Code, spec: &EnumSpec, name: &str) {
    let mut names = Namespace::new("ALL");
    // Cases with one value are one variant with several spellings.
    let is_first = |&(index, case): &(usize, &EnumCase)| spec.cases[..index].iter().all(|it| it.value != case.value);
    let firsts = spec.cases.iter().enumerate().filter(is_first);
    let variants: Vec<_> = firsts.map(|(_, case)| (names.claim(upper_camel_case(&case.symbol)), case)).collect();
    code.line("#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]");
    code.line("#[allow(dead_code, clippy::style)]");
    if !variants.is_empty() {
        code.line(format!("#[repr(u{})]", spec.bit_width.max(8).next_power_of_two()));
    }
    code.block(format!("pub enum {name}"), |code| {
        for (variant, case) in &variants {
            write_case_doc(code, case);
            code.line(format!("{variant} = {},", case.value));
        }
    });
    code.gap();
    code.block("_rt::enumeration!", |code| {
        code.line(format!("{name}:"));
        for (variant, case) in &variants {
            let spellings = spec.cases.iter().filter(|it| it.value == case.value).map(|it| format!("{:?}", it.text));
            code.line(format!("{variant} = {},", spellings.collect::<Vec<_>>().join(" | ")));
        }
    });
}

fn write_flags(code: &mut Code, spec: &EnumSpec, name: &str, style: &FlagStyle) {
    let mut names = Namespace::new("_TABLE");
    let constant = |case: &EnumCase| names.claim(snake_case(&case.symbol).to_ascii_uppercase());
    let constants: Vec<_> = spec.cases.iter().map(constant).zip(&spec.cases).collect();
    code.line("#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]");
    code.line(format!("pub struct {name}(u64);"));
    code.gap();
    code.line(ALLOW);
    code.block(format!("impl {name}"), |code| {
        for (constant, case) in &constants {
            write_case_doc(code, case);
            code.line(format!("pub const {constant}: Self = Self({:#x});", case.value));
        }
    });
    code.gap();
    code.block("_rt::flag_set!", |code| {
        code.line(format!("{name}({:?}, {}):", style.separator, style.prefers_groups));
        constants.iter().for_each(|(constant, case)| code.line(format!("{constant} = {:?},", case.text)));
    });
}

fn write_case_doc(code: &mut Code, case: &EnumCase) {
    match case.text.trim() {
        "" => code.line("/// The case that is not written."),
        text => code.line(format!("/// {}.", docs::code_span(text))),
    }
}
