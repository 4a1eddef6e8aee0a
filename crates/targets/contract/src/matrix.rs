//! A part of an operand as a strided matrix, and the product of two.

use std::ops::Range;

use gemm_common::Parallelism;

use crate::axis::Axis;

const CACHE_LINE: usize = 64;
/// A shorter run of elements is not worth a call of `memcpy`.
const MIN_COPIED_RUN: usize = 4;

/// Where a matrix is.
#[derive(Clone, Copy)]
pub(crate) struct Matrix<T> {
    first: *mut T,
    /// From one row to the next, and from one column to the next.
    strides: [isize; 2],
}

/// `f32` or `f64`.
pub(crate) trait Element: Copy + Send + Sync {
    /// Adds the product to `sums`, or replaces them. The sizes are the rows, the columns and the depth.
    ///
    /// # Safety
    /// The matrices are valid for those sizes, and `sums` is apart from the others.
    unsafe fn multiply(sizes: [usize; 3], sums: Matrix<Self>, left: Matrix<Self>, right: Matrix<Self>, adds: bool);
}

#[rustfmt::skip]
macro_rules! element {
    ($ty:ident, $library:ident) => {
        impl Element for $ty {
            unsafe fn multiply(
                sizes: [usize; 3],
                sums: Matrix<$ty>,
                left: Matrix<$ty>,
                right: Matrix<$ty>,
                adds: bool,
            ) {
                let [rows, columns, depth] = sizes;
                // SAFETY: by the caller's promise. The library goes down columns, so it is given the transposed product.
                unsafe {
                    $library::gemm::$ty::get_gemm_fn()(
                        columns, rows, depth,
                        sums.first, sums.strides[0], sums.strides[1], adds,
                        right.first, right.strides[0], right.strides[1],
                        left.first, left.strides[0], left.strides[1],
                        1.0, 1.0, false, false, false, Parallelism::None,
                    )
                };
            }
        }
    };
}

element!(f32, gemm_f32);
element!(f64, gemm_f64);

/// One batch of an operand.
pub(crate) struct Operand<'a, T> {
    pub first: *mut T,
    /// Its position among the strides of a loop.
    pub index: usize,
    pub axes: [&'a Axis; 2],
}

impl<T: Element> Operand<'_, T> {
    fn strides(&self) -> Option<[isize; 2]> {
        Some([self.axes[0].stride(self.index)?, self.axes[1].stride(self.index)?])
    }

    pub fn is_strided(&self) -> bool {
        self.strides().is_some()
    }

    fn offsets(&self, ranges: &[Range<usize>; 2]) -> [Vec<isize>; 2] {
        [0, 1].map(|side| self.axes[side].offsets(self.index, ranges[side].clone()))
    }

    /// Some rows and columns: where they are, or else in `scratch`, to which they are copied if they are to be read.
    ///
    /// # Safety
    /// The elements are valid.
    pub unsafe fn part(&self, ranges: &[Range<usize>; 2], scratch: &mut Vec<T>, is_read: bool) -> Matrix<T> {
        if let Some(strides) = self.strides() {
            let offset = ranges[0].start as isize * strides[0] + ranges[1].start as isize * strides[1];
            return Matrix { first: self.first.wrapping_offset(offset), strides };
        }
        scratch.reserve(ranges[0].len() * ranges[1].len() + CACHE_LINE);
        let first = scratch.as_mut_ptr().map_addr(|address| address.next_multiple_of(CACHE_LINE));
        let mut target = first;
        if is_read {
            let [rows, columns] = self.offsets(ranges);
            // SAFETY: the caller vouches for the source, and `scratch` has room for all the runs.
            for_each_run(&rows, &columns, |offset, length| unsafe {
                target.copy_from_nonoverlapping(self.first.offset(offset), length);
                target = target.add(length);
            });
        }
        Matrix { first, strides: [ranges[1].len() as isize, 1] }
    }

    /// Copies a [`part`](Self::part) back, if it is not in its place.
    ///
    /// # Safety
    /// The elements are valid, and those of `part` have been written.
    pub unsafe fn put_back(&self, ranges: &[Range<usize>; 2], part: Matrix<T>) {
        if self.is_strided() {
            return;
        }
        let [rows, columns] = self.offsets(ranges);
        let mut source = part.first;
        // SAFETY: by the caller's promise.
        for_each_run(&rows, &columns, |offset, length| unsafe {
            source.copy_to_nonoverlapping(self.first.offset(offset), length);
            source = source.add(length);
        });
    }
}

/// Gives the offset and the length of each run of neighbouring elements, row by row.
fn for_each_run(rows: &[isize], columns: &[isize], mut visit: impl FnMut(isize, usize)) {
    let runs: Vec<(isize, usize)> = columns.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run.len())).collect();
    for row in rows {
        if runs.len() * MIN_COPIED_RUN > columns.len() {
            columns.iter().for_each(|column| visit(row + column, 1));
        } else {
            runs.iter().for_each(|&(start, length)| visit(row + start, length));
        }
    }
}
