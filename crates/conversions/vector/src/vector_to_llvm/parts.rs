//! Making vectors, taking them apart and rearranging them.

use mlirs::dialects::llvm;
use mlirs::dialects::vector::{self, linearize, shape_of};
use mlirs::lower::{BuildLlvm, BuildOps, LlvmRewriter};
use mlirs::pass::ConversionRewriter;
use mlirs::{Attribute, Build, DYNAMIC, OpId, Type, ValueId};

use super::flat::{self, lane_count, positions, result_type};
use super::{Lowered, require, require_fixed};

fn operand_type(rewriter: &ConversionRewriter<'_>, op: OpId, at: usize) -> Type {
    rewriter.op(op).operand(at).ty()
}

fn numbers(rewriter: &ConversionRewriter<'_>, op: OpId, name: &str) -> Vec<i64> {
    let list = rewriter.op(op).attribute(name).expect("the op has the list");
    list.as_dense_array()
        .map_or_else(|| vector::integers(list.as_array().unwrap_or_default()), |it| it.integers().collect())
}

/// Lowers an op each of whose elements is the one of its first operand at the position that `origin` gives.
fn rearrange(rewriter: &mut ConversionRewriter<'_>, op: OpId, origin: impl Fn(Vec<i64>) -> Vec<i64>) -> Lowered {
    let from = operand_type(rewriter, op, 0);
    let to = rewriter.op(op).result(0).ty();
    if !(from == to && shape_of(to).len() == 1) {
        require_fixed(rewriter, op)?;
    }
    let lanes: Vec<i64> = positions(shape_of(to)).map(|at| linearize(shape_of(from), &origin(at))).collect();
    let source = rewriter.converted_operands(op)[0];
    Ok(vec![flat::pick(rewriter, source, &lanes)])
}

pub(super) fn broadcast(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let from = operand_type(rewriter, op, 0);
    if lane_count(from) == 1 && !from.is_scalable_vector() {
        let source = rewriter.converted_operands(op)[0];
        let scalar = if from.is_vector() { flat::lane(rewriter, source, 0) } else { source };
        return Ok(vec![flat::splat(rewriter, scalar, result_type(rewriter, op))]);
    }
    let own = shape_of(from);
    rearrange(rewriter, op, |at| at[at.len() - own.len()..].iter().zip(own).map(|(at, size)| at % size).collect())
}

pub(super) fn transpose(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let order = numbers(rewriter, op, "permutation");
    rearrange(rewriter, op, |at| {
        let mut origin = at.clone();
        order.iter().zip(at).for_each(|(&from, number)| origin[from as usize] = number);
        origin
    })
}

pub(super) fn extract_slice(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let offsets = numbers(rewriter, op, "offsets");
    rearrange(rewriter, op, |mut at| {
        at.iter_mut().zip(&offsets).for_each(|(number, offset)| *number += offset);
        at
    })
}

pub(super) fn insert_slice(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    require_fixed(rewriter, op)?;
    let [part, whole] = [0, 1].map(|at| shape_of(operand_type(rewriter, op, at)));
    let start = linearize(whole, &numbers(rewriter, op, "offsets"));
    let places: Vec<i64> =
        positions(part).map(|at| start + linearize(&whole[whole.len() - part.len()..], &at)).collect();
    let operands = rewriter.converted_operands(op);
    Ok(vec![flat::put(rewriter, operands[0], operands[1], &places)])
}

/// The first lane that an `extract` or an `insert` touches: the sum of a number and perhaps a value.
struct Start {
    fixed: i64,
    computed: Option<ValueId>,
}

impl Start {
    /// `None` for a position of poison. `operands` are the lowered ones of the position.
    fn of(rewriter: &mut ConversionRewriter<'_>, op: OpId, whole: Type, operands: &[ValueId]) -> Option<Self> {
        let mut operands = operands.iter();
        let mut start = Self { fixed: 0, computed: None };
        for (dim, at) in numbers(rewriter, op, "static_position").into_iter().enumerate() {
            let stride: i64 = shape_of(whole)[dim + 1..].iter().product();
            match at {
                DYNAMIC => {
                    let stride = rewriter.index_constant(stride);
                    let term = rewriter.binary::<llvm::MulOp>(*operands.next()?, stride);
                    start.computed = Some(start.computed.map_or(term, |sum| rewriter.binary::<llvm::AddOp>(sum, term)));
                }
                -1 => return None,
                _ => start.fixed += at * stride,
            }
        }
        Some(start)
    }

    fn lane(&self, rewriter: &mut ConversionRewriter<'_>, after: i64) -> ValueId {
        let fixed = rewriter.index_constant(self.fixed + after);
        self.computed.map_or(fixed, |computed| rewriter.binary::<llvm::AddOp>(computed, fixed))
    }
}

pub(super) fn extract(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let ty = result_type(rewriter, op);
    let operands = rewriter.converted_operands(op);
    let Some(start) = Start::of(rewriter, op, operand_type(rewriter, op, 0), &operands[1..]) else {
        return Ok(vec![flat::poison(rewriter, ty)]);
    };
    if ty.is_vector()
        && start.computed.is_none()
        && ty.is_scalable_vector() == rewriter.type_of(operands[0]).is_scalable_vector()
    {
        let lanes: Vec<i64> = (start.fixed..start.fixed + lane_count(ty)).collect();
        return Ok(vec![flat::pick(rewriter, operands[0], &lanes)]);
    }
    let lane = |after: i64| {
        let at = start.lane(rewriter, after);
        rewriter.make::<llvm::ExtractElementOp>(&[operands[0], at], ty.element_type_or_self())
    };
    let lanes: Vec<ValueId> = (0..lane_count(ty)).map(lane).collect();
    Ok(vec![if ty.is_vector() { flat::from_lanes(rewriter, ty, &lanes) } else { lanes[0] }])
}

pub(super) fn insert(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let ty = result_type(rewriter, op);
    let [part_type, whole] = [0, 1].map(|at| operand_type(rewriter, op, at));
    require(vector::dims(whole).ends_with(&vector::dims(part_type)), "what it inserts is not a row of the vector")?;
    let operands = rewriter.converted_operands(op);
    let part = operands[0];
    let Some(start) = Start::of(rewriter, op, whole, &operands[2..]) else {
        return Ok(vec![flat::poison(rewriter, ty)]);
    };
    if part_type == whole {
        return Ok(vec![part]);
    }
    if part_type.is_vector() && start.computed.is_none() {
        let places: Vec<i64> = (start.fixed..start.fixed + lane_count(part_type)).collect();
        return Ok(vec![flat::put(rewriter, part, operands[1], &places)]);
    }
    let mut dest = operands[1];
    for after in 0..lane_count(part_type) {
        let element = if part_type.is_vector() { flat::lane(rewriter, part, after) } else { part };
        let at = start.lane(rewriter, after);
        dest = rewriter.make::<llvm::InsertElementOp>(&[dest, element, at], ty);
    }
    Ok(vec![dest])
}

pub(super) fn from_elements(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let elements = rewriter.converted_operands(op);
    Ok(vec![flat::from_lanes(rewriter, result_type(rewriter, op), &elements)])
}

pub(super) fn to_elements(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let source = rewriter.converted_operands(op)[0];
    Ok((0..rewriter.op(op).results().len()).map(|at| flat::lane(rewriter, source, at as i64)).collect())
}

pub(super) fn shuffle(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let rows = numbers(rewriter, op, "mask");
    let width = lane_count(result_type(rewriter, op)) / rows.len() as i64;
    let lanes_of = |row: i64| (0..width).map(move |at| if row < 0 { -1 } else { row * width + at });
    let lanes: Vec<i64> = rows.into_iter().flat_map(lanes_of).collect();
    let operands = rewriter.converted_operands(op);
    Ok(vec![flat::pick_from_two(rewriter, operands[0], operands[1], &lanes)])
}

pub(super) fn interleave(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let operands = rewriter.converted_operands(op);
    Ok(vec![rewriter.make::<llvm::VectorInterleave2Op>(&operands, result_type(rewriter, op))])
}

pub(super) fn deinterleave(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let half = result_type(rewriter, op);
    let ty = llvm::StructType::literal(rewriter.context(), &[half; 2], false)?;
    let operands = rewriter.converted_operands(op);
    let pair = rewriter.make::<llvm::VectorDeinterleave2Op>(&operands, ty.into());
    Ok(vec![rewriter.extract(pair, &[0], half), rewriter.extract(pair, &[1], half)])
}

pub(super) fn bitcast(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let operands = rewriter.converted_operands(op);
    Ok(vec![rewriter.make::<llvm::BitcastOp>(&operands, result_type(rewriter, op))])
}

pub(super) fn scalable_extract(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let position = rewriter.op(op).attribute("pos").and_then(Attribute::as_i64).unwrap_or(0);
    let ty = result_type(rewriter, op);
    let source = rewriter.converted_operands(op)[0];
    let new = llvm::VectorExtractOp::build(rewriter, ty, source, position);
    Ok(vec![rewriter.result(new)])
}

pub(super) fn scalable_insert(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let position = rewriter.op(op).attribute("pos").and_then(Attribute::as_i64).unwrap_or(0);
    let operands = rewriter.converted_operands(op);
    let new = llvm::VectorInsertOp::build(rewriter, operands[1], operands[0], position);
    Ok(vec![rewriter.result(new)])
}

pub(super) fn vscale(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    Ok(vec![rewriter.make::<llvm::VScaleOp>(&[], result_type(rewriter, op))])
}

pub(super) fn step(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    Ok(vec![flat::lane_numbers(rewriter, result_type(rewriter, op))])
}

pub(super) fn constant_mask(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let sizes = numbers(rewriter, op, "mask_dim_sizes");
    let is_set = |at: Vec<i64>| sizes[0] > 0 && at.iter().zip(&sizes).all(|(at, size)| at < size);
    let lanes: Vec<_> = positions(shape_of(rewriter.op(op).result(0).ty())).map(is_set).map(Attribute::bool).collect();
    Ok(vec![flat::constant(rewriter, result_type(rewriter, op), &lanes)])
}

pub(super) fn create_mask(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let whole = rewriter.op(op).result(0).ty();
    let mut mask = None;
    for (dim, size) in rewriter.converted_operands(op).into_iter().enumerate() {
        let within = flat::below(rewriter, whole, dim, size);
        mask = flat::both(rewriter, mask, Some(within));
    }
    Ok(mask.into_iter().collect())
}
