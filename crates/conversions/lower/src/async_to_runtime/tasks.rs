//! From `async.func` and `async.execute` to coroutines, and from the other high-level ops to the runtime's.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{arith, async_, cf, func};
use mlirs::pass::{
    Conversion, ConversionDriver, ConversionRewriter, ConversionTarget, Failure, Matched, PatternResult, Rewriter,
    TypeConverter, map_isolated,
};
use mlirs::{
    Attribute, Build, InsertionPoint, Mapping, Module, Name, Op, OpId, OpKind, OpName, OpState, Result, SymbolTable,
    Type, ValueId,
};

use super::children;
use super::coroutine::{Coroutine, replace_with_load};
use crate::BuildOps;
use crate::building::RewriterExt;

/// Replaces `op` with one that differs only in name.
fn rename(rewriter: &mut Rewriter<'_>, op: OpId, name: OpName) -> OpId {
    let old = rewriter.op(op);
    let mut state = OpState::new(name, old.location());
    state.operands.extend(old.operands().map(ValueId::from));
    state.result_types.extend(old.results().types());
    for entry in old.inherent_attributes().chain(old.discardable_attributes().entries().iter().copied()) {
        state.set_attribute(entry.name, entry.value);
    }
    let new = rewriter.create(&state);
    if rewriter.op(op).has_regions() {
        rewriter.move_blocks(rewriter.op(op).region(0).id(), rewriter.op(new).region(0).id());
    }
    rewriter.replace_op_with(op, new);
    new
}

fn renamed<T: OpKind, Target: OpKind>(rewriter: &mut ConversionRewriter<'_>, op: Matched<T>) -> PatternResult {
    rename(rewriter, op.id(), Target::op_name());
    Ok(())
}

fn function(rewriter: &mut ConversionRewriter<'_>, op: Matched<async_::FuncOp>) -> PatternResult {
    let function = rename(rewriter, op.id(), func::FuncOp::op_name());
    if !rewriter.op(function).region(0).is_empty() {
        Coroutine::make(rewriter, function, false)?;
    }
    Ok(())
}

pub(crate) fn lower_functions(module: &mut Module, root: OpId) -> Result {
    let mut conversion = Conversion::new(ConversionTarget::new(), TypeConverter::new());
    conversion.add_pattern(function).add_pattern(renamed::<async_::CallOp, func::CallOp>);
    conversion.driver().sweep(module, root)
}

/// The `async.execute` ops inside `root` that are inside no other, last first.
fn outermost_tasks(root: Op<'_>) -> Vec<OpId> {
    let (mut tasks, mut walk) = (Vec::new(), root.walk());
    while let Some(op) = walk.next() {
        if op.is::<async_::ExecuteOp>() {
            tasks.push(op.id());
            walk.skip_content();
        }
    }
    tasks.reverse();
    tasks
}

pub(crate) fn lower_tasks(module: &mut Module, root: OpId) -> Result {
    let mut pending = outermost_tasks(module.op(root));
    let mut functions = Vec::new();
    let mut tables = Tables::new();
    while let Some(task) = pending.pop() {
        let function = outline(&mut Rewriter::before(module, task), &mut tables, task)?;
        pending.extend(outermost_tasks(module.op(function)));
        functions.push(function);
    }
    let make_coroutine = |(): &mut (), module: &mut Module, function: OpId| {
        module.make_room(function);
        Coroutine::make(&mut Rewriter::before(module, function), function, true)?;
        module.shrink_to_fit(function);
        Ok(())
    };
    map_isolated(module, &functions, || (), make_coroutine).into_iter().collect::<Result>()?;
    lower_outside_coroutines(module, root)
}

fn lower_outside_coroutines(module: &mut Module, root: OpId) -> Result {
    let mut conversion = Conversion::new(ConversionTarget::new(), TypeConverter::new());
    conversion.add_pattern(renamed::<async_::CreateGroupOp, async_::RuntimeCreateGroupOp>).for_any_types();
    conversion.add_pattern(renamed::<async_::AddToGroupOp, async_::RuntimeAddToGroupOp>).for_any_types();
    conversion.add_pattern(block_on::<async_::AwaitOp>).for_any_types();
    conversion.add_pattern(block_on::<async_::AwaitAllOp>).for_any_types();

    let (apart, rest) = children(module.op(root));
    let ops: Vec<OpId> = rest.into_iter().flat_map(|op| module.op(op).walk()).map(OpId::from).collect();
    conversion.driver().sweep_ops(module, &ops)?;
    map_isolated(module, &apart, || conversion.driver(), ConversionDriver::sweep).into_iter().collect()
}

/// An await outside a coroutine holds its thread, and has nowhere to pass an error on to.
fn block_on<T: OpKind>(rewriter: &mut ConversionRewriter<'_>, op: Matched<T>) -> PatternResult {
    if rewriter.op(op.id()).ancestors().any(Op::is::<async_::FuncOp>) {
        return Err(Failure::mismatch("its async.func is not a coroutine yet"));
    }
    let awaited = rewriter.operand(op.id(), 0);
    async_::RuntimeAwaitOp::build(rewriter, awaited);
    let has_failed = rewriter.make::<async_::RuntimeIsErrorOp>(&[awaited], Type::I1);
    let truth = rewriter.arith_integer(Type::I1, 1);
    let is_fine = rewriter.binary::<arith::XOrIOp>(has_failed, truth);
    cf::AssertOp::build(rewriter, is_fine, "Awaited async operand is in error state");
    replace_with_load(rewriter, op.id());
    Ok(())
}

/// Symbol tables by their op, each read once.
type Tables = HashMap<OpId, SymbolTable>;

/// Adds a private function for `task` to the end of the nearest module.
fn add_function(rewriter: &mut Rewriter<'_>, tables: &mut Tables, task: OpId, ty: Type) -> Result<(OpId, Name)> {
    let Some(owner) = rewriter.op(task).ancestors().find(|op| op.is_symbol_table()) else {
        return Err(rewriter.op(task).error("cannot be lowered unless it is inside a module"));
    };
    let table = tables.entry(owner.id()).or_insert_with(|| SymbolTable::new(owner));
    let body = owner.region(0).entry_block().expect("the task is inside it");
    let end = body.terminator().map_or(InsertionPoint::End(body.id()), |end| InsertionPoint::Before(end.id()));
    let mut state = OpState::new(func::FuncOp::op_name(), rewriter.location());
    state.set_attribute("sym_name", Attribute::string("async_execute_fn"));
    state.set_attribute("sym_visibility", Attribute::string("private"));
    state.set_attribute("function_type", ty);
    let function = rewriter.at(end, |rewriter| rewriter.create(&state));
    Ok((function, rewriter.modify(function, |module| table.insert(module, function))))
}

/// Replaces a task with a call of a new function, which awaits the task's operands and then does its work.
fn outline(rewriter: &mut Rewriter<'_>, tables: &mut Tables, task: OpId) -> Result<OpId> {
    rewriter.start_at(task);
    let op = rewriter.op(task);
    let (region, tokens, values) = (op.region(0), op.operand_group(0).ids(), op.operand_group(1).ids());
    let (mut seen, mut passed, mut constants) = (HashSet::new(), Vec::new(), Vec::new());
    for value in op.walk().flat_map(Op::operands) {
        let is_inner = value.block().and_then(|block| block.region()).is_some_and(|own| region.contains(own));
        if !is_inner && seen.insert(value.id()) {
            let constant =
                value.defining_op().filter(|&it| it.operands().is_empty() && mlirs::pass::op_constant(it).is_some());
            match constant {
                Some(constant) => constants.push(constant.id()),
                None => passed.push(value.id()),
            }
        }
    }
    let inputs: Vec<Type> = passed.iter().map(|&value| rewriter.type_of(value)).collect();
    let results: Vec<Type> = op.results().types().collect();
    let body = region.entry_block().expect("a task has a body");
    let (unwrapped, ops): (Vec<ValueId>, Vec<OpId>) = (body.arguments().ids(), body.ops().map(OpId::from).collect());

    let (function, name) = add_function(rewriter, tables, task, Type::function(&inputs, &results))?;
    let call = func::CallOp::build(rewriter, &results, name, &passed);

    let arguments = rewriter.enter_region(function, 0, &inputs);
    let mut mapping = Mapping::new();
    passed.iter().zip(arguments).for_each(|(&outer, argument)| mapping.map_value(outer, argument));
    for constant in constants {
        rewriter.clone_op(constant, &mut mapping);
    }
    for token in tokens {
        async_::AwaitOp::build(rewriter, None, mapping.value(token).expect("every operand is passed"));
    }
    for (value, argument) in values.into_iter().zip(unwrapped) {
        let (value, ty) = (mapping.value(value).expect("every operand is passed"), rewriter.type_of(argument));
        mapping.map_value(argument, rewriter.make::<async_::AwaitOp>(&[value], ty));
    }
    for op in ops {
        rewriter.clone_op(op, &mut mapping);
    }
    rewriter.replace_op_with(task, call);
    Ok(function)
}
