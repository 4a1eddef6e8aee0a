//! What `gpu`'s ops, types and attributes must satisfy beyond their `.td`.

mod attributes;
mod kernels;
mod memory;
mod threads;

pub(super) use kernels::discardable;
pub(super) use threads::distribution;

/// Returns an error of `$place`, an op or a location, unless a condition holds.
macro_rules! require {
    ($place:expr, $holds:expr, $($message:tt)+) => {
        match $holds {
            true => {}
            false => return Err($place.error(format!($($message)+))),
        }
    };
}
pub(crate) use require;
