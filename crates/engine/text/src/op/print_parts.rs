//! Writing operands, arguments and attribute dictionaries.

use mlirs_ir::{Dictionary, Name, NamedAttribute, Op, Type, Value};

use super::OpPrinter;
use super::print_stencils::Named;

/// What of a region is written. By default, everything but the label of a first block that needs none.
#[derive(Clone, Copy, Debug)]
pub struct RegionStyle {
    pub(super) has_arguments: bool,
    pub(super) has_terminator: bool,
    pub(super) has_empty_block: bool,
}

impl Default for RegionStyle {
    fn default() -> Self {
        Self::new()
    }
}

impl RegionStyle {
    /// The default style.
    pub const fn new() -> Self {
        Self { has_arguments: true, has_terminator: true, has_empty_block: false }
    }

    /// Leaves out the first block's arguments, which the op has written itself.
    pub const fn without_arguments(self) -> Self {
        Self { has_arguments: false, ..self }
    }

    /// Whether the first block's terminator is written.
    pub const fn terminator(self, has_terminator: bool) -> Self {
        Self { has_terminator, ..self }
    }

    /// Writes the label of an empty first block, which tells it from no block.
    pub const fn with_empty_block(self) -> Self {
        Self { has_empty_block: true, ..self }
    }
}

impl OpPrinter<'_> {
    /// Writes a value's name.
    #[inline]
    pub fn operand(&mut self, value: Value<'_>) {
        // The op around an isolated region may name its arguments before the region starts.
        if value.is_argument()
            && !self.numberings.last().is_none_or(|numbering| numbering.covers(value.arena()))
            && let Some(region) = value.block().and_then(|block| block.region())
            && !self.numberings.iter().any(|numbering| numbering.covers(value.arena()))
        {
            self.enter(region);
        }
        let start = self.out.len();
        self.value_name(value, true);
        self.stencils.note(Named::Value(value.id()), start..self.printer.out.len());
    }

    /// Writes names with commas between them.
    #[inline]
    pub fn operands<'a>(&mut self, values: impl IntoIterator<Item = Value<'a>>) {
        self.separated(values, Self::operand);
    }

    /// Writes a block argument's name, and its location if the options ask for that.
    pub fn argument(&mut self, argument: Value<'_>) {
        self.operand(argument);
        self.trailing_location(argument.location(), false);
    }

    /// Writes `%name: type`, and the argument's location if the options ask for that.
    pub fn typed_argument(&mut self, argument: Value<'_>) {
        self.argument_with(argument, Dictionary::EMPTY);
    }

    /// As [`typed_argument`](Self::typed_argument), with a dictionary after the type.
    pub fn argument_with(&mut self, argument: Value<'_>, attributes: Dictionary) {
        self.operand(argument);
        self.text(": ");
        self.ty(argument.ty());
        // As in MLIR, these use aliases but give rise to none.
        if self.printer.state.collector().is_none() {
            self.entries(attributes.entries().iter().copied(), " {");
        }
        self.trailing_location(argument.location(), false);
    }

    /// Writes `(inputs) -> results`.
    pub fn functional_type(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type, IntoIter: ExactSizeIterator + Clone>,
    ) {
        self.text("(");
        self.types(inputs);
        self.text(") -> ");
        self.result_types(results);
    }

    /// Writes ` -> type` or ` -> (types)`, unless there is no type.
    pub fn optional_arrow_types(&mut self, types: impl IntoIterator<Item = Type, IntoIter: ExactSizeIterator + Clone>) {
        let types = types.into_iter();
        if types.len() > 0 {
            self.text(" -> ");
            self.result_types(types);
        }
    }

    /// Writes ` {…}` with the op's inherent and discardable attributes but those in `elided`, unless none is left.
    #[inline]
    pub fn attr_dict(&mut self, op: Op<'_>, elided: &[&str]) {
        self.attributes_except(op, " {", elided);
    }

    /// As [`attr_dict`](Self::attr_dict), with the keyword `attributes` first.
    pub fn attr_dict_with_keyword(&mut self, op: Op<'_>, elided: &[&str]) {
        self.attributes_except(op, " attributes {", elided);
    }

    fn attributes_except(&mut self, op: Op<'_>, opening: &str, elided: &[&str]) {
        let Some(spec) = op.name().spec() else { return };
        let keeps_property =
            |slot: usize| op.name().is_attribute_slot(slot) && !elided.contains(&&*spec.properties[slot].name);
        self.attributes_where(op, opening, keeps_property, |name| !elided.iter().any(|&elided| name == elided));
    }

    /// Writes the chosen properties and discardable attributes as one sorted dictionary.
    #[inline]
    pub(crate) fn attributes_where(
        &mut self,
        op: Op<'_>,
        opening: &str,
        keeps_property: impl Fn(usize) -> bool,
        keeps_name: impl Fn(Name) -> bool,
    ) {
        let (names, properties) = (op.name().property_names(), op.properties());
        let kept = |&slot: &usize| {
            Some(NamedAttribute { name: names[slot], value: properties[slot].filter(|_| keeps_property(slot))? })
        };
        let inherent = op.name().sorted_properties().iter().filter_map(kept);
        if op.discardable_attributes().is_empty() {
            self.entries(inherent, opening);
            return;
        }
        let discardable = op.discardable_attributes().entries().iter().copied().filter(|entry| keeps_name(entry.name));
        let mut merged = smallvec::SmallVec::<[NamedAttribute; 16]>::new();
        inherent.chain(discardable).for_each(|entry| merged.push(entry));
        merged.sort_by_key(|entry| entry.name);
        self.entries(merged.iter().copied(), opening);
    }

    /// Writes `opening`, the entries and `}`, unless there is no entry. Returns whether there was one.
    #[inline]
    pub fn entries(&mut self, entries: impl IntoIterator<Item = NamedAttribute>, opening: &str) -> bool {
        let mut is_open = false;
        for entry in entries {
            self.text(if is_open { ", " } else { opening });
            self.named_attribute(entry);
            is_open = true;
        }
        if is_open {
            self.text("}");
        }
        is_open
    }
}
