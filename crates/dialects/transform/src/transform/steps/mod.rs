//! What each op of the dialect does. The algorithms are with the dialects that they transform.

mod bufferization;
mod control;
mod general;
mod loops;
mod navigation;
mod patterns;
mod structured;
mod tiling;

use mlirs::{Op, OpId, Value};

use super::{Failure, Outcome, State};

/// Makes each op a step, by a function of its view and the state.
macro_rules! steps {
    ($($access:ident $view:ident => $apply:expr,)*) => {
        pub(super) fn attach() {$(
            $view::op_name().attach_transform(Access::$access, |op, state| {
                let apply: fn($view<'_>, &mut State<'_>) -> Outcome = $apply;
                apply(op.downcast().expect("it is attached to this kind of op"), state)
            });
        )*}
    };
}
use steps;

pub(super) fn attach() {
    bufferization::attach();
    control::attach();
    general::attach();
    loops::attach();
    navigation::attach();
    patterns::attach();
    structured::attach();
    tiling::attach();
}

/// `root` and the ops inside it, each after its content.
fn inner_first(root: Op<'_>) -> Vec<OpId> {
    let mut order = Vec::new();
    let mut pending = vec![root];
    while let Some(op) = pending.pop() {
        order.push(op.id());
        pending.extend(op.regions().flat_map(|region| region.ops()));
    }
    order.reverse();
    order
}

/// The op of a handle that must have just one.
fn only_op(step: Op<'_>, handle: Value<'_>, state: &State<'_>) -> Outcome<OpId> {
    match state.ops(handle)?[..] {
        [op] => Ok(op),
        ref ops => Err(Failure::silenceable(step, format_args!("requires exactly one target op, got {}", ops.len()))),
    }
}

/// For [`State::rewrite_each`]: one op for each result.
fn one_each(ops: impl IntoIterator<Item = OpId>) -> Vec<Vec<OpId>> {
    ops.into_iter().map(|op| vec![op]).collect()
}
