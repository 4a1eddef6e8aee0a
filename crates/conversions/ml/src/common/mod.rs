//! Building `linalg` on tensors, and the arithmetic in its bodies.

mod rewrite;
mod scalar;
mod tensors;

use mlirs::SharedBuilder;
pub(crate) use rewrite::{cast, inline_region};
pub(crate) use scalar::{Scalar, range_of, signless};
pub(crate) use tensors::*;

/// A builder with one lifetime, so that scalars can hold it. In a region's closure, go on using the outer one.
pub(crate) type Emitter<'b> = &'b SharedBuilder<'b>;
