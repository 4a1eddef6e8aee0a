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

use mlirs::pass::{AlwaysInline, AttachInliner, ExtensionPasses};
use mlirs::prelude::*;

/// The `calc` dialect, with its inliner and its passes.
pub fn extension() -> Extension {
    Extension::of(&dialect::DIALECT)
        .requires("llvm")
        .hooks(|calc| {
            calc.attach_inliner(AlwaysInline);
        })
        .pass(passes::evaluate())
        .pass(lower::to_llvm())
}

/// The built-in dialects, and `calc`.
pub fn dialects() -> mlirs::ContextBuilder {
    Context::builder().built_in_dialects().extension(extension())
}
