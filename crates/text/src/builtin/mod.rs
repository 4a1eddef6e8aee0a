//! The syntax of builtin types, attributes and locations, and of aliases and file metadata.
#![allow(unused_variables, dead_code, clippy::todo)]

use mlirs_ir::{Attribute, Diagnostic, Location, NamedAttribute, Result, Type};

use crate::{Mark, Parser, PrintOptions, Printer};

/// Aliases, distinct ids, resources and caches of one parse.
#[derive(Default)]
pub(crate) struct ParseState<'s>(std::marker::PhantomData<&'s ()>);

/// A `loc(…)` after an op or argument.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TrailingLocation {
    Known(Location),
    /// `loc(#alias)`, with the alias at this mark and not yet defined.
    Deferred(Mark),
}

// `!dialect.rest` and `#dialect.rest` of a loaded dialect: put the lexer on the mnemonic and call
// `crate::format::parse_type_body(p, dialect)`, or set `p.self_type` and call `parse_attribute_body(p, dialect)`.
// Results can be cached by their source text while `p.open_types` is empty.
impl Parser<'_> {
    /// Reads a type.
    pub fn ty(&mut self) -> Result<Type> {
        todo!()
    }

    /// Reads a type, if one starts here.
    pub fn optional_type(&mut self) -> Result<Option<Type>> {
        todo!()
    }

    /// Reads one or more types with commas between them.
    pub fn types(&mut self) -> Result<Vec<Type>> {
        todo!()
    }

    /// Reads what follows `->`: one type that is not a function, or a list in parentheses.
    pub fn result_types(&mut self) -> Result<Vec<Type>> {
        todo!()
    }

    /// Reads sizes such as `4x?x`, or `4x?` if no `x` is to follow the last.
    pub fn dimensions(&mut self, allows_dynamic: bool, has_trailing_x: bool) -> Result<Vec<i64>> {
        todo!()
    }

    /// Reads an attribute.
    pub fn attribute(&mut self) -> Result<Attribute> {
        self.attribute_of_type(None)
    }

    /// Reads an attribute. If `ty` is given, that is its type, and no `: type` follows.
    pub fn attribute_of_type(&mut self, ty: Option<Type>) -> Result<Attribute> {
        todo!()
    }

    /// As [`attribute_of_type`](Self::attribute_of_type), if an attribute starts here.
    pub fn optional_attribute(&mut self, ty: Option<Type>) -> Result<Option<Attribute>> {
        todo!()
    }

    /// Reads `{name = value, flag}`, in the order of the text. A name may not repeat.
    pub fn dictionary_entries(&mut self, entries: &mut impl Extend<NamedAttribute>) -> Result {
        todo!()
    }

    /// Reads `[1, 2]` as a dense array.
    pub fn stripped_dense_array(&mut self, element: Type) -> Result<Attribute> {
        todo!()
    }

    /// Reads `(d0) -> (d0)`, with no `affine_map<>` around it.
    pub fn bare_affine_map(&mut self) -> Result<Attribute> {
        todo!()
    }

    /// Reads a float literal, with its sign and with no type.
    pub fn float(&mut self, format: mlirs_ir::FloatFormat) -> Result<mlirs_ir::Float> {
        todo!()
    }

    /// Reads `loc(…)`, if it is next.
    pub(crate) fn trailing_location(&mut self) -> Result<Option<TrailingLocation>> {
        todo!()
    }

    /// What a deferred alias means, once the whole file has been read.
    pub(crate) fn deferred_location(&mut self, alias: Mark) -> Result<Location> {
        todo!()
    }

    /// Reads `#a = …`, `!a = …` or `{-# … #-}`, if one is next.
    pub(crate) fn file_level_definition(&mut self) -> Result<bool> {
        todo!()
    }

    /// The warnings so far.
    pub(crate) fn take_warnings(&mut self) -> Vec<Diagnostic> {
        Vec::new()
    }
}

/// Finds what needs an alias. A printer in the `Collecting` state feeds it what a dry run of the ops would print.
pub(crate) struct AliasCollector;

impl AliasCollector {
    pub fn new() -> Self {
        Self
    }

    /// Orders and names the aliases.
    pub fn finish(self) -> Aliases {
        Aliases
    }
}

/// Shared by the threads that print one module. The default has no alias.
#[derive(Default)]
pub(crate) struct Aliases;

impl Aliases {
    /// Whether ops print something that is numbered or recorded in printing order (a distinct attribute with no alias,
    /// a resource), so that one printer has to print them all.
    pub fn needs_one_printer(&self) -> bool {
        false
    }
}

/// One printer's aliases, distinct ids, used resources, and cache of rendered types and attributes.
pub(crate) struct PrintState<'p>(std::marker::PhantomData<&'p ()>);

impl<'p> PrintState<'p> {
    pub fn collecting(collector: &'p mut AliasCollector) -> Self {
        todo!()
    }

    pub fn printing(aliases: &'p Aliases) -> Self {
        todo!()
    }

    pub fn is_collecting(&self) -> bool {
        todo!()
    }

    /// While collecting: whether nothing in this type is still to be collected, so that a dry run may skip it. Memoised.
    pub fn is_type_settled(&mut self, ty: Type) -> bool {
        todo!()
    }

    /// The same for an attribute.
    pub fn is_attribute_settled(&mut self, attribute: Attribute) -> bool {
        todo!()
    }
}

// A dialect's type or attribute: `crate::format::print_type_body(p, ty)` and `print_attribute_body(p, attribute)` write
// the mnemonic and what follows. Alias names come from `hooks::AliasHook` and `DefSpec::has_mnemonic_alias`.
impl Printer<'_> {
    /// Writes a type.
    pub fn ty(&mut self, ty: impl Into<Type>) {
        todo!()
    }

    /// Writes types with commas between them.
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.separated(types, |p, ty| p.ty(ty));
    }

    /// Writes what follows `->`: one type that is not a function, or a list in parentheses.
    pub fn result_types(&mut self, types: impl IntoIterator<Item = Type, IntoIter: ExactSizeIterator + Clone>) {
        todo!()
    }

    /// Writes sizes as `4x?`.
    pub fn dimensions(&mut self, shape: &[i64]) {
        todo!()
    }

    /// Writes an attribute.
    pub fn attribute(&mut self, attribute: impl Into<Attribute>) {
        todo!()
    }

    /// Writes an attribute with no `: type`.
    pub fn attribute_without_type(&mut self, attribute: impl Into<Attribute>) {
        todo!()
    }

    /// Writes a dialect's type without `!dialect.mnemonic`, unless it has an alias or nothing else would be left. Any
    /// other type is written whole. `crate::format::print_type_parameters` writes what follows the mnemonic.
    pub fn stripped_type(&mut self, ty: impl Into<Type>) {
        todo!()
    }

    /// The same for an attribute (`crate::format::print_attribute_parameters`); a dense array is written as `[1, 2]`.
    pub fn stripped_attribute(&mut self, attribute: impl Into<Attribute>) {
        todo!()
    }

    /// Writes `name = value`, or `name` for a unit.
    pub fn named_attribute(&mut self, attribute: NamedAttribute) {
        todo!()
    }

    /// Writes `(d0) -> (d0)`, with no `affine_map<>` around it.
    pub fn bare_affine_map(&mut self, map: mlirs_ir::AffineMap<'_>) {
        todo!()
    }

    /// Writes a float literal with no type.
    pub fn float(&mut self, value: mlirs_ir::Float) {
        todo!()
    }

    /// Writes ` loc(…)` if the options ask for locations. An op's may be an alias that is defined after the module;
    /// a block argument's is never itself an alias.
    pub(crate) fn trailing_location(&mut self, location: Location, allows_alias: bool) {
        todo!()
    }

    /// Writes the `#a = …` lines that go before the module, or those that go after it.
    pub(crate) fn alias_definitions(&mut self, deferred: bool) {
        todo!()
    }

    /// Writes `{-# … #-}` for the resources that this printer has printed references to.
    pub(crate) fn file_metadata(&mut self) {
        todo!()
    }
}

#[allow(unused_imports)]
use PrintOptions as _;
