//! An `scf.reduce` as a `gpu.all_reduce`.

use mlirs::dialects::{arith, gpu, scf};
use mlirs::pass::{Rewriter, constant_value};
use mlirs::support::numbers::{is_all_ones, is_one, is_zero};
use mlirs::{Block, Build, InsertionPoint, Mapping, OpId, OpState, Value};

use super::Nest;

/// Whether combining with `start` changes nothing.
fn is_neutral(start: Value<'_>, combiner: Block<'_>) -> bool {
    let Some(op) = combiner.first_op().filter(|op| op.next() == combiner.last_op()) else { return false };
    let start = constant_value(start);
    let float = start.and_then(|start| start.as_float()).map(|start| start.to_f64());
    match () {
        _ if op.is::<arith::AddIOp>() || op.is::<arith::OrIOp>() || op.is::<arith::XOrIOp>() => is_zero(start),
        _ if op.is::<arith::MulIOp>() => is_one(start),
        _ if op.is::<arith::AndIOp>() => is_all_ones(start),
        _ if op.is::<arith::AddFOp>() => float == Some(0.0),
        _ => op.is::<arith::MulFOp>() && float == Some(1.0),
    }
}

impl Nest {
    pub(super) fn reduce(&mut self, rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
        let op = rewriter.op(id);
        let parent =
            op.parent()?.downcast::<scf::ParallelOp>().filter(|parent| self.block_wide.contains(&parent.id()))?;
        let (ty, combiner) = (op.operand(0).ty(), op.region(0));
        if !(ty.is_signless_integer() || ty.is_float()) || !gpu::captured_values(combiner).is_empty() {
            return None;
        }
        let block = combiner.entry_block()?;
        let start = parent.init_vals().first().filter(|&start| !is_neutral(start, block)).map(|start| start.id());
        let (result, source, arguments) = (parent.result(0).id(), combiner.id(), block.arguments().ids());
        let (ops, combined): (Vec<OpId>, _) = (block.ops().map(OpId::from).collect(), block.last_op()?.operand(0).id());

        let mut state = OpState::new(gpu::AllReduceOp::op_name(), rewriter.location());
        state.operands.push(self.copy_of(rewriter.op(id).operand(0).id()));
        state.result_types.push(ty);
        let all = rewriter.create(&state);
        let body = rewriter.op(all).region(0).id();
        rewriter.module_mut().clone_blocks(source, body, None, &mut Mapping::new());
        let end = rewriter.region(body).entry_block()?.last_op()?;
        let (end, values) = (end.id(), end.operands().ids());
        rewriter.set_insertion_point(InsertionPoint::Before(end));
        gpu::YieldOp::build(rewriter, &values);
        rewriter.erase_op(end);
        rewriter.set_insertion_point(InsertionPoint::After(all));

        let mut total = rewriter.result(all);
        if let Some(start) = start {
            let mut mapping = Mapping::new();
            mapping.map_value(arguments[0], self.copy_of(start));
            mapping.map_value(arguments[1], total);
            for &op in &ops[..ops.len() - 1] {
                rewriter.clone_op(op, &mut mapping);
            }
            total = mapping.value(combined)?;
        }
        self.mapping.map_value(result, total);
        Some(())
    }
}
