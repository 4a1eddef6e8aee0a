//! The shape ops that have regions, in terms of those that have none.

use mlirs::dialects::shape::{self, AssumingOp, ReduceOp};
use mlirs::dialects::{arith, cf, scf};
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Build, InsertionPoint, Module, Op, OpId, SharedBuilder, Type, ValueId};

use crate::common::{cast, inline_region};

pub(super) fn lower(module: &mut Module, root: OpId) {
    let has_region = |op: &Op<'_>| op.is::<AssumingOp>() || op.is::<ReduceOp>();
    let ops: Vec<OpId> = module.op(root).walk().filter(has_region).map(|op| op.id()).collect();
    for id in ops {
        let location = module.op(id).location();
        let rewriter = &mut Rewriter::before(module, id);
        rewriter.set_location(location);
        let results = if rewriter.op(id).is::<AssumingOp>() { assume(rewriter, id) } else { reduce(rewriter, id) };
        if let Some(results) = results {
            rewriter.replace_op(id, &results);
        }
    }
}

fn assume(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<Vec<ValueId>> {
    let witness = rewriter.op(id).operand(0).id();
    let holds = cast(rewriter, witness, Type::I1);
    cf::AssertOp::build(rewriter, holds, "a shape witness does not hold");
    inline_region(rewriter, id, 0, &[])
}

fn reduce(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<Vec<ValueId>> {
    let op = rewriter.op(id);
    let operands = op.operands().ids();
    let types: Vec<Type> = op.operands().after(1).types().collect();
    if !op.results().types().eq(types.iter().copied()) {
        return None;
    }
    let b = &SharedBuilder::new(rewriter);
    let [zero, one] = [0, 1].map(|number| arith::constant(b, Attribute::integer(Type::INDEX, number)));
    let rank = shape::size_to_index(b, shape::rank(b, operands[0]));
    let new = scf::ForOp::build(rewriter, &types, zero, rank, one, &operands[1..]);

    let block = rewriter.enter_new_block(rewriter.op(new).region(0).id(), &[&[Type::INDEX], &types[..]].concat());
    rewriter.set_insertion_point(InsertionPoint::End(block));
    let mut arguments = rewriter.block(block).arguments().ids();
    let size = shape::GetExtentOp::build(rewriter, operands[0], arguments[0]);
    arguments.insert(1, rewriter.result(size));
    let yielded = inline_region(rewriter, id, 0, &arguments)?;
    scf::YieldOp::build(rewriter, &yielded);
    Some(rewriter.op(new).results().ids())
}
