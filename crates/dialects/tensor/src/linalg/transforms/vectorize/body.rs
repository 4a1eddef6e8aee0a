//! Vectorizing a structured op whose subscripts are its counters: each op of its body does all rounds at once.

use hashbrown::HashMap;
use mlirs::dialects::affine::{AffineApplyOp, ValueMap};
use mlirs::dialects::linalg::{GenericOp, IndexOp};
use mlirs::dialects::vector::transforms::{contract, is_elementwise, read, write};
use mlirs::dialects::vector::{self, CombiningKind, vector_type};
use mlirs::dialects::{arith, tensor};
use mlirs::interfaces::affine::{Map, constant, dim};
use mlirs::interfaces::structured::{IteratorType, LoopNest, body, is_scalar};
use mlirs::pass::{Rewriter, is_memory_effect_free};
use mlirs::{AffineExpr, AffineKind, AffineOperator, Attribute, Build, Mapping, Op, OpId, Result, Type, ValueId};

use super::super::super::payload::{is_multiply_add, yielded};
use super::super::{Combiner, nest_of};
use super::lanes::{Lanes, Overrun, loops_of, poison, read_all, write_all};
use super::{VectorizeOptions, cannot, extraction, lanes_for, may_trap};
use crate::building::{Shorthand, emit, permuted, signed};

/// The vectors that stand for the scalars of a body.
pub(super) struct Vectors {
    pub lanes: Lanes,
    /// A value that is the same in all rounds may stand for itself.
    values: HashMap<ValueId, ValueId>,
}

impl Vectors {
    pub fn get(&self, scalar: ValueId) -> ValueId {
        self.values.get(&scalar).copied().unwrap_or(scalar)
    }

    /// The vector for `scalar`, with a dimension for every loop.
    pub fn full(&self, rewriter: &mut Rewriter<'_>, scalar: ValueId) -> ValueId {
        spread(rewriter, self.get(scalar), &self.lanes.dims)
    }
}

fn spread(rewriter: &mut Rewriter<'_>, value: ValueId, dims: &[vector::Dim]) -> ValueId {
    if dims.is_empty() { value } else { vector::broadcast(rewriter, value, vector_type(dims, rewriter.element(value))) }
}

/// For each destination, the op that accumulates into it and its kind, if some loop does not move through it.
fn reductions(op: Op<'_>, nest: &LoopNest) -> Result<Vec<Option<(OpId, CombiningKind)>>> {
    let of = |(position, map): (usize, &Map)| {
        if loops_of(map).len() == nest.loop_count() {
            return Ok(None);
        }
        let combiner = Combiner::of(op, position).filter(|_| nest.iterators.contains(&IteratorType::Reduction));
        combiner.map(|it| Some((it.op.id(), it.kind))).ok_or_else(|| cannot(op, "its reduction is of no known kind"))
    };
    nest.output_maps().iter().enumerate().map(of).collect()
}

fn check_body(op: Op<'_>, options: &VectorizeOptions) -> Result {
    for inner in body(op).ops().filter(|inner| !inner.is_terminator()) {
        let is_known = match inner.downcast::<tensor::ExtractOp>() {
            Some(read) => {
                (options.gathers_any_rank || read.indices().len() == 1) && read.tensor().block() != inner.block()
            }
            None if inner.is::<AffineApplyOp>() || inner.is::<IndexOp>() || inner.flags().is_constant => true,
            None => {
                is_elementwise(inner)
                    && is_memory_effect_free(inner)
                    && inner.operands().types().all(Type::is_int_or_index_or_float)
            }
        };
        if !is_known || !inner.results().types().all(Type::is_int_or_index_or_float) {
            let error = cannot(op, format_args!("its body has a '{}' that has no vector form", inner.name()));
            return Err(error.with_note(inner.location().position(), "the op in the body"));
        }
    }
    Ok(())
}

pub(super) fn vectorize(rewriter: &mut Rewriter<'_>, id: OpId, options: &VectorizeOptions) -> Result {
    let op = rewriter.op(id);
    let nest = nest_of(op)?;
    let dims = lanes_for(op, &nest.static_sizes(op), options)?;
    if !nest.maps.iter().all(|map| map.is_projected_permutation(true)) {
        return Err(cannot(op, "a subscript is neither a counter of its own nor 0"));
    }
    check_body(op, options)?;
    let reductions = reductions(op, &nest)?;
    let is_contraction =
        options.makes_contraction && !op.is::<GenericOp>() && !nest.is_parallel() && is_multiply_add(body(op));
    if is_contraction && !is_plain_contraction(op, &nest) {
        return Err(cannot(op, "it broadcasts or casts in a way that 'vector.contract' does not"));
    }
    let operands = op.operands().ids();
    let lanes = Lanes::new(rewriter, id, &nest, dims, options.assumes_sizes_match);
    let results = match is_contraction {
        true => contraction(rewriter, &nest, &operands, lanes),
        false => generic(rewriter, id, &nest, &reductions, Vectors { lanes, values: HashMap::new() }),
    };
    rewriter.replace_op(id, &results);
    Ok(())
}

fn is_plain_contraction(op: Op<'_>, nest: &LoopNest) -> bool {
    let is_used = |position| nest.maps.iter().filter(|map| map.uses_dim(position)).count() >= 2;
    let is_extension = |inner: Op<'_>| {
        inner.operands().len() != 1
            || inner.is_terminator()
            || inner.is::<arith::ExtFOp>()
            || inner.is::<arith::ExtSIOp>()
    };
    Combiner::of(op, 0).is_some_and(|combiner| combiner.kind == CombiningKind::Add)
        && body(op).ops().all(is_extension)
        && (0..nest.loop_count()).all(is_used)
        && nest.maps.iter().all(|map| map.is_projected_permutation(false))
        && nest.input_maps().iter().all(|map| !map.results.is_empty())
}

fn contraction(rewriter: &mut Rewriter<'_>, nest: &LoopNest, operands: &[ValueId], mut lanes: Lanes) -> Vec<ValueId> {
    let mut vectors = [0, 1, 2].map(|at| {
        let zero = rewriter.zero(rewriter.element(operands[at]));
        read_all(rewriter, operands[at], &permuted(&lanes.dims, &loops_of(&nest.maps[at])), zero, Overrun::Masked)
    });
    let ty = rewriter.ty(vectors[2]);
    if nest.maps[2].results.is_empty() {
        vectors[2] = vector::extract(rewriter, vectors[2], &[]);
    }
    let product = contract(rewriter, vectors, &nest.maps, &nest.iterators);
    let product = lanes.guard(rewriter, product, &lanes.all());
    let product = vector::broadcast(rewriter, rewriter.result(product), ty);
    write_all(rewriter, product, operands[2], Overrun::Masked)
}

/// The map of a transfer between an operand with the subscripts of `map` and a vector along `loops`.
fn transfer_map(map: &Map, loops: &[usize]) -> Map {
    let subscripts = loops.iter().map(|&position| map.result_position(position).map_or(constant(0), dim));
    Map::new(map.results.len(), 0, subscripts.collect::<Vec<_>>())
}

fn sorted_loops(map: &Map) -> Vec<usize> {
    (0..map.dims).filter(|&position| map.uses_dim(position)).collect()
}

fn generic(
    rewriter: &mut Rewriter<'_>,
    id: OpId,
    nest: &LoopNest,
    reductions: &[Option<(OpId, CombiningKind)>],
    mut vectors: Vectors,
) -> Vec<ValueId> {
    let op = rewriter.op(id);
    let operands = op.operands().ids();
    let elements = body(op).arguments().ids();
    let results = yielded(body(op)).ids();
    let steps: Vec<OpId> = body(op).ops().filter(|op| !op.is_terminator()).map(Op::id).collect();
    let zero = rewriter.index(0);
    for (at, (&operand, &element)) in operands.iter().zip(&elements).enumerate() {
        let mut value = operand;
        if !is_scalar(rewriter.ty(operand)) {
            let map = &nest.maps[at];
            let loops = if at < nest.input_count { vectors.lanes.all() } else { sorted_loops(map) };
            let ty = vectors.lanes.ty(&loops, rewriter.ty(element));
            let padding = poison(rewriter, rewriter.ty(element));
            let indices = vec![zero; map.results.len()];
            let read =
                read(rewriter, ty, operand, &indices, &transfer_map(map, &loops), padding, &vec![false; loops.len()]);
            let read = vectors.lanes.guard(rewriter, read, &loops_of(map));
            value = rewriter.result(read);
            if loops.is_empty() {
                value = emit!(rewriter, vector::ExtractOp(value, &[], &[]));
            }
        }
        vectors.values.insert(element, value);
    }

    for step in steps {
        let reduced = reductions.iter().position(|reduction| reduction.is_some_and(|(op, _)| op == step));
        rewriter.set_location(rewriter.op(step).location());
        let new = match reduced.and_then(|at| Some((nest.input_count + at, reductions[at]?.1))) {
            Some((at, kind)) => vec![reduce(rewriter, step, elements[at], &nest.maps[at], kind, &mut vectors)],
            None => vectorize_step(rewriter, step, &mut vectors),
        };
        vectors.values.extend(rewriter.op(step).results().ids().into_iter().zip(new));
    }

    rewriter.aim(id);
    let mut tensors = Vec::new();
    for ((result, &init), map) in results.into_iter().zip(&operands[nest.input_count..]).zip(nest.output_maps()) {
        let loops = sorted_loops(map);
        let indices = vec![rewriter.index(0); map.results.len()];
        let ty = vectors.lanes.ty(&loops, rewriter.element(init));
        let value = vector::broadcast(rewriter, vectors.get(result), ty);
        let write = write(rewriter, value, init, &indices, &transfer_map(map, &loops), &vec![false; loops.len()]);
        let write = vectors.lanes.guard(rewriter, write, &loops_of(map));
        tensors.extend(rewriter.op(write).results().ids());
    }
    tensors
}

fn reduce(
    rewriter: &mut Rewriter<'_>,
    combiner: OpId,
    running: ValueId,
    map: &Map,
    kind: CombiningKind,
    vectors: &mut Vectors,
) -> ValueId {
    let mut operands = rewriter.op(combiner).operands().map(ValueId::from);
    let term = operands.find(|&operand| operand != running).expect("the running value is used once");
    let terms = vectors.full(rewriter, term);
    let loops: Vec<usize> = (0..map.dims).filter(|&position| !map.uses_dim(position)).collect();
    let op = vector::MultiDimReductionOp::build(rewriter, kind, terms, vectors.get(running), &signed(&loops));
    let op = vectors.lanes.guard(rewriter, op, &vectors.lanes.all());
    rewriter.result(op)
}

fn vectorize_step(rewriter: &mut Rewriter<'_>, step: OpId, vectors: &mut Vectors) -> Vec<ValueId> {
    let op = rewriter.op(step);
    if let Some(counter) = op.downcast::<IndexOp>() {
        return vec![counter_vector(rewriter, counter.dim() as usize, &vectors.lanes)];
    }
    if op.is::<tensor::ExtractOp>() {
        return vec![extraction::vectorize(rewriter, step, vectors)];
    }
    if op.is::<AffineApplyOp>() {
        let applied = ValueMap::of_op(op);
        return vec![evaluate(rewriter, applied.map.results[0], &applied, vectors)];
    }
    if op.flags().is_constant {
        let copy = rewriter.clone_op(step, &mut Mapping::new());
        return rewriter.op(copy).results().ids();
    }
    let is_division = may_trap(op);
    let mut types: Vec<Type> = op.results().types().collect();
    let mut operands: Vec<ValueId> = op.operands().map(|operand| vectors.get(operand.id())).collect();
    // The lanes that stand for no round hold anything.
    let may_hold_zero = is_division && rewriter.ty(operands[1]).is_vector();
    if let Some(mask) = may_hold_zero.then(|| vectors.lanes.mask(rewriter, &vectors.lanes.all())).flatten() {
        let one = rewriter.constant(Attribute::integer(rewriter.element(operands[1]), 1));
        let [divisors, ones] = [operands[1], one].map(|value| spread(rewriter, value, &vectors.lanes.dims));
        operands[1] = rewriter.make(arith::SelectOp::op_name(), &[mask, divisors, ones], rewriter.ty(ones));
    }
    let dims = align(rewriter, &mut operands);
    types.iter_mut().for_each(|ty| *ty = vector::vector_or_scalar(&dims, *ty));
    let new = rewriter.make_like(step, &operands, &types);
    rewriter.op(new).results().ids()
}

/// Gives all `operands` the dimensions of the one that has the most, and gives those.
fn align(rewriter: &mut Rewriter<'_>, operands: &mut [ValueId]) -> Vec<vector::Dim> {
    let all = operands.iter().map(|&operand| vector::dims(rewriter.ty(operand)).to_vec());
    let dims = all.max_by_key(Vec::len).unwrap_or_default();
    operands.iter_mut().for_each(|operand| *operand = spread(rewriter, *operand, &dims));
    dims
}

/// The counter of the loop at `position`, in each lane. That of the last loop has one dimension.
fn counter_vector(rewriter: &mut Rewriter<'_>, position: usize, lanes: &Lanes) -> ValueId {
    let steps = emit!(rewriter, vector::StepOp(lanes.ty(&[position], Type::INDEX)));
    let mut order = lanes.all();
    let last = order.len() - 1;
    if position == last {
        return steps;
    }
    order.swap(position, last);
    let repeated = emit!(rewriter, vector::BroadcastOp(lanes.ty(&order, Type::INDEX), steps));
    emit!(rewriter, vector::TransposeOp(lanes.ty(&lanes.all(), Type::INDEX), repeated, &signed(&order)))
}

fn evaluate(rewriter: &mut Rewriter<'_>, expr: AffineExpr, applied: &ValueMap, vectors: &Vectors) -> ValueId {
    let (operator, left, right) = match expr.kind() {
        AffineKind::Constant(number) => return rewriter.index(number),
        AffineKind::Binary(operator, left, right) => (operator, left, right),
        _ => return vectors.get(applied.operands[applied.map.input_position(expr).expect("it is an input")]),
    };
    let mut sides = [left, right].map(|side| evaluate(rewriter, side, applied, vectors));
    align(rewriter, &mut sides);
    let ty = rewriter.ty(sides[0]);
    let name = match operator {
        AffineOperator::Add => arith::AddIOp::op_name(),
        AffineOperator::Mul => arith::MulIOp::op_name(),
        AffineOperator::CeilDiv => arith::CeilDivSIOp::op_name(),
        AffineOperator::FloorDiv | AffineOperator::Mod => arith::FloorDivSIOp::op_name(),
    };
    let value = rewriter.make(name, &sides, ty);
    if operator == AffineOperator::Mul {
        let flags = arith::IntegerOverflowFlags::NSW;
        arith::MulIOp::set_overflow_flags(rewriter, rewriter.definition(value), flags);
    }
    if operator != AffineOperator::Mod {
        return value;
    }
    let multiple = rewriter.make(arith::MulIOp::op_name(), &[value, sides[1]], ty);
    rewriter.make(arith::SubIOp::op_name(), &[sides[0], multiple], ty)
}
