//! Reading blocks and regions.

use super::arena::{ArenaData, BlockRecord, NONE, OWNER, RegionRecord, linked};
use super::value::Source;
use super::{BlockId, Module, Op, RegionId, Use, Value, Values};

/// A view of a list of ops with arguments.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub(super) module: &'a Module,
    pub(super) data: &'a ArenaData,
    pub(super) slot: u32,
}

super::view_basics!(Block, BlockId);

impl<'a> Block<'a> {
    #[inline]
    pub(super) fn record(self) -> &'a BlockRecord {
        &self.data.blocks[self.slot as usize]
    }

    #[inline]
    pub(crate) fn op_at(self, slot: u32) -> Option<Op<'a>> {
        linked(slot).map(|slot| Op::at(self.module, self.data, slot))
    }

    /// Its arguments.
    #[inline]
    pub fn arguments(self) -> Values<'a> {
        Values::new(self.module, self.data, Source::Arguments(self.slot), self.record().arguments.len() as u32)
    }

    /// One argument. Panics if there is no such argument.
    #[track_caller]
    pub fn argument(self, index: usize) -> Value<'a> {
        self.arguments().get(index).expect("the block has no such argument")
    }

    /// Its ops, in order.
    #[inline]
    pub fn ops(self) -> impl Iterator<Item = Op<'a>> + Clone + use<'a> {
        let mut next = self.record().first_op;
        std::iter::from_fn(move || self.op_at(next).inspect(|op| next = op.record().next))
    }

    /// Its first op.
    #[inline]
    pub fn first_op(self) -> Option<Op<'a>> {
        self.op_at(self.record().first_op)
    }

    /// Its last op.
    #[inline]
    pub fn last_op(self) -> Option<Op<'a>> {
        self.op_at(self.record().last_op)
    }

    /// Its last op, if that is declared to be a terminator.
    pub fn terminator(self) -> Option<Op<'a>> {
        self.last_op().filter(|op| op.is_terminator())
    }

    /// Whether it has no op.
    pub fn is_empty(self) -> bool {
        self.record().first_op == NONE
    }

    /// The region that it is in.
    #[inline]
    pub fn region(self) -> Option<Region<'a>> {
        let (data, slot) = match linked(self.record().region)? {
            OWNER => self.data.owner.map(|(arena, slot)| (&self.module.arenas[arena as usize], slot))?,
            slot => (self.data, slot),
        };
        Some(Region { module: self.module, data, slot })
    }

    /// Whether another block of its arena is in the same region.
    #[inline]
    pub(crate) fn is_beside(self, other: Self) -> bool {
        self.record().region == other.record().region
    }

    /// The op that it is in.
    #[inline]
    pub fn parent(self) -> Option<Op<'a>> {
        self.region()?.parent()
    }

    /// The block after it in its region.
    #[inline]
    pub fn next(self) -> Option<Block<'a>> {
        linked(self.record().next).map(|slot| Block { slot, ..self })
    }

    /// The block before it in its region.
    pub fn previous(self) -> Option<Block<'a>> {
        linked(self.record().previous).map(|slot| Block { slot, ..self })
    }

    /// Whether it is the first block of its region.
    pub fn is_entry(self) -> bool {
        self.record().previous == NONE
    }

    /// The branches to it, newest first.
    #[inline]
    pub fn uses(self) -> impl Iterator<Item = Use<'a>> + Clone + use<'a> {
        Use::list(self.module, self.data, self.record().first_use)
    }

    /// The block of each branch to it; one that branches twice comes twice.
    pub fn predecessors(self) -> impl Iterator<Item = Block<'a>> + Clone + use<'a> {
        self.uses().filter_map(|edge| edge.user().block())
    }

    /// The blocks that its last op may branch to.
    pub fn successors(self) -> impl DoubleEndedIterator<Item = Block<'a>> + Clone + use<'a> {
        self.last_op().into_iter().flat_map(Op::successors)
    }
}

/// A view of a list of blocks.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub(super) module: &'a Module,
    pub(super) data: &'a ArenaData,
    pub(super) slot: u32,
}

super::view_basics!(Region, RegionId);

impl<'a> Region<'a> {
    #[inline]
    pub(super) fn record(self) -> &'a RegionRecord {
        &self.data.regions[self.slot as usize]
    }

    #[inline]
    fn block_at(self, slot: u32) -> Option<Block<'a>> {
        let slot = linked(slot)?;
        let data = linked(self.record().inner).map_or(self.data, |inner| &self.module.arenas[inner as usize]);
        Some(Block { module: self.module, data, slot })
    }

    /// The op that it is in.
    #[inline]
    pub fn parent(self) -> Option<Op<'a>> {
        linked(self.record().op).map(|slot| Op::at(self.module, self.data, slot))
    }

    /// Its position among its op's regions.
    pub fn index(self) -> usize {
        self.record().index as usize
    }

    /// Its blocks, in order.
    #[inline]
    pub fn blocks(self) -> impl Iterator<Item = Block<'a>> + Clone + use<'a> {
        std::iter::successors(self.entry_block(), |block| block.next())
    }

    /// Its first block.
    #[inline]
    pub fn entry_block(self) -> Option<Block<'a>> {
        self.block_at(self.record().first_block)
    }

    /// Its last block.
    pub fn last_block(self) -> Option<Block<'a>> {
        self.block_at(self.record().last_block)
    }

    /// Its block, if it has exactly one.
    pub fn single_block(self) -> Option<Block<'a>> {
        self.entry_block().filter(|entry| entry.next().is_none())
    }

    /// Whether it has no block.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.record().first_block == NONE
    }

    /// The arguments of its first block; none if it has no block.
    pub fn arguments(self) -> Values<'a> {
        self.entry_block().map_or(Values::new(self.module, self.data, Source::Results(0), 0), Block::arguments)
    }

    /// The ops directly in its blocks.
    pub fn ops(self) -> impl Iterator<Item = Op<'a>> + Clone + use<'a> {
        self.blocks().flat_map(Block::ops)
    }

    /// Whether `other` is this region or is inside it.
    pub fn contains(self, other: Region<'a>) -> bool {
        let outer = |region: &Self| region.parent()?.parent_region();
        let limit = outer(&self);
        std::iter::successors(Some(other), outer).take_while(|&it| Some(it) != limit).any(|region| region == self)
    }

    /// Whether it cannot use values from outside.
    pub fn is_isolated(self) -> bool {
        self.record().is_isolated
    }

    /// Whether its ops are unordered, so that a use may come before its definition. A region of one block in an
    /// unregistered op, or in one whose `getRegionKind` only C++ has, may be a graph, and so counts as one.
    #[inline]
    pub fn is_graph(self) -> bool {
        let may_be_graph = |op: Op<'_>| {
            !op.name().is_registered()
                || op.flags().has_graph_regions && crate::eval::is_graph_region(op, self.index()) != Some(false)
        };
        self.record().first_block == self.record().last_block && self.parent().is_some_and(may_be_graph)
    }
}
