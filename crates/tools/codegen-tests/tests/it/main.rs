//! Generated dialects, used as a compiler would use them.

mod builders;
mod generator;
mod ops;
mod types;

use mlirs::prelude::*;
use mlirs_codegen_tests::{awkward, demo};

fn context() -> Context {
    Context::builder().built_in_dialects().dialect(&demo::DIALECT).dialect(&awkward::DIALECT).build()
}
