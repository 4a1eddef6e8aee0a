//! Lowering contractions and outer products.

use mlirs::dialects::arith;
use mlirs::interfaces::affine::Map;
use mlirs::interfaces::structured::IteratorType::{self as Iterator, Parallel, Reduction};
use mlirs::pass::{Patterns, Rewriter};
use mlirs::{OpId, ValueId};

use super::*;
use crate::building::signed;

/// What a contraction becomes, where its shape allows that. Any other is unrolled, one loop at a time, until it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContractLowering {
    /// A `vector.outerproduct` for each step of the reduction.
    OuterProduct,
    /// A `vector.reduction` for each element of the result.
    Dot,
    /// One multiplication, if each reduction has one step.
    Elementwise,
    /// Nothing but the products of two rows that unrolling ends in.
    Unrolled,
}

/// Adds the pattern that lowers `vector.contract`.
pub fn add_lower_contract_patterns(patterns: &mut Patterns, strategy: ContractLowering) {
    patterns.add_for(ContractionOp::op_name(), move |rewriter: &mut Rewriter<'_>, id: OpId| {
        let (root, mask) = unmasked(rewriter, id)?;
        let op = rewriter.view::<ContractionOp>(id)?;
        let contraction = Contraction {
            operands: [op.lhs(), op.rhs(), op.acc()].map(ValueId::from),
            loops: op.maps().iter().map(Map::dim_positions).collect::<Option<_>>()?,
            iterators: iterators_of(op),
            dims: op.loop_dims(),
            kind: op.kind(),
            mask,
        };
        let element = op.acc().ty().element_type_or_self();
        let is_alike = |operand: ValueId| {
            rewriter.element(operand).is_float() == element.is_float()
                && rewriter.element(operand).bit_width() <= element.bit_width()
        };
        (contraction.kind.op_name(element).is_some() && contraction.operands.into_iter().all(is_alike)).then_some(())?;
        let value = match strategy {
            ContractLowering::OuterProduct => contraction.outer_products(rewriter),
            ContractLowering::Dot => contraction.dot_products(rewriter),
            ContractLowering::Elementwise => contraction.one_product(rewriter),
            ContractLowering::Unrolled => None,
        };
        let value = value.or_else(|| contraction.unroll(rewriter))?;
        rewriter.replace_with(root, value)
    });
}

/// Adds the pattern that makes a `vector.outerproduct` a multiplication for each row.
pub fn add_lower_outer_product_patterns(patterns: &mut Patterns) {
    patterns.add_for(OuterProductOp::op_name(), |rewriter: &mut Rewriter<'_>, id: OpId| {
        let (root, mask) = unmasked(rewriter, id)?;
        let op = rewriter.view::<OuterProductOp>(id)?;
        let (lhs, rhs, acc) = (op.lhs().id(), op.rhs().id(), op.acc().map(ValueId::from));
        let (ty, kind) = ((*op).result(0).ty(), op.kind());
        kind.op_name(ty.element_type_or_self())?;
        if !rewriter.ty(rhs).is_vector() {
            let factor = emit!(rewriter, BroadcastOp(ty, rhs));
            let value = multiply_add(rewriter, kind, lhs, factor, acc, mask);
            return rewriter.replace_with(root, value);
        }
        let count = steps(dims(ty)[0])?;
        let start = blank(rewriter, ty);
        let value = with_rows(rewriter, start, count, |rewriter, at| {
            let factor = row(rewriter, lhs, at);
            let factor = emit!(rewriter, BroadcastOp(rewriter.ty(rhs), factor));
            let [acc, mask] = [acc, mask].map(|whole| whole.map(|whole| row(rewriter, whole, at)));
            multiply_add(rewriter, kind, factor, rhs, acc, mask)
        });
        rewriter.replace_with(root, value)
    });
}

fn multiply_add(
    rewriter: &mut Rewriter<'_>,
    kind: CombiningKind,
    lhs: ValueId,
    rhs: ValueId,
    acc: Option<ValueId>,
    mask: Option<ValueId>,
) -> ValueId {
    let is_fused = kind == CombiningKind::Add && rewriter.ty(lhs).is_vector() && rewriter.element(lhs).is_float();
    if let Some(acc) = acc.filter(|_| is_fused) {
        let sum = emit!(rewriter, FMAOp(lhs, rhs, acc));
        return select(rewriter, mask, sum, acc);
    }
    let product = combine(rewriter, CombiningKind::Mul, lhs, rhs, None);
    acc.map_or(product, |acc| accumulate(rewriter, kind, product, acc, mask))
}

struct Contraction {
    operands: [ValueId; 3],
    /// For each operand, the loop of each of its dimensions.
    loops: Vec<Vec<usize>>,
    iterators: Vec<Iterator>,
    dims: Vec<Dim>,
    kind: CombiningKind,
    mask: Option<ValueId>,
}

/// `value`, whose dimensions run along `own`, with them along `wanted`.
fn arranged(rewriter: &mut Rewriter<'_>, value: ValueId, own: &[usize], wanted: &[usize]) -> ValueId {
    let order: Vec<usize> = wanted.iter().filter_map(|at| own.iter().position(|own| own == at)).collect();
    if order.is_sorted() { value } else { transpose(rewriter, value, &signed(&order)) }
}

/// The part of `value` that has `at` as its subscript in `dimension`.
fn section(rewriter: &mut Rewriter<'_>, value: ValueId, dimension: Option<usize>, at: i64) -> ValueId {
    let Some(dimension) = dimension else { return value };
    let Some(inner) = dimension.checked_sub(1) else { return row(rewriter, value, at) };
    let mut rest = dims(rewriter.ty(value));
    rest.remove(dimension);
    let start = blank(rewriter, vector_type(&rest, rewriter.element(value)));
    with_rows(rewriter, start, rest[0].size, |rewriter, outer| {
        let part = row(rewriter, value, outer);
        section(rewriter, part, Some(inner), at)
    })
}

/// `whole` with such a part replaced.
fn with_section(rewriter: &mut Rewriter<'_>, part: ValueId, whole: ValueId, dimension: usize, at: i64) -> ValueId {
    let Some(inner) = dimension.checked_sub(1) else { return emit!(rewriter, InsertOp(part, whole, &[], &[at])) };
    (0..rewriter.shape(whole)[0]).fold(whole, |whole, outer| {
        let [old, new] = [whole, part].map(|value| row(rewriter, value, outer));
        let row = with_section(rewriter, new, old, inner, at);
        emit!(rewriter, InsertOp(row, whole, &[], &[outer]))
    })
}

impl Contraction {
    /// `value` with the elements of the result.
    fn widen(&self, rewriter: &mut Rewriter<'_>, value: ValueId) -> ValueId {
        let element = rewriter.element(self.operands[2]);
        if rewriter.element(value) == element {
            return value;
        }
        let name = if element.is_float() { arith::ExtFOp::op_name() } else { arith::ExtSIOp::op_name() };
        rewriter.make(name, &[value], vector_or_scalar(&dims(rewriter.ty(value)), element))
    }

    /// For a product of matrices, or of a matrix and a vector: the reduction loop, the operand that has the rows of the
    /// result, and the other.
    fn as_matrix_product(&self) -> Option<(usize, usize, usize)> {
        let result = &self.loops[2];
        let reduction = self.iterators.iter().position(|&kind| kind == Reduction)?;
        let first = (0..2).find(|&at| result.first().is_some_and(|rows| self.loops[at].contains(rows)))?;
        let has_just = |at: usize, own: &[usize]| {
            self.loops[at].len() == own.len() + 1
                && own.iter().chain([&reduction]).all(|it| self.loops[at].contains(it))
        };
        let is_product = result.len() <= 2 && self.dims.len() == result.len() + 1;
        (is_product && has_just(first, &result[..1]) && has_just(1 - first, &result[1..])).then_some((
            reduction,
            first,
            1 - first,
        ))
    }

    fn outer_products(&self, rewriter: &mut Rewriter<'_>) -> Option<ValueId> {
        let (reduction, first, second) = self.as_matrix_product()?;
        let count = steps(self.dims[reduction])?;
        let order = [&[reduction][..], &self.loops[2]].concat();
        let all: Vec<usize> = (0..order.len()).collect();
        // An outer product takes a scalable first operand only with a scalable second one.
        let scalable: Vec<bool> = self.loops[2].iter().map(|&at| self.dims[at].is_scalable).collect();
        (scalable != [true, false]).then_some(())?;
        let factors = [first, second].map(|at| arranged(rewriter, self.operands[at], &self.loops[at], &order));
        let mask = self.mask.map(|mask| arranged(rewriter, mask, &all, &order));
        Some((0..count).fold(self.operands[2], |acc, at| {
            let factors = factors.map(|factor| row(rewriter, factor, at));
            let [lhs, rhs] = factors.map(|factor| self.widen(rewriter, factor));
            let mask = mask.map(|mask| row(rewriter, mask, at));
            let product = OuterProductOp::build(rewriter, rewriter.ty(acc), lhs, rhs, Some(acc));
            OuterProductOp::set_kind(rewriter, product, self.kind);
            let product = mask_with(rewriter, product, mask);
            rewriter.result(product)
        }))
    }

    fn dot_products(&self, rewriter: &mut Rewriter<'_>) -> Option<ValueId> {
        let (reduction, first, second) = self.as_matrix_product().filter(|_| self.mask.is_none())?;
        let ty = Some(rewriter.ty(self.operands[2])).filter(|&ty| is_small(ty) && !ty.is_scalable_vector())?;
        let order = [&self.loops[2][..], &[reduction]].concat();
        let [rows, columns] = [first, second].map(|at| {
            let factor = self.widen(rewriter, self.operands[at]);
            arranged(rewriter, factor, &self.loops[at], &order)
        });
        let shape = shape_of(ty);
        let mut result = blank(rewriter, ty);
        let mut known_columns = Vec::from_iter((shape.len() == 1).then_some(columns));
        for at in 0..shape[0] {
            let lhs = row(rewriter, rows, at);
            for column in 0..shape.get(1).copied().unwrap_or(1) {
                if known_columns.len() == column as usize {
                    known_columns.push(row(rewriter, columns, column));
                }
                let products = combine(rewriter, CombiningKind::Mul, lhs, known_columns[column as usize], None);
                let sum = emit!(rewriter, ReductionOp(ty.element_type_or_self(), self.kind, products, None));
                result = emit!(rewriter, InsertOp(sum, result, &[], &[at, column][..shape.len()]));
            }
        }
        Some(combine(rewriter, self.kind, result, self.operands[2], None))
    }

    fn one_product(&self, rewriter: &mut Rewriter<'_>) -> Option<ValueId> {
        let is_single = |(&kind, &dim): (&Iterator, &Dim)| kind == Parallel || dim == Dim::UNIT;
        (self.mask.is_none() && self.iterators.iter().zip(&self.dims).all(is_single)).then_some(())?;
        let spread = [0, 1].map(|at| {
            let missing = self.loops[2].iter().filter(|position| !self.loops[at].contains(position));
            let loops: Vec<usize> = missing.chain(&self.loops[at]).copied().collect();
            let value = self.widen(rewriter, self.operands[at]);
            let ty = vector_type(&crate::building::permuted(&self.dims, &loops), rewriter.element(value));
            (broadcast(rewriter, value, ty), loops)
        });
        let ordered = spread.map(|(value, loops)| {
            let reductions: Vec<usize> = loops.iter().copied().filter(|&at| self.iterators[at] == Reduction).collect();
            (arranged(rewriter, value, &loops, &[&reductions[..], &self.loops[2]].concat()), reductions.len())
        });
        let [lhs, rhs] = ordered.map(|(value, count)| emit!(rewriter, ExtractOp(value, &[], &vec![0; count])));
        Some(multiply_add(rewriter, self.kind, lhs, rhs, Some(self.operands[2]), None))
    }

    /// Unrolls one loop: a batch, else one of the result, else a reduction.
    fn unroll(&self, rewriter: &mut Rewriter<'_>) -> Option<ValueId> {
        let [lhs, rhs] = [&self.loops[0], &self.loops[1]];
        let is_contracted = |at: &usize| self.iterators[*at] == Reduction && lhs.contains(at) && rhs.contains(at);
        let batch =
            (0..self.dims.len()).find(|at| self.iterators[*at] == Parallel && lhs.contains(at) && rhs.contains(at));
        let position = batch.or_else(|| lhs.iter().chain(rhs).copied().find(|at| !is_contracted(at)));
        if position.is_none() && lhs.len() == 1 {
            let [lhs, rhs] = [0, 1].map(|at| self.widen(rewriter, self.operands[at]));
            let products = combine(rewriter, CombiningKind::Mul, lhs, rhs, None);
            let sum =
                ReductionOp::build(rewriter, rewriter.element(products), self.kind, products, Some(self.operands[2]));
            let sum = mask_with(rewriter, sum, self.mask);
            return Some(rewriter.result(sum));
        }
        let position = position.or(lhs.first().copied())?;
        let total = self.dims.iter().try_fold(1i64, |total, dim| total.checked_mul(dim.size));
        let is_fixed =
            |loops: &[usize]| loops.iter().take_while(|&&at| at != position).all(|&at| !self.dims[at].is_scalable);
        let all: Vec<usize> = (0..self.dims.len()).collect();
        let can_cut =
            self.loops.iter().chain(self.mask.map(|_| &all)).all(|loops| !loops.contains(&position) || is_fixed(loops));
        let count =
            steps(self.dims[position]).filter(|_| can_cut && total.is_some_and(|total| total <= 16 * MAX_STEPS))?;

        let dimensions = [0, 1, 2].map(|at| self.loops[at].iter().position(|&own| own == position));
        let without = |loops: &Vec<usize>| {
            let rest = loops.iter().filter(|&&at| at != position).map(|&at| at - usize::from(at > position));
            Map::projection(all.len() - 1, rest)
        };
        let maps: Vec<Map> = self.loops.iter().map(without).collect();
        let mut iterators = self.iterators.clone();
        iterators.remove(position);
        let acc = self.operands[2];
        let mut result = if dimensions[2].is_some() { blank(rewriter, rewriter.ty(acc)) } else { acc };
        for at in 0..count {
            let mut operands =
                [0, 1, 2].map(|operand| section(rewriter, self.operands[operand], dimensions[operand], at));
            if dimensions[2].is_none() {
                operands[2] = result;
            }
            let mask = self.mask.map(|mask| section(rewriter, mask, Some(position), at));
            let inner = contract(rewriter, operands, &maps, &iterators);
            ContractionOp::set_kind(rewriter, inner, self.kind);
            let inner = mask_with(rewriter, inner, mask);
            let part = rewriter.result(inner);
            result = dimensions[2].map_or(part, |dimension| with_section(rewriter, part, result, dimension, at));
        }
        Some(result)
    }
}
