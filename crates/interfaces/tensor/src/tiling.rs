//! Ops that can do a part of their work.

use mlirs::pass::Rewriter;
use mlirs::{Attached, Hook, Op, OpId, OpName};
use mlirs_support::rewrite::Mixed;
use mlirs_support::slices::Slice;

use crate::structured::IteratorType;

/// Some consecutive rounds of a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    /// The first.
    pub offset: Mixed,
    /// How many.
    pub size: Mixed,
}

/// For each loop of an op, some of its rounds, or `None` for all.
pub type Tile = [Option<Span>];

/// An op that does a tile of another's work.
#[derive(Clone, Debug)]
pub struct TiledOp {
    /// The new op.
    pub op: OpId,
    /// For each of its results, where that lies in the result of the whole op.
    pub result_slices: Vec<Slice>,
}

/// An op in [destination style](crate::destination_style) that stands for a nest of loops, each from 0 in steps of 1.
///
/// Methods make what ops they need at the insertion point, which is after the op's operands.
pub trait TilingInterface: Send + Sync + 'static {
    /// The kind of each loop, outermost first.
    fn iterator_types(&self, op: Op<'_>) -> Vec<IteratorType>;

    /// How often each loop runs.
    fn loop_sizes(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Vec<Mixed>;

    /// Whether the loop at this position can be cut into spans that run one after another.
    fn can_tile(&self, _op: Op<'_>, _position: usize) -> bool {
        true
    }

    /// Makes an op that does the rounds in `tile`, on slices of the operands of `op`.
    fn tile(&self, rewriter: &mut Rewriter<'_>, op: OpId, tile: &Tile) -> TiledOp;

    /// For each dimension of a result, the loop whose counter is its subscript, if all are so simple. The op can then
    /// be fused: into the loops of its user, and with the producer of that result's destination.
    fn result_loops(&self, _op: Op<'_>, _result: usize) -> Option<Vec<usize>> {
        None
    }
}

mlirs::hook_kind! {
    /// The hook that holds the [`TilingInterface`] of a kind of op.
    pub Tiler("tiling interface") = dyn TilingInterface;
}

/// Gives a kind of op the [`TilingInterface`].
pub trait AttachTiling {
    /// Attaches `model`, by the rules of [`OpName::attach_hook`].
    fn attach_tiling(self, model: impl TilingInterface);
}

impl AttachTiling for OpName {
    #[track_caller]
    fn attach_tiling(self, model: impl TilingInterface) {
        self.attach_hook::<Tiler>(Attached::new(model));
    }
}

/// How `op` is tiled, if it can be.
pub fn tiling_of(op: Op<'_>) -> Option<Hook<Tiler>> {
    op.context().op_hook::<Tiler>(op.name()).cloned()
}
