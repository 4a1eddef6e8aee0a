//! Counted loops. Parallel ones run in order.

use mlirs::dialects::arith::{self, CmpIPredicate};
use mlirs::dialects::{cf, scf};
use mlirs::pass::Rewriter;
use mlirs::{BlockId, Build, DYNAMIC, InsertionPoint, OpId, Result, Type, ValueId};

use super::stack::RoundStack;
use super::{annotate_back_edge, splice};
use crate::BuildOps;
use crate::building::RewriterExt;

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
    fn open(
        rewriter: &mut Rewriter<'_>,
        [start, end, step]: [ValueId; 3],
        test: CmpIPredicate,
        initial: &[ValueId],
        exit: BlockId,
    ) -> Self {
        let initial = [&[start], initial].concat();
        let types: Vec<Type> = initial.iter().map(|&value| rewriter.type_of(value)).collect();
        let header = rewriter.block_before(exit, &types);
        let body = rewriter.block_before(exit, &[]);
        let variables = rewriter.arguments(header);
        cf::BranchOp::build(rewriter, &initial, header);
        rewriter.enter(header);
        let continues = arith::CmpIOp::build(rewriter, test, variables[0], end);
        let continues = rewriter.result(continues);
        cf::CondBranchOp::build(rewriter, continues, &[], &variables[1..], body, exit);
        rewriter.enter(body);
        Self { header, exit, step, variables }
    }

    /// Gives the branch back to the header.
    fn close(&self, rewriter: &mut Rewriter<'_>, carried: &[ValueId]) -> OpId {
        let next = rewriter.binary::<arith::AddIOp>(self.variables[0], self.step);
        cf::BranchOp::build(rewriter, &[&[next], carried].concat(), self.header)
    }
}

pub(super) fn for_loop(rewriter: &mut Rewriter<'_>, op: OpId, rest: BlockId) -> Result {
    let view = rewriter.view::<scf::ForOp>(op).expect("it is a for loop");
    let test = if view.unsigned_cmp() { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
    let range = [view.lower_bound(), view.upper_bound(), view.step()].map(ValueId::from);
    let initial = view.init_args().ids();
    let counted = Loop::open(rewriter, range, test, &initial, rest);
    let stack = RoundStack::save(rewriter, op);
    let exit = splice(rewriter, op, 0, &counted.variables, rest)?;
    let carried = rewriter.take_exit(exit);
    stack.restore(rewriter);
    let back_edge = counted.close(rewriter, &carried);
    annotate_back_edge(rewriter, op, back_edge);
    Ok(())
}

pub(super) fn parallel(rewriter: &mut Rewriter<'_>, op: OpId, rest: BlockId) -> Result {
    let view = rewriter.view::<scf::ParallelOp>(op).expect("it is a parallel loop");
    let ranges = [view.lower_bound().ids(), view.upper_bound().ids(), view.step().ids()];
    let initial = view.init_vals().ids();
    loop_nest(rewriter, op, ranges, initial, rest)
}

pub(super) fn forall(rewriter: &mut Rewriter<'_>, op: OpId, rest: BlockId) -> Result {
    let view = rewriter.view::<scf::ForallOp>(op).expect("it is a forall loop");
    let lists = [
        (view.static_lower_bound(), view.dynamic_lower_bound().ids()),
        (view.static_upper_bound(), view.dynamic_upper_bound().ids()),
        (view.static_step(), view.dynamic_step().ids()),
    ];
    let ranges = lists.map(|(numbers, dynamic)| {
        let mut dynamic = dynamic.into_iter();
        let value = |number: i64| match number {
            DYNAMIC => dynamic.next().expect("each number that is not known has an operand"),
            _ => rewriter.arith_integer(Type::INDEX, number),
        };
        numbers.integers().map(value).collect()
    });
    loop_nest(rewriter, op, ranges, Vec::new(), rest)
}

/// Runs the iterations in order, and folds each into the reductions that the body ends with.
fn loop_nest(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    ranges: [Vec<ValueId>; 3],
    mut carried: Vec<ValueId>,
    rest: BlockId,
) -> Result {
    let types: Vec<Type> = carried.iter().map(|&value| rewriter.type_of(value)).collect();
    let mut loops: Vec<Loop> = Vec::new();
    for dimension in 0..ranges[0].len() {
        let exit = loops.last().map_or(rest, |outer| rewriter.block_before(outer.exit, &types));
        let range = ranges.each_ref().map(|values| values[dimension]);
        let counted = Loop::open(rewriter, range, CmpIPredicate::Slt, &carried, exit);
        carried = counted.variables[1..].to_vec();
        loops.push(counted);
    }
    let next = loops.last().map_or(rest, |innermost| innermost.exit);
    let counters: Vec<ValueId> = loops.iter().map(|counted| counted.variables[0]).collect();
    let stack = RoundStack::save(rewriter, op);
    let reduce = splice(rewriter, op, 0, &counters, next)?;
    rewriter.enter(rewriter.module().block_at(InsertionPoint::Before(reduce)));
    for (index, total) in carried.iter_mut().enumerate() {
        let exit = splice(rewriter, reduce, index, &[*total, rewriter.operand(reduce, index)], next)?;
        *total = rewriter.take_exit(exit)[0];
    }
    rewriter.erase_op(reduce);
    stack.restore(rewriter);
    for (level, counted) in loops.iter().rev().enumerate() {
        let back_edge = counted.close(rewriter, &carried);
        if level == 0 {
            annotate_back_edge(rewriter, op, back_edge);
        }
        rewriter.enter(counted.exit);
        carried = rewriter.arguments(counted.exit);
    }
    if loops.is_empty() {
        cf::BranchOp::build(rewriter, &carried, rest);
    }
    Ok(())
}
