//! The verifiers of the ops that stand for several loop nests, or for none.

use mlirs::dialects::tensor::reshaped_type;
use mlirs::interfaces::destination_style::verify_destination_style;
use mlirs::interfaces::structured::{element_of, operand_shape};
use mlirs::support::checks::dynamic_count;
use mlirs::support::rewrite::Mixed;
use mlirs::{DYNAMIC, Op, Result, Verify};

use super::super::attributes::integers;
use super::super::interfaces::inits;
use super::super::relayout::{Relayout, plain_and_packed};
use super::super::{
    PackOp, SoftmaxOp, UnPackOp, WinogradConv2DFmr, WinogradFilterTransformOp, WinogradInputTransformOp,
    WinogradOutputTransformOp,
};
use super::primitive::are_distinct_dimensions;

fn are_compatible(left: &[i64], right: &[i64]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC)
}

fn shape(op: Op<'_>, operand: usize) -> &'static [i64] {
    op.operand(operand).ty().shape().unwrap_or_default()
}

impl Verify for SoftmaxOp<'_> {
    fn verify(self) -> Result {
        let input = shape(*self, 0);
        if !are_compatible(input, shape(*self, 1)) {
            return Err(self.error("incompatible output shape"));
        }
        if self.dimension() as usize >= input.len() {
            return Err(self.error("incorrect dimension specified"));
        }
        verify_destination_style(*self, inits(*self))
    }
}

impl WinogradConv2DFmr {
    /// How many outputs a tile gives along one dimension, and the size of the window.
    pub fn sizes(self) -> (i64, i64) {
        match self as u32 {
            0 => (2, 3),
            1 => (4, 3),
            _ => (2, 5),
        }
    }
}

fn verify_output(op: Op<'_>, expected: &[i64]) -> Result {
    if !are_compatible(expected, shape(op, 1)) {
        return Err(op.error("the output shape is not expected"));
    }
    verify_destination_style(op, inits(op))
}

impl Verify for WinogradFilterTransformOp<'_> {
    fn verify(self) -> Result {
        let &[features, height, width, channels] = shape(*self, 0) else { return Ok(()) };
        let (m, r) = self.fmr().sizes();
        if let Some((side, _)) =
            [("height", height), ("width", width)].into_iter().find(|&(_, size)| size != r && size != 1)
        {
            return Err(self.error(format_args!("expect filter {side} either equals to r or 1")));
        }
        if height == 1 && width == 1 {
            return Err(self.error("expect either filter height or width equals to r"));
        }
        let tile = |size| if size == r { m + r - 1 } else { 1 };
        verify_output(*self, &[tile(height), tile(width), channels, features])
    }
}

impl Verify for WinogradInputTransformOp<'_> {
    fn verify(self) -> Result {
        let &[batch, height, width, channels] = shape(*self, 0) else { return Ok(()) };
        let (m, r) = self.fmr().sizes();
        let tiles = |size: i64, at: usize| match size {
            DYNAMIC => (m + r - 1, DYNAMIC),
            _ if shape(*self, 1)[at] == 1 => (1, size),
            _ => (m + r - 1, (size - (r - 1)) / m),
        };
        let (tile_height, rows) = tiles(height, 0);
        let (tile_width, columns) = tiles(width, 1);
        verify_output(*self, &[tile_height, tile_width, rows, columns, batch, channels])
    }
}

impl Verify for WinogradOutputTransformOp<'_> {
    fn verify(self) -> Result {
        let &[height, width, rows, columns, batch, features] = shape(*self, 0) else { return Ok(()) };
        let (m, r) = self.fmr().sizes();
        let size = |side: &str, tile: i64, count: i64| match tile {
            _ if tile == DYNAMIC || count == DYNAMIC => Ok(DYNAMIC),
            1 => Ok(count),
            _ if tile == m + r - 1 => Ok(count.saturating_mul(m)),
            _ => Err(self.error(format_args!("expect input {side} equals to input tile size"))),
        };
        verify_output(*self, &[batch, size("height", height, rows)?, size("width", width, columns)?, features])
    }
}

fn verify_relayout(op: Op<'_>, dynamic_tile_count: usize) -> Result<Relayout> {
    let fail = |message: &str| Err(op.location().error(message));
    let (plain, packed) = plain_and_packed(op);
    let rank = operand_shape(plain.ty()).len();
    let packed_shape = operand_shape(packed.ty());
    let static_tiles = integers(op, "static_inner_tiles");
    let permutation = integers(op, "outer_dims_perm");
    if dynamic_count(static_tiles.iter().copied()) != dynamic_tile_count {
        return fail("expected an operand for each dynamic tile factor");
    }
    let layout = Relayout::of(op);
    let count = layout.tiles.len();
    if layout.tiles.iter().any(|tile| tile.constant(op) == Some(0)) {
        return fail("invalid zero tile factor");
    }
    if !are_distinct_dimensions(&integers(op, "inner_dims_pos"), rank) {
        return fail("invalid inner_dims_pos vector");
    }
    if !are_distinct_dimensions(&permutation, rank) {
        return fail("invalid outer_dims_perm vector");
    }
    if layout.outer.len() != rank {
        return fail("outer_dims_perm must be a permutation or empty");
    }
    if count > rank {
        return fail("tiling factors must be less than or equal to the input rank for pack or output rank for unpack");
    }
    if count != layout.tiled.len() {
        return fail("tiling factors must equal the number of dimensions to tile");
    }
    if packed_shape.len() != rank + count {
        let found = packed_shape.len();
        return fail(&format!("packed rank != (unpacked rank + num tiling factors), got {found} != {}", rank + count));
    }
    if packed_shape[rank..] != static_tiles {
        return fail("mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type");
    }
    let expected = layout.packed_shape(operand_shape(plain.ty()));
    if !are_compatible(&expected, packed_shape) {
        let expected = reshaped_type(plain.ty(), &expected);
        return fail(&format!("expected '{expected}' for the packed domain value, got '{}'", packed.ty()));
    }
    Ok(layout)
}

impl Verify for PackOp<'_> {
    fn verify(self) -> Result {
        let layout = verify_relayout(*self, self.inner_tiles().len())?;
        let element = element_of(self.source().ty());
        if let Some(padding) = self.padding_value().map(|padding| padding.ty()) {
            return match padding == element {
                true => Ok(()),
                false => Err(self.error(format_args!("expected padding_value has '{element}' but got: '{padding}'"))),
            };
        }
        let leaves_remainder = |(&dimension, &count): (&usize, &i64)| {
            let size = shape(*self, 0)[dimension];
            let divisor = layout.tile_of(dimension).map(|tile: Mixed| tile.constant(*self).unwrap_or(count));
            divisor.is_some_and(|divisor| size != DYNAMIC && divisor > 0 && size % divisor != 0)
        };
        if layout.outer.iter().zip(shape(*self, 1)).any(leaves_remainder) {
            return Err(self.error(
                "invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set",
            ));
        }
        Ok(())
    }
}

impl Verify for UnPackOp<'_> {
    fn verify(self) -> Result {
        verify_relayout(*self, self.inner_tiles().len()).map(drop)
    }
}
