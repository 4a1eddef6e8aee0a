//! Making slices, reinterpretations and views as static as their operands allow.

use mlirs::pass::Rewriter;
use mlirs::{Build, DYNAMIC, Op, OpId, ValueId};

use super::super::fold::{can_cast, only_forgets};
use super::super::layout::{has_identity_layout, is_ranked_memref, sizes};
use super::super::metadata::{Lists, metadata, mixed_lists, stated_lists};
use super::super::verify_view::Slice;
use super::super::*;
use super::{replace_with_buffer, replace_with_cast, settle_size_group};
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::{Mixed, canonicalizers, defined_by};

canonicalizers! {
    SubViewOp => [settle_slice, slice_before_cast, drop_whole_slice],
    ReinterpretCastOp => [rebuild_from_metadata, settle_reinterpretation],
    ViewOp => [settle_view_sizes, view_before_cast],
}

fn slice_of(lists: &Lists) -> Slice {
    let [offsets, sizes, strides] = lists.each_ref().map(|list| Mixed::numbers(list));
    Slice { offsets, sizes, strides }
}

/// Replaces a slice with a cast of the one that `lists` take from `source`, unless that is out of bounds.
fn reslice(rewriter: &mut Rewriter<'_>, id: OpId, source: ValueId, lists: &Lists) -> Option<()> {
    let (op, whole, slice) = (rewriter.view::<SubViewOp>(id)?, rewriter.value(source).ty(), slice_of(lists));
    slice.overrun(sizes(whole)).is_none().then_some(())?;
    let (dropped, mut layout) = (op.dropped_dimensions()?, slice.layout_in(&StridedLayout::of(whole)?));
    let kept = |numbers: &[i64]| -> Vec<i64> {
        numbers.iter().zip(&dropped).filter(|(_, is_dropped)| !**is_dropped).map(|(number, _)| *number).collect()
    };
    layout.strides = kept(&layout.strides);
    let ty = layout.memref(&kept(&slice.sizes), whole).ok().filter(|&ty| can_cast(ty, op.result().ty()))?;
    let [offsets, sizes, strides] = lists.each_ref().map(|list| Mixed::operands(list));
    let new = SubViewOp::build(
        rewriter,
        ty,
        source,
        &offsets,
        &sizes,
        &strides,
        &slice.offsets,
        &slice.sizes,
        &slice.strides,
    );
    replace_with_cast(rewriter, id, rewriter.result(new))
}

fn settle_slice(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    op.operands().after(1).find_map(index_of)?;
    let mut lists = mixed_lists(op);
    let has_changed = Mixed::settle(&mut lists[0], op, |offset| offset >= 0)
        | Mixed::settle(&mut lists[1], op, |size| size >= 0)
        | Mixed::settle(&mut lists[2], op, |stride| stride != 0);
    let source = has_changed.then(|| op.operand(0).id())?;
    reslice(rewriter, id, source, &lists)
}

fn slice_before_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let cast = defined_by::<CastOp>(op.operand(0)).filter(|&cast| only_forgets(cast))?;
    op.operands().after(1).all(|operand| index_of(operand).is_none()).then_some(())?;
    reslice(rewriter, id, cast.source().id(), &mixed_lists(op))
}

/// A slice of everything is the buffer itself.
fn drop_whole_slice(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let (source, ty) = (op.operand(0), op.result(0).ty());
    let shape = source.ty().shape().filter(|shape| shape.len() == sizes(ty).len())?;
    let [offsets, sizes, strides] = mixed_lists(op);
    let is_whole =
        |at: usize| [&offsets, &sizes, &strides].map(|list| list[at].constant(op)) == [0, shape[at], 1].map(Some);
    let source = ((0..shape.len()).all(is_whole) && can_cast(source.ty(), ty)).then(|| source.id())?;
    replace_with_buffer(rewriter, id, source)
}

/// The lists of a `reinterpret_cast`, with every number that its type or a constant gives.
fn settled_lists(op: Op<'_>) -> Option<Lists> {
    let mut lists = mixed_lists(op);
    let accepted: [fn(i64) -> bool; 3] = [|offset| offset >= 0, |size| size >= 0, |_| true];
    for ((list, stated), accepts) in lists.iter_mut().zip(stated_lists(op.result(0).ty())?).zip(accepted) {
        Mixed::settle(list, op, accepts);
        let known = list.iter_mut().zip(stated).filter(|&(_, number)| number != DYNAMIC && accepts(number));
        known.for_each(|(entry, number)| *entry = Mixed::Static(number));
    }
    Some(lists)
}

/// A buffer that is taken apart and put together is itself; and any buffer serves as well as its base.
fn rebuild_from_metadata(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let parts = defined_by::<ExtractStridedMetadataOp>(op.operand(0))?;
    let as_mixed = |(value, number)| if number == DYNAMIC { Mixed::Dynamic(value) } else { Mixed::Static(number) };
    let is_same = metadata(*parts)?.into_iter().map(as_mixed).eq(settled_lists(op)?.concat());
    let source = parts.source().id();
    if is_same && can_cast(parts.source().ty(), op.result(0).ty()) {
        return replace_with_buffer(rewriter, id, source);
    }
    rewriter.set_operand(id, 0, source);
    Some(())
}

fn settle_reinterpretation(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let lists = settled_lists(op)?;
    let [offsets, sizes, strides] = lists.each_ref().map(|list| Mixed::operands(list));
    (1 + offsets.len() + sizes.len() + strides.len() < op.operands().len()).then_some(())?;
    let (source, old, slice) = (op.operand(0).id(), op.result(0).ty(), slice_of(&lists));
    let layout = StridedLayout { offset: *slice.offsets.first()?, strides: slice.strides.clone() };
    let ty = layout.memref(&slice.sizes, old).ok().filter(|&ty| can_cast(ty, old))?;
    let new = ReinterpretCastOp::build(
        rewriter,
        ty,
        source,
        &offsets,
        &sizes,
        &strides,
        &slice.offsets,
        &slice.sizes,
        &slice.strides,
    );
    replace_with_cast(rewriter, id, rewriter.result(new))
}

fn settle_view_sizes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    settle_size_group(rewriter, id, 2)
}

/// A cast of the bytes adds nothing, if its source is dense too.
fn view_before_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let buffer = defined_by::<CastOp>(rewriter.op(id).operand(0))?.source();
    (is_ranked_memref(buffer.ty()) && has_identity_layout(buffer.ty()) && buffer != rewriter.op(id).operand(0))
        .then_some(())?;
    rewriter.set_operand(id, 0, buffer.id());
    Some(())
}
