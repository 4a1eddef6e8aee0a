//! What the function for each op calls.

use crate::{BlockId, NamedAttribute, OpId, OpName, Param, RegionBody, SharedBuilder, ValueId, eval};

/// What a function gives for the op that it made.
pub trait Made {
    fn of(builder: &SharedBuilder<'_>, op: OpId) -> Self;
}

impl Made for OpId {
    fn of(_builder: &SharedBuilder<'_>, op: OpId) -> Self {
        op
    }
}

impl Made for ValueId {
    #[track_caller]
    fn of(builder: &SharedBuilder<'_>, op: OpId) -> Self {
        builder.borrow_mut().result(op)
    }
}

impl Made for Option<ValueId> {
    fn of(builder: &SharedBuilder<'_>, op: OpId) -> Self {
        builder.borrow_mut().module().op(op).results().first().map(|result| result.id())
    }
}

impl Made for Vec<ValueId> {
    fn of(builder: &SharedBuilder<'_>, op: OpId) -> Self {
        builder.borrow_mut().module().op(op).results().ids().to_vec()
    }
}

impl<const N: usize> Made for [ValueId; N] {
    #[track_caller]
    fn of(builder: &SharedBuilder<'_>, op: OpId) -> Self {
        Vec::of(builder, op).try_into().expect("the op has the results that it declares")
    }
}

/// Fills the variadic region of `op`, which starts at `first`.
#[track_caller]
pub fn fill_regions(builder: &SharedBuilder<'_>, op: OpId, first: usize, bodies: Vec<RegionBody<'_>>) {
    for (index, body) in (first..).zip(bodies) {
        builder.fill_region(op, index, body);
    }
}

/// An argument of an `OpBuilder`.
#[derive(Clone, Copy)]
pub enum Argument<'a> {
    /// The default that the `.td` gives.
    Default,
    Param(Param<'a>),
    Float(f64),
    String(&'a str),
    Value(ValueId),
    Values(&'a [ValueId]),
    Block(BlockId),
    Blocks(&'a [BlockId]),
    NamedAttributes(&'a [NamedAttribute]),
}

impl<'a> Argument<'a> {
    pub fn of(value: impl super::IntoParam<'a>) -> Self {
        Self::Param(value.into_param())
    }

    pub fn or_default<T>(value: Option<T>, convert: impl FnOnce(T) -> Self) -> Self {
        value.map_or(Self::Default, convert)
    }
}

/// Makes an op with the `OpBuilder` at `index` in its `.td`.
#[track_caller]
pub fn run_builder(builder: &SharedBuilder<'_>, name: OpName, index: usize, arguments: &[Argument<'_>]) -> OpId {
    let mut builder = builder.borrow_mut();
    let Some(state) = eval::run_builder(builder.module(), builder.location(), name, index, arguments) else {
        let signature = name.spec().map_or("", |spec| &spec.builders[index].signature);
        panic!("the builder {signature} of '{name}' cannot make an op of these arguments");
    };
    builder.create(&state)
}
