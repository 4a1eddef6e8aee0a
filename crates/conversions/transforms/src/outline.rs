//! Moving an op into a function of its own.

use mlirs::dialects::{arith, func, scf};
use mlirs::pass::Rewriter;
use mlirs::{Block, InsertionPoint, Mapping, Name, Op, OpId, Result, SymbolTable, Type, Value, ValueId};

use crate::aim;

/// The operands of `root` and of the ops inside it, each op's after those of its content.
fn operands_inner_first(root: Op<'_>) -> Vec<Value<'_>> {
    let mut order = Vec::new();
    let mut pending = vec![root];
    while let Some(op) = pending.pop() {
        order.push(op);
        pending.extend(op.regions().flat_map(|region| region.ops()));
    }
    order.into_iter().rev().flat_map(Op::operands).collect()
}

/// Replaces `id` with an `scf.execute_region` that calls a new function, which holds the op.
/// Gives the function and the call.
///
/// `table` is the symbol table around the op, and the function has `name` unless that is taken. Its arguments are the
/// values that the op uses; constant indices are made again inside.
pub fn outline(rewriter: &mut Rewriter<'_>, id: OpId, name: Name, table: &mut SymbolTable) -> Result<[OpId; 2]> {
    let op = rewriter.op(id);
    let holder = op.ancestors().find(|outer| outer.parent().map(Op::id) == Some(table.op()));
    let holder = holder.filter(|_| !op.is_terminator() && op.symbol_name().is_none()).map(Op::id);
    let holder = holder.ok_or_else(|| op.error("cannot be outlined: it is not a step of a function"))?;
    let is_outside = |value: &Value<'_>| value.block().and_then(Block::parent).is_none_or(|owner| !op.contains(owner));
    let mut seen = hashbrown::HashSet::new();
    let captures = operands_inner_first(op).into_iter().filter(|value| is_outside(value) && seen.insert(value.id()));
    let (captures, inputs): (Vec<ValueId>, Vec<Type>) = captures.map(|value| (value.id(), value.ty())).unzip();
    let results: Vec<Type> = op.results().types().collect();

    aim(rewriter, id);
    rewriter.set_insertion_point(InsertionPoint::Before(holder));
    let function = func::FuncOp::build(rewriter, name, Type::function(&inputs, &results));
    let name = table.insert(rewriter.module_mut(), function);
    let entry = rewriter.enter_new_block(rewriter.op(function).region(0).id(), &inputs);
    let mut mapping = Mapping::new();
    for (&capture, argument) in captures.iter().zip(rewriter.block(entry).arguments().ids()).rev() {
        let value = rewriter.value(capture);
        match value.defining_op().filter(|op| op.is::<arith::ConstantOp>() && value.ty() == Type::INDEX) {
            Some(constant) => _ = rewriter.clone_op(constant.id(), &mut mapping),
            None => mapping.map_value(capture, argument),
        }
    }
    let copy = rewriter.clone_op(id, &mut mapping);
    func::ReturnOp::build(rewriter, &rewriter.op(copy).results().ids());

    aim(rewriter, id);
    let wrapper = scf::ExecuteRegionOp::build(rewriter, &results);
    rewriter.enter_new_block(rewriter.op(wrapper).region(0).id(), &[]);
    let call = func::CallOp::build(rewriter, &results, name, &captures);
    scf::YieldOp::build(rewriter, &rewriter.op(call).results().ids());
    aim(rewriter, id);
    rewriter.replace_op_with(id, wrapper);
    Ok([function, call])
}
