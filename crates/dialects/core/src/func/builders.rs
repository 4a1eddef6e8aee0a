//! Functions that make a `func.func`, whose arguments and terminator follow from its type.

use mlirs::{Name, OpId, RegionBody, SharedBuilder, Type, ValueId};

use super::{_functions as generated, FuncOp, return_};

/// Makes a public [`FuncOp`]. `body` is given the arguments, and gives what to return from the block that it ends in.
#[inline]
#[track_caller]
pub fn func(
    builder: &SharedBuilder<'_>,
    name: impl Into<Name>,
    inputs: &[Type],
    results: &[Type],
    body: impl FnOnce(&SharedBuilder<'_>, &[ValueId]) -> Vec<ValueId>,
) -> OpId {
    let body = RegionBody::new(inputs, |builder, arguments| {
        return_(builder, &body(builder, arguments));
    });
    generated::func(builder, name, Type::function(inputs, results), body)
}

/// Makes a private [`FuncOp`] with no body.
#[inline]
#[track_caller]
pub fn declare(builder: &SharedBuilder<'_>, name: impl Into<Name>, inputs: &[Type], results: &[Type]) -> OpId {
    let op = generated::func(builder, name, Type::function(inputs, results), RegionBody::empty());
    FuncOp::set_sym_visibility(&mut *builder.borrow_mut(), op, Some("private".into()));
    op
}
