//! The result types that follow from an op's other parts.

pub(crate) mod elementwise;
