//! The syntax that `gpu`'s `.td` leaves to code.

mod attributes;
mod directives;
mod regions;

pub(super) use attributes::refuse_type;
