//! `--convert-ml-program-to-memref`: globals become buffers, and functions and subgraphs become `func.func`.

use hashbrown::HashMap;
use mlirs::dialects::ml_program::*;
use mlirs::dialects::{arith, bufferization, func, memref};
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::take_regions;
use mlirs::{Attribute, Build, Module, Name, Op, OpId, OpName, OpState, Result, SymbolTableCollection, Type, ValueId};

use crate::common::cast;
use crate::sized::stored;
use crate::tosa_to_arith::stored_constant;

/// What a global becomes.
#[derive(Clone, Copy)]
struct Global {
    name: Name,
    is_mutable: bool,
    buffer: Type,
    /// A tensor, also where the global is a scalar.
    initial: Attribute,
}

impl Global {
    fn of(op: GlobalOp<'_>) -> Result<Self> {
        let ty = stored(op.type_());
        let element = ty.element_type_or_self();
        let shape =
            if ty.is_tensor() && ty.has_static_shape() { ty.shape() } else { (ty == element).then_some(&[][..]) };
        let (Some(shape), Some(size)) = (shape, element.packed_size()) else {
            return Err(op.error(format_args!(
                "cannot be lowered, since '{}' is no number or tensor of fixed shape",
                op.type_()
            )));
        };
        let tensor = Type::tensor(shape, element, None)?;
        let initial = match op.value() {
            None => Attribute::dense_from_bytes(op.context(), tensor, vec![0; size]).ok(),
            Some(value) if value.is::<ExternAttr>() => {
                return Err(op.error("cannot be lowered, since its value is not in the module"));
            }
            Some(value) if ty.is_tensor() => stored_constant(op.context(), value),
            Some(value) => {
                let own = value.ty().and_then(|own| Type::tensor(&[], own, None).ok());
                let dense = own.and_then(|own| Attribute::dense(op.context(), own, &[value]).ok());
                dense.and_then(|dense| stored_constant(op.context(), dense))
            }
        };
        let Some(initial) = initial.filter(|initial| initial.ty() == Some(tensor)) else {
            return Err(
                op.error(format_args!("cannot be lowered, since its value is not of the type '{}'", op.type_()))
            );
        };
        Ok(Self {
            name: op.sym_name(),
            is_mutable: op.is_mutable(),
            buffer: Type::memref(shape, element, None, None)?,
            initial,
        })
    }
}

pub(crate) fn lower(module: &mut Module, root: OpId) -> Result {
    let mut globals: HashMap<OpId, Global> = HashMap::new();
    let mut symbols = SymbolTableCollection::new();
    let mut work = Vec::new();
    for op in module.op(root).walk().filter(|op| op.name().namespace() == GlobalOp::op_name().namespace()) {
        let reference = op.attribute("global").filter(|_| !op.has_regions());
        let source = op.downcast().or_else(|| find_global(op, reference?, &mut symbols));
        if let Some(source) = source.filter(|source| !globals.contains_key(&source.id())) {
            globals.insert(source.id(), Global::of(source)?);
        }
        if source.is_some_and(|source| source.nearest_symbol_table() != op.nearest_symbol_table()) {
            return Err(op.error("cannot be lowered, since its global is in another module"));
        }
        if op.is::<SubgraphOp>() {
            check_order(op)?;
        }
        work.push((op.id(), source.map(|source| globals[&source.id()])));
    }
    // From the end, so that a token has lost its users by the time that its op goes.
    for (id, global) in work.into_iter().rev() {
        let location = module.op(id).location();
        let rewriter = &mut Rewriter::before(module, id);
        rewriter.set_location(location);
        lower_op(rewriter, id, global)?;
    }
    Ok(())
}

/// A subgraph runs in the order in which it is written.
fn check_order(graph: Op<'_>) -> Result {
    for op in graph.region(0).ops() {
        if op.operands().filter_map(|operand| operand.defining_op()).any(|source| !source.is_before(op)) {
            return Err(op.error("cannot be lowered, since it comes before an op whose result it needs"));
        }
    }
    Ok(())
}

fn lower_op(rewriter: &mut Rewriter<'_>, id: OpId, global: Option<Global>) -> Result {
    let op = rewriter.op(id);
    let is_token = |ty: Type| ty.is::<TokenType>();
    if op.results().any(|result| is_token(result.ty()) && result.is_used()) {
        return Err(op.error("cannot be lowered, since its token is used by more than an access to a global"));
    }
    let loaded = op.results().first().filter(|result| !is_token(result.ty())).map(|result| result.id());
    match (global, loaded) {
        (Some(global), _) if op.is::<GlobalOp>() => declare(rewriter, global),
        (Some(global), Some(result)) => {
            let ty = rewriter.value(result).ty();
            let value = load(rewriter, global, stored(ty));
            let value = cast(rewriter, value, ty);
            rewriter.replace_all_uses(result, value);
        }
        (Some(global), None) => store(rewriter, global, op.operand(0).id()),
        _ if op.has_regions() => rename(rewriter, id, func::FuncOp::op_name()),
        _ if op.is_terminator() => rename(rewriter, id, func::ReturnOp::op_name()),
        _ => {}
    }
    rewriter.erase_op(id);
    Ok(())
}

fn rename(rewriter: &mut Rewriter<'_>, id: OpId, name: OpName) {
    let op = rewriter.op(id);
    let mut state = OpState::new(name, op.location());
    state.operands.extend(op.operands().ids());
    for entry in op.inherent_attributes().chain(op.discardable_attributes().entries().iter().copied()) {
        state.set_attribute(entry.name, entry.value);
    }
    let new = rewriter.create(&state);
    take_regions(rewriter, id, new);
}

fn declare(rewriter: &mut Rewriter<'_>, global: Global) {
    if !global.is_mutable {
        return;
    }
    let mut state = OpState::new(memref::GlobalOp::op_name(), rewriter.location());
    state.set_attribute("sym_name", global.name);
    state.set_attribute("sym_visibility", Attribute::string("private"));
    state.set_attribute("type", global.buffer);
    state.set_attribute("initial_value", global.initial);
    rewriter.create(&state);
}

fn buffer_of(rewriter: &mut Rewriter<'_>, global: Global) -> ValueId {
    let op = memref::GetGlobalOp::build(rewriter, global.buffer, global.name);
    rewriter.result(op)
}

fn load(rewriter: &mut Rewriter<'_>, global: Global, ty: Type) -> ValueId {
    let op = if !global.is_mutable {
        let scalar = global.initial.as_dense().filter(|_| !ty.is_tensor()).and_then(|dense| dense.get(0));
        arith::ConstantOp::build(rewriter, scalar.unwrap_or(global.initial))
    } else if ty.is_tensor() {
        // The tensor is a copy, so that a later store leaves it as it is.
        let buffer = buffer_of(rewriter, global);
        let copy = bufferization::CloneOp::build(rewriter, global.buffer, buffer);
        let op = bufferization::ToTensorOp::build(rewriter, ty, rewriter.result(copy));
        bufferization::ToTensorOp::set_restrict(rewriter, op, true);
        bufferization::ToTensorOp::set_writable(rewriter, op, true);
        op
    } else {
        let buffer = buffer_of(rewriter, global);
        memref::LoadOp::build(rewriter, buffer, &[])
    };
    rewriter.result(op)
}

fn store(rewriter: &mut Rewriter<'_>, global: Global, value: ValueId) {
    let ty = stored(rewriter.value(value).ty());
    let value = cast(rewriter, value, ty);
    let buffer = buffer_of(rewriter, global);
    if !ty.is_tensor() {
        memref::StoreOp::build(rewriter, value, buffer, &[]);
        return;
    }
    let source = bufferization::ToBufferOp::build(rewriter, global.buffer, value);
    bufferization::ToBufferOp::set_read_only(rewriter, source, true);
    memref::CopyOp::build(rewriter, rewriter.result(source), buffer);
}
