//! Giving a structured op destinations that bufferization need not copy.

use hashbrown::HashSet;
use mlirs::dialects::{linalg, tensor};
use mlirs::interfaces::affine::Expr;
use mlirs::interfaces::destination_style::tied_init;
use mlirs::interfaces::structured::{LoopNest, is_structured};
use mlirs::pass::Rewriter;
use mlirs::{Build, InsertionPoint, Mapping, Op, OpId, Value, ValueId};

use super::facts::{Facts, Uniform, overwrites};
use crate::formula::build_constant;

/// `read_later` holds the inputs of the ops after this one, and gains its own.
pub(super) fn choose(
    rewriter: &mut Rewriter<'_>,
    id: OpId,
    facts: &Facts,
    inlined: &HashSet<OpId>,
    read_later: &mut HashSet<ValueId>,
) {
    let Some(nest) = LoopNest::of(rewriter.op(id)) else { return };
    rewriter.set_insertion_point(InsertionPoint::Before(id));
    for position in nest.input_count..nest.maps.len() {
        let op = rewriter.op(id);
        let init = op.operand(position);
        let destination = if overwrites(op, &nest, position) {
            let earlier = before_producers(init, |op| inlined.contains(&op.id()));
            if facts.is_placed(init) {
                earlier.id()
            } else if let Some(input) = last_read_input(op, &nest, position, read_later) {
                input
            } else {
                let earlier = earlier.id();
                fresh(rewriter, earlier).unwrap_or(earlier)
            }
        } else if let Some(uniform) = facts.uniform(init).filter(|_| !facts.is_placed(init)) {
            let element = init.ty().element_type_or_self();
            let like = tied_init(init).unwrap_or(init).id();
            let Some(empty) = fresh(rewriter, like) else { continue };
            let value = match uniform {
                Uniform::Constant(value) => build_constant(rewriter, value, element),
                Uniform::Value(value) => value,
            };
            let fill = linalg::build_fill(rewriter, value, empty);
            rewriter.result(fill)
        } else {
            continue;
        };
        rewriter.set_operand(id, position, destination);
    }
    read_later.extend(rewriter.op(id).operands().ids());
}

/// The destination from which `value` is made by a chain of ops that `is_passed`.
fn before_producers<'a>(mut value: Value<'a>, is_passed: impl Fn(Op<'_>) -> bool) -> Value<'a> {
    while let Some(init) = tied_init(value).filter(|_| value.defining_op().is_some_and(&is_passed)) {
        value = init;
    }
    value
}

/// A new `tensor.empty` of the shape of `like`, if that is known without asking it.
fn fresh(rewriter: &mut Rewriter<'_>, like: ValueId) -> Option<ValueId> {
    let like = rewriter.value(like);
    let ty = like.ty();
    let empty = match like.defining_op().filter(|op| op.is::<tensor::EmptyOp>()).map(Op::id) {
        Some(empty) => rewriter.clone_op(empty, &mut Mapping::new()),
        None if ty.has_static_shape() => tensor::EmptyOp::build(rewriter, ty, &[]),
        None => return None,
    };
    Some(rewriter.result(empty))
}

/// An input that nothing reads afterwards, and that the only destination can overwrite element by element.
fn last_read_input(op: Op<'_>, nest: &LoopNest, destination: usize, read_later: &HashSet<ValueId>) -> Option<ValueId> {
    let ty = op.operand(destination).ty();
    let written = &nest.maps[destination];
    if op.results().len() != 1 || !written.is_identity() {
        return None;
    }
    let is_aligned = |position: usize| {
        let mut subscripts = nest.maps[position].results.iter().enumerate();
        subscripts.all(|(at, subscript)| subscript.as_dim() == Some(at))
    };
    let is_free = |input: &Value<'_>| {
        let is_done = |usage: mlirs::Use<'_>| match usage.user() {
            user if user == op => is_aligned(usage.index()),
            user => user.block() == op.block() && user.is_before(op),
        };
        input.ty() == ty
            && !read_later.contains(&input.id())
            && input.defining_op().is_some_and(|producer| producer.block() == op.block() && is_structured(producer))
            && input.uses().all(is_done)
    };
    op.operands().take(nest.input_count).find(is_free).map(Value::id)
}
