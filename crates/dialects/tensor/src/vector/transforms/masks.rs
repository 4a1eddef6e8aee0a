//! Lowering masks, and `vector.mask`.

use mlirs::Mapping;
use mlirs::dialects::arith;

use super::*;

/// Adds the pattern that is [`absorb_mask`].
pub fn add_absorb_mask_patterns(patterns: &mut Patterns) {
    patterns.add_for(MaskOp::op_name(), absorb_mask);
}

/// Replaces a `vector.mask` of a transfer or a gather with that op, which takes the mask as an operand.
pub fn absorb_mask(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<MaskOp>(id)?;
    let masked = op.masked_op()?;
    // One operand cannot say what two masks do if each has its own filler.
    let own = match masked.downcast::<GatherOp>() {
        Some(gather) => Some(gather.mask()),
        None => Transfer::of(masked).filter(|it| !it.base().ty().element_type_or_self().is_vector())?.mask(),
    };
    if op.passthru().is_some() || own.is_some_and(|own| own.ty() != op.mask().ty()) {
        return None;
    }
    let own = own.map(|own| own.id());
    let masked = masked.id();
    let mut mask = op.mask().id();
    if let Some(own) = own {
        mask = emit!(rewriter, arith::AndIOp(mask, own));
    }
    let new = rewriter.clone_op(masked, &mut Mapping::new());
    match rewriter.op(new) {
        op if op.is::<GatherOp>() => GatherOp::set_mask(rewriter, new, mask),
        op if op.is::<TransferReadOp>() => TransferReadOp::set_mask(rewriter, new, Some(mask)),
        _ => TransferWriteOp::set_mask(rewriter, new, Some(mask)),
    }
    rewriter.replace_op_with(id, new);
    Some(())
}

/// Adds the patterns that build `vector.create_mask` and `vector.constant_mask` row by row.
pub fn add_lower_mask_patterns(patterns: &mut Patterns) {
    patterns.add_for(CreateMaskOp::op_name(), computed_rows).add_for(ConstantMaskOp::op_name(), constant_rows);
}

fn computed_rows(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (ty, sizes) = (rewriter.op(id).result(0).ty(), rewriter.op(id).operands().ids());
    let all = Some(dims(ty)).filter(|all| all.len() > 1)?;
    let count = steps(all[0])?;
    let row_type = vector_type(&all[1..], Type::I1);
    let inside = emit!(rewriter, CreateMaskOp(row_type, &sizes[1..]));
    let [outside, start] = [row_type, ty].map(|ty| blank(rewriter, ty));
    let mask = with_rows(rewriter, start, count, |rewriter, at| {
        let at = rewriter.index(at);
        let is_inside = emit!(rewriter, arith::CmpIOp(arith::CmpIPredicate::Slt, at, sizes[0]));
        select(rewriter, Some(is_inside), inside, outside)
    });
    rewriter.replace_with(id, mask)
}

fn constant_rows(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ConstantMaskOp>(id)?;
    let ty = (*op).result(0).ty();
    let sizes: Vec<i64> = op.mask_dim_sizes().integers().collect();
    let all = dims(ty);
    let mask = if all.len() > 1 {
        steps(all[0])?;
        let inside = emit!(rewriter, ConstantMaskOp(vector_type(&all[1..], Type::I1), &sizes[1..]));
        let start = blank(rewriter, ty);
        with_rows(rewriter, start, sizes[0], |_, _| inside)
    } else {
        let count = shape::lane_count(ty);
        let listed = if sizes[0] == 0 || sizes[0] == count { 1 } else { steps(all[0])? };
        let lanes: Vec<Attribute> = (0..listed).map(|lane| Attribute::bool(lane < sizes[0])).collect();
        rewriter.constant(Attribute::dense(rewriter.context(), ty, &lanes).ok()?)
    };
    rewriter.replace_with(id, mask)
}
