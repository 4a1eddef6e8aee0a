//! `--lower-vector-mask`: an op that has a mask operand takes over the mask of its `vector.mask`.

use mlirs::dialects::arith;
use mlirs::dialects::vector::{GatherOp, MaskOp, Transfer, TransferReadOp, TransferWriteOp};
use mlirs::lower::BuildOps;
use mlirs::pass::{PassContext, PassInfo, Rewriter};
use mlirs::{Mapping, OpId, Result};

pub(crate) fn info() -> PassInfo {
    PassInfo::new("lower-vector-mask", "Move each vector.mask into the transfer or gather that it holds", run)
        .titled("LowerVectorMaskPass")
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let masks: Vec<OpId> = cx.op().walk().skip(1).filter(|op| op.is::<MaskOp>()).map(|op| op.id()).collect();
    let (module, _) = cx.edit();
    for id in masks {
        absorb_mask(&mut Rewriter::before(module, id), id);
    }
    Ok(())
}

fn absorb_mask(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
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
        mask = rewriter.binary::<arith::AndIOp>(mask, own);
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
