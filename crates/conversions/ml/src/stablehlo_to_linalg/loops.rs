//! Imperative code on tensors. Each loop is told which variables it assigns, and carries their values.

use std::cell::Cell;

use mlirs::dialects::scf;
use mlirs::{Type, ValueId};

use super::elements::held;
use super::tensor::Tensor;
use crate::common::{self, Emitter, Scalar};

/// A scalar, or a tensor that is updated an element at a time.
pub(super) struct Variable<'b> {
    b: Emitter<'b>,
    value: Cell<ValueId>,
    element: Type,
}

impl<'b> Variable<'b> {
    pub fn new(start: Scalar<'b>) -> Self {
        Self { b: start.b, value: Cell::new(start.id), element: start.ty }
    }

    pub fn of(start: &Tensor<'b>) -> Self {
        Self { b: start.b, value: Cell::new(start.value()), element: start.element }
    }

    pub fn zeros(b: Emitter<'b>, shape: &[i64], element: Type) -> Self {
        Self::of(&Tensor::number(b, 0.0, shape, element))
    }

    pub fn get(&self) -> Scalar<'b> {
        Scalar { b: self.b, id: self.value.get(), ty: self.element }
    }

    pub fn set(&self, value: Scalar<'b>) {
        self.value.set(value.id);
    }

    pub fn at(&self, indices: &[Scalar<'b>]) -> Scalar<'b> {
        common::extract(self.b, self.value.get(), indices).as_type(held(self.element))
    }

    pub fn put(&self, indices: &[Scalar<'b>], value: Scalar<'b>) {
        self.value.set(common::insert(value, self.value.get(), indices));
    }

    pub fn tensor(&self) -> Tensor<'b> {
        Tensor::of(self.b, self.value.get(), self.element)
    }

    pub fn assign(&self, tensor: &Tensor<'b>) {
        self.value.set(tensor.value());
    }
}

/// The bound of a loop.
pub(super) trait Bound<'b> {
    fn value(self, b: Emitter<'b>) -> ValueId;
}

impl<'b> Bound<'b> for i64 {
    fn value(self, b: Emitter<'b>) -> ValueId {
        Scalar::index(b, self).id
    }
}

impl<'b> Bound<'b> for Scalar<'b> {
    fn value(self, _: Emitter<'b>) -> ValueId {
        self.id
    }
}

fn values(variables: &[&Variable<'_>]) -> Vec<ValueId> {
    variables.iter().map(|variable| variable.value.get()).collect()
}

fn assign(variables: &[&Variable<'_>], values: &[ValueId]) {
    for (variable, &value) in variables.iter().zip(values) {
        variable.value.set(value);
    }
}

/// Runs `body` for each index from `start` up to `end`. It assigns `variables`, of which there is at least one.
pub(super) fn repeat<'b>(
    start: impl Bound<'b>,
    end: impl Bound<'b>,
    variables: &[&Variable<'b>],
    body: impl FnOnce(Scalar<'b>),
) {
    let b = variables[0].b;
    let results = scf::for_(b, start.value(b), end.value(b), 1.value(b), &values(variables), |_, counter, carried| {
        assign(variables, carried);
        body(Scalar::of(b, counter));
        values(variables)
    });
    assign(variables, &results);
}

/// Runs `body` for each index of `shape`, in row-major order.
pub(super) fn repeat_over<'b>(shape: &[i64], variables: &[&Variable<'b>], body: &dyn Fn(&[Scalar<'b>])) {
    fn enter<'b>(shape: &[i64], outer: &[Scalar<'b>], variables: &[&Variable<'b>], body: &dyn Fn(&[Scalar<'b>])) {
        let Some((&size, rest)) = shape.split_first() else { return body(outer) };
        let inner = |index| enter(rest, &[outer, &[index]].concat(), variables, body);
        if size == 1 { inner(Scalar::index(variables[0].b, 0)) } else { repeat(0, size, variables, inner) }
    }
    if !shape.contains(&0) {
        enter(shape, &[], variables, body);
    }
}

/// Runs `body` if `condition` holds.
pub(super) fn when<'b>(condition: Scalar<'b>, variables: &[&Variable<'b>], body: impl FnOnce()) {
    let b = condition.b;
    let before = values(variables);
    let types: Vec<Type> = before.iter().map(|&value| b.type_of(value)).collect();
    let then = |_: &mlirs::SharedBuilder<'_>| {
        body();
        values(variables)
    };
    assign(variables, &scf::if_(b, &types, condition.id, then, |_| before.clone()));
}

/// The sum of `term` over the indices from `start` up to `end`, added to `first`.
pub(super) fn sum<'b>(
    first: Scalar<'b>,
    start: impl Bound<'b>,
    end: impl Bound<'b>,
    term: impl FnOnce(Scalar<'b>) -> Scalar<'b>,
) -> Scalar<'b> {
    let total = Variable::new(first);
    repeat(start, end, &[&total], |index| total.set(total.get() + term(index)));
    total.get()
}
