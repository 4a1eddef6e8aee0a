//! From the runtime's ops to calls of MLIR's async runtime and to LLVM's coroutine intrinsics.
//!
//! Values keep their async types until every op is replaced, since the types choose the functions. Then all are retyped
//! in place, which serves any op that only passes them on.

mod patterns;
mod runtime;

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{async_, llvm};
use mlirs::pass::{ConversionDriver, map_isolated};
use mlirs::{Attribute, Block, Module, Op, OpId, OpName, Region, Result, Type, TypeKind, Values};

use self::runtime::Runtime;
use crate::async_to_runtime::is_async;
use crate::llvm_common::stack::is_function;
use crate::llvm_common::{for_each_layout, types};
use crate::{LlvmOptions, llvm_conversion};

const FUNCTION_TYPE: &str = "function_type";

/// `ty` with the runtime's pointers and LLVM's tokens in place of async types.
fn without_async(ty: Type) -> Type {
    match *ty.kind() {
        TypeKind::Function { inputs, results } => {
            let each = |types: &[Type]| types.iter().map(|&ty| without_async(ty)).collect::<Vec<_>>();
            Type::function(&each(inputs), &each(results))
        }
        TypeKind::Dialect(_) if async_::is_async_type(ty) || ty.is::<async_::CoroHandleType>() => types::pointer(),
        TypeKind::Dialect(_) if ty.is::<async_::CoroIdType>() || ty.is::<async_::CoroStateType>() => {
            llvm::TokenType::get().into()
        }
        _ => ty,
    }
}

pub(crate) fn involves_async(op: Op<'_>) -> bool {
    let mut types = op.results().types().chain(op.attribute(FUNCTION_TYPE).and_then(Attribute::as_type));
    is_async(op) || types.any(|ty| without_async(ty) != ty)
}

pub(crate) fn lower(module: &mut Module, root: OpId) -> Result {
    for_each_layout(module, root, lower_with)
}

/// One op of each sort goes first, which declares every function that is needed. After that no op needs the module
/// around it, so functions are lowered side by side.
fn lower_with(module: &mut Module, root: OpId, options: LlvmOptions) -> Result {
    let surveys = module.op(root).map_children(HashSet::new, survey);
    let is_flat = surveys.iter().all(|&(_, is_flat)| is_flat);
    let mut sorts = HashSet::new();
    let samples = surveys.into_iter().flat_map(|(samples, _)| samples);
    let samples: Vec<OpId> = samples.filter(|&op| sorts.insert(sort_of(op))).map(OpId::from).collect();

    let runtime = Runtime::new(module.context(), is_flat)?;
    let mut conversion = llvm_conversion(module.context(), &options);
    patterns::add(&mut conversion, &runtime);
    conversion.driver().sweep_ops(module, &samples)?;

    let mut functions = Vec::new();
    if !runtime.needs_module() {
        functions.extend(module.op(root).regions().flat_map(Region::ops).filter(|&op| is_function(op)).map(OpId::from));
    }
    let lower_function = |driver: &mut ConversionDriver<'_>, module: &mut Module, function: OpId| {
        module.make_room(function);
        driver.sweep(module, function)?;
        retype(module, function, &[]);
        module.shrink_to_fit(function);
        Ok(())
    };
    map_isolated(module, &functions, || conversion.driver(), lower_function).into_iter().collect::<Result>()?;
    let rest: Vec<OpId> = walk_around(module.op(root), &functions).filter(|&op| is_async(op)).map(OpId::from).collect();
    conversion.driver().sweep_ops(module, &rest)?;
    retype(module, root, &functions);
    Ok(())
}

/// The ops in `root`, without the content of `done`, which are in the order of the walk.
fn walk_around<'a>(root: Op<'a>, mut done: &[OpId]) -> impl Iterator<Item = Op<'a>> {
    let mut walk = root.walk();
    std::iter::from_fn(move || {
        let op = walk.next()?;
        if let Some(later) = done.strip_prefix(&[op.id()]) {
            done = later;
            walk.skip_content();
        }
        Some(op)
    })
}

/// Ops of one sort call the same functions.
type Sort = (OpName, Option<Type>);

fn sort_of(op: Op<'_>) -> Sort {
    let subject = op.operands().first().or(op.results().first()).map(|value| value.ty());
    (op.name(), subject.filter(|ty| !ty.is::<async_::ValueType>()))
}

/// The first op of each sort that is not `seen`, and whether there is no symbol table.
fn survey<'a>(seen: &mut HashSet<Sort>, child: Op<'a>) -> (Vec<Op<'a>>, bool) {
    let mut is_flat = true;
    let ops = child.walk().inspect(|op| is_flat &= !op.is_symbol_table());
    (ops.filter(|&op| is_async(op) && seen.insert(sort_of(op))).collect(), is_flat)
}

fn retype(module: &mut Module, root: OpId, done: &[OpId]) {
    let mut values = Vec::new();
    let mut functions = Vec::new();
    let mut known = HashMap::with_capacity(14);
    let mut changed = |ty: Type| Some(*known.entry(ty).or_insert_with(|| without_async(ty))).filter(|&new| new != ty);
    for op in walk_around(module.op(root), done) {
        let mut visit =
            |all: Values<'_>| values.extend(all.filter_map(|value| Some((value.id(), changed(value.ty())?))));
        visit(op.results());
        if op.has_regions() {
            op.regions().for_each(|region| region.blocks().map(Block::arguments).for_each(&mut visit));
            let ty = op.attribute(FUNCTION_TYPE).and_then(Attribute::as_type).and_then(&mut changed);
            functions.extend(ty.map(|ty| (op.id(), ty)));
        }
    }
    values.into_iter().for_each(|(value, ty)| module.set_type(value, ty));
    functions.into_iter().for_each(|(op, ty)| module.set_attribute(op, FUNCTION_TYPE, Some(ty.into())));
}
