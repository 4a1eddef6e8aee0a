//! Atomic reads, writes, updates and captures. Each has the variable as its first operand.

use mlirs::pass::Rewriter;
use mlirs::{Op, OpId, OpName, Result, ValueId};

use super::{pointee, require_at};

/// One dialect's atomic ops.
pub(crate) struct Atomics {
    pub read: OpName,
    pub write: OpName,
    pub update: OpName,
    pub capture: OpName,
}

pub(crate) fn read(op: Op<'_>) -> Result {
    require_at(op, op.operand(0) != op.operand(1), "read and write must not be to the same location for atomic reads")
}

pub(crate) fn write(op: Op<'_>) -> Result {
    let fits = pointee(op.operand(0).ty()).is_none_or(|held| held == op.operand(1).ty());
    require_at(op, fits, "address must dereference to value type")
}

pub(crate) fn update(op: Op<'_>) -> Result {
    let arguments = op.region(0).arguments();
    require_at(op, arguments.len() == 1, "the region must accept exactly one argument")?;
    let fits = pointee(op.operand(0).ty()).is_none_or(|held| arguments.types().eq([held]));
    let message = "the type of the operand must be a pointer type whose element type is the same as that of the region \
                   argument";
    require_at(op, fits, message)
}

pub(crate) fn update_region(op: Op<'_>) -> Result {
    let body = op.region(0);
    let Some(end) = body.entry_block().and_then(|block| block.last_op()) else { return Ok(()) };
    require_at(op, end.operands().len() == 1, "only updated value must be returned")?;
    let fits = end.operands().types().eq(body.arguments().types());
    require_at(op, fits, "input and yielded value must have the same type")
}

impl Atomics {
    pub fn capture_region(&self, op: Op<'_>) -> Result {
        let ops: Vec<Op<'_>> = op.region(0).ops().take(4).collect();
        let [first, second, _] = ops[..] else {
            let message = "expected three operations in atomic.capture region (one terminator, and two atomic ops)";
            return Err(op.location().error(message));
        };
        let message = if first.name() == self.update && second.name() == self.read {
            "updated variable in atomic.update must be captured in second operation"
        } else if first.name() == self.read && [self.update, self.write].contains(&second.name()) {
            "captured variable in atomic.read must be updated in second operation"
        } else {
            return Err(first.location().error("invalid sequence of operations in the capture region"));
        };
        require_at(first, first.operand(0) == second.operand(0), message)
    }

    /// Erases an update that yields the old value, and has `write` replace one that ignores it.
    pub fn simplify_update(
        &self,
        rewriter: &mut Rewriter<'_>,
        id: OpId,
        write: impl FnOnce(&mut Rewriter<'_>, ValueId),
    ) -> Option<()> {
        let op = rewriter.op(id);
        let end = op.region(0).ops().next().filter(|first| first.is_terminator())?;
        let new = end.operands().first()?;
        let keeps_value = op.region(0).arguments().first() == Some(new);
        // A capture needs both its ops, and cannot start with a write.
        let is_captured = op.parent().is_some_and(|parent| parent.name() == self.capture);
        if is_captured && (keeps_value || op.previous().is_none()) {
            return None;
        }
        if !keeps_value {
            let new = new.id();
            write(rewriter, new);
        }
        rewriter.erase_op(id);
        Some(())
    }
}
