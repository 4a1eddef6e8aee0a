//! The operators on strings.

use memchr::memmem;
use regex_lite::Regex;

use super::Evaluator;
use super::fold::{Folded, known};
use crate::error::{Result, bail};
use crate::limits::MAX_STRING_BYTES;
use crate::store::{Kind, Operator, Symbol, Val};

impl Evaluator {
    fn text(&mut self, bytes: &[u8], is_code: bool) -> Folded {
        MAX_STRING_BYTES.check(bytes.len())?;
        self.spend(bytes.len() / 32)?;
        let symbol = self.store.symbols.intern(bytes);
        Ok(Some(if is_code { self.store.values.code(symbol) } else { self.store.values.string(symbol) }))
    }

    fn is_code(&self, value: Val) -> bool {
        matches!(self.store.values.kind(value), Kind::Code(_))
    }

    pub(super) fn concatenate(&mut self, left: Val, right: Val) -> Folded {
        let (start, end) = (known!(self.store.bytes_of(left)), known!(self.store.bytes_of(right)));
        let mut joined = Vec::with_capacity(start.len() + end.len());
        joined.extend_from_slice(start);
        joined.extend_from_slice(end);
        self.text(&joined, self.is_code(left) || self.is_code(right))
    }

    pub(super) fn interleave(&mut self, list: Val, separator: Val) -> Folded {
        let store = &self.store;
        let (items, separator) = (known!(store.values.as_list(list)), known!(store.bytes_of(separator)));
        let (mut joined, mut is_code) = (Vec::new(), false);
        for (index, &item) in items.iter().enumerate() {
            if index > 0 {
                joined.extend_from_slice(separator);
                is_code |= self.is_code(item);
            }
            match store.bytes_of(item) {
                Some(text) => joined.extend_from_slice(text),
                None => joined.extend(itoa::Buffer::new().format(known!(store.values.as_int(item))).bytes()),
            }
            MAX_STRING_BYTES.check(joined.len())?;
        }
        self.spend(items.len())?;
        self.text(&joined, is_code)
    }

    pub(super) fn substitute(&mut self, old: Val, new: Val, subject: Val) -> Folded {
        let store = &self.store;
        match [old, new, subject].map(|value| store.values.kind(value)) {
            [Kind::Def(_), Kind::Def(_), Kind::Def(_)] => return Ok(Some(if subject == old { new } else { subject })),
            // LLVM compares three variables by name, without waiting for their values, and files rely on the result.
            [Kind::Variable(old), Kind::Variable(_), Kind::Variable(name)] => {
                return Ok(Some(if name == old { new } else { subject }));
            }
            _ => {}
        }
        let (old, new) = (known!(store.bytes_of(old)), known!(store.bytes_of(new)));
        let subject = known!(store.bytes_of(subject));
        if old.is_empty() {
            bail!("!subst cannot replace the empty string");
        }
        let (mut replaced, mut copied) = (Vec::with_capacity(subject.len()), 0);
        for at in memmem::find_iter(subject, old) {
            replaced.extend_from_slice(&subject[copied..at]);
            replaced.extend_from_slice(new);
            MAX_STRING_BYTES.check(replaced.len())?;
            copied = at + old.len();
        }
        replaced.extend_from_slice(&subject[copied..]);
        self.spend(copied / 32)?;
        self.text(&replaced, false)
    }

    /// `!find(text, needle, start)` or `!substr(text, start, length)`.
    pub(super) fn search_or_cut(&mut self, operator: Operator, operands: &[Val]) -> Folded {
        let (store, values) = (&self.store, &self.store.values);
        let text = known!(store.bytes_of(operands[0]));
        let rest_from = |start: i64| match usize::try_from(start).ok().and_then(|start| text.get(start..)) {
            Some(rest) => Ok(rest),
            None => bail!("!{} start position is out of range 0...{}: {start}", operator.name(), text.len()),
        };
        if operator == Operator::Find {
            let (needle, start) = (known!(store.bytes_of(operands[1])), known!(values.as_int(operands[2])));
            let found = memmem::find(rest_from(start)?, needle).map_or(-1, |at| start + at as i64);
            self.spend(text.len() / 32)?;
            return Ok(Some(self.store.values.int(found)));
        }
        let (start, length) = (known!(values.as_int(operands[1])), known!(values.as_int(operands[2])));
        let rest = rest_from(start)?;
        if length < 0 {
            bail!("!substr length must be nonnegative");
        }
        let part = rest[..length.min(rest.len() as i64) as usize].to_vec();
        self.text(&part, self.is_code(operands[0]))
    }

    pub(super) fn change_case(&mut self, operator: Operator, value: Val) -> Folded {
        let text = known!(self.store.bytes_of(value));
        let changed = if operator == Operator::ToLower { text.to_ascii_lowercase() } else { text.to_ascii_uppercase() };
        self.text(&changed, false)
    }

    pub(super) fn repr(&mut self, value: Val) -> Folded {
        let mut text = Vec::new();
        match self.store.values.kind(value) {
            _ if !self.store.values.node(value).is_concrete => return Ok(None),
            Kind::Def(def) => self.store.write_record(def, &mut text),
            _ => self.store.write_value_up_to(value, MAX_STRING_BYTES.max, &mut text),
        }
        self.text(&text, false)
    }

    pub(super) fn matches(&mut self, text: Val, pattern: Val) -> Folded {
        let values = &self.store.values;
        let (text, pattern) = (known!(values.as_string(text)), known!(values.as_string(pattern)));
        self.spend(self.store.symbols.text(text).len())?;
        Ok(Some(Val::bit(self.regex(pattern)?.is_match(self.store.symbols.text(text)))))
    }

    pub(super) fn regex(&mut self, pattern: Symbol) -> Result<Regex> {
        if let Some(regex) = self.regexes.get(&pattern) {
            return Ok(regex.clone());
        }
        let text = self.store.symbols.text(pattern);
        match Regex::new(&mlirs_source::translate_posix_regex(text)) {
            Ok(regex) => Ok(self.regexes.entry(pattern).or_insert(regex).clone()),
            Err(error) => bail!("invalid regex '{text}': {error}"),
        }
    }
}
