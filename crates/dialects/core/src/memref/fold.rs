//! The folds of `memref`: looking through casts and views, and reading what types say.

use mlirs::pass::{Fold, Folded};
use mlirs::support::numbers::index_attribute;
use mlirs::{AffineExpr, AffineMap, Attribute, DYNAMIC, Op, Type, Value, ValueId};

use super::layout::{is_ranked_memref, sizes};
use super::metadata::{metadata, mixed_lists};
use super::*;
use mlirs::support::checks::dynamic_count;
use mlirs::support::numbers::Constants;
use mlirs::support::reassociation::undoes;
use mlirs::support::rewrite::{Mixed, defined_by, defined_like, folders, with_operand};

folders! {
    LoadOp => |op, _| skip_casts(op, 0, |_| true),
    StoreOp => |op, _| skip_casts(op, 1, |_| true),
    DeallocOp => |op, _| skip_casts(op, 0, |_| true),
    PrefetchOp => |op, _| skip_casts(op, 0, |_| true),
    AtomicRMWOp => |op, _| skip_casts(op, 1, |_| true),
    DmaStartOp => |op, _| skip_casts(op, 0, |_| true),
    DmaWaitOp => |op, _| skip_casts(op, 0, |_| true),
    CopyOp => |op, _| skip_casts(op, 0, only_forgets),
    CastOp => |op, _| skip_casts(op, 0, |inner| can_cast(inner.source().ty(), op.result(0).ty())),
    MemorySpaceCastOp => |op, _| with_operand(op, 0, defined_like(op.operand(0), op)?.operand(0)),
    RankOp => |op, _| Some(index_attribute(op.operand(0).ty().shape()?.len() as i64).into()),
    ExtractStridedMetadataOp => |op, _| static_metadata(op).or_else(|| skip_casts(op, 0, |_| true)),
    AssumeAlignmentOp => repeated_assumption,
    CollapseShapeOp => |op, _| undo_regrouping(op, defined_by::<ExpandShapeOp>(op.operand(0)).map(|inner| *inner)),
    ExpandShapeOp => |op, _| undo_regrouping(op, defined_by::<CollapseShapeOp>(op.operand(0)).map(|inner| *inner)),
}

/// Whether a `memref.cast` may go between two types.
pub(super) fn can_cast(from: Type, to: Type) -> bool {
    from == to || super::interfaces::are_cast_compatible(&[from], &[to])
}

/// Whether a cast between ranked types makes nothing static, so that its users lose nothing by taking its source.
pub(super) fn only_forgets(cast: CastOp<'_>) -> bool {
    let numbers = |ty: Type| {
        let layout = StridedLayout::of(ty)?;
        Some(sizes(ty).iter().copied().chain([layout.offset]).chain(layout.strides))
    };
    let both = numbers(cast.source().ty()).zip(numbers(cast.dest().ty()));
    both.is_some_and(|(from, to)| from.zip(to).all(|(from, to)| from != DYNAMIC || to == DYNAMIC))
}

/// Makes the operands from `first` on bypass the casts of ranked buffers that `accepts` allows.
fn skip_casts<'a>(op: Op<'a>, first: usize, accepts: impl Fn(CastOp<'a>) -> bool) -> Option<Folded> {
    let source_of = |(at, value): (usize, Value<'a>)| {
        let cast = defined_by::<CastOp>(value).filter(|cast| cast.source() != value)?;
        (is_ranked_memref(cast.source().ty()) && accepts(cast)).then(|| (at, cast.source().id()))
    };
    let sources: Vec<(usize, ValueId)> = op.operands().enumerate().skip(first).filter_map(source_of).collect();
    sources.first()?;
    Some(Folded::in_place(move |module, op| sources.into_iter().for_each(|(at, to)| module.set_operand(op, at, to))))
}

/// What the source's type states is constant.
fn static_metadata(op: Op<'_>) -> Option<Folded> {
    let mut known = metadata(op)?;
    known.retain(|&(result, number)| number != DYNAMIC && op.module().value(result).is_used());
    (!known.is_empty())
        .then(|| Folded::partly(known.into_iter().map(|(result, number)| (result, index_attribute(number)))))
}

fn repeated_assumption(op: Op<'_>, _: Constants<'_>) -> Option<Folded> {
    let inner = defined_like(op.operand(0), op)?;
    (inner.properties() == op.properties()).then(|| op.operand(0).into())
}

/// A regrouping changes nothing if it gives back the type that `inverse` started from, with no doubt about the sizes.
fn undo_regrouping(op: Op<'_>, inverse: Option<Op<'_>>) -> Option<Folded> {
    let ty = op.result(0).ty();
    if op.operand(0).ty() == ty {
        return Some(op.operand(0).into());
    }
    inverse.filter(|&inverse| undoes(op, inverse)).map(|inverse| inverse.operand(0).into())
}

impl Fold for DimOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let shape = self.source().ty().shape()?;
        let dimension = usize::try_from(known[1]?.as_i64()?).ok().filter(|&at| at < shape.len())?;
        if shape[dimension] != DYNAMIC {
            return Some(index_attribute(shape[dimension]).into());
        }
        let (maker, earlier) = (self.source().defining_op()?, dynamic_count(shape[..dimension].iter().copied()));
        if maker.is::<AllocOp>() || maker.is::<AllocaOp>() {
            return Some(maker.operand(earlier).into());
        }
        if let Some(view) = maker.downcast::<ViewOp>() {
            return view.sizes().get(earlier).map(Folded::from);
        }
        // Only static sizes are dropped, so the dynamic ones correspond.
        if let Some(slice) = maker.downcast::<SubViewOp>() {
            return slice.sizes().get(earlier).map(Folded::from);
        }
        skip_casts(*self, 0, |_| true)
    }
}

impl Fold for ViewOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let ty = self.source().ty();
        (ty == self.result(0).ty() && ty.has_static_shape() && known[1]?.as_i64()? == 0).then(|| self.source().into())
    }
}

impl Fold for ReinterpretCastOp<'_> {
    fn fold(self, _: Constants<'_>) -> Option<Folded> {
        let (source, ty) = (self.source(), self.result().ty());
        let starts_at_base = |slice: SubViewOp<'_>| {
            Mixed::list(slice.static_offsets(), slice.offsets()).iter().all(|offset| offset.constant(*self) == Some(0))
        };
        let keeps_base = |inner: &Op<'_>| {
            inner.is::<ReinterpretCastOp>() || inner.is::<CastOp>() || inner.downcast().is_some_and(starts_at_base)
        };
        if let Some(inner) = source.defining_op().filter(keeps_base) {
            return with_operand(*self, 0, inner.operand(0));
        }
        let is_fixed = |layout: StridedLayout| layout.offset == 0 && !layout.strides.contains(&DYNAMIC);
        (source.ty() == ty && ty.has_static_shape() && is_fixed(StridedLayout::of(ty)?)).then(|| source.into())
    }
}

impl Fold for SubViewOp<'_> {
    fn fold(self, _: Constants<'_>) -> Option<Folded> {
        let (source, ty) = (self.source(), self.result().ty());
        let layout = StridedLayout::of(ty).filter(|_| source.ty() == ty)?;
        if ty.has_static_shape() && layout.offset != DYNAMIC && !layout.strides.contains(&DYNAMIC) {
            return Some(source.into());
        }
        let [offsets, sizes, strides] = mixed_lists(*self);
        let all = |list: &[Mixed], number: i64| list.iter().all(|entry| entry.constant(*self) == Some(number));
        let inner = defined_like(source, *self)?;
        (all(&offsets, 0) && all(&strides, 1) && mixed_lists(inner)[1] == sizes).then(|| source.into())
    }
}

impl Fold for TransposeOp<'_> {
    fn fold(self, _: Constants<'_>) -> Option<Folded> {
        let order = self.order()?;
        if order.is_sorted() && self.in_().ty() == self.result(0).ty() {
            return Some(self.in_().into());
        }
        let inner = defined_by::<TransposeOp>(self.in_()).filter(|inner| inner.in_() != self.in_())?;
        let (source, earlier) = (inner.in_().id(), inner.permutation().as_affine_map()?);
        let results: Vec<AffineExpr> = order.iter().map(|&at| earlier.results[at]).collect();
        let joined = Attribute::affine_map(AffineMap { results: &results, ..earlier });
        Some(Folded::in_place(move |module, op| {
            module.set_operand(op, 0, source);
            TransposeOp::set_permutation(module, op, joined);
        }))
    }
}
