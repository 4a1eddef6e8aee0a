//! The syntax that the `.td` leaves to code.

mod attributes;
mod convolution;
mod directives;
pub(crate) mod fields;
mod ops;
mod signatures;

pub(super) use attributes::parse_long_bounds;
