//! The `math` dialect: the functions of a maths library.

mod fold;

use mlirs_ir::Dialect;
use mlirs_pass::{AlwaysInline, AttachInliner, AttachMaterializer};

include!(concat!(env!("OUT_DIR"), "/math.rs"));

fn attach(dialect: Dialect) {
    crate::support::repeats::syntax(dialect);
    dialect.attach_inliner(AlwaysInline);
    dialect.attach_materializer(crate::arith::materialize);
}
