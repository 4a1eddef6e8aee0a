//! Integers and floats, against the processor's and against known values.

mod float;
mod integer;
