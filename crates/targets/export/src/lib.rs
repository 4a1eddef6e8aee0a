//! Writes a module in the `llvm` dialect as textual LLVM IR, for `clang`, `opt` or `llc`.
//!
//! Each function and global is rendered on its own, in parallel, with holes where it refers to metadata. The holes are
//! then numbered in order, so the text is the same for any number of threads.

mod attributes;
mod constant;
mod function;
mod globals;
mod metadata;
mod module;
mod record;
mod target;
mod text;
mod types;
mod writer;

use std::{fmt, io};

use mlirs_ir::{Diagnostic, Module, Op, Result};

/// Exports a module that has passed [`Module::verify`].
///
/// An op, type or constant that LLVM IR cannot hold is an error at the op that has it.
pub fn to_llvm_ir(module: &Module) -> Result<LlvmIr> {
    module::export(module)
}

/// The LLVM IR of a module. Get its text with [`write_to`](Self::write_to) or `Display`.
pub struct LlvmIr {
    parts: Vec<Vec<u8>>,
}

impl LlvmIr {
    /// Writes the text, which is ASCII.
    pub fn write_to(&self, out: &mut impl io::Write) -> io::Result<()> {
        self.parts.iter().try_for_each(|part| out.write_all(part))
    }
}

impl fmt::Display for LlvmIr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| f.write_str(&String::from_utf8_lossy(part)))
    }
}

impl fmt::Debug for LlvmIr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LlvmIr").finish_non_exhaustive()
    }
}

/// A result, or why there is none. [`refuse`] adds the op.
type Outcome<T = ()> = Result<T, String>;

fn refuse(op: Op<'_>) -> impl Fn(String) -> Diagnostic {
    move |reason| op.error(format!("cannot be exported to LLVM IR: {reason}"))
}
