//! `--affine-loop-fusion`: joins loops that have the same bounds and use the same buffer, outermost first.

use hashbrown::HashSet;
use mlirs::pass::{Pass, PassContext, PassInfo, PassOptions, Rewriter};
use mlirs::{Block, BlockId, InsertionPoint, Op, OpId, Region, Result};

use super::{counted, start};
use crate::affine::analysis::{Overlaps, Touch, may_conflict_where, touches};
use crate::affine::{AffineForOp, ValueMap};

/// How many ops back a loop looks for one to take in.
const REACH: usize = 16;

/// A loop with more accesses than this takes in no other, which keeps the pass linear.
const MAX_TOUCHES: usize = 128;

struct Fusion {
    joins_producers: bool,
    joins_siblings: bool,
}

pub(super) fn info() -> PassInfo {
    PassInfo::configurable("affine-loop-fusion", "Join affine loops that use the same buffer", Fusion::new)
        .option("mode", "Join a `producer` with its consumer, `sibling` readers, or both if `greedy`")
        .option("maximal", "No effect: loops are always joined as deep as they can be")
        .option("compute-tolerance", "No effect: no round is ever repeated")
        .option("fast-mem-space", "No effect: no buffer is made")
        .option("local-buf-threshold", "No effect: no buffer is made")
}

impl Pass for Fusion {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let overlaps = Overlaps::of(cx);
        let (mut rewriter, root) = start(cx);
        let blocks_of = |op: Op<'_>| op.regions().flat_map(Region::blocks).map(Block::id).collect::<Vec<BlockId>>();
        let mut pending = blocks_of(rewriter.op(root));
        while let Some(block) = pending.pop() {
            let loops = rewriter.block(block).ops().filter(|op| op.is::<AffineForOp>());
            for later in loops.map(Op::id).collect::<Vec<_>>() {
                while let Some(earlier) = self.partner(counted(&rewriter, later), &overlaps) {
                    join(&mut rewriter, earlier, later);
                }
            }
            pending.extend(rewriter.block(block).ops().flat_map(blocks_of));
        }
        Ok(())
    }
}

impl Fusion {
    fn new(options: &PassOptions<'_>) -> Result<Self> {
        match options.text("mode").unwrap_or("greedy") {
            mode @ ("greedy" | "producer" | "sibling") => {
                Ok(Self { joins_producers: mode != "sibling", joins_siblings: mode != "producer" })
            }
            _ => Err(options.invalid("mode", "expected greedy, producer or sibling")),
        }
    }

    /// An earlier loop that can move down to `later`, and run each of its rounds just before the same round of that.
    fn partner(&self, later: AffineForOp<'_>, overlaps: &Overlaps) -> Option<OpId> {
        let own = touches(*later, overlaps);
        if !later.inits().is_empty() || own.len() > MAX_TOUCHES {
            return None;
        }
        let mut passed: Vec<Touch<'_>> = Vec::new();
        for op in std::iter::successors(later.previous(), |op| op.previous()).take(REACH) {
            let theirs = touches(op, overlaps);
            if theirs.len() > MAX_TOUCHES {
                return None;
            }
            if let Some(earlier) = op.downcast::<AffineForOp>()
                && earlier.inits().is_empty()
                && range(earlier) == range(later)
                && self.gains(&theirs, &own)
                && !theirs.iter().any(|touch| passed.iter().any(|other| touch.may_conflict(other)))
                && keeps_order([earlier, later], [&theirs, &own])
            {
                return Some(op.id());
            }
            passed.extend(theirs);
        }
        None
    }

    /// Whether the later loop reads what the earlier one has just written or read.
    fn gains(&self, earlier: &[Touch<'_>], later: &[Touch<'_>]) -> bool {
        let buffer = |touch: &Touch<'_>| touch.access.map(|access| access.memref().id());
        let read: HashSet<_> = later.iter().filter(|touch| !touch.is_write).filter_map(buffer).collect();
        let counts = |touch: &&Touch<'_>| if touch.is_write { self.joins_producers } else { self.joins_siblings };
        earlier.iter().filter(counts).filter_map(buffer).any(|buffer| read.contains(&buffer))
    }
}

fn range(op: AffineForOp<'_>) -> ([ValueMap; 2], i64) {
    ([op.lower_bound(), op.upper_bound()].map(|bound| bound.composed(op.module())), op.step())
}

/// Whether no round of the second loop conflicts with a later round of the first, which it would then precede.
fn keeps_order<'a>(loops: [AffineForOp<'a>; 2], touches: [&[Touch<'a>]; 2]) -> bool {
    !may_conflict_where(loops.map(|op| *op), touches, |mut pair| {
        let [first, second] = [0, 1].map(|side| pair.value(side, loops[side].induction_variable()));
        pair.system.less(second, first);
        !pair.system.is_empty()
    })
}

fn join(rewriter: &mut Rewriter<'_>, earlier: OpId, later: OpId) {
    let source = counted(rewriter, earlier).body().id();
    let target = counted(rewriter, later).body().id();
    if let Some(end) = rewriter.block(source).last_op().map(Op::id) {
        rewriter.erase_op(end);
    }
    rewriter.merge_block(source, InsertionPoint::Start(target), &rewriter.block(target).arguments().ids());
    rewriter.erase_op(earlier);
}
