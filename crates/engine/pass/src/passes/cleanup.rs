//! `--strip-debuginfo` and `--reconcile-unrealized-casts`.

use mlirs_ir::{Block, Location, Op, OpId, Region, Result, ValueId};

use crate::{PassContext, PassInfo, builtin};

pub(super) fn strip_info() -> PassInfo {
    PassInfo::new("strip-debuginfo", "Make every location unknown", strip).titled("StripDebugInfo")
}

pub(super) fn reconcile_info() -> PassInfo {
    PassInfo::new("reconcile-unrealized-casts", "Erase the conversion casts that cancel out", reconcile)
        .titled("ReconcileUnrealizedCastsPass")
}

fn strip(cx: &mut PassContext<'_>) -> Result {
    let ops: Vec<OpId> = cx.op().walk().map(OpId::from).collect();
    let blocks = cx.op().walk().flat_map(Op::regions).flat_map(Region::blocks);
    let arguments: Vec<ValueId> = blocks.flat_map(Block::arguments).map(ValueId::from).collect();
    let (module, _) = cx.edit();
    ops.into_iter().for_each(|op| module.set_location(op, Location::UNKNOWN));
    arguments.into_iter().for_each(|argument| module.set_argument_location(argument, Location::UNKNOWN));
    Ok(())
}

fn reconcile(cx: &mut PassContext<'_>) -> Result {
    let casts: Vec<OpId> = cx.op().walk().skip(1).filter(|&op| builtin::is_cast(op)).map(OpId::from).collect();
    if !casts.is_empty() {
        builtin::reconcile_casts(cx.edit().0, &casts);
    }
    Ok(())
}
