//! What passes ask of `llvm`.

mod alias_scopes;
mod by_value;
mod inline;
mod packing;
mod promote;
mod stack;

use mlirs::pass::{AttachInliner, AttachPromoter, Effect, EffectKind, MemoryEffectOpInterface};
use mlirs::{AsOp, Attribute, Dialect, Dictionary, Op, Value};

use super::{AtomicOrdering, FPExceptionBehavior, InlineAsmOp, LoadOp, RoundingMode, StoreOp};

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(inline::Inliner);
    dialect.attach_promoter(promote::Promoter);
    mlirs::support::speculation::guard_divisions(
        &[super::UDivOp::op_name(), super::URemOp::op_name()],
        &[super::SDivOp::op_name(), super::SRemOp::op_name()],
    );
    LoadOp::op_name().attach::<dyn MemoryEffectOpInterface>(|op| Box::new(LoadOp(op)));
    StoreOp::op_name().attach::<dyn MemoryEffectOpInterface>(|op| Box::new(StoreOp(op)));
    InlineAsmOp::op_name().attach::<dyn MemoryEffectOpInterface>(|op| Box::new(InlineAsmOp(op)));
    for name in dialect.ops().iter().filter(|name| name.implements("FPExceptionBehaviorOpInterface")) {
        name.attach::<dyn MemoryEffectOpInterface>(|op| Box::new(Constrained(op)));
    }
}

/// A constrained floating-point intrinsic, which may read the rounding mode and set the exception flags.
struct Constrained<'a>(Op<'a>);

impl<'a> AsOp<'a> for Constrained<'a> {
    fn as_op(&self) -> Op<'a> {
        self.0
    }
}

impl<'a> MemoryEffectOpInterface<'a> for Constrained<'a> {
    fn effects(&self, report: &mut dyn FnMut(Effect<'a>)) {
        let number = |name: &str| self.0.attribute(name).and_then(Attribute::as_i64);
        let exceptions = number("fpExceptionBehavior");
        if exceptions == Some(FPExceptionBehavior::Strict as i64) {
            touch_everything(report);
        } else if exceptions == Some(FPExceptionBehavior::MayTrap as i64)
            || number("roundingmode") == Some(RoundingMode::Dynamic as i64)
        {
            report(Effect::new(EffectKind::Read, None));
        }
    }
}

fn touch_everything<'a>(report: &mut dyn FnMut(Effect<'a>)) {
    [EffectKind::Read, EffectKind::Write].into_iter().for_each(|kind| report(Effect::new(kind, None)));
}

/// A volatile access, or one that synchronises with other threads, must keep its place among all others.
fn access<'a>(
    report: &mut dyn FnMut(Effect<'a>),
    kind: EffectKind,
    address: Value<'a>,
    is_volatile: bool,
    ordering: AtomicOrdering,
) {
    report(Effect::new(kind, Some(address)));
    if is_volatile || !matches!(ordering, AtomicOrdering::NotAtomic | AtomicOrdering::Unordered) {
        touch_everything(report);
    }
}

impl<'a> MemoryEffectOpInterface<'a> for LoadOp<'a> {
    fn effects(&self, report: &mut dyn FnMut(Effect<'a>)) {
        access(report, EffectKind::Read, self.addr(), self.volatile(), self.ordering());
    }
}

impl<'a> MemoryEffectOpInterface<'a> for StoreOp<'a> {
    fn effects(&self, report: &mut dyn FnMut(Effect<'a>)) {
        access(report, EffectKind::Write, self.addr(), self.volatile(), self.ordering());
    }
}

impl<'a> MemoryEffectOpInterface<'a> for InlineAsmOp<'a> {
    fn effects(&self, report: &mut dyn FnMut(Effect<'a>)) {
        // `*` marks an operand that is passed through memory.
        let constraints = self.constraints().as_str();
        if self.has_side_effects() || constraints.contains('*') || constraints.contains("~{memory}") {
            touch_everything(report);
        }
    }
}

/// An attribute of one argument of a function, a call or an intrinsic.
fn argument_attribute(op: Op<'_>, index: usize, name: &str) -> Option<Attribute> {
    Dictionary::try_from(*op.attribute("arg_attrs")?.as_array()?.get(index)?).ok()?.get(name)
}
