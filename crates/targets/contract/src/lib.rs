//! Sums of products over any nest of strided loops, as matrix products of the `gemm` crates.
//!
//! The loops fall into rows, columns, depth and batches by which operands they move. The result is cut into tiles, which
//! threads may share. An operand whose part of a tile is no strided matrix, as the windows of a convolution are not, is
//! first gathered into one.

#![allow(unsafe_code, reason = "the operands are raw memory of generated code")]

mod axis;
mod matrix;

use std::ops::Range;

pub use self::axis::Loop;
use self::axis::{Axis, LEFT, RESULT, RIGHT};
use self::matrix::{Element, Matrix, Operand};

/// A tile with no more multiplications than this is not cut further for the sake of threads.
const MIN_TILE_WORK: usize = 1 << 20;
/// Once there are [`FEW_TILES`], only tiles with more than this are, since each packs its inputs anew.
const LARGE_TILE_WORK: usize = 1 << 26;
const FEW_TILES: usize = 4;
/// The most bytes that an operand's gathered part should take, so that it stays in the cache.
const GATHERED_BYTES: usize = 256 << 10;
/// The most depth that is gathered at once.
const GATHERED_DEPTH: usize = 2048;
/// The rows and columns of `gemm`'s widest block of registers.
const BLOCK: [usize; 2] = [6, 64];

/// Calls its third argument on ranges that together are `0..first`, perhaps on several threads. Fewer than its second are
/// not worth a thread.
pub type Share = fn(usize, usize, &(dyn Fn(Range<usize>) + Sync));

/// `result += left * right` in each round of `loops`, with the operands in that order. Unless it `accumulates`, the result
/// starts from zero.
///
/// # Safety
/// Every element that the loops reach is valid, and is not otherwise used meanwhile. Those of the result are apart from
/// the others, and each is reached only through loops that do not move the result.
pub unsafe fn contract_f32(loops: &[Loop], operands: [*mut f32; 3], accumulates: bool, share: Share) {
    // SAFETY: by the caller's promise.
    unsafe { Contraction::new(loops, operands, accumulates).run(share) }
}

/// As [`contract_f32`].
///
/// # Safety
/// As for that.
pub unsafe fn contract_f64(loops: &[Loop], operands: [*mut f64; 3], accumulates: bool, share: Share) {
    // SAFETY: by the caller's promise.
    unsafe { Contraction::new(loops, operands, accumulates).run(share) }
}

/// Learns the sizes of the caches, which otherwise delays the first contraction by a millisecond.
pub fn prepare() {
    let _ = *gemm_common::cache::CACHE_INFO;
}

struct Contraction<T> {
    pointers: [*mut T; 3],
    accumulates: bool,
    batches: Axis,
    rows: Axis,
    columns: Axis,
    depth: Axis,
    /// The rows and the columns of a tile.
    tile: [usize; 2],
}

// SAFETY: the tiles write to different elements, and only read the others.
unsafe impl<T: Element> Sync for Contraction<T> {}

impl<T: Element> Contraction<T> {
    fn new(loops: &[Loop], mut pointers: [*mut T; 3], accumulates: bool) -> Self {
        let mut loops: smallvec::SmallVec<[Loop; 8]> = loops.iter().copied().filter(|each| each.size != 1).collect();
        // The columns are to be along the result's memory.
        let finest =
            loops.iter().filter(|each| each.strides[RESULT] != 0).min_by_key(|each| each.strides[RESULT].abs());
        if finest.is_some_and(|each| each.strides[RIGHT] == 0) {
            pointers.swap(LEFT, RIGHT);
            loops.iter_mut().for_each(|each| each.strides.swap(LEFT, RIGHT));
        }
        let axis = |selects: fn([isize; 3]) -> bool, preferred| {
            Axis::new(loops.iter().copied().filter(|each| selects(each.strides)), preferred)
        };
        let mut contraction = Self {
            pointers,
            accumulates,
            batches: axis(|strides| !strides.contains(&0), [RESULT, LEFT]),
            rows: axis(|[result, _, right]| result != 0 && right == 0, [RESULT, LEFT]),
            columns: axis(|[result, left, right]| result != 0 && left == 0 && right != 0, [RESULT, RIGHT]),
            depth: axis(|[result, ..]| result == 0, [RIGHT, LEFT]),
            tile: [1, 1],
        };
        contraction.tile = contraction.tile_size();
        contraction
    }

    /// It follows from the loops alone, so that the result does not depend on the number of threads.
    fn tile_size(&self) -> [usize; 2] {
        let whole = [self.rows.size, self.columns.size];
        let depth = self.depth.size.max(1);
        let mut tile = whole.map(|size| size.max(1));
        let halve =
            |tile: &mut [usize; 2], side: usize| tile[side] = tile[side].div_ceil(2).next_multiple_of(BLOCK[side]);
        let can_halve = |tile: [usize; 2], side: usize| tile[side] > [32, BLOCK[1]][side];
        let bytes = |elements: usize| elements.saturating_mul(size_of::<T>());
        let is_gathered = |operand, a: &Axis, b: &Axis| a.stride(operand).is_none() || b.stride(operand).is_none();
        for (side, operand, axis) in [(0, LEFT, &self.rows), (1, RIGHT, &self.columns)] {
            while is_gathered(operand, axis, &self.depth)
                && bytes(tile[side].saturating_mul(depth.min(GATHERED_DEPTH))) > GATHERED_BYTES
                && can_halve(tile, side)
            {
                halve(&mut tile, side);
            }
        }
        loop {
            let count = self.batches.size * whole[0].div_ceil(tile[0]) * whole[1].div_ceil(tile[1]);
            let work = tile[0].saturating_mul(tile[1]).saturating_mul(depth);
            let is_large = work > if count < FEW_TILES { MIN_TILE_WORK } else { LARGE_TILE_WORK }
                || is_gathered(RESULT, &self.rows, &self.columns) && bytes(tile[0] * tile[1]) > GATHERED_BYTES;
            // The right operand is packed for each tile, so the columns go first.
            let side =
                usize::from(can_halve(tile, 1) && 2 * tile[1] > tile[0] && !is_gathered(LEFT, &self.rows, &self.depth));
            let Some(side) = [side, 1 - side].into_iter().find(|&side| is_large && can_halve(tile, side)) else {
                return tile;
            };
            halve(&mut tile, side);
        }
    }

    unsafe fn run(&self, share: Share) {
        let count =
            self.batches.size * self.rows.size.div_ceil(self.tile[0]) * self.columns.size.div_ceil(self.tile[1]);
        let work = self.tile[0].saturating_mul(self.tile[1]).saturating_mul(self.depth.size);
        let grain = (MIN_TILE_WORK / 4 / work.max(1024)).max(1);
        // SAFETY: the caller vouches for the elements, and each tile is in one range.
        share(count, grain, &|tiles| unsafe { self.run_tiles(tiles) });
    }

    unsafe fn run_tiles(&self, tiles: Range<usize>) {
        let across = self.rows.size.div_ceil(self.tile[0]);
        let per_batch = across * self.columns.size.div_ceil(self.tile[1]);
        let part = |index: usize, step: usize, size: usize| index * step..size.min((index + 1) * step);
        let mut scratch: [Vec<T>; 3] = Default::default();
        for tile in tiles {
            let rows = part(tile % across, self.tile[0], self.rows.size);
            let columns = part(tile % per_batch / across, self.tile[1], self.columns.size);
            // SAFETY: by the caller's promise.
            unsafe { self.run_tile(tile / per_batch, rows, columns, &mut scratch) };
        }
    }

    unsafe fn run_tile(&self, batch: usize, rows: Range<usize>, columns: Range<usize>, scratch: &mut [Vec<T>; 3]) {
        let operand = |index: usize, axes| Operand {
            first: self.pointers[index].wrapping_offset(self.batches.offset(index, batch)),
            index,
            axes,
        };
        let result = operand(RESULT, [&self.rows, &self.columns]);
        let left = operand(LEFT, [&self.rows, &self.depth]);
        let right = operand(RIGHT, [&self.depth, &self.columns]);
        let step = if left.is_strided() && right.is_strided() { self.depth.size } else { GATHERED_DEPTH };
        let [for_result, for_left, for_right] = scratch;
        let tile = [rows.clone(), columns.clone()];
        // SAFETY: the ranges are within the axes, and the caller vouches for the elements.
        unsafe {
            let sums: Matrix<T> = result.part(&tile, for_result, self.accumulates);
            for start in (0..self.depth.size.max(1)).step_by(step.max(1)) {
                let depth = start..self.depth.size.min(start + step);
                let left = left.part(&[rows.clone(), depth.clone()], for_left, true);
                let right = right.part(&[depth.clone(), columns.clone()], for_right, true);
                T::multiply([rows.len(), columns.len(), depth.len()], sums, left, right, self.accumulates || start > 0);
            }
            result.put_back(&tile, sums);
        }
    }
}
