//! The layout that `linalg.pack` makes and `linalg.unpack` undoes.

use mlirs::interfaces::affine::ceil_div;
use mlirs::interfaces::structured::operand_shape;
use mlirs::support::rewrite::Mixed;
use mlirs::{DYNAMIC, Op, Value};

use super::attributes::{integers, positions};
use super::{PackOp, UnPackOp};

/// The attributes of either op.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Relayout {
    /// The dimensions that are cut into tiles.
    pub tiled: Vec<usize>,
    pub tiles: Vec<Mixed>,
    /// For each outer dimension of the packed tensor, its dimension in the plain one.
    pub outer: Vec<usize>,
}

/// The plain operand of either op, and the packed one.
pub(super) fn plain_and_packed(op: Op<'_>) -> (Value<'_>, Value<'_>) {
    if op.is::<PackOp>() { (op.operand(0), op.operand(1)) } else { (op.operand(1), op.operand(0)) }
}

pub(super) fn padding_of(op: Op<'_>) -> Option<Value<'_>> {
    op.downcast::<PackOp>()?.padding_value()
}

impl Relayout {
    pub fn of(op: Op<'_>) -> Self {
        let mut outer = positions(op, "outer_dims_perm");
        if outer.is_empty() {
            outer.extend(0..operand_shape(plain_and_packed(op).0.ty()).len());
        }
        let operands = op.operand_group(if op.is::<UnPackOp>() { 2 } else { 3 });
        Self {
            tiled: positions(op, "inner_dims_pos"),
            tiles: Mixed::joined(integers(op, "static_inner_tiles"), operands),
            outer,
        }
    }

    /// The size of the tiles along a plain dimension, if it is cut.
    pub fn tile_of(&self, dimension: usize) -> Option<Mixed> {
        Some(self.tiles[self.tiled.iter().position(|&tiled| tiled == dimension)?])
    }

    /// The shape of a `plain` tensor once it is packed.
    pub fn packed_shape(&self, plain: &[i64]) -> Vec<i64> {
        let count = |&dimension: &usize| match (plain[dimension], self.tile_of(dimension)) {
            (size, None) => size,
            (size, Some(Mixed::Static(tile))) if size != DYNAMIC => ceil_div(size, tile).unwrap_or(DYNAMIC),
            _ => DYNAMIC,
        };
        self.outer.iter().map(count).chain(Mixed::numbers(&self.tiles)).collect()
    }

    /// Whether no sizes that the operands of `op` may turn out to have can leave a tile unfilled.
    pub fn always_fits(&self, op: Op<'_>) -> bool {
        let packed = operand_shape(plain_and_packed(op).1.ty());
        padding_of(op).is_some()
            || !packed[self.outer.len()..].contains(&DYNAMIC)
                && self.tiles.iter().all(|tile| tile.constant(op).is_some())
    }
}
