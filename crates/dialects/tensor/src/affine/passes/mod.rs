//! The passes of `affine`, under MLIR's names.

mod expand;
mod fuse;
mod hoist;
mod lower;
mod metadata;
mod normalize;
mod parallelize;
mod scalars;
mod tile;
mod unroll;

pub use lower::lower_affine;
pub use metadata::add_expand_strided_metadata_patterns;
use mlirs::pass::{PassContext, PassInfo, Patterns, Rewriter};
use mlirs::support::rewrite::apply_in_pass;
use mlirs::{InsertionPoint, Module, Op, OpId, Region, Result};
pub use unroll::unroll;

use super::AffineForOp;
use super::analysis::Overlaps;

const FUNCTION: &str = "func.func";

pub(super) fn all() -> Vec<PassInfo> {
    vec![
        lower::info(),
        expand::info(),
        metadata::info(),
        fuse::info().with_parent_analysis::<Overlaps>(),
        hoist::info().on(FUNCTION).with_parent_analysis::<Overlaps>(),
        normalize::info().on(FUNCTION),
        parallelize::info().on(FUNCTION).with_parent_analysis::<Overlaps>(),
        scalars::info().on(FUNCTION),
        tile::info().on(FUNCTION).with_parent_analysis::<Overlaps>(),
        unroll::info(),
    ]
}

/// A rewriter for the op of a pass, whose insertion point is yet to be set.
fn start<'m>(cx: &'m mut PassContext<'_>) -> (Rewriter<'m>, OpId) {
    let (module, root) = cx.edit();
    (Rewriter::before(module, root), root)
}

/// Makes new ops go to `point`, with the location of `like`.
fn aim(rewriter: &mut Rewriter<'_>, point: InsertionPoint, like: OpId) {
    rewriter.set_location(rewriter.op(like).location());
    rewriter.set_insertion_point(point);
}

/// The ops inside `root` that `selects` accepts, each after those inside it.
fn inner_first(module: &Module, root: OpId, selects: impl Fn(Op<'_>) -> bool) -> Vec<OpId> {
    let mut found = Vec::new();
    let mut pending = vec![module.op(root)];
    while let Some(op) = pending.pop() {
        if selects(op) && op.id() != root {
            found.push(op.id());
        }
        pending.extend(op.regions().flat_map(Region::ops).filter(|inner| inner.has_regions()));
    }
    found.reverse();
    found
}

/// The loop `id`, which the caller knows to be one.
fn counted<'a>(rewriter: &'a Rewriter<'_>, id: OpId) -> AffineForOp<'a> {
    AffineForOp(rewriter.op(id))
}

/// Applies `patterns` with the settings that MLIR's passes have by default.
fn rewrite_greedily(cx: &mut PassContext<'_>, patterns: &Patterns) -> Result {
    apply_in_pass(cx, patterns, false);
    Ok(())
}
