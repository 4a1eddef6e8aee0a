//! Structured control flow as branches. A region may already hold several blocks.

use crate::dialects::arith::{self, CmpIPredicate};
use crate::dialects::{cf, scf};
use mlirs_ir::{Attribute, BlockId, Build, DYNAMIC, InsertionPoint, OpId, Result, Type, ValueId};

use crate::emitter::Emitter;
use crate::rules::{Rules, Stage};

type Lowering = fn(&mut Emitter<'_>, OpId, BlockId) -> Result;

/// Each ends the current block, and leads to the block that follows the op.
const LOWERINGS: [(&str, Lowering); 7] = [
    ("scf.execute_region", execute_region),
    ("scf.if", conditional),
    ("scf.index_switch", switch),
    ("scf.while", while_loop),
    ("scf.for", for_loop),
    ("scf.parallel", parallel),
    ("scf.forall", forall),
];

pub(crate) fn to_cf(rules: &mut Rules) {
    LOWERINGS.iter().for_each(|(name, _)| rules.rewrite(Stage::Splitting, name, lower));
}

pub(crate) fn can_lower(op: mlirs_ir::Op<'_>) -> bool {
    // The results of a forall are tensors, which have no meaning in a loop of branches.
    LOWERINGS.iter().any(|(name, _)| *name == op.name().as_str())
        && (!op.is::<scf::ForallOp>() || op.results().is_empty())
}

pub(crate) fn lower(e: &mut Emitter<'_>, op: OpId) -> Result {
    let lowering = LOWERINGS.iter().find(|(name, _)| *name == e.op(op).name().as_str());
    let Some((_, lowering)) = lowering.filter(|_| can_lower(e.op(op))) else { return Ok(()) };
    e.start_at(op);
    let rest = e.split_at(op);
    lowering(e, op, rest)?;
    e.module.erase_op(op);
    Ok(())
}

/// The blocks of a region, once they are moved out of their op.
pub(crate) struct Inlined {
    pub(crate) entry: BlockId,
    /// The terminators that left the region.
    pub(crate) exits: Vec<OpId>,
}

/// Moves the blocks of a region of `op` before `next`. `None` if it has none.
pub(crate) fn inline(e: &mut Emitter<'_>, op: OpId, index: usize, next: BlockId) -> Option<Inlined> {
    let region = e.op(op).region(index);
    let blocks: Vec<BlockId> = region.blocks().map(BlockId::from).collect();
    let ends = region.blocks().filter_map(|block| block.last_op());
    let exits = ends.filter(|end| end.name().namespace() == e.op(op).name().namespace()).map(OpId::from).collect();
    let target = e.region_of(next);
    blocks.iter().for_each(|&block| e.module.move_block(block, target, Some(next)));
    Some(Inlined { entry: *blocks.first()?, exits })
}

/// Inlines a region whose yields go to `target`, and gives the block at which it starts.
fn inline_towards(e: &mut Emitter<'_>, op: OpId, index: usize, rest: BlockId, target: BlockId) -> BlockId {
    let Some(Inlined { entry, exits }) = inline(e, op, index, rest) else { return target };
    let point = e.point;
    for exit in exits {
        let values = take_exit(e, exit);
        cf::BranchOp::build(e, &values, target);
    }
    e.point = point;
    entry
}

/// Erases a terminator, goes to where it was, and gives its operands.
pub(crate) fn take_exit(e: &mut Emitter<'_>, exit: OpId) -> Vec<ValueId> {
    let values = e.op(exit).operands().ids();
    e.enter(e.module.block_at(InsertionPoint::Before(exit)));
    e.module.erase_op(exit);
    values
}

/// Continues the current block with a region that has one exit, which is returned.
pub(crate) fn splice(
    e: &mut Emitter<'_>,
    op: OpId,
    index: usize,
    arguments: &[ValueId],
    next: BlockId,
) -> Result<OpId> {
    let Some(Inlined { entry, exits }) = inline(e, op, index, next).filter(|it| it.exits.len() == 1) else {
        return Err(e.op(op).error("cannot be lowered unless its region has exactly one exit"));
    };
    e.module.merge_block(entry, e.point, arguments);
    Ok(exits[0])
}

fn execute_region(e: &mut Emitter<'_>, op: OpId, rest: BlockId) -> Result {
    let entry = inline_towards(e, op, 0, rest, rest);
    cf::BranchOp::build(e, &[], entry);
    Ok(())
}

fn conditional(e: &mut Emitter<'_>, op: OpId, rest: BlockId) -> Result {
    let [if_true, if_false] = [0, 1].map(|index| inline_towards(e, op, index, rest, rest));
    let condition = e.operand(op, 0);
    cf::CondBranchOp::build(e, condition, &[], &[], if_true, if_false);
    Ok(())
}

fn switch(e: &mut Emitter<'_>, op: OpId, rest: BlockId) -> Result {
    let cases = e.view::<scf::IndexSwitchOp>(op).cases().integers();
    let cases: Vec<Attribute> = cases.map(|case| Attribute::integer(Type::I64, case)).collect();
    let targets: Vec<BlockId> = (1..=cases.len()).map(|index| inline_towards(e, op, index, rest, rest)).collect();
    let default = inline_towards(e, op, 0, rest, rest);
    if cases.is_empty() {
        cf::BranchOp::build(e, &[], default);
        return Ok(());
    }
    let values = Attribute::dense(e.module.context(), Type::vector(&[cases.len() as i64], Type::I64)?, &cases)?;
    let flag = e.value("arith.index_cast", &[e.operand(op, 0)], Type::I64);
    let switch = cf::SwitchOp::build(e, flag, &[], &vec![&[][..]; cases.len()], default, &targets);
    e.module.set_attribute(switch, "case_values", Some(values));
    Ok(())
}

fn while_loop(e: &mut Emitter<'_>, op: OpId, rest: BlockId) -> Result {
    let test = inline(e, op, 0, rest).expect("a while loop has a condition");
    let initial = e.operands(op);
    cf::BranchOp::build(e, &initial, test.entry);
    let body = inline_towards(e, op, 1, rest, test.entry);
    for exit in test.exits {
        let values = take_exit(e, exit);
        cf::CondBranchOp::build(e, values[0], &values[1..], &values[1..], body, rest);
    }
    Ok(())
}

/// A counted loop whose body is being built.
struct Loop {
    header: BlockId,
    exit: BlockId,
    step: ValueId,
    /// The counter, then the carried values.
    variables: Vec<ValueId>,
}

impl Loop {
    /// Goes into the body of a new loop, which passes its carried values to `exit`.
    fn open(e: &mut Emitter<'_>, range: [ValueId; 3], test: CmpIPredicate, initial: &[ValueId], exit: BlockId) -> Self {
        let [start, end, step] = range;
        let initial = [&[start], initial].concat();
        let header = e.block_before(exit, &initial.iter().map(|&it| e.ty(it)).collect::<Vec<_>>());
        let (body, variables) = (e.block_before(exit, &[]), e.arguments(header));
        cf::BranchOp::build(e, &initial, header);
        e.enter(header);
        let continues = arith::CmpIOp::build(e, test, variables[0], end);
        let continues = e.result(continues);
        cf::CondBranchOp::build(e, continues, &[], &variables[1..], body, exit);
        e.enter(body);
        Self { header, exit, step, variables }
    }

    fn close(&self, e: &mut Emitter<'_>, carried: &[ValueId]) {
        let next = e.binary("arith.addi", self.variables[0], self.step);
        cf::BranchOp::build(e, &[&[next], carried].concat(), self.header);
    }
}

fn for_loop(e: &mut Emitter<'_>, op: OpId, rest: BlockId) -> Result {
    let operands = e.operands(op);
    let test = if e.view::<scf::ForOp>(op).unsigned_cmp() { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
    let counted = Loop::open(e, [operands[0], operands[1], operands[2]], test, &operands[3..], rest);
    let exit = splice(e, op, 0, &counted.variables, rest)?;
    let carried = take_exit(e, exit);
    counted.close(e, &carried);
    Ok(())
}

fn parallel(e: &mut Emitter<'_>, op: OpId, rest: BlockId) -> Result {
    let [starts, ends, steps, initial] = [0, 1, 2, 3].map(|group| e.op(op).operand_group(group).ids());
    loop_nest(e, op, [starts, ends, steps], initial, rest)
}

fn forall(e: &mut Emitter<'_>, op: OpId, rest: BlockId) -> Result {
    let view = e.view::<scf::ForallOp>(op);
    let lists = [(0, view.static_lower_bound()), (1, view.static_upper_bound()), (2, view.static_step())];
    let ranges = lists.map(|(group, numbers)| {
        let mut dynamic = e.op(op).operand_group(group).ids().into_iter();
        let mut value = |number: i64| (number == DYNAMIC).then(|| dynamic.next()).flatten();
        numbers.integers().map(|it| value(it).unwrap_or_else(|| e.arith_integer(Type::INDEX, it))).collect()
    });
    loop_nest(e, op, ranges, Vec::new(), rest)
}

/// Runs the iterations in order, and folds each into the reductions that the body ends with.
fn loop_nest(
    e: &mut Emitter<'_>,
    op: OpId,
    ranges: [Vec<ValueId>; 3],
    mut carried: Vec<ValueId>,
    rest: BlockId,
) -> Result {
    let types: Vec<Type> = carried.iter().map(|&it| e.ty(it)).collect();
    let mut loops: Vec<Loop> = Vec::new();
    for dimension in 0..ranges[0].len() {
        let exit = loops.last().map_or(rest, |outer| e.block_before(outer.exit, &types));
        let counted = Loop::open(e, ranges.each_ref().map(|it| it[dimension]), CmpIPredicate::Slt, &carried, exit);
        carried = counted.variables[1..].to_vec();
        loops.push(counted);
    }
    let next = loops.last().map_or(rest, |innermost| innermost.exit);
    let counters: Vec<ValueId> = loops.iter().map(|it| it.variables[0]).collect();
    let reduce = splice(e, op, 0, &counters, next)?;
    e.enter(e.module.block_at(InsertionPoint::Before(reduce)));
    for (index, total) in carried.iter_mut().enumerate() {
        let exit = splice(e, reduce, index, &[*total, e.operand(reduce, index)], next)?;
        *total = take_exit(e, exit)[0];
    }
    e.module.erase_op(reduce);
    for counted in loops.iter().rev() {
        counted.close(e, &carried);
        e.enter(counted.exit);
        carried = e.arguments(counted.exit);
    }
    if loops.is_empty() {
        cf::BranchOp::build(e, &carried, rest);
    }
    Ok(())
}
