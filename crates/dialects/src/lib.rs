//! The built-in dialects of mlirs, each behind the cargo feature of its name. Use them through the `mlirs` crate.
//!
//! Each is generated from its `.td` files just as a user's dialect is, and has Rust only for what those cannot say.

#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "async")]
pub mod async_;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "complex")]
pub mod complex;
#[cfg(feature = "cuf")]
pub mod cuf;
#[cfg(feature = "dlti")]
pub mod dlti;
#[cfg(feature = "fir")]
pub mod fir;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "hlfir")]
pub mod hlfir;
#[cfg(feature = "index")]
pub mod index;
#[cfg(feature = "llvm")]
pub mod llvm;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "ub")]
pub mod ub;

mod support;

/// What generated code calls `mlirs`, which cannot be a dependency of this crate.
#[allow(unused_imports, reason = "a build may enable no dialect")]
mod runtime {
    pub(crate) use mlirs_ir::*;
    pub(crate) use mlirs_pass as pass;
    pub(crate) use mlirs_text as text;
}

/// Every dialect whose feature is on, sorted by name.
pub static ALL: &[&mlirs_ir::StaticDialect] = &[
    #[cfg(feature = "arith")]
    &arith::DIALECT,
    #[cfg(feature = "async")]
    &async_::DIALECT,
    #[cfg(feature = "cf")]
    &cf::DIALECT,
    #[cfg(feature = "complex")]
    &complex::DIALECT,
    #[cfg(feature = "cuf")]
    &cuf::DIALECT,
    #[cfg(feature = "dlti")]
    &dlti::DIALECT,
    #[cfg(feature = "fir")]
    &fir::DIALECT,
    #[cfg(feature = "func")]
    &func::DIALECT,
    #[cfg(feature = "hlfir")]
    &hlfir::DIALECT,
    #[cfg(feature = "index")]
    &index::DIALECT,
    #[cfg(feature = "llvm")]
    &llvm::DIALECT,
    #[cfg(feature = "math")]
    &math::DIALECT,
    #[cfg(feature = "memref")]
    &memref::DIALECT,
    #[cfg(feature = "scf")]
    &scf::DIALECT,
    #[cfg(feature = "ub")]
    &ub::DIALECT,
];

/// The text of one of the dialects' `.td` files, by its include path, such as `mlir/Dialect/Arith/IR/ArithOps.td`.
#[doc(hidden)]
pub fn embedded_td(path: &str) -> Option<&'static str> {
    static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/td_files.rs"));
    FILES.iter().find(|(known, _)| *known == path).map(|&(_, text)| text)
}
