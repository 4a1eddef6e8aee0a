//! Slices: an offset, a size and a stride for each dimension.
//!
//! An op has one if its `.td` lists `OffsetSizeAndStrideOpInterface` and has the operands `offsets`, `sizes` and
//! `strides`, each with a `static_…` list. It needs no Rust but a call of [`verify_slice`] in its verifier.

use mlirs::{DYNAMIC, DenseArray, Op, Result, ValueId, Values};

use super::checks::{dynamic_count, verify_mixed_list};
use super::rewrite::Mixed;

/// A box of elements.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Slice {
    /// Where it starts.
    pub offsets: Vec<Mixed>,
    /// How many elements it takes.
    pub sizes: Vec<Mixed>,
    /// How far apart they are.
    pub strides: Vec<Mixed>,
}

/// The static list and the operands of the offsets, the sizes and the strides.
fn declared_lists(op: Op<'_>) -> Option<[(DenseArray<'static>, Values<'_>); 3]> {
    let operands = &op.name().spec()?.operands;
    let list = |name: &str, static_name: &str| {
        let group = operands.iter().position(|operand| operand.name == name)?;
        Some((op.attribute(static_name)?.as_dense_array()?, op.operand_group(group)))
    };
    Some([list("offsets", "static_offsets")?, list("sizes", "static_sizes")?, list("strides", "static_strides")?])
}

impl Slice {
    /// The slice that `op` picks, if it has `OffsetSizeAndStrideOpInterface`.
    pub fn of(op: Op<'_>) -> Option<Self> {
        if !op.name().implements("OffsetSizeAndStrideOpInterface") {
            return None;
        }
        let [offsets, sizes, strides] = declared_lists(op)?.map(|(numbers, operands)| Mixed::list(numbers, operands));
        Some(Self { offsets, sizes, strides })
    }

    /// One whose strides are all 1.
    pub fn contiguous(offsets: Vec<Mixed>, sizes: Vec<Mixed>) -> Self {
        Self { strides: vec![Mixed::Static(1); sizes.len()], offsets, sizes }
    }

    /// One that starts at the origin, and whose strides are all 1.
    pub fn from_origin(sizes: Vec<Mixed>) -> Self {
        Self::contiguous(vec![Mixed::Static(0); sizes.len()], sizes)
    }

    /// The offsets, sizes and strides.
    pub fn lists(&self) -> [&[Mixed]; 3] {
        [&self.offsets, &self.sizes, &self.strides]
    }

    /// The three lists, with [`DYNAMIC`] for each operand.
    pub fn numbers(&self) -> [Vec<i64>; 3] {
        self.lists().map(Mixed::numbers)
    }

    /// The operands of the three lists.
    pub fn operands(&self) -> [Vec<ValueId>; 3] {
        self.lists().map(Mixed::operands)
    }

    /// Makes each constant operand that is valid in its place a number. Returns whether there was one.
    pub fn settle(&mut self, near: Op<'_>) -> bool {
        Mixed::settle(&mut self.offsets, near, |offset| offset >= 0)
            | Mixed::settle(&mut self.sizes, near, |size| size >= 0)
            | Mixed::settle(&mut self.strides, near, |stride| stride != 0)
    }

    /// Whether every offset is known to be 0.
    pub fn has_zero_offsets(&self, near: Op<'_>) -> bool {
        self.offsets.iter().all(|offset| offset.constant(near) == Some(0))
    }

    /// Whether every stride is known to be 1.
    pub fn has_unit_strides(&self, near: Op<'_>) -> bool {
        self.strides.iter().all(|stride| stride.constant(near) == Some(1))
    }

    /// Whether it is known to be all of something of `shape`.
    pub fn covers(&self, shape: &[i64], near: Op<'_>) -> bool {
        self.has_zero_offsets(near)
            && self.has_unit_strides(near)
            && self.sizes.iter().map(|size| size.constant(near)).eq(shape.iter().copied().map(Some))
    }

    /// Whether the two have the same operands or constants throughout.
    pub fn is_same_as(&self, other: &Self, near: Op<'_>) -> bool {
        let is_same_list = |(left, right): (&[Mixed], &[Mixed])| {
            left.len() == right.len() && left.iter().zip(right).all(|(left, &right)| left.is_same_as(right, near))
        };
        self.lists().into_iter().zip(other.lists()).all(is_same_list)
    }

    /// Why its static numbers show that it does not fit in `shape`.
    pub fn overrun(&self, shape: &[i64]) -> Option<String> {
        let [offsets, sizes, strides] = self.numbers();
        overrun([&offsets, &sizes, &strides], shape)
    }

    /// For each dimension, whether a value of the shape `reduced` leaves it out. Where sizes of 1 leave a choice, the
    /// first ones go.
    pub fn dropped_dimensions(&self, reduced: &[i64]) -> Vec<bool> {
        let mut remaining = reduced.iter().rev().peekable();
        let mut dropped = vec![false; self.sizes.len()];
        for (at, &size) in self.sizes.iter().enumerate().rev() {
            dropped[at] = remaining.next_if(|&&kept| size != Mixed::Static(1) || kept == 1).is_none();
        }
        dropped
    }
}

/// As [`Slice::overrun`], for offsets, sizes and strides that have [`DYNAMIC`] for each operand.
pub fn overrun([offsets, sizes, strides]: [&[i64]; 3], shape: &[i64]) -> Option<String> {
    shape.iter().enumerate().find_map(|(dimension, &limit)| {
        let offset = offsets[dimension];
        let size = sizes[dimension];
        let stride = strides[dimension];
        if limit == DYNAMIC || offset == DYNAMIC {
            return None;
        }
        if offset >= limit {
            return Some(format!("offset {dimension} is out-of-bounds: {offset} >= {limit}"));
        }
        let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
        (size != DYNAMIC && stride != DYNAMIC && last >= i128::from(limit))
            .then(|| format!("slice along dimension {dimension} runs out-of-bounds: {last} >= {limit}"))
    })
}

/// Which sizes of 1 to leave out of `full` to get `reduced`, if that can be done. Given a choice, the last ones go.
pub fn rank_reduction_mask(full: &[i64], reduced: &[i64]) -> Option<Vec<bool>> {
    let mut remaining = reduced.iter().peekable();
    let is_dropped = |size: &i64| match remaining.next_if_eq(&size) {
        Some(_) => Some(false),
        None => (*size == 1).then_some(true),
    };
    let mask = full.iter().map(is_dropped).collect::<Option<_>>()?;
    remaining.next().is_none().then_some(mask)
}

/// The items of a list, one for each dimension, that are not `dropped`.
pub fn kept<T: Copy>(list: &[T], dropped: &[bool]) -> Vec<T> {
    list.iter().zip(dropped).filter(|(_, is_dropped)| !**is_dropped).map(|(item, _)| *item).collect()
}

/// Checks that `op` has `offset_count` offsets, and `rank` sizes and strides. Gives their static lists.
pub fn verify_slice(op: Op<'_>, offset_count: usize, rank: usize) -> Result<[Vec<i64>; 3]> {
    let fail = |message: String| Err(op.location().error(message));
    let lists = declared_lists(op).ok_or_else(|| op.error("requires offsets, sizes and strides"))?;
    let [offsets, sizes, strides] = lists;
    for (name, (numbers, operands)) in [("sizes", sizes), ("strides", strides), ("offsets", offsets)] {
        let given = operands.len();
        let wanted = dynamic_count(numbers.integers());
        if given != wanted {
            return fail(format!(
                "expected the number of '{name}' to match the number of dynamic entries in 'static_{name}' \
                 ({given} vs {wanted})"
            ));
        }
    }
    let unequal = |left: &str, left_count: usize, right: &str, right_count: usize| {
        fail(format!(
            "expected mixed {left} rank to match mixed {right} rank ({left_count} vs {right_count}) so the rank of \
             the result type is well-formed."
        ))
    };
    if (offsets.0.len(), offset_count) != (1, 1) && offsets.0.len() != sizes.0.len() {
        return unequal("offsets", offsets.0.len(), "sizes", sizes.0.len());
    }
    if sizes.0.len() != strides.0.len() {
        return unequal("sizes", sizes.0.len(), "strides", strides.0.len());
    }
    verify_mixed_list(op, "offset", offset_count, offsets.0, offsets.1)?;
    verify_mixed_list(op, "size", rank, sizes.0, sizes.1)?;
    for (name, numbers) in [("offsets", offsets.0), ("sizes", sizes.0)] {
        if let Some(negative) = numbers.integers().find(|&number| number < 0 && number != DYNAMIC) {
            return fail(format!("expected {name} to be non-negative, but got {negative}"));
        }
    }
    Ok(lists.map(|(numbers, _)| numbers.integers().collect()))
}
