//! `--schedule-fuse`: computing elementwise ops on tensors inside their users.
//!
//! [`facts`] looks at each op from the top, [`homes`] decides from the bottom which ops get no tensor of their own, and
//! [`inline`] rewrites each of the others once. So the time is linear, however long a chain is.

mod destinations;
mod facts;
mod homes;
mod inline;

use hashbrown::HashSet;
use mlirs::dialects::{bufferization, tensor};
use mlirs::interfaces::destination_style::tied_init;
use mlirs::interfaces::structured::is_structured;
use mlirs::pass::{PassContext, PassInfo, Rewriter, is_trivially_dead};
use mlirs::{BlockId, Module, Op, OpId, Result, ValueId};

use self::facts::Facts;

pub(crate) fn info() -> PassInfo {
    PassInfo::new("schedule-fuse", "Compute elementwise ops, broadcasts and transposes inside their users", run)
        .on(crate::MODULE)
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let (module, root) = cx.edit();
    // A tensor that is tied to a buffer shows when and where it is written.
    let ties_buffer = |op: Op<'_>| op.is::<bufferization::ToTensorOp>() || op.is::<bufferization::ToBufferOp>();
    if module.op(root).walk().any(ties_buffer) {
        return Ok(());
    }
    take_sizes_from_destinations(module, root);
    let blocks = crate::blocks_in(module.op(root), |_| false);
    let mut facts = Facts::default();
    for &block in &blocks {
        facts.learn(module.block(block));
    }
    for &block in blocks.iter().rev() {
        fuse_block(module, block, &facts);
    }
    Ok(())
}

/// Keeps a `tensor.dim` from being a reason to give a result a tensor.
fn take_sizes_from_destinations(module: &mut Module, root: OpId) {
    let mut origins = hashbrown::HashMap::<ValueId, ValueId>::new();
    let mut changes = Vec::new();
    for op in module.op(root).walk() {
        if op.is::<tensor::DimOp>() {
            changes.extend(origins.get(&op.operand(0).id()).map(|&origin| (op.id(), origin)));
        } else if is_structured(op) {
            for (result, init) in op.results().filter_map(|result| Some((result.id(), tied_init(result)?.id()))) {
                origins.insert(result, origins.get(&init).copied().unwrap_or(init));
            }
        }
    }
    changes.into_iter().for_each(|(op, origin)| module.set_operand(op, 0, origin));
}

fn fuse_block(module: &mut Module, block: BlockId, facts: &Facts) {
    let inlined = homes::inlined_ops(module.block(block), facts);
    let ops: Vec<OpId> = module.block(block).ops().map(Op::id).collect();
    let mut read_later = HashSet::new();
    for &op in ops.iter().rev() {
        let view = module.op(op);
        // The blocks inside any other op have had their turn, and facts may still name them.
        let is_known = !view.has_regions() || is_structured(view);
        if is_known && !view.results().is_empty() && is_trivially_dead(view) {
            module.erase_op(op);
        } else if facts.structured(op).is_some() {
            let location = view.location();
            let rewriter = &mut Rewriter::before(module, op);
            rewriter.set_location(location);
            let op = inline::producers(rewriter, op, facts, &inlined).unwrap_or(op);
            destinations::choose(rewriter, op, facts, &inlined, &mut read_later);
        }
    }
}
