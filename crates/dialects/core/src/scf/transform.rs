//! What passes ask of `scf`.

use mlirs::pass::{AttachInliner, ConditionallySpeculatable, DialectInliner, Speculatability, constant_value};
use mlirs::{Attribute, Dialect, Op, Region};

use super::{ExecuteRegionOp, ForOp};
use mlirs::support::speculation::Speculated;

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(Inliner);
    ForOp::op_name().attach::<dyn ConditionallySpeculatable>(|op| {
        // With any other step, the counter may wrap around and never reach the bound.
        let step = constant_value(ForOp(op).step()).and_then(Attribute::as_i64);
        Box::new(Speculated(op, if step == Some(1) { Speculatability::Recursive } else { Speculatability::Never }))
    });
}

struct Inliner;

impl DialectInliner for Inliner {
    fn can_inline_into(&self, region: Region<'_>, adds_blocks: bool) -> bool {
        !adds_blocks || region.parent().is_some_and(Op::is::<ExecuteRegionOp>)
    }
}
