//! From `async.func` and `async.execute` to coroutines, and from the other high-level ops to the runtime's.

use crate::dialects::{async_, cf, func};
use hashbrown::HashSet;
use mlirs_ir::{Attribute, Build, Mapping, Module, Op, OpId, Result, Type, ValueId};

use super::coroutine::{Coroutine, is_await, replace_with_load};
use crate::emitter::{Emitter, children, each_apart};

/// Replaces `op` with one that differs only in name.
fn rename(e: &mut Emitter<'_>, op: OpId, name: &'static str) -> OpId {
    e.start_at(op);
    let mut state = e.state(name, &e.operands(op), &[]);
    let old = e.op(op);
    state.result_types.extend(old.results().types());
    for entry in old.inherent_attributes().chain(old.discardable_attributes().entries().iter().copied()) {
        state.set_attribute(entry.name, entry.value);
    }
    let new = e.create(&state);
    if e.op(op).has_regions() {
        e.module.move_blocks(e.op(op).region(0).id(), e.op(new).region(0).id());
    }
    e.replace_with(op, new);
    new
}

pub(crate) fn lower_functions(module: &mut Module, root: OpId) -> Result {
    let ops = module.op(root).walk().filter(|op| op.is::<async_::FuncOp>() || op.is::<async_::CallOp>());
    let ops: Vec<OpId> = ops.map(OpId::from).collect();
    let e = &mut Emitter::new(module, root);
    for op in ops {
        if e.op(op).is::<async_::CallOp>() {
            rename(e, op, "func.call");
            continue;
        }
        let function = rename(e, op, "func.func");
        if !e.op(function).region(0).is_empty() {
            Coroutine::make(e, function, false)?;
        }
        e.made.clear();
    }
    Ok(())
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
    let (e, mut functions) = (&mut Emitter::new(module, root), Vec::new());
    while let Some(task) = pending.pop() {
        let function = outline(e, task)?;
        pending.extend(outermost_tasks(e.op(function)));
        functions.push(function);
        e.made.clear();
    }
    each_apart(e.module, &functions, |e, function| {
        e.module.make_room(function);
        Coroutine::make(e, function, true).map(|()| e.module.shrink_to_fit(function))
    })?;
    let (apart, rest) = children(e.op(root));
    rest.into_iter().for_each(|op| lower_outside_coroutines(e, op));
    each_apart(e.module, &apart, |e, op| {
        lower_outside_coroutines(e, op);
        Ok(())
    })
}

fn lower_outside_coroutines(e: &mut Emitter<'_>, root: OpId) {
    let ops: Vec<OpId> = e.op(root).walk().filter(|&op| super::is_high_level(op)).map(OpId::from).collect();
    for op in ops {
        match e.op(op) {
            view if view.is::<async_::CreateGroupOp>() => drop(rename(e, op, "async.runtime.create_group")),
            view if view.is::<async_::AddToGroupOp>() => drop(rename(e, op, "async.runtime.add_to_group")),
            view if is_await(view) && !view.ancestors().any(|it| it.is::<async_::FuncOp>()) => block_on(e, op),
            _ => {}
        }
    }
}

/// An await outside a coroutine holds its thread, and has nowhere to pass an error on to.
fn block_on(e: &mut Emitter<'_>, op: OpId) {
    e.start_at(op);
    let awaited = e.operand(op, 0);
    async_::RuntimeAwaitOp::build(e, awaited);
    let has_failed = e.value("async.runtime.is_error", &[awaited], Type::I1);
    let truth = e.arith_integer(Type::I1, 1);
    let is_fine = e.binary("arith.xori", has_failed, truth);
    cf::AssertOp::build(e, is_fine, "Awaited async operand is in error state");
    replace_with_load(e, op);
}

/// Replaces a task with a call of a new function, which awaits the task's operands and then does its work.
fn outline(e: &mut Emitter<'_>, task: OpId) -> Result<OpId> {
    e.start_at(task);
    let op = e.op(task);
    let (region, tokens, values) = (op.region(0), op.operand_group(0).ids(), op.operand_group(1).ids());
    let (mut seen, mut passed, mut constants) = (HashSet::new(), Vec::new(), Vec::new());
    for value in op.walk().flat_map(Op::operands) {
        let is_inner = value.block().and_then(|block| block.region()).is_some_and(|own| region.contains(own));
        if !is_inner && seen.insert(value.id()) {
            let constant =
                value.defining_op().filter(|&it| it.operands().is_empty() && mlirs_pass::op_constant(it).is_some());
            match constant {
                Some(constant) => constants.push(constant.id()),
                None => passed.push(value.id()),
            }
        }
    }
    let inputs: Vec<Type> = passed.iter().map(|&value| e.ty(value)).collect();
    let results: Vec<Type> = op.results().types().collect();
    let body = region.entry_block().expect("a task has a body");
    let (unwrapped, ops): (Vec<ValueId>, Vec<OpId>) = (body.arguments().ids(), body.ops().map(OpId::from).collect());

    let ty = Type::function(&inputs, &results);
    let (function, name) = e.add_symbol(|e| func::FuncOp::build(e, "async_execute_fn", ty))?;
    e.module.set_attribute(function, "sym_visibility", Some(Attribute::string("private")));
    let call = func::CallOp::build(e, &results, name, &passed);

    let entry = e.append_block(e.op(function).region(0).id(), &inputs);
    e.enter(entry);
    let mut mapping = Mapping::new();
    passed.iter().zip(e.arguments(entry)).for_each(|(&outer, argument)| mapping.map_value(outer, argument));
    for constant in constants {
        e.module.clone_op(constant, e.point, &mut mapping);
    }
    for token in tokens {
        async_::AwaitOp::build(e, None, mapping.value(token).expect("every operand is passed"));
    }
    for (value, argument) in values.into_iter().zip(unwrapped) {
        let (value, ty) = (mapping.value(value).expect("every operand is passed"), e.ty(argument));
        mapping.map_value(argument, e.value("async.await", &[value], ty));
    }
    for op in ops {
        e.module.clone_op(op, e.point, &mut mapping);
    }
    e.replace_with(task, call);
    Ok(function)
}
