//! Types and attributes as pieces of text inside another format, as bytecode has those with no encoding of their own.

use std::ops::Range;
use std::sync::LazyLock;

use mlirs_ir::{Attribute, Child, Context, Name, Resource, Result, Type};
use mlirs_source::SourceFile;

use crate::builtin::{Aliases, PrintState};
pub use crate::builtin::{MAX_EXPANSION_BYTES, MAX_EXPANSION_FACTOR, MAX_UNALIASED_PARTS};
use crate::lexer::{Kind, Lexer};
pub use crate::parser::with_nesting_help;
use crate::{Parser, PrintOptions, Printer};

/// Reads pieces of one file.
pub struct FragmentParser<'s> {
    parser: Parser<'s>,
    shares_distinct_ids: bool,
}

impl<'s> FragmentParser<'s> {
    /// Unless `shares_distinct_ids`, each piece numbers its distinct attributes by itself.
    pub fn new(cx: &'s Context, file: &'s SourceFile, shares_distinct_ids: bool) -> Self {
        Self { parser: Parser::new(cx, file), shares_distinct_ids }
    }

    /// Makes a name in a piece mean this resource.
    pub fn declare_resource(&mut self, name: Name, resource: Resource) {
        self.parser.state.resources.insert(name, resource);
    }

    /// The distinct attribute that pieces know by `id`.
    pub fn distinct(&mut self, id: u64, referenced: Attribute) -> Attribute {
        match self.shares_distinct_ids {
            true => *self.parser.state.distinct.entry(id).or_insert_with(|| Attribute::distinct(referenced)),
            false => Attribute::distinct(referenced),
        }
    }

    pub fn ty(&mut self, span: Range<usize>) -> Result<Type> {
        self.read(span, Parser::ty)
    }

    pub fn attribute(&mut self, span: Range<usize>) -> Result<Attribute> {
        self.read(span, Parser::attribute)
    }

    fn read<T>(&mut self, span: Range<usize>, read: fn(&mut Parser<'s>) -> Result<T>) -> Result<T> {
        let p = &mut self.parser;
        if !self.shares_distinct_ids {
            p.state.forget_distinct();
        }
        p.lexer = Lexer::new(&p.file.bytes()[span], 1);
        let value = read(p)?;
        if p.lexer.kind == Kind::End { Ok(value) } else { Err(p.error("found trailing characters")) }
    }
}

/// Writes pieces of one file.
pub struct FragmentPrinter(Printer<'static>);

impl Default for FragmentPrinter {
    fn default() -> Self {
        static SETUP: LazyLock<(PrintOptions, Aliases)> = LazyLock::new(Default::default);
        Self(Printer::new(&SETUP.0, PrintState::printing(&SETUP.1)))
    }
}

impl FragmentPrinter {
    /// Gives a distinct attribute its id, before any piece with it is written.
    pub fn set_distinct_id(&mut self, attribute: Attribute, id: usize) {
        self.0.state.distinct_ids.insert(attribute, id);
    }

    pub fn text(&mut self, value: Child) -> &[u8] {
        self.0.out.clear();
        match value {
            Child::Type(ty) => self.0.ty(ty),
            Child::Attribute(attribute) => self.0.attribute(attribute),
            Child::Location(location) => self.0.attribute(location),
        }
        &self.0.out
    }
}
