//! The `quant` dialect: integers that stand for real numbers.
//!
//! ```
//! use mlirs::{Type, dialects::quant::*};
//!
//! let ty = UniformType::per_tensor(Storage::full(Type::I8, true), Type::F32, 0.5, 3)?;
//! assert_eq!(ty.to_string(), "!quant.uniform<i8:f32, 5.000000e-01:3>");
//! assert_eq!(Storage::of(*ty).map(|storage| storage.max), Some(127));
//! # Ok::<(), mlirs::Diagnostic>(())
//! ```

mod bytecode;
mod fold;
mod syntax;
mod types;
mod verify;

use mlirs::bytecode::AttachEncoding;
use mlirs::pass::{AlwaysInline, AttachInliner};
use mlirs::text::{AttachDirectives, AttachSyntax};
use mlirs::{Dialect, Extension, Type};
pub use types::{Granularity, Storage, expressed_type, is_quantized};

include!(concat!(env!("OUT_DIR"), "/quant.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).hooks(attach).deferred()
}

fn attach(dialect: Dialect) {
    for definition in [AnyQuantizedType::definition(), CalibratedQuantizedType::definition(), UniformType::definition()]
    {
        definition.cache_syntax();
    }
    for name in dialect.ops() {
        name.cache_verifier();
    }
    dialect.attach_inliner(AlwaysInline);
    dialect.attach_encoding(bytecode::Encoding);
    dialect.attach_type_fallback(syntax::refuse_type);

    // The C++ classes by which other dialects' constraints name these types.
    fn granularity(ty: Type) -> Option<Granularity> {
        ty.downcast().map(UniformType::granularity)
    }
    dialect.define_type_predicate("quant::QuantizedType", is_quantized);
    dialect.define_type_predicate("quant::UniformQuantizedType", |ty| granularity(ty) == Some(Granularity::PerTensor));
    dialect.define_type_predicate("quant::UniformQuantizedPerAxisType", |ty| {
        matches!(granularity(ty), Some(Granularity::PerAxis(_)))
    });
    dialect.define_type_predicate("quant::UniformQuantizedSubChannelType", |ty| {
        granularity(ty) == Some(Granularity::SubChannel)
    });
}
