//! The patterns of `affine.linearize_index` and `affine.delinearize_index`.

use hashbrown::HashSet;
use mlirs::interfaces::affine::{Map, constant, symbol};
use mlirs::pass::Rewriter;
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::{Mixed, canonicalizers, defined_by};
use mlirs::{Attribute, Build, InsertionPoint, Module, OpId, OpState, Type, ValueId};

use crate::affine::value_map::may_be_cyclic;
use crate::affine::{AffineDelinearizeIndexOp, AffineLinearizeIndexOp, index_constant, make_composed_folded_apply};

canonicalizers! {
    AffineDelinearizeIndexOp => [drop_unit_digits, cancel_joined_tail, split_last_joined_digit],
    AffineLinearizeIndexOp => [cancel_split_digits, drop_leading_zero, drop_zero_digits],
}

/// A size for each digit. Only the first may be missing.
type Sizes = Vec<Option<Mixed>>;

fn padded(basis: Vec<Mixed>, digits: usize) -> Sizes {
    let missing = digits.saturating_sub(basis.len());
    std::iter::repeat_n(None, missing).chain(basis.into_iter().map(Some)).collect()
}

impl AffineDelinearizeIndexOp<'_> {
    /// The size of each result. That of the first may be missing.
    pub fn padded_basis(self) -> Vec<Option<Mixed>> {
        padded(Mixed::list(self.static_basis(), self.dynamic_basis()), self.results().len())
    }
}

impl AffineLinearizeIndexOp<'_> {
    /// The size of each index. That of the first may be missing.
    pub fn padded_basis(self) -> Vec<Option<Mixed>> {
        padded(Mixed::list(self.static_basis(), self.dynamic_basis()), self.multi_index().len())
    }
}

/// Adds the basis to an op, and returns how many operands that took.
fn add_basis(state: &mut OpState, sizes: &[Option<Mixed>]) -> usize {
    let basis: Vec<Mixed> = sizes.iter().flatten().copied().collect();
    let operands = Mixed::operands(&basis);
    state.set_attribute("static_basis", Attribute::i64_array(&Mixed::numbers(&basis)));
    state.operands.extend_from_slice(&operands);
    operands.len()
}

fn split(rewriter: &mut Rewriter<'_>, index: ValueId, sizes: &[Option<Mixed>]) -> Vec<ValueId> {
    let mut state = OpState::new(AffineDelinearizeIndexOp::op_name(), rewriter.location());
    state.operands.push(index);
    add_basis(&mut state, sizes);
    state.result_types.extend(sizes.iter().map(|_| Type::INDEX));
    let op = rewriter.create(&state);
    rewriter.op(op).results().ids()
}

fn join(rewriter: &mut Rewriter<'_>, digits: &[ValueId], sizes: &[Option<Mixed>], is_disjoint: bool) -> ValueId {
    let mut state = OpState::new(AffineLinearizeIndexOp::op_name(), rewriter.location());
    state.operands.extend_from_slice(digits);
    let dynamic = add_basis(&mut state, sizes);
    state.set_operand_segments(&[digits.len(), dynamic]);
    state.result_types.push(Type::INDEX);
    let op = rewriter.create(&state);
    if is_disjoint {
        AffineLinearizeIndexOp::set_disjoint(rewriter, op, true);
    }
    rewriter.result(op)
}

fn is_one(size: Option<Mixed>, module: &Module) -> bool {
    match size {
        Some(Mixed::Dynamic(value)) => index_of(module.value(value)) == Some(1),
        _ => size == Some(Mixed::Static(1)),
    }
}

fn drop_unit_digits(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<AffineDelinearizeIndexOp>(id)?;
    let index = op.linear_index().id();
    let mut sizes = op.padded_basis();
    let are_units: Vec<bool> = sizes.iter().map(|&size| is_one(size, op.module())).collect();
    sizes.retain(|&size| !is_one(size, op.module()));
    if sizes.len() == are_units.len() {
        return None;
    }
    let zero = index_constant(rewriter, 0);
    let mut kept = if sizes.is_empty() { Vec::new() } else { split(rewriter, index, &sizes) }.into_iter();
    let digits: Vec<_> =
        are_units.iter().map(|&is_unit| if is_unit { zero } else { kept.next().unwrap_or(zero) }).collect();
    rewriter.replace_op(id, &digits);
    Some(())
}

/// The digits and sizes of the disjoint join that `id` splits, and the sizes of the split.
fn split_of_join(rewriter: &Rewriter<'_>, id: OpId) -> Option<(Vec<ValueId>, Sizes, Sizes)> {
    let op = rewriter.view::<AffineDelinearizeIndexOp>(id)?;
    let joined = defined_by::<AffineLinearizeIndexOp>(op.linear_index()).filter(|joined| joined.disjoint())?;
    if may_be_cyclic(*op) || may_be_cyclic(*joined) {
        return None;
    }
    Some((joined.multi_index().ids(), joined.padded_basis(), op.padded_basis()))
}

/// The last digits pass straight through, as far as both bases end alike.
fn cancel_joined_tail(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (digits, joined, sizes) = split_of_join(rewriter, id)?;
    let common = joined.iter().rev().zip(sizes.iter().rev()).take_while(|(a, b)| a.is_some() && a == b).count();
    if common == 0 {
        return None;
    }
    let (head, tail) = digits.split_at(digits.len() - common);
    let mut results = Vec::new();
    if sizes.len() > common {
        let rest = join(rewriter, head, &joined[..head.len()], true);
        results = split(rewriter, rest, &sizes[..sizes.len() - common]);
    }
    results.extend(tail);
    rewriter.replace_op(id, &results);
    Some(())
}

/// Where the last joined digit is exactly the last few split ones, it is split by itself.
fn split_last_joined_digit(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (digits, joined, sizes) = split_of_join(rewriter, id)?;
    let (&last, head) = digits.split_last()?;
    let Mixed::Static(target) = (*joined.last()?)? else { return None };
    let mut product = 1i64;
    let mut start = sizes.len();
    while product < target {
        start = start.checked_sub(1)?;
        let Mixed::Static(size) = sizes[start]? else { return None };
        product = product.checked_mul(size)?;
    }
    if product != target || sizes.len() - start < 2 {
        return None;
    }
    let mut results = Vec::new();
    if start > 0 {
        let rest = join(rewriter, head, &joined[..head.len()], true);
        results = split(rewriter, rest, &sizes[..start]);
    }
    results.extend(split(rewriter, last, &sizes[start..]));
    rewriter.replace_op(id, &results);
    Some(())
}

/// Consecutive results of a split that a join takes in order, with the same sizes.
struct Run {
    split: OpId,
    /// Where it starts among the digits of the join, and among those of the split.
    joined_at: usize,
    split_at: usize,
    length: usize,
}

fn runs(op: AffineLinearizeIndexOp<'_>) -> Vec<Run> {
    let digits = op.multi_index();
    let sizes = op.padded_basis();
    let mut runs = Vec::new();
    let mut seen = HashSet::new();
    let mut at = 0;
    while let Some(first) = digits.get(at) {
        let mut length = 1;
        if let Some(source) = defined_by::<AffineDelinearizeIndexOp>(first) {
            let split_at = first.index();
            let split_sizes = source.padded_basis();
            let starts_alike = sizes[at] == split_sizes[split_at]
                || (at == 0 && split_at == 0)
                || (op.disjoint() && split_at == 0 && split_sizes[0].is_none());
            while starts_alike
                && digits.get(at + length).is_some_and(|digit| Some(digit) == source.results().get(split_at + length))
                && sizes[at + length] == split_sizes[split_at + length]
            {
                length += 1;
            }
            if length > 1 && !may_be_cyclic(*op) && !may_be_cyclic(*source) && seen.insert(source.id()) {
                runs.push(Run { split: source.id(), joined_at: at, split_at, length });
            }
        }
        at += length;
    }
    runs
}

fn product(rewriter: &mut Rewriter<'_>, sizes: &[Option<Mixed>]) -> Option<Mixed> {
    let factors: Vec<Mixed> = sizes.iter().copied().collect::<Option<_>>()?;
    let expr = (0..factors.len()).fold(constant(1), |product, position| product * symbol(position));
    Some(make_composed_folded_apply(rewriter, &Map::new(0, factors.len(), [expr]), &factors))
}

/// Digits that are split only to be joined again become one digit.
fn cancel_split_digits(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<AffineLinearizeIndexOp>(id)?;
    let runs = runs(op);
    runs.first()?;
    let digits = op.multi_index().ids();
    let sizes = op.padded_basis();
    let is_disjoint = op.disjoint();
    let mut new_digits = Vec::new();
    let mut new_sizes = Vec::new();
    let mut replacements = Vec::new();
    let mut done = 0;
    for run in runs {
        new_digits.extend(&digits[done..run.joined_at]);
        new_sizes.extend(&sizes[done..run.joined_at]);
        done = run.joined_at + run.length;
        let joined_sizes = &sizes[run.joined_at..done];
        let source = AffineDelinearizeIndexOp(rewriter.op(run.split));
        let whole = source.linear_index().id();
        let mut coarse_sizes = source.padded_basis();
        if run.length == coarse_sizes.len() {
            new_digits.push(whole);
            new_sizes.push(product(rewriter, joined_sizes));
            continue;
        }
        let merged = run.split_at..run.split_at + run.length;
        let fine_sizes = coarse_sizes[merged.clone()].to_vec();
        rewriter.set_insertion_point(InsertionPoint::Before(run.split));
        // A first size that only the join has may not be defined yet.
        let is_shared = joined_sizes[0] == fine_sizes[0] || !matches!(joined_sizes[0], Some(Mixed::Dynamic(_)));
        let size = product(rewriter, if is_shared { joined_sizes } else { &fine_sizes });
        coarse_sizes.splice(merged, [size]);
        let mut results = split(rewriter, whole, &coarse_sizes);
        new_digits.push(results[run.split_at]);
        let fine = split(rewriter, results[run.split_at], &fine_sizes);
        results.splice(run.split_at..=run.split_at, fine);
        replacements.push((run.split, results));
        rewriter.set_insertion_point(InsertionPoint::Before(id));
        new_sizes.push(if is_shared { size } else { product(rewriter, joined_sizes) });
    }
    new_digits.extend(&digits[done..]);
    new_sizes.extend(&sizes[done..]);
    let joined = join(rewriter, &new_digits, &new_sizes, is_disjoint);
    rewriter.replace_op(id, &[joined]);
    replacements.into_iter().for_each(|(old, results)| rewriter.replace_op(old, &results));
    Some(())
}

fn drop_leading_zero(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<AffineLinearizeIndexOp>(id)?;
    let digits = op.multi_index().ids();
    if digits.len() < 2 || index_of(op.operand(0)) != Some(0) {
        return None;
    }
    let sizes = op.padded_basis();
    let is_disjoint = op.disjoint();
    let joined = join(rewriter, &digits[1..], &sizes[1..], is_disjoint);
    rewriter.replace_op(id, &[joined]);
    Some(())
}

/// A digit of size 1 adds nothing if it is 0, as `disjoint` promises.
fn drop_zero_digits(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<AffineLinearizeIndexOp>(id)?;
    let is_disjoint = op.disjoint();
    let all = op.multi_index().zip(op.padded_basis());
    let kept = all.filter(|&(digit, size)| !(is_one(size, op.module()) && (is_disjoint || index_of(digit) == Some(0))));
    let (digits, sizes): (Vec<ValueId>, Sizes) = kept.map(|(digit, size)| (digit.id(), size)).unzip();
    if digits.len() == op.multi_index().len() {
        return None;
    }
    let joined =
        if digits.is_empty() { index_constant(rewriter, 0) } else { join(rewriter, &digits, &sizes, is_disjoint) };
    rewriter.replace_op(id, &[joined]);
    Some(())
}
