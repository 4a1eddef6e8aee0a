//! The built-in dialects of mlirs, each behind the cargo feature of its name. Use them through the `mlirs` crate.
//!
//! Each is generated from its `.td` files just as a user's dialect is, and has Rust only for what those cannot say.

// rustfmt refuses a module whose file is absent, but does not look inside a macro.
macro_rules! modules {
    ($($module:item)*) => { $($module)* };
}

modules! {
    #[cfg(has_arith)]
    pub mod arith;
    #[cfg(has_async)]
    pub mod async_;
    #[cfg(has_cf)]
    pub mod cf;
    #[cfg(has_complex)]
    pub mod complex;
    #[cfg(has_cuf)]
    pub mod cuf;
    #[cfg(has_dlti)]
    pub mod dlti;
    #[cfg(has_fir)]
    pub mod fir;
    #[cfg(has_func)]
    pub mod func;
    #[cfg(has_hlfir)]
    pub mod hlfir;
    #[cfg(has_index)]
    pub mod index;
    #[cfg(has_llvm)]
    pub mod llvm;
    #[cfg(has_math)]
    pub mod math;
    #[cfg(has_memref)]
    pub mod memref;
    #[cfg(has_scf)]
    pub mod scf;
    #[cfg(has_ub)]
    pub mod ub;
}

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
    #[cfg(has_arith)]
    &arith::DIALECT,
    #[cfg(has_async)]
    &async_::DIALECT,
    #[cfg(has_cf)]
    &cf::DIALECT,
    #[cfg(has_complex)]
    &complex::DIALECT,
    #[cfg(has_cuf)]
    &cuf::DIALECT,
    #[cfg(has_dlti)]
    &dlti::DIALECT,
    #[cfg(has_fir)]
    &fir::DIALECT,
    #[cfg(has_func)]
    &func::DIALECT,
    #[cfg(has_hlfir)]
    &hlfir::DIALECT,
    #[cfg(has_index)]
    &index::DIALECT,
    #[cfg(has_llvm)]
    &llvm::DIALECT,
    #[cfg(has_math)]
    &math::DIALECT,
    #[cfg(has_memref)]
    &memref::DIALECT,
    #[cfg(has_scf)]
    &scf::DIALECT,
    #[cfg(has_ub)]
    &ub::DIALECT,
];

/// The text of one of the dialects' `.td` files, by its include path, such as `mlir/Dialect/Arith/IR/ArithOps.td`.
#[doc(hidden)]
pub fn embedded_td(path: &str) -> Option<&'static str> {
    static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/td_files.rs"));
    FILES.iter().find(|(known, _)| *known == path).map(|&(_, text)| text)
}
