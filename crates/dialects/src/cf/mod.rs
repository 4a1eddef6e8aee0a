//! The `cf` dialect: jumps between blocks.

mod canonicalize;
mod interfaces;
mod syntax;
mod verify;

use mlirs_ir::Dialect;
use mlirs_pass::{AlwaysInline, AttachInliner};

use crate::support::repeats;

include!(concat!(env!("OUT_DIR"), "/cf.rs"));

fn attach(dialect: Dialect) {
    repeats::syntax(dialect);
    repeats::verdicts(dialect, &["cond_br", "switch"]);
    dialect.attach_inliner(AlwaysInline);
}
