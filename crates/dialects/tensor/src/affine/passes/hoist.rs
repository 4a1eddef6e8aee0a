//! `--affine-loop-invariant-code-motion`: unlike the common pass, it also hoists loads and stores.

use hashbrown::HashMap;
use mlirs::pass::{PassContext, PassInfo, is_speculatable};
use mlirs::{Block, Build, InsertionPoint, Module, Op, OpId, Result};

use super::{inner_first, start};
use crate::affine::analysis::{Origin, Overlaps, Touch, proves_ordered, touches};
use crate::affine::*;

pub(super) fn info() -> PassInfo {
    PassInfo::new("affine-loop-invariant-code-motion", "Move out of affine loops what they do not affect", run)
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let overlaps = Overlaps::of(cx);
    let (mut rewriter, root) = start(cx);
    for id in inner_first(rewriter.module(), root, |op| op.is::<AffineForOp>()) {
        hoist_from(rewriter.module_mut(), id, &overlaps);
    }
    Ok(())
}

/// How many reads and writes a loop has, by what they may overlap.
#[derive(Default)]
struct Tally {
    by_origin: HashMap<Origin, [usize; 2]>,
    arguments: [usize; 2],
    globals: [usize; 2],
    all: [usize; 2],
}

impl Tally {
    fn add(&mut self, touch: &Touch<'_>) {
        let kind = usize::from(touch.is_write);
        self.by_origin.entry(touch.origin).or_default()[kind] += 1;
        self.arguments[kind] += usize::from(matches!(touch.origin, Origin::Argument(_)));
        self.globals[kind] += usize::from(matches!(touch.origin, Origin::Global(_)));
        self.all[kind] += 1;
    }

    fn overlapping(&self, origin: Origin, is_write: bool) -> usize {
        let kind = usize::from(is_write);
        let of = |origin| self.by_origin.get(&origin).map_or(0, |counts| counts[kind]);
        match origin {
            Origin::Unknown => self.all[kind],
            Origin::Allocation(_) => of(origin) + of(Origin::Unknown),
            Origin::Argument(_) => of(origin) + of(Origin::Unknown) + self.globals[kind],
            Origin::Global(_) => of(origin) + of(Origin::Unknown) + self.arguments[kind],
        }
    }

    /// Whether nothing else in the loop conflicts with one of its touches.
    fn is_alone(&self, touch: &Touch<'_>) -> bool {
        let writes = self.overlapping(touch.origin, true);
        if touch.is_write { writes == 1 && self.overlapping(touch.origin, false) == 0 } else { writes == 0 }
    }
}

fn hoist_from(module: &mut Module, id: OpId, overlaps: &Overlaps) {
    let looped = AffineForOp(module.op(id));
    let mut tally = Tally::default();
    touches(*looped, overlaps).iter().for_each(|touch| tally.add(touch));
    let surely_runs = proves_ordered(looped, 1);
    let body: Vec<OpId> = looped.body().ops().filter(|op| !op.is_terminator()).map(Op::id).collect();
    for candidate in body {
        let op = module.op(candidate);
        let is_movable = uses_only_outer_values(op)
            && (surely_runs || is_harmless(op))
            && op.walk().all(is_repeatable)
            && touches(op, overlaps).iter().all(|touch| tally.is_alone(touch));
        if is_movable {
            module.move_op(candidate, InsertionPoint::Before(id));
        }
    }
}

fn uses_only_outer_values(op: Op<'_>) -> bool {
    let body: Option<Block<'_>> = op.block();
    op.walk().flat_map(Op::operands).all(|operand| operand.block() != body)
}

/// Whether `op` by itself has no effect but to load or store.
fn is_repeatable(op: Op<'_>) -> bool {
    let is_structure = op.is::<AffineForOp>() || op.is::<AffineIfOp>() || op.is::<AffineParallelOp>();
    let is_transfer = access::Access::of(op).is_some() && !op.is::<AffinePrefetchOp>();
    is_structure || is_transfer || mlirs::pass::is_memory_effect_free(op)
}

/// Whether `op` may run though the loop has no round.
fn is_harmless(op: Op<'_>) -> bool {
    let Some(load) = access::Access::of(op).filter(|_| op.is::<AffineLoadOp>()) else {
        return is_speculatable(op) && touches(op, &Overlaps::default()).is_empty();
    };
    let shape = load.memref().ty().shape().unwrap_or_default();
    let subscripts = load.subscripts().constant_results(op.module());
    subscripts.into_iter().zip(shape).all(|(subscript, &size)| subscript.is_some_and(|it| (0..size).contains(&it)))
}
