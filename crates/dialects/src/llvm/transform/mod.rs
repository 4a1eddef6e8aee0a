//! What passes ask of `llvm`.

mod alias_scopes;
mod inline;
mod promote;

use mlirs_ir::{Dialect, Value};
use mlirs_pass::{AttachInliner, AttachPromoter, Effect, EffectKind, MemoryEffectOpInterface};

use super::{AtomicOrdering, InlineAsmOp, LoadOp, StoreOp};

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(inline::Inliner);
    dialect.attach_promoter(promote::Promoter);
    crate::support::speculation::guard_divisions(dialect, &["udiv", "urem"], &["sdiv", "srem"]);
    LoadOp::op_name().attach::<dyn MemoryEffectOpInterface>(|op| Box::new(LoadOp(op)));
    StoreOp::op_name().attach::<dyn MemoryEffectOpInterface>(|op| Box::new(StoreOp(op)));
    InlineAsmOp::op_name().attach::<dyn MemoryEffectOpInterface>(|op| Box::new(InlineAsmOp(op)));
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
