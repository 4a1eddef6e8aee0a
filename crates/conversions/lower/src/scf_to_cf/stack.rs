//! A counted loop is an allocation scope: each round gives back the `memref.alloca`s that it made.

use mlirs::dialects::{async_, llvm, memref, scf};
use mlirs::pass::Rewriter;
use mlirs::{Op, OpId, Value, ValueId};

use crate::BuildOps;
use crate::llvm_common::types;

/// The stack pointer at the start of a round, if the round must restore it.
pub(super) struct RoundStack(Option<ValueId>);

impl RoundStack {
    pub(super) fn save(rewriter: &mut Rewriter<'_>, counted: OpId) -> Self {
        let is_needed = has_buffers_to_release(rewriter.op(counted));
        Self(is_needed.then(|| rewriter.make::<llvm::StackSaveOp>(&[], types::pointer())))
    }

    pub(super) fn restore(self, rewriter: &mut Rewriter<'_>) {
        if let Some(stack) = self.0 {
            llvm::StackRestoreOp::build(rewriter, stack);
        }
    }
}

/// MLIR's lowering never releases these buffers, so a program that keeps one past its round works there. Such a loop
/// keeps its stack here too.
fn has_buffers_to_release(counted: Op<'_>) -> bool {
    let mut has_buffers = false;
    let mut walk = counted.walk();
    walk.next();
    while let Some(op) = walk.next() {
        if op.is::<memref::AllocaOp>() {
            if may_outlive_round(op.result(0), counted) {
                return false;
            }
            has_buffers = true;
        } else if op.has_regions() && op.name().implements("AutomaticAllocationScope") {
            walk.skip_content();
        }
    }
    has_buffers && !may_suspend(counted)
}

/// A coroutine's stack does not last from one suspension to the next.
fn may_suspend(counted: Op<'_>) -> bool {
    let may_be_coroutine =
        |op: Op<'_>| op.name().namespace() == async_::DIALECT.name() || op.attribute("passthrough").is_some();
    let is_await = |op: Op<'_>| op.is::<async_::AwaitOp>() || op.is::<async_::AwaitAllOp>();
    counted.ancestors().any(may_be_coroutine) && counted.walk().any(is_await)
}

fn may_outlive_round(buffer: Value<'_>, counted: Op<'_>) -> bool {
    let mut seen = hashbrown::HashSet::new();
    let mut aliases = vec![buffer];
    while let Some(alias) = aliases.pop() {
        for site in alias.uses() {
            let user = site.user();
            if user.is_terminator() {
                // Only a branch of an `if` is followed, to its result.
                let Some(parent) = user.parent().filter(|parent| parent.is::<scf::IfOp>()) else { return true };
                aliases.extend(parent.results().get(site.index()).filter(|result| seen.insert(result.id())));
                continue;
            }
            let is_stored = user.is::<memref::StoreOp>() && site.index() == 0;
            let mut around = user.ancestors().take_while(|&outer| outer != counted);
            if is_stored || user.has_regions() || around.any(|outer| outer.is::<async_::ExecuteOp>()) {
                return true;
            }
            for result in user.results() {
                let is_number = result.ty().element_type_or_self().is_int_or_index_or_float();
                if result.ty().is_memref() {
                    aliases.extend(seen.insert(result.id()).then_some(result));
                } else if !is_number && !user.is::<memref::LoadOp>() {
                    // Perhaps the token of a task that has the buffer.
                    return true;
                }
            }
        }
    }
    false
}
