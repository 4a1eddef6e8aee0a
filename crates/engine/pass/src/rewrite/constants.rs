//! Keeping one op for each constant, at the start of the outermost region that it may move to.

use hashbrown::HashMap;
use mlirs_ir::{Attribute, Block, BlockId, Build, Dialect, InsertionPoint, Location, Op, OpId, Type, ValueId};

use super::Rewriter;

#[derive(Default)]
pub(crate) struct ConstantPool {
    constants: HashMap<(BlockId, Dialect, Attribute, Type), OpId>,
    /// For each block that constants move to, the last of those that stand together at its start.
    run_ends: HashMap<BlockId, OpId>,
    /// The home of each nested block that has been met.
    homes: HashMap<BlockId, BlockId>,
}

/// A constant that has moved, or that stands for several, comes from no one place.
fn forget_location(rewriter: &mut Rewriter<'_>, op: OpId) {
    if rewriter.op(op).location() != Location::UNKNOWN {
        rewriter.modify(op, |module| module.set_location(op, Location::UNKNOWN));
    }
}

impl ConstantPool {
    /// One with room for the constants of so many usual ops.
    pub fn for_ops(count: usize) -> Self {
        Self { constants: HashMap::with_capacity((count / 4).min(1024)), ..Self::default() }
    }

    /// The block where the constants of `block` belong. They stay inside `scope`, and inside ops that may be isolated.
    fn home(&mut self, mut block: Block<'_>, scope: OpId) -> BlockId {
        let is_open = |op: &Op<'_>| op.name().is_registered() && !op.flags().is_isolated && op.id() != scope;
        /// A shorter way up is walked again rather than remembered.
        const SHALLOW: usize = 4;
        let mut nested = Vec::new();
        let mut steps = 0;
        let home = loop {
            let Some(outer) = block.parent().filter(is_open).and_then(Op::block) else {
                break block.region().and_then(|region| region.entry_block()).unwrap_or(block).id();
            };
            steps += 1;
            if steps > SHALLOW {
                if let Some(&known) = self.homes.get(&block.id()) {
                    break known;
                }
                nested.push(block.id());
            }
            block = outer;
        };
        for block in nested {
            self.homes.insert(block, home);
        }
        home
    }

    /// Takes in a constant op: hoists it, or replaces it with an equal one. Returns whether it is still there.
    pub fn adopt(&mut self, rewriter: &mut Rewriter<'_>, id: OpId, value: Attribute, scope: OpId) -> bool {
        let op = rewriter.op(id);
        let Some((block, dialect)) = op.block().zip(op.name().dialect()) else { return true };
        let home = self.home(block, scope);
        let kept = *self.constants.entry((home, dialect, value, op.result(0).ty())).or_insert(id);
        if kept != id {
            rewriter.replace_op_with(id, kept);
            forget_location(rewriter, kept);
            return false;
        }
        let run_end = self.run_ends.get(&home).copied();
        if block.id() == home && op.previous().map(OpId::from).is_none_or(|previous| Some(previous) == run_end) {
            self.run_ends.insert(home, id);
        } else {
            self.run_ends.entry(home).or_insert(id);
            rewriter.move_op(id, InsertionPoint::Start(home));
            forget_location(rewriter, id);
        }
        true
    }

    /// A constant that can be used in `block`, made by `dialect` if there is none yet.
    pub fn get_or_create(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        block: BlockId,
        scope: OpId,
        (dialect, value, ty): (Dialect, Attribute, Type),
    ) -> Option<ValueId> {
        let home = self.home(rewriter.block(block), scope);
        if let Some(&known) = self.constants.get(&(home, dialect, value, ty)) {
            return Some(rewriter.result(known));
        }
        rewriter.set_insertion_point(InsertionPoint::Start(home));
        rewriter.set_location(Location::UNKNOWN);
        let made = rewriter.materialize_constant(dialect, value, ty)?;
        let made = rewriter.value(made).defining_op()?;
        // One dialect may make its constants with the ops of another.
        let (made, maker) = (made.id(), made.name().dialect()?);
        let kept = *self.constants.entry((home, maker, value, ty)).or_insert(made);
        if kept != made {
            rewriter.erase_op(made);
        }
        self.constants.insert((home, dialect, value, ty), kept);
        Some(rewriter.result(kept))
    }
}
