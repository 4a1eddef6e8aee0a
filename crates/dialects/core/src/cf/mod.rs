//! The `cf` dialect: jumps between blocks.

mod canonicalize;
mod interfaces;
mod syntax;
mod verify;

use mlirs::pass::{AlwaysInline, AttachInliner};
use mlirs::support::rewrite::UnconditionalBranch;
use mlirs::text::AttachOpSyntax;
use mlirs::{Dialect, Extension};

include!(concat!(env!("OUT_DIR"), "/cf.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&mlirs::dialects::arith::DIALECT)
        .provides("branch", UnconditionalBranch(BranchOp::op_name))
        .hooks(attach)
        .deferred()
}

fn attach(dialect: Dialect) {
    SwitchOp::op_name().cache_syntax();
    CondBranchOp::op_name().cache_verifier();
    SwitchOp::op_name().cache_verifier();
    dialect.attach_inliner(AlwaysInline);
}
