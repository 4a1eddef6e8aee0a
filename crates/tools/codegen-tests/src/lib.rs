//! Dialects that use all that `mlirs-codegen` can generate, for the tests beside them.

pub mod demo;
#[cfg(doctest)]
mod does_not_compile;
pub mod wires;

/// Names and text that need care.
pub mod awkward {
    include!(concat!(env!("OUT_DIR"), "/awkward.rs"));
}

/// Interfaces that belong to no dialect.
pub mod costs {
    include!(concat!(env!("OUT_DIR"), "/costs.rs"));
}
