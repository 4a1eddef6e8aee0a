//! `--gpu-launch-sink-index-computations`: a kernel recomputes what is cheaper to compute than to pass.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{arith, memref};
use mlirs::pass::{PassContext, PassInfo};
use mlirs::{InsertionPoint, Mapping, Module, Op, OpId, Result, ValueId};

use super::{captured_values, launches_in};

pub(super) fn info() -> PassInfo {
    PassInfo::new("gpu-launch-sink-index-computations", "Copy constants and sizes into each gpu.launch", run)
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let launches: Vec<OpId> = launches_in(cx.op()).map(|launch| launch.id()).collect();
    let is_cheap = |op: Op<'_>| {
        op.flags().is_constant || op.is::<memref::DimOp>() || op.is::<arith::SelectOp>() || op.is::<arith::CmpIOp>()
    };
    for launch in launches {
        sink_into_launch(cx.edit().0, launch, is_cheap);
    }
    Ok(())
}

/// Copies into a `gpu.launch` the ops that `is_cheap` accepts and whose results it uses, unless it would then need
/// other values from outside.
pub fn sink_into_launch(module: &mut Module, launch: OpId, is_cheap: impl Fn(Op<'_>) -> bool) {
    let body = module.op(launch).region(0);
    let Some(entry) = body.entry_block() else { return };
    let mut point = InsertionPoint::Start(entry.id());
    let sunk = choose(module, &captured_values(body), is_cheap);
    let users: Vec<OpId> = body.walk().map(OpId::from).collect();
    let mut mapping = Mapping::new();
    for op in sunk {
        point = point.following(module.clone_op(op, point, &mut mapping));
    }
    for user in users {
        for (index, operand) in module.op(user).operands().ids().into_iter().enumerate() {
            if let Some(copy) = mapping.value(operand) {
                module.set_operand(user, index, copy);
            }
        }
    }
}

/// The ops to copy, each after those that it needs.
fn choose(module: &Module, captured: &[ValueId], is_cheap: impl Fn(Op<'_>) -> bool) -> Vec<OpId> {
    let passed: HashSet<ValueId> = captured.iter().copied().collect();
    let mut chosen = Vec::new();
    let mut verdicts: HashMap<OpId, bool> = HashMap::new();
    for root in captured.iter().filter_map(|&value| module.value(value).defining_op()) {
        // Each op, and how many of its operands are settled. An op counts as refused until they all are.
        let mut path = Vec::new();
        if is_cheap(root) && verdicts.try_insert(root.id(), false).is_ok() {
            path.push((root, 0));
        }
        while let Some((op, settled)) = path.pop() {
            let Some(operand) = op.operands().get(settled) else {
                verdicts.insert(op.id(), true);
                chosen.push(op.id());
                continue;
            };
            let source = operand.defining_op().filter(|&source| is_cheap(source));
            if let Some(source) = source.filter(|source| verdicts.try_insert(source.id(), false).is_ok()) {
                path.extend([(op, settled), (source, 0)]);
            } else if passed.contains(&operand.id()) || source.is_some_and(|source| verdicts[&source.id()]) {
                path.push((op, settled + 1));
            }
        }
    }
    chosen
}
