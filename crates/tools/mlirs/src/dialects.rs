//! The built-in dialects, each behind the cargo feature of its name.
//!
//! Each is generated from its `.td` files just as a user's dialect is, and has Rust only for what those cannot say.

use crate::StaticDialect;

macro_rules! families {
    ($($family:ident),*) => {
        $(
            #[allow(ambiguous_glob_reexports, unused_imports, reason = "only dialects come through, and none may be on")]
            #[doc(inline)]
            pub use $family::*;
        )*

        /// Every dialect whose feature is on.
        pub static ALL: &[&StaticDialect] = &concatenate::<{ 0 $(+ $family::DIALECTS.len())* }>(&[$($family::DIALECTS),*]);

        /// The text of one of the dialects' `.td` files, by its include path, such as
        /// `mlir/Dialect/Arith/IR/ArithOps.td`. That of a whole dialect is `mlirs/Dialect/NAME.td`.
        pub fn embedded_td(path: &str) -> Option<&'static str> {
            [$($family::TD_FILES),*].into_iter().flatten().find(|(known, _)| *known == path).map(|&(_, text)| text)
        }
    };
}

families!(
    mlirs_dialects_core,
    mlirs_dialects_llvm,
    mlirs_dialects_flang,
    mlirs_dialects_tensor,
    mlirs_dialects_transform,
    mlirs_dialects_ml,
    mlirs_dialects_offload,
    mlirs_dialects_pdl
);

const fn concatenate<const COUNT: usize>(families: &[&[&'static StaticDialect]]) -> [&'static StaticDialect; COUNT] {
    let mut all = [&mlirs_ir::builtin::DIALECT; COUNT];
    let mut count = 0;
    let mut family = 0;
    while family < families.len() {
        let end = count + families[family].len();
        all.split_at_mut(end).0.split_at_mut(count).1.copy_from_slice(families[family]);
        count = end;
        family += 1;
    }
    all
}
