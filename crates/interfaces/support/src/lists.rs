//! One list among those of a `VariadicOfVariadic` operand group.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use mlirs::{Attribute, DenseArray, Values};

/// Up to this many sizes are added up on each call.
const FEW: usize = 16;

/// Where each list starts, by the sizes. Callers go through the successors of a switch one by one, which would
/// otherwise take quadratic time.
#[derive(Default)]
struct Starts(Mutex<HashMap<Attribute, Vec<usize>>>);

fn starts(sizes: DenseArray<'_>) -> impl Iterator<Item = usize> {
    std::iter::once(0).chain(sizes.integers()).scan(0usize, |start, size| {
        *start = start.saturating_add(size.max(0) as usize);
        Some(*start)
    })
}

fn bounds(group: Values<'_>, attribute: Attribute, index: usize) -> Option<Range<usize>> {
    let sizes = attribute.as_dense_array()?;
    if index < FEW {
        let mut starts = starts(sizes).skip(index);
        return Some(starts.next()?..starts.next()?);
    }
    let known = group.first()?.context().derived(Starts::default);
    let mut known = known.0.lock().unwrap_or_else(PoisonError::into_inner);
    let starts = known.entry(attribute).or_insert_with(|| starts(sizes).collect());
    Some(*starts.get(index)?..*starts.get(index + 1)?)
}

/// The list at `index`, of those whose lengths are `sizes`; empty if there is none.
pub fn operand_list(group: Values<'_>, sizes: Option<Attribute>, index: usize) -> Values<'_> {
    match sizes.and_then(|sizes| bounds(group, sizes, index)) {
        Some(bounds) => group.slice(bounds),
        None => group.after(group.len()),
    }
}
