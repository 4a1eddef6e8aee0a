//! The `tosa` dialect: the operators of neural networks, on whole tensors.

mod canonicalize;
mod fold;
mod infer;
mod infer_shapes;
mod query;
mod syntax;
mod verify;

pub use infer::Window;
pub use infer_shapes::infer_shapes;
use mlirs::dialects::quant::Storage;
use mlirs::pass::{AttachInliner, AttachMaterializer, DialectInliner, ExtensionPasses};
use mlirs::text::AttachOpSyntax;
use mlirs::{Dialect, Extension, Op, Region};
pub use query::{constant_integers, storage_type, zero_point};

include!(concat!(env!("OUT_DIR"), "/tosa.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&mlirs::dialects::quant::DIALECT)
        .brings(&mlirs::dialects::tensor::DIALECT)
        .hooks(attach)
        .pass(infer_shapes::info())
        .deferred()
}

fn attach(dialect: Dialect) {
    for &name in dialect.ops() {
        if name != IfOp::op_name() && name != WhileOp::op_name() {
            name.cache_syntax();
        }
    }
    infer::attach();
    dialect.attach_inliner(Inliner);
    dialect.attach_materializer(fold::materialize);
    dialect.define_type_predicate("tosa::isQuantizedInteger", |ty| {
        Storage::of(ty).is_some_and(|storage| matches!(storage.width(), 4 | 8 | 16 | 32))
    });
    dialect.define_type_predicate("tosa::isa_tosa_shape_type", |ty| ty.is::<ShapeType>());
}

struct Inliner;

impl DialectInliner for Inliner {
    fn can_inline_into(&self, _region: Region<'_>, adds_blocks: bool) -> bool {
        !adds_blocks
    }
}

/// Whether `op` makes a `!tosa.shape`, as only the shape ops do.
pub fn is_shape_op(op: Op<'_>) -> bool {
    op.name().namespace() == ConstShapeOp::op_name().namespace() && op.results().types().any(|ty| ty.is::<ShapeType>())
}
