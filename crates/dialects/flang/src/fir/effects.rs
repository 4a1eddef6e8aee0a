//! Memory effects that depend on the types of operands.

use mlirs::pass::{Effect, EffectKind, MemoryEffectOpInterface};
use mlirs::{AsOp, Dialect, Op, Value};

use super::query::FortranType;

/// Receives an op's effects.
pub(crate) type Report<'r, 'a> = &'r mut dyn FnMut(Effect<'a>);

/// An op, and the function that lists its effects.
pub(crate) struct Listed<'a>(pub Op<'a>, pub fn(Op<'a>, Report<'_, 'a>));

impl<'a> AsOp<'a> for Listed<'a> {
    fn as_op(&self) -> Op<'a> {
        self.0
    }
}

impl<'a> MemoryEffectOpInterface<'a> for Listed<'a> {
    fn effects(&self, report: Report<'_, 'a>) {
        self.1(self.0, report);
    }
}

/// Gives each op of `dialect` whose `.td` leaves its effects to code the effects that `model` lists.
pub(crate) fn attach(dialect: Dialect, model: for<'a> fn(Op<'a>) -> Box<dyn MemoryEffectOpInterface<'a> + 'a>) {
    for name in dialect.ops() {
        if name.implements("MemoryEffectOpInterface") && name.declared_effect_count().is_none() {
            name.attach::<dyn MemoryEffectOpInterface<'_>>(model);
        }
    }
}

/// Reports an access. A volatile one also reads and writes a resource of its own, which keeps all such in order.
pub(crate) fn access<'a>(report: Report<'_, 'a>, kind: EffectKind, memory: Value<'a>) {
    report(Effect::new(kind, Some(memory)));
    if memory.ty().is_volatile() {
        for kind in [EffectKind::Read, EffectKind::Write] {
            let mut effect = Effect::new(kind, None);
            effect.resource = "VolatileMemoryResource";
            report(effect);
        }
    }
}

pub(super) fn list<'a>(op: Op<'a>, report: Report<'_, 'a>) {
    use EffectKind::{Allocate, Free, Read, Write};
    let has = |flag| op.attribute(flag).is_some();
    let mut anywhere = |kind, holds: bool| holds.then(|| report(Effect::new(kind, None)));
    match op.name() {
        name if name == super::PackArrayOp::op_name() => {
            anywhere(Allocate, true);
            anywhere(Read, !has("no_copy"));
        }
        name if name == super::UnpackArrayOp::op_name() => {
            anywhere(Free, !has("stack"));
            anywhere(Read, !has("no_copy"));
            anywhere(Write, !has("no_copy"));
        }
        name if name == super::StoreOp::op_name() => access(report, Write, op.operand(1)),
        name if name == super::ArrayMergeStoreOp::op_name() => access(report, Write, op.operand(2)),
        name if name == super::CopyOp::op_name() => {
            access(report, Read, op.operand(0));
            access(report, Write, op.operand(1));
        }
        name if [super::BoxRankOp::op_name(), super::ReboxAssumedRankOp::op_name()].contains(&name)
            && op.operand(0).ty().is_descriptor() => {}
        _ => access(report, Read, op.operand(0)),
    }
}
