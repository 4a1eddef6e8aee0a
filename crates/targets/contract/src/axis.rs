//! Several loops as one side of a matrix.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

pub(crate) const RESULT: usize = 0;
pub(crate) const LEFT: usize = 1;
pub(crate) const RIGHT: usize = 2;

/// One loop of a contraction.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Loop {
    /// How many rounds it has.
    pub size: usize,
    /// How many elements a round moves the result, the left and the right operand on.
    pub strides: [isize; 3],
}

/// Loops, outermost first, whose rounds are counted as one.
pub(crate) struct Axis {
    loops: SmallVec<[Loop; 4]>,
    pub size: usize,
}

impl Axis {
    /// Orders the loops so that one of the `preferred` operands has a single stride, or else by the first of them.
    pub fn new(loops: impl Iterator<Item = Loop>, preferred: [usize; 2]) -> Self {
        let loops: SmallVec<[Loop; 4]> = loops.collect();
        let mut axis = Self { size: loops.iter().map(|each| each.size).product(), loops };
        for operand in [preferred[0], preferred[1], preferred[0]] {
            axis.loops.sort_by_key(|each| Reverse(each.strides[operand].abs()));
            if axis.stride(operand).is_some() {
                break;
            }
        }
        axis
    }

    /// The step from each of an operand's elements to the next, if it is always the same, and forwards.
    pub fn stride(&self, operand: usize) -> Option<isize> {
        let stride = self.loops.last().map_or(1, |inner| inner.strides[operand]);
        let is_seamless = |pair: &[Loop]| pair[0].strides[operand] == pair[1].strides[operand] * pair[1].size as isize;
        (stride >= 0 && self.loops.windows(2).all(is_seamless)).then_some(stride)
    }

    /// Where an operand's element of this round is.
    pub fn offset(&self, operand: usize, mut round: usize) -> isize {
        let mut offset = 0;
        for each in self.loops.iter().rev() {
            offset += (round % each.size) as isize * each.strides[operand];
            round /= each.size;
        }
        offset
    }

    /// Where an operand's elements of these rounds are.
    pub fn offsets(&self, operand: usize, rounds: Range<usize>) -> Vec<isize> {
        let inner = self.loops.last().copied().unwrap_or(Loop { size: 1, strides: [0; 3] });
        let mut offsets = Vec::with_capacity(rounds.len());
        while offsets.len() < rounds.len() {
            let round = rounds.start + offsets.len();
            let first = self.offset(operand, round);
            let count = (inner.size - round % inner.size).min(rounds.end - round);
            offsets.extend((0..count as isize).map(|step| first + step * inner.strides[operand]));
        }
        offsets
    }
}
