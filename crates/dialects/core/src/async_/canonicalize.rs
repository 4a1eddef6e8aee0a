//! The canonicalisation patterns of `async`.

use mlirs::OpId;
use mlirs::pass::Rewriter;

use super::{AwaitAllOp, CreateGroupOp};
use mlirs::support::rewrite::canonicalizers;

canonicalizers! {
    CreateGroupOp => [erase_empty_group],
}

/// A group that never gets a member has nothing to wait for.
fn erase_empty_group(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let users = rewriter.op(id).result(0).users();
    let waits: Vec<OpId> = users.map(|user| user.is::<AwaitAllOp>().then(|| user.id())).collect::<Option<_>>()?;
    waits.into_iter().chain([id]).for_each(|op| rewriter.erase_op(op));
    Some(())
}
