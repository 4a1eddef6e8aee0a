//! What passes and the printer ask of the ops: effects, speculation, inlining and names.

use mlirs::pass::{
    AttachInliner, ConditionallySpeculatable, DialectInliner, Effect, EffectKind, MemoryEffectOpInterface,
    Speculatability,
};
use mlirs::support::speculation::Speculated;
use mlirs::{AsmNames, Dialect, Op, OpAsmOpInterface, OpName, Region};

use super::types::element;
use super::*;

struct Inliner;

impl DialectInliner for Inliner {
    fn can_inline_into(&self, _region: Region<'_>, adds_blocks: bool) -> bool {
        !adds_blocks
    }
}

/// For this dialect and `chlo`.
pub(crate) fn attach_effects_and_inliner(dialect: Dialect) {
    dialect.attach_inliner(Inliner);
    for name in dialect.ops().iter().filter(|name| name.implements("ConditionallySpeculatable")) {
        name.attach::<dyn ConditionallySpeculatable>(|op| Box::new(Speculated(op, speculatability(op))));
    }
}

/// The verifier has checked static sizes. Others, and those that operands hold, may be wrong at run time.
fn speculatability(op: Op<'_>) -> Speculatability {
    let mut types = op.operands().types().chain(op.results().types());
    if takes_sizes(op.name()) || types.any(|ty| ty.is_shaped() && !ty.has_static_shape()) {
        return Speculatability::Never;
    }
    if op.has_regions() { Speculatability::Recursive } else { Speculatability::Always }
}

/// Whether the shape of the result depends on the content of an operand.
pub(super) fn takes_sizes(name: OpName) -> bool {
    [
        DynamicBroadcastInDimOp::op_name(),
        DynamicConvOp::op_name(),
        DynamicGatherOp::op_name(),
        DynamicIotaOp::op_name(),
        DynamicPadOp::op_name(),
        DynamicReshapeOp::op_name(),
        RealDynamicSliceOp::op_name(),
        RngOp::op_name(),
        SetDimensionSizeOp::op_name(),
    ]
    .contains(&name)
}

pub(super) fn attach_to_custom_call() {
    CustomCallOp::op_name().attach::<dyn MemoryEffectOpInterface>(|op| Box::new(CustomCallOp(op)));
}

impl<'a> MemoryEffectOpInterface<'a> for CustomCallOp<'a> {
    fn effects(&self, report: &mut dyn FnMut(Effect<'a>)) {
        // Only an explicit `false` is a promise.
        if self.has_side_effect_attr().is_some() && !self.has_side_effect() {
            return;
        }
        for kind in [EffectKind::Allocate, EffectKind::Free, EffectKind::Read, EffectKind::Write] {
            report(Effect::new(kind, None));
        }
    }
}

impl<'a> OpAsmOpInterface<'a> for ConstantOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        names.value(self.output(), if element(self.output().ty()).is_integer() { "c" } else { "cst" });
    }
}

impl<'a> OpAsmOpInterface<'a> for WhileOp<'a> {
    fn asm_block_argument_names(&self, region: Region<'a>, names: &mut dyn AsmNames<'a>) {
        for argument in region.arguments() {
            names.value(argument, "iterArg");
        }
    }
}
