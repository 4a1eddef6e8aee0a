//! Ops, regions and blocks.

mod dry_run;
mod function;
mod numbering;
mod outline;
mod parse;
mod parse_ahead;
mod parse_bodies;
mod parse_generic;
mod parse_parts;
mod parse_region;
mod parse_stencils;
mod print;
mod print_module;
mod print_parts;
mod print_stencils;
mod print_users;
mod recover;
mod reproducer;
mod resync;
mod scope;
mod skip;
mod survey;

pub use function::Signature;
pub use outline::{Outline, OutlinedOp, OutlinedRegion, OutlinedValue};
pub use parse::{OpParser, ParseOptions, Parsed, parse_attribute, parse_module, parse_type};
pub use parse_parts::{Argument, Operand};
pub use print::OpPrinter;
pub use print_module::{print_op, write_op};
pub use print_parts::RegionStyle;
pub use recover::outline;
pub use reproducer::Reproducer;
