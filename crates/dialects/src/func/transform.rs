//! What passes ask of `func`.

use mlirs_ir::{Context, Dialect, Op, OpName};
use mlirs_pass::{AttachInliner, DialectInliner};

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(Inliner);
}

struct Inliner;

impl DialectInliner for Inliner {
    fn can_inline_call(&self, call: Op<'_>, callable: Op<'_>) -> bool {
        call.attribute("no_inline").is_none() && callable.attribute("no_inline").is_none()
    }

    fn branch(&self, cx: &Context) -> Option<OpName> {
        cx.op_name("cf.br")
    }
}
