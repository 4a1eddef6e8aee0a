//! Reductions and products.

use mlirs::dialects::vector::{self, CombiningKind as Kind, combine, linearize, shape_of};
use mlirs::dialects::{arith, llvm};
use mlirs::lower::{BuildLlvm, BuildOps};
use mlirs::pass::{ConversionRewriter, Failure, PatternResult};
use mlirs::{Attribute, Float, OpId, OpView, Type, ValueId, WideInt};

use super::flat::{self, lane_count, positions, result_type};
use super::{Lowered, Masking, require, require_fixed};

fn view<'a, T: OpView<'a>>(rewriter: &'a ConversionRewriter<'_>, op: OpId) -> T {
    rewriter.view(op).expect("the pattern is for this op")
}

pub(super) fn fused(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let operands = rewriter.converted_operands(op);
    Ok(vec![rewriter.make::<llvm::FMAOp>(&operands, result_type(rewriter, op))])
}

/// Lowers an elementwise op whose own lowering takes only scalars.
pub(super) fn lane_by_lane(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let ty = result_type(rewriter, op);
    require(ty.is_vector(), "it has no lanes")?;
    require_fixed(rewriter, op)?;
    let name = rewriter.op(op).name();
    let operands = rewriter.converted_operands(op);
    let lane = |at: i64| {
        let inputs: Vec<ValueId> = operands.iter().map(|&operand| flat::lane(rewriter, operand, at)).collect();
        rewriter.make_named(name, &inputs, ty.element_type_or_self(), &[])
    };
    let lanes: Vec<ValueId> = (0..lane_count(ty)).map(lane).collect();
    Ok(vec![flat::from_lanes(rewriter, ty, &lanes)])
}

/// The number that changes nothing when it is combined with another.
fn neutral(kind: Kind, element: Type) -> Attribute {
    if let Some(format) = element.float_format() {
        return Attribute::float(match kind {
            Kind::Mul => Float::from_f64(format, 1.0),
            Kind::Minnumf | Kind::Maxnumf => Float::nan(format),
            Kind::Minimumf | Kind::Maximumf => Float::infinity(format, kind == Kind::Maximumf),
            _ => Float::zero(format).with_sign(true),
        });
    }
    let width = element.integer_width().unwrap_or(1);
    let number = match kind {
        Kind::Mul => WideInt::from_u64(width, 1),
        Kind::And | Kind::Minui => WideInt::all_ones(width),
        Kind::Minsi => WideInt::signed_max(width),
        Kind::Maxsi => WideInt::signed_min(width),
        _ => WideInt::zero(width),
    };
    Attribute::wide_integer(element, &number)
}

pub(super) fn reduction(rewriter: &mut ConversionRewriter<'_>, op: OpId, masking: Masking) -> Lowered {
    let view = view::<vector::ReductionOp>(rewriter, op);
    let kind = view.kind();
    let flags = view.fastmath().downcast::<arith::FastMathFlagsAttr>();
    let may_regroup = flags.is_some_and(|flags| flags.value().contains(arith::FastMathFlags::REASSOC));
    let element = result_type(rewriter, op);
    let operands = rewriter.converted_operands(op);
    let acc = operands.get(1).copied();
    let mut source = operands[0];
    if let Some(mask) = masking.mask {
        let idle = flat::constant(rewriter, rewriter.type_of(source), &[neutral(kind, element)]);
        source = flat::select(rewriter, mask, source, idle);
    }
    let name = match kind {
        Kind::Add if element.is_float() => llvm::VectorReduceFAddOp::op_name(),
        Kind::Mul if element.is_float() => llvm::VectorReduceFMulOp::op_name(),
        Kind::Add => llvm::VectorReduceAddOp::op_name(),
        Kind::Mul => llvm::VectorReduceMulOp::op_name(),
        Kind::Minui => llvm::VectorReduceUMinOp::op_name(),
        Kind::Minsi => llvm::VectorReduceSMinOp::op_name(),
        Kind::Maxui => llvm::VectorReduceUMaxOp::op_name(),
        Kind::Maxsi => llvm::VectorReduceSMaxOp::op_name(),
        Kind::Minnumf => llvm::VectorReduceFMinOp::op_name(),
        Kind::Maxnumf => llvm::VectorReduceFMaxOp::op_name(),
        Kind::Minimumf => llvm::VectorReduceFMinimumOp::op_name(),
        Kind::Maximumf => llvm::VectorReduceFMaximumOp::op_name(),
        Kind::And => llvm::VectorReduceAndOp::op_name(),
        Kind::Or => llvm::VectorReduceOrOp::op_name(),
        _ => llvm::VectorReduceXorOp::op_name(),
    };
    if element.is_float() && matches!(kind, Kind::Add | Kind::Mul) {
        let start = acc.unwrap_or_else(|| rewriter.constant(element, neutral(kind, element)));
        let flags =
            may_regroup.then(|| ("fastmathFlags", llvm::FastmathFlagsAttr::get(llvm::FastmathFlags::REASSOC).into()));
        return Ok(vec![rewriter.make_named(name, &[start, source], element, flags.as_slice())]);
    }
    let total = rewriter.make_named(name, &[source], element, &[]);
    Ok(vec![acc.map_or(total, |acc| combine(rewriter, kind, acc, total, None))])
}

/// A nest of loops that combines products into an accumulator. Each round of the loops that reduce is one step on whole
/// vectors.
struct Nest {
    kind: Kind,
    /// How often each loop runs. The mask has this shape.
    sizes: Vec<i64>,
    /// Each lowered factor, with the loop of each of its dimensions.
    factors: Vec<(ValueId, Vec<usize>)>,
    /// The loop of each dimension of the result.
    kept: Vec<usize>,
}

impl Nest {
    /// The lanes of a vector over `loops` that meet those of the result, in the first round.
    fn first_lanes(&self, loops: &[usize]) -> Vec<i64> {
        positions(&self.shape(&self.kept)).map(|at| self.lane(loops, &self.kept, &at)).collect()
    }

    fn shape(&self, loops: &[usize]) -> Vec<i64> {
        loops.iter().map(|&at| self.sizes[at]).collect()
    }

    /// The lane of a vector over `loops`, when the loops `moving` have these `counters` and the rest are at zero.
    fn lane(&self, loops: &[usize], moving: &[usize], counters: &[i64]) -> i64 {
        let counter = |own: &usize| moving.iter().position(|it| it == own).map_or(0, |at| counters[at]);
        linearize(&self.shape(loops), &loops.iter().map(counter).collect::<Vec<_>>())
    }

    /// Combines the product of `factors` into `total`. A sum of floats may be rounded once with it.
    fn accumulate(
        &self,
        rewriter: &mut ConversionRewriter<'_>,
        total: Option<ValueId>,
        factors: &[ValueId],
    ) -> ValueId {
        let ty = rewriter.type_of(factors[0]);
        if let (Some(total), &[lhs, rhs], Kind::Add) = (total, factors, self.kind)
            && ty.element_type_or_self().is_float()
        {
            return rewriter.make::<llvm::FMulAddOp>(&[lhs, rhs, total], ty);
        }
        let term = factors[1..].iter().fold(factors[0], |lhs, &rhs| combine(rewriter, Kind::Mul, lhs, rhs, None));
        total.map_or(term, |total| combine(rewriter, self.kind, total, term, None))
    }

    fn lower(self, rewriter: &mut ConversionRewriter<'_>, ty: Type, acc: Option<ValueId>, masking: Masking) -> Lowered {
        flat::require_listable(&self.sizes)?;
        let element = ty.element_type_or_self();
        require(self.kind.op_name(element).is_some(), "its kind does not apply to its elements")?;
        let all: Vec<usize> = (0..self.sizes.len()).collect();
        let reduced: Vec<usize> = all.iter().copied().filter(|at| !self.kept.contains(at)).collect();
        let mut inputs = Vec::new();
        for (factor, loops) in &self.factors {
            let factor = flat::as_vector(rewriter, *factor);
            inputs.push((extended(rewriter, factor, element)?, &loops[..], self.first_lanes(loops)));
        }
        inputs.extend(masking.mask.map(|mask| (mask, &all[..], self.first_lanes(&all))));
        let mut total = acc.map(|acc| flat::as_vector(rewriter, acc));
        for round in positions(&self.shape(&reduced)) {
            let mut parts = Vec::new();
            for (input, loops, first) in &inputs {
                let shift = self.lane(loops, &reduced, &round);
                parts.push(flat::pick(rewriter, *input, &first.iter().map(|lane| lane + shift).collect::<Vec<_>>()));
            }
            let mask = masking.mask.and_then(|_| parts.pop());
            let after = self.accumulate(rewriter, total, &parts);
            total = Some(mask.zip(total).map_or(after, |(mask, before)| flat::select(rewriter, mask, after, before)));
        }
        Ok(total.map(|total| flat::as_type(rewriter, total, ty)).into_iter().collect())
    }
}

/// A factor with the elements of the accumulator.
fn extended(rewriter: &mut ConversionRewriter<'_>, factor: ValueId, element: Type) -> PatternResult<ValueId> {
    let own = rewriter.type_of(factor).element_type_or_self();
    let ty = flat::with_element(rewriter.type_of(factor), element);
    match own.bit_width() < element.bit_width() {
        _ if own == element => Ok(factor),
        true if own.is_float() && element.is_float() => Ok(rewriter.make::<llvm::FPExtOp>(&[factor], ty)),
        true if own.is_integer() && element.is_integer() => Ok(rewriter.make::<llvm::SExtOp>(&[factor], ty)),
        _ => Err(Failure::mismatch(format!("'{own}' cannot be extended to '{element}'"))),
    }
}

pub(super) fn multi_reduction(rewriter: &mut ConversionRewriter<'_>, op: OpId, masking: Masking) -> Lowered {
    require_fixed(rewriter, op)?;
    let view = view::<vector::MultiDimReductionOp>(rewriter, op);
    let kind = view.kind();
    let sizes = shape_of(view.source().ty()).to_vec();
    let kept = (0..sizes.len()).filter(|&at| !view.reduction_dims().integers().any(|it| it == at as i64)).collect();
    let operands = rewriter.converted_operands(op);
    let factors = vec![(operands[0], (0..sizes.len()).collect())];
    Nest { kind, sizes, factors, kept }.lower(rewriter, result_type(rewriter, op), Some(operands[1]), masking)
}

pub(super) fn contract(rewriter: &mut ConversionRewriter<'_>, op: OpId, masking: Masking) -> Lowered {
    require_fixed(rewriter, op)?;
    let view = view::<vector::ContractionOp>(rewriter, op);
    let kind = view.kind();
    let sizes = view.loop_dims().iter().map(|dim| dim.size).collect();
    let mut loops: Vec<Vec<usize>> = view.maps().iter().map(|map| map.dim_positions().unwrap_or_default()).collect();
    let kept = loops.pop().unwrap_or_default();
    let operands = rewriter.converted_operands(op);
    let factors = operands.iter().copied().zip(loops).collect();
    Nest { kind, sizes, factors, kept }.lower(rewriter, result_type(rewriter, op), Some(operands[2]), masking)
}

pub(super) fn outer_product(rewriter: &mut ConversionRewriter<'_>, op: OpId, masking: Masking) -> Lowered {
    let view = view::<vector::OuterProductOp>(rewriter, op);
    let kind = view.kind();
    let sizes = shape_of(view.result(0).ty()).to_vec();
    let ty = result_type(rewriter, op);
    let operands = rewriter.converted_operands(op);
    let rhs = match sizes.len() {
        1 => (flat::splat(rewriter, operands[1], ty), vec![0]),
        _ => (operands[1], vec![1]),
    };
    let nest = Nest { kind, kept: (0..sizes.len()).collect(), sizes, factors: vec![(operands[0], vec![0]), rhs] };
    nest.lower(rewriter, ty, operands.get(2).copied(), masking)
}

pub(super) fn scan(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    require_fixed(rewriter, op)?;
    let view = view::<vector::ScanOp>(rewriter, op);
    let kind = view.kind();
    let is_inclusive = view.inclusive();
    let along = view.reduction_dim() as usize;
    let shape = shape_of(view.source().ty());
    require(view.source().ty().element_type() == view.initial_value().ty().element_type(), "its elements differ")?;
    let steps = shape[along];
    let inner: i64 = shape[along + 1..].iter().product();
    let width = lane_count(view.source().ty()) / steps;
    let operands = rewriter.converted_operands(op);
    let mut totals: Vec<ValueId> = if is_inclusive { Vec::new() } else { vec![operands[1]] };
    for step in 0..steps - totals.len() as i64 {
        let lanes: Vec<i64> = (0..width).map(|at| (at / inner * steps + step) * inner + at % inner).collect();
        let term = flat::pick(rewriter, operands[0], &lanes);
        totals.push(totals.last().map_or(term, |&before| combine(rewriter, kind, before, term, None)));
    }
    let joined = flat::concat(rewriter, &totals);
    let origin = |at: i64| at / inner % steps * width + at / (inner * steps) * inner + at % inner;
    let dest = flat::pick(rewriter, joined, &(0..width * steps).map(origin).collect::<Vec<_>>());
    Ok(vec![dest, totals[totals.len() - 1]])
}
