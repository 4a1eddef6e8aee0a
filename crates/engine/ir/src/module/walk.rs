//! Visiting nested ops without recursion.

use super::arena::linked;
use super::{Block, Module, Op, OpView, Region};

/// An op and everything inside it, each op before its content.
#[derive(Clone, Debug)]
pub struct Walk<'a> {
    root: Op<'a>,
    last: Option<Op<'a>>,
    descends: bool,
    is_done: bool,
}

impl<'a> Walk<'a> {
    /// Leaves out what is inside the op that was returned last.
    pub fn skip_content(&mut self) {
        self.descends = false;
    }

    /// Only the ops that are a `T`.
    pub fn of<T: OpView<'a>>(self) -> impl Iterator<Item = T> + use<'a, T> {
        self.filter_map(T::from_op)
    }

    #[inline(never)]
    fn after(&self, mut op: Op<'a>) -> Option<Op<'a>> {
        if self.descends
            && op.has_regions()
            && let Some(child) = first_op_from_region(op, 0)
        {
            return Some(child);
        }
        while op != self.root {
            if let Some(next) = op.next() {
                return Some(next);
            }
            let block = op.block()?;
            let region = block.region()?;
            op = region.parent()?;
            let later = first_op_from_block(block.next()).or_else(|| first_op_from_region(op, region.index() + 1));
            if later.is_some() {
                return later;
            }
        }
        None
    }
}

#[inline(always)]
fn first_op_from_block(block: Option<Block<'_>>) -> Option<Op<'_>> {
    std::iter::successors(block, |block| block.next()).find_map(Block::first_op)
}

#[inline(always)]
fn first_op_from_region(op: Op<'_>, mut index: usize) -> Option<Op<'_>> {
    loop {
        if let Some(first) = first_op_from_block(op.get_region(index)?.entry_block()) {
            return Some(first);
        }
        index += 1;
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Op<'a>;

    #[inline]
    fn next(&mut self) -> Option<Op<'a>> {
        if let Some(last) = self.last
            && !last.has_regions()
            && last != self.root
            && let Some(next) = last.next()
        {
            (self.last, self.descends) = (Some(next), true);
            return self.last;
        }
        if self.is_done {
            return None;
        }
        self.last = self.last.map_or(Some(self.root), |last| self.after(last));
        (self.descends, self.is_done) = (true, self.last.is_none());
        self.last
    }
}

impl<'a> Op<'a> {
    /// This op and everything inside it, each op before its content.
    pub fn walk(self) -> Walk<'a> {
        Walk { root: self, last: None, descends: true, is_done: false }
    }

    /// Whether an op of kind `name` may be inside it. This is far quicker than a walk, and `false` is always right.
    pub fn may_contain(self, name: crate::OpName) -> bool {
        let may_hold = |region: Region<'a>| match region.entry_block().map(|entry| entry.arena()) {
            None => false,
            Some(_) if !region.is_isolated() => true,
            Some(arena) => arena.has_inner_arenas() || arena.shells().any(|shell| shell.name() == name),
        };
        self.regions().any(may_hold)
    }
}

impl<'a> Region<'a> {
    /// Every op inside, each before its content.
    pub fn walk(self) -> impl Iterator<Item = Op<'a>> + use<'a> {
        self.ops().flat_map(Op::walk)
    }
}

impl<'a> Region<'a> {
    /// As [`walk`](Self::walk), without the content of ops that are isolated from above.
    #[inline]
    pub fn local_ops(self) -> impl Iterator<Item = Op<'a>> + use<'a> {
        // They are all in one arena, so a slot is enough to remember.
        let entry = self.entry_block();
        let mut next = first_op_from_block(entry).map(|op| op.slot);
        std::iter::from_fn(move || {
            let op = entry?.op_at(next?)?;
            next = match linked(op.record().next) {
                Some(slot) if !op.has_regions() => Some(slot),
                _ => self.local_op_after(op),
            };
            Some(op)
        })
    }

    #[inline(never)]
    fn local_op_after(self, mut op: Op<'a>) -> Option<u32> {
        if op.has_regions()
            && !op.flags().is_isolated
            && let Some(child) = first_op_from_region(op, 0)
        {
            return Some(child.slot);
        }
        loop {
            if let Some(next) = linked(op.record().next) {
                return Some(next);
            }
            let block = op.block()?;
            if let Some(later) = first_op_from_block(block.next()) {
                return Some(later.slot);
            }
            let region = block.region().filter(|&region| region != self)?;
            op = region.parent()?;
            if let Some(later) = first_op_from_region(op, region.index() + 1) {
                return Some(later.slot);
            }
        }
    }
}

impl Module {
    /// Every op, each before its content.
    pub fn walk(&self) -> Walk<'_> {
        self.root().walk()
    }
}
