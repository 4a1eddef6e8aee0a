//! The syntax that formats cannot state.

mod attributes;
mod branches;
mod calls;
mod instructions;
mod symbols;
mod types;

use std::str::FromStr;

use mlirs::text::{OpParser, OpPrinter, Parser};
use mlirs::{Attribute, OpState, Result};
pub(super) use types::refuse_type;

/// Reads the keyword of an enum's case, if one is next.
fn optional_case<T: FromStr>(p: &mut Parser<'_>) -> Option<T> {
    p.optional_keyword_as(|word| word.parse().ok())
}

/// Writes a word and a space, unless the word is empty.
fn print_word(p: &mut OpPrinter<'_>, word: &str) {
    if !word.is_empty() {
        p.text(word);
        p.text(" ");
    }
}

/// Stores the properties that have syntax of their own, once the dictionary, which may not repeat them, has been read.
#[inline]
fn store<const N: usize>(p: &OpParser<'_>, state: &mut OpState, properties: [(&str, Option<Attribute>); N]) -> Result {
    for (name, value) in properties {
        if value.is_some()
            && let Some(slot) = slot(state, name)
            && std::mem::replace(&mut state.properties[slot], value).is_some()
        {
            let message = format!("attribute '{name}' occurs more than once in the attribute list");
            return Err(p.error_at(p.name_mark(), message));
        }
    }
    Ok(())
}

#[inline]
fn slot(state: &OpState, name: &str) -> Option<usize> {
    state.name().property_index(name)
}

fn unit(is_present: bool) -> Option<Attribute> {
    is_present.then_some(Attribute::UNIT)
}

/// The name to leave out of a dictionary for flags that are empty.
fn empty_fastmath(flags: super::FastmathFlags) -> &'static str {
    if flags.is_empty() { "fastmathFlags" } else { "" }
}
