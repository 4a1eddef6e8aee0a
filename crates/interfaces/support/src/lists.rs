//! One list among those of a `VariadicOfVariadic` operand group.

use std::cell::RefCell;

use mlirs::{Attribute, DenseArray, Values};

thread_local! {
    /// The sizes that were last asked about, and where each of their lists starts. Callers go through the successors
    /// of a switch one by one, which would otherwise take quadratic time.
    static STARTS: RefCell<(Option<Attribute>, Vec<usize>)> = const { RefCell::new((None, Vec::new())) };
}

/// The list at `index`, of those whose lengths are `sizes`; empty if there is none.
pub fn operand_list(group: Values<'_>, sizes: Option<Attribute>, index: usize) -> Values<'_> {
    STARTS.with_borrow_mut(|(known, starts)| {
        if *known != sizes {
            *known = sizes;
            starts.clear();
            let sizes = sizes.and_then(Attribute::as_dense_array).into_iter().flat_map(DenseArray::integers);
            starts.extend(std::iter::once(0).chain(sizes).scan(0usize, |start, size| {
                *start = start.saturating_add(size.max(0) as usize);
                Some(*start)
            }));
        }
        starts.get(index..=index + 1).map_or(group.after(group.len()), |bounds| group.slice(bounds[0]..bounds[1]))
    })
}
