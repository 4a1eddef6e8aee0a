//! Reading an op.

use std::ops::Range;

use super::arena::{ArenaData, NONE, OpRecord, linked};
use super::value::Source;
use super::{Block, Module, OpId, Region, Shell, Value, Values};
use crate::{Attribute, Context, Diagnostic, Dictionary, Location, NamedAttribute, OpFlags, OpName};

/// A view of an operation.
#[derive(Clone, Copy)]
pub struct Op<'a> {
    pub(super) module: &'a Module,
    pub(super) data: &'a ArenaData,
    pub(super) slot: u32,
    record: &'a OpRecord,
}

super::view_basics!(Op, OpId);

/// A typed view of ops, such as generated code has for each op of a dialect.
pub trait OpView<'a>: Copy {
    /// The view, if `op` is of its kind.
    fn from_op(op: Op<'a>) -> Option<Self>;

    /// The untyped op.
    fn op(self) -> Op<'a>;
}

/// A typed view as the name of one kind of op, whatever its lifetime, as in `fn lower<T: OpKind>()`.
pub trait OpKind {
    /// The view of an op that is borrowed for `'a`.
    type View<'a>: OpView<'a>;

    /// The kind of op.
    fn op_name() -> OpName;
}

impl<'a> Op<'a> {
    #[inline]
    pub(super) fn at(module: &'a Module, data: &'a ArenaData, slot: u32) -> Self {
        Self { module, data, slot, record: &data.ops[slot as usize] }
    }

    #[inline]
    pub(super) fn record(self) -> &'a OpRecord {
        self.record
    }

    #[inline]
    fn region_slots(self) -> &'a [u32] {
        self.data.regions_in(self.record)
    }

    /// The context of its module.
    #[inline]
    pub fn context(self) -> &'a Context {
        self.module.context()
    }

    /// Its kind.
    #[inline]
    pub fn name(self) -> OpName {
        self.shell().0.name
    }

    /// Its kind, properties and attributes, as one uniqued value.
    #[inline]
    pub fn shell(self) -> Shell {
        self.record().shell
    }

    /// The traits and interfaces of its kind that are asked about most.
    #[inline]
    pub fn flags(self) -> &'static OpFlags {
        &self.shell().0.flags
    }

    /// Where it came from.
    #[inline]
    pub fn location(self) -> Location {
        self.record().location
    }

    /// This op as the typed view `T`, if it is one.
    #[inline]
    pub fn downcast<T: OpView<'a>>(self) -> Option<T> {
        T::from_op(self)
    }

    /// Whether this op is a `T`.
    #[inline]
    pub fn is<T: OpView<'a>>(self) -> bool {
        T::from_op(self).is_some()
    }

    /// The values that it uses.
    #[inline]
    pub fn operands(self) -> Values<'a> {
        let record = self.record();
        Values::new(self.module, self.data, Source::Operands(record.first_operand), record.operand_count)
    }

    /// As [`operands`](Self::operands), for a loop in which every instruction counts.
    #[inline(always)]
    pub(crate) fn operand_values(self) -> impl Iterator<Item = Value<'a>> {
        let uses = &self.data.uses[self.record.first_operand as usize..][..self.record.operand_count as usize];
        uses.iter().map(move |edge| Value { module: self.module, data: self.data, slot: edge.target })
    }

    /// One operand. Panics if there is no such operand.
    #[inline]
    #[track_caller]
    pub fn operand(self, index: usize) -> Value<'a> {
        let Some(operand) = self.operands().get(index) else { self.out_of_range("operand", index) };
        operand
    }

    /// The values that it defines.
    #[inline]
    pub fn results(self) -> Values<'a> {
        let record = self.record();
        Values::new(self.module, self.data, Source::Results(record.first_result), record.shell.0.result_count)
    }

    /// One result. Panics if there is no such result.
    #[inline]
    #[track_caller]
    pub fn result(self, index: usize) -> Value<'a> {
        let Some(result) = self.results().get(index) else { self.out_of_range("result", index) };
        result
    }

    /// The operands of the group at this position in the `.td`.
    #[inline]
    pub fn operand_group(self, index: usize) -> Values<'a> {
        let operands = self.operands();
        operands.slice(self.name().operand_range(index, operands.len(), self.properties()))
    }

    /// The results of the group at this position in the `.td`.
    #[inline]
    pub fn result_group(self, index: usize) -> Values<'a> {
        let results = self.results();
        results.slice(self.name().result_range(index, results.len(), self.properties()))
    }

    /// The lists in a `VariadicOfVariadic` operand group. Any other group is one list.
    pub fn operand_lists(self, index: usize) -> Vec<Values<'a>> {
        let group = self.operand_group(index);
        let Some(mlirs_spec::Arity::VariadicOfVariadic(slot)) =
            self.name().spec().map(|spec| spec.operands[index].arity)
        else {
            return vec![group];
        };
        let sizes = self.properties()[slot as usize].and_then(Attribute::as_dense_array);
        let mut start = 0;
        let next_list = |size: i64| {
            let range: Range<usize> = start..(start + size.clamp(0, i32::MAX.into()) as usize).min(group.len());
            start = range.end;
            group.slice(range)
        };
        sizes.into_iter().flat_map(|sizes| sizes.integers()).map(next_list).collect()
    }

    /// The blocks that it may branch to.
    #[inline]
    pub fn successors(self) -> impl ExactSizeIterator<Item = Block<'a>> + DoubleEndedIterator + Clone + use<'a> {
        let slots = self.record().successor_uses();
        let uses = &self.data.uses[slots.start as usize..slots.end as usize];
        uses.iter().map(move |edge| Block { module: self.module, data: self.data, slot: edge.target })
    }

    /// Whether it has any successor.
    #[inline]
    pub fn has_successors(self) -> bool {
        self.shell().0.successor_count > 0
    }

    /// Increases along its block, from 1.
    #[inline]
    pub(crate) fn order(self) -> u32 {
        self.record().order
    }

    /// One successor. Panics if there is no such successor.
    #[inline]
    #[track_caller]
    pub fn successor(self, index: usize) -> Block<'a> {
        let Some(slot) = self.record().successor_uses().nth(index) else { self.out_of_range("successor", index) };
        Block { module: self.module, data: self.data, slot: self.data.uses[slot as usize].target }
    }

    /// How many regions it holds.
    #[inline]
    pub fn region_count(self) -> usize {
        self.region_slots().len()
    }

    /// The regions that it holds.
    #[inline]
    pub fn regions(self) -> impl ExactSizeIterator<Item = Region<'a>> + DoubleEndedIterator + Clone + use<'a> {
        self.region_slots().iter().map(move |&slot| Region { module: self.module, data: self.data, slot })
    }

    /// One region. Panics if there is no such region.
    #[inline]
    #[track_caller]
    pub fn region(self, index: usize) -> Region<'a> {
        let Some(region) = self.get_region(index) else { self.out_of_range("region", index) };
        region
    }

    #[inline]
    pub(super) fn get_region(self, index: usize) -> Option<Region<'a>> {
        let &slot = self.region_slots().get(index)?;
        Some(Region { module: self.module, data: self.data, slot })
    }

    /// Whether it has any region.
    #[inline]
    pub fn has_regions(self) -> bool {
        linked(self.record().region_list).is_some()
    }

    /// Its properties, by their position in the spec.
    #[inline]
    pub fn properties(self) -> &'a [Option<Attribute>] {
        self.shell().0.properties
    }

    /// The attributes that its `.td` does not declare.
    #[inline]
    pub fn discardable_attributes(self) -> Dictionary {
        self.shell().0.attributes
    }

    /// The property or discardable attribute with this name.
    pub fn attribute(self, name: &str) -> Option<Attribute> {
        match self.name().spec().and_then(|spec| spec.property_index(name)) {
            Some(slot) => self.properties()[slot],
            None => self.discardable_attributes().get(name),
        }
    }

    /// Its properties that are set, sorted by name.
    pub fn inherent_attributes(self) -> impl Iterator<Item = NamedAttribute> + use<'a> {
        let (names, properties) = (self.name().property_names(), self.properties());
        let named = move |&slot: &usize| Some(NamedAttribute { name: names[slot], value: properties[slot]? });
        self.name().sorted_properties().iter().filter_map(named)
    }

    /// The block that it is in; `None` for the root, and for an op that is detached.
    #[inline]
    pub fn block(self) -> Option<Block<'a>> {
        linked(self.record().block).map(|slot| Block { module: self.module, data: self.data, slot })
    }

    /// The region that it is in.
    #[inline]
    pub fn parent_region(self) -> Option<Region<'a>> {
        self.block()?.region()
    }

    /// The op that it is in.
    #[inline]
    pub fn parent(self) -> Option<Op<'a>> {
        self.parent_region()?.parent()
    }

    /// The ops around it, innermost first.
    #[inline]
    pub fn ancestors(self) -> impl Iterator<Item = Op<'a>> + use<'a> {
        std::iter::successors(self.parent(), |op| op.parent())
    }

    /// An op around it, with no possible symbol table between the two. It skips a deep nest in one step.
    pub(crate) fn toward_symbol_table(self) -> Option<Op<'a>> {
        let parent = self.parent()?;
        let can_skip = std::ptr::eq(parent.data, self.data)
            && !self.data.has_open_tables
            && self.module.root.arena_index() != self.data.index as usize;
        let Some((arena, slot)) = self.data.owner.filter(|_| can_skip) else { return Some(parent) };
        Region { module: self.module, data: &self.module.arenas[arena as usize], slot }.parent()
    }

    /// Whether `other` is this op or is inside it.
    pub fn contains(self, other: Op<'a>) -> bool {
        // Beyond this op's own block, there is no need to look.
        let block = self.block();
        self == other || self.has_regions() && other.ancestors().find(|op| op.block() == block) == Some(self)
    }

    /// The op after it in its block.
    #[inline]
    pub fn next(self) -> Option<Op<'a>> {
        linked(self.record().next).map(|slot| Op::at(self.module, self.data, slot))
    }

    /// The op before it in its block.
    #[inline]
    pub fn previous(self) -> Option<Op<'a>> {
        linked(self.record().previous).map(|slot| Op::at(self.module, self.data, slot))
    }

    /// Whether `other` is later in the same block. This takes constant time.
    #[inline]
    pub fn is_before(self, other: Op<'a>) -> bool {
        self.block() == other.block() && self.record().order < other.record().order
    }

    /// Whether its `.td` says that it ends a block.
    #[inline]
    pub fn is_terminator(self) -> bool {
        self.flags().is_terminator
    }

    /// Whether any result is used.
    #[inline]
    pub fn is_used(self) -> bool {
        let results = &self.data.values[self.record.first_result as usize..][..self.shell().0.result_count as usize];
        match results {
            [only] => only.first_use != NONE,
            _ => results.iter().any(|result| result.first_use != NONE),
        }
    }

    /// An error at this op that names it: `'arith.addi' op message`.
    #[cold]
    pub fn error(self, message: impl std::fmt::Display) -> Diagnostic {
        self.location().error(format!("'{}' op {message}", self.name()))
    }

    /// A warning at this op that names it, as an [`error`](Self::error) does.
    pub fn warning(self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::warning(format!("'{}' op {message}", self.name())).at(self.location().position())
    }

    #[cold]
    #[track_caller]
    fn out_of_range(self, what: &str, index: usize) -> ! {
        panic!("'{}' has no {what} #{index}", self.name())
    }
}
