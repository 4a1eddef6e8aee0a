//! The `llvm` dialect: LLVM IR's instructions, intrinsics, types and metadata.
//!
//! Types are built from their parameters; for structs, see [`StructType`].
//!
//! ```
//! use mlirs_dialects::llvm::{ArrayType, FunctionType, PointerType, VectorType, VoidType};
//! use mlirs_ir::Type;
//!
//! let print = FunctionType::get(Type::I32, &[PointerType::opaque(0).into()], true)?;
//! assert_eq!(print.to_string(), "!llvm.func<i32 (ptr, ...)>");
//! assert_eq!(ArrayType::get(Type::I8, 4)?.to_string(), "!llvm.array<4 x i8>");
//! assert!(ArrayType::get(VoidType::get().into(), 4).is_err());
//!
//! // The forms of earlier LLVM releases.
//! assert_eq!(PointerType::get(3, Some(Type::F32))?.to_string(), "!llvm.ptr<f32, 3>");
//! assert_eq!(VectorType::get(Type::I8, 4, true)?.to_string(), "!llvm.vec<? x 4 x i8>");
//! # Ok::<(), mlirs_ir::Diagnostic>(())
//! ```
//!
//! Its types are made as any dialect's are. [`StructType`] has constructors of its own.
//!
//! ```
//! # use {mlirs_dialects::llvm::*, mlirs_ir::Type};
//! let pointer = PointerType::opaque(1);
//! assert_eq!((pointer.address_space(), pointer.pointee()), (1, None));
//!
//! let printf = FunctionType::get(Type::I32, &[*pointer], true)?;
//! assert_eq!(printf.to_string(), "!llvm.func<i32 (ptr<1>, ...)>");
//! assert_eq!((printf.return_type(), printf.params(), printf.var_arg()), (Type::I32, &[*pointer][..], true));
//!
//! let array = ArrayType::get(Type::F32, 4)?;
//! assert_eq!((array.element_type(), array.num_elements()), (Type::F32, 4));
//! assert!(ArrayType::get(*VoidType::get(), 4).is_err());
//!
//! let vector = VectorType::get(*pointer, 2, true)?;
//! assert_eq!((vector.element_type(), vector.num_elements(), vector.scalable()), (*pointer, 2, true));
//! # Ok::<(), mlirs_ir::Diagnostic>(())
//! ```

mod bytecode;
#[doc(hidden)]
pub mod dwarf;
mod fold;
mod interfaces;
mod layout;
mod structs;
mod syntax;
mod transform;
mod types;
mod verify;

pub use interfaces::GEPIndex;
use mlirs_ir::Dialect;
use mlirs_pass::AttachMaterializer;
use mlirs_text::AttachDirectives;
pub use structs::SetBodyError;
pub use types::is_compatible_type;

use crate::support::repeats;

include!(concat!(env!("OUT_DIR"), "/llvm.rs"));

fn attach(dialect: Dialect) {
    repeats::syntax(dialect);
    repeats::verdicts(
        dialect,
        &[
            "getelementptr",
            "cond_br",
            "switch",
            "call",
            "extractvalue",
            "insertvalue",
            "sext",
            "zext",
            "bitcast",
            "inttoptr",
            "alloca",
            "mlir.zero",
            "mlir.constant",
        ],
    );
    repeats::symbol_uses_if(dialect, "mlir.addressof", |_| true);
    // A call with no location is checked against the function around it.
    repeats::symbol_uses_if(dialect, "call", |op| op.location() != mlirs_ir::Location::UNKNOWN);
    // An atomic access is checked against the data layout around it.
    repeats::verdicts_if(dialect, "load", |op| LoadOp(op).ordering() == AtomicOrdering::NotAtomic);
    repeats::verdicts_if(dialect, "store", |op| StoreOp(op).ordering() == AtomicOrdering::NotAtomic);
    transform::attach(dialect);
    dialect.attach_materializer(fold::materialize);
    types::define_predicates(dialect);
    layout::attach(dialect);
    mlirs_bytecode::AttachEncoding::attach_encoding(dialect, bytecode::Encoding);
    dialect.attach_type_fallback(syntax::refuse_type);
    dialect.attach_discardable_verifier(verify::discardable);
}
