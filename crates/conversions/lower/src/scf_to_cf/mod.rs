//! Structured control flow as branches. A region may already hold several blocks.

mod loops;
mod stack;

use mlirs::dialects::{arith, cf, llvm, scf};
use mlirs::pass::{Conversion, ConversionStage, Failure, Rewriter};
use mlirs::{Attribute, BlockId, Op, OpId, OpName, Result, Type, ValueId};

use crate::building::RewriterExt;
use crate::{BuildOps, LlvmOptions};

/// Ends the current block, and leads to the block that follows the op.
type Lowering = fn(&mut Rewriter<'_>, OpId, BlockId) -> Result;

fn lowerings() -> [(OpName, Lowering); 7] {
    [
        (scf::ExecuteRegionOp::op_name(), execute_region),
        (scf::IfOp::op_name(), conditional),
        (scf::IndexSwitchOp::op_name(), switch),
        (scf::WhileOp::op_name(), while_loop),
        (scf::ForOp::op_name(), loops::for_loop),
        (scf::ParallelOp::op_name(), loops::parallel),
        (scf::ForallOp::op_name(), loops::forall),
    ]
}

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, _: &LlvmOptions) {
    for (root, lowering) in lowerings() {
        conversion
            .add_for(root, move |rewriter, op| {
                if has_tensor_results(rewriter.op(op)) {
                    return Err(Failure::mismatch(
                        "its results are tensors, which have no meaning in a loop of branches",
                    ));
                }
                Ok(replace(rewriter, op, lowering)?)
            })
            .in_stage(ConversionStage::ControlFlow)
            .for_any_types();
    }
}

fn has_tensor_results(op: Op<'_>) -> bool {
    op.is::<scf::ForallOp>() && !op.results().is_empty()
}

fn lowering_of(op: Op<'_>) -> Option<Lowering> {
    let (_, lowering) = lowerings().into_iter().find(|&(root, _)| root == op.name())?;
    (!has_tensor_results(op)).then_some(lowering)
}

pub(crate) fn can_lower(op: Op<'_>) -> bool {
    op.name().namespace() == scf::DIALECT.name() && lowering_of(op).is_some()
}

/// Lowers one op that [can be](can_lower).
pub(crate) fn lower(rewriter: &mut Rewriter<'_>, op: OpId) -> Result {
    let lowering = lowering_of(rewriter.op(op)).expect("the op can be lowered");
    rewriter.start_at(op);
    replace(rewriter, op, lowering)
}

fn replace(rewriter: &mut Rewriter<'_>, op: OpId, lowering: Lowering) -> Result {
    let rest = rewriter.split_at(op);
    lowering(rewriter, op, rest)?;
    rewriter.erase_op(op);
    Ok(())
}

/// The blocks of a region, once they are moved out of their op.
struct Inlined {
    entry: BlockId,
    /// The terminators that left the region.
    exits: Vec<OpId>,
}

/// Moves the blocks of a region of `op` before `next`. `None` if it has none.
fn inline(rewriter: &mut Rewriter<'_>, op: OpId, index: usize, next: BlockId) -> Option<Inlined> {
    let region = rewriter.op(op).region(index);
    let dialect = rewriter.op(op).name().dialect();
    let blocks: Vec<BlockId> = region.blocks().map(BlockId::from).collect();
    let ends = region.blocks().filter_map(|block| block.last_op());
    let exits = ends.filter(|end| end.name().dialect() == dialect).map(OpId::from).collect();
    let target = rewriter.region_of(next);
    for &block in &blocks {
        rewriter.move_block(block, target, Some(next));
    }
    Some(Inlined { entry: *blocks.first()?, exits })
}

/// Inlines a region whose yields go to `target`, and gives the block at which it starts.
fn inline_towards(rewriter: &mut Rewriter<'_>, op: OpId, index: usize, rest: BlockId, target: BlockId) -> BlockId {
    let Some(Inlined { entry, exits }) = inline(rewriter, op, index, rest) else { return target };
    let point = rewriter.insertion_point();
    for exit in exits {
        let values = rewriter.take_exit(exit);
        let branch = cf::BranchOp::build(rewriter, &values, target);
        if target != rest {
            annotate_back_edge(rewriter, op, branch);
        }
    }
    rewriter.set_insertion_point(point);
    entry
}

/// Continues the current block with a region that has one exit, which is returned.
pub(crate) fn splice(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    index: usize,
    arguments: &[ValueId],
    next: BlockId,
) -> Result<OpId> {
    let Some(Inlined { entry, exits }) = inline(rewriter, op, index, next).filter(|it| it.exits.len() == 1) else {
        return Err(rewriter.op(op).error("cannot be lowered unless its region has exactly one exit"));
    };
    rewriter.merge_block(entry, rewriter.insertion_point(), arguments);
    Ok(exits[0])
}

/// LLVM finds what is said of a loop on the branch that leads back to its header.
fn annotate_back_edge(rewriter: &mut Rewriter<'_>, source: OpId, branch: OpId) {
    let mut values = rewriter.op(source).discardable_attributes().entries().iter().map(|entry| entry.value);
    if let Some(annotation) = values.find(|value| value.downcast::<llvm::LoopAnnotationAttr>().is_some()) {
        rewriter.modify(branch, |module| module.set_attribute(branch, "loop_annotation", Some(annotation)));
    }
}

fn execute_region(rewriter: &mut Rewriter<'_>, op: OpId, rest: BlockId) -> Result {
    let entry = inline_towards(rewriter, op, 0, rest, rest);
    cf::BranchOp::build(rewriter, &[], entry);
    Ok(())
}

fn conditional(rewriter: &mut Rewriter<'_>, op: OpId, rest: BlockId) -> Result {
    let [if_true, if_false] = [0, 1].map(|index| inline_towards(rewriter, op, index, rest, rest));
    let condition = rewriter.operand(op, 0);
    cf::CondBranchOp::build(rewriter, condition, &[], &[], if_true, if_false);
    Ok(())
}

fn switch(rewriter: &mut Rewriter<'_>, op: OpId, rest: BlockId) -> Result {
    let view = rewriter.view::<scf::IndexSwitchOp>(op).expect("it is a switch");
    let index = view.arg().id();
    let cases: Vec<Attribute> = view.cases().integers().map(|case| Attribute::integer(Type::I64, case)).collect();
    let targets: Vec<BlockId> = (1..=cases.len()).map(|case| inline_towards(rewriter, op, case, rest, rest)).collect();
    let default = inline_towards(rewriter, op, 0, rest, rest);
    if cases.is_empty() {
        cf::BranchOp::build(rewriter, &[], default);
        return Ok(());
    }
    let values = Attribute::dense(rewriter.context(), Type::vector(&[cases.len() as i64], Type::I64)?, &cases)?;
    let flag = rewriter.make::<arith::IndexCastOp>(&[index], Type::I64);
    let switch = cf::SwitchOp::build(rewriter, flag, &[], &vec![&[][..]; cases.len()], default, &targets);
    cf::SwitchOp::set_case_values(rewriter, switch, Some(values));
    Ok(())
}

fn while_loop(rewriter: &mut Rewriter<'_>, op: OpId, rest: BlockId) -> Result {
    let test = inline(rewriter, op, 0, rest).expect("a while loop has a condition");
    let initial = rewriter.operands(op);
    cf::BranchOp::build(rewriter, &initial, test.entry);
    let body = inline_towards(rewriter, op, 1, rest, test.entry);
    for exit in test.exits {
        let values = rewriter.take_exit(exit);
        cf::CondBranchOp::build(rewriter, values[0], &values[1..], &values[1..], body, rest);
    }
    Ok(())
}
