//! The options of a pass: `name=value` pairs between spaces.

use std::str::FromStr;

use mlirs_ir::{Diagnostic, Result};

use super::parse::split_outside_brackets;
use super::registry::suggest;
use super::{PassInfo, PassRegistry};

/// The options that a pipeline gives one pass.
#[derive(Debug)]
pub struct PassOptions<'a> {
    pass: &'a PassInfo,
    registry: &'a PassRegistry,
    entries: Vec<(&'a str, &'a str)>,
}

/// `text` without the quotes or braces that enclose all of it.
fn unwrapped(text: &str) -> &str {
    let text = text.trim();
    let inside = |(open, close): (char, char)| {
        let inside = text.strip_prefix(open)?.strip_suffix(close)?;
        (if open == close { !inside.contains(open) } else { split_outside_brackets(inside, |_| false).is_ok() })
            .then_some(inside)
    };
    [('"', '"'), ('\'', '\''), ('{', '}')].into_iter().find_map(inside).map_or(text, str::trim)
}

impl<'a> PassOptions<'a> {
    pub(super) fn parse(registry: &'a PassRegistry, pass: &'a PassInfo, text: &'a str) -> Result<Self> {
        let words = split_outside_brackets(text, char::is_whitespace)?.into_iter().filter(|word| !word.is_empty());
        let entries: Vec<_> = words.map(|word| word.split_once('=').unwrap_or((word, ""))).collect();
        let known = || pass.options().map(|(name, _)| name);
        match entries.iter().find(|(name, _)| !known().any(|known| known == *name)) {
            None => Ok(Self { pass, registry, entries }),
            Some((name, _)) => {
                let error = Diagnostic::error(format!("no such option {name} for the pass '{}'", pass.name()));
                Err(suggest(error, name, known(), || match known().collect::<Vec<_>>().join(", ") {
                    all if all.is_empty() => "it has no options".to_owned(),
                    all => format!("its options are {all}"),
                }))
            }
        }
    }

    /// The passes that the pipeline may name, for an option that is itself a pipeline.
    pub fn registry(&self) -> &'a PassRegistry {
        self.registry
    }

    /// The text of an option, if it is given.
    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.entries.iter().rfind(|entry| entry.0 == name).map(|entry| unwrapped(entry.1))
    }

    /// An option as a number, or as anything else that parses, if it is given.
    pub fn value<T: FromStr<Err: std::fmt::Display>>(&self, name: &str) -> Result<Option<T>> {
        self.text(name).map(|text| text.parse().map_err(|why| self.invalid(name, why))).transpose()
    }

    /// An option that is on or off, if it is given. With no value it is on.
    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        match self.text(name) {
            None => Ok(None),
            Some("" | "1" | "true" | "True" | "TRUE") => Ok(Some(true)),
            Some("0" | "false" | "False" | "FALSE") => Ok(Some(false)),
            Some(_) => Err(self.invalid(name, "expected true or false")),
        }
    }

    /// The comma-separated items of an option, from each time that it is given.
    pub fn list(&self, name: &str) -> Result<Vec<&'a str>> {
        let mut items = Vec::new();
        for (_, text) in self.entries.iter().filter(|entry| entry.0 == name) {
            let parts = split_outside_brackets(unwrapped(text), |c| c == ',')?;
            items.extend(parts.into_iter().map(unwrapped).filter(|item| !item.is_empty()));
        }
        Ok(items)
    }

    /// An error that says why the value of an option will not do.
    pub fn invalid(&self, name: &str, why: impl std::fmt::Display) -> Diagnostic {
        let (text, pass) = (self.text(name).unwrap_or_default(), self.pass.name());
        Diagnostic::error(format!("invalid value '{text}' for the option {name} of the pass '{pass}': {why}"))
    }
}
