//! The `math` dialect: the functions of a maths library.

use mlirs_ir::Dialect;
use mlirs_pass::{AlwaysInline, AttachInliner};

include!(concat!(env!("OUT_DIR"), "/math.rs"));

fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
}
