//! Functions for the ops whose regions have arguments and terminators that follow from the op.

use mlirs::{Build, InsertionPoint, RegionBody, SharedBuilder, Type, ValueId};

use super::{_functions as generated, condition, yield_};

/// Makes a [`ForOp`](super::ForOp). `body` is given the counter and the carried values, and gives the next round's.
#[inline]
#[track_caller]
pub fn for_(
    builder: &SharedBuilder<'_>,
    lower_bound: ValueId,
    upper_bound: ValueId,
    step: ValueId,
    init_args: &[ValueId],
    body: impl FnOnce(&SharedBuilder<'_>, ValueId, &[ValueId]) -> Vec<ValueId>,
) -> Vec<ValueId> {
    let argument_types = types_of(builder, &[&[lower_bound], init_args].concat());
    let region = yielding(&argument_types, |builder, arguments| body(builder, arguments[0], &arguments[1..]));
    generated::for_(builder, &argument_types[1..], lower_bound, upper_bound, step, init_args, region)
}

/// As [`for_`], where `body` needs the builder itself, such as a rewriter.
#[track_caller]
pub fn build_for<B: Build>(
    builder: &mut B,
    [lower_bound, upper_bound, step]: [ValueId; 3],
    init_args: &[ValueId],
    body: impl FnOnce(&mut B, ValueId, &[ValueId]) -> Vec<ValueId>,
) -> Vec<ValueId> {
    let types: Vec<Type> =
        [lower_bound].iter().chain(init_args).map(|&value| builder.module().value(value).ty()).collect();
    let op = super::ForOp::build(builder, &types[1..], lower_bound, upper_bound, step, init_args);
    let block = builder.enter_new_block(builder.module().op(op).region(0).id(), &types);
    let arguments = builder.module().block(block).arguments().ids();
    let yielded = body(builder, arguments[0], &arguments[1..]);
    super::YieldOp::build(builder, &yielded);
    builder.set_insertion_point(InsertionPoint::After(op));
    builder.module().op(op).results().ids()
}

/// Makes an [`IfOp`](super::IfOp) with both regions. Each closure gives values of `result_types`.
#[inline]
#[track_caller]
pub fn if_(
    builder: &SharedBuilder<'_>,
    result_types: &[Type],
    condition: ValueId,
    then: impl FnOnce(&SharedBuilder<'_>) -> Vec<ValueId>,
    otherwise: impl FnOnce(&SharedBuilder<'_>) -> Vec<ValueId>,
) -> Vec<ValueId> {
    let then = yielding(&[], |builder, _| then(builder));
    let otherwise = yielding(&[], |builder, _| otherwise(builder));
    generated::if_(builder, result_types, condition, then, otherwise)
}

/// Makes an [`IfOp`](super::IfOp) with no results and no `else`.
#[inline]
#[track_caller]
pub fn if_then(builder: &SharedBuilder<'_>, condition: ValueId, then: impl FnOnce(&SharedBuilder<'_>)) {
    generated::if_(builder, &[], condition, RegionBody::new(&[], |builder, _| then(builder)), RegionBody::empty());
}

/// Makes a [`WhileOp`](super::WhileOp). `before` gives whether to go on, and values of `result_types`. `after` is given
/// those, and gives the next arguments of `before`.
#[inline]
#[track_caller]
pub fn while_(
    builder: &SharedBuilder<'_>,
    result_types: &[Type],
    inits: &[ValueId],
    before: impl FnOnce(&SharedBuilder<'_>, &[ValueId]) -> (ValueId, Vec<ValueId>),
    after: impl FnOnce(&SharedBuilder<'_>, &[ValueId]) -> Vec<ValueId>,
) -> Vec<ValueId> {
    let before = RegionBody::new(&types_of(builder, inits), |builder, arguments| {
        let (goes_on, values) = before(builder, arguments);
        condition(builder, goes_on, &values);
    });
    generated::while_(builder, result_types, inits, before, yielding(result_types, after))
}

/// A region that yields what `body` gives.
fn yielding<'a>(
    argument_types: &[Type],
    body: impl FnOnce(&SharedBuilder<'_>, &[ValueId]) -> Vec<ValueId> + 'a,
) -> RegionBody<'a> {
    RegionBody::new(argument_types, |builder, arguments| {
        yield_(builder, &body(builder, arguments));
    })
}

#[inline]
#[track_caller]
fn types_of(builder: &SharedBuilder<'_>, values: &[ValueId]) -> Vec<Type> {
    let mut types = Vec::with_capacity(values.len());
    for &value in values {
        types.push(builder.type_of(value));
    }
    types
}
