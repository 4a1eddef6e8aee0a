//! Ops that read or replace a part of a tensor.

use mlirs::{AsOp, Op, Value};
use mlirs_support::rewrite::Mixed;
use mlirs_support::slices::Slice;

use crate::affine::constant;
use crate::value_bounds::ValueBounds;

/// What an op does with its part, and the positions of the operands concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubsetAccess {
    /// Its one result is the part.
    Extraction {
        /// The whole.
        source: usize,
    },
    /// Its result, if it has one, is the whole with the part replaced.
    Insertion {
        /// The new part.
        source: usize,
        /// The whole, before.
        destination: usize,
    },
}

/// An op that reads or replaces a part of a tensor.
pub trait SubsetOpInterface<'a>: AsOp<'a> {
    /// Which of the two it does.
    fn access(&self) -> SubsetAccess;

    /// A box that holds every element that it touches, in the dimensions of the whole.
    fn accessed_slice(&self) -> Option<Slice>;

    /// Whether the part is every element of that box, in the box's order. A masked or permuted transfer says no.
    fn is_exact(&self) -> bool {
        true
    }

    /// Whether the part may reach past the end of the whole, so that reading it back need not give what was written.
    fn may_overrun(&self) -> bool {
        false
    }

    /// Whether this extraction may give way to the part that `insertion` has just put into its tensor, though the two are
    /// not exact or may overrun.
    fn reads_back(&self, _insertion: Op<'a>) -> bool {
        false
    }

    /// The whole.
    fn container(&self) -> Value<'a> {
        match self.access() {
            SubsetAccess::Extraction { source } => self.as_op().operand(source),
            SubsetAccess::Insertion { destination, .. } => self.as_op().operand(destination),
        }
    }
}

mlirs::op_interface!(SubsetOpInterface);

/// The interface of an op whose part is its [`Slice`].
pub struct SliceSubset<'a>(pub Op<'a>, pub SubsetAccess);

impl<'a> AsOp<'a> for SliceSubset<'a> {
    fn as_op(&self) -> Op<'a> {
        self.0
    }
}

impl<'a> SubsetOpInterface<'a> for SliceSubset<'a> {
    fn access(&self) -> SubsetAccess {
        self.1
    }

    fn accessed_slice(&self) -> Option<Slice> {
        Slice::of(self.0)
    }
}

fn exact_slice(op: Op<'_>) -> Option<Slice> {
    op.interface::<dyn SubsetOpInterface>().filter(|subset| subset.is_exact())?.accessed_slice()
}

/// Whether two ops would surely touch the same elements, given one tensor.
pub fn are_equivalent_subsets(left: Op<'_>, right: Op<'_>) -> bool {
    exact_slice(left)
        .zip(exact_slice(right))
        .is_some_and(|(first, second)| are_equivalent_slices(&first, &second, left))
}

/// Whether two ops would surely touch no element in common, given one tensor.
pub fn are_disjoint_subsets(left: Op<'_>, right: Op<'_>) -> bool {
    let slice = |op: Op<'_>| op.interface::<dyn SubsetOpInterface>()?.accessed_slice();
    slice(left).zip(slice(right)).is_some_and(|(first, second)| are_disjoint_slices(&first, &second, left))
}

/// Whether two slices surely have equal offsets, sizes and strides.
pub fn are_equivalent_slices(left: &Slice, right: &Slice, near: Op<'_>) -> bool {
    let are_equal = |(&first, &second): (&Mixed, &Mixed)| {
        if let Some((first, second)) = first.constant(near).zip(second.constant(near)) {
            return first == second;
        }
        first == second || {
            let mut bounds = ValueBounds::new(near.module());
            let [first, second] = [first, second].map(|index| bounds.mixed(index));
            bounds.proves_equal(first, second)
        }
    };
    left.sizes.len() == right.sizes.len()
        && left.lists().into_iter().flatten().zip(right.lists().into_iter().flatten()).all(are_equal)
}

/// Whether, in some dimension, one slice surely ends before the other starts.
pub fn are_disjoint_slices(left: &Slice, right: &Slice, near: Op<'_>) -> bool {
    let ends_before = |first: &Slice, second: &Slice, at: usize| {
        let stride = first.strides[at].constant(near).filter(|&stride| stride > 0)?;
        second.strides[at].constant(near).filter(|&stride| stride > 0)?;
        let indices = [first.offsets[at], first.sizes[at], second.offsets[at]];
        if let [Some(start), Some(size), Some(next)] = indices.map(|index| index.constant(near).map(i128::from)) {
            return Some(start + (size - 1) * i128::from(stride) < next);
        }
        let mut bounds = ValueBounds::new(near.module());
        let [start, size, next] = indices.map(|index| bounds.mixed(index));
        Some(bounds.proves_less(start + (size - constant(1)) * constant(stride), next))
    };
    left.sizes.len() == right.sizes.len()
        && (0..left.sizes.len())
            .any(|at| ends_before(left, right, at) == Some(true) || ends_before(right, left, at) == Some(true))
}
