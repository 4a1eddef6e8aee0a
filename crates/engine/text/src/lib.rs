//! MLIR's text format: the parser, the printer, the interpreter of `assemblyFormat`, and the traits of custom syntax.
//!
//! It knows no dialect but builtin. Use it through the `mlirs` crate.

mod builtin;
mod directives;
mod format;
#[doc(hidden)]
pub mod fragment;
mod hit_rate;
mod hooks;
mod lexer;
mod numbered;
mod op;
mod parser;
mod printer;
#[doc(hidden)]
pub mod tokens;

pub use directives::MixedIndices;
pub use format::{ParamValue, ParsedArguments, PrintedArguments, missing_op_syntax, missing_syntax};
pub use hooks::{
    AttachDirectives, AttachOpSyntax, AttachSyntax, CustomOpSyntax, CustomSyntax, OpDirective, ParamDirective,
};
pub use mlirs_ir::MAX_NESTING;
pub use op::{
    Argument, OpParser, OpPrinter, Operand, ParseOptions, Parsed, RegionStyle, Reproducer, Signature, parse_attribute,
    parse_module, parse_type, print_op, write_op,
};
#[doc(hidden)]
pub use op::{Outline, OutlinedOp, OutlinedRegion, OutlinedValue, outline};
pub use parser::{Delimiter, Mark, Parser};
pub use printer::{PrintOptions, Printer};
