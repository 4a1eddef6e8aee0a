//! Writing ops, blocks and regions.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use mlirs_ir::{Block, Op, Region, Value, Values};
use smallvec::SmallVec;

use super::RegionStyle;
use super::numbering::{Label, Numbering};
use super::print_module::Sink;
use super::print_stencils::{Named, Stencils};
use super::survey::Surveys;
use crate::Printer;
use crate::format::OpPlan;

/// Writes the parts of an op. It is also a [`Printer`].
pub struct OpPrinter<'p> {
    pub(super) printer: Printer<'p>,
    /// One for each arena around the op that is being written, innermost last. Empty on a dry run.
    pub(super) numberings: Vec<Arc<Numbering>>,
    pub(super) default_dialect: &'static str,
    pub(super) sink: Option<Sink<'p>>,
    pub(super) stencils: Stencils,
    /// Only on a dry run.
    pub(super) surveys: Option<&'p Surveys>,
    /// That of a region which is yet to be entered.
    pub(super) numbered_ahead: Option<Numbering>,
}

impl<'p> Deref for OpPrinter<'p> {
    type Target = Printer<'p>;

    #[inline]
    fn deref(&self) -> &Printer<'p> {
        &self.printer
    }
}

impl DerefMut for OpPrinter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.printer
    }
}

impl std::fmt::Debug for OpPrinter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.printer.fmt(f)
    }
}

impl<'p> OpPrinter<'p> {
    crate::printer::list_method!();

    pub(super) fn new(printer: Printer<'p>, numberings: Vec<Arc<Numbering>>) -> Self {
        Self {
            printer,
            numberings,
            default_dialect: "builtin",
            sink: None,
            stencils: Stencils::default(),
            surveys: None,
            numbered_ahead: None,
        }
    }

    /// Writes an op on a line of its own, with no newline.
    pub(super) fn statement(&mut self, op: Op<'_>) {
        if self.state.is_collecting() {
            return self.dry_run(op);
        }
        self.indentation();
        if !op.results().is_empty() {
            self.result_names(op.results());
        }
        if op.has_regions() {
            self.without_results(op)
        } else {
            self.through_stencil(op)
        }
        if self.options.has_locations {
            self.trailing_location(op.location(), true);
        }
        if self.options.shows_users {
            self.result_users(op);
        }
    }

    #[inline]
    pub(super) fn indentation(&mut self) {
        let (length, out) = (self.out.len() + self.indent, &mut self.printer.out);
        // Writing a fixed number of bytes and dropping the rest spares a call of `memset`.
        out.extend_from_slice(&[b' '; 32]);
        if length <= out.len() { out.truncate(length) } else { out.resize(length, b' ') }
    }

    #[inline]
    pub(super) fn without_results(&mut self, op: Op<'_>) {
        let plan = (!self.options.is_generic && op.name().is_registered()).then(|| OpPlan::of(op.context(), op.name()));
        match plan.filter(|plan| plan.can_print(op)) {
            Some(plan) => {
                let is_short = !self.default_dialect.is_empty() && plan.droppable_prefix == self.default_dialect;
                self.text(if is_short { op.name().short_name() } else { op.name().as_str() });
                plan.print(self, op);
            }
            None => self.generic(op),
        }
    }

    #[inline]
    fn result_names(&mut self, results: Values<'_>) {
        let Some(first) = results.first().filter(|_| results.len() == 1) else { return self.result_groups(results) };
        self.value_name(first, true);
        self.text(" = ");
    }

    fn result_groups(&mut self, results: Values<'_>) {
        let position = |p: &Self, value: Value<'_>| p.numbering_of(value).and_then(|names| names.value(value).position);
        let mut rest = results;
        while let Some(head) = rest.next() {
            let followers =
                rest.take_while(|&value| position(self, value).is_some_and(|position| position > 0)).count();
            self.value_name(head, false);
            if followers > 0 {
                self.text(":");
                self.integer(followers as i64 + 1);
            }
            rest = rest.after(followers);
            self.text(if rest.is_empty() { " = " } else { ", " });
        }
    }

    fn numbering_of(&self, value: Value<'_>) -> Option<&Numbering> {
        self.numberings.iter().rfind(|numbering| numbering.covers(value.arena())).map(|numbering| &**numbering)
    }

    #[inline(always)]
    pub(crate) fn value_name(&mut self, value: Value<'_>, with_position: bool) {
        match self.numberings.last().and_then(|numbering| numbering.plain_number(value)) {
            Some(number) => self.printer.numbered("%", number),
            None => self.other_value_name(value, with_position),
        }
    }

    #[inline(never)]
    fn other_value_name(&mut self, value: Value<'_>, with_position: bool) {
        let Some(numbering) = self.numberings.iter().rfind(|numbering| numbering.covers(value.arena())) else {
            return self.text("<<UNKNOWN SSA VALUE>>");
        };
        let (name, p) = (numbering.value(value), &mut self.printer);
        match name.label {
            Label::Unknown => p.text("<<UNKNOWN SSA VALUE>>"),
            Label::Number(number) => p.numbered("%", number),
            Label::Argument(number) => p.numbered("%arg", number),
            Label::Text(index) => {
                p.text("%");
                p.out.extend_from_slice(numbering.text(index));
            }
        }
        if let Some(position) = name.position.filter(|_| with_position) {
            p.numbered("#", position);
        }
    }

    fn block_label(&self, block: Block<'_>) -> (u32, Label) {
        let numbering = self.numberings.iter().rfind(|numbering| numbering.covers(block.arena()));
        numbering.map_or((0, Label::Unknown), |numbering| numbering.block(block))
    }

    /// Writes `^label`.
    pub fn successor(&mut self, block: Block<'_>) {
        let start = self.out.len();
        self.block_name(block);
        self.stencils.note(Named::Block(block.id()), start..self.printer.out.len());
    }

    #[inline]
    pub(super) fn block_name(&mut self, block: Block<'_>) {
        let Some(numbering) = self.numberings.iter().rfind(|numbering| numbering.covers(block.arena())) else {
            return self.text("^INVALIDBLOCK");
        };
        match numbering.block(block).1 {
            Label::Number(number) => self.printer.numbered("^bb", number),
            Label::Text(index) => {
                self.printer.text("^");
                self.printer.out.extend_from_slice(numbering.text(index));
            }
            _ => self.printer.text("^INVALIDBLOCK"),
        }
    }

    fn generic(&mut self, op: Op<'_>) {
        if self.state.is_collecting() {
            return self.collect_generic(op);
        }
        self.string(op.name().as_name());
        self.text("(");
        self.operands(op.operands());
        self.text(")");
        if op.successors().len() > 0 {
            self.text("[");
            self.separated(op.successors(), Self::successor);
            self.text("]");
        }
        let spec = op.name().spec();
        let merges_properties = spec.is_some_and(|spec| spec.prints_properties_as_attributes);
        if let (None, [Some(properties)]) = (spec, op.properties()) {
            self.text(" <");
            self.attribute(*properties);
            self.text(">");
        } else if !merges_properties && self.entries(op.inherent_attributes(), " <{") {
            self.text(">");
        }
        if op.has_regions() {
            self.text(" (");
            self.separated(op.regions(), |p, region| p.region(region, RegionStyle::new().with_empty_block()));
            self.text(")");
        }
        self.attributes_where(op, " {", |_| merges_properties, |_| true);
        self.text(" : ");
        self.functional_type(op.operands().types(), op.results().types());
    }

    /// MLIR numbers aliases in this order, which is not the order of the text.
    fn collect_generic(&mut self, op: Op<'_>) {
        op.regions().for_each(|region| self.region(region, RegionStyle::new()));
        self.types(op.operands().types().chain(op.results().types()));
        self.attributes_where(op, "", |_| true, |_| true);
    }

    /// Writes an op of a region within the line, without its results' names or its location.
    pub fn inline_op(&mut self, op: Op<'_>) {
        let outer_dialect = std::mem::replace(&mut self.default_dialect, op.parent().map_or("", default_dialect_in));
        if self.state.is_collecting() {
            self.dry_run(op);
        } else {
            self.without_results(op);
        }
        self.default_dialect = outer_dialect;
    }

    /// Writes a region in braces.
    pub fn region(&mut self, region: Region<'_>, style: RegionStyle) {
        if self.options.skips_regions {
            // The op may have entered the region to name its arguments.
            let entered = self.enter(region);
            self.numberings.truncate(entered);
            return self.text("{...}");
        }
        self.text("{\n");
        if let Some(entry) = region.entry_block() {
            let entered = self.enter(region);
            let dialect = region.parent().map_or("", default_dialect_in);
            let outer_dialect = std::mem::replace(&mut self.default_dialect, dialect);
            let has_header =
                (style.has_arguments && !entry.arguments().is_empty()) || (style.has_empty_block && entry.is_empty());
            self.block(entry, has_header, style.has_terminator);
            region.blocks().skip(1).for_each(|block| self.block(block, true, true));
            self.default_dialect = outer_dialect;
            self.numberings.truncate(entered);
        }
        self.indentation();
        self.text("}");
    }

    /// Numbers an isolated region, unless that has been done. Returns how many numberings are left once it ends.
    pub(super) fn enter(&mut self, region: Region<'_>) -> usize {
        let Some(entry) = region.entry_block().filter(|_| region.is_isolated()) else { return self.numberings.len() };
        let options = self.options;
        if !self.numberings.last().is_some_and(|numbering| numbering.covers(entry.arena())) {
            let ready = self.numbered_ahead.take_if(|numbering| numbering.covers(entry.arena()));
            match ready.or_else(|| self.numberings.iter().rev().find_map(|outer| outer.of_isolated(region, options))) {
                Some(inner) => self.numberings.push(Arc::new(inner)),
                None => return self.numberings.len(),
            }
        }
        self.numberings.len() - 1
    }

    pub(super) fn block(&mut self, block: Block<'_>, has_header: bool, has_terminator: bool) {
        if has_header {
            self.block_header(block);
        }
        let end = if has_terminator { None } else { block.terminator() };
        self.indent();
        if self.options.shows_users && !self.state.is_collecting() {
            self.argument_users(block);
        }
        if let Some(ops) = self.surveys.and_then(|surveys| surveys.ops_of(block)) {
            let ops = ops.iter().map(|&op| block.module().op(op));
            ops.filter(|&op| Some(op) != end).for_each(|op| self.dry_run(op));
        } else if end.is_some() || !self.block_in_parallel(block) {
            for op in block.ops().take_while(|&op| Some(op) != end) {
                self.statement(op);
                self.text("\n");
                self.flush_if_full();
            }
        }
        self.outdent();
    }

    fn block_header(&mut self, block: Block<'_>) {
        if self.state.is_collecting() {
            return block.arguments().for_each(|argument| self.typed_argument(argument));
        }
        self.indentation();
        self.block_name(block);
        if !block.arguments().is_empty() {
            self.text("(");
            self.separated(block.arguments(), Self::typed_argument);
            self.text(")");
        }
        let mut predecessors: SmallVec<[Block<'_>; 8]> = block.predecessors().collect();
        predecessors.sort_by_key(|&predecessor| self.block_label(predecessor).0);
        match predecessors.len() {
            0 if block.is_entry() => self.text(":"),
            0 => self.text(":  // no predecessors"),
            1 => self.text(":  // pred: "),
            count => {
                self.numbered(":  // ", count as u32);
                self.text(" preds: ");
            }
        }
        self.separated(predecessors, Self::block_name);
        self.text("\n");
    }
}

/// The two digits of each number below 100, the tens in the low byte.
static DIGIT_PAIRS: [u16; 100] = {
    let (mut pairs, mut number) = ([0; 100], 0);
    while number < 100 {
        pairs[number as usize] = (number / 10) | (number % 10) << 8;
        number += 1;
    }
    pairs
};

impl Printer<'_> {
    #[inline(always)]
    fn numbered(&mut self, prefix: &str, number: u32) {
        self.text(prefix);
        if number >= 10_000 {
            return self.integer(number.into());
        }
        // All four digits are written, less the leading zeros, with no branch on their count.
        let digits =
            u32::from(DIGIT_PAIRS[number as usize / 100]) | u32::from(DIGIT_PAIRS[number as usize % 100]) << 16;
        let (zeros, start) = ((digits | 1 << 24).trailing_zeros() / 8, self.out.len());
        self.out.extend_from_slice(&((digits | 0x3030_3030) >> (8 * zeros)).to_le_bytes());
        self.out.truncate(start + 4 - zeros as usize);
    }
}

/// The generic form does not set a default dialect when it is read, so the ops inside it keep their prefix.
fn default_dialect_in(op: Op<'_>) -> &'static str {
    let dialect = op.name().spec().map_or("", |spec| &spec.default_dialect);
    if dialect.is_empty() || OpPlan::of(op.context(), op.name()).can_print(op) { dialect } else { "" }
}
