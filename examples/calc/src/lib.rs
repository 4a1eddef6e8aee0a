//! Calc, a language of integer functions, built on mlirs. `docs/guide.md` walks through it.
//!
//! ```
//! let source = mlirs::SourceFile::new("double.calc", "fn double(x) = x + x;");
//! let module = calc::front_end::compile(&calc::dialects().build(), &source)?;
//! assert!(module.to_string().contains("calc.binary add %arg0, %arg0 : !calc.int<64>"));
//! # Ok::<(), mlirs::Diagnostic>(())
//! ```

pub mod call_graph;
pub mod dialect;
pub mod front_end;
mod lexer;
pub mod lower;
pub mod passes;

use mlirs::pass::{AlwaysInline, AttachInliner};
use mlirs::prelude::*;

/// The built-in dialects, and `calc`.
pub fn dialects() -> mlirs::ContextBuilder {
    dialect::DIALECT.get().attach_inliner(AlwaysInline);
    Context::builder().built_in_dialects().dialect(&dialect::DIALECT)
}
