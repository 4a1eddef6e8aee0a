//! Making a `pad` static, and joining two.

use mlirs::pass::{Rewriter, constant_value};
use mlirs::{Build, DYNAMIC, OpId, Type, ValueId};

use super::super::builders::pad_without_body;
use super::super::shapes::sum;
use super::super::*;
use super::replace_with_tensor;
use mlirs::support::rewrite::{Mixed, canonicalizers, defined_by, take_regions};
use mlirs::support::slices::Slice;

canonicalizers! {
    PadOp => [drop_idle_pad, pad_before_cast, absorb_result_cast, join_orthogonal_pads, settle_amounts, join_pads],
}

/// The amounts before and after.
type Amounts = [Vec<Mixed>; 2];

fn amounts(op: PadOp<'_>) -> Amounts {
    [op.mixed_low(), op.mixed_high()]
}

fn are_zero(amounts: &[Mixed], op: PadOp<'_>) -> bool {
    amounts.iter().all(|amount| amount.constant(*op) == Some(0))
}

/// Makes a `pad` that takes the region and the attributes of `old`.
fn rebuild(rewriter: &mut Rewriter<'_>, old: OpId, ty: Type, source: ValueId, [low, high]: &Amounts) -> ValueId {
    let new = pad_without_body(rewriter, ty, source, low, high);
    let nofold = rewriter.op(old).attribute("nofold");
    let attributes = rewriter.op(old).discardable_attributes();
    rewriter.modify(new, |module| {
        module.set_discardable_attributes(new, attributes);
        module.set_attribute(new, "nofold", nofold);
    });
    take_regions(rewriter, old, new);
    rewriter.result(new)
}

/// `old`, with the sizes that padding a `source` shows; `None` if they disagree.
fn result_type(old: Type, source: Type, [low, high]: &Amounts) -> Option<Type> {
    let found = padded_shape(shape_of(source), &Mixed::numbers(low), &Mixed::numbers(high));
    let size = |(&found, &old): (&i64, &i64)| if found == DYNAMIC { old } else { found };
    let shape: Vec<i64> = found.iter().zip(shape_of(old)).map(size).collect();
    old.with_shape(&shape).ok().filter(|&ty| can_cast(ty, old))
}

fn drop_idle_pad(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<PadOp>(id).filter(|op| !op.nofold())?;
    (are_zero(&amounts(op).concat(), op) && can_cast(op.source().ty(), op.result().ty())).then_some(())?;
    replace_with_tensor(rewriter, id, op.source().id())
}

fn pad_before_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<PadOp>(id)?;
    let source = more_static_source(op.source())?;
    let amounts = amounts(op);
    let ty = result_type(op.result().ty(), source.ty(), &amounts)?;
    let new = rebuild(rewriter, id, ty, source.id(), &amounts);
    replace_with_tensor(rewriter, id, new)
}

fn absorb_result_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<PadOp>(id).filter(|op| op.result().has_one_use())?;
    let user = op.result().users().next()?.downcast::<CastOp>().filter(|user| user.can_fold_into_producer())?;
    let ty = user.dest().ty();
    let user = user.id();
    let new = rebuild(rewriter, id, ty, op.source().id(), &amounts(op));
    rewriter.replace_op(user, &[new]);
    rewriter.erase_op(id);
    Some(())
}

/// Constant amounts become numbers, if that makes more of the result's shape static.
fn settle_amounts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<PadOp>(id)?;
    let mut amounts = amounts(op);
    for list in &mut amounts {
        Mixed::settle(list, *op, |_| true);
    }
    let ty = result_type(op.result().ty(), op.source().ty(), &amounts).filter(|&ty| ty != op.result().ty())?;
    let new = rebuild(rewriter, id, ty, op.source().id(), &amounts);
    replace_with_tensor(rewriter, id, new)
}

/// Two slices, each then padded at the end of different dimensions, are one slice that is padded once.
fn join_orthogonal_pads(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let second = rewriter.view::<PadOp>(id)?;
    let second_cut = defined_by::<ExtractSliceOp>(second.source())?;
    let first = defined_by::<PadOp>(second_cut.source()).filter(|first| !first.nofold())?;
    let first_cut = defined_by::<ExtractSliceOp>(first.source())?;
    let earlier = first_cut.slice();
    let later = second_cut.slice();
    let [low, mut high] = amounts(second);
    let [first_low, first_high] = amounts(first);
    let filling = |op: PadOp<'_>| constant_value(op.constant_padding_value()?);
    let is_plain = earlier.sizes.len() == low.len()
        && earlier.has_unit_strides(*second)
        && later.has_unit_strides(*second)
        && are_zero(&low, second)
        && are_zero(&first_low, first)
        && filling(first)? == filling(second)?;
    is_plain.then_some(())?;

    let is_zero = |index: Mixed| index.constant(*second) == Some(0);
    let mut slice = Slice::contiguous(Vec::new(), later.sizes.clone());
    for (at, &padded_size) in shape_of(first.result().ty()).iter().enumerate() {
        if is_zero(high[at]) && is_zero(later.offsets[at]) {
            slice.offsets.push(earlier.offsets[at]);
        } else if is_zero(first_high[at]) && is_zero(earlier.offsets[at]) {
            slice.offsets.push(later.offsets[at]);
        } else {
            return None;
        }
        if !is_zero(first_high[at]) {
            (later.sizes[at].constant(*second) == Some(padded_size)).then_some(())?;
            slice.sizes[at] = earlier.sizes[at];
            high[at] = first_high[at];
        }
    }
    let ty = second.result().ty();
    let source = first_cut.source().id();
    let source = extract_slice(rewriter, source, &slice);
    let new = rebuild(rewriter, id, ty, source, &[low, high]);
    replace_with_tensor(rewriter, id, new)
}

/// Padding twice with one value is padding once.
fn join_pads(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<PadOp>(id).filter(|op| !op.nofold())?;
    let inner = defined_by::<PadOp>(op.source()).filter(|inner| !inner.nofold() && **inner != *op)?;
    (op.constant_padding_value()? == inner.constant_padding_value()?).then_some(())?;
    let outer_amounts = amounts(op);
    let inner_amounts = amounts(inner);
    // What a negative amount has cut off does not come back.
    let mut all = inner_amounts.iter().chain(&outer_amounts).flatten();
    all.all(|amount| amount.constant(*op).is_none_or(|amount| amount >= 0)).then_some(())?;
    let old = op.result().ty();
    let source_type = inner.source().ty();
    let source = inner.source().id();
    let [high, low] = [1, 0].map(|side| {
        let pairs = outer_amounts[side].iter().zip(&inner_amounts[side]);
        pairs.map(|(&outer, &inner)| sum(rewriter, &[outer, inner])).collect::<Vec<Mixed>>()
    });
    let amounts = [low, high];
    let ty = result_type(old, source_type, &amounts).unwrap_or(old);
    let new = rebuild(rewriter, id, ty, source, &amounts);
    replace_with_tensor(rewriter, id, new)
}
