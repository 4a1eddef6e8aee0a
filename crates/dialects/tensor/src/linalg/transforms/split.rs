//! Cutting an op in two along one of its loops.

use mlirs::dialects::tensor;
use mlirs::interfaces::affine::dim;
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;
use mlirs::{OpId, Result};

use super::tiles;
use super::tiling::{Loops, TileOptions, cut_positions, destinations, part_into};
use crate::building::Shorthand;

/// Replaces `id` with an op for the rounds of the loop at `position` before `point`, and one for the rest. Gives the
/// two; if it is sure that one has no round, that is `None` and the other is `id`.
pub fn split(rewriter: &mut Rewriter<'_>, id: OpId, position: usize, point: Mixed) -> Result<[Option<OpId>; 2]> {
    let op = rewriter.op(id);
    let count = if tiles::is_tileable(op) { tiles::iterators(op).len() } else { 0 };
    if position >= count {
        return Err(op.error(format_args!("cannot be split: dimension {position} does not exist in target op")));
    }
    if point.constant(op) == Some(0) {
        return Ok([None, Some(id)]);
    }
    let sizes = (0..=position).map(|at| if at == position { point } else { Mixed::Static(0) });
    cut_positions(op, &TileOptions::new(sizes.collect(), Loops::For), |_| false)?;
    rewriter.aim(id);
    let mut tile = Slice::from_origin(tiles::domain(rewriter, id));
    let first = rewriter.least(point, tile.sizes[position]);
    let rest = rewriter.affine(dim(0) - dim(1), &[tile.sizes[position], first]);
    if rest == Mixed::Static(0) {
        return Ok([Some(id), None]);
    }
    let is_cut: Vec<bool> = (0..count).map(|at| at == position).collect();
    let mut tensors = destinations(rewriter, id);
    let halves = [(Mixed::Static(0), first), (first, rest)].map(|span| {
        (tile.offsets[position], tile.sizes[position]) = span;
        let (part, parts) = part_into(rewriter, id, &tile, &is_cut, &tensors);
        for ((value, place), tensor) in parts.into_iter().zip(&mut tensors) {
            *tensor = tensor::insert_slice(rewriter, value, *tensor, &place);
        }
        Some(part.op)
    });
    rewriter.replace_op(id, &tensors);
    Ok(halves)
}
