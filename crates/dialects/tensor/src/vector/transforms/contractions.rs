//! Making contractions, and having them absorb what is done to their operands.

use mlirs::dialects::arith;
use mlirs::interfaces::affine::{Expr, Map};
use mlirs::interfaces::structured::IteratorType::{Parallel, Reduction};
use mlirs::pass::{Patterns, Rewriter};
use mlirs::support::rewrite::{defined_by, replace};
use mlirs::support::slices::kept;
use mlirs::{Attribute, Op, OpId, Value, ValueId};

use super::*;
use crate::building::inverse;

/// Adds the patterns that make a sum of products a `vector.contract`, which takes in broadcasts and transpositions.
pub fn add_reduction_to_contract_patterns(patterns: &mut Patterns) {
    patterns.add_for(MultiDimReductionOp::op_name(), sum_of_products);
    patterns.add_for(ContractionOp::op_name(), absorb_broadcasts);
    patterns.add_for(ContractionOp::op_name(), absorb_transpositions);
    patterns.add_for(TransposeOp::op_name(), absorb_result_transposition);
}

/// Adds the pattern that leaves the widening of both operands to the contraction.
pub fn add_fold_extension_patterns(patterns: &mut Patterns) {
    patterns.add_for(ContractionOp::op_name(), |rewriter: &mut Rewriter<'_>, id: OpId| {
        let is_extension = |op: &Op<'_>| op.is::<arith::ExtFOp>() || op.is::<arith::ExtSIOp>();
        let narrow = |at: usize| Some(rewriter.op(id).operand(at).defining_op().filter(is_extension)?.operand(0).id());
        let [lhs, rhs] = [narrow(0)?, narrow(1)?];
        (rewriter.element(lhs) == rewriter.element(rhs)).then_some(())?;
        rewriter.set_operand(id, 0, lhs);
        rewriter.set_operand(id, 1, rhs);
        Some(())
    });
}

fn sum_of_products(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<MultiDimReductionOp>(id).filter(|op| op.kind() == CombiningKind::Add)?;
    let product = op.source().defining_op().filter(|op| op.is::<arith::MulFOp>() || op.is::<arith::MulIOp>())?;
    let rank = shape::rank(op.source().ty());
    let mut iterators = vec![Parallel; rank];
    op.reduction_dims().integers().for_each(|at| iterators[at as usize] = Reduction);
    iterators.contains(&Reduction).then_some(())?;
    let result = Map::projection(rank, (0..rank).filter(|&at| iterators[at] == Parallel));
    let operands = [product.operand(0).id(), product.operand(1).id(), op.acc().id()];
    let new = contract(rewriter, operands, &[Map::identity(rank), Map::identity(rank), result], &iterators);
    replace(rewriter, id, new)
}

fn order_of(op: TransposeOp<'_>) -> Vec<usize> {
    op.permutation().integers().map(|from| from as usize).collect()
}

fn set_operands(rewriter: &mut Rewriter<'_>, id: OpId, operands: &[ValueId], maps: &[Map]) {
    let maps: Vec<Attribute> = maps.iter().map(Map::to_attribute).collect();
    rewriter.modify(id, |module| module.set_operands(id, operands));
    ContractionOp::set_indexing_maps(rewriter, id, &maps);
}

fn absorb_transpositions(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ContractionOp>(id)?;
    let mut maps = op.maps();
    let mut operands = (*op).operands().ids();
    let transpositions = [op.lhs(), op.rhs()].map(defined_by::<TransposeOp>);
    transpositions.iter().flatten().next()?;
    for (at, transposition) in transpositions.into_iter().enumerate().filter_map(|(at, op)| Some((at, op?))) {
        maps[at] = maps[at].select(inverse(&order_of(transposition)));
        operands[at] = transposition.vector().id();
    }
    set_operands(rewriter, id, &operands, &maps);
    Some(())
}

fn absorb_result_transposition(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<TransposeOp>(id)?;
    let inner = defined_by::<ContractionOp>(op.vector()).filter(|_| op.vector().has_one_use())?;
    let acc = defined_by::<TransposeOp>(inner.acc()).filter(|&acc| inverse(&order_of(acc)) == order_of(op))?;
    let mut maps = inner.maps();
    maps[2] = maps[2].select(order_of(op));
    let (kind, iterators) = (inner.kind(), iterators_of(inner));
    let new = contract(rewriter, [inner.lhs(), inner.rhs(), acc.vector()].map(ValueId::from), &maps, &iterators);
    ContractionOp::set_kind(rewriter, new, kind);
    replace(rewriter, id, new)
}

fn absorb_broadcasts(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ContractionOp>(id)?;
    let (mut maps, iterators, loops, kind) = (op.maps(), iterators_of(op), op.loop_dims(), op.kind());
    let mut operands = [op.lhs(), op.rhs(), op.acc()].map(ValueId::from);
    let narrower = |value: Value<'_>, map: &Map| {
        let source = defined_by::<BroadcastOp>(value)?.source();
        let (own, all) = (dims(source.ty()), dims(value.ty()));
        let added = Some(all.len() - own.len()).filter(|&added| added > 0 && !own.is_empty() && all.ends_with(&own))?;
        // Each lane along a reduction adds a term, even if they are all the same.
        let repeats_terms = |subscript: &mlirs::AffineExpr| {
            subscript.as_dim().is_none_or(|at| iterators[at] == Reduction && loops[at] != Dim::UNIT)
        };
        (!map.results[..added].iter().any(repeats_terms)).then(|| (source.id(), map.select(added..all.len())))
    };
    let changes = [narrower(op.lhs(), &maps[0]), narrower(op.rhs(), &maps[1])];
    changes.iter().flatten().next()?;
    for (at, change) in changes.into_iter().enumerate().filter_map(|(at, change)| Some((at, change?))) {
        (operands[at], maps[at]) = change;
    }
    let users = |at: usize| maps.iter().map(|map| map.uses_dim(at)).collect::<Vec<_>>();
    let is_unused: Vec<bool> = (0..loops.len()).map(|at| !users(at).contains(&true)).collect();
    let is_valid = |at: usize| match (&users(at)[..], iterators[at]) {
        ([false, false, false], _) => loops[at] == Dim::UNIT,
        ([false, false, true], _) => false,
        _ => true,
    };
    let is_contracted = |at: usize| iterators[at] == Reduction && users(at)[..2] == [true, true];
    ((0..loops.len()).all(is_valid) && (0..loops.len()).any(is_contracted)).then_some(())?;
    let maps: Vec<Map> = maps.iter().map(|map| map.drop_dims(&is_unused)).collect();
    let (root, mask) = unmasked(rewriter, id)?;
    let new = contract(rewriter, operands, &maps, &kept(&iterators, &is_unused));
    ContractionOp::set_kind(rewriter, new, kind);
    let mask = mask.map(|mask| shape_cast(rewriter, mask, vector_type(&kept(&loops, &is_unused), Type::I1)));
    let new = mask_with(rewriter, new, mask);
    replace(rewriter, root, new)
}
