//! What passes ask of `func`.

use mlirs::pass::{AttachInliner, DialectInliner};
use mlirs::{Context, Dialect, Dictionary, Op, OpName};

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(Inliner);
}

struct Inliner;

impl DialectInliner for Inliner {
    fn can_inline_call(&self, call: Op<'_>, callable: Op<'_>) -> bool {
        let is_copied = |index: usize| self.copies_argument(callable, index) || self.copies_argument(call, index);
        call.attribute("no_inline").is_none()
            && callable.attribute("no_inline").is_none()
            && !(0..call.operands().len()).any(is_copied)
    }

    /// Lowering gives a function the linkage that `llvm.linkage` names.
    fn is_definitive(&self, callable: Op<'_>) -> bool {
        let linkage = callable.discardable_attributes().get("llvm.linkage").map(|linkage| linkage.to_string());
        !matches!(linkage.as_deref(), Some("#llvm.linkage<weak>" | "#llvm.linkage<linkonce>"))
    }

    fn copies_argument(&self, callable: Op<'_>, index: usize) -> bool {
        let attributes = callable.attribute("arg_attrs").and_then(|all| all.as_array()?.get(index)?.downcast());
        attributes.is_some_and(|attributes: Dictionary| attributes.get("llvm.byval").is_some())
    }

    fn branch(&self, cx: &Context) -> Option<OpName> {
        cx.provided().next().map(|mlirs::support::rewrite::UnconditionalBranch(name)| name())
    }
}
