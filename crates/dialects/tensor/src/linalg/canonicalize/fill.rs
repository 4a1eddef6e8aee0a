//! Ops on a tensor that `linalg.fill` made.

use mlirs::dialects::affine::make_composed_folded_apply;
use mlirs::dialects::tensor::{self, CollapseShapeOp, ConcatOp, ExpandShapeOp, ExtractOp, InsertSliceOp, PadOp};
use mlirs::interfaces::affine::{Map, dim};
use mlirs::interfaces::reify::reify_result_shapes;
use mlirs::interfaces::structured::element_of;
use mlirs::interfaces::subset::are_disjoint_slices;
use mlirs::pass::{Patterns, Rewriter, constant_value};
use mlirs::support::rewrite::{Mixed, defined_by, remake, replace};
use mlirs::support::slices::Slice;
use mlirs::{Build, OpId, Value, ValueId};

use super::super::relayout::padding_of;
use super::super::{CopyOp, FillOp, PackOp, TransposeOp, build_fill};
use super::replace_with_casts;

/// How many insertions are looked through for a fill. It keeps a long chain of them linear.
const MAX_INSERTIONS: usize = 64;

pub(in super::super) fn add_fill_patterns(patterns: &mut Patterns) {
    patterns.add_for(CopyOp::op_name(), fill_destination).add_for(CopyOp::op_name(), skip_overwritten_fill);
    patterns.add_for(TransposeOp::op_name(), fill_destination);
    patterns.add_for(PackOp::op_name(), fill_packed);
    add_for_tensor_ops(patterns);
}

pub(super) fn add_for_tensor_ops(patterns: &mut Patterns) {
    for name in [CollapseShapeOp::op_name(), ExpandShapeOp::op_name(), ConcatOp::op_name()] {
        patterns.add_for(name, fill_afterwards);
    }
    patterns.add_for(ExtractOp::op_name(), read_fill_value);
    patterns.add_for(PadOp::op_name(), fill_padded);
    patterns.add_for(InsertSliceOp::op_name(), insert_without_padding);
}

/// The value of every element, if `tensor` is the result of a fill.
pub(in super::super) fn filled_with(tensor: Value<'_>) -> Option<Value<'_>> {
    Some(defined_by::<FillOp>(tensor)?.operand(0))
}

fn are_equal(left: Value<'_>, right: Value<'_>) -> bool {
    left == right || constant_value(left).is_some_and(|constant| constant_value(right) == Some(constant))
}

fn fill_destination(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let value = filled_with(op.operand(0)).filter(|value| value.ty() == element_of(op.operand(1).ty()))?.id();
    let destination = op.operand(1).id();
    let fill = build_fill(rewriter, value, destination);
    replace(rewriter, id, fill)
}

fn skip_overwritten_fill(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let destination = defined_by::<FillOp>(rewriter.op(id).operand(1))?.operand(1).id();
    rewriter.set_operand(id, 1, destination);
    Some(())
}

fn fill_packed(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let value = filled_with(op.operand(0))?;
    (padding_of(op).is_none_or(|padding| are_equal(padding, value)) && op.operand(1).has_one_use()).then_some(())?;
    fill_destination(rewriter, id)
}

/// An op that only rearranges filled tensors does that to their destinations instead.
fn fill_afterwards(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let value = filled_with(op.operands().first()?)?;
    let unfilled = |operand: Value<'_>| match operand.ty().is_tensor() {
        true => defined_by::<FillOp>(operand)
            .filter(|fill| are_equal(fill.operand(0), value))
            .map(|fill| fill.operand(1).id()),
        false => Some(operand.id()),
    };
    let operands: Vec<ValueId> = op.operands().map(unfilled).collect::<Option<_>>()?;
    let value = value.id();
    let ty = op.result(0).ty();
    let destination = remake(rewriter, id, &operands, &[ty]);
    let destination = rewriter.result(destination);
    let fill = build_fill(rewriter, value, destination);
    replace(rewriter, id, fill)
}

fn read_fill_value(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let value = filled_with(rewriter.op(id).operand(0))?.id();
    rewriter.replace_op(id, &[value]);
    Some(())
}

fn fill_padded(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let pad = rewriter.view::<PadOp>(id)?;
    let value = filled_with(pad.source()).filter(|&value| pad.constant_padding_value() == Some(value))?;
    let element = value.ty();
    let value = value.id();
    let sizes = reify_result_shapes(rewriter, id)?.pop()?;
    let empty = tensor::empty(rewriter, &sizes, element);
    let fill = build_fill(rewriter, value, empty);
    replace_with_casts(rewriter, id, &[rewriter.result(fill)]);
    Some(())
}

/// Where the destination already holds the padding value, only the padded tensor's source need be inserted.
fn insert_without_padding(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<InsertSliceOp>(id)?;
    let pad = defined_by::<PadOp>(op.source())?;
    let slice = op.slice();
    if slice.sizes.len() != op.source().ty().shape()?.len() || !slice.has_unit_strides(*op) {
        return None;
    }
    let mut base = op.dest();
    for _ in 0..MAX_INSERTIONS {
        match defined_by::<InsertSliceOp>(base) {
            Some(earlier) if are_disjoint_slices(&earlier.slice(), &slice, *op) => base = earlier.dest(),
            _ => break,
        }
    }
    filled_with(base).filter(|&value| pad.constant_padding_value() == Some(value))?;
    let [source, destination] = [pad.source(), op.dest()].map(|value| value.id());
    let sum = Map::new(2, 0, [dim(0) + dim(1)]);
    let shifted = pad.mixed_low().into_iter().zip(slice.offsets);
    let offsets: Vec<Mixed> =
        shifted.map(|(low, offset)| make_composed_folded_apply(rewriter, &sum, &[low, offset])).collect();
    let sizes = tensor::dims(rewriter, source);
    let inserted = tensor::insert_slice(rewriter, source, destination, &Slice::contiguous(offsets, sizes));
    rewriter.replace_op(id, &[inserted]);
    Some(())
}
