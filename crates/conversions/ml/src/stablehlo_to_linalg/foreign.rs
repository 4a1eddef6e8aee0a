//! Ops of other dialects among those of `stablehlo`. They are kept, unless they only compute sizes or say how to shard.

use hashbrown::HashMap;
use mlirs::dialects::{func, sdy, tensor};
use mlirs::pass::{FoldResult, Folded};
use mlirs::{Attribute, Block, BlockId, Op, OpState, Region, RegionBody, Result, Type};

use super::lowering::{Item, Lowering};
use super::signatures::{exported, imported};
use super::tensor::{Source, Tensor, context};
use crate::common::tensor_type;

/// Shardy's ops say where tensors live, and with one device that changes nothing.
pub(super) fn is_sharding(op: Op<'_>) -> bool {
    op.name().namespace() == sdy::DIALECT.name()
}

/// Whether `op` has a body that works on pieces of its operands or results.
pub(super) fn is_split_among_devices(op: Op<'_>) -> bool {
    let is_whole = |region: Region<'_>| {
        let returned = region.single_block().and_then(Block::last_op);
        region.arguments().types().eq(op.operands().types())
            && returned.is_some_and(|last| last.operands().types().eq(op.results().types()))
    };
    is_sharding(op) && !op.regions().all(is_whole)
}

pub(super) fn lower<'b>(lowering: &Lowering<'b>, op: Op<'b>) -> Result<Vec<Item<'b>>> {
    let operands = lowering.operands(op)?;
    if is_sharding(op) && !op.is::<sdy::ConstantOp>() {
        return match op.regions().next() {
            Some(region) => lowering.inline(region, operands),
            None => Ok(operands.into_iter().take(op.results().len()).collect()),
        };
    }
    match known_result(lowering, op, &operands) {
        Some(result) => Ok(vec![result]),
        None => copy(lowering, op, &operands, &HashMap::new()),
    }
}

/// What an op on constants and shapes folds to.
fn known_result<'b>(lowering: &Lowering<'b>, op: Op<'b>, operands: &[Item<'b>]) -> Option<Item<'b>> {
    let ty = op.results().first().filter(|_| op.results().len() == 1 && !op.has_regions())?.ty();
    match operands {
        [Item::Tensor(source), Item::Number(dimension)] if op.is::<tensor::DimOp>() => {
            let size = *source.shape.get(usize::try_from(dimension.as_i64()?).ok()?)?;
            return Some(Item::Number(Attribute::integer(Type::INDEX, size)));
        }
        [source @ Item::Tensor(_)] if op.is::<tensor::CastOp>() => return Some(source.clone()),
        [] if op.is::<sdy::ConstantOp>() => {
            return Tensor::constant(lowering.b, op.attribute("value")?, ty.element_type()?).map(Item::Tensor);
        }
        _ => {}
    }
    let constant = |item: &Item<'b>| match item {
        Item::Number(number) => Some(*number),
        Item::Tensor(tensor) if matches!(tensor.source, Source::Number(_) | Source::Constant(_)) => {
            let ty = tensor_type(&tensor.shape, tensor.element);
            let values: Vec<Attribute> =
                tensor.known()?.into_iter().map(|it| Attribute::integer(ty.element_type_or_self(), it)).collect();
            Attribute::dense(&context(lowering.b), ty, &values).ok()
        }
        _ => None,
    };
    let constants: Vec<Option<Attribute>> =
        operands.iter().map(|item| constant(item).map(Some)).collect::<Option<_>>()?;
    let &[FoldResult::Attribute(value)] = Folded::of(op, &constants)?.as_results()? else { return None };
    if ty.is_tensor() {
        let element = ty.element_type().filter(|&element| super::elements::is_supported(element))?;
        return Tensor::constant(lowering.b, value, element).map(Item::Tensor);
    }
    let is_number =
        (ty == Type::INDEX || ty.is_signless_integer()) && value.as_wide_int().is_some() && value.ty() == Some(ty);
    is_number.then_some(Item::Number(value))
}

fn copy<'b>(
    lowering: &Lowering<'b>,
    op: Op<'b>,
    operands: &[Item<'b>],
    blocks: &HashMap<BlockId, BlockId>,
) -> Result<Vec<Item<'b>>> {
    let b = lowering.b;
    if operands.iter().any(|item| matches!(item, Item::Tuple(_) | Item::Token)) {
        return Err(op.error("takes a tuple or a token, which only the ops of stablehlo, calls and returns can"));
    }
    b.set_location(op.location());
    lowering.functions.keep_those_of(op);
    let mut state = OpState::from_op(op);
    state.operands = operands.iter().zip(op.operands().types()).map(|(item, ty)| exported(b, item, ty)).collect();
    state.successors = op.successors().filter_map(|block| blocks.get(&block.id()).copied()).collect();
    let new = b.borrow_mut().create(&state);
    for region in op.regions().filter(|region| !region.is_empty()) {
        let mut outcome = Ok(());
        let types: Vec<Type> = region.arguments().types().collect();
        let body = RegionBody::new(&types, |_, values| {
            let arguments = values.iter().zip(&types).map(|(&value, ty)| imported(b, value, ty.element_type_or_self()));
            outcome = lower_blocks(lowering, region, arguments.collect(), None);
        });
        b.fill_region(new, region.index(), body);
        outcome?;
    }
    let results = b.borrow_mut().module().op(new).results().ids();
    Ok(results.into_iter().map(|value| imported(b, value, b.type_of(value).element_type_or_self())).collect())
}

/// Makes a return of these items.
type Leave<'l, 'b> = &'l dyn Fn(&[Item<'b>]);

/// Lowers a region of any number of blocks into the one whose first block is being built.
pub(super) fn lower_blocks<'b>(
    lowering: &Lowering<'b>,
    region: Region<'b>,
    arguments: Vec<Item<'b>>,
    leave: Option<Leave<'_, 'b>>,
) -> Result {
    let b = lowering.b;
    let append = |block: Block<'b>| (block.id(), b.append_block(&block.arguments().types().collect::<Vec<_>>()));
    let blocks: HashMap<BlockId, BlockId> = region.blocks().skip(1).map(append).collect();
    lowering.bind(region.arguments(), arguments);
    for block in region.blocks() {
        if let Some(&new) = blocks.get(&block.id()) {
            let import = |value| imported(b, value, b.type_of(value).element_type_or_self());
            lowering.bind(block.arguments(), b.enter_block(new).into_iter().map(import).collect::<Vec<_>>());
        }
        let last = lowering.lower_ops(block)?;
        let operands = lowering.operands(last)?;
        match leave.filter(|_| last.is::<func::ReturnOp>()) {
            Some(leave) => leave(&operands),
            None => drop(copy(lowering, last, &operands, &blocks)?),
        }
    }
    Ok(())
}
