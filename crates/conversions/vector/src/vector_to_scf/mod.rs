//! `--convert-vector-to-scf`: transfers go row by row, and vectors are printed by loops.

mod print;

use mlirs::dialects::vector::transforms::split_into_rows;
use mlirs::dialects::vector::{PrintOp, Transfer};
use mlirs::pass::{PassContext, PassInfo, PassOptions, Rewriter};
use mlirs::{OpId, Result};

const TARGET_RANK: &str = "target-rank";
const FULL_UNROLL: &str = "full-unroll";

pub(crate) fn info() -> PassInfo {
    let create = |options: &PassOptions<'_>| {
        options.flag(FULL_UNROLL)?;
        let target_rank = options.value::<usize>(TARGET_RANK)?.unwrap_or(1).max(1);
        Ok(move |cx: &mut PassContext<'_>| run(cx, target_rank))
    };
    PassInfo::configurable("convert-vector-to-scf", "Split transfers into rows, and print vectors in loops", create)
        .option(TARGET_RANK, "The rank at which a transfer is left whole (default 1)")
        .option(FULL_UNROLL, "Accepted for MLIR's pipelines; rows are always unrolled")
        .titled("ConvertVectorToSCF")
}

fn run(cx: &mut PassContext<'_>, target_rank: usize) -> Result {
    let ops = cx.op().walk().skip(1).filter(|&op| op.is::<PrintOp>() || Transfer::of(op).is_some());
    let mut pending: Vec<OpId> = ops.map(|op| op.id()).collect();
    let (module, _) = cx.edit();
    while let Some(id) = pending.pop() {
        let rewriter = &mut Rewriter::before(module, id);
        if rewriter.op(id).is::<PrintOp>() {
            print::print_in_loops(rewriter, id);
        } else {
            pending.extend(split_into_rows(rewriter, id, target_rank).unwrap_or_default());
        }
    }
    Ok(())
}
