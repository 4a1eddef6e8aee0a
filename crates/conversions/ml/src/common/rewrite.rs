//! Edits that several conversions make.

use mlirs::pass::Rewriter;
use mlirs::{Build, OpId, OpState, Type, UnrealizedConversionCastOp, ValueId};

/// `value` as a `ty`, through a cast that a later step resolves.
pub(crate) fn cast(builder: &mut dyn Build, value: ValueId, ty: Type) -> ValueId {
    if builder.module().value(value).ty() == ty {
        return value;
    }
    let mut state = OpState::new(UnrealizedConversionCastOp::op_name(), builder.location());
    state.operands.push(value);
    state.result_types.push(ty);
    let op = builder.create(&state);
    builder.result(op)
}

/// Moves the ops of a region of `op` to the insertion point, with `arguments`. Gives what they yield, or `None` if the
/// region is not one block that takes as many.
pub(crate) fn inline_region(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    region: usize,
    arguments: &[ValueId],
) -> Option<Vec<ValueId>> {
    let block = rewriter.op(op).region(region).single_block().filter(|it| it.arguments().len() == arguments.len())?;
    let terminator = block.last_op()?.id();
    rewriter.merge_block(block.id(), rewriter.insertion_point(), arguments);
    let yielded = rewriter.op(terminator).operands().ids();
    rewriter.erase_op(terminator);
    Some(yielded)
}
