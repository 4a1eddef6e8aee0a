//! `--lower-vector-mask`: an op that has a mask operand takes over the mask of its `vector.mask`.

use mlirs::dialects::vector::MaskOp;
use mlirs::dialects::vector::transforms::absorb_mask;
use mlirs::pass::{PassContext, PassInfo, Rewriter};
use mlirs::{OpId, Result};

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
