//! The interfaces through which passes see the ops.

use mlirs::pass::{AlwaysInline, AttachInliner, Effect, EffectKind, MemoryEffectOpInterface};
use mlirs::text::AttachOpSyntax;
use mlirs::{Dialect, InferTypeOpInterface, Inference, Result, Type};

use super::*;
use mlirs::interfaces::destination_style::attach_destination_style;
use mlirs::interfaces::reify::AttachShapeReifier;
use mlirs::support::rewrite::Mixed;

impl InferTypeOpInterface for DeallocOp<'_> {
    fn infer_return_types(op: Inference<'_>) -> Result<Vec<Type>> {
        let sizes = op.attribute("operandSegmentSizes").and_then(|sizes| sizes.as_dense_array());
        let retained = sizes.and_then(|sizes| sizes.integers().nth(2)).unwrap_or(0);
        Ok(vec![Type::I1; usize::try_from(retained).unwrap_or(0).min(op.operand_types().len())])
    }
}

impl<'a> MemoryEffectOpInterface<'a> for MaterializeInDestinationOp<'a> {
    fn effects(&self, report: &mut dyn FnMut(Effect<'a>)) {
        if self.dest().ty().is_memref() {
            report(Effect::new(EffectKind::Write, Some(self.dest())));
        }
    }
}

pub(super) fn attach(dialect: Dialect) {
    for &name in dialect.ops() {
        name.cache_syntax();
        name.cache_verifier();
    }
    dialect.attach_inliner(AlwaysInline);
    dialect.attach_discardable_verifier(verify::verify_attribute);
    let materialize = MaterializeInDestinationOp::op_name();
    attach_destination_style(materialize, "dest");
    materialize.attach::<dyn MemoryEffectOpInterface>(|op| Box::new(MaterializeInDestinationOp(op)));
    materialize.attach_shape_reifier(|rewriter, id| {
        let dest = rewriter.op(id).operand(1);
        let dest = dest.ty().is_tensor().then_some(dest.id())?;
        Some(vec![tensor::dims(rewriter, dest)])
    });
    AllocTensorOp::op_name().attach_shape_reifier(|rewriter, id| {
        let op = AllocTensorOp(rewriter.op(id));
        let sizes = match op.copy().map(|copy| copy.id()) {
            Some(copy) => tensor::dims(rewriter, copy),
            None => Mixed::joined(shape_of(op.result().ty()).iter().copied(), op.dynamic_sizes()),
        };
        Some(vec![sizes])
    });
}
