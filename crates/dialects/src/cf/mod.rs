//! The `cf` dialect: jumps between blocks.

mod canonicalize;
mod interfaces;
mod syntax;
mod verify;

use mlirs_ir::{Dialect, Extension};
use mlirs_pass::{AlwaysInline, AttachInliner};
use mlirs_text::AttachOpSyntax;

include!(concat!(env!("OUT_DIR"), "/cf.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).brings(&crate::arith::DIALECT).hooks(attach)
}

fn attach(dialect: Dialect) {
    SwitchOp::op_name().cache_syntax();
    CondBranchOp::op_name().cache_verifier();
    SwitchOp::op_name().cache_verifier();
    dialect.attach_inliner(AlwaysInline);
}
