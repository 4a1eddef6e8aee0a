//! Types.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Type(u32);

pub(crate) struct Types;
