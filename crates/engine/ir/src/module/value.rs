//! Reading values, lists of values, and uses.

use std::ops::Range;

use super::arena::{ARGUMENT, ArenaData, NONE, ValueRecord, linked};
use super::{Block, Module, Op, ValueId};
use crate::{Location, Type};

/// A view of an op's result or a block's argument.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(super) module: &'a Module,
    pub(super) data: &'a ArenaData,
    pub(super) slot: u32,
}

super::view_basics!(Value, ValueId);

impl<'a> Value<'a> {
    #[inline]
    pub(super) fn record(self) -> &'a ValueRecord {
        &self.data.values[self.slot as usize]
    }

    /// Its type.
    #[inline]
    pub fn ty(self) -> Type {
        self.record().ty
    }

    /// The context of its module.
    #[inline]
    pub fn context(self) -> &'a crate::Context {
        self.module.context()
    }

    /// The op whose result it is; `None` for a block argument.
    #[inline]
    pub fn defining_op(self) -> Option<Op<'a>> {
        let record = self.record();
        (record.index & ARGUMENT == 0 && record.owner != NONE).then(|| Op::at(self.module, self.data, record.owner))
    }

    /// Whether it is a block's argument.
    #[inline]
    pub fn is_argument(self) -> bool {
        self.record().index & ARGUMENT != 0
    }

    /// Its position among its op's results or its block's arguments.
    #[inline]
    pub fn index(self) -> usize {
        (self.record().index & !ARGUMENT) as usize
    }

    /// The block that defines it; `None` for a result of the root.
    #[inline]
    pub fn block(self) -> Option<Block<'a>> {
        match self.is_argument() {
            true => Some(Block { module: self.module, data: self.data, slot: self.record().owner }),
            false => self.defining_op()?.block(),
        }
    }

    /// The slot of its block, and the order there of its op, or 0. A placeholder has a slot that no block has.
    #[inline]
    pub(crate) fn place(self) -> (usize, u32) {
        let record = self.record();
        match self.data.ops.get(record.owner as usize) {
            Some(op) if record.index & ARGUMENT == 0 => (op.block as usize, op.order),
            _ => (record.owner as usize, 0),
        }
    }

    /// Where it came from.
    pub fn location(self) -> Location {
        match self.is_argument() {
            true => self.data.blocks[self.record().owner as usize].arguments[self.index()].1,
            false => self.defining_op().map_or(Location::UNKNOWN, Op::location),
        }
    }

    /// Its uses, newest first.
    #[inline]
    pub fn uses(self) -> impl Iterator<Item = Use<'a>> + Clone + use<'a> {
        Use::list(self.module, self.data, self.record().first_use)
    }

    /// The op of each use; one that uses it twice comes twice.
    #[inline]
    pub fn users(self) -> impl Iterator<Item = Op<'a>> + Clone + use<'a> {
        self.uses().map(Use::user)
    }

    /// Whether it has a use.
    #[inline]
    pub fn is_used(self) -> bool {
        self.record().first_use != NONE
    }

    /// Whether it has exactly one use.
    #[inline]
    pub fn has_one_use(self) -> bool {
        self.data.uses.get(self.record().first_use as usize).is_some_and(|first| first.next == NONE)
    }
}

/// An operand that refers to a value, or a successor that refers to a block.
#[derive(Clone, Copy)]
pub struct Use<'a> {
    module: &'a Module,
    data: &'a ArenaData,
    slot: u32,
}

impl<'a> Use<'a> {
    #[inline]
    pub(super) fn list(
        module: &'a Module,
        data: &'a ArenaData,
        first: u32,
    ) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let slots = std::iter::successors(linked(first), |&slot| linked(data.uses[slot as usize].next));
        slots.map(move |slot| Self { module, data, slot })
    }

    /// The op that has the operand or successor.
    #[inline]
    pub fn user(self) -> Op<'a> {
        Op::at(self.module, self.data, self.data.uses[self.slot as usize].user)
    }

    /// Its position among the user's operands, or among its successors.
    #[inline]
    pub fn index(self) -> usize {
        let user = self.user().record();
        self.slot.checked_sub(user.first_operand).unwrap_or_else(|| self.slot - user.successor_uses().start) as usize
    }
}

impl std::fmt::Debug for Use<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "use #{} of '{}'", self.index(), self.user().name())
    }
}

/// Where a list of values is stored.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Operands(u32),
    Results(u32),
    Arguments(u32),
}

/// A run of operands, results or block arguments. It is an iterator, and can also be indexed.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    module: &'a Module,
    data: &'a ArenaData,
    source: Source,
    start: u32,
    end: u32,
}

impl<'a> Values<'a> {
    #[inline]
    pub(super) fn new(module: &'a Module, data: &'a ArenaData, source: Source, count: u32) -> Self {
        Self { module, data, source, start: 0, end: count }
    }

    #[inline]
    fn at(self, position: u32) -> Value<'a> {
        let slot = match self.source {
            Source::Operands(first) => self.data.uses[(first + position) as usize].target,
            Source::Results(first) => first + position,
            Source::Arguments(block) => self.data.blocks[block as usize].arguments[position as usize].0,
        };
        Value { module: self.module, data: self.data, slot }
    }

    /// The value at a position in this run.
    #[inline]
    pub fn get(self, index: usize) -> Option<Value<'a>> {
        (index < self.len()).then(|| self.at(self.start + index as u32))
    }

    /// The first value.
    #[inline]
    pub fn first(self) -> Option<Value<'a>> {
        self.get(0)
    }

    /// Whether there is no value.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// A part of this run. What lies beyond its end is left out.
    #[inline]
    pub fn slice(self, range: Range<usize>) -> Self {
        let end = range.end.min(self.len());
        Self { start: self.start + range.start.min(end) as u32, end: self.start + end as u32, ..self }
    }

    /// This run without its first `count` values.
    #[inline]
    pub fn after(self, count: usize) -> Self {
        self.slice(count..usize::MAX)
    }

    /// Where this run lies among all of its op's operands or results, or its block's arguments.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The type of each value.
    #[inline]
    pub fn types(self) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone + use<'a> {
        self.map(Value::ty)
    }

    /// The id of each value.
    pub fn ids(self) -> Vec<ValueId> {
        self.map(Value::id).collect()
    }
}

impl<'a> Iterator for Values<'a> {
    type Item = Value<'a>;

    #[inline]
    fn next(&mut self) -> Option<Value<'a>> {
        let value = self.first()?;
        self.start += 1;
        Some(value)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = (self.end - self.start) as usize;
        (length, Some(length))
    }

    /// Chooses the source once, not for each value.
    #[inline]
    fn fold<B, F: FnMut(B, Value<'a>) -> B>(self, start: B, mut step: F) -> B {
        let (Self { module, data, .. }, range) = (self, self.range());
        let mut step = |sum: B, slot: u32| step(sum, Value { module, data, slot });
        match self.source {
            Source::Operands(first) => {
                data.uses[first as usize..][range].iter().fold(start, |sum, it| step(sum, it.target))
            }
            Source::Results(first) => (first + self.start..first + self.end).fold(start, step),
            Source::Arguments(block) => {
                data.blocks[block as usize].arguments[range].iter().fold(start, |sum, it| step(sum, it.0))
            }
        }
    }

    fn nth(&mut self, index: usize) -> Option<Value<'a>> {
        *self = self.after(index);
        self.next()
    }
}

impl DoubleEndedIterator for Values<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.end = self.end.checked_sub(1).filter(|&end| end >= self.start)?;
        Some(self.at(self.end))
    }
}

impl ExactSizeIterator for Values<'_> {}

impl std::fmt::Debug for Values<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(*self).finish()
    }
}
