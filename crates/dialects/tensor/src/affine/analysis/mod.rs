//! What the loop transformations need to know: which ops touch which memory, when two may touch the same element, and
//! how often a loop runs.

mod arguments;
mod dependence;
mod memory;
mod trip_count;

pub(super) use arguments::Overlaps;
pub(super) use dependence::{Pair, may_conflict_where};
pub(super) use memory::{Origin, Touch, touches, touches_of_one};
pub(super) use trip_count::{TripCount, difference, proves_ordered};
