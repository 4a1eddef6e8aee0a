//! The `math` dialect: the functions of a maths library.

use mlirs_ir::Dialect;

include!(concat!(env!("OUT_DIR"), "/math.rs"));

fn attach(_dialect: Dialect) {}
