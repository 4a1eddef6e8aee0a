//! The canonicalisation patterns of `acc`.

use mlirs::pass::{Rewriter, constant_value};
use mlirs::support::rewrite::canonicalizers;
use mlirs::{InsertionPoint, OpId};

use super::*;
use crate::accomp::{numbers, operands};

canonicalizers! {
    AtomicUpdateOp => [simplify_update],
    EnterDataOp => [settle_condition],
    ExitDataOp => [settle_condition],
    HostDataOp => [settle_condition],
    KernelEnvironmentOp => [erase_empty_environment],
    UpdateOp => [settle_condition],
}

fn simplify_update(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<AtomicUpdateOp>(id)?;
    let variable = op.x().id();
    let condition = op.if_cond().map(|condition| condition.id());
    atomics().simplify_update(rewriter, id, |rewriter, value| {
        AtomicWriteOp::build(rewriter, variable, value, condition);
    })
}

/// A true `if` goes. With a false one the directive goes, though its region still runs.
fn settle_condition(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    if constant_value(operands(op, "ifCond").first()?)?.as_bool()? {
        let group = op.name().operand_group_index("ifCond")?;
        rewriter.modify(id, |module| module.set_operand_group(id, group, &[]));
        return Some(());
    }
    if op.has_regions() {
        let body = op.region(0).single_block().filter(|body| body.arguments().is_empty())?;
        let end = body.terminator()?.id();
        let body = body.id();
        rewriter.erase_op(end);
        rewriter.merge_block(body, InsertionPoint::Before(id), &[]);
    }
    rewriter.erase_op(id);
    Some(())
}

/// With nothing to launch only the waiting is left, provided that an `acc.wait` can say it.
fn erase_empty_environment(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<KernelEnvironmentOp>(id)?;
    let is_plain = devices(op.wait_operands_device_type_attr()).all(|device| device == DeviceType::None)
        && items(op.has_wait_devnum_attr()).iter().all(|flag| flag.as_bool() == Some(false))
        && numbers(op.wait_operands_segments_attr()).len() < 2;
    if !is_plain || op.region().ops().next().is_some() {
        return None;
    }
    let queues = op.wait_operands().ids();
    if !queues.is_empty() || op.wait_only_attr().is_some() {
        WaitOp::build(rewriter, &queues, None, None, None);
    }
    rewriter.erase_op(id);
    Some(())
}
