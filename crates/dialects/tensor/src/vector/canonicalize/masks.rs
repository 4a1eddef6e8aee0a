//! Patterns that work out masks.

use mlirs::dialects::arith;
use mlirs::pass::Rewriter;
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::{Mixed, defined_by, replace};
use mlirs::{Attribute, Build, InsertionPoint, Mapping, OpId, Value, ValueId};

use crate::affine::index_value;
use crate::vector::masks::uniform_mask;
use crate::vector::shape::rank;
use crate::vector::*;

/// The sizes of the corner that a mask sets: numbers for `constant_mask`, operands for `create_mask`.
fn corner(mask: Value<'_>) -> Option<Vec<Mixed>> {
    if rank(mask.ty()) == 0 {
        return None;
    }
    match defined_by::<ConstantMaskOp>(mask) {
        Some(op) => Some(op.mask_dim_sizes().integers().map(Mixed::Static).collect()),
        None => Some(defined_by::<CreateMaskOp>(mask)?.operands().map(|size| size.id().into()).collect()),
    }
}

fn replace_with_corner(rewriter: &mut Rewriter<'_>, id: OpId, sizes: &[Mixed]) -> Option<()> {
    let ty = rewriter.op(id).result(0).ty();
    let operands = Mixed::operands(sizes);
    if !operands.is_empty() {
        let new = CreateMaskOp::build(rewriter, ty, &operands);
        return replace(rewriter, id, new);
    }
    let wholes = shape_of(ty).iter().chain([&1]);
    let mut sizes: Vec<i64> =
        Mixed::numbers(sizes).into_iter().zip(wholes).map(|(it, &all)| it.clamp(0, all)).collect();
    if sizes.contains(&0) {
        sizes.fill(0);
    }
    let new = ConstantMaskOp::build(rewriter, ty, &sizes);
    replace(rewriter, id, new)
}

fn replace_with_no_lane(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let ty = rewriter.op(id).result(0).ty();
    let value = Attribute::dense(rewriter.context(), ty, &[Attribute::bool(false)]).ok()?;
    let new = arith::ConstantOp::build(rewriter, value);
    replace(rewriter, id, new)
}

/// `n`, if `size` is `n * vscale`.
fn vscale_factor(size: Value<'_>) -> Option<i64> {
    let is_vscale = |value| defined_by::<VectorScaleOp>(value).is_some();
    if is_vscale(size) {
        return Some(1);
    }
    let product = defined_by::<arith::MulIOp>(size)?;
    index_of(if is_vscale(product.lhs()) { product.rhs() } else { is_vscale(product.rhs()).then(|| product.lhs())? })
}

pub(super) fn constant_sizes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let lanes = dims(op.result(0).ty()).into_iter().chain([Dim::UNIT]);
    let known = |(size, dim): (Value<'_>, Dim)| match index_of(size) {
        Some(size) => (!dim.is_scalable || size <= 0).then_some(Mixed::Static(size)),
        None => vscale_factor(size).filter(|&factor| factor >= dim.size).map(Mixed::Static),
    };
    let sizes: Vec<Mixed> = op.operands().zip(lanes).map(known).collect::<Option<_>>()?;
    replace_with_corner(rewriter, id, &sizes)
}

pub(super) fn row_of_mask(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ExtractOp>(id)?;
    let sizes = defined_by::<CreateMaskOp>(op.source())?.operands();
    let position = op.static_position();
    if !op.result().ty().is_vector() || position.len() == sizes.len() {
        return None;
    }
    // Whether the row is inside the corner, as far as each leading dimension says.
    let is_inside = |((at, size), dim): ((i64, Value<'_>), Dim)| match index_of(size)? {
        size if at >= 0 => Some(at < size),
        size => (size >= dim.size && !dim.is_scalable).then_some(true),
    };
    let answers: Vec<Option<bool>> =
        position.integers().zip(sizes).zip(dims(op.source().ty())).map(is_inside).collect();
    if answers.contains(&Some(false)) || uniform_mask(op.source()) == Some(false) {
        return replace_with_no_lane(rewriter, id);
    }
    let rest: Vec<Mixed> = sizes.after(position.len()).map(|size| size.id().into()).collect();
    (!answers.contains(&None)).then(|| replace_with_corner(rewriter, id, &rest))?
}

pub(super) fn slice_of_mask(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ExtractStridedSliceOp>(id)?;
    let mut sizes = corner(op.source())?;
    for (size, offset) in sizes.iter_mut().zip(integers(op.offsets())) {
        *size = match *size {
            Mixed::Static(size) => Mixed::Static(size - offset),
            Mixed::Dynamic(size) => {
                let offset = index_value(rewriter, Mixed::Static(offset));
                let rest = arith::SubIOp::build(rewriter, size, offset);
                rewriter.result(rest).into()
            }
        };
    }
    replace_with_corner(rewriter, id, &sizes)
}

pub(super) fn transposed_mask(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<TransposeOp>(id)?;
    let sizes = corner(op.vector())?;
    let moved: Vec<Mixed> = op.permutation().integers().map(|from| sizes[from as usize]).collect();
    replace_with_corner(rewriter, id, &moved)
}

pub(super) fn mask_without_unit_dims(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let sizes = corner(op.operand(0))?;
    let mut kept = dims(op.operand(0).ty());
    while kept.len() > 1 && kept.last() == Some(&Dim::UNIT) {
        kept.pop();
    }
    let is_set = sizes[kept.len()..].iter().all(|size| size.constant(op) == Some(1));
    (is_set && kept == dims(op.result(0).ty())).then_some(())?;
    replace_with_corner(rewriter, id, &sizes[..kept.len()])
}

/// Removes a `vector.mask` that holds no op, or lets every lane through.
pub(super) fn idle_mask(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<MaskOp>(id)?;
    let mask = op.mask().id();
    if let Some(masked) = op.masked_op().map(|masked| masked.id()) {
        uniform_mask(op.mask())?.then_some(())?;
        rewriter.set_insertion_point(InsertionPoint::Before(id));
        let new = rewriter.clone_op(masked, &mut Mapping::new());
        return replace(rewriter, id, new);
    }
    let mut values: Vec<ValueId> = op.mask_region().ops().last()?.operands().ids();
    if let Some(passthru) = op.passthru() {
        let fits = values.len() == 1
            && op.results().types().eq([passthru.ty()])
            && dims(passthru.ty()) == dims(op.mask().ty());
        let passthru = fits.then_some(passthru.id())?;
        let select = arith::SelectOp::build(rewriter, mask, values[0], passthru);
        values[0] = rewriter.result(select);
    }
    rewriter.replace_op(id, &values);
    Some(())
}
