//! Plain data that describes a dialect. `mlirs-ods` makes it from `.td` records, and one engine runs it.
//!
//! This crate is internal to mlirs: its shapes change between releases.
#![allow(missing_docs, reason = "plain data whose names follow ODS; what a name leaves unsaid is documented")]

mod class;
mod codec;
mod def;
mod dialect;
mod expr;
mod format_text;
mod op;
mod op_builder;
mod op_format;
mod overlay_directive;
mod pattern;
mod template;

pub use class::*;
pub use def::*;
pub use dialect::*;
pub use expr::*;
pub use op::*;
pub use op_builder::*;
pub use op_format::*;
pub use overlay_directive::*;
pub use pattern::*;
pub use template::*;

use codec::spec_data;
