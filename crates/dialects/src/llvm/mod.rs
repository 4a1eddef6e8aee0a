//! The `llvm` dialect: LLVM IR's instructions, intrinsics, types and metadata.

#[doc(hidden)]
pub mod dwarf;
mod interfaces;
mod layout;
mod structs;
mod syntax;
mod types;
mod verify;

pub use interfaces::GEPIndex;
use mlirs_ir::Dialect;
pub use structs::SetBodyError;
pub use types::is_compatible_type;

include!(concat!(env!("OUT_DIR"), "/llvm.rs"));

fn attach(dialect: Dialect) {
    types::define_predicates(dialect);
    layout::attach(dialect);
    dialect.attach_discardable_verifier(verify::discardable);
}
