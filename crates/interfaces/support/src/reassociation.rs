//! Reassociation: how `collapse_shape` and `expand_shape` group dimensions, on tensors and on buffers alike.

use std::ops::Range;

use mlirs::{Attribute, DYNAMIC, Op, Type};

use super::checks::dynamic_count;

/// For each dimension of the lower rank, its run of dimensions of the higher.
pub type Groups = Vec<Range<usize>>;

/// The groups in the `reassociation` of a valid op.
pub fn groups(op: Op<'_>) -> Groups {
    let mut end = 0;
    let run = |group: &Attribute| {
        let start = end;
        end += group.as_array().map_or(0, <[_]>::len);
        start..end
    };
    op.attribute("reassociation").and_then(Attribute::as_array).unwrap_or_default().iter().map(run).collect()
}

/// The items of the `reassociation` that has these groups.
pub fn group_attributes(groups: &[Range<usize>]) -> Vec<Attribute> {
    let group = |run: &Range<usize>| {
        Attribute::array(&run.clone().map(|at| Attribute::integer(Type::I64, at as i64)).collect::<Vec<_>>())
    };
    groups.iter().map(group).collect()
}

/// The size of some dimensions taken as one, which is dynamic if any of them is.
pub fn collapsed_size(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().copied().fold(1, i64::wrapping_mul) }
}

/// The shape that `expanded` has with each group taken as one dimension.
pub fn collapsed_shape(expanded: &[i64], groups: &[Range<usize>]) -> Vec<i64> {
    groups.iter().map(|run| collapsed_size(&expanded[run.clone()])).collect()
}

/// Two steps as one: `coarse` groups the dimensions that `fine` has made.
pub fn compose(coarse: &[Range<usize>], fine: &[Range<usize>]) -> Option<Groups> {
    let span = |run: &Range<usize>| Some(fine.get(run.start)?.start..fine.get(run.end.checked_sub(1)?)?.end);
    coarse.iter().map(span).collect()
}

/// The runs of `fine` groups that make up each of `coarse`, if no group of `fine` straddles two.
pub fn nest(fine: &[Range<usize>], coarse: &[Range<usize>]) -> Option<Groups> {
    let mut end = 0;
    let run = |group: &Range<usize>| {
        let start = end;
        end += fine[start..].iter().position(|part| part.end == group.end)? + 1;
        Some(start..end)
    };
    coarse.iter().map(run).collect()
}

/// The runs of `fine` that have the sizes of `coarse`, where both shapes have as many elements.
pub fn infer_groups(fine: &[i64], coarse: &[i64]) -> Option<Groups> {
    (fine.len() >= coarse.len() && dynamic_count(coarse.iter().copied()) < 2).then_some(())?;
    let mut groups = Groups::new();
    let mut start = 0;
    for (at, &size) in coarse.iter().enumerate() {
        let mut totals = fine[start..].iter().scan(1, |total, &part| {
            *total = collapsed_size(&[*total, part]);
            Some(*total)
        });
        let length = match size {
            _ if at + 1 == coarse.len() => fine.len() - start,
            DYNAMIC => fine[start..].iter().rposition(|&part| part == DYNAMIC)? + 1,
            _ => totals.position(|total| total == size)? + 1,
        };
        let run = start..start + length;
        (length > 0 && size != 0 && collapsed_size(&fine[run.clone()]) == size).then_some(())?;
        start = run.end;
        groups.push(run);
    }
    Some(groups)
}

/// The groups that lead straight from the shape `fine` to `coarse`, of lower rank, where each collapses by its own
/// groups to one same shape.
pub fn bypass(fine: (&[i64], Groups), coarse: (&[i64], Groups)) -> Option<Groups> {
    let mut joined = if fine.1.is_empty() { infer_groups(fine.0, coarse.0)? } else { Groups::new() };
    for (parts, wholes) in fine.1.into_iter().zip(coarse.1) {
        let runs = infer_groups(&fine.0[parts.clone()], &coarse.0[wholes])?;
        joined.extend(runs.into_iter().map(|run| parts.start + run.start..parts.start + run.end));
    }
    Some(joined)
}

/// Whether `op` gives back just what `inverse`, a regrouping the other way that feeds it, was given.
pub fn undoes(op: Op<'_>, inverse: Op<'_>) -> bool {
    let ty = op.result(0).ty();
    let Some(shape) = ty.shape().filter(|_| inverse.operand(0).ty() == ty) else { return false };
    let is_collapse = op.operand(0).ty().shape().is_some_and(|source| source.len() > shape.len());
    let is_determined = |run: Range<usize>| dynamic_count(shape[run].iter().copied()) < 2;
    is_determined(0..shape.len())
        || groups(op) == groups(inverse) && (is_collapse || groups(op).into_iter().all(is_determined))
}
