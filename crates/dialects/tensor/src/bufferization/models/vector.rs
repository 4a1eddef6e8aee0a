//! The models of the `vector` ops that take tensors.

use mlirs::InsertionPoint;

use super::super::bufferizable::Repetition;
use super::super::{AttachBufferizable, shape_of};
use super::*;
use mlirs::dialects::vector::{self, Transfer};
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::remake;

pub(crate) fn attach(_: mlirs::Dialect) {
    for name in [vector::TransferReadOp::op_name(), vector::GatherOp::op_name()] {
        name.attach_bufferizable(&Plain { uses: only_reads, ty: fresh_type, rewrite: read });
    }
    for name in [vector::TransferWriteOp::op_name(), vector::ScatterOp::op_name()] {
        name.attach_bufferizable(&Plain { uses: writes, ty: base_type, rewrite: write });
    }
    vector::MaskOp::op_name().attach_bufferizable(&Mask);
    vector::YieldOp::op_name().attach_bufferizable(&Plain {
        uses: |op, operand| match op.parent().and_then(|parent| parent.results().get(operand)) {
            Some(result) => only_reads(op, operand).aliased_by(result, Aliasing::Equivalent).in_place(),
            None => OperandUse::unknown(op),
        },
        ty: fresh_type,
        // The mask gives it buffers.
        rewrite: |_, _| Ok(()),
    });
}

fn read(b: &mut Bufferizer<'_>, op: OpId) -> Result {
    let operands = operand_buffers(b, op)?;
    let ty = b.op(op).result(0).ty();
    let new = remake(b, op, &operands, &[ty]);
    replace_by(b, op, new)
}

fn base_position(op: Op<'_>) -> usize {
    op.operands().types().position(|ty| ty.is_tensor()).unwrap_or(0)
}

fn base_type(value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
    value.defining_op().map_or_else(|| types.unknown(value), |op| types.of(op.operand(base_position(op))))
}

/// Whether a transfer reaches every element of its base.
fn covers(transfer: Transfer<'_>) -> bool {
    let whole = shape_of(transfer.base().ty());
    let lanes = shape_of(transfer.vector().ty());
    let dims = transfer.base_dims();
    let reach = |dimension: usize| dims.iter().position(|&it| it == Some(dimension)).map_or(1, |at| lanes[at]);
    !transfer.is_masked()
        && transfer.mask().is_none()
        && transfer.indices().all(|index| index_of(index) == Some(0))
        && whole.iter().enumerate().all(|(dimension, &size)| (0..=reach(dimension)).contains(&size))
}

fn writes(op: Op<'_>, _: usize) -> OperandUse {
    OperandUse::new(!Transfer::of(op).is_some_and(covers), true).aliased_by(op.result(0), Aliasing::Equivalent)
}

fn write(b: &mut Bufferizer<'_>, op: OpId) -> Result {
    let base = base_position(b.op(op));
    let operands = operand_buffers(b, op)?;
    remake(b, op, &operands, &[]);
    b.replace(op, &[operands[base]])
}

struct Mask;

impl Bufferizable for Mask {
    fn operand_use(&self, op: Op<'_>, _: usize, _: &Analysis<'_>) -> OperandUse {
        OperandUse::unknown(op)
    }

    fn repetition(&self, _: Op<'_>) -> Option<Repetition> {
        Some(Repetition::Once)
    }

    fn buffer_type(&self, value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
        let end = value.defining_op().and_then(|op| op.region(0).entry_block()?.last_op());
        end.map_or_else(|| types.unknown(value), |end| types.of(end.operand(value.index())))
    }

    fn bufferize(&self, b: &mut Bufferizer<'_>, id: OpId) -> Result {
        let Some(body) = b.op(id).region(0).entry_block() else { return Ok(()) };
        let Some(end) = body.last_op().map(OpId::from) else { return Ok(()) };
        let yielded = b.op(end).operands().ids();
        let buffers = operand_buffers(b, end)?;
        let is_kept = |at: &usize| yielded[*at] == buffers[*at];
        let kept: Vec<ValueId> = (0..yielded.len()).filter(is_kept).map(|at| yielded[at]).collect();
        b.module_mut().set_operands(end, &kept);
        // Only the masked op may stay inside.
        let inside = b.op(end).block().into_iter().flat_map(|block| block.ops());
        let strays = inside.filter(|op| op.id() != end && !op.name().implements("MaskableOpInterface"));
        for stray in strays.map(OpId::from).collect::<Vec<_>>() {
            b.move_op(stray, InsertionPoint::Before(id));
        }
        let types: Vec<Type> = kept.iter().map(|&value| b.value(value).ty()).collect();
        let operands = b.op(id).operands().ids();
        let new = remake(b, id, &operands, &types);
        let mut results = b.op(new).results().ids().into_iter();
        let replacement = |at: usize| is_kept(&at).then(|| results.next()).flatten().unwrap_or(buffers[at]);
        let replacements: Vec<ValueId> = (0..yielded.len()).map(replacement).collect();
        b.replace(id, &replacements)
    }
}
