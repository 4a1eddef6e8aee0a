//! Lowering `vector.multi_reduction`, by way of one with two dimensions.

use mlirs::pass::{Patterns, Rewriter};
use mlirs::{OpId, ValueId};

use super::*;
use crate::building::{permuted, signed};

/// Which dimensions of a reduction come last, and so stay vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReductionLowering {
    /// Those of the result: rows are combined lane by lane.
    InnerParallel,
    /// Those that are reduced: each element of the result is a `vector.reduction`.
    InnerReduction,
}

/// Adds the pattern that lowers `vector.multi_reduction`.
pub fn add_lower_multi_reduction_patterns(patterns: &mut Patterns, strategy: ReductionLowering) {
    patterns.add_for(MultiDimReductionOp::op_name(), move |rewriter: &mut Rewriter<'_>, id: OpId| {
        lower(rewriter, id, strategy)
    });
}

/// Some dimensions as one.
fn joined(dims: &[Dim]) -> Option<Dim> {
    let scalable = dims.iter().filter(|dim| dim.is_scalable).count();
    (scalable < 2).then(|| Dim { size: dims.iter().map(|dim| dim.size).product(), is_scalable: scalable == 1 })
}

fn lower(rewriter: &mut Rewriter<'_>, id: OpId, strategy: ReductionLowering) -> Option<()> {
    let (root, mask) = unmasked(rewriter, id)?;
    let op = rewriter.view::<MultiDimReductionOp>(id)?;
    let (source, acc, kind, ty) = (op.source().id(), op.acc().id(), op.kind(), op.acc().ty());
    let element = Some(ty.element_type_or_self()).filter(|&element| kind.op_name(element).is_some())?;
    let all = dims(op.source().ty());
    let is_reduced = |&at: &usize| op.reduction_dims().integers().any(|own| own == at as i64);
    let (reduced, kept): (Vec<usize>, Vec<usize>) = (0..all.len()).partition(is_reduced);
    let [terms, results] = [joined(&permuted(&all, &reduced))?, joined(&permuted(&all, &kept))?];
    let is_inner = strategy == ReductionLowering::InnerReduction || kept.is_empty() && terms.is_scalable;
    let (order, flat) = match is_inner {
        true => ([&kept[..], &reduced].concat(), [results, terms]),
        false => ([&reduced[..], &kept].concat(), [terms, results]),
    };
    if reduced.is_empty() {
        let result = accumulate(rewriter, kind, source, acc, mask);
        return rewriter.replace_with(root, result);
    }
    let count = steps(flat[0])?;

    // Nothing is folded here, so that the extractions can then look through all of it.
    let cast = |rewriter: &mut Rewriter<'_>, value: ValueId, dims: &[Dim]| {
        let ty = vector_type(dims, rewriter.element(value));
        if ty == rewriter.ty(value) { value } else { emit!(rewriter, ShapeCastOp(ty, value)) }
    };
    let reorder = |rewriter: &mut Rewriter<'_>, value: ValueId, order: &[usize]| {
        let ty = vector_type(&permuted(&dims(rewriter.ty(value)), order), rewriter.element(value));
        if order.is_sorted() { value } else { emit!(rewriter, TransposeOp(ty, value, &signed(order))) }
    };
    let mut operands = [mask, Some(source)].map(|value| value.map(|value| reorder(rewriter, value, &order)));
    let flat_type = vector_type(&[results], element);
    let acc = if ty.is_vector() {
        operands = operands.map(|value| value.map(|value| cast(rewriter, value, &flat)));
        cast(rewriter, acc, &[results])
    } else {
        operands = operands.map(|value| value.map(|value| cast(rewriter, value, &[terms])));
        if is_inner {
            let sum = ReductionOp::build(rewriter, element, kind, operands[1]?, Some(acc));
            let sum = mask_with(rewriter, sum, operands[0]);
            return rewriter.replace_with(root, rewriter.result(sum));
        }
        let source = cast(rewriter, operands[1]?, &[results, terms]);
        let acc = emit!(rewriter, BroadcastOp(flat_type, acc));
        let mask = operands[0].map(|mask| emit!(rewriter, BroadcastOp(vector_type(&[results, terms], Type::I1), mask)));
        operands = [mask, Some(source)].map(|value| value.map(|value| reorder(rewriter, value, &[1, 0])));
        acc
    };
    let (mask, source) = (operands[0], operands[1]?);
    let result: ValueId = if is_inner {
        let start = blank(rewriter, flat_type);
        with_rows(rewriter, start, count, |rewriter, at| {
            let [terms, acc] = [source, acc].map(|whole| row(rewriter, whole, at));
            let sum = ReductionOp::build(rewriter, element, kind, terms, Some(acc));
            let mask = mask.map(|mask| row(rewriter, mask, at));
            let sum = mask_with(rewriter, sum, mask);
            rewriter.result(sum)
        })
    } else {
        (0..count).fold(acc, |acc, at| {
            let terms = row(rewriter, source, at);
            let mask = mask.map(|mask| row(rewriter, mask, at));
            accumulate(rewriter, kind, terms, acc, mask)
        })
    };
    let result = if ty.is_vector() { cast(rewriter, result, &dims(ty)) } else { row(rewriter, result, 0) };
    rewriter.replace_with(root, result)
}
