//! What the code from `mlirs-codegen` calls, so that each of its accessors and builders is one line.

mod convert;
mod enums;
mod functions;
mod ops;
mod wrappers;

pub use convert::{FromParam, IntoParam, param};
pub use enums::{FlagTable, unknown_case};
pub use functions::*;
pub use ops::*;
pub use wrappers::*;

pub use crate::{
    __attribute_wrapper as attribute_wrapper, __enumeration as enumeration, __flag_set as flag_set,
    __op_view as op_view, __type_wrapper as type_wrapper,
};
