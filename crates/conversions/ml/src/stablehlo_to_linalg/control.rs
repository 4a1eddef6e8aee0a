//! Loops, branches and tuples.

use mlirs::dialects::{scf, stablehlo as hlo};
use mlirs::support::rewrite::Mixed;
use mlirs::{Op, OpState, RegionBody, Result, Type, ValueId};

use super::loops::{Variable, repeat};
use super::lowering::{Item, Lowering};
use super::refusals::located;
use super::signatures::{carried, carried_types, have_same_shapes, received};
use super::site::Site;
use super::tensor::Tensor;
use crate::common::{Scalar, statics};

pub(super) fn tuple_element<'b>(lowering: &Lowering<'b>, op: Op<'b>) -> Result<Vec<Item<'b>>> {
    let index = op.attribute("index").and_then(|index| index.as_i64()).unwrap_or(0);
    match lowering.item(op.operand(0))? {
        Item::Tuple(items) => Ok(vec![items[index as usize].clone()]),
        _ => Err(op.error("cannot take apart a tuple that an op of another dialect made")),
    }
}

/// The work is done at once, and its future is the tuple of its results.
pub(super) fn async_start<'b>(lowering: &Lowering<'b>, op: Op<'b>) -> Result<Vec<Item<'b>>> {
    Ok(vec![Item::Tuple(lowering.inline(op.region(0), lowering.operands(op)?)?.into())])
}

pub(super) fn async_done<'b>(lowering: &Lowering<'b>, op: Op<'b>) -> Result<Vec<Item<'b>>> {
    match lowering.item(op.operand(0))? {
        Item::Tuple(items) => Ok(items.to_vec()),
        _ => Err(op.error("cannot wait for a future that comes from outside the program")),
    }
}

/// Builds a region of a new op, from a closure that can fail.
fn fill_region<R>(
    lowering: &Lowering<'_>,
    op: mlirs::OpId,
    index: usize,
    types: &[Type],
    build: impl FnOnce(&[ValueId]) -> Result<R>,
) -> Result<R> {
    let mut outcome = None;
    lowering.b.fill_region(op, index, RegionBody::new(types, |_, arguments| outcome = Some(build(arguments))));
    outcome.expect("the region has been built")
}

/// What the body passes on unchanged is not carried, so weights are not copied and sizes stay known.
pub(super) fn while_loop<'b>(lowering: &Lowering<'b>, op: Op<'b>) -> Result<Vec<Item<'b>>> {
    let b = lowering.b;
    let starts = lowering.operands(op)?;
    let body = op.region(1).entry_block().expect("a loop has a body");
    let next = body.last_op().expect("the body has a terminator").operands();
    let changing: Vec<usize> =
        body.arguments().zip(next).filter(|(old, new)| old != new).map(|(old, _)| old.index()).collect();
    let changing_of = |items: &[Item<'b>]| changing.iter().map(|&at| items[at].clone()).collect::<Vec<_>>();
    let like = changing_of(&starts);
    let with_values = |values: &[ValueId]| {
        let mut items = starts.clone();
        for (&at, item) in changing.iter().zip(received(b, &like, values)) {
            items[at] = item;
        }
        items
    };

    let types = carried_types(b, &like);
    let mut state = OpState::new(scf::WhileOp::op_name(), op.location());
    state.operands.extend(carried(b, &like));
    state.result_types.extend_from_slice(&types);
    let new = b.borrow_mut().create(&state);
    fill_region(lowering, new, 0, &types, |arguments| {
        let goes_on = lowering.inline(op.region(0), with_values(arguments))?;
        Ok(scf::condition(b, carried(b, &goes_on)[0], arguments))
    })?;
    fill_region(lowering, new, 1, &types, |arguments| {
        let next = changing_of(&lowering.inline(op.region(1), with_values(arguments))?);
        if !have_same_shapes(b, &next, &like) {
            return Err(located(op, op.error("cannot run: it changes the sizes of a tensor that it carries")));
        }
        Ok(scf::yield_(b, &carried(b, &next)))
    })?;
    let results = b.borrow_mut().module().op(new).results().ids();
    Ok(with_values(&results))
}

/// `if` and `case`. An index that is out of range chooses the last branch.
pub(super) fn choose<'b>(lowering: &Lowering<'b>, op: Op<'b>) -> Result<Vec<Item<'b>>> {
    let b = lowering.b;
    let selector = lowering.tensor(op.operand(0))?;
    let is_if = op.is::<hlo::IfOp>();
    let last = op.region_count() - 1;
    if let Some(&[index]) = selector.known().as_deref() {
        let index = if is_if { 1 - index } else { index };
        return lowering.inline(op.region((index as usize).min(last)), Vec::new());
    }
    let selector = selector.first();
    let types = super::signatures::stated_carried_types(op.results().types());
    let new = match is_if {
        true => scf::IfOp::build(&mut *b.borrow_mut(), &types, selector.id),
        false => {
            let index = selector.resize(Type::INDEX).id;
            scf::IndexSwitchOp::build(&mut *b.borrow_mut(), &types, index, &(0..last as i64).collect::<Vec<_>>(), last)
        }
    };
    let mut like: Option<Vec<Item<'b>>> = None;
    for (index, region) in op.regions().enumerate() {
        // A switch has its default first.
        let place = if is_if { index } else { (index + 1) % (last + 1) };
        fill_region(lowering, new, place, &[], |_| {
            let results = lowering.inline(region, Vec::new())?;
            if !have_same_shapes(b, like.get_or_insert_with(|| results.clone()), &results) {
                return Err(located(op, op.error("cannot run: its branches give tensors of different sizes")));
            }
            Ok(scf::yield_(b, &carried(b, &results)))
        })?;
    }
    let like = like.expect("there is a branch");
    let results = b.borrow_mut().module().op(new).results().ids();
    for (&result, ty) in results.iter().zip(carried_types(b, &like)) {
        b.borrow_mut().edit(new).set_type(result, ty);
    }
    Ok(received(b, &like, &results))
}

/// `chlo.scan`.
pub(super) fn scan<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    let dimension = site.integer("dimension") as usize;
    let (inputs, starts) = site.inputs.split_at(site.operand_group(0).len());
    let output_count = site.result_group(0).len();
    let length = inputs.first().map_or(site.integer("scan_dim_size"), |input| input.shape[dimension]);
    let output = |at| Ok(Variable::zeros(site.b, site.static_shape(at)?, site.element(at)));
    let outputs: Vec<Variable<'b>> = (0..output_count).map(output).collect::<Result<_>>()?;
    let carries: Vec<Variable<'b>> = starts.iter().map(Variable::of).collect();
    let variables: Vec<&Variable<'b>> = outputs.iter().chain(&carries).collect();
    let mut outcome = Ok(());
    if variables.is_empty() || length == 0 {
        return Ok(variables.iter().map(|variable| variable.tensor()).collect());
    }
    repeat(0, length, &variables, |step: Scalar<'b>| {
        let position =
            Mixed::Dynamic(if site.integer("is_reverse") != 0 { (-step + (length - 1)).id } else { step.id });
        let slice = |input: &Tensor<'b>| {
            let mut shape = input.shape.clone();
            shape.remove(dimension);
            input.narrow(dimension, position, 1).reshape(&shape)
        };
        let arguments = inputs.iter().map(slice).chain(carries.iter().map(Variable::tensor)).map(Item::Tensor);
        outcome = site.lowering.inline(site.region(0), arguments.collect()).map(|results| {
            for (at, (variable, result)) in variables.iter().zip(results).enumerate() {
                let Item::Tensor(result) = result else { continue };
                if at >= output_count {
                    variable.assign(&result);
                    continue;
                }
                let mut shape = result.shape.clone();
                shape.insert(dimension, 1);
                let mut offsets = statics(&vec![0; shape.len()]);
                offsets[dimension] = position;
                variable.assign(&variable.tensor().updated(&result.reshape(&shape), offsets, &vec![1; shape.len()]));
            }
        });
    });
    outcome.map(|()| variables.iter().map(|variable| variable.tensor()).collect())
}
