//! The `llvm` dialect: LLVM IR's instructions, intrinsics, types and metadata.
//!
//! Types are built from their parameters; for structs, see [`StructType`].
//!
//! ```
//! use mlirs::dialects::llvm::{ArrayType, FunctionType, PointerType, VectorType, VoidType};
//! use mlirs::Type;
//!
//! let print = FunctionType::get(Type::I32, &[PointerType::opaque(0).into()], true)?;
//! assert_eq!(print.to_string(), "!llvm.func<i32 (ptr, ...)>");
//! assert_eq!(ArrayType::get(Type::I8, 4)?.to_string(), "!llvm.array<4 x i8>");
//! assert!(ArrayType::get(VoidType::get().into(), 4).is_err());
//!
//! // The forms of earlier LLVM releases.
//! assert_eq!(PointerType::get(3, Some(Type::F32))?.to_string(), "!llvm.ptr<f32, 3>");
//! assert_eq!(VectorType::get(Type::I8, 4, true)?.to_string(), "!llvm.vec<? x 4 x i8>");
//! # Ok::<(), mlirs::Diagnostic>(())
//! ```
//!
//! Its types are made as any dialect's are. [`StructType`] has constructors of its own.
//!
//! ```
//! # use {mlirs::dialects::llvm::*, mlirs::Type};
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
//! # Ok::<(), mlirs::Diagnostic>(())
//! ```

mod bytecode;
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
use mlirs::pass::AttachMaterializer;
use mlirs::text::{AttachDirectives, AttachOpSyntax, AttachSyntax};
use mlirs::{Dialect, Extension};
pub use structs::SetBodyError;
pub use types::is_compatible_type;

include!(concat!(env!("OUT_DIR"), "/llvm.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).brings(&mlirs::dialects::dlti::DIALECT).hooks(attach).deferred()
}

fn attach_to_types(_: Dialect) {
    for definition in [
        FunctionType::definition(),
        PointerType::definition(),
        StructType::definition(),
        TargetExtType::definition(),
        VectorType::definition(),
        ConstantRangeAttr::definition(),
        DIExpressionElemAttr::definition(),
    ] {
        definition.cache_syntax();
    }
    layout::attach();
}

fn attach(dialect: Dialect) {
    for name in [
        AllocaOp::op_name(),
        AssumeOp::op_name(),
        CallIntrinsicOp::op_name(),
        CallOp::op_name(),
        ExtractValueOp::op_name(),
        FCmpOp::op_name(),
        GEPOp::op_name(),
        ICmpOp::op_name(),
        IndirectBrOp::op_name(),
        InsertValueOp::op_name(),
        InvokeOp::op_name(),
        LandingpadOp::op_name(),
        ShuffleVectorOp::op_name(),
        SwitchOp::op_name(),
    ] {
        name.cache_syntax();
    }
    for name in [
        AllocaOp::op_name(),
        BitcastOp::op_name(),
        CallOp::op_name(),
        CondBrOp::op_name(),
        ConstantOp::op_name(),
        ExtractValueOp::op_name(),
        GEPOp::op_name(),
        InsertValueOp::op_name(),
        IntToPtrOp::op_name(),
        SExtOp::op_name(),
        SwitchOp::op_name(),
        ZExtOp::op_name(),
        ZeroOp::op_name(),
    ] {
        name.cache_verifier();
    }
    AddressOfOp::op_name().cache_symbol_uses_if(|_| true);
    // A call with no location is checked against the function around it.
    CallOp::op_name().cache_symbol_uses_if(|op| op.location() != mlirs::Location::UNKNOWN);
    // An atomic access is checked against the data layout around it.
    LoadOp::op_name().cache_verifier_if(|op| LoadOp(op).ordering() == AtomicOrdering::NotAtomic);
    StoreOp::op_name().cache_verifier_if(|op| StoreOp(op).ordering() == AtomicOrdering::NotAtomic);
    transform::attach(dialect);
    dialect.attach_materializer(fold::materialize);
    types::define_predicates(dialect);
    mlirs::bytecode::AttachEncoding::attach_encoding(dialect, bytecode::Encoding);
    dialect.attach_type_fallback(syntax::refuse_type);
    dialect.attach_discardable_verifier(verify::discardable);
}
