//! Which definition each name of a value, block, symbol or alias refers to.
//!
//! The parser says where the definitions and regions are. Uses are found among the tokens, so that those in an op that
//! does not parse count too.

use std::collections::HashMap;

use mlirs_text::tokens::{Kind, name_in};

use super::chunk::Chunk;

/// What a name stands for, with its place in the outline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Value(usize),
    Block,
    Symbol { op: usize },
    Alias(usize),
}

pub struct Defined {
    pub meaning: Meaning,
    pub token: usize,
    pub region: usize,
    /// With its sigil, and with no quotes or escapes.
    pub name: String,
}

#[derive(Default)]
pub struct Names {
    pub defined: Vec<Defined>,
    /// The first definition of each name in each region.
    by_region: Vec<HashMap<String, usize>>,
    /// The definition that each token is or refers to.
    by_token: Vec<Option<usize>>,
}

fn symbol_key(token: &str) -> String {
    format!("@{}", String::from_utf8_lossy(&name_in(token.as_bytes())))
}

impl Names {
    pub fn of(chunk: &Chunk) -> Self {
        let outline = &chunk.outline;
        let mut names = Self {
            defined: Vec::new(),
            by_region: vec![HashMap::new(); outline.regions.len()],
            by_token: vec![None; chunk.tokens.len()],
        };
        let mut define = |meaning, start: usize, region| {
            let token = chunk.token_from(start);
            names.define(Defined { meaning, token, region, name: chunk.token(token).into() });
        };
        for (index, value) in outline.values.iter().enumerate() {
            define(Meaning::Value(index), value.start, value.region);
        }
        for &start in &outline.labels {
            define(Meaning::Block, start, chunk.region_at(start));
        }
        for (index, span) in outline.aliases.iter().enumerate() {
            define(Meaning::Alias(index), span.start, 0);
        }
        for (op, outlined) in outline.ops.iter().enumerate() {
            if let Some(token) = symbol_token(chunk, op) {
                let name = symbol_key(chunk.token(token));
                names.define(Defined { meaning: Meaning::Symbol { op }, token, region: outlined.region, name });
            }
        }
        let first_regions = outline.regions.iter().enumerate().rev().filter_map(|(index, it)| Some((it.op?, index)));
        let first_regions: HashMap<usize, usize> = first_regions.collect();
        for token in 0..chunk.tokens.len() {
            if names.by_token[token].is_none() {
                names.by_token[token] = names.resolve(chunk, token, &first_regions);
            }
        }
        names
    }

    /// One token may name an argument of several regions, which is then one definition.
    fn define(&mut self, defined: Defined) {
        let Some(known) = self.by_token.get_mut(defined.token) else { return };
        let names = &mut self.by_region[defined.region];
        let index = *names.entry(defined.name.clone()).or_insert(known.unwrap_or(self.defined.len()));
        *known = Some(index);
        if index == self.defined.len() {
            self.defined.push(defined);
        }
    }

    fn resolve(&self, chunk: &Chunk, token: usize, first_regions: &HashMap<usize, usize>) -> Option<usize> {
        let find = |region: usize, name: &str| self.by_region[region].get(name).copied();
        let region = || chunk.region_at(chunk.tokens[token].span.start);
        let before = |count: usize| chunk.token(token.wrapping_sub(count));
        let name = chunk.token(token);
        match chunk.tokens[token].kind {
            Kind::Percent => chunk.enclosing(region()).find_map(|region| find(region, name)),
            Kind::Caret => find(region(), name),
            // A result's number, or a dialect's name.
            Kind::Hash if before(1).starts_with('%') => None,
            Kind::Hash | Kind::Bang if chunk.text.bytes().get(chunk.tokens[token].span.end) == Some(&b'<') => None,
            Kind::Hash | Kind::Bang => find(0, name),
            Kind::Symbol if before(1) == ":" && before(2) == ":" => {
                let Meaning::Symbol { op } = self.at(token.checked_sub(3)?)?.meaning else { return None };
                find(*first_regions.get(&op)?, &symbol_key(name))
            }
            Kind::Symbol => symbol_scopes(chunk, region()).find_map(|region| find(region, &symbol_key(name))),
            _ => None,
        }
    }

    /// The definition that a token is or refers to.
    pub fn at(&self, token: usize) -> Option<&Defined> {
        Some(&self.defined[self.by_token[token]?])
    }

    /// The tokens that name a definition, its own among them.
    pub fn occurrences(&self, defined: &Defined) -> impl Iterator<Item = usize> {
        let index = self.by_token[defined.token];
        (0..self.by_token.len()).filter(move |&token| self.by_token[token] == index)
    }

    /// In no particular order.
    pub fn in_region(&self, region: usize) -> impl Iterator<Item = &Defined> {
        self.by_region[region].values().map(|&index| &self.defined[index])
    }

    /// The regions that define `name`.
    pub fn regions_with(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.by_region.len()).filter(move |&region| self.by_region[region].contains_key(name))
    }
}

/// A region and those around it, as far as that of the nearest symbol table.
pub fn symbol_scopes(chunk: &Chunk, region: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(region), |&region| {
        let owner = chunk.owner_of(region)?;
        (!owner.kind.is_some_and(|kind| kind.flags().is_symbol_table)).then_some(owner.region)
    })
}

/// Where an op's own symbol name is written: `@name`, or the string after `sym_name =`.
fn symbol_token(chunk: &Chunk, op: usize) -> Option<usize> {
    let op = &chunk.outline.ops[op];
    let is_broken_symbol = !op.is_whole && op.kind.is_some_and(|kind| kind.flags().is_symbol);
    if op.symbol.is_none() && !is_broken_symbol {
        return None;
    }
    let is_generic = chunk.text.slice(op.name.clone()).starts_with('"');
    (chunk.token_from(op.span.start)..chunk.token_from(op.span.end)).find(|&token| {
        let is_name = match chunk.tokens[token].kind {
            Kind::Symbol => !is_generic,
            Kind::String => chunk.token(token.wrapping_sub(2)) == "sym_name",
            _ => false,
        };
        is_name
            && op.symbol.is_none_or(|symbol| *name_in(chunk.token(token).as_bytes()) == *symbol.as_bytes())
            && chunk.region_at(chunk.tokens[token].span.start) == op.region
    })
}
