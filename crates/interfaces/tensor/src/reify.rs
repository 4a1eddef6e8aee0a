//! Reified shapes: the sizes of an op's results, computed from its operands alone.

use mlirs::pass::Rewriter;
use mlirs::{Attached, Op, OpId, OpName};
use mlirs_support::rewrite::Mixed;

/// For each result, each of its sizes. One that the result's type states is [`Mixed::Static`].
pub type Shapes = Vec<Vec<Mixed>>;

mlirs::hook_kind! {
    ShapeReifier("shape reifier") = dyn Fn(&mut Rewriter<'_>, OpId) -> Option<Shapes> + Send + Sync;
}

/// Gives a kind of op `ReifyRankedShapedTypeOpInterface`.
pub trait AttachShapeReifier {
    /// `reify` makes what ops it needs at the insertion point, which is after the op's operands, and does not use the
    /// op's results. It returns `None` only if it has made nothing.
    fn attach_shape_reifier(self, reify: impl Fn(&mut Rewriter<'_>, OpId) -> Option<Shapes> + Send + Sync + 'static);
}

impl AttachShapeReifier for OpName {
    #[track_caller]
    fn attach_shape_reifier(self, reify: impl Fn(&mut Rewriter<'_>, OpId) -> Option<Shapes> + Send + Sync + 'static) {
        self.attach_hook::<ShapeReifier>(Attached::new(reify));
    }
}

/// Whether `op` may be able to reify its shapes.
pub fn can_reify_shapes(op: Op<'_>) -> bool {
    op.context().op_hook::<ShapeReifier>(op.name()).is_some()
}

/// Computes the sizes of the results of `op`, at the insertion point.
pub fn reify_result_shapes(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<Shapes> {
    let reify = rewriter.context().op_hook::<ShapeReifier>(rewriter.op(op).name())?.clone();
    reify(rewriter, op)
}
