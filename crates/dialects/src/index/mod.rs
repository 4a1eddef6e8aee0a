//! The `index` dialect: arithmetic on `index`, whose width is the target's.

mod interfaces;

use mlirs_ir::Dialect;

include!(concat!(env!("OUT_DIR"), "/index.rs"));

fn attach(_dialect: Dialect) {}
