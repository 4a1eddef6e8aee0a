//! MLIR's text format: the parser, the printer, the interpreter of `assemblyFormat`, and the traits of custom syntax.
//!
//! It knows no dialect but builtin. Use it through the `mlirs` crate.

mod builtin;
mod format;
mod hooks;
mod lexer;
mod op;
mod parser;
mod printer;

pub use format::{ParamValue, ParsedArguments, PrintedArguments};
pub use hooks::{
    AttachDirectives, AttachOpSyntax, AttachSyntax, CustomOpSyntax, CustomSyntax, OpDirective, ParamDirective,
};
pub use op::{OpParser, OpPrinter};
pub use parser::{Delimiter, MAX_NESTING, Mark, Parser};
pub use printer::{PrintOptions, Printer};
