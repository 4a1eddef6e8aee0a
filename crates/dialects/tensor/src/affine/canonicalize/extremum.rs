//! The patterns of `affine.min` and `affine.max`.

use hashbrown::HashSet;
use mlirs::interfaces::affine::{Expr, Flattened};
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::{canonicalizers, defined_like, replace};
use mlirs::{AffineExpr, OpId};

use super::{compose_map, replace_map};
use crate::affine::build::create;
use crate::affine::value_map::may_be_cyclic;
use crate::affine::{AffineApplyOp, AffineMaxOp, AffineMinOp, ValueMap};

/// Merging stops at so many results, or a chain of ops would take quadratic time.
const MAX_RESULTS: usize = 64;

canonicalizers! {
    AffineMinOp => [apply_only_result, drop_repeated_results, merge_nested, compose_map, sort_results],
    AffineMaxOp => [apply_only_result, drop_repeated_results, merge_nested, compose_map, sort_results],
}

fn apply_only_result(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut applied = ValueMap::of_op(rewriter.op(id));
    if applied.map.results.len() != 1 {
        return None;
    }
    // Unlike these ops, `affine.apply` may not have a counter as a symbol.
    applied.canonicalize(rewriter.op(id).module());
    let new = create(rewriter, AffineApplyOp::op_name(), &applied);
    replace(rewriter, id, new)
}

fn drop_repeated_results(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut applied = ValueMap::of_op(rewriter.op(id));
    let count = applied.map.results.len();
    let mut seen = HashSet::new();
    applied.map.results.retain(|&result| seen.insert(result));
    (seen.len() < count).then(|| replace_map(rewriter, id, &applied))?
}

/// `min(a, min(b, c))` is `min(a, b, c)`.
fn merge_nested(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let outer = ValueMap::of_op(op);
    let mut parts = vec![outer.with_results([])];
    for &result in &outer.map.results {
        let inner = outer.map.input_position(result).and_then(|position| defined_like(op.operand(position), op));
        let inner = inner.filter(|&inner| !may_be_cyclic(inner)).map(ValueMap::of_op);
        match inner.filter(|inner| inner.map.results.len() < MAX_RESULTS) {
            Some(inner) => parts.push(inner),
            None => parts[0].map.results.push(result),
        }
    }
    (parts.len() > 1).then(|| replace_map(rewriter, id, &ValueMap::concat(&parts)))?
}

/// Orders results by the factors of their inputs and then by their constants.
fn sort_results(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let applied = ValueMap::of_op(rewriter.op(id));
    let factors = |&result: &AffineExpr| {
        let flat = Flattened::of(result, applied.map.dims).filter(|it| result.is_pure_affine() && !it.has_locals())?;
        let mut factors = vec![0; applied.map.inputs()];
        flat.input_factors().for_each(|(position, factor)| factors[position] = factor);
        factors.push(flat.offset());
        Some((factors, result))
    };
    let mut keyed: Vec<_> = applied.map.results.iter().map(factors).collect::<Option<_>>()?;
    if keyed.is_sorted_by(|a, b| a.0 <= b.0) {
        return None;
    }
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    replace_map(rewriter, id, &applied.with_results(keyed.into_iter().map(|(_, result)| result)))
}
